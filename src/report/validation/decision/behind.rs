//! Ends a finding of the page that is signed with the tables that it rests on.

use crate::model::results::{Calibration, Evidence};
use crate::report::links::with_pointer;
use crate::report::validation::study::Validation;
use crate::report::writer::Shows;

/// For the finding on the policy in use.
pub fn policy(study: Validation<'_>, dataset: &str, finding: String) -> String {
    let names = [dataset, in_use(study)];
    let tables = [Shows::Directions, Shows::Levels];
    with_pointer(finding, tables.map(|table| table.row(&names)).into())
}

/// For the finding on the predictors' own bands: their directions, and the levels of the one that
/// most concerns the reader.
pub fn bands(study: Validation<'_>, dataset: &str, finding: String) -> String {
    let is_of_bands = |evidence: &&Evidence| {
        evidence.dataset == dataset && study.plan.policy(&evidence.predictor).is_none()
    };
    let all = study.results.evidence.iter().filter(is_of_bands);
    let foremost =
        all.min_by_key(|it| (!study.is_in_question(&it.predictor), !it.is_contradicted()));

    let rows = |evidence: &Evidence| {
        [Shows::Directions, Shows::Levels].map(|table| table.row(&[dataset, &evidence.predictor]))
    };
    with_pointer(finding, foremost.into_iter().flat_map(rows).collect())
}

/// For the finding on a local calibration.
pub fn calibration(of: &Calibration, finding: String) -> String {
    let row = Shows::Thresholds.row(&[&of.dataset, &of.predictor]);
    with_pointer(finding, vec![row])
}

/// For the finding on changes of class.
pub fn classes(study: Validation<'_>, finding: String) -> String {
    with_pointer(finding, vec![Shows::ClassChanges.row(&[in_use(study)])])
}

/// For the answers to "Should we change?": one on each candidate in order, or one on them all.
pub fn alternatives(study: Validation<'_>, findings: Vec<String>) -> Vec<String> {
    let candidates = study.plan.policies.get(1..).unwrap_or_default();
    let is_one_each = findings.len() == candidates.len();

    let pointed = |(position, finding): (usize, String)| {
        let row = match candidates.get(position) {
            Some(candidate) if is_one_each => Shows::Alternatives.row(&[&candidate.name]),
            // An answer on several candidates names the section, which has a table for each.
            Some(_) => return finding,
            None => Shows::Alternatives.row(&[]),
        };
        with_pointer(finding, vec![row])
    };
    findings.into_iter().enumerate().map(pointed).collect()
}

fn in_use(study: Validation<'_>) -> &str {
    study.plan.policy_in_use().map_or("", |policy| &policy.name)
}
