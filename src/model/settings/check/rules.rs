//! Whether each predictor gives every value one call.

use std::iter;

use super::bands;
use super::fault::Faults;
use crate::model::rule::{Cutoff, Rule, ScoreRange};
use crate::model::settings::{Plan, Predictor};
use crate::model::spelling::fold_label;

/// Checks each predictor's columns, rule and bands.
pub fn check(plan: &Plan, faults: &mut Faults) {
    for (index, predictor) in plan.predictors.iter().enumerate() {
        let key = format!("predictor[{index}]");
        if predictor.columns.len() != plan.datasets.len() {
            let message = "the predictor lacks a column for some dataset";
            faults.add(&key, message, "name one for each");
        }

        check_rule(&key, predictor, faults);
        bands::check(&format!("{key}.bands"), predictor, faults);
    }
}

fn check_rule(key: &str, predictor: &Predictor, faults: &mut Faults) {
    let pathogenic_key = format!("{key}.pathogenic");

    match &predictor.rule {
        Rule::Score { pathogenic, benign } => {
            if let Some(benign) = benign {
                check_apart(&format!("{key}.benign"), *pathogenic, *benign, faults);
            }
            if let Some(range) = predictor.range {
                for cutoff in iter::once(pathogenic).chain(benign) {
                    check_in_range(&pathogenic_key, *cutoff, range, faults);
                }
            }
        }
        Rule::Categories { pathogenic, .. } => {
            let words: Vec<String> = predictor.rule.words().into_iter().map(fold_label).collect();
            faults.require_distinct(&pathogenic_key, &words);

            if pathogenic.is_empty() {
                let message = "no category is pathogenic";
                faults.add(&pathogenic_key, message, "list at least one");
            }
        }
    }
}

fn check_apart(key: &str, pathogenic: Cutoff, benign: Cutoff, faults: &mut Faults) {
    if benign.overlaps(pathogenic) {
        let message = format!(
            "the rules \"{pathogenic}\" and \"{benign}\" overlap: \
             a score could be both pathogenic and benign"
        );
        let all_the_rest = pathogenic.negated();
        let hint = format!("set benign = \"{all_the_rest}\", or leave a gap between them");
        faults.add(key, message, hint);
    }
}

/// Refuses a limit that no score, or every score, would pass.
pub(super) fn check_in_range(key: &str, cutoff: Cutoff, range: ScoreRange, faults: &mut Faults) {
    if !range.contains(cutoff.limit) {
        let message = format!(
            "the rule \"{cutoff}\" lies outside the scores' range, {} to {}",
            range.low, range.high
        );
        faults.add(key, message, "use the predictor's own scale");
    }
}
