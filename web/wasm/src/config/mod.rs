//! A config's text, which a form reads and changes, and which keeps its comments.
//!
//! Nothing here knows what a key means. The library checks the text as it would a file.

mod edit;
mod keys;
mod outline;
mod removal;
mod setting;
#[cfg(test)]
mod tests;

pub use edit::Edit;
pub use keys::KeyIndex;
pub use outline::Outline;
