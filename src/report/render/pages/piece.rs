//! What the planning of pages knows of each thing that goes on one. Lengths are in points.

use serde::Serialize;

/// How a thing can meet the end of a page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Breaking {
    /// It stays with what follows.
    Heading(Rank),
    /// It stays whole, unless it is very long.
    Text,
    /// It can be parted between items, of which so many stay together at each end.
    Rows(usize),
    /// It stays with the table above it.
    Footnote,
    /// It can shrink a little, or wait for the next page.
    Figure,
}

/// What a heading starts, the least first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Rank {
    /// A part of a section.
    Topic,
    /// A section, or any annex but the first.
    Section,
    /// The first annex.
    Annexes,
}

/// One thing, as it was measured.
#[derive(Clone, Debug)]
pub struct Piece {
    /// How it can meet the end of a page.
    pub breaking: Breaking,
    /// What every slice of it has: a caption, column titles and the space below; or all of a text.
    pub frame: f64,
    /// The height of each row, or of a figure's drawing.
    pub rows: Vec<f64>,
}

impl Piece {
    /// With its rows from `first` on.
    pub fn height_from(&self, first: usize) -> f64 {
        self.frame + self.rows[first..].iter().sum::<f64>()
    }
}

/// A piece on a page, or some of its rows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Slice {
    /// Its position in the flow.
    pub item: usize,
    /// Its first row.
    pub from: usize,
    /// The row after its last, or `None` for all the rest.
    pub to: Option<usize>,
    /// The size of a figure's drawing.
    pub scale: f64,
}

impl Slice {
    /// All of an item, as it was measured.
    pub fn whole(item: usize) -> Self {
        Self {
            item,
            from: 0,
            to: None,
            scale: 1.0,
        }
    }
}
