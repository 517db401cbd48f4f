//! The setting `columns`, which can be checked only once the file of `join` is read.

use super::Project;
use crate::base::error::{Error, Kind, Result};
use crate::settings::Key;
use crate::tables::{Query, Selection, TableName};

impl Project {
    /// Blames the setting for an unknown column, before a template stumbles over it.
    pub(super) fn check_columns(&self) -> Result<()> {
        let config = &self.settings.config;
        if config.columns.is_empty() {
            return Ok(());
        }
        let selection = Selection {
            join: config.join.clone(),
            encoding: config.encoding,
            columns: Some(config.columns.join(",")),
            ..Selection::default()
        };
        self.document.note_files_read(&selection.join);
        let source = TableName::Positions.source()?;
        let Err(error) = Query::new(&selection, source.outline()) else {
            return Ok(());
        };
        let Some(fault) = error.message.strip_prefix("--columns") else {
            return Err(error);
        };
        let message = format!("`{}`{fault}", Key::Columns);
        let error = Error { message, ..error };
        Err(match self.settings.place(Key::Columns) {
            Some(place) => error.at(place.clone()).kind(Kind::Failure),
            None => error.context("--set"),
        })
    }
}
