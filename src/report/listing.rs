//! A table on its way into a document: its caption, and how much of it is shown.

use serde_json::{Value, json};

use super::document::{Table, WholeTable};
use super::{Wording, dashes};

/// Typst takes seconds and a gigabyte for a table of thousands of rows, and nobody reads one.
pub const MOST_ROWS: usize = 70;
/// The HTML has the whole of a list of variants up to this long, as its reader may have no other
/// file.
const LONGEST_ON_SCREEN: usize = 20_000;
/// It has the whole of any other table that needs at most so many more rows.
const MOST_ADDED: usize = 2_000;

/// A table on its way into a document, which may show only the start of it.
pub struct Listing<'a> {
    table: Table,
    caption: &'a str,
    context: Value,
    whole_in: &'a str,
    most_rows: usize,
    total_rows: usize,
    whole: Option<Table>,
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
            whole: None,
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

    /// Gives the HTML all of a list of variants, if the PDF has only some and it is not too long.
    /// This comes after [`Self::out_of`].
    pub fn on_screen(self, whole: impl FnOnce() -> Table) -> Self {
        let is_cut = self.table.rows.len() < self.total_rows;
        Self {
            whole: (is_cut && self.total_rows <= LONGEST_ON_SCREEN).then(whole),
            ..self
        }
    }

    /// Gives it [sequels](super::document::OnScreen::sequels), which only the HTML shows.
    pub fn followed_by(mut self, sequels: Vec<Table>) -> Self {
        self.table.screen.sequels = sequels;
        self
    }

    /// The table with its caption, which says so if it is cut. `None` if it has no rows.
    pub(super) fn finish(self, wording: &Wording<'_>) -> Option<Table> {
        let mut table = self.table;
        let rest = table.rows.split_off(self.most_rows.min(table.rows.len()));
        if table.rows.is_empty() {
            return None;
        }

        table.caption = wording.say(self.caption, self.context);
        let shown = table.rows.len();
        if shown >= self.total_rows {
            return Some(table);
        }

        let context = json!({"shown": shown, "total": self.total_rows, "source": self.whole_in});
        let cut_note = wording.say("table_cut", context);
        table.caption = format!("{} {cut_note}", table.caption);

        let is_at_hand = shown + rest.len() == self.total_rows && rest.len() <= MOST_ADDED;
        table.screen.whole = match self.whole {
            Some(whole) => Some(after(0, whole, cut_note)),
            None if is_at_hand => {
                let mut whole = table.clone();
                whole.rows.extend(rest);
                Some(after(shown, whole, cut_note))
            }
            None => None,
        };
        Some(table)
    }
}

/// A whole table, less the first so many rows, which the short one has too.
fn after(shared_rows: usize, mut whole: Table, cut_note: String) -> WholeTable {
    // Notes are lettered as they are first needed, so the shared rows have the same letters.
    let footnotes = dashes::explain(&mut whole);
    WholeTable {
        rows: whole.rows.split_off(shared_rows),
        columns: whole.columns,
        shared_rows,
        footnotes,
        cut_note,
    }
}
