//! Results to all that a reader opens: documents, figures and tables.
//!
//! Rust owns the numbers, verdicts and structure. Every word is in `templates/`.

// The documents.
mod clinicians;
pub mod published;
pub mod reevaluation;
pub mod selftest;
pub mod validation;

// Parts that several of them have.
mod control;
mod cost_space;
mod criteria;
pub mod policy_words;
mod shown;
pub mod warnings;

// What they may say.
pub mod public;

// Words and numbers.
mod blocks;
pub mod codes;
pub mod fixed;
pub mod format;
mod rich;
mod typed_numbers;
mod wording;

// Structure, and its way to bytes.
mod dashes;
pub mod document;
mod figure;
mod fonts;
mod links;
mod listing;
pub mod look;
mod look_up;
pub mod reading;
pub mod render;
mod section;
pub mod tables;
mod writer;

pub use clinicians::{Unchosen, summary};
pub use control::Edition;
pub use cost_space::cost_model_name;
pub use criteria::{overruling, requirement, unmet_across_genes, verdict_word};
pub use wording::Wording;
