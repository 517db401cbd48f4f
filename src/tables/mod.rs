//! A table is a source of rows and a query on it. Here are both, and the data formats.

mod axis;
mod cell;
mod column;
pub(crate) mod formats;
mod frame;
mod join;
mod latex_check;
mod number;
mod output;
mod presentation;
mod query;
mod request;
mod rounding;
mod source;
pub(crate) mod sources;
mod table;
mod value_type;

pub(crate) use axis::ValueAxis;
pub(crate) use cell::{Cell, Meaning};
pub(crate) use column::{Column, Derivation, Kind, Quantity, Role, Statistic};
pub(crate) use frame::{Frame, Wording};
pub(crate) use join::{Ranked, Ranking, file_of};
pub(crate) use output::{Arrangement, ChartOptions, DataOptions, Output, TableOptions};
pub(crate) use presentation::{Align, Presentation, Titles};
pub(crate) use query::Query;
pub(crate) use request::{ChartKind, Layout, Request, Selection};
use source::Scan;
pub(crate) use source::{Demand, Field, Listing, Outline, Pivot, Source, SourceRow, Visit};
pub(crate) use sources::TableName;
pub(crate) use table::{Marks, Row, Table};
pub(crate) use value_type::{Key, ValueType};
