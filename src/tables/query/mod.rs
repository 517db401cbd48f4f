//! Picking, filtering, ordering and marking the rows and columns of a source.

mod condition;
mod empty;
mod order;
mod pattern;
mod rows;

use std::ops::ControlFlow;
use std::sync::Arc;

use super::join::Join;
use super::{Cell, Demand, Marks, Outline, Request, Role, Row, Source, SourceRow, Table, column};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::base::text::Encoding;
use crate::base::warnings::Warnings;
use condition::Condition;
use order::SortKey;

/// A request that has been checked against a source's outline.
#[derive(Debug, Clone, Default)]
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
    limit: Option<usize>,
    bold: Vec<Condition>,
    highlight: Vec<Condition>,
    /// Whether each row comes with its game: as PGN, and to be typeset.
    pub with_pgn: bool,
    pub with_game: bool,
}

impl Query {
    /// Every row, with the usual columns.
    pub fn of_all(outline: &Outline) -> Self {
        let columns = outline.columns.iter().enumerate();
        let usual = columns.filter(|(_, column)| column.by_default);
        Self {
            outline: outline.clone(),
            shown: usual.map(|(index, _)| index).collect(),
            ..Self::default()
        }
    }

    /// `encoding` is that of the joined file, if the user has named it.
    pub fn new(request: &Request, outline: &Outline, encoding: Option<Encoding>) -> Result<Self> {
        let (selection, mut outline) = (&request.selection, outline.clone());
        let join = selection.join.as_deref();
        let join = join
            .map(|path| Join::read(path, encoding, &outline))
            .transpose()?;
        outline
            .columns
            .extend(join.iter().flat_map(|join| join.columns.clone()));

        let mut query = Self::of_all(&outline);
        let of = |option| move |error: Error| error.context(option);
        let conditions = |option, typed: &[String]| {
            let parse = |typed: &String| Condition::parse(typed, &outline.columns);
            Result::from_iter(typed.iter().map(parse)).map_err(of(option))
        };
        if let Some(list) = &selection.columns {
            query.show(list).map_err(of("--columns"))?;
        }
        if let Some(list) = &selection.rows {
            query.picks = rows::parse(list, &outline).map_err(of("--rows"))?;
        }
        query.conditions = conditions("--where", &selection.filters)?;
        if let Some(list) = &selection.sort {
            query.sort = order::parse(list, &outline.columns).map_err(of("--sort"))?;
        }
        query.bold = conditions("--bold", &request.styling.bold)?;
        query.highlight = conditions("--highlight", &request.frame.highlight)?;
        query.typed_rows.clone_from(&selection.rows);
        query.reverse = selection.reverse;
        query.limit = selection.limit.map(|limit| limit as usize);
        query.join = join.map(Arc::new);
        query.check_numbering().map(|()| query)
    }

    /// Shows the columns that `list` names, in its order.
    pub fn show(&mut self, list: &str) -> Result<()> {
        let columns = &self.outline.columns;
        self.shown.clear();
        for name in names::split_list(list) {
            let column = column::find(columns, name)?;
            if self.shown.contains(&column) {
                let error = Error::usage(format!("`{name}` is named twice"));
                return Err(error.hint("name each column once"));
            }
            self.shown.push(column);
        }
        if self.shown.is_empty() {
            let all = Vec::from_iter(columns.iter().map(|column| &*column.name)).join(", ");
            return Err(Error::usage("the list is empty").hint(format!("choose from: {all}")));
        }
        Ok(())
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
        let columns = self.shown.iter().map(|&index| &self.outline.columns[index]);
        Outline {
            columns: columns.cloned().collect(),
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
        let limit = self.limit.unwrap_or(usize::MAX);
        let (mut count, mut held) = (0, Vec::new());
        self.scan(source, |record| {
            if reorders {
                let keys = self.sort.iter().map(|key| record.cell(key.column));
                held.push((Vec::from_iter(keys), self.row(record)));
            } else if count < limit {
                emit(self.row(record))?;
                count += 1;
            }
            Ok(if count < limit {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        })?;
        if self.reverse {
            held.reverse();
        }
        held.sort_by(|(a, _), (b, _)| order::compare(&self.sort, self.reverse, a, b));
        held.truncate(limit);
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
        let cells = self.shown.iter().map(|&column| record.cell(column));
        Row {
            cells: cells.collect(),
            marks: Marks {
                bold: self.bold.iter().any(holds),
                highlight: self.highlight.iter().any(holds),
            },
            pgn: match self.with_pgn {
                true => record.pgn(),
                false => Vec::new(),
            },
            game: self
                .with_game
                .then(|| record.game().map(Box::new))
                .flatten(),
        }
    }

    /// Whether any row could be left out.
    pub fn selects(&self) -> bool {
        self.picks_rows() || !self.conditions.is_empty() || self.limit.is_some()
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
        let mut conditions = conditions.into_iter().flatten();
        self.shown.contains(&column)
            || self.sort.iter().any(|key| key.column == column)
            || conditions.any(|condition| condition.column == column)
            || self.join.iter().any(|join| join.matches_on(column))
    }

    fn picks_rows(&self) -> bool {
        !self.picks.is_empty()
    }
}
