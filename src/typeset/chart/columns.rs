//! Which columns of a table run across a chart, and which up.

use super::scale::Extent;
use crate::tables::{ChartKind, Column, Kind, Role, Table};

/// Indices among the columns of the table.
pub(super) struct Columns {
    /// The columns that label a row. A histogram has none.
    pub keys: Vec<usize>,
    /// The columns of numbers to draw.
    pub series: Vec<usize>,
}

impl Columns {
    pub fn of(table: &Table, are_named: bool, kind: ChartKind) -> Self {
        if are_named {
            return Self::named(table, kind);
        }
        let mut columns = Self::marked(table).unwrap_or_else(|| Self::suitable(table, kind));
        if kind == ChartKind::Histogram {
            columns.keys.clear();
        }
        columns
    }

    /// All that the user has named are drawn.
    fn named(table: &Table, kind: ChartKind) -> Self {
        let columns = table.columns();
        let has_summary = columns.iter().any(|column| column.derivation.is_some());
        let is_key = |column: &&Column| {
            column.kind != Kind::Number || has_summary && column.derivation.is_none()
        };
        let keys = match kind {
            ChartKind::Histogram => 0,
            ChartKind::Scatter => 1,
            _ => 1 + columns[1..].iter().take_while(is_key).count(),
        };
        let is_weight = |index: usize| kind == ChartKind::Histogram && columns[index].is_count();
        Self {
            keys: Vec::from_iter(0..keys),
            series: Vec::from_iter((keys..columns.len()).filter(|&index| !is_weight(index))),
        }
    }

    /// The columns that the table marks as [`Role::Charted`]. A start in the first column also labels the row.
    fn marked(table: &Table) -> Option<Self> {
        let columns = table.columns();
        let (series, mut keys): (Vec<_>, Vec<_>) = (0..columns.len())
            .filter(|&index| columns[index].role == Role::Charted)
            .partition(|&index| columns[index].kind == Kind::Number);
        if keys.is_empty() || is_start(&columns[0]) {
            keys.insert(0, 0);
        }
        (!table.outline.is_grouped && !series.is_empty()).then_some(Self { keys, series })
    }

    /// The quantities after the keys that can share an axis with the first of them.
    fn suitable(table: &Table, kind: ChartKind) -> Self {
        let columns = table.columns();
        let is_key = |column: &&Column| table.outline.is_grouped && column.derivation.is_none();
        let keys = 1 + columns[1..].iter().take_while(is_key).count();
        let is_quantity = |&index: &usize| {
            let column = &columns[index];
            column.kind == Kind::Number && !is_start(column) && column.role != Role::UpperBound
        };
        let mut series = match kind {
            ChartKind::Histogram => vec![0],
            _ => Vec::from_iter((keys..columns.len()).filter(is_quantity)),
        };
        let extent = |index: usize| Extent::of(table.rows.iter().map(|row| &row.cells[index]));
        let first = series.iter().copied().map(extent).find(Extent::has_numbers);
        if let (Some(first), None) = (first, &table.outline.pivot) {
            series.retain(|&it| extent(it).are_percentages == first.are_percentages);
        }
        Self {
            keys: Vec::from_iter(0..keys),
            series,
        }
    }
}

/// The number of a start names it, and measures nothing.
pub(super) fn is_start(column: &Column) -> bool {
    matches!(column.role, Role::Sp | Role::Lex)
}
