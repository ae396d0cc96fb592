//! Should the laboratory change? Each alternative is set against what it uses, on the same variants.

pub mod candidates;
pub mod rivals;

/// The version of these methods, which a record keeps beside their numbers.
pub const METHOD: u32 = 1;
