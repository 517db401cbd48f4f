//! The tables that reach to the last ply: every term, and the runs of equal terms.

use super::{SUMMARY, TERM_FIELDS, credit, game, sequence};
use crate::base::error::Result;
use crate::sequences::a278832::{LAST_PLY, Records, Run, Term};
use crate::tables::Kind::*;
use crate::tables::source::{Visit, phrase, shown};
use crate::tables::{Cell, Column, Demand, Field, Listing, Outline, Role, Source};

/// The table `a278832`: the climb to the maximum, and any later ply that `--rows` asks for. All the
/// long games together would fill a gigabyte, so each row is made when its turn comes.
pub(crate) struct StoredTerms(Listing<Term>);

pub(crate) fn stored() -> StoredTerms {
    let outline = Outline {
        extent: Some(1..=LAST_PLY as i64),
        ..sequence("a278832", SUMMARY, credit())
    };
    let climb = |_: &dyn Demand| Ok(Records::embedded()?.ordinary()?);
    StoredTerms(Listing::on_demand(outline, TERM_FIELDS, climb).with_pgn(game))
}

impl Source for StoredTerms {
    fn outline(&self) -> &Outline {
        self.0.outline()
    }

    fn scan(&mut self, query: &dyn Demand, visit: &mut Visit) -> Result<()> {
        if !query.picks_rows() {
            return self.0.scan(query, visit);
        }
        let records = Records::embedded()?;
        let climb = records.ordinary()?;
        for plies in (1..=LAST_PLY).filter(|&plies| query.admits(0, &Cell::count(plies))) {
            let term = match climb.get(plies - 1) {
                Some(term) => term,
                None => &records.long()?.term(plies),
            };
            if visit(&(&self.0, term))?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

pub(crate) fn runs() -> Result<Listing<Run>> {
    let summary = format!("{SUMMARY}, to the last ply, as runs of equal terms");
    let number = |name| Column::shown(name, Number);
    let fields: [Field<Run>; 5] = [
        shown("first", Number, |run| Cell::count(run.first)),
        shown("last", Number, |run| Cell::count(run.last)),
        Field::new(number("value").role(Role::Value), |run| {
            match run.is_exact() {
                true => Cell::Number(run.value.into()),
                false => Cell::Interval(run.value.into(), run.upper.into()),
            }
        }),
        Field::new(number("upper").role(Role::UpperBound), |run| {
            Cell::Number(run.upper.into())
        }),
        phrase("proof", |run| Cell::text(run.proof)),
    ];
    let outline = Outline::new("a278832-runs", summary, credit());
    let runs = Records::embedded()?.whole()?.runs();
    Ok(Listing::new(outline, fields, runs))
}
