//! The tables that reach to the last ply: every term, and the runs of equal terms.

use std::cell::LazyCell;

use super::{SUMMARY, TERM_FIELDS, UPPER_BOUND, credit, game, sequence};
use crate::base::error::Result;
use crate::sequences::a278832::{LAST_PLY, Records, Run, Term};
use crate::tables::Kind::*;
use crate::tables::source::{Visit, phrase, shown};
use crate::tables::{Cell, Column, Demand, Field, Listing, Outline, Quantity, Source, SourceRow};

/// The fields of a run. They stand in for the first four of [`TERM_FIELDS`], and need no game.
const RUN_FIELDS: [Field<Run>; 4] = [
    shown("last", Number, |run: &Run| Cell::count(run.last)).quantity(Quantity::Label),
    Field::new(Column::TERM, |run| {
        Cell::between(run.value.into(), run.upper.into())
    }),
    Field::new(UPPER_BOUND, |run| Cell::Number(run.upper.into())),
    phrase("proof", |run| Cell::text(run.proof)),
];

/// The table `a278832`: the plies up to the maximum, and the later ones if the query picks or tests rows.
pub(crate) struct StoredTerms {
    outline: Outline,
    /// How many rows the last scan gave, if it kept back the others.
    cut_at: Option<usize>,
}

/// All the long games together would fill a gigabyte, so one is played only if its row needs it.
struct Ply<F>(Run, LazyCell<Term, F>);

impl<F: FnOnce() -> Term> SourceRow for Ply<F> {
    fn cell(&self, column: usize) -> Result<Cell> {
        match RUN_FIELDS.get(column) {
            Some(field) => field.cell(&self.0),
            None => TERM_FIELDS[column].cell(&self.1),
        }
    }

    fn pgn(&self) -> Result<Vec<u8>> {
        game(&self.1).map(Vec::from)
    }
}

pub(crate) fn stored() -> StoredTerms {
    let outline = Outline {
        columns: TERM_FIELDS.map(|field| field.column).into(),
        extent: Some(1..=LAST_PLY as i64),
        has_pgn: true,
        ..sequence("a278832", SUMMARY, credit())
    };
    let cut_at = None;
    StoredTerms { outline, cut_at }
}

impl Source for StoredTerms {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn scan(&mut self, query: &dyn Demand, visit: &mut Visit) -> Result<()> {
        let records = Records::embedded()?;
        let climb = records.ordinary()?;
        let is_cut = !query.picks_rows() && !query.asks_of_all();
        let last = if is_cut { climb.len() } else { LAST_PLY };
        self.cut_at = None;
        for plies in (1..=last).filter(|&plies| query.admits(0, &Cell::count(plies))) {
            let wanted = match climb.get(plies - 1) {
                Some(term) => visit(&Ply(term.run(), LazyCell::new(|| term.clone())))?,
                None => {
                    let long = records.long()?;
                    visit(&Ply(long.run(plies), LazyCell::new(|| long.term(plies))))?
                }
            };
            if wanted.is_break() {
                return Ok(());
            }
        }
        self.cut_at = is_cut.then_some(last);
        Ok(())
    }

    fn remark(&self) -> Option<String> {
        let last = self.cut_at?;
        Some(format!(
            "these are the first {last} of {LAST_PLY} plies; --rows 1- gives them all"
        ))
    }
}

pub(crate) fn runs() -> Result<Listing<Run>> {
    let summary = format!("{SUMMARY}, to the last ply, as runs of equal terms");
    let first =
        shown("first", Number, |run: &Run| Cell::count(run.first)).quantity(Quantity::Label);
    let fields = [first].into_iter().chain(RUN_FIELDS);
    let outline = Outline::new("a278832-runs", summary, credit());
    let runs = Records::embedded()?.whole()?.runs();
    Ok(Listing::new(outline, fields, runs))
}
