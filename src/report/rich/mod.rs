//! What running text can hold beside words: links, formulas, and the signs of notes.
//!
//! Sentences are put together as strings, so each of these travels inside one, as a [`Mark`].

pub mod formula;
mod marks;
mod targets;

pub use marks::{Mark, Run, has_marks, is_unseen, marked, plain, runs};
pub use targets::{Shows, Target};
