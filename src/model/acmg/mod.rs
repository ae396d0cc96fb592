//! The ACMG codes applied to a variant, and the class that their points give.

mod class;
mod codes;
mod counts;
mod fault;
mod parse;
#[cfg(test)]
mod properties;
mod qualifier;
mod reclassify;
mod standing;
mod tally;
mod total;

pub use class::{AcmgClass, Crossing};
pub use codes::Codes;
pub use counts::{ClassCount, ClassCounts};
pub use fault::{CodeFault, CodeFlaw};
pub use parse::read_codes;
pub use reclassify::{ClassChange, Classified};
pub use standing::{Applied, Standing, StatedLabel, VariantCodes};
pub use tally::CodeTally;
