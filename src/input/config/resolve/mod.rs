//! From the config as typed to settings and recipes.
//!
//! Each function here goes on past a problem and gives back what it can, so that all the problems
//! are reported together. What it gives is only fit to use if there were none.

mod columns;
mod dataset;
mod files;
mod filter;
mod plan;
mod policy;
mod predictor;
mod report;
mod resolver;
mod rule;

pub use dataset::datasets;
pub use plan::plan;
pub use report::{report_files, report_settings};
pub use resolver::Resolver;
