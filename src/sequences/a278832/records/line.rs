//! One term as one line of text.

use crate::sequences::a278832::term::{Bound, Proof};
use crate::sequences::a278832::{Race, Term};
use crate::sequences::records::Fault;
use crate::sequences::records::fields::{field, number, play};

/// The comment that names the fields.
pub const LEGEND: &str = "# sp plies value upper proof moves";

/// The arguments that bear on games short enough to have a line each.
const PROOFS: [Proof; 4] = [
    Proof::Search,
    Proof::Counting,
    Proof::Parity,
    Proof::EndPositions,
];

pub fn format(term: &Term) -> String {
    let Term {
        plies,
        value,
        upper,
        ..
    } = term;
    let (sp, proof) = (term.game.start().sp(), keyword(term.proof));
    let moves = term.game.san().join(" ");
    format!("{sp} {plies} {value} {upper} {proof} {moves}")
}

fn keyword(proof: Proof) -> &'static str {
    match proof {
        Proof::Search => "search",
        Proof::Counting => "counting",
        Proof::Parity => "parity",
        Proof::EndPositions => "end-positions",
        Proof::Clock => "clock",
    }
}

/// The fields that come before the moves.
const FIELDS: usize = 5;

/// Reads and replays the record that follows `before`: the line of the ply before, and its term.
pub fn parse(line: &str, race: Race, before: Option<(&str, &Term)>) -> Result<Term, Fault> {
    let plies = before.map_or(1, |(_, term)| term.plies + 1);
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
        |word| PROOFS.into_iter().find(|&proof| keyword(proof) == word),
    )?;
    let moves = words.clone().count();
    if moves != plies {
        return Err(Fault::Length(moves));
    }

    // Most games only add a move to the one before, which has just been replayed.
    let is_opening = |&(line, _): &(&str, &Term)| {
        let earlier = line.split_ascii_whitespace().skip(FIELDS);
        earlier.eq(words.clone().take(plies - 1))
    };
    let opening = before.filter(is_opening);
    let mut game = opening.map_or_else(|| race.unplayed(), |(_, term)| term.game.clone());
    for san in words.skip(game.plies()) {
        play(&mut game, san)?;
    }
    let term = Term::new(race, game, Bound { upper, proof });
    check_lead(term.value, claimed)?;
    match term.value > upper {
        true => Err(Fault::Untrue(format!(
            "its upper bound {upper} is under the {claimed} that its game reaches"
        ))),
        false => Ok(term),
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
