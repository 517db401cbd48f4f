//! The layout `value`: a table's one cell, for the middle of a sentence.

use serde_json::{Value, json};

use super::checks::needs;
use super::entry::Entry;
use super::style::{Purpose, Style};
use super::surroundings::Surroundings;
use crate::base::error::Result;
use crate::tables::{Marks, Presentation, Table};

/// The variable `value` of its template.
pub(crate) fn value(
    table: &Table,
    presentation: &Presentation,
    purpose: &Purpose,
    style: &Style,
) -> Result<Value> {
    let (mut cell, column) = (table.only_cell()?.clone(), &table.columns()[0]);
    style.translate_cell(&mut cell, column);
    let mut entry = Entry::new(&cell, column, Marks::default(), 0, style);
    let mut value = json!(Surroundings::new(presentation, purpose, style.host));
    value["source"] = json!(table.outline.credit);
    value["needs"] = json!(needs(presentation, table));
    // The sign of a table's cell would not work in a formula.
    value["sign"] = json!(entry.look.sign.take());
    value["text"] = json!(style.label(entry)?.latex);
    Ok(value)
}
