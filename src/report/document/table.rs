//! A table for reading, and its cells.

use serde::Serialize;

use crate::report::fixed;

/// The colour of a verdict. It only repeats what the words say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    /// No verdict.
    #[default]
    Plain,
    /// As required.
    Good,
    /// Not settled.
    Doubtful,
    /// Not as required.
    Bad,
}

/// A table for reading. The whole, unrounded form of its numbers is a
/// [`DataTable`](crate::report::tables::DataTable).
#[derive(Clone, Debug, Default, Serialize)]
pub struct Table {
    /// "Table 3", or empty.
    pub label: String,
    /// Follows the label.
    pub caption: String,
    /// From left to right.
    pub columns: Vec<TableColumn>,
    /// Each has a cell for every column.
    pub rows: Vec<Vec<Cell>>,
}

/// One column of a [`Table`].
#[derive(Clone, Debug, Serialize)]
pub struct TableColumn {
    /// Its heading.
    pub title: String,
    /// Whether it is set to the right.
    pub numeric: bool,
}

impl Table {
    /// A table with the columns that a fixed block lists: see [`Self::with_columns`].
    pub fn titled(block: &str) -> Self {
        Self::default().with_columns(block)
    }

    /// Adds the columns that a fixed block lists, as in `Dataset | # Variants`, where `#` marks a
    /// column of numbers.
    pub fn with_columns(mut self, block: &str) -> Self {
        for title in fixed::terms(block) {
            let number = title.strip_prefix('#');
            self.columns.push(TableColumn {
                title: number.unwrap_or(title).trim().into(),
                numeric: number.is_some(),
            });
        }
        self
    }

    /// Adds columns of numbers whose titles depend on the study.
    pub fn with_numbers(mut self, titles: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.columns
            .extend(titles.into_iter().map(|title| TableColumn {
                title: title.into(),
                numeric: true,
            }));
        self
    }

    /// Adds columns of text whose titles depend on the study.
    pub fn with_words(mut self, titles: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.columns
            .extend(titles.into_iter().map(|title| TableColumn {
                title: title.into(),
                numeric: false,
            }));
        self
    }

    /// Sets the rows.
    pub fn with_rows(self, rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        Self {
            rows: rows.into_iter().collect(),
            ..self
        }
    }
}

/// One cell of a [`Table`].
#[derive(Clone, Debug, Default, Serialize)]
pub struct Cell {
    /// The main line.
    pub text: String,
    /// A second, smaller line, such as an interval.
    pub detail: String,
    /// The colour of the main line.
    pub tone: Tone,
}

impl Cell {
    /// Sets the second line.
    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self {
            detail: detail.into(),
            ..self
        }
    }

    /// Sets the colour.
    pub fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }
}

impl<T: AsRef<str>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self {
            text: text.as_ref().into(),
            ..Self::default()
        }
    }
}

/// A table's row, from anything that makes a [`Cell`].
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($crate::report::document::Cell::from($cell)),*] };
}
pub(crate) use row;
