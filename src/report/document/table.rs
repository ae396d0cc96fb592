//! A table for reading, and its cells.

use serde::Serialize;

use super::finder::FinderRule;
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
    /// Typst never sees this.
    #[serde(skip)]
    pub screen: OnScreen,
}

/// What only the HTML has of a [`Table`].
#[derive(Clone, Debug, Default)]
pub struct OnScreen {
    /// All of a table that the PDF cuts.
    pub whole: Option<WholeTable>,
    /// More tables of its kind, without numbers. One with no rows is only its caption.
    pub sequels: Vec<Table>,
    /// The position of the rule that it shows, among those of a summary.
    pub rule: Option<usize>,
    /// All those rules, if the field for a score stands above this table.
    pub finder: Vec<FinderRule>,
}

/// Every row of a table that the PDF cuts.
#[derive(Clone, Debug)]
pub struct WholeTable {
    /// More rows may fill more of the laboratory's columns.
    pub columns: Vec<TableColumn>,
    /// It starts with so many of the short table's rows.
    pub shared_rows: usize,
    /// Those that follow them.
    pub rows: Vec<Vec<Cell>>,
    /// The reasons for its dashes, in place of the short table's.
    pub footnotes: String,
    /// The end of the caption, which is true only of the short table.
    pub cut_note: String,
}

/// One column of a [`Table`].
#[derive(Clone, Debug, Serialize)]
pub struct TableColumn {
    /// Its heading.
    pub title: String,
    /// Whether it is set to the right.
    pub numeric: bool,
    /// Whether its cells are the laboratory's own text, however like numbers they look.
    pub verbatim: bool,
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
                verbatim: false,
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
                verbatim: false,
            }));
        self
    }

    /// Adds columns of text whose titles depend on the study.
    pub fn with_words(mut self, titles: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.columns
            .extend(titles.into_iter().map(|title| TableColumn {
                title: title.into(),
                numeric: false,
                verbatim: false,
            }));
        self
    }

    /// Adds columns of the laboratory's own text.
    pub fn with_verbatim(self, titles: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let first = self.columns.len();
        let mut table = self.with_words(titles);
        for column in &mut table.columns[first..] {
            column.verbatim = true;
        }
        table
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
