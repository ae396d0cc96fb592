//! A table on its way into a document: its caption, and how much of it is shown.

use serde_json::{Value, json};

use super::Wording;
use super::document::Table;

/// Typst takes seconds and a gigabyte for a table of thousands of rows, and nobody reads one.
pub const MOST_ROWS: usize = 70;

/// A table on its way into a document, which may show only the start of it.
pub struct Listing<'a> {
    table: Table,
    caption: &'a str,
    context: Value,
    whole_in: &'a str,
    most_rows: usize,
    total_rows: usize,
}

impl<'a> Listing<'a> {
    /// `caption` is a wording block.
    pub fn new(caption: &'a str, table: Table) -> Self {
        Self {
            caption,
            context: json!({}),
            whole_in: "",
            most_rows: MOST_ROWS,
            total_rows: table.rows.len(),
            table,
        }
    }

    /// Gives the caption its values.
    pub fn context(self, context: Value) -> Self {
        Self { context, ..self }
    }

    /// Names the file of the run folder that a cut table points to.
    pub fn whole_in(self, file: &'a str) -> Self {
        Self {
            whole_in: file,
            ..self
        }
    }

    /// Shows at most so many rows, in place of [`MOST_ROWS`].
    pub fn at_most(self, rows: usize) -> Self {
        Self {
            most_rows: rows,
            ..self
        }
    }

    /// Shows every row.
    pub fn uncut(self) -> Self {
        self.at_most(usize::MAX)
    }

    /// Says how many rows there are in all, where the table was given only some.
    pub fn out_of(self, rows: usize) -> Self {
        Self {
            total_rows: rows,
            ..self
        }
    }

    /// The table with its caption, which says so if it is cut. `None` if it has no rows.
    pub(super) fn finish(self, wording: &Wording<'_>) -> Option<Table> {
        let mut table = self.table;
        table.rows.truncate(self.most_rows);
        if table.rows.is_empty() {
            return None;
        }

        table.caption = wording.say(self.caption, self.context);
        if table.rows.len() < self.total_rows {
            let context = json!({
                "shown": table.rows.len(),
                "total": self.total_rows,
                "source": self.whole_in,
            });
            table.caption = format!("{} {}", table.caption, wording.say("table_cut", context));
        }
        Some(table)
    }
}
