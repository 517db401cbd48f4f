//! The tables of A278832's terms.

pub(super) mod spread;
pub(super) mod variants;
pub(super) mod whole;

use cozy_chess::Color;

use super::credits::oeis_entry;
use super::starts::SP;
use crate::base::error::Result;
use crate::chess::starts::BackRank;
use crate::pgn::write;
use crate::sequences::a278832::{Records, Term};
use crate::tables::Kind::*;
use crate::tables::source::{offered, phrase};
use crate::tables::{Cell, Column, Demand, Field, Listing, Outline, Role};

const SUMMARY: &str = "White's greatest lead in material after n plies";

/// How many terms revision 24 of the OEIS entry lists.
pub(crate) const PUBLISHED_PLIES: usize = 10;

const UPPER_BOUND: Column = Column::shown("upper", Number).role(Role::UpperBound);

const PLIES: Field<Term> = Field::new(Column::INDEX, |term| Cell::count(term.plies));
const VALUE: Field<Term> = Field::new(Column::TERM, Cell::term);
const UPPER: Field<Term> = Field::new(UPPER_BOUND, |term| Cell::Number(term.upper.into()));
const PROOF: Field<Term> = phrase("proof", |term| Cell::text(term.proof));
const GAME: Field<Term> = offered("game", Game, |term| Cell::Text(write::movetext(&term.game)));
const FEN: Field<Term> = offered("fen", Fen, |term| Cell::Text(term.game.fen()));
const DIAGRAM: Field<Term> = offered("diagram", Board, |term| Cell::end_of(&term.game));
const PUBLISHED: Field<Term> = offered("published", Flag, |term| {
    let is_the_entrys = term.game.start() == BackRank::ORDINARY && term.leader == Color::White;
    Cell::Flag(is_the_entrys && term.plies <= PUBLISHED_PLIES)
});
const COUNTING_BOUND: Field<Term> = offered("counting_bound", Number, |term| {
    Cell::Number(term.counting_bound().into())
});

const TERM_FIELDS: [Field<Term>; 9] = [
    PLIES,
    VALUE,
    UPPER,
    PROOF,
    GAME,
    FEN,
    DIAGRAM,
    PUBLISHED,
    COUNTING_BOUND,
];

pub(super) fn credit() -> String {
    format!(
        "computed by tabiya, extending M. F. Hasler and Francois Labelle, A278832, in {}",
        oeis_entry("A278832")
    )
}

fn sequence(name: &'static str, summary: &str, credit: String) -> Outline {
    Outline {
        offset: Some(1),
        ..Outline::new(name, summary, credit)
    }
}

/// The table `a278832` with the terms that a search has found from one start.
pub(crate) fn of_terms(terms: Vec<Term>) -> Listing<Term> {
    let mut outline = sequence("a278832", SUMMARY, credit());
    let start = terms.first().map(|term| term.game.start());
    if let Some(start) = start.filter(|&start| start != BackRank::ORDINARY) {
        outline.summary += &format!(", from the Chess960 start {start} (SP {})", start.sp());
        outline.credit = format!(
            "computed by tabiya from SP {}; not an OEIS entry, but defined as M. F. Hasler's sequence for ordinary chess is",
            start.sp()
        );
    }
    Listing::new(outline, TERM_FIELDS, terms).with_pgn(game)
}

pub(super) fn all_starts() -> Listing<Term> {
    let starts = BackRank::by_sp();
    let summary = format!("{SUMMARY}, from every start");
    let outline = Outline {
        extent: Some(0..=starts.len() as i64 - 1),
        ..Outline::new("a278832-960", summary, credit())
    };
    let start: Field<Term> = Field::new(SP, |term| Cell::sp(term.game.start()));
    let rows = move |query: &dyn Demand| {
        let records = Records::embedded()?;
        let mut terms = Vec::new();
        for &start in starts.iter().filter(|&&it| query.admits(0, &Cell::sp(it))) {
            terms.extend(records.start(start)?);
        }
        Ok(terms.into())
    };
    let fields = [start, PLIES, VALUE, UPPER, GAME, FEN, DIAGRAM];
    Listing::on_demand(outline, fields, rows).with_pgn(|term| Ok(game_with(term, true)))
}

fn game(term: &Term) -> Result<String> {
    Ok(game_with(term, term.game.start() != BackRank::ORDINARY))
}

fn game_with(term: &Term, names_start: bool) -> String {
    let mut tags = String::new();
    if names_start {
        tags += &write::start_tags(term.game.start());
    }
    tags += &write::tag("PlyCount", term.plies);
    if term.leader == Color::Black {
        tags += &write::tag("Leader", "Black");
    }
    tags += &write::tag("Material", term.value);
    tags += &write::tag("UpperBound", term.upper);
    write::game(&format!("A278832, ply {}", term.plies), &tags, &term.game)
}
