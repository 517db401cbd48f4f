//! Picking, filtering, ordering and marking the rows and columns of a source.

mod condition;
mod empty;
mod order;
mod pattern;
mod rows;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use super::join::Join;
use super::{Cell, Column, Demand, Marks, Outline, Role, Row, Source, SourceRow, Table, column};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::base::text::Encoding;
use crate::base::warnings::Warnings;
use condition::Condition;
use order::SortKey;

/// What the user asked for, as typed.
#[derive(Debug, Default, Clone)]
pub(crate) struct Selection {
    pub join: Option<PathBuf>,
    /// That of the joined file, if the user has named it.
    pub encoding: Option<Encoding>,
    /// Leaves the joined columns out, unless `columns` names them.
    pub join_on_request: bool,
    pub columns: Option<String>,
    pub rows: Option<String>,
    /// All must hold.
    pub filters: Vec<String>,
    pub sort: Option<String>,
    pub reverse: bool,
    pub limit: Option<usize>,
    /// A row is marked if any holds.
    pub bold: Vec<String>,
    pub highlight: Vec<String>,
}

/// A selection that has been checked against a source's outline.
#[derive(Debug, Clone)]
pub(crate) struct Query {
    /// With the joined columns after the source's own.
    outline: Outline,
    join: Option<Arc<Join>>,
    shown: Vec<usize>,
    typed_rows: Option<String>,
    picks: Vec<Condition>,
    conditions: Vec<Condition>,
    sort: Vec<SortKey>,
    reverse: bool,
    limit: usize,
    bold: Vec<Condition>,
    highlight: Vec<Condition>,
    /// Whether each row comes with its game: as PGN, and to be typeset.
    pub with_pgn: bool,
    pub with_game: bool,
}

impl Selection {
    /// The rows of `source` that this selects, which may be none.
    pub fn table(&self, source: &mut dyn Source) -> Result<Table> {
        Query::new(self, source.outline())?.table(source)
    }
}

impl Query {
    pub fn new(selection: &Selection, outline: &Outline) -> Result<Self> {
        let mut outline = outline.clone();
        let join = selection
            .join
            .as_deref()
            .map(|path| Join::read(path, selection.encoding, &outline))
            .transpose()?;
        let joined = join.iter().flat_map(|join| join.columns.clone());
        outline.columns.extend(joined.map(|column| Column {
            by_default: !selection.join_on_request,
            ..column
        }));

        let columns = &outline.columns;
        let conditions = |flag: &str, typed: &[String]| {
            let parsed = typed.iter().map(|typed| Condition::parse(typed, columns));
            parsed
                .collect::<Result<Vec<_>>>()
                .map_err(|error| error.context(flag))
        };
        let picks = selection
            .rows
            .as_deref()
            .map(|list| rows::parse(list, &outline));
        let sort = selection
            .sort
            .as_deref()
            .map(|list| order::parse(list, columns));
        let query = Self {
            shown: shown(selection.columns.as_deref(), columns)
                .map_err(|error| error.context("--columns"))?,
            typed_rows: selection.rows.clone(),
            picks: picks
                .transpose()
                .map_err(|error| error.context("--rows"))?
                .unwrap_or_default(),
            conditions: conditions("--where", &selection.filters)?,
            sort: sort
                .transpose()
                .map_err(|error| error.context("--sort"))?
                .unwrap_or_default(),
            reverse: selection.reverse,
            limit: selection.limit.unwrap_or(usize::MAX),
            bold: conditions("--bold", &selection.bold)?,
            highlight: conditions("--highlight", &selection.highlight)?,
            with_pgn: false,
            with_game: false,
            join: join.map(Arc::new),
            outline,
        };
        query.check_numbering()?;
        Ok(query)
    }

    /// Beside a column of SP numbers, `--rows 518` reads as one of them, but picks by lex.
    fn check_numbering(&self) -> Result<()> {
        let sp = self.outline.column_with(Role::Sp);
        if !self.picks_by_hidden_lex() || !sp.is_some_and(|sp| self.shown.contains(&sp)) {
            return Ok(());
        }
        let items = names::split_list(self.typed_rows.as_deref().unwrap_or_default());
        let mut picks = items.zip(&self.picks);
        let (bare, _) = picks
            .find(|(_, pick)| pick.column == 0)
            .expect("one picks by lex");
        Err(Error::usage(format!(
            "--rows: `{bare}` counts by lex, but only SP numbers are printed"
        ))
        .hint(format!("say which you mean: sp:{bare} or lex:{bare}")))
    }

    /// The outline of the result: it has only the columns that are shown.
    pub fn outline(&self) -> Outline {
        let columns = self
            .shown
            .iter()
            .map(|&index| self.outline.columns[index].clone());
        Outline {
            columns: columns.collect(),
            ..self.outline.clone()
        }
    }

    /// This query for all rows.
    pub fn unfiltered(&self) -> Self {
        Self {
            typed_rows: None,
            picks: Vec::new(),
            conditions: Vec::new(),
            ..self.clone()
        }
    }

    /// Says how the joined file was read, and what is wrong with it short of an error.
    pub fn tell(&self, warnings: &Warnings) {
        self.join.iter().for_each(|join| join.tell(warnings));
    }

    /// Whether `--rows` counted by lex numbers that the result does not show.
    pub fn picks_by_hidden_lex(&self) -> bool {
        self.outline.columns[0].role == Role::Lex
            && !self.shown.contains(&0)
            && self.picks.iter().any(|pick| pick.column == 0)
    }

    pub fn table(&self, source: &mut dyn Source) -> Result<Table> {
        let mut rows = Vec::new();
        self.run(source, |row| {
            rows.push(row);
            Ok(())
        })?;
        Ok(Table {
            outline: self.outline(),
            rows,
        })
    }

    /// Gives `emit` each selected row, as soon as its place is known, and counts them.
    pub fn run(
        &self,
        source: &mut dyn Source,
        mut emit: impl FnMut(Row) -> Result<()>,
    ) -> Result<usize> {
        if let Some(list) = &self.typed_rows {
            self.check_row_names(list, source)
                .map_err(|error| error.context("--rows"))?;
        }
        let reorders = self.reverse || !self.sort.is_empty();
        let (mut count, mut held) = (0, Vec::new());
        self.scan(source, |record| {
            if reorders {
                let keys: Vec<Cell> = self
                    .sort
                    .iter()
                    .map(|key| record.cell(key.column))
                    .collect();
                held.push((keys, self.row(record)));
            } else if count < self.limit {
                emit(self.row(record))?;
                count += 1;
            }
            Ok(if count < self.limit {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        })?;
        if self.reverse {
            held.reverse();
        }
        held.sort_by(|(a, _), (b, _)| order::compare(&self.sort, self.reverse, a, b));
        held.truncate(self.limit);
        count += held.len();
        held.into_iter().try_for_each(|(_, row)| emit(row))?;
        Ok(count)
    }

    /// No row is an error that says why, unless the rows come from the user's own input.
    pub fn insist_on_rows(&self, count: usize, source: &mut dyn Source) -> Result<()> {
        if count > 0 || self.outline.streams {
            return Ok(());
        }
        Err(self.explain_emptiness(source)?)
    }

    fn scan(
        &self,
        source: &mut dyn Source,
        mut visit: impl FnMut(&dyn SourceRow) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut if_selected = |record: &dyn SourceRow| {
            let holds = |condition: &Condition| condition.holds(&record.cell(condition.column));
            if (self.picks.is_empty() || self.picks.iter().any(holds))
                && self.conditions.iter().all(holds)
            {
                visit(record)
            } else {
                Ok(ControlFlow::Continue(()))
            }
        };
        source.scan(self, &mut |record| match &self.join {
            Some(join) => if_selected(&join.extend(record)),
            None => if_selected(record),
        })
    }

    fn row(&self, record: &dyn SourceRow) -> Row {
        let holds = |condition: &Condition| condition.holds(&record.cell(condition.column));
        Row {
            cells: self
                .shown
                .iter()
                .map(|&column| record.cell(column))
                .collect(),
            marks: Marks {
                bold: self.bold.iter().any(holds),
                highlight: self.highlight.iter().any(holds),
            },
            pgn: if self.with_pgn {
                record.pgn()
            } else {
                Vec::new()
            },
            game: self
                .with_game
                .then(|| record.game())
                .flatten()
                .map(Box::new),
        }
    }

    /// Whether any row could be left out.
    pub fn selects(&self) -> bool {
        self.picks_rows() || !self.conditions.is_empty() || self.limit < usize::MAX
    }
}

impl Demand for Query {
    fn admits(&self, column: usize, cell: &Cell) -> bool {
        let may_hold = |condition: &Condition| condition.column != column || condition.holds(cell);
        (self.picks.is_empty() || self.picks.iter().any(may_hold))
            && self.conditions.iter().all(may_hold)
    }

    fn uses(&self, column: usize) -> bool {
        let conditions = [&self.picks, &self.conditions, &self.bold, &self.highlight];
        self.shown.contains(&column)
            || self.sort.iter().any(|key| key.column == column)
            || conditions
                .into_iter()
                .flatten()
                .any(|condition| condition.column == column)
            || self
                .join
                .as_ref()
                .is_some_and(|join| join.matches_on(column))
    }

    fn picks_rows(&self) -> bool {
        !self.picks.is_empty()
    }
}

fn shown(list: Option<&str>, columns: &[Column]) -> Result<Vec<usize>> {
    let Some(list) = list else {
        return Ok((0..columns.len())
            .filter(|&index| columns[index].by_default)
            .collect());
    };
    let mut shown = Vec::new();
    for name in names::split_list(list) {
        let column = column::find(columns, name)?;
        if shown.contains(&column) {
            return Err(
                Error::usage(format!("`{name}` is named twice")).hint("name each column once")
            );
        }
        shown.push(column);
    }
    if shown.is_empty() {
        let all: Vec<&str> = columns.iter().map(|column| &*column.name).collect();
        return Err(
            Error::usage("the list is empty").hint(format!("choose from: {}", all.join(", ")))
        );
    }
    Ok(shown)
}
