//! Whether the study has something to measure, and no more than the limits allow.

use super::fault::Faults;
use crate::limits::{
    CHOICES, CONSENSUS, CRITERIA, CROSSINGS, DATASETS, POLICIES, POLICY_PARTS, POLICY_RULES,
    PREDICTORS, RESAMPLES,
};
use crate::model::policy::{Grant, PolicyRule};
use crate::model::settings::Plan;

/// Checks the length of every list, in time that grows only with those lengths.
pub fn check(plan: &Plan, faults: &mut Faults) {
    check_not_empty(plan, faults);
    check_tables(plan, faults);
    check_analyses(plan, faults);
    check_classifiers(plan, faults);
    check_policies(plan, faults);
}

fn check_not_empty(plan: &Plan, faults: &mut Faults) {
    if plan.labelled_datasets().next().is_none() {
        faults.add(
            "dataset",
            "the study has no dataset with labels",
            "add a [[dataset]] with name, path and label",
        );
    }
    if plan.predictors.is_empty() {
        faults.add(
            "predictor",
            "the study has no predictor",
            "add a [[predictor]] with name, column and pathogenic",
        );
    }
}

fn check_tables(plan: &Plan, faults: &mut Faults) {
    faults.require_within("dataset", DATASETS, plan.datasets.len());
    faults.require_within("predictor", PREDICTORS, plan.predictors.len());
    faults.require_within("consensus", CONSENSUS, plan.consensus.len());
    faults.require_within("dataset", CROSSINGS, crossings(plan));
    faults.require_within("criterion", CRITERIA, plan.criteria.len());
}

/// The results that come of tuning each threshold on one dataset, and judging it on each.
fn crossings(plan: &Plan) -> usize {
    let dataset_pairs = plan.labelled_datasets().count().pow(2);
    let targets = plan.matching.sensitivity.len() + plan.matching.reference.len();
    (dataset_pairs * plan.classifiers().len()).saturating_mul(targets.max(1))
}

fn check_analyses(plan: &Plan, faults: &mut Faults) {
    let matching = &plan.matching;
    faults.require_within("matching.sensitivity", CHOICES, matching.sensitivity.len());
    faults.require_within("matching.reference", CHOICES, matching.reference.len());

    let cost = &plan.cost;
    faults.require_within("cost.prevalence", CHOICES, cost.prevalence.len());
    faults.require_within("cost.scenario", CHOICES, cost.scenario.len());
    faults.require_within("cost.resamples", RESAMPLES, cost.resamples);

    let calibration = &plan.calibration;
    let calibrated = calibration.predictors.len();
    faults.require_within("calibration.predictors", CHOICES, calibrated);
    faults.require_within("calibration.resamples", RESAMPLES, calibration.resamples);
}

fn check_classifiers(plan: &Plan, faults: &mut Faults) {
    for (index, consensus) in plan.consensus.iter().enumerate() {
        let key = format!("consensus[{index}].members");
        faults.require_within(&key, CHOICES, consensus.members.len());
    }

    for (index, predictor) in plan.predictors.iter().enumerate() {
        let entries = predictor.rule.words().len() + predictor.bands().len();
        faults.require_within(&format!("predictor[{index}]"), CHOICES, entries);
    }
}

fn check_policies(plan: &Plan, faults: &mut Faults) {
    let rules = || plan.policies.iter().flat_map(|policy| &policy.rules);
    faults.require_within("policy", POLICIES, plan.policies.len());
    faults.require_within("policy", POLICY_RULES, rules().count());
    faults.require_within("policy", POLICY_PARTS, rules().map(parts).sum());

    for (index, policy) in plan.policies.iter().enumerate() {
        for (number, rule) in policy.rules.iter().enumerate() {
            let key = format!("policy[{index}].rule[{number}]");
            faults.require_within(&key, CHOICES, rule.residues.len().max(conditions(rule)));
        }
    }
}

/// A range counts once for each of its rule's genes.
fn parts(rule: &PolicyRule) -> usize {
    rule.genes.len().max(1) * rule.residues.len().max(1) + conditions(rule)
}

fn conditions(rule: &PolicyRule) -> usize {
    match &rule.grant {
        Grant::Bands(_) => 1,
        Grant::Evidence(entries) => {
            let of_entries = entries.iter().map(|entry| entry.conditions().count());
            of_entries.map(|count| count.max(1)).sum()
        }
    }
}
