//! A table's rows as markup. A template would be slow over twenty thousand of them.
//!
//! HTML lets a cell go unclosed, which saves a quarter of a long list's bytes.

use super::rich::rich;
use crate::model::spelling::name_of;
use crate::report::document::{Cell, TableColumn, Tone};
use crate::report::rich::is_unseen;

/// A browser lays out so many rows at once without a pause. `tables.js` pages by the same.
const ROWS_IN_PAGE: usize = 500;

// In characters. A cell with more may wrap.
const LONGEST_SHORT_TEXT: usize = 20;
const LONGEST_SHORT_DETAIL: usize = 24;

/// The position of the column of verdicts, which a phone keeps in view beside the first.
pub fn verdict_column(rows: &[&[Cell]]) -> Option<usize> {
    let last_toned = |row: &&[Cell]| row.iter().rposition(|cell| cell.tone != Tone::Plain);
    let last = rows.iter().filter_map(last_toned).max();
    last.filter(|position| *position > 0)
}

/// A `<tbody>` with the first page of rows, and another with any more.
pub fn bodies(columns: &[TableColumn], rows: &[&[Cell]], verdict: Option<usize>) -> String {
    let mut markup = String::from("<tbody>");
    for (number, row) in rows.iter().enumerate() {
        if number == ROWS_IN_PAGE {
            markup += "</tbody><tbody class=\"later\">";
        }

        markup += "<tr>";
        for (position, (cell, column)) in row.iter().zip(columns).enumerate() {
            markup += opening_tag(cell, column, verdict == Some(position));
            push_contents(&mut markup, cell);
        }
        markup += "</tr>\n";
    }
    markup + "</tbody>"
}

fn opening_tag(cell: &Cell, column: &TableColumn, is_verdict: bool) -> &'static str {
    let length = |text: &str| text.chars().filter(|letter| !is_unseen(*letter)).count();
    let is_wordy =
        length(&cell.text) > LONGEST_SHORT_TEXT || length(&cell.detail) > LONGEST_SHORT_DETAIL;

    match (column.numeric, is_wordy, is_verdict) {
        (true, _, false) => "<td class=numeric>",
        (true, _, true) => "<td class=\"numeric verdict\">",
        (false, true, false) => "<td class=wordy>",
        (false, true, true) => "<td class=\"wordy verdict\">",
        (false, false, false) => "<td>",
        (false, false, true) => "<td class=verdict>",
    }
}

fn push_contents(markup: &mut String, cell: &Cell) {
    let text = rich(&cell.text);
    let text = text.as_str().unwrap_or_default();
    match cell.tone {
        Tone::Plain => *markup += text,
        tone => *markup += &format!("<strong class=\"{}\">{text}</strong>", name_of(tone)),
    }

    if !cell.detail.is_empty() {
        *markup += &format!(" <small>{}</small>", rich(&cell.detail));
    }
}
