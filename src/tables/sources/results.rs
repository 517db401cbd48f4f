//! The table `results`: how the user's games from each start ended.

use super::credits::NUMBERING;
use super::starts::{BACK_RANK, LEX, SP};
use crate::chess::starts::BackRank;
use crate::pgn::Tally;
use crate::tables::Kind::Number;
use crate::tables::source::shown;
use crate::tables::{Cell, Field, Listing, Outline};

pub(crate) fn by_start(rows: Vec<(BackRank, Tally)>) -> Listing<(BackRank, Tally)> {
    let outline = Outline {
        streams: true,
        ..Outline::new("results", "Results by start", NUMBERING)
    };
    let fields: [Field<(BackRank, Tally)>; 8] = [
        Field(SP, |row| Cell::sp(row.0)),
        Field(LEX, |row| Cell::lex(row.0)),
        Field(BACK_RANK, |row| Cell::text(row.0)),
        shown("games", Number, |row| Cell::count(row.1.games)),
        shown("white_wins", Number, |row| Cell::count(row.1.white_wins)),
        shown("draws", Number, |row| Cell::count(row.1.draws)),
        shown("black_wins", Number, |row| Cell::count(row.1.black_wins)),
        shown("score", Number, |row| {
            let decimal = |tenths| Cell::decimal(tenths as f64 / 10.0, 1);
            row.1.score().map_or(Cell::Blank, decimal)
        }),
    ];
    Listing::on_demand(outline, fields, move |_| Ok(rows.clone()))
}
