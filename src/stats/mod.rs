//! Mathematics with no domain and no I/O. Intervals are two-sided 95%.
//!
//! Each statistic names its source, as `docs/methods.md` does, and is `None` where it is undefined.

pub mod auc;
pub mod binormal;
pub mod clustered;
pub mod correlation;
pub mod distribution;
pub mod excess;
pub mod lead;
pub mod local_ratio;
pub mod matched_rule;
pub mod paired;
pub mod partition;
pub mod power;
pub mod proportion;
pub mod ranked;
pub mod resample;
pub mod smooth_ratio;

mod beta;
mod bisection;
mod interval;
mod order;
#[cfg(test)]
pub(crate) mod properties;
mod significance;
mod truth;

pub use bisection::bisect;
pub use interval::{Bounded, Interval, Z};
pub use order::{at_least, percentile_interval, quantile, spaced};
pub use significance::{holm, normal_p};
pub use truth::{ByTruth, Truth};
