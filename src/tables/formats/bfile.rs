//! A sequence as an OEIS b-file.

use crate::base::error::{Error, Result};
use crate::tables::{Cell, Column, Role, Table};

impl Table {
    /// The first `n`, and what the sequence is.
    fn sequence(&self) -> Result<(i64, String)> {
        let outline = &self.outline;
        if outline.is_grouped {
            return self.sequence_of_groups();
        }
        let Some(offset) = outline.offset else {
            let name = outline.name;
            let message = format!("the table `{name}` is not a sequence, so it has no b-file");
            return Err(Error::usage(message)
                .hint("use a380577 or a278832, or another format, such as csv"));
        };
        let is_usual = |column: &Column| column.by_default && column.title.is_none();
        let places = [Role::Index, Role::Value].map(|role| outline.column_with(role));
        if !self.columns().iter().all(is_usual) || places != [Some(0), Some(1)] {
            return Err(Error::usage("a b-file holds only the columns n and value")
                .hint("leave out --columns and --join"));
        }
        Ok((offset, outline.summary.clone()))
    }

    fn sequence_of_groups(&self) -> Result<(i64, String)> {
        let mut cells = self.rows.iter().flat_map(|row| &row.cells);
        if let ([n, term], Some(&Cell::Number(offset))) = (self.columns(), cells.next())
            && cells.all(|cell| matches!(cell, Cell::Number(_)))
        {
            let summary = format!("{}: {} by {}", self.outline.summary, term.name, n.name);
            return Ok((offset, summary));
        }
        let error = Error::usage("groups make a b-file only as two columns of whole numbers");
        Err(error.hint("choose them like --columns n,count, or use another format, such as csv"))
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
                let hint = format!("select like --rows {offset}-20, unfiltered and unsorted");
                return Err(Error::usage(message).hint(hint));
            }
            let Cell::Number(term) = row.cells[1] else {
                break;
            };
            text += &format!("{expected} {term}\n");
        }
        Ok(text)
    }
}
