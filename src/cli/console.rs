//! Results go to standard output, and all else to standard error. A closed pipe is no error.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::Range;

/// One long name must not push every other row off the screen.
const WIDEST_COLUMN: usize = 200;

/// Text from a user's file must not steer the terminal.
fn harmless(text: impl Display) -> String {
    let is_command = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
    text.to_string()
        .replace(is_command, "\u{FFFD}")
        .replace('\u{a0}', " ")
}

/// A line of results.
pub fn print(text: impl Display) {
    let _ = writeln!(io::stdout(), "{}", harmless(text));
}

/// A text that another program will read.
pub fn print_bytes(text: &[u8]) {
    print(String::from_utf8_lossy(text).trim_end());
}

/// A line that is no result.
pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", harmless(text));
}

/// A line for each warning.
pub fn warn(warnings: &[String]) {
    for warning in warnings {
        note(format_args!("warning: {warning}"));
    }
}

/// Indented columns of words.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>) {
    numeric_table(rows, 0..0);
}

/// Indented columns, of which those in `numeric` are set to the right.
pub fn numeric_table(rows: impl IntoIterator<Item = Vec<String>>, numeric: Range<usize>) {
    let rows: Vec<Vec<String>> = rows.into_iter().collect();
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in &rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().clamp(*width, WIDEST_COLUMN);
        }
    }

    for row in &rows {
        let cells = row
            .iter()
            .zip(&widths)
            .enumerate()
            .map(|(column, (cell, width))| {
                if numeric.contains(&column) {
                    format!("{cell:>width$}")
                } else {
                    format!("{cell:<width$}")
                }
            });
        print(format!("  {}", cells.collect::<Vec<_>>().join("  ")).trim_end());
    }
}

/// A row of a [`table`].
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(super) use cells;

/// A heading row and the first few of `rows`.
pub fn cut_table(heading: Vec<String>, rows: Vec<Vec<String>>, numeric: Range<usize>) {
    const MOST_ROWS: usize = 15;

    let more = rows.len().saturating_sub(MOST_ROWS);
    numeric_table(
        std::iter::once(heading).chain(rows.into_iter().take(MOST_ROWS)),
        numeric,
    );
    if more > 0 {
        print(format!("  ...and {more} more in the report"));
    }
}
