//! One question each. Analyses never import one another.
//!
//! Raise a module's `METHOD` when its numbers change, and those of the analyses that build on its
//! results.

pub mod across_genes;
pub mod alternatives;
pub mod bands;
pub mod benchmark;
pub mod borderline;
pub mod calibration;
pub mod circularity;
pub mod consensus;
pub mod cost;
pub mod dataset_difference;
pub mod discrimination;
pub mod earlier_coverage;
pub mod labellings;
#[cfg(test)]
pub mod made_up;
pub mod matching;
pub mod reclassification;
