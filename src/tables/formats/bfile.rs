//! A sequence as an OEIS b-file.

use crate::base::error::{Error, Result};
use crate::tables::{Cell, Role, Table};

impl Table {
    /// The exact terms, from the sequence's offset up to the first unsettled one.
    pub fn to_bfile(&self) -> Result<String> {
        let outline = &self.outline;
        let Some(offset) = outline.offset else {
            let message = format!(
                "the table `{}` is not a sequence, so it has no b-file",
                outline.name
            );
            return Err(Error::usage(message)
                .hint("use a380577 or a278832, or another format, such as csv"));
        };
        let is_usual = self
            .columns()
            .iter()
            .all(|column| column.by_default && column.title.is_none());
        if !is_usual
            || [Role::Index, Role::Value].map(|role| outline.column_with(role))
                != [Some(0), Some(1)]
        {
            return Err(Error::usage("a b-file holds only the columns n and value")
                .hint("leave out --columns and --join"));
        }
        let mut text = format!("# {}\n# Source: {}\n", outline.summary, outline.credit);
        for (row, expected) in self.rows.iter().zip(offset..) {
            if !matches!(row.cells[0], Cell::Number(n) if n == expected) {
                let message = format!(
                    "a b-file needs every n in order from {offset}, and this selection skips {expected}"
                );
                return Err(Error::usage(message).hint(format!(
                    "select like --rows {offset}-20, unfiltered and unsorted"
                )));
            }
            let Cell::Number(term) = row.cells[1] else {
                break;
            };
            text += &format!("{expected} {term}\n");
        }
        Ok(text)
    }
}
