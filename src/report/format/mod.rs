//! Numbers and names as readers see them. Every number in a document is formatted here.

mod estimate;
mod names;
mod numbers;
mod scores;
mod text;

pub use estimate::{absent, cell, inline, interval, line_cell, maybe, metric_cell, range, style};
pub use names::{call, heading, label, level, metric, strength};
pub use numbers::{
    change, count, exact_percent, fixed, ordinal, p_value, percent, points, rate, ratio, signed,
    tied_count,
};
pub use scores::{band_scores, cutoff, from_score, rule, score, threshold};
pub use text::{brief, capitalised, listed, not_stated, stated};

/// For what does not apply.
pub const DASH: &str = "–";
