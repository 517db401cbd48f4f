//! All that is known about one start.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::base::error::Result;
use crate::chess::starts::{BackRank, Castling, Choice};
use crate::sequences::a278832::Records;
use crate::tables::sources::a278832::of_terms;
use crate::tables::sources::starts::position_row;
use crate::tables::{Query, Source};

/// The JSON of `tabiya show`, and what `position()` gives a template.
#[derive(Serialize)]
pub(crate) struct PositionFacts {
    #[serde(flatten)]
    columns: Map<String, Value>,
    pub undefended_pawns: Vec<String>,
    pub choices: Vec<Choice>,
    pub castling: [Castling; 2],
    /// Rows like those of the table `a278832`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub a278832: Vec<Value>,
}

impl PositionFacts {
    pub fn of(start: BackRank) -> Result<Self> {
        let records = Records::embedded()?;
        let terms = if start == BackRank::ORDINARY {
            records.ordinary()?
        } else {
            records.start(start)?
        };
        let mut terms = of_terms(terms);
        let mut query = Query::of_all(terms.outline());
        query.show("n,value,upper,game")?;
        Ok(Self {
            a278832: query.table(&mut terms)?.to_objects(),
            ..Self::without_terms(start)?
        })
    }

    pub(super) fn without_terms(start: BackRank) -> Result<Self> {
        // Here the undefended pawns are a list.
        let columns = position_row(start)?
            .into_iter()
            .filter(|(name, _)| name != "undefended_pawns");
        let columns = columns.map(|(name, cell)| (name, cell.datum(false)));
        let pawns = start.undefended_pawns();
        Ok(Self {
            columns: columns.collect(),
            undefended_pawns: pawns.iter().map(ToString::to_string).collect(),
            choices: start.choices(),
            castling: start.castlings(),
            a278832: Vec::new(),
        })
    }
}
