//! The parts of a digest, and how each reads as plain text.

use std::fmt::{self, Display};
use std::ops::Range;

/// One long name must not push every other row off the screen.
const WIDEST_COLUMN: usize = 200;
/// Of a table that the report has in full.
const MOST_ROWS: usize = 15;

/// What a call found, in a few lines and tables.
#[derive(Clone, Debug, Default)]
pub struct Digest {
    /// In the order of reading.
    pub passages: Vec<Passage>,
}

/// One part of a [`Digest`].
#[derive(Clone, Debug)]
pub enum Passage {
    /// What the passages that follow are about.
    Heading(String),
    /// A finding. Spaces at its start show that it belongs to the one before.
    Line(String),
    /// Findings in columns.
    Columns(TextTable),
    /// A doubt that the user must know of.
    Warning(String),
    /// Something that is no finding, such as why there is none.
    Note(String),
    /// The end of a group of findings.
    Gap,
}

/// Rows of words, to be set in columns.
#[derive(Clone, Debug)]
pub struct TextTable {
    /// The titles of the columns. Empty if they need none.
    pub titles: Vec<String>,
    /// The cells of each row.
    pub rows: Vec<Vec<String>>,
    /// The columns that hold numbers.
    pub numeric: Range<usize>,
}

/// A row of a [`TextTable`].
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(crate) use cells;

impl Digest {
    /// Adds a heading, set apart from what came before.
    pub(crate) fn heading(&mut self, text: impl Display) {
        self.gap();
        self.passages.push(Passage::Heading(text.to_string()));
    }

    /// Adds all of another digest, set apart from this one.
    pub(crate) fn append(&mut self, other: Digest) {
        if !other.passages.is_empty() {
            self.gap();
            self.passages.extend(other.passages);
        }
    }

    /// Adds a finding.
    pub(crate) fn line(&mut self, text: impl Display) {
        self.passages.push(Passage::Line(text.to_string()));
    }

    /// Adds something that is no finding.
    pub(crate) fn note(&mut self, text: impl Display) {
        self.passages.push(Passage::Note(text.to_string()));
    }

    /// Adds each of some warnings.
    pub(crate) fn warn(&mut self, warnings: &[String]) {
        let warnings = warnings.iter().cloned().map(Passage::Warning);
        self.passages.extend(warnings);
    }

    /// Ends a group of findings, if one has begun.
    pub(crate) fn gap(&mut self) {
        if !matches!(self.passages.last(), None | Some(Passage::Gap)) {
            self.passages.push(Passage::Gap);
        }
    }

    /// Adds columns of words, with no titles.
    pub(crate) fn table(&mut self, rows: impl IntoIterator<Item = Vec<String>>) {
        self.titled_table(Vec::new(), rows, 0..0);
    }

    /// Adds columns under `titles`, unless there are no rows.
    pub(crate) fn titled_table(
        &mut self,
        titles: Vec<String>,
        rows: impl IntoIterator<Item = Vec<String>>,
        numeric: Range<usize>,
    ) {
        let rows: Vec<Vec<String>> = rows.into_iter().collect();
        if !rows.is_empty() {
            self.passages.push(Passage::Columns(TextTable {
                titles,
                rows,
                numeric,
            }));
        }
    }

    /// Adds the first few rows of a table that the report has in full.
    pub(crate) fn cut_table(
        &mut self,
        titles: Vec<String>,
        rows: Vec<Vec<String>>,
        numeric: Range<usize>,
    ) {
        let more = rows.len().saturating_sub(MOST_ROWS);
        self.titled_table(titles, rows.into_iter().take(MOST_ROWS), numeric);
        if more > 0 {
            self.line(format!("  ...and {more} more in the report"));
        }
    }
}

impl Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut passages = self.passages.iter();
        passages.try_for_each(|passage| writeln!(f, "{passage}"))
    }
}

impl Display for Passage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Heading(text) | Self::Line(text) | Self::Note(text) => f.write_str(text),
            Self::Columns(table) => table.fmt(f),
            Self::Warning(text) => write!(f, "warning: {text}"),
            Self::Gap => Ok(()),
        }
    }
}

impl TextTable {
    fn lines(&self) -> impl Iterator<Item = &Vec<String>> {
        let titles = Some(&self.titles).filter(|titles| !titles.is_empty());
        titles.into_iter().chain(&self.rows)
    }

    fn widths(&self) -> Vec<usize> {
        let mut widths = vec![0; self.lines().map(Vec::len).max().unwrap_or(0)];
        for row in self.lines() {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.chars().count().clamp(*width, WIDEST_COLUMN);
            }
        }
        widths
    }

    fn padded(&self, row: &[String], widths: &[usize]) -> String {
        let cells = row.iter().zip(widths).enumerate();
        let cells = cells.map(|(column, (cell, width))| {
            if self.numeric.contains(&column) {
                format!("  {cell:>width$}")
            } else {
                format!("  {cell:<width$}")
            }
        });
        cells.collect::<String>().trim_end().to_owned()
    }
}

/// Indented, with numbers set to the right.
impl Display for TextTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths = self.widths();
        let lines: Vec<String> = self.lines().map(|row| self.padded(row, &widths)).collect();
        f.write_str(&lines.join("\n"))
    }
}
