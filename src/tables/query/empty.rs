//! Saying why a query found no row.

use std::ops::ControlFlow;

use super::{Condition, Grouping, Query};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::base::sorting;
use crate::tables::{Cell, Kind, Source};

/// An error lists the values of a column only if they are this few.
const MOST_VALUES_LISTED: usize = 16;

impl Query {
    /// Fails with the reason if no row is left, unless the rows come from the user's own input. `selected`
    /// counts the rows of the source that met the conditions, and `printed` those of the result.
    pub fn insist_on_rows(
        &self,
        selected: usize,
        printed: usize,
        source: &mut dyn Source,
    ) -> Result<()> {
        match (selected, printed) {
            _ if self.outline.streams => Ok(()),
            // If the query counts rows, then 0 is a valid answer.
            (0, 1..) if self.grouping.iter().any(Grouping::counts) => Ok(()),
            (0, _) => Err(self.explain_emptiness(source)?),
            (_, 0) => Err(Error::usage(
                "--where: no group meets the conditions on its count or summaries",
            )
            .hint("leave them out to see every group")),
            _ => Ok(()),
        }
    }

    /// A count of 0 may come from misspelt text in a condition, so this remark lists the real values.
    pub(super) fn remark_on_zero(&self, source: &mut dyn Source) -> Result<Option<String>> {
        if self.outline.streams || !self.conditions.iter().any(Condition::seeks_text) {
            return Ok(None);
        }
        let Error { message, hint, .. } = self.explain_emptiness(source)?;
        let remark = format!("{message}; {}", hint.unwrap_or_default());
        Ok(Some(remark.replace(char::is_control, " ")))
    }

    /// Blames the first of `--rows` and the conditions that leaves nothing.
    fn explain_emptiness(&self, source: &mut dyn Source) -> Result<Error> {
        let mut wider = self.clone();
        while let Some(last) = wider.conditions.pop() {
            let values = wider.distinct_values(source, last.column)?;
            let error = Error::usage(format!("--where: no selected row has {}", last.text));
            let filled = Vec::from_iter(values.iter().filter_map(Option::as_deref));
            match filled[..] {
                [] if values.is_empty() => {}
                [] => return Ok(error.hint("all its cells are empty")),
                [first, .., last] if filled.len() > MOST_VALUES_LISTED => {
                    return Ok(error.hint(format!("its values run from {first} to {last}")));
                }
                _ => return Ok(error.hint(format!("its values are: {}", filled.join(", ")))),
            }
        }
        let picks: Vec<&str> = self.picks.iter().map(|pick| pick.text.as_str()).collect();
        let error = Error::usage(format!("--rows: no row has {}", picks.join(" or ")));
        Ok(error.hint("widen the selection"))
    }

    /// Where rows go by name, a misspelt one would otherwise drop out in silence.
    pub(super) fn check_row_names(&self, source: &mut dyn Source) -> Result<()> {
        let key = &self.outline.columns[0];
        let goes_by_name = key.kind == Kind::Text && !self.outline.streams;
        let Some(list) = self.typed_rows.as_ref().filter(|_| goes_by_name) else {
            return Ok(());
        };
        let everything = self.unfiltered();
        let known = Vec::from_iter(everything.distinct_values(source, 0)?.into_iter().flatten());
        names::split_list(list)
            .filter(|item| !item.contains(['?', '*']))
            .try_for_each(|item| names::find(&key.name, item, &known).map(drop))
            .map_err(|error| error.context("--rows"))
    }

    /// The values of `column` in the selected rows, sorted. An empty cell gives `None`.
    fn distinct_values(
        &self,
        source: &mut dyn Source,
        column: usize,
    ) -> Result<Vec<Option<String>>> {
        let mut cells = Vec::new();
        self.scan(source, &mut |row| {
            cells.push(row.cell(column)?);
            Ok(ControlFlow::Continue(()))
        })?;
        let key = |cell: &Cell| self.outline.columns[column].key(cell);
        sorting::by_key(&mut cells, key);
        cells.dedup_by_key(|cell| key(cell));
        let value = |cell: &Cell| (!cell.is_blank()).then(|| cell.letters());
        Ok(cells.iter().map(value).collect())
    }
}
