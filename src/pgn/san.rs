//! Moves as they are written: standard algebraic notation, and its looser relatives.
//!
//! No processor can predict the next move, so the usual path here avoids branches.

use cozy_chess::{
    BitBoard, Board, File, Move, Piece, Rank, Square, get_bishop_rays, get_king_moves,
    get_knight_moves, get_rook_rays,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Written {
    Null,
    Castle { short: bool },
    PieceMove(PieceMove),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct PieceMove {
    /// `None` for a pawn, or for whatever stands on a square that is given in full.
    piece: Option<Piece>,
    /// A file, a rank, a square or the whole board.
    from: BitBoard,
    to: Square,
    promotion: Option<Piece>,
}

/// Makes a table with an entry for each index.
macro_rules! table {
    ($length:expr, $blank:expr, |$index:ident| $entry:expr) => {{
        let mut table = [$blank; $length];
        let mut $index = 0;
        while $index < $length {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}
pub(super) use table;

const PIECES: [Option<Piece>; 256] = table!(256, None, |letter| match letter as u8 {
    b'P' => Some(Piece::Pawn),
    b'N' => Some(Piece::Knight),
    b'B' => Some(Piece::Bishop),
    b'R' => Some(Piece::Rook),
    b'Q' => Some(Piece::Queen),
    b'K' => Some(Piece::King),
    _ => None,
});

/// The squares that the letter of a file or the digit of a rank allows.
static LINES: [BitBoard; 256] = table!(256, BitBoard::FULL, |sign| match sign as u8 {
    b'a'..=b'h' => File::ALL[sign - b'a' as usize].bitboard(),
    b'1'..=b'8' => Rank::ALL[sign - b'1' as usize].bitboard(),
    _ => BitBoard::FULL,
});

/// For a square and a piece, where on an empty board that piece could come from.
static SOURCES: [[u64; Piece::NUM]; Square::NUM] = table!(Square::NUM, [0; Piece::NUM], |index| {
    let to = Square::ALL[index];
    let (diagonal, straight) = (get_bishop_rays(to).0, get_rook_rays(to).0);
    let (knight, king) = (get_knight_moves(to).0, get_king_moves(to).0);
    let pawn = king | to.file().bitboard().0;
    [pawn, knight, diagonal, straight, diagonal | straight, king]
});

/// A word of up to eight bytes, with its last in the lowest place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Packed(pub u64);

impl Packed {
    fn of(word: &[u8]) -> Option<Self> {
        let packed = word
            .iter()
            .fold(0, |packed, &byte| packed << 8 | u64::from(byte));
        (word.len() <= 8 && !word.contains(&0)).then_some(Self(packed))
    }

    /// Removes and returns the last byte if it is `wanted`, and otherwise returns 0.
    #[inline]
    fn take(&mut self, wanted: impl Fn(u8) -> bool) -> u8 {
        let last = self.0 as u8;
        let taken = u8::from(wanted(last));
        self.0 >>= 8 * taken;
        last * taken
    }
}

impl Written {
    pub fn parse(mut word: &[u8]) -> Option<Self> {
        while let [rest @ .., b'+' | b'#']
        | [rest @ .., b'e', b'.', b'p']
        | [rest @ .., b'e', b'p'] = word
        {
            word = rest;
        }
        match word {
            b"O-O" | b"0-0" | b"o-o" | b"OO" => Some(Self::Castle { short: true }),
            b"O-O-O" | b"0-0-0" | b"o-o-o" | b"OOO" => Some(Self::Castle { short: false }),
            b"--" | b"Z0" | b"0000" | b"@@@@" => Some(Self::Null),
            // The figurines ♔ to ♟ in UTF-8.
            [0xe2, 0x99, last @ 0x94..=0x9f, rest @ ..] => {
                let letter = b"KQRBNP"[usize::from(last - 0x94) % 6];
                PieceMove::parse(Packed::of(&[&[letter], rest].concat())?).map(Self::PieceMove)
            }
            _ => PieceMove::parse(Packed::of(word)?).map(Self::PieceMove),
        }
    }
}

/// cozy-chess writes castling as the king taking its own rook.
pub(super) fn castling(board: &Board, short: bool) -> Option<Move> {
    let color = board.side_to_move();
    let (rights, from) = (board.castle_rights(color), board.king(color));
    let rook = if short { rights.short } else { rights.long };
    let castling = Move {
        from,
        to: Square::new(rook?, from.rank()),
        promotion: None,
    };
    board.is_legal(castling).then_some(castling)
}

impl PieceMove {
    #[inline(always)]
    pub fn parse(mut word: Packed) -> Option<Self> {
        let piece = |letter: u8| PIECES[usize::from(letter)];
        let is_file = |sign: u8| sign.wrapping_sub(b'a') < 8;
        let is_rank = |sign: u8| sign.wrapping_sub(b'1') < 8;
        word.take(|sign| (sign == b'+') | (sign == b'#'));
        let mut promotion = None;
        if !is_rank(word.0 as u8) {
            promotion = Some(piece(word.take(|_| true).to_ascii_uppercase())?);
            word.take(|sign| sign == b'=');
        }
        let rank = Rank::try_index(word.take(|_| true).wrapping_sub(b'1').into())?;
        let file = File::try_index(word.take(|_| true).wrapping_sub(b'a').into())?;
        word.take(|sign| (sign == b'x') | (sign == b'-') | (sign == b':'));
        let from = LINES[usize::from(word.take(is_rank))] & LINES[usize::from(word.take(is_file))];
        let piece = piece(word.take(|letter| piece(letter).is_some()));
        (word.0 == 0).then_some(Self {
            piece,
            from,
            to: Square::new(file, rank),
            promotion,
        })
    }

    /// The one legal move that fits, or else all that do.
    #[inline(always)]
    pub fn resolve(self, board: &Board) -> Result<Move, Vec<Move>> {
        let Self { to, promotion, .. } = self;
        let mut piece = self.piece.unwrap_or(Piece::Pawn);
        if self.from.len() == 1 {
            let origin = self
                .from
                .next_square()
                .and_then(|from| board.piece_on(from));
            piece = self.piece.or(origin).unwrap_or(Piece::Pawn);
            if let Some(short) = self.castles(board).filter(|_| piece == Piece::King) {
                return castling(board, short).ok_or_else(Vec::new);
            }
        }
        let ours = board.colors(board.side_to_move());
        if ours.has(to) {
            return Err(Vec::new());
        }
        // A pawn that names no file stays on its own.
        let every_file = !(self.from & File::A.bitboard()).is_empty()
            & !(self.from & File::H.bitboard()).is_empty();
        let pushes = (piece == Piece::Pawn) & every_file;
        let files = std::hint::select_unpredictable(pushes, to.file().bitboard(), BitBoard::FULL);
        let sources = BitBoard(SOURCES[to as usize][piece as usize]) & self.from & files;
        let men = (ours & board.pieces(piece) & sources).into_iter();
        let moves = men.map(|from| Move {
            from,
            to,
            promotion,
        });
        let mut legal = moves.filter(|&mv| board.is_legal(mv));
        let first = legal.next().ok_or_else(Vec::new)?;
        match legal.next() {
            None => Ok(first),
            Some(second) => Err([first, second].into_iter().chain(legal).collect()),
        }
    }

    /// Engines castle with `e1h1`, the king onto its rook, or with `e1g1`. True is short.
    fn castles(self, board: &Board) -> Option<bool> {
        let (to, color) = (self.to, board.side_to_move());
        let (king, rights) = (board.king(color), board.castle_rights(color));
        if !self.from.has(king) || to.rank() != king.rank() || self.promotion.is_some() {
            return None;
        }
        if [rights.short, rights.long].contains(&Some(to.file())) {
            return Some(to > king);
        }
        let leaps = to != king && !get_king_moves(king).has(to);
        (leaps && matches!(to.file(), File::G | File::C)).then(|| to.file() == File::G)
    }
}
