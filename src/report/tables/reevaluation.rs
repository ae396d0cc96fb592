//! The list of a re-evaluation's tables.

use super::data_table::DataTable;
use super::{class_updates, comparison, criteria, paired};
use crate::study::compare::Reevaluation;

/// Every table of a re-evaluation, even those with no rows.
pub fn of_comparison(reevaluation: &Reevaluation) -> Vec<DataTable<'_>> {
    let results = &reevaluation.comparison;
    vec![
        criteria::table(results.criteria.iter().map(|criterion| &criterion.new)),
        paired::differences(results),
        paired::effects(results),
        paired::transitions(results),
        paired::band_transitions(results),
        class_updates::transitions(results),
        class_updates::reclassification(reevaluation),
        class_updates::coverage(results),
        comparison::changes(reevaluation),
        comparison::cohort_changes(reevaluation),
        comparison::setting_changes(&results.setting_changes),
        comparison::trend(&results.trend),
    ]
}
