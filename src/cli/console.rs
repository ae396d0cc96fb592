//! Results go to standard output, and all else to standard error. A closed pipe is no error.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::Range;

use crate::digest::{Digest, Passage};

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
    let mut digest = Digest::default();
    digest.titled_table(Vec::new(), rows, numeric);
    show(&digest);
}

/// What a call found.
pub fn show(digest: &Digest) {
    for passage in &digest.passages {
        match passage {
            Passage::Warning(_) | Passage::Note(_) => note(passage),
            _ => print(passage),
        }
    }
}
