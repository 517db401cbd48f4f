//! Chooses every white move, and where every black man must go, but not the order of play.

use cozy_chess::{BitBoard, Board, Color, File, Piece, Square, get_between_rays};

use super::route::Route;
use super::{Brief, assignment, travel};
use crate::sequences::a278832::army::Army;
use crate::sequences::a278832::bounds::counting::{CAPTURABLE, MOVES_TO_PROMOTE};
use crate::sequences::search::Dice;

/// Random changes tried on one plan.
const REVISIONS: usize = 6_000;

/// At first a change may be kept though it costs Black this many more moves. The allowance
/// shrinks to 0 as the revisions run out.
const TOLERANCE: usize = 3;

/// The cost of each flaw that makes a sketch unplayable. It outweighs any cost in moves.
const FLAW: i32 = 1_000;

/// White's routes, and a goal for each black man.
pub struct Plan {
    pub routes: Vec<Route>,
    /// Black's men but the king.
    pub errands: [Errand; CAPTURABLE],
    /// Where the king can stand when Black makes its last move.
    pub haven: Square,
}

/// The man that starts on `home` must get to one of `goals`.
#[derive(Clone, Copy)]
pub struct Errand {
    pub piece: Piece,
    pub home: Square,
    pub goals: BitBoard,
    /// Whether it is taken there, or else survives.
    pub is_victim: bool,
}

impl Errand {
    pub fn moves_from(&self, square: Square) -> i32 {
        travel::moves(self.piece, square, self.goals)
    }
}

impl Plan {
    /// Improves a random sketch until Black has little to do. `None` if it stays unplayable.
    pub(super) fn draw(brief: &Brief, dice: &mut Dice) -> Option<Self> {
        let mut sketch = Sketch::draw(brief, dice);
        let mut cost = i32::MAX;
        for left in (0..REVISIONS).rev() {
            let revised = sketch.revised(dice);
            let tolerance = dice.roll(1 + (TOLERANCE + 1) * left / REVISIONS) as i32;
            let new_cost = revised.cost(brief);
            if new_cost <= cost.saturating_add(tolerance) {
                (sketch, cost) = (revised, new_cost);
            }
        }
        (cost <= brief.black_moves()).then(|| Self {
            errands: sketch.errands(brief),
            haven: sketch.haven,
            routes: sketch.routes,
        })
    }
}

#[derive(Clone)]
struct Sketch {
    routes: Vec<Route>,
    haven: Square,
}

impl Sketch {
    fn draw(brief: &Brief, dice: &mut Dice) -> Self {
        let mut lengths = vec![MOVES_TO_PROMOTE; brief.timetable.promotions];
        for _ in 0..brief.timetable.spare {
            lengths[dice.roll(brief.timetable.promotions)] += 1;
        }
        let mut files = File::ALL.to_vec();
        let route = |moves| Route::draw(files.swap_remove(dice.roll(files.len())), moves, dice);
        Self {
            routes: lengths.into_iter().map(route).collect(),
            haven: dice.pick(&Square::ALL),
        }
    }

    /// The same with one or two routes redrawn, and now and then another haven.
    fn revised(&self, dice: &mut Dice) -> Self {
        let mut sketch = self.clone();
        let redrawn = dice.pick(&[0, 1, 1, 1, 1, 2, 2, 2]);
        for _ in 0..redrawn {
            let index = dice.roll(self.routes.len());
            let mut file = dice.pick(&File::ALL);
            if sketch.routes.iter().any(|r| r.home().file() == file) {
                file = sketch.routes[index].home().file();
            }
            sketch.routes[index] = Route::draw(file, self.routes[index].0.len(), dice);
        }
        if redrawn == 0 || dice.roll(8) == 0 {
            sketch.haven = dice.pick(&Square::ALL);
        }
        sketch
    }

    /// The moves that Black needs, or more for a flawed sketch.
    fn cost(&self, brief: &Brief) -> i32 {
        match self.flaws(brief) {
            0 => {
                let king = brief.board.king(Color::Black);
                let errands = self.errands(brief).map(|e| e.moves_from(e.home));
                travel::moves(Piece::King, king, self.haven.bitboard())
                    + errands.iter().sum::<i32>()
            }
            flaws => FLAW * flaws as i32,
        }
    }

    fn flaws(&self, brief: &Brief) -> usize {
        let captures = self.routes.iter().flat_map(Route::capture_squares).count();
        let army = self.army(brief);
        let ends: BitBoard = self.routes.iter().map(|route| route.last().to).collect();
        let shared_ends = self.routes.len() - ends.len() as usize;
        let lines = || lines_to(army, self.haven);
        captures.abs_diff(CAPTURABLE - brief.survivors)
            + shared_ends
            + usize::from(army.occupied().has(self.haven))
            + lines().count().saturating_sub(brief.survivors)
            + lines().filter(|line| line.is_empty()).count()
    }

    /// White's men when Black makes its last move.
    fn army(&self, brief: &Brief) -> Army {
        let homes = self.routes.iter().map(Route::home).collect();
        let mut army = Army::of(&brief.board).without(homes);
        for (index, route) in self.routes.iter().enumerate() {
            let last = route.last();
            let still_to_come = index == 0 && brief.white_moves_last();
            army = match (still_to_come, last.promotion) {
                (false, _) => army.with(Piece::Queen, last.to.bitboard()),
                (true, None) => army.with(Piece::Queen, last.from.bitboard()),
                (true, Some(_)) => army.with(Piece::Pawn, last.from.bitboard()),
            };
        }
        army
    }

    /// Shares out the capture squares and the shielding of the king at the least cost in moves.
    /// The sketch must have no flaw.
    fn errands(&self, brief: &Brief) -> [Errand; CAPTURABLE] {
        let captures = self.routes.iter().flat_map(Route::capture_squares);
        let mut tasks = (captures.map(|square| (square.bitboard(), true)))
            .chain(lines_to(self.army(brief), self.haven).map(|line| (line, false)));
        let tasks: [_; CAPTURABLE] =
            std::array::from_fn(|_| tasks.next().unwrap_or((BitBoard::FULL, false)));
        let errand = |(piece, home), (goals, is_victim): (BitBoard, bool)| Errand {
            piece,
            home,
            goals: match is_victim || piece == Piece::Pawn {
                true => goals,
                false => BitBoard::EMPTY,
            },
            is_victim,
        };
        let men = black_men(&brief.board);
        let cost = tasks.map(|task| men.map(|man| errand(man, task).moves_from(man.1)));
        let task_of = assignment::cheapest(&cost);
        std::array::from_fn(|man| errand(men[man], tasks[task_of[man]]))
    }
}

/// For each man that attacks `square`, the squares on which a pawn would block it.
fn lines_to(army: Army, square: Square) -> impl Iterator<Item = BitBoard> {
    let attackers = army.attackers(square).into_iter();
    attackers.map(move |attacker| get_between_rays(attacker, square))
}

fn black_men(start: &Board) -> [(Piece, Square); CAPTURABLE] {
    let squares = start.colors(Color::Black) - start.pieces(Piece::King);
    let mut men = (squares.into_iter()).filter_map(|at| Some((start.piece_on(at)?, at)));
    std::array::from_fn(|_| men.next().expect("Black starts with all its men"))
}
