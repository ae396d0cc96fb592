//! What counts as near a threshold.

use crate::model::results::NEAR;
use crate::stats::ranked::Ranked;

/// Keeps a score that is exactly at the distance from being lost to binary rounding.
pub const TOLERANCE: f64 = 1e-9;

/// A share of the observed range. Each end is scaled first, so that no range can overflow.
pub fn near_distance(ranked: &Ranked) -> f64 {
    match (ranked.levels.first(), ranked.levels.last()) {
        (Some(low), Some(high)) => NEAR * high - NEAR * low,
        _ => 0.0,
    }
}
