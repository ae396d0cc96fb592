//! What each call found, in brief. The terminal and the page both show these words.
//!
//! Nothing here decides anything.

mod check;
mod comparison;
mod draft;
pub(crate) mod goals;
mod headlines;
mod passage;
mod policies;
mod proof;
mod prospects;

pub use check::{check, flows, plan, reach};
pub use comparison::comparison;
pub use draft::draft;
pub use headlines::{cost, run, written};
pub(crate) use passage::cells;
pub use passage::{Digest, Passage, TextTable};
pub use proof::{selftest, verification};

pub use crate::report::format::{level as level_name, metric as metric_name};
