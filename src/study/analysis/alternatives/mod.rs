//! Should the laboratory change? Each alternative is paired with what it uses.

pub mod candidates;
pub mod rivals;

/// The version of these methods, which a record keeps beside their numbers.
pub const METHOD: u32 = 1;
