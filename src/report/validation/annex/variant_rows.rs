//! What the tables of single variants share.

use crate::model::dataset::Dataset;
use crate::report::format::{self, DASH};

/// The table of the run folder that lists every variant.
pub(super) const VARIANTS_FILE: &str = "tables/variants.csv";

// In characters.
const LONGEST_ID: usize = 60;
const LONGEST_GENE: usize = 40;

/// A variant's name, cut to fit a cell.
pub fn id(dataset: &Dataset, variant: usize) -> String {
    format::brief(dataset.ids.get(variant), LONGEST_ID)
}

/// A variant's gene, cut to fit a cell, or a dash if it has none.
pub fn gene(dataset: &Dataset, variant: usize) -> String {
    match dataset.genes.as_ref().map(|genes| genes.get(variant)) {
        None | Some("") => DASH.into(),
        Some(gene) => format::brief(gene, LONGEST_GENE),
    }
}
