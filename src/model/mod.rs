//! The nouns that every other room shares: the plan, variants, rules and results.
//!
//! Whatever here can be serialised is stored in run folders, so a change to it is a change of their
//! format.

pub mod acmg;
pub mod dataset;
mod keyed;
mod label;
pub mod metric;
pub(crate) mod number;
pub mod policy;
#[cfg(test)]
mod properties;
pub mod provenance;
pub mod results;
pub mod rule;
pub mod settings;
pub(crate) mod spelling;
pub mod strength;
mod texts;
pub mod value;
pub mod variant;

pub use crate::stats::Interval;
pub use keyed::{ByCall, ByClass, ByLabel, OldNew, Version};
pub use label::{Call, Class, Label};
