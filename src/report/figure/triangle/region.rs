//! A named part of the triangle.

use crate::report::figure::theme::Colour;
use crate::report::figure::values::Tip;
use crate::stats::partition::Point;

/// How much of its colour a region is filled with, so that text can be read on it.
const TINT: f64 = 0.42;

/// The weights at which one subject, such as a classifier, is best.
#[derive(Clone, Debug)]
pub struct Region {
    /// The start of its label.
    pub name: String,
    /// The rest of its label, such as its share. It is never shortened.
    pub detail: String,
    /// At full strength, as the subject has it in other figures.
    pub colour: Colour,
    /// Of a convex polygon, in order around it.
    pub corners: Vec<Point>,
    /// What pointing at it gives.
    pub tip: Tip,
}

impl Region {
    /// The colour that fills it, and lies behind its label.
    pub(super) fn background(&self) -> Colour {
        self.colour.tint(TINT)
    }
}
