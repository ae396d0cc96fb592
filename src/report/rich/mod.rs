//! What running text can hold beside words: links, formulas, and the signs of notes.
//!
//! Sentences are put together as strings, so each of these travels inside one, as a [`TextMark`].

pub mod formula;
mod marks;
mod targets;

pub use marks::{TextMark, TextRun, has_marks, is_unseen, marked, plain, runs};
pub use targets::{LinkTarget, Shows};
