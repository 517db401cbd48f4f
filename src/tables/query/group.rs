//! `--group-by`: a row for each combination of values, with its count and its summaries.

use std::collections::{BTreeSet, HashSet};

use super::condition::{self, Condition};
use super::finish::Finish;
use super::gather::{RowGroup, gather};
use super::summary::Summary;
use super::{list, pivot};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::tables::Layout::{Grid, Rows, Value};
use crate::tables::{Cell, Column, Outline, Request, Scan, Statistic, Table, column};

#[derive(Debug, Clone)]
pub(super) struct Grouping {
    /// The indices of the source's columns to group by. The column of `--pivot` comes last.
    pub keys: Vec<usize>,
    /// The summaries that the user asked for, followed by a count of the filled cells of each of their columns.
    summaries: Vec<Summary>,
    /// How many were asked for.
    asked: usize,
    /// The keys, the count and the summaries.
    groups: Outline,
    /// The conditions of `--where` that test the count or a summary.
    conditions: Vec<Condition>,
    /// The outline of the result. That of a pivot is not known until the rows are read.
    pub outline: Option<Outline>,
    /// Kept to make the [`Finish`] later, since it may name the columns of a pivot.
    request: Request,
}

impl Grouping {
    /// `None` if the request asks for rows as they are.
    pub fn new(request: &Request, source: &Outline) -> Result<Option<Self>> {
        let (selection, columns) = (&request.selection, &source.columns);
        let of = |option| move |error: Error| error.context(option);
        let mut keys = match &selection.group_by {
            Some(list) => column::find_each(columns, list).map_err(of("--group-by"))?,
            None => Vec::new(),
        };
        // A bare `count` has no column to sum up, since every group counts its rows anyway.
        let item = |typed: &str| match names::same(typed, "count") {
            true => Ok(None),
            false => Summary::parse(typed, columns).map(Some),
        };
        let items = list::parse(selection.summary.as_deref(), "mean:eval,max:eval", item);
        let items = items.map_err(of("--summary"))?;
        let mut summaries = Vec::from_iter(items.iter().flatten().cloned());
        if let Some(name) = &selection.pivot {
            let across = column::find(columns, name).map_err(of("--pivot"))?;
            keys.retain(|&key| key != across);
            pivot::check(keys.len(), items.len())?;
            keys.push(across);
        }
        if keys.is_empty() && selection.summary.is_none() {
            return Ok(None);
        }
        for &key in &keys {
            columns[key].check_unit().map_err(of("--group-by"))?;
        }
        let asked = summaries.len();
        if selection.pivot.is_none() {
            add_counts(&mut summaries, columns);
        }

        // Beside a mean, a count would dwarf it in a chart, and be one cell too many for a value.
        let is_table = !keys.is_empty() && !request.prefers_latex();
        let count = Column {
            by_default: is_table || summaries.is_empty() || items.iter().any(Option::is_none),
            ..Column::count()
        };
        let key_columns = keys.iter().map(|&key| Column {
            by_default: true,
            ..columns[key].clone()
        });
        let results = summaries.iter().zip(0..).map(|(summary, place)| Column {
            by_default: place < asked,
            ..summary.result()
        });
        let groups = Outline {
            columns: key_columns.chain([count]).chain(results).collect(),
            is_grouped: true,
            streams: source.streams,
            ..Outline::new(source.name, &source.summary, &source.credit)
        };
        check_names(&groups.columns)?;
        let mut grouping = Self {
            keys,
            summaries,
            asked,
            groups,
            conditions: Vec::new(),
            outline: None,
            request: request.clone(),
        };
        if selection.pivot.is_none() {
            let widest = grouping.with_counts(&|_| true);
            grouping.outline = Some(grouping.finish(&widest)?.outline(&widest));
        }
        Ok(Some(grouping))
    }

    /// Whether a table of groups may get a column more than was asked for.
    fn may_widen(&self) -> bool {
        let (selection, latex) = (&self.request.selection, &self.request.latex);
        let is_fixed = matches!(latex.layout, Some(Grid | Rows | Value));
        !self.keys.is_empty()
            && selection.columns.is_none()
            && !(is_fixed || latex.chart.is_some() || self.request.is_sequence)
    }

    /// The outline of the groups, showing how many cells were used of each column that `has_gaps`.
    fn with_counts(&self, has_gaps: &dyn Fn(usize) -> bool) -> Outline {
        let mut outline = self.groups.clone();
        let results = outline.columns[self.keys.len() + 1..].iter_mut();
        for (place, result) in results.enumerate().skip(self.asked) {
            result.by_default = self.may_widen() && has_gaps(place);
        }
        outline
    }

    /// Whether it asks how many rows there are.
    pub fn counts(&self) -> bool {
        let is_shown = self.groups.columns[self.keys.len()].by_default;
        is_shown || self.summaries[..self.asked].iter().any(Summary::is_count)
    }

    fn finish(&self, outline: &Outline) -> Result<Finish> {
        let note = "after grouping, only the groups' own columns are left";
        Finish::new(&self.request, &outline.columns).map_err(|error| error.note(note))
    }

    /// Keeps the conditions on the count or a summary, and returns those on the source's rows.
    pub fn split_conditions(
        &mut self,
        typed: &[String],
        source: &[Column],
    ) -> Result<Vec<Condition>> {
        let results = &self.groups.columns[self.keys.len()..];
        for (left, _, right) in typed.iter().flat_map(|it| condition::split(it)) {
            let names = results.iter().map(|result| &*result.name);
            let mut named =
                names.filter(|name| names::same(name, left) || names::same(name, right));
            if let Some(name) = named.find(|&name| source.iter().any(|own| own.name == name)) {
                let message =
                    format!("--where: `{name}` is both a column of the file and one of the groups");
                return Err(Error::usage(message).hint("give the file's column another heading"));
            }
        }
        let shown = |column: &Column| Column {
            by_default: true,
            ..column.clone()
        };
        let all = Vec::from_iter(results.iter().map(shown).chain(source.to_vec()));
        let conditions = Condition::parse_all("--where", typed, &all)?;
        let (mut after, mut before) = (Vec::new(), Vec::new());
        for (typed, condition) in typed.iter().zip(conditions) {
            match (0..results.len()).any(|column| condition.uses(column)) {
                true => after.push(typed.clone()),
                false => before.push(typed.clone()),
            }
        }
        self.conditions = Condition::parse_all("--where", &after, &self.groups.columns)?;
        Condition::parse_all("--where", &before, source)
    }

    pub fn uses(&self, column: usize) -> bool {
        self.keys.contains(&column) || self.summaries.iter().any(|it| it.column == column)
    }

    /// The finished table of the rows that `scan` finds.
    pub fn table(&self, scan: &mut Scan) -> Result<Table> {
        let mut groups = gather(&self.keys, &self.groups.columns, &self.summaries, scan)?;
        let selected = groups.iter().map(|group| group.count).sum();
        let (mut records, mut kept) = (Vec::new(), Vec::new());
        for (record, group) in self.records(&mut groups).into_iter().zip(&groups) {
            if Condition::all_hold(&self.conditions, &record)? {
                records.push(record);
                kept.push(group);
            }
        }
        let rows: usize = kept.iter().map(|group| group.count).sum();
        let filled = |place: usize| kept.iter().map(|group| group.totals[place].count).sum();
        let mut outline = self.with_counts(&|place| rows > filled(place));
        if self.request.selection.pivot.is_some() {
            let is_complete = self.conditions.is_empty();
            records = pivot::spread(&mut outline, self.keys.len() - 1, records, is_complete)?;
        }
        let finish = self.finish(&outline)?;
        let is_counted = |column: usize| {
            let mut summaries = self.summaries.iter().zip(self.keys.len() + 1..);
            let is_shown = |place| outline.pivot.is_none() && finish.shown.contains(&place);
            summaries.any(|(it, place)| it.is_count() && it.column == column && is_shown(place))
        };
        let summaries = self.summaries.iter().zip(0..);
        let uncounted = summaries.filter(|(summary, _)| !is_counted(summary.column));
        let remarks = uncounted.filter_map(|(summary, place)| summary.remark(filled(place), rows));
        let scan: &mut Scan = &mut |visit| records.iter().try_for_each(|it| visit(it).map(drop));
        Ok(Table {
            selected,
            remarks: Vec::from_iter(BTreeSet::from_iter(remarks)),
            ..finish.table(&outline, scan, &|record| finish.row(record))?
        })
    }

    /// A record for each group: its keys, which are moved out of it, its count and its summaries.
    fn records(&self, groups: &mut [RowGroup]) -> Vec<Vec<Cell>> {
        let cells = |(index, summary): (usize, &Summary)| {
            let totals = Vec::from_iter(groups.iter().map(|group| &group.totals[index]));
            summary.cells(&totals).into_iter()
        };
        let mut results = Vec::from_iter(self.summaries.iter().enumerate().map(cells));
        let record = |group: &mut RowGroup| {
            let mut record = std::mem::take(&mut group.keys);
            record.push(Cell::count(group.count));
            record.extend(results.iter_mut().filter_map(Iterator::next));
            record
        };
        groups.iter_mut().map(record).collect()
    }
}

/// Counts the cells of each column that is summed up, unless the name for that is taken.
fn add_counts(summaries: &mut Vec<Summary>, columns: &[Column]) {
    for place in 0..summaries.len() {
        let count = Summary::new(Statistic::Count, summaries[place].column, columns);
        let results = summaries.iter().map(Summary::result);
        let mut names = results.chain(columns.to_vec()).map(|column| column.name);
        if names.all(|name| name != count.result().name) {
            summaries.push(count);
        }
    }
}

fn check_names(columns: &[Column]) -> Result<()> {
    let mut seen = HashSet::new();
    let Some(repeated) = columns.iter().find(|column| !seen.insert(&column.name)) else {
        return Ok(());
    };
    let error = Error::usage(format!("two columns would be called `{}`", repeated.name));
    Err(error
        .hint("ask for each summary once, and give a joined column of that name another heading"))
}
