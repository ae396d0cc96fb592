//! Results to tables, for CSV and the workbook.
//!
//! A table with fixed columns has a row struct, whose field names are its header. Scripts rely on
//! those names and their order, so a new field goes at the end. Codes are spelt as
//! [`spelling`](crate::model::spelling) has them, and never through templates.

mod bands;
mod calibration;
mod circularity;
mod class_lists;
mod class_updates;
mod classes;
mod comparison;
mod consensus;
mod cost;
mod criteria;
mod csv_file;
mod data_table;
mod datum;
mod fields;
mod labellings;
mod leads;
mod matching;
mod metrics;
mod paired;
mod policies;
mod reading;
mod reevaluation;
mod scores;
mod selftest;
mod shown;
mod variants;
mod workbook;

pub use csv_file::Formulas;
pub use data_table::DataTable;
pub use datum::Datum;
pub use reevaluation::of_comparison;
pub use workbook::workbook;

use crate::model::dataset::Dataset;
use crate::model::results::{Case, PublishedResults, Results};
use crate::model::settings::Plan;

/// Every table of one study, even those with no rows, in the order of the workbook's sheets.
pub fn of_study<'a>(
    plan: &'a Plan,
    datasets: &'a [Dataset],
    results: &'a Results,
) -> Vec<DataTable<'a>> {
    let mut tables = vec![
        criteria::table(&results.criteria),
        reading::flow(&results.datasets),
        metrics::table(&results.benchmark),
        metrics::across_genes(results.across_genes.as_deref().unwrap_or_default()),
        metrics::dataset_differences(&results.dataset_differences),
        scores::auc_tests(&results.discrimination),
        scores::curves(&results.discrimination),
        scores::average_precision(&results.discrimination),
        bands::whole(&results.evidence),
        bands::by_stratum(&results.evidence),
        bands::wrong_direction(&results.evidence),
        bands::evidence_given(&results.evidence),
        bands::by_rule(&results.evidence),
        policies::rules(plan, &results.evidence),
        policies::candidates(results.candidates.as_deref().unwrap_or_default()),
        policies::rivals(results.rivals.as_deref().unwrap_or_default()),
        calibration::whole(&results.calibration),
        calibration::by_group(&results.calibration),
        calibration::curve(&results.calibration),
        matching::tuned(&results.matching),
        matching::cross_validated(&results.matching),
        matching::carried(&results.matching),
        consensus::concordance(&results.consensus),
        consensus::against_best_member(&results.consensus),
        consensus::matched(&results.consensus),
        cost::shares(&results.cost),
        cost::trivial(&results.cost),
        cost::sweep(&results.cost),
        cost::scenarios(&results.cost),
        leads::table(results),
        circularity::table(&results.circularity),
        scores::borderline(&results.borderline),
        reading::score_choices(plan, &results.datasets),
        variants::table(plan, datasets),
        reading::unmatched(datasets),
        reading::earlier_coverage(results.earlier_coverage.as_deref().unwrap_or_default()),
        #[cfg(test)]
        made_up(results),
    ];
    tables.extend(of_codes(plan, datasets, results));
    tables
}

/// The tables that rest on the variants' ACMG codes.
fn of_codes<'a>(
    plan: &'a Plan,
    datasets: &'a [Dataset],
    results: &'a Results,
) -> Vec<DataTable<'a>> {
    let [reclassification, of_candidates, unscored] = class_lists::of_policies(plan, datasets);
    vec![
        classes::transitions(results),
        reclassification,
        classes::candidate_transitions(results),
        of_candidates,
        classes::coverage(results),
        unscored,
        class_lists::disagreements(plan, datasets),
        labellings::table(results.labellings.as_deref().unwrap_or_default()),
    ]
}

/// The tables of a comparison by cost that have any rows.
pub fn of_published(results: &PublishedResults) -> Vec<DataTable<'_>> {
    let spaces = std::slice::from_ref(&results.cost);
    let mut tables = vec![
        cost::shares(spaces),
        cost::trivial(spaces),
        cost::sweep(spaces),
        cost::scenarios(spaces),
    ];
    tables.retain(|table| table.row_count > 0);
    tables
}

/// The one table of a self-test.
pub fn of_selftest(cases: &[Case]) -> Vec<DataTable<'_>> {
    vec![selftest::table(cases)]
}

/// The table of the analysis that only the tests have. It is empty for a folder that lacks it.
#[cfg(test)]
fn made_up(results: &Results) -> DataTable<'_> {
    #[derive(Default, serde::Serialize)]
    struct MadeUpRow {
        classifiers: usize,
    }

    let counts = results.made_up.iter().flatten();
    DataTable::new(
        "made_up",
        counts.map(|count| MadeUpRow {
            classifiers: *count,
        }),
    )
}
