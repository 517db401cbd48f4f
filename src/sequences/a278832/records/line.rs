//! Writes a term as one line of text, and reads it back.

use crate::chess::game::Game;
use crate::sequences::a278832::term::{Bound, Proof};
use crate::sequences::a278832::{Race, Term};
use crate::sequences::records::Fault;
use crate::sequences::records::fields::{field, number, play};

/// The comment that names the fields.
pub const LEGEND: &str = "# sp plies value upper proof moves";

/// The word for each proof that a line can name. The clock bounds only the long games.
const PROOFS: [(&str, Proof); 4] = [
    ("search", Proof::Search),
    ("counting", Proof::Counting),
    ("parity", Proof::Parity),
    ("end-positions", Proof::EndPositions),
];

pub fn format(term: &Term) -> String {
    let (sp, plies, value, upper) = (term.game.start().sp(), term.plies, term.value, term.upper);
    let named = PROOFS.iter().find(|(_, proof)| *proof == term.proof);
    let (proof, _) = named.expect("the clock bounds no game this short");
    let moves = term.game.san().join(" ");
    format!("{sp} {plies} {value} {upper} {proof} {moves}")
}

/// Reads the lines of one start, from ply 1 on.
pub struct Reader<'a> {
    race: Race,
    /// The game of the line before, and its moves as that line wrote them.
    game: Game,
    moves: Vec<&'a str>,
}

impl<'a> Reader<'a> {
    pub fn new(race: Race) -> Self {
        let (game, moves) = (race.unplayed(), Vec::new());
        Self { race, game, moves }
    }

    /// Reads the line of the next ply, and replays its game.
    pub fn read(&mut self, line: &'a str) -> Result<Term, Fault> {
        let plies = self.moves.len() + 1;
        let mut words = line.split_ascii_whitespace().skip(1);
        let stated_plies: usize = field(words.next(), "a number of plies", number)?;
        if stated_plies != plies {
            return Err(Fault::Untrue(format!(
                "this line should hold it, but holds ply {stated_plies}"
            )));
        }
        let claimed = field(words.next(), "a value", number)?;
        let upper = field(words.next(), "an upper bound", number)?;
        let proof = field(
            words.next(),
            "search, counting, parity or end-positions",
            |word| PROOFS.iter().find(|it| it.0 == word).map(|it| it.1),
        )?;
        let mut moves = Vec::with_capacity(plies);
        moves.extend(words);
        if moves.len() != plies {
            return Err(Fault::Length(moves.len()));
        }

        // Most games begin like the one before, so those moves have just been replayed.
        let shared = (moves.iter().zip(&self.moves)).take_while(|(new, old)| new == old);
        let shared = shared.count();
        if shared < self.game.plies() {
            self.game = self.game.opening(shared);
        }
        for san in &moves[shared..] {
            play(&mut self.game, san)?;
        }
        self.moves = moves;
        let term = Term::new(self.race, self.game.clone(), Bound { upper, proof });
        check_lead(term.value, claimed)?;
        match term.value > upper {
            true => Err(Fault::Untrue(format!(
                "its upper bound {upper} is under the {claimed} that its game reaches"
            ))),
            false => Ok(term),
        }
    }
}

pub fn check_lead(reached: i32, claimed: i32) -> Result<(), Fault> {
    match reached == claimed {
        true => Ok(()),
        false => Err(Fault::Untrue(format!(
            "its game reaches {reached}, not {claimed}"
        ))),
    }
}
