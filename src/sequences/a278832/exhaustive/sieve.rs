//! Rules out moves before they are made.
//!
//! Under the counting bound each kind of white move must capture a man of some least value. That
//! sieves White's moves directly, and Black's too: unless White can afford a move as things stand,
//! Black has to supply a victim, by moving one into an attack or by uncovering one.

use cozy_chess::{
    BitBoard, Board, Color, Move, Piece, PieceMoves, Rank, Square, get_between_rays,
    get_pawn_attacks,
};

use crate::chess::starts::attacks;
use crate::sequences::a278832::bounds::counting::{Loot, Pawns};
use crate::sequences::a278832::{PROMOTION, VICTIMS};
use crate::sequences::value;

/// The demand on a move that no capture can redeem.
const HOPELESS: i32 = value(Piece::Queen) + 1;

/// What White's next move must capture, by kind of move. Zero or less allows a quiet move.
///
/// It depends on the material and on White's pawns, so most black moves leave it as it is.
pub struct Sieve {
    /// By how much the counting bound exceeds the gain that is needed.
    margin: i32,
    piece_move: i32,
    /// By the rank from which the pawn steps or captures.
    pawn_move: [i32; Rank::NUM],
    double_step: i32,
}

impl Sieve {
    /// For gaining `needed` in `moves` white moves. `None` if the counting bound forbids that.
    pub fn new(board: &Board, moves: usize, needed: i32) -> Option<Self> {
        let (pawns, loot) = (Pawns::of(board), Loot::of(board));
        let margin = loot.gain(pawns, moves, moves) - needed;
        if margin < 0 {
            return None;
        }
        let demand = |pawns: Pawns, needed| match moves {
            0 => 0,
            _ => least_victim(pawns, &loot, moves - 1, needed),
        };
        let pawn_demand = |rank, steps| match rank {
            _ if !pawns.on(rank) => HOPELESS,
            Rank::Seventh => demand(pawns.advanced(rank, steps), needed - PROMOTION),
            _ => demand(pawns.advanced(rank, steps), needed),
        };
        let mut pawn_move = [HOPELESS; Rank::NUM];
        for rank in Rank::ALL.into_iter().filter(|&rank| pawns.on(rank)) {
            pawn_move[rank as usize] = pawn_demand(rank, 1);
        }
        Some(Self {
            margin,
            piece_move: demand(pawns, needed),
            pawn_move,
            double_step: pawn_demand(Rank::Second, 2),
        })
    }

    /// Appends the legal moves that get through.
    pub fn sift(&self, board: &Board, moves: &mut Vec<Move>) {
        match board.side_to_move() {
            Color::White => self.sift_white(board, moves),
            Color::Black => self.sift_black(board, moves),
        }
    }

    fn sift_white(&self, board: &Board, moves: &mut Vec<Move>) {
        let movers = match self.piece_move {
            HOPELESS => board.pieces(Piece::Pawn),
            _ => BitBoard::FULL,
        };
        let piece_targets = targets(board, self.piece_move);
        board.generate_moves_for(movers, |mut of_one_man| {
            of_one_man.to &= match of_one_man.piece {
                Piece::Pawn => self.pawn_targets(board, of_one_man.from),
                _ => piece_targets,
            };
            let affordable = |piece| value(Piece::Queen) - value(piece) <= self.margin;
            let all = of_one_man.into_iter();
            moves.extend(all.filter(|mv| mv.promotion.is_none_or(affordable)));
            false
        });
    }

    #[inline]
    fn pawn_targets(&self, board: &Board, from: Square) -> BitBoard {
        let demand = self.pawn_move[from.rank() as usize];
        let mut squares = targets(board, demand);
        if demand <= value(Piece::Pawn) {
            squares |= en_passant_square(board);
        }
        match from.rank() {
            Rank::Second if self.double_step <= 0 => squares | Rank::Fourth.bitboard(),
            Rank::Second => squares - Rank::Fourth.bitboard(),
            _ => squares,
        }
    }

    fn sift_black(&self, board: &Board, moves: &mut Vec<Move>) {
        let offers = self.offers(board);
        let too_dear = men_worth(board, Color::White, self.margin + 1);
        // Captures, castling (onto the rook) and promotions change more than the offers foresee.
        let occupied = board.occupied();
        let for_pawns = Rank::First.bitboard() | en_passant_square(board);
        board.generate_moves(|mut of_one_man| {
            let PieceMoves { piece, from, .. } = of_one_man;
            if let Some(offers) = offers.as_ref().filter(|o| !o.screens.has(from)) {
                let special = match piece {
                    Piece::Pawn => occupied | for_pawns,
                    _ => occupied,
                };
                of_one_man.to &= offers.squares[piece as usize] | special;
            }
            of_one_man.to -= too_dear;
            moves.extend(of_one_man);
            false
        });
    }

    /// How Black can supply a victim, or `None` if White may have a move without that.
    fn offers(&self, board: &Board) -> Option<Offers> {
        if self.piece_move <= 0 || self.double_step <= 0 {
            return None;
        }
        let mut offers = Offers::default();
        for pawn in board.colored_pieces(Color::White, Piece::Pawn) {
            let demand = self.pawn_move[pawn.rank() as usize];
            if demand == HOPELESS {
                continue;
            }
            let attacked = get_pawn_attacks(pawn, Color::White);
            if !attacked.is_disjoint(targets(board, demand)) {
                return None;
            }
            offers.invite(attacked, demand);
            if pawn.rank() == Rank::Fifth && demand <= value(Piece::Pawn) {
                // A double step that ends beside the pawn can be taken en passant.
                offers.squares[Piece::Pawn as usize] |= BitBoard(attacked.0 >> 8);
            }
        }
        if self.piece_move == HOPELESS {
            return Some(offers);
        }
        let victims = targets(board, self.piece_move);
        let (occupied, black) = (board.occupied(), board.colors(Color::Black));
        let mut attacked = BitBoard::EMPTY;
        for &piece in &Piece::ALL[Piece::Knight as usize..] {
            for from in board.colored_pieces(Color::White, piece) {
                let direct = attacks(piece, Color::White, from, occupied);
                attacked |= direct;
                let through = attacks(piece, Color::White, from, occupied - (direct & black));
                for victim in through & victims {
                    offers.screens |= get_between_rays(from, victim);
                }
            }
        }
        offers.invite(attacked, self.piece_move);
        attacked.is_disjoint(victims).then_some(offers)
    }
}

/// The quiet black moves after which White may have a capture that is worth enough.
#[derive(Default)]
struct Offers {
    /// For each kind of man, the squares on which White would take it.
    squares: [BitBoard; Piece::NUM],
    /// A man that leaves one of these uncovers a victim.
    screens: BitBoard,
}

impl Offers {
    fn invite(&mut self, attacked: BitBoard, demand: i32) {
        for piece in VICTIMS.into_iter().filter(|&piece| value(piece) >= demand) {
            self.squares[piece as usize] |= attacked;
        }
    }
}

/// The least value to capture now, so that it and `moves` further moves can gain `needed`.
#[inline]
fn least_victim(pawns: Pawns, loot: &Loot, moves: usize, needed: i32) -> i32 {
    let mut least = HOPELESS;
    pawns.for_each_schedule(moves, |promoted, captures| {
        // The victim and the later ones are worth no more than the best `captures + 1` men, and
        // no more than the victim and the best `captures`.
        if promoted + loot.best(captures + 1) >= needed {
            least = least.min(needed - promoted - loot.best(captures));
        }
    });
    least
}

/// The squares on which a white move meets `demand`, en passant aside.
#[inline]
fn targets(board: &Board, demand: i32) -> BitBoard {
    match demand {
        ..=0 => BitBoard::FULL,
        _ => men_worth(board, Color::Black, demand),
    }
}

fn men_worth(board: &Board, color: Color, least: i32) -> BitBoard {
    let kinds = VICTIMS.into_iter().filter(|&piece| value(piece) >= least);
    kinds.fold(BitBoard::EMPTY, |men, piece| men | board.pieces(piece)) & board.colors(color)
}

fn en_passant_square(board: &Board) -> BitBoard {
    let rank = Rank::Sixth.relative_to(board.side_to_move());
    let square = |file| Square::new(file, rank).bitboard();
    board.en_passant().map_or(BitBoard::EMPTY, square)
}
