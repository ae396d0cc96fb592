//! What a document says, in a few kinds of block. Text is never markup, though it may hold the
//! marks of [`rich`](super::rich), which no user can write.
//!
//! The layouts in `templates/layout/` read these types as data, so a field's name is also in both
//! of them.

mod finder;
mod table;

use jiff::civil::Date;
use serde::Serialize;

pub use finder::{FinderRow, FinderRule};
pub(crate) use table::row;
pub use table::{Cell, OnScreen, Table, TableColumn, Tone, WholeTable};

use super::render::Format;
use crate::model::settings::Paper;
use crate::model::spelling::name_of;

/// A whole document, worded and ready to render.
#[derive(Clone, Debug, Serialize)]
pub struct Document {
    /// Which of a folder's documents it is.
    pub name: DocumentName,
    /// Such as "Re-evaluation report".
    pub kind: String,
    /// Never empty, as PDF/UA needs one.
    pub title: String,
    /// Stands above the title.
    pub laboratory: Option<String>,
    /// What stands on every page.
    pub control: Control,
    /// The size of a PDF's pages.
    pub paper: Paper,
    /// In order.
    pub sections: Vec<Chapter>,
}

impl Document {
    /// Every figure, in order.
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        let blocks = self.sections.iter().flat_map(|section| &section.blocks);
        blocks.filter_map(|block| match block {
            Block::Figure(figure) => Some(figure),
            _ => None,
        })
    }
}

/// Which of a folder's documents one is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DocumentName {
    /// The main one, of whatever kind.
    Report,
    /// The one for clinicians.
    Summary,
}

impl DocumentName {
    /// Its file in one format.
    pub fn file(self, format: Format) -> String {
        format!("{}.{}", name_of(self), format.extension())
    }
}

/// Document control: what stands on every page.
#[derive(Clone, Debug, Serialize)]
pub struct Control {
    /// The document's ID, revision and date.
    pub identity: String,
    /// Stands in for the clock in a PDF's own dates.
    pub date: Date,
    /// With the word that says what it is.
    pub fingerprint: String,
    /// Such as DRAFT.
    pub marks: Vec<String>,
}

/// The contents of one [`Section`](super::section::Section).
#[derive(Clone, Debug, Serialize)]
pub struct Chapter {
    /// "5", "A", or empty.
    pub number: String,
    /// Empty for the one section of a summary.
    pub title: String,
    /// A page of its own, set tightly: the one that is signed.
    pub is_cover: bool,
    /// Whether a cover says so little that the contents can stand below it.
    pub is_sparse: bool,
    /// In order.
    pub blocks: Vec<Block>,
}

/// One thing on a page.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Block {
    /// A title within a section.
    Heading { text: String },
    /// Running text.
    Paragraph { role: Role, text: String },
    /// Text in a box, which starts with its `title` in bold.
    Callout {
        tone: Tone,
        title: String,
        text: String,
    },
    /// Bulleted items.
    List { items: Vec<String> },
    /// Names, each with its value.
    Facts { rows: Vec<(String, String)> },
    /// Rows under column titles.
    Table(Table),
    /// A drawing.
    Figure(Figure),
    /// Each signatory's role and name, with room to sign.
    Signatures { rows: Vec<(String, String)> },
}

impl Block {
    /// Such as "Table E2", if it is a numbered table or figure.
    pub fn label(&self) -> Option<&str> {
        let label = match self {
            Self::Table(table) => &table.label,
            Self::Figure(figure) => &figure.label,
            _ => return None,
        };
        (!label.is_empty()).then_some(label)
    }

    /// What links call it, such as `table-E2`. The HTML's templates make the same.
    pub fn anchor(&self) -> Option<String> {
        // The continuation of a figure has more words, and no anchor.
        let [_, number] = self.label()?.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(match self {
            Self::Table(_) => format!("table-{number}"),
            _ => format!("figure-{number}"),
        })
    }

    /// All its text that can hold links and formulas.
    pub fn texts_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Heading { text } | Self::Paragraph { text, .. } => vec![text],
            Self::Callout { title, text, .. } => vec![title, text],
            Self::List { items } => items.iter_mut().collect(),
            Self::Facts { rows } => rows.iter_mut().flat_map(|(a, b)| [a, b]).collect(),
            Self::Table(table) => {
                let titles = table.columns.iter_mut().map(|column| &mut column.title);
                let added = table.screen.whole.iter_mut().flat_map(|it| &mut it.rows);
                let cells = table.rows.iter_mut().chain(added).flatten();
                let lines = cells.flat_map(|cell| [&mut cell.text, &mut cell.detail]);
                titles.chain(lines).chain([&mut table.caption]).collect()
            }
            Self::Figure(figure) => vec![&mut figure.caption],
            Self::Signatures { .. } => Vec::new(),
        }
    }
}

/// What a paragraph is for, which decides how it is set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// The answer with which a section opens.
    Finding,
    /// Ordinary text.
    Body,
    /// Small print, such as a method.
    Note,
    /// The notes to the table above it.
    Footnote,
    /// Lines to copy into a config, none of which may be broken.
    Code,
}

/// A drawing, with the words around it.
#[derive(Clone, Debug, Serialize)]
pub struct Figure {
    /// The stem of its file name.
    pub name: String,
    /// "Figure 3", or empty.
    pub label: String,
    /// Follows the label.
    pub caption: String,
    /// For a reader who cannot see it.
    pub alt: String,
    /// The drawing itself.
    pub svg: String,
    /// The unseen layer that gives the values of its marks, in a web page.
    pub values: String,
}
