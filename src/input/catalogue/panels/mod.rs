//! The PP3 and BP4 rules of ClinGen's expert panels, from `assets/panels.toml`.

mod guidance;
mod request;
mod text;

pub use guidance::has_rule;
pub use request::GeneRequest;
pub use text::{known_genes, policy};
