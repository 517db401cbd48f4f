//! `--group-by`: a row for each combination of values, with its count and its summaries.

use std::collections::{BTreeSet, HashSet};

use super::condition::{self, Condition};
use super::finish::Finish;
use super::gather::{self, RowGroup, gather};
use super::margins::{Margins, percent_without_groups};
use super::summary::Summary;
use super::{list, pivot, totals};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::tables::Layout::{Grid, Rows, Value};
use crate::tables::{Cell, Column, Kind, Outline, Request, Scan, Statistic, Table, column};

#[derive(Debug, Clone)]
pub(super) struct Grouping {
    /// The indices of the source's columns to group by. The column of `--pivot` comes last.
    pub keys: Vec<usize>,
    /// The summaries that the user asked for, followed by a count of the filled cells of each of their columns.
    summaries: Vec<Summary>,
    /// How many were asked for.
    asked: usize,
    margins: Margins,
    /// The keys, the count, the summaries and any share.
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
        if let Some(name) = &selection.weight {
            weigh(&mut summaries, name, columns).map_err(of("--weight"))?;
        }
        if keys.is_empty() && selection.summary.is_none() {
            return match selection.percent {
                Some(_) => Err(percent_without_groups()),
                None => Ok(None),
            };
        }
        for &key in &keys {
            columns[key].check_unit().map_err(of("--group-by"))?;
        }
        let (asked, margins) = (
            summaries.len(),
            Margins::new(selection, keys.len(), &summaries)?,
        );
        if selection.pivot.is_none() {
            add_counts(&mut summaries, columns);
        }

        // Beside a mean, a count would dwarf it in a chart, and be one cell too many for a value.
        let is_table = !keys.is_empty() && !request.prefers_latex() && request.sequence.is_none();
        let is_alone = summaries.is_empty() && selection.percent.is_none();
        let count = Column {
            by_default: is_table || is_alone || items.iter().any(Option::is_none),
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
        let mut columns = Vec::from_iter(key_columns.chain([count]).chain(results));
        columns.extend(margins.share_column(&columns));
        let groups = Outline {
            columns,
            is_grouped: true,
            streams: source.streams,
            ..Outline::new(source.name, &source.summary, &source.credit)
        };
        check_names(&groups.columns)?;
        let mut grouping = Self {
            keys,
            summaries,
            asked,
            margins,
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
            && !(is_fixed || latex.chart.is_some() || self.request.sequence.is_some())
    }

    /// The outline of the groups, showing how many cells were used of each column that `has_gaps`.
    fn with_counts(&self, has_gaps: &dyn Fn(usize) -> bool) -> Outline {
        let mut outline = self.groups.clone();
        let results = outline.columns[self.keys.len() + 1..].iter_mut();
        for (place, result) in (0..self.summaries.len()).zip(results).skip(self.asked) {
            result.by_default = self.may_widen() && has_gaps(place);
        }
        outline
    }

    pub fn columns(&self) -> &[Column] {
        &self.groups.columns
    }

    /// Whether it asks how many rows there are.
    pub fn counts(&self) -> bool {
        let is_shown = self.groups.columns[self.keys.len()].by_default;
        is_shown || self.summaries[..self.asked].iter().any(Summary::is_count)
    }

    fn finish(&self, outline: &Outline) -> Result<Finish> {
        let note = "after grouping, only the groups' own columns are left";
        Finish::new(&self.request, outline).map_err(|error| error.note(note))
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
        self.keys.contains(&column) || self.summaries.iter().any(|it| it.uses(column))
    }

    /// The finished table of the rows that `scan` finds.
    pub fn table(&self, scan: &mut Scan) -> Result<Table> {
        let mut groups = gather(&self.keys, &self.groups.columns, &self.summaries, scan)?;
        let (selected, found) = (groups.iter().map(|it| it.count).sum(), groups.len());
        groups.extend(self.margins.of(&groups, &self.summaries));
        gather::sort(&mut groups, &self.groups.columns);
        let mut all = self.records(&mut groups);
        self.margins.add_shares(&mut all)?;
        let (mut records, mut kept) = (Vec::new(), Vec::new());
        for (record, group) in all.into_iter().zip(&groups) {
            if self.margins.is_margin(&record) {
                records.push(record);
            } else if Condition::all_hold(&self.conditions, &record)? {
                records.push(record);
                kept.push(group);
            }
        }
        self.margins.retain(&mut records);
        let rows: usize = kept.iter().map(|group| group.count).sum();
        let filled = |place: usize| kept.iter().map(|group| group.totals[place].count).sum();
        let mut outline = self.with_counts(&|place| rows > filled(place));
        if self.request.selection.pivot.is_some() {
            let is_complete = self.conditions.is_empty();
            records = pivot::spread(&mut outline, self.keys.len() - 1, records, is_complete)?;
        }
        let total = records.pop_if(|record| record[0].is_all());
        let finish = self.finish(&outline)?;
        let scan: &mut Scan = &mut |visit| records.iter().try_for_each(|it| visit(it).map(drop));
        let mut table = Table {
            selected,
            remarks: self.remarks(&outline, &finish, &filled, rows),
            ..finish.table(&outline, scan, &|record| finish.row(record))?
        };
        if outline.pivot.is_some() && kept.len() < found {
            let count = found - kept.len();
            table.remarks.push(format!(
                "--where tests each cell of a pivot, and has left out {count} of {found}"
            ));
        }
        if let Some(total) = total {
            let is_complete = kept.len() == found
                && table.rows.len() == records.len()
                && (outline.pivot.is_none() || table.columns().len() == outline.columns.len());
            totals::add_row(&mut table, finish.row(&total)?.cells, is_complete)?;
        }
        Ok(table)
    }

    /// Says what the summaries rest on. Of the `rows`, so many have `filled` the column of each summary.
    fn remarks(
        &self,
        outline: &Outline,
        finish: &Finish,
        filled: &dyn Fn(usize) -> usize,
        rows: usize,
    ) -> Vec<String> {
        let is_counted = |column: usize| {
            let mut summaries = self.summaries.iter().zip(self.keys.len() + 1..);
            let is_shown = |place| outline.pivot.is_none() && finish.shown.contains(&place);
            summaries.any(|(it, place)| it.is_count() && it.column == column && is_shown(place))
        };
        let mut remarks = BTreeSet::new();
        for (place, summary) in self.summaries.iter().enumerate() {
            if !is_counted(summary.column) {
                remarks.extend(summary.remark(filled(place), rows));
            }
            remarks.extend(
                self.summaries
                    .iter()
                    .filter_map(|it| summary.remark_beside(it)),
            );
        }
        let has_mean = self
            .summaries
            .iter()
            .any(|it| it.statistic == Statistic::Mean);
        if self.request.selection.weight.is_some() && !has_mean {
            remarks.insert("--weight is for means, so it changes nothing here".into());
        }
        Vec::from_iter(remarks)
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

fn weigh(summaries: &mut [Summary], name: &str, columns: &[Column]) -> Result<()> {
    let weight = column::find(columns, name)?;
    columns[weight].check_unit()?;
    if summaries.is_empty() {
        let error = Error::usage("there is no mean to weight");
        let hint = format!(
            "add one, like --summary mean:eval; to add the weights up, use --summary sum:{name}"
        );
        return Err(error.hint(hint));
    }
    if columns[weight].kind != Kind::Number {
        let error = Error::usage(format!("`{name}` holds no numbers"));
        return Err(error.hint("name a column of numbers, such as one of games"));
    }
    (summaries.iter_mut()).try_for_each(|summary| summary.weigh(weight, columns))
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
