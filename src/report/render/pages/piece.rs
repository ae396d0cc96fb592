//! What the planning of pages knows of each thing that goes on one. Lengths are in points.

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
