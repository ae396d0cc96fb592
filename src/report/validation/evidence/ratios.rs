//! What the parts of this section share: the scale of ratios, counts, and the cell of a verdict.

use crate::model::ByClass;
use crate::model::results::BandVerdict;
use crate::report::document::{Cell, Tone};
use crate::report::fixed::term;
use crate::report::format::{self, DASH};

/// An axis of likelihood ratios runs so many powers of ten each way from 1, which is just past
/// very strong evidence at the published prior.
pub(super) const RATIO_DECADES: f64 = 3.3;

/// Pathogenic and benign variants, for a column titled "P / B".
pub fn both_classes(counts: ByClass<usize>) -> String {
    let ByClass { pathogenic, benign } = counts.map(format::count);
    format!("{pathogenic} / {benign}")
}

/// The verdict on a band or a direction, in its colour.
pub fn verdict_cell(verdict: Option<BandVerdict>) -> Cell {
    let cell = |block: &str, tone: Tone| Cell::from(term(block)).tone(tone);
    match verdict {
        Some(BandVerdict::Confirmed) => cell("bands_confirmed", Tone::Good),
        Some(BandVerdict::Contradicted) => cell("bands_contradicted", Tone::Bad),
        Some(BandVerdict::Inconclusive) => cell("bands_inconclusive", Tone::Plain),
        None => DASH.into(),
    }
}
