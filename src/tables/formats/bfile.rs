//! A sequence as an OEIS b-file.

use crate::base::error::{Error, Result};
use crate::tables::{Cell, Role, Row, Table};

impl Table {
    /// The first `n`, and what the sequence is.
    fn sequence(&self) -> Result<(i64, String)> {
        let outline = &self.outline;
        if outline.is_grouped {
            let is_whole = |row: &Row| row.cells.iter().all(|cell| matches!(cell, Cell::Number(_)));
            return match (self.columns(), self.rows.first().map(|row| &row.cells[0])) {
                ([n, term], Some(&Cell::Number(offset))) if self.rows.iter().all(is_whole) => Ok((
                    offset,
                    format!("{}: {} by {}", outline.summary, term.name, n.name),
                )),
                _ => Err(
                    Error::usage("groups make a b-file only as two columns of whole numbers").hint(
                        "choose them like --columns n,count, or use another format, such as csv",
                    ),
                ),
            };
        }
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
        Ok((offset, outline.summary.clone()))
    }

    /// The exact terms, from the sequence's offset up to the first unsettled one.
    pub fn to_bfile(&self) -> Result<String> {
        let (offset, summary) = self.sequence()?;
        let mut text = format!("# {summary}\n# Source: {}\n", self.outline.credit);
        text.extend(self.remarks.iter().map(|it| format!("# Note: {it}.\n")));
        let mut text = any_ascii::any_ascii(&text);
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
