//! How far a figure may float.

use super::piece::Rank;

/// How far text may go on past a figure that waits for the next page.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Drift {
    Nowhere,
    WithinTopic,
    WithinSection,
    /// A last resort.
    Anywhere,
}

impl Drift {
    /// The nearest first.
    pub const ALL: [Self; 4] = [
        Self::Nowhere,
        Self::WithinTopic,
        Self::WithinSection,
        Self::Anywhere,
    ];

    /// What it takes to pass a heading.
    pub fn past(rank: Rank) -> Self {
        match rank {
            Rank::Topic => Self::WithinSection,
            Rank::Section | Rank::Annexes => Self::Anywhere,
        }
    }

    /// As bad as a gap of this share of a page, beyond a small one.
    pub fn blemish(self) -> f64 {
        match self {
            Self::Nowhere => 0.0,
            Self::WithinTopic => 0.05,
            Self::WithinSection => 0.08,
            Self::Anywhere => 0.3,
        }
    }
}
