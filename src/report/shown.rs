//! The laboratory's own columns in a document's list of variants, fitted to a page.

use serde_json::json;

use super::document::{Cell, Table};
use super::fixed::{say, term};
use super::format::{self, DASH};

/// A table with more columns than this breaks its words. Past it, the laboratory's share one.
const WIDEST_TABLE: usize = 8;
/// The most that share one column. The tables of the run folder have them all.
const MOST_SHARING: usize = 10;

// In characters.
const LONGEST_NAME: usize = 30;
const LONGEST_CELL: usize = 100;

/// Adds the laboratory's columns after a table's own. `rows` has, for each of the table's rows, a
/// cell for each of `names`. A column that is empty in all of them is left out.
pub fn add_to<'a>(
    mut table: Table,
    names: &[impl AsRef<str>],
    rows: impl Iterator<Item = Vec<&'a str>>,
) -> Table {
    let rows: Vec<Vec<&str>> = rows.collect();
    let is_filled = |column: &usize| rows.iter().any(|cells| !cells[*column].is_empty());
    let columns: Vec<ShownColumn> = (0..names.len())
        .filter(is_filled)
        .map(|position| ShownColumn {
            title: format::brief(names[position].as_ref(), LONGEST_NAME),
            position,
        })
        .collect();

    let has_room = columns.len() <= WIDEST_TABLE.saturating_sub(table.columns.len());
    for (row, cells) in table.rows.iter_mut().zip(&rows) {
        if has_room {
            row.extend(columns.iter().map(|column| column.cell(cells)));
        } else {
            row.push(shared_cell(&columns, cells));
        }
    }

    if has_room {
        table.with_verbatim(columns.into_iter().map(|column| column.title))
    } else {
        table.with_verbatim([term("shown_column")])
    }
}

struct ShownColumn {
    title: String,
    /// Among a row's cells.
    position: usize,
}

impl ShownColumn {
    fn text(&self, cells: &[&str]) -> Option<String> {
        let text = format::brief(cells[self.position], LONGEST_CELL);
        (!text.is_empty()).then_some(text)
    }

    fn cell(&self, cells: &[&str]) -> Cell {
        self.text(cells).as_deref().unwrap_or(DASH).into()
    }
}

/// Each value after its name, in small print.
fn shared_cell(columns: &[ShownColumn], cells: &[&str]) -> Cell {
    let named = |column: &ShownColumn| Some(format!("{}: {}", column.title, column.text(cells)?));
    let mut entries: Vec<String> = columns.iter().filter_map(named).collect();
    if entries.is_empty() {
        return DASH.into();
    }

    if entries.len() > MOST_SHARING {
        let more = entries.split_off(MOST_SHARING).len();
        entries.push(say("list_more", json!({"more": more})));
    }
    Cell::default().detail(entries.join(" · "))
}
