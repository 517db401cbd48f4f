//! `--group-by`: a row for each combination of values. Only the groups are held, never their rows.

use std::collections::HashMap;
use std::ops::ControlFlow;

use unicode_normalization::UnicodeNormalization;

use super::condition::Condition;
use super::finish::Finish;
use super::summary::{Summary, Totals};
use super::{order, pivot};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::tables::cell::LARGEST_EXACT;
use crate::tables::{Cell, Column, Outline, Request, Table, Visit, column};

#[derive(Debug, Clone)]
pub(super) struct Grouping {
    /// Among the source's columns. That of a pivot comes last.
    pub keys: Vec<usize>,
    summaries: Vec<Summary>,
    /// The keys, the count and the summaries.
    groups: Outline,
    /// On those columns.
    conditions: Vec<Condition>,
    /// That of the result, unless it is a pivot.
    pub outline: Option<Outline>,
    /// For the finish, which may name the columns of a pivot.
    request: Request,
}

/// Cells that are one value: 0.3 and 0.30 are.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Identity {
    Number(u64),
    Text(String),
}

struct Group {
    keys: Vec<Cell>,
    count: usize,
    totals: Vec<Totals>,
}

impl Identity {
    pub fn of(cell: &Cell) -> Self {
        match cell.exact() {
            // Adding zero takes the sign off a negative one.
            Some(number) if number.abs() <= LARGEST_EXACT => Self::Number((number + 0.0).to_bits()),
            _ => Self::Text(cell.letters()),
        }
    }
}

impl Grouping {
    /// `None` if the request asks for rows as they are.
    pub fn new(request: &Request, source: &Outline) -> Result<Option<Self>> {
        let (selection, columns) = (&request.selection, &source.columns);
        let of = |option| move |error: Error| error.context(option);
        let keys = selection.group_by.as_ref();
        let keys = keys
            .map(|list| column::find_each(columns, list))
            .transpose();
        let mut keys = keys.map_err(of("--group-by"))?.unwrap_or_default();
        let typed = Vec::from_iter(names::split_list(
            selection.summary.as_deref().unwrap_or_default(),
        ));
        let (counts, typed): (Vec<_>, Vec<_>) =
            typed.iter().partition(|it| names::same(it, "count"));
        let summaries = typed
            .iter()
            .map(|typed: &&&str| Summary::parse(typed, columns));
        let summaries: Vec<_> = Result::from_iter(summaries).map_err(of("--summary"))?;
        if selection.summary.is_some() && counts.is_empty() && summaries.is_empty() {
            let error = Error::usage("--summary: the list is empty");
            return Err(error.hint("write it like mean:eval,max:eval"));
        }
        if let Some(name) = &selection.pivot {
            let across = column::find(columns, name).map_err(of("--pivot"))?;
            keys.retain(|&key| key != across);
            pivot::check(keys.len(), counts.len() + summaries.len())?;
            keys.push(across);
        }
        if keys.is_empty() && selection.summary.is_none() {
            return Ok(None);
        }

        // Beside a mean, a count would dwarf it in a chart, and be one cell too many for a value.
        let is_table = !keys.is_empty() && !request.prefers_latex();
        let count = Column {
            by_default: is_table || summaries.is_empty() || !counts.is_empty(),
            ..Column::count()
        };
        let key_columns = keys.iter().map(|&key| Column {
            by_default: true,
            ..columns[key].clone()
        });
        let results = summaries.iter().map(Summary::result);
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
            groups,
            conditions: Vec::new(),
            outline: None,
            request: request.clone(),
        };
        if selection.pivot.is_none() {
            grouping.outline = Some(grouping.finish(&grouping.groups)?.outline(&grouping.groups));
        }
        Ok(Some(grouping))
    }

    fn finish(&self, outline: &Outline) -> Result<Finish> {
        let note = "after grouping, only the groups' own columns are left";
        Finish::new(&self.request, &outline.columns).map_err(|error| error.note(note))
    }

    /// Keeps the conditions on the count or a summary, and returns those on the source's rows.
    pub fn share_out(&mut self, typed: &[String], source: &[Column]) -> Result<Vec<Condition>> {
        let results = &self.groups.columns[self.keys.len()..];
        // Of two columns with one name, the first is found.
        let shown = |column: &Column| Column {
            by_default: true,
            ..column.clone()
        };
        let all = Vec::from_iter(results.iter().map(shown).chain(source.to_vec()));
        let is_on_results = |it: &Condition| it.columns().any(|column| column < results.len());
        let (mut after, mut before) = (Vec::new(), Vec::new());
        for (typed, condition) in typed
            .iter()
            .zip(Condition::parse_all("--where", typed, &all)?)
        {
            let stage = if is_on_results(&condition) {
                &mut after
            } else {
                &mut before
            };
            stage.push(typed.clone());
        }
        self.conditions = Condition::parse_all("--where", &after, &self.groups.columns)?;
        Condition::parse_all("--where", &before, source)
    }

    pub fn uses(&self, column: usize) -> bool {
        self.keys.contains(&column) || self.summaries.iter().any(|it| it.column == column)
    }

    /// The finished table of the rows that `scan` finds.
    pub fn table(&self, scan: &mut dyn FnMut(&mut Visit) -> Result<()>) -> Result<Table> {
        let groups = self.gather(scan)?;
        let selected = groups.iter().map(|group| group.count).sum();
        let (mut outline, mut records) = (self.groups.clone(), Vec::new());
        for record in self.records(groups) {
            if Condition::all_hold(&self.conditions, &record)? {
                records.push(record);
            }
        }
        if self.request.selection.pivot.is_some() {
            let is_complete = self.conditions.is_empty();
            records = pivot::spread(&mut outline, self.keys.len() - 1, records, is_complete)?;
        }
        let (finish, mut rows) = (self.finish(&outline)?, Vec::new());
        finish.run(
            &mut |visit| {
                records
                    .iter()
                    .try_for_each(|record| visit(record).map(drop))
            },
            &|record| finish.row(record),
            &mut |row| {
                rows.push(row);
                Ok(())
            },
        )?;
        Ok(Table {
            outline: finish.outline(&outline),
            rows,
            selected,
        })
    }

    /// In ascending order. Without keys there is one group, even of no rows.
    fn gather(&self, scan: &mut dyn FnMut(&mut Visit) -> Result<()>) -> Result<Vec<Group>> {
        let empty = |keys| Group {
            keys,
            count: 0,
            totals: vec![Totals::default(); self.summaries.len()],
        };
        let mut groups: HashMap<Vec<Identity>, Group> = HashMap::new();
        if self.keys.is_empty() {
            groups.insert(Vec::new(), empty(Vec::new()));
        }
        scan(&mut |row| {
            let keys = self.keys.iter().map(|&key| row.cell(key).map(composed));
            let keys = keys.collect::<Result<Vec<_>>>()?;
            let group = groups.entry(keys.iter().map(Identity::of).collect());
            let group = group.or_insert_with(|| empty(keys));
            group.count += 1;
            for (summary, totals) in self.summaries.iter().zip(&mut group.totals) {
                let added = summary.add(totals, row.cell(summary.column)?);
                added.map_err(|error| error.context("--summary"))?;
            }
            Ok(ControlFlow::Continue(()))
        })?;
        let mut groups = Vec::from_iter(groups.into_values());
        groups.sort_by(|a, b| order::ascending(&a.keys, &b.keys));
        Ok(groups)
    }

    fn records(&self, groups: Vec<Group>) -> Vec<Vec<Cell>> {
        let cells = |(index, summary): (usize, &Summary)| {
            let totals = Vec::from_iter(groups.iter().map(|group| &group.totals[index]));
            summary.cells(&totals).into_iter()
        };
        let mut results = Vec::from_iter(self.summaries.iter().enumerate().map(cells));
        let record = |Group {
                          mut keys, count, ..
                      }| {
            keys.push(Cell::count(count));
            keys.extend(results.iter_mut().filter_map(Iterator::next));
            keys
        };
        groups.into_iter().map(record).collect()
    }
}

/// A name is the same whether its accents are typed with their letters or after them.
fn composed(cell: Cell) -> Cell {
    match cell {
        Cell::Text(text) if !text.is_ascii() => Cell::Text(text.nfc().collect()),
        cell => cell,
    }
}

fn check_names(columns: &[Column]) -> Result<()> {
    let repeats = |&index: &usize| {
        columns[..index]
            .iter()
            .any(|it| it.name == columns[index].name)
    };
    match (0..columns.len()).find(repeats) {
        Some(index) => Err(Error::usage(format!(
            "two columns would be called `{}`",
            columns[index].name
        ))
        .hint("ask for each summary once, and give a joined column of that name another heading")),
        None => Ok(()),
    }
}
