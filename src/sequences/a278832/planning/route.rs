//! The whole career of one white pawn, drawn at random.

use cozy_chess::{BitBoard, Color, File, Move, Piece, Rank, Square};

use crate::chess::starts::attacks;
use crate::sequences::a278832::bounds::counting::MOVES_TO_PROMOTE;
use crate::sequences::search::Dice;

/// A move, and whether it finds a black man on its square.
#[derive(Clone, Copy)]
pub struct Step {
    pub mv: Move,
    pub captures: bool,
}

/// A pawn's steps to the eighth rank, and any that it then makes as a queen.
#[derive(Clone)]
pub struct Route(pub Vec<Step>);

impl Route {
    /// A route of exactly `moves`, which must be enough to promote.
    pub fn draw(file: File, moves: usize, dice: &mut Dice) -> Self {
        let mut route = Self(Vec::with_capacity(moves));
        let mut from = Square::new(file, Rank::Second);
        if moves == MOVES_TO_PROMOTE || dice.roll(2) == 0 {
            from = route.push(from, Square::new(file, Rank::Fourth), None, false);
        }
        while from.rank() != Rank::Eighth {
            let sideways = dice.pick(&[-1, 0, 1]);
            let to = from.try_offset(sideways, 1).unwrap_or(from.offset(0, 1));
            let promotion = (to.rank() == Rank::Eighth).then_some(Piece::Queen);
            from = route.push(from, to, promotion, to.file() != from.file());
        }
        while route.0.len() < moves {
            let reach = attacks(Piece::Queen, Color::White, from, BitBoard::EMPTY);
            let free: Vec<Square> = (reach - Rank::First.bitboard()).iter().collect();
            from = route.push(from, dice.pick(&free), None, dice.roll(2) == 0);
        }
        route
    }

    fn push(
        &mut self,
        from: Square,
        to: Square,
        promotion: Option<Piece>,
        captures: bool,
    ) -> Square {
        let mv = Move {
            from,
            to,
            promotion,
        };
        self.0.push(Step { mv, captures });
        to
    }

    pub fn home(&self) -> Square {
        self.0[0].mv.from
    }

    pub fn last(&self) -> Move {
        self.0[self.0.len() - 1].mv
    }

    pub fn capture_squares(&self) -> impl Iterator<Item = Square> + '_ {
        let captures = self.0.iter().filter(|step| step.captures);
        captures.map(|step| step.mv.to)
    }
}
