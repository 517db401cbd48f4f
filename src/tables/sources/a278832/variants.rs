//! The variants that the OEIS entry proposes: Black's lead, and each side's in turn.

use super::{GAME, PLIES, TERM_FIELDS, game, sequence};
use crate::base::error::Result;
use crate::sequences::a278832::{Records, Term};
use crate::tables::sources::credits::oeis_entry;
use crate::tables::{Cell, Column, Field, Listing, Outline};

fn credit() -> String {
    format!(
        "computed by tabiya; not an OEIS entry, but a variant of M. F. Hasler's A278832, in {}",
        oeis_entry("A278832")
    )
}

fn known(outline: Outline, fields: &[Field<Term>], terms: Vec<Term>) -> Listing<Term> {
    let last = terms.len();
    let remark = format!("this covers plies 1 to {last}, as later terms are not known");
    let listing = Listing::new(outline, fields.to_vec(), terms);
    listing.with_pgn(game).ending_early(remark)
}

pub(crate) fn black() -> Result<Listing<Term>> {
    let summary = "Black's greatest lead in material after n plies";
    let outline = sequence("a278832-black", summary, credit());
    let terms = Records::embedded()?.black()?;
    Ok(known(outline, &TERM_FIELDS, terms))
}

pub(crate) fn alternating() -> Result<Listing<Term>> {
    let summary =
        "White's material minus Black's after n plies, at its best for the side that moved last";
    let outline = sequence("a278832-alternating", summary, credit());
    let balance = |term: &Term| Cell::Number(term.balance().into());
    let balance = Field::new(Column::TERM, balance);
    let terms = Records::embedded()?.alternating()?;
    Ok(known(outline, &[PLIES, balance, GAME], terms))
}
