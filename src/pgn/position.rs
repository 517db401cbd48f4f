//! A position in play, read from the FENs that programs write and written as X-FEN.

use std::sync::LazyLock;

use cozy_chess::{Board, BoardBuilder, Color, File, Move, Piece, Rank, Square, get_pawn_attacks};

use super::Outcome;
use crate::chess::san;
use crate::chess::starts::{BackRank, EMPTY, fen_rank};

pub(super) const NULL_MOVE: &str = "--";

/// The default is the start of ordinary chess.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Position {
    board: Board,
    /// The plies since a capture or a pawn move, which `board` counts only up to 100.
    quiet_plies: u32,
}

impl Position {
    /// Accepts X-FEN or Shredder castling letters in any order, and missing counters. A right to castle or
    /// to take en passant is dropped if the position does not allow it. The error completes "the FEN tag
    /// …".
    pub(super) fn from_fen(fen: &[u8]) -> Result<Self, &'static str> {
        let fen = super::text::plain(fen);
        let mut fields = fen.split_whitespace();
        let mut builder = pieces_and_side_to_move(&mut fields)?;
        for letter in fields.next().unwrap_or("KQkq").chars() {
            allow_castling(&mut builder, letter).ok_or("has unknown castling letters")?;
        }
        builder.en_passant = fields.next().and_then(|square| square.parse().ok());
        let mut counter = || fields.next().and_then(|number| number.parse::<u16>().ok());
        let quiet_plies = counter().unwrap_or(0).into();
        builder.fullmove_number = counter().unwrap_or(1).max(1);

        // Count the kings here, because cozy-chess assumes that they exist before it checks that.
        let men = || builder.board.iter().flatten();
        let kings = |color| men().filter(|&&man| man == (Piece::King, color)).count();
        if Color::ALL.map(kings) != [1, 1] {
            return Err("does not give each side one king");
        }
        let board = builder.build().or_else(|_| {
            builder.en_passant = None;
            builder.build()
        });
        let apart = |board: &Board| {
            !cozy_chess::get_king_moves(board.king(Color::White)).has(board.king(Color::Black))
        };
        let board = board.ok().filter(apart).ok_or("is not a legal position")?;
        Ok(Self { board, quiet_plies })
    }

    /// The boards of all starts are built once, since copying one is much faster than setting it up.
    pub fn of(start: BackRank) -> Self {
        static BOARDS: LazyLock<Vec<Board>> =
            LazyLock::new(|| BackRank::all().iter().map(|start| start.board()).collect());
        Self {
            board: BOARDS[usize::from(start.lex().get()) - 1].clone(),
            quiet_plies: 0,
        }
    }

    /// `None` is a null move.
    pub(super) fn san(&self, mv: Option<Move>) -> String {
        mv.map_or(NULL_MOVE.into(), |mv| san::of(&self.board, mv))
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The move that is to be played, as `--diagrams` names it: `12w` or `12b`.
    pub(super) fn due(&self) -> String {
        let board = &self.board;
        format!("{}{}", board.fullmove_number(), board.side_to_move())
    }

    /// `mv` is not checked: it must be legal.
    #[inline]
    pub(super) fn play(&mut self, mv: Move) {
        self.board.play_unchecked(mv);
        self.quiet_plies = match self.board.halfmove_clock() {
            0 => 0,
            _ => self.quiet_plies + 1,
        };
    }

    /// The position after a null move, or `None` if the side to move is in check.
    pub(super) fn passed(&self) -> Option<Self> {
        Some(Self {
            board: self.board.null_move()?,
            quiet_plies: self.quiet_plies + 1,
        })
    }

    pub fn fen(&self) -> String {
        let board = &self.board;
        let plain = board.to_string();
        let men = plain.split(' ').next().unwrap_or_default();
        let castling = Color::ALL
            .map(|color| self.castling_letters(color))
            .concat();
        let castling = if castling.is_empty() { "-" } else { &castling };
        let passed = self
            .en_passant()
            .map_or("-".into(), |square| square.to_string());
        let (side, number) = (board.side_to_move(), board.fullmove_number());
        format!(
            "{men} {side} {castling} {passed} {} {number}",
            self.quiet_plies
        )
    }

    /// X-FEN names a rook's file only if another rook stands further out.
    fn castling_letters(&self, color: Color) -> String {
        let rights = self.board.castle_rights(color);
        let rooks = self.board.colored_pieces(color, Piece::Rook);
        let rooks = rooks & Rank::First.relative_to(color).bitboard();
        let files = || rooks.into_iter().map(Square::file);
        let sides = [
            (rights.short, files().max(), 'k'),
            (rights.long, files().min(), 'q'),
        ];
        let letter = |(rook, outermost, usual): (Option<File>, _, _)| match rook? {
            file if Some(file) == outermost => Some(usual),
            file => Some(char::from(file)),
        };
        let letters = sides.into_iter().filter_map(letter);
        match color {
            Color::White => letters.collect::<String>().to_uppercase(),
            Color::Black => letters.collect(),
        }
    }

    /// The square on which a pawn can in fact take en passant.
    fn en_passant(&self) -> Option<Square> {
        let (board, color) = (&self.board, self.board.side_to_move());
        let to = Square::new(board.en_passant()?, Rank::Sixth.relative_to(color));
        let takers = get_pawn_attacks(to, !color) & board.colored_pieces(color, Piece::Pawn);
        let can_take = board.generate_moves_for(takers, |moves| moves.to.has(to));
        can_take.then_some(to)
    }
}

/// How the game has ended and with what result, if the side to move has no move. A draw by fifty
/// moves does not count, because it has to be claimed.
pub(super) fn ending(board: &Board) -> Option<(&'static str, Outcome)> {
    (!board.generate_moves(|_| true)).then(|| match board.side_to_move() {
        _ if board.checkers().is_empty() => ("stalemate", Outcome::Draw),
        Color::White => ("mate by Black", Outcome::BlackWins),
        Color::Black => ("mate by White", Outcome::WhiteWins),
    })
}

/// The pieces of a FEN, legal or not, and the side to move if it is given. The error completes "the FEN …".
pub(crate) fn diagram_fen(fen: &str) -> Result<String, &'static str> {
    let builder = pieces_and_side_to_move(&mut fen.split_whitespace())?;
    let letter = |man: &Option<(Piece, Color)>| match *man {
        Some((piece, Color::White)) => char::from(piece).to_ascii_uppercase() as u8,
        Some((piece, Color::Black)) => char::from(piece) as u8,
        None => EMPTY[0],
    };
    let rank = |men: &[_]| fen_rank(&std::array::from_fn(|file| letter(&men[file])));
    let men = Vec::from_iter(builder.board.rchunks(File::NUM).map(rank)).join("/");
    Ok(match fen.split_whitespace().nth(1) {
        Some(_) => format!("{men} {}", builder.side_to_move),
        None => men,
    })
}

fn pieces_and_side_to_move<'a>(
    fields: &mut impl Iterator<Item = &'a str>,
) -> Result<BoardBuilder, &'static str> {
    let mut builder = BoardBuilder::empty();
    place_men(&mut builder, fields.next().unwrap_or_default())
        .ok_or("does not hold eight ranks of eight squares")?;
    builder.side_to_move = match fields.next() {
        None | Some("w" | "W") => Color::White,
        Some("b" | "B") => Color::Black,
        Some(_) => return Err("gives neither w nor b as the side to move"),
    };
    Ok(builder)
}

fn color_of(letter: char) -> Color {
    match letter.is_ascii_uppercase() {
        true => Color::White,
        false => Color::Black,
    }
}

fn place_men(builder: &mut BoardBuilder, men: &str) -> Option<()> {
    let mut rows = men.trim_end_matches('/').rsplit('/');
    for rank in Rank::ALL {
        let mut file = 0;
        for letter in rows.next()?.chars() {
            if let Some(empty) = letter.to_digit(9) {
                file += empty as usize;
                continue;
            }
            let piece = Piece::try_from(letter.to_ascii_lowercase()).ok()?;
            let square = Square::new(File::try_index(file)?, rank);
            *builder.square_mut(square) = Some((piece, color_of(letter)));
            file += 1;
        }
        (file == File::NUM).then_some(())?;
    }
    rows.next().is_none().then_some(())
}

/// Grants the castling right that `letter` names, if its king and rook are there. `None` for a bad letter.
fn allow_castling(builder: &mut BoardBuilder, letter: char) -> Option<()> {
    let color = color_of(letter);
    let files = |piece| {
        let on = |file| builder.square(Square::new(file, Rank::First.relative_to(color)));
        File::ALL
            .into_iter()
            .filter(move |&file| on(file) == Some((piece, color)))
    };
    let (king, mut rooks) = (files(Piece::King).next(), files(Piece::Rook));
    let rook = match letter.to_ascii_lowercase() {
        '-' => None,
        'k' => rooks.next_back().filter(|&rook| Some(rook) > king),
        'q' => rooks.next().filter(|&rook| Some(rook) < king),
        file => {
            let file = File::try_from(file).ok()?;
            rooks.find(|&rook| rook == file)
        }
    };
    if let Some((king, rook)) = king.zip(rook) {
        let rights = builder.castle_rights_mut(color);
        match rook > king {
            true => rights.short = Some(rook),
            false => rights.long = Some(rook),
        }
    }
    Some(())
}
