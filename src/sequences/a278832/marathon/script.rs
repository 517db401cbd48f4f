//! The order of the captures and pawn moves in a long game.
//!
//! In the slowest games every pawn takes six steps, and one pawn of each file captures once. A
//! white pawn gets past by capturing onto the next file, behind the black pawn there. So Black
//! begins by setting its pawns in a V, with its point on the d-file.

use cozy_chess::Color::{self, Black, White};
use cozy_chess::Piece::{self, Bishop, Knight, Queen, Rook};
use cozy_chess::Square::{self, *};
use cozy_chess::{BitBoard, Move, Rank};

use super::task::{Aim, Task};
use crate::base::sorting;
use crate::sequences::a278832::bounds::clock::sacrifices;
use crate::sequences::a278832::bounds::counting::CAPTURABLE;

/// As many resets and as few changes of side as the clock bound allows, with `lost` white men lost.
pub fn slowest(lost: usize) -> Vec<Task> {
    match lost {
        0 => without_loss(),
        _ => with_losses(lost),
    }
}

/// Five changes. Black's seven pieces feed seven white pawns, and the eighth waits for a new one.
fn without_loss() -> Vec<Task> {
    let mut script = Script::new();
    script.turn(Black).advance([B5, C4, D3, E4, F5, G6]);
    script.turn(White).advance([A6, B4, C3, E3, F4, G5, H6]);
    script.take(A6, B7, Bishop).take(B4, C5, Bishop);
    script.take(F4, E5, Knight).take(G5, F6, Knight);
    script.take(H6, G7, Rook).take(C3, D4, Rook);
    script.advance([D5]).take(E3, D4, Queen);
    script.promote(D2.bitboard());
    script.turn(Black).promote(D3.bitboard());
    script.turn(White).take(D2, E3, Rook);
    script.promote(BitBoard::EMPTY);
    script.turn(Black).promote(BitBoard::EMPTY);
    script.turn(White).capture_the_rest();
    script.tasks
}

/// Three changes. Black's d-pawn leaves its file by taking a knight, so seven captures are enough.
fn with_losses(lost: usize) -> Vec<Task> {
    let mut script = Script::new();
    script.turn(Black).advance([A6, B5, C3, D5, E3, F4, G5, H6]);
    script.take(D5, C4, Knight);
    script.turn(White).take(C2, D3, Rook);
    script.advance([D4]).take(E2, D3, Knight);
    script.advance([A5, B4, F3, G4, H5]);
    script.take(B4, C5, Bishop).take(F3, E4, Bishop);
    script.take(A5, B6, Queen).take(G4, F5, Knight);
    script.take(H5, G6, Rook);
    script.promote(BitBoard::EMPTY);
    script.turn(Black).promote(BitBoard::EMPTY);
    for &victim in &sacrifices()[1..lost] {
        script.add(Aim::Capture(Some(victim)));
    }
    script.turn(White).capture_the_rest();
    script.tasks
}

/// Writes down tasks, and keeps track of the pawns.
struct Script {
    side: Color,
    pawns: [BitBoard; Color::NUM],
    tasks: Vec<Task>,
}

impl Script {
    fn new() -> Self {
        Self {
            side: White,
            pawns: Color::ALL.map(|side| Rank::Second.relative_to(side).bitboard()),
            tasks: Vec::new(),
        }
    }

    fn turn(&mut self, side: Color) -> &mut Self {
        self.side = side;
        self
    }

    fn add(&mut self, aim: Aim) {
        let side = self.side;
        self.tasks.push(Task { side, aim });
    }

    /// The square so many ranks ahead of `square`, as the side in turn sees it.
    fn ahead(&self, square: Square, ranks: i8) -> Square {
        (square.relative_to(self.side).offset(0, ranks)).relative_to(self.side)
    }

    /// White promotes to queens. Black's rooks are quick to come to a square, and check less.
    fn step(&mut self, from: Square, to: Square, victim: Option<Piece>) {
        let promotes = to.rank() == Rank::Eighth.relative_to(self.side);
        let promotion = promotes.then_some([Queen, Rook][self.side as usize]);
        let pawns = &mut self.pawns[self.side as usize];
        *pawns ^= from.bitboard();
        if !promotes {
            *pawns |= to.bitboard();
        }
        let mv = Move {
            from,
            to,
            promotion,
        };
        self.add(Aim::Pawn(mv, victim));
    }

    fn take(&mut self, from: Square, to: Square, victim: Piece) -> &mut Self {
        self.step(from, to, Some(victim));
        self
    }

    /// Brings to each of `goals` the nearest pawn behind it, a step at a time.
    fn advance(&mut self, goals: impl IntoIterator<Item = Square>) -> &mut Self {
        for goal in goals {
            let pawns = self.pawns[self.side as usize];
            let way = (1..).find(|&ranks| pawns.has(self.ahead(goal, -ranks)));
            for left in (0..way.expect("the search is endless")).rev() {
                self.step(self.ahead(goal, -left - 1), self.ahead(goal, -left), None);
            }
        }
        self
    }

    /// Promotes every pawn but those that are `waiting`, the foremost first.
    fn promote(&mut self, waiting: BitBoard) {
        let last = Rank::Eighth.relative_to(self.side);
        let mut pawns: Vec<Square> = (self.pawns[self.side as usize] - waiting).iter().collect();
        sorting::by_key(&mut pawns, |pawn| pawn.relative_to(!self.side).rank());
        self.advance(pawns.iter().map(|pawn| Square::new(pawn.file(), last)));
    }

    /// White's pieces take every black man that is left.
    fn capture_the_rest(&mut self) -> &mut Self {
        let takes = |task: &&Task| task.side == White && matches!(task.aim, Aim::Pawn(_, Some(_)));
        for _ in self.tasks.iter().filter(takes).count()..CAPTURABLE {
            self.add(Aim::Capture(None));
        }
        self
    }
}
