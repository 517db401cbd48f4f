//! The tables of A380577.

use super::credits::oeis_entry;
use crate::base::error::Result;
use crate::pgn::write;
use crate::sequences::a380577::{self, Composition};
use crate::tables::Kind::*;
use crate::tables::source::{offered, shown, stored};
use crate::tables::{Cell, Column, Field, Listing, Outline};

fn outline(name: &'static str, summary: &str) -> Outline {
    let credit = format!(
        "computed by tabiya after Felix Huber, A380577, in {}",
        oeis_entry("A380577")
    );
    Outline::new(name, summary, credit)
}

pub(super) fn terms() -> Listing<[usize; 3]> {
    let summary = "The number of sets of men worth n that one side can have";
    let outline = Outline {
        offset: Some(0),
        ..outline("a380577", summary)
    };
    let fields: [Field<[usize; 3]>; 3] = [
        Field::new(Column::INDEX, |&[n, _, _]| Cell::count(n)),
        Field::new(Column::TERM, |&[_, value, _]| Cell::count(value)),
        offered("unrestricted", Number, |&[_, _, bound]| Cell::count(bound)),
    ];
    let terms = a380577::terms();
    let unrestricted = a380577::unrestricted_terms(terms.len());
    let rows = (0..terms.len()).map(|n| [n, terms[n], unrestricted[n]]);
    Listing::new(outline, fields, rows.collect())
}

pub(super) fn compositions() -> Listing<Composition> {
    let fields: [Field<Composition>; 12] = [
        Field::new(Column::INDEX, |men| Cell::count(men.worth())),
        shown("pawns", Number, |men| Cell::count(men.0[0])),
        shown("bishops", Number, |men| Cell::count(men.0[1])),
        shown("knights", Number, |men| Cell::count(men.0[2])),
        shown("rooks", Number, |men| Cell::count(men.0[3])),
        shown("queens", Number, |men| Cell::count(men.0[4])),
        offered("army", Army, |men| Cell::text(men)),
        stored("plies", Number, |men| Ok(Cell::count(men.length()?.plies))),
        stored("fewest", Number, |men| {
            Ok(Cell::count(men.length()?.fewest))
        }),
        stored("game", Game, |men| {
            Ok(Cell::text_or_blank(&write::movetext(&men.game()?)))
        }),
        stored("fen", Fen, |men| Ok(Cell::Text(men.game()?.fen()))),
        stored("diagram", Board, |men| Ok(Cell::end_of(&men.game()?))),
    ];
    let outline = outline("compositions", "The sets of men that A380577 counts");
    Listing::new(outline, fields, a380577::compositions().to_vec()).with_pgn(game)
}

fn game(men: &Composition) -> Result<String> {
    let game = men.game()?;
    let tags = write::tag("PlyCount", game.plies())
        + &write::tag("Material", men.worth())
        + &write::tag("LowerBound", men.length()?.fewest);
    Ok(write::game(&format!("A380577, {men}"), &tags, &game))
}
