//! The tables that count the changes of class under each policy.

use serde::Serialize;

use super::data_table::DataTable;
use crate::model::acmg::ClassCounts;
use crate::model::results::{PolicyClasses, Results};

/// The variants of one old class and one new, under one policy.
#[derive(Default, Serialize)]
struct ClassPairRow<'a> {
    dataset: &'a str,
    policy: &'a str,
    old_class: &'a str,
    new_class: &'a str,
    count: usize,
}

/// `class_transitions.csv`: from the codes as applied.
pub fn transitions(results: &Results) -> DataTable<'_> {
    let all = results.policy_classes().iter();
    let rows = all.flat_map(|classes| pair_rows(classes, &classes.from_applied));
    DataTable::new("class_transitions", rows)
}

/// `candidate_transitions.csv`: from the classes under the policy in use.
pub fn candidate_transitions(results: &Results) -> DataTable<'_> {
    let all = results.policy_classes().iter();
    let of_candidates = all.filter_map(|it| Some(pair_rows(it, it.from_policy_in_use.as_ref()?)));
    DataTable::new("candidate_transitions", of_candidates.flatten())
}

fn pair_rows<'a>(
    classes: &'a PolicyClasses,
    counts: &'a ClassCounts,
) -> impl Iterator<Item = ClassPairRow<'a>> {
    counts.cells().map(|cell| ClassPairRow {
        dataset: &classes.dataset,
        policy: &classes.policy,
        old_class: cell.old_class.name(),
        new_class: cell.new_class.name(),
        count: cell.count as usize,
    })
}

/// The variants that one policy could classify again, and the rest by why it could not.
#[derive(Default, Serialize)]
struct ClassCoverageRow<'a> {
    dataset: &'a str,
    policy: &'a str,
    checked: usize,
    no_codes: usize,
    rows_differ: usize,
    codes_disagree: usize,
    unscored: usize,
    unscored_dependent: usize,
}

/// `class_coverage.csv`.
pub fn coverage(results: &Results) -> DataTable<'_> {
    let rows = results.policy_classes().iter().filter_map(|classes| {
        let codes = results.account(&classes.dataset)?.codes?;
        Some(ClassCoverageRow {
            dataset: &classes.dataset,
            policy: &classes.policy,
            checked: classes.from_applied.total(),
            no_codes: codes.uncoded,
            rows_differ: codes.differing,
            codes_disagree: codes.disagreeing,
            unscored: classes.unscored,
            unscored_dependent: classes.unscored_dependent,
        })
    });
    DataTable::new("class_coverage", rows)
}
