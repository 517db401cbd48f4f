//! A query first adds columns, from `positions` and from the user's files. Then it filters, groups,
//! pivots, sorts and rounds.

mod choice;
mod condition;
mod counted;
mod empty;
mod finish;
mod gather;
mod group;
mod limit;
mod list;
mod margins;
mod numerals;
mod order;
mod pivot;
mod rows;
mod summary;
mod totals;
mod wide;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use super::join::Join;
use super::{Cell, Demand, Outline, Request, Role, Row, Source, SourceRow, Table, Visit, column};
use crate::base::error::{Error, Result};
use crate::base::text::Encoding;
use crate::base::warnings::Warnings;
use crate::base::{files, names};
use condition::Condition;
use finish::Finish;
use group::Grouping;
use numerals::Numerals;
use totals::PlainTotals;
use wide::{Loan, WideRow};

/// A request that has been checked against a source's outline.
#[derive(Debug, Clone)]
pub(crate) struct Query {
    /// The source's outline, followed by the columns from `positions` and from the joined files.
    outline: Outline,
    loan: Loan,
    joins: Arc<[Join]>,
    typed_rows: Option<String>,
    picks: Vec<Condition>,
    conditions: Vec<Condition>,
    /// The conditions on the rows that the source counts.
    before_counting: Option<Box<Query>>,
    grouping: Option<Grouping>,
    /// Sorts and limits the source's rows. It is unused with a grouping, which makes its own.
    finish: Finish,
    totals: Option<PlainTotals>,
    numerals: Numerals,
    asks_of_all: bool,
    /// Whether each row comes with its game: as PGN, and to be typeset.
    pub with_pgn: bool,
    pub with_game: bool,
}

impl Query {
    /// Every row, with the usual columns.
    pub fn of_all(outline: &Outline) -> Self {
        Self::new(&Request::default(), outline, None).expect("nothing is asked")
    }

    /// `encoding` is that of the joined files, if the user has named it.
    pub fn new(request: &Request, outline: &Outline, encoding: Option<Encoding>) -> Result<Self> {
        let (selection, mut outline) = (&request.selection, outline.clone());
        let loan = Loan::to(&mut outline);
        let (named, mut joins) = (selection.joined_files(), Vec::new());
        for (place, path) in named.iter().enumerate() {
            let is_it = |it: &PathBuf| it == path || files::are_same(it, path);
            if !named[..place].iter().any(is_it) {
                let join = Join::read(path, encoding, &outline)?;
                outline.columns.extend_from_slice(&join.columns);
                joins.push(join);
            }
        }

        let picks = rows::parse(selection.rows.as_deref(), &outline);
        let mut grouping = Grouping::new(request, &outline)?;
        let (filters, earlier) = counted::part(&selection.filters, &outline, grouping.as_ref());
        let before_counting = outline.counted.as_ref().filter(|_| !earlier.is_empty());
        let before_counting = before_counting.map(|counted| {
            let mut request = Request::default();
            request.selection.filters = earlier;
            Self::new(&request, counted, encoding).map(Box::new)
        });
        let (conditions, finish) = match &mut grouping {
            Some(grouping) => (
                grouping.split_conditions(&filters, &outline.columns)?,
                Finish::default(),
            ),
            None => (
                Condition::parse_all("--where", &filters, &outline.columns)?,
                Finish::new(request, &outline)?,
            ),
        };
        let has_totals = selection.totals && grouping.is_none();
        let totals = has_totals.then(|| PlainTotals::new(&outline.columns, &finish.shown));
        let query = Self {
            totals: totals.transpose()?,
            numerals: Numerals::new(request)?,
            asks_of_all: request.is_bfile() || grouping.is_some() || !conditions.is_empty(),
            picks: picks.map_err(|error| error.context("--rows"))?,
            outline,
            loan,
            joins: joins.into(),
            typed_rows: selection.rows.clone(),
            conditions,
            before_counting: before_counting.transpose()?,
            grouping,
            finish,
            with_pgn: false,
            with_game: false,
        };
        if let Some(outline) = query.outline() {
            query.numerals.places(&outline, &[])?;
        }
        query.check_numbering().map(|()| query)
    }

    /// Shows the columns that `list` names, in its order.
    pub fn show(&mut self, list: &str) -> Result<()> {
        self.finish.shown = column::find_each(&self.outline.columns, list)?;
        Ok(())
    }

    fn shows(&self, column: usize) -> bool {
        let mut keys = self.grouping.iter().flat_map(|grouping| &grouping.keys);
        self.finish.shown.contains(&column) || keys.any(|&key| key == column)
    }

    /// Beside a column of SP numbers, `--rows 518` reads as one of them, but picks by lex.
    fn check_numbering(&self) -> Result<()> {
        let sp = self.outline.column_with(Role::Sp);
        if !self.picks_by_hidden_lex() || !sp.is_some_and(|sp| self.shows(sp)) {
            return Ok(());
        }
        let items = names::split_list(self.typed_rows.as_deref().unwrap_or_default());
        let by_lex = items.zip(&self.picks).find(|(_, pick)| pick.column == 0);
        let (bare, _) = by_lex.expect("one picks by lex");
        let message = format!("--rows: `{bare}` counts by lex, but only SP numbers are printed");
        Err(Error::usage(message).hint(format!("say which you mean: sp:{bare} or lex:{bare}")))
    }

    /// The outline of the result, with only the columns that are shown. A pivot has none until its rows are read.
    pub fn outline(&self) -> Option<Outline> {
        match &self.grouping {
            Some(grouping) => grouping.outline.clone(),
            None => Some(self.finish.outline(&self.outline)),
        }
    }

    pub fn groups(&self) -> bool {
        self.grouping.is_some()
    }

    /// Whether a row is known before all have been read.
    pub fn streams(&self) -> bool {
        !self.groups() && self.totals.is_none()
    }

    /// The same query without `--rows` and the conditions on the source's rows.
    pub fn unfiltered(&self) -> Self {
        Self {
            typed_rows: None,
            picks: Vec::new(),
            conditions: Vec::new(),
            ..self.clone()
        }
    }

    /// Says how the joined files were read, and what is wrong with them short of an error.
    pub fn tell(&self, warnings: &Warnings) {
        self.joins.iter().for_each(|join| join.tell(warnings));
    }

    /// Finds the players of `outline` in the files that are joined on `player`.
    pub fn match_players(&self, outline: &Outline, warnings: &Warnings) -> Result<()> {
        (self.joins.iter()).try_for_each(|join| join.match_players(outline, warnings))
    }

    /// Whether `--rows` counted by lex numbers that the result does not show.
    pub fn picks_by_hidden_lex(&self) -> bool {
        self.outline.columns[0].role == Role::Lex
            && !self.shows(0)
            && self.picks.iter().any(|pick| pick.column == 0)
    }

    pub fn table(&self, source: &mut dyn Source) -> Result<Table> {
        self.check_row_names(source)?;
        let scan = &mut |visit: &mut Visit| self.scan(source, visit);
        let mut table = match &self.grouping {
            Some(grouping) => grouping.table(scan),
            None => self.finish.table(&self.outline, scan, &|it| self.row(it)),
        }?;
        if let Some(totals) = &self.totals {
            totals.add_to(&mut table, scan)?;
        }
        self.numerals.apply(&mut table)?;
        table.remarks.extend(source.remark());
        if table.selected == 0 && self.grouping.iter().any(Grouping::counts) {
            table.remarks.extend(self.remark_on_zero(source)?);
        }
        Ok(table)
    }

    /// Gives `emit` each selected row, as soon as its place is known, and counts them. Groups are
    /// known only at the end, so they come as a [table](Self::table).
    pub fn run(
        &self,
        source: &mut dyn Source,
        mut emit: impl FnMut(Row) -> Result<()>,
    ) -> Result<usize> {
        self.check_row_names(source)?;
        let scan = &mut |visit: &mut Visit| self.scan(source, visit);
        let places = self
            .numerals
            .places(&self.finish.outline(&self.outline), &[])?;
        self.finish.run(scan, &|it| self.row(it), &mut |mut row| {
            numerals::round(&mut row, &places);
            emit(row)
        })
    }

    fn row(&self, record: &dyn SourceRow) -> Result<Row> {
        let pgn = self.with_pgn.then(|| record.pgn()).transpose()?;
        let game = self.with_game.then(|| record.game()).flatten();
        Ok(Row {
            pgn: pgn.unwrap_or_default(),
            game: game.map(Box::new),
            ..self.finish.row(record)?
        })
    }

    fn scan(&self, source: &mut dyn Source, visit: &mut Visit) -> Result<()> {
        let lines = vec![std::cell::Cell::new(None); self.joins.len()];
        // The PGN of the user's games is those games, whatever is shown beside them.
        let mate = self.outline.column_with(Role::Mate);
        let is_mate = !self.outline.streams && mate.is_some_and(|mate| self.shows(mate));
        source.scan(self, &mut |row| {
            lines.iter().for_each(|line| line.set(None));
            let record = WideRow {
                loan: &self.loan,
                joins: &self.joins,
                lines: &lines,
                row,
                is_mate,
            };
            match self.holds_for(&record)? {
                true => visit(&record),
                false => Ok(ControlFlow::Continue(())),
            }
        })
    }

    fn holds_for(&self, row: &WideRow) -> Result<bool> {
        let is_picked = self.picks.is_empty() || Condition::any_holds(&self.picks, row)?;
        Ok(is_picked && Condition::all_hold(&self.conditions, row)?)
    }

    pub(super) fn before_counting(&self) -> Option<&Self> {
        self.before_counting.as_deref()
    }

    /// For the query [before counting](Self::before_counting), which joins no file.
    pub(super) fn selects_row(&self, row: &dyn SourceRow) -> Result<bool> {
        self.holds_for(&WideRow {
            loan: &self.loan,
            joins: &[],
            lines: &[],
            row,
            is_mate: false,
        })
    }

    /// Whether any row could be left out.
    pub fn selects(&self) -> bool {
        self.picks_rows() || !self.conditions.is_empty() || self.finish.limit.is_some()
    }
}

impl Demand for Query {
    fn admits(&self, column: usize, cell: &Cell) -> bool {
        let may_hold = |condition: &Condition| condition.column != column || condition.admits(cell);
        (self.picks.is_empty() || self.picks.iter().any(may_hold))
            && self.conditions.iter().all(may_hold)
    }

    fn uses(&self, column: usize) -> bool {
        let mut conditions = self.picks.iter().chain(&self.conditions);
        self.finish.uses(column)
            || conditions.any(|condition| condition.uses(column))
            || self.grouping.iter().any(|grouping| grouping.uses(column))
            || self.joins.iter().any(|join| join.index.matches_on(column))
    }

    fn picks_rows(&self) -> bool {
        !self.picks.is_empty()
    }

    fn asks_of_all(&self) -> bool {
        self.asks_of_all
    }
}
