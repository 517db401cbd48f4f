//! Saying why a query found no row.

use std::ops::ControlFlow;

use super::Query;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::tables::{Cell, Kind, Source};

/// An error lists the values of a column only if they are this few.
const MOST_VALUES_LISTED: usize = 16;

impl Query {
    /// No row is an error that says why, unless the rows come from the user's own input. `selected`
    /// rows of the source have given `printed` ones.
    pub fn insist_on_rows(
        &self,
        selected: usize,
        printed: usize,
        source: &mut dyn Source,
    ) -> Result<()> {
        match (selected, printed) {
            _ if self.outline.streams => Ok(()),
            (0, _) => Err(self.explain_emptiness(source)?),
            (_, 0) => Err(Error::usage(
                "--where: no group meets the conditions on its count or summaries",
            )
            .hint("leave them out to see every group")),
            _ => Ok(()),
        }
    }

    /// Blames the first of `--rows` and the conditions that leaves nothing.
    fn explain_emptiness(&self, source: &mut dyn Source) -> Result<Error> {
        let mut wider = self.clone();
        while let Some(last) = wider.conditions.pop() {
            let values = wider.distinct_values(source, last.column)?;
            let error = Error::usage(format!("--where: no selected row has {}", last.text));
            match values.as_slice() {
                [] => {}
                [first, .., last] if values.len() > MOST_VALUES_LISTED => {
                    return Ok(error.hint(format!("its values run from {first} to {last}")));
                }
                _ => return Ok(error.hint(format!("its values are: {}", values.join(", ")))),
            }
        }
        let picks: Vec<&str> = self.picks.iter().map(|pick| pick.text.as_str()).collect();
        Ok(
            Error::usage(format!("--rows: no row has {}", picks.join(" or ")))
                .hint("widen the selection"),
        )
    }

    /// Where rows go by name, a misspelt one would otherwise drop out in silence.
    pub(super) fn check_row_names(&self, source: &mut dyn Source) -> Result<()> {
        let key = &self.outline.columns[0];
        let goes_by_name = key.kind == Kind::Text && !self.outline.streams;
        let Some(list) = self.typed_rows.as_ref().filter(|_| goes_by_name) else {
            return Ok(());
        };
        let everything = self.unfiltered();
        let known = everything.distinct_values(source, 0)?;
        names::split_list(list)
            .filter(|item| !item.contains(['?', '*']))
            .try_for_each(|item| names::find(&key.name, item, &known).map(drop))
            .map_err(|error| error.context("--rows"))
    }

    fn distinct_values(&self, source: &mut dyn Source, column: usize) -> Result<Vec<String>> {
        let mut cells = Vec::new();
        self.scan(source, &mut |row| {
            cells.push(row.cell(column)?);
            Ok(ControlFlow::Continue(()))
        })?;
        cells.sort_by(Cell::compare);
        cells.dedup_by(|a, b| a.compare(b).is_eq());
        Ok(cells.iter().map(Cell::letters).collect())
    }
}
