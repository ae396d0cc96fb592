//! From a laboratory's files to datasets. `format` gives raw cells, and this interprets them.
//!
//! 1. `files` opens a dataset's files, and `finder` gives a `slot` to each column that it needs.
//! 2. `scan` reads those columns, with each row's `naming` and `marks`, into a `sheet`.
//! 3. The `pool` groups its rows by variant, and `curate` decides each row's fate: `join`,
//!    `classes`, `scope`, `filter`, then the exclusions.
//! 4. `assemble` leaves one entry for each variant, with its `codes`, `values` and `groups`.

mod accounting;
mod amino_acid;
mod assemble;
mod builds;
pub(super) mod cell;
mod classes;
mod codes;
mod consequence;
mod consequence_columns;
mod consulted;
mod curate;
mod decoration;
mod files;
mod filter;
mod finder;
mod grouping;
mod groups;
mod join;
mod keeper;
mod key_columns;
mod label;
mod labelling;
mod link;
mod marks;
mod mask;
mod match_count;
mod naming;
mod offers;
mod order;
mod own_files;
mod panel;
mod parallel;
mod placement;
mod pool;
mod repeats;
mod residues;
mod row_facts;
mod scan;
mod scope;
mod selection;
mod sheet;
mod slot;
mod survey;
mod transcript;
mod trial;
mod unread;
mod values;
mod word_list;

use rayon::prelude::*;

pub use label::Vocabulary;
pub use survey::Survey;
pub use trial::try_joins;

use crate::diagnostic::{Result, gather};
use crate::host::Host;
use crate::input::recipe::Recipe;
use crate::model::dataset::Dataset;
use crate::model::settings::Plan;

/// One dataset for each recipe.
pub fn read(host: Host<'_>, plan: &Plan, recipes: &[Recipe]) -> Result<Vec<Dataset>> {
    let datasets = recipes.par_iter().enumerate().map(|(dataset, recipe)| {
        let columns = score_columns(plan, dataset);
        assemble::assemble(host, recipe, plan, &columns)
    });
    gather(datasets.collect::<Vec<_>>())
}

/// The name of each predictor's column in one dataset.
fn score_columns(plan: &Plan, dataset: usize) -> Vec<&str> {
    plan.predictors
        .iter()
        .map(|predictor| predictor.columns[dataset].as_str())
        .collect()
}
