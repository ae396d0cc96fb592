//! Whether each name that one table takes from another stands for something fit.

use super::fault::Faults;
use crate::diagnostic::quote;
use crate::model::settings::Plan;

/// Checks the names in `[[consensus]]`, `[matching]`, `[calibration]` and `[summary]`.
pub fn check(plan: &Plan, faults: &mut Faults) {
    check_members(plan, faults);
    check_matching(plan, faults);
    check_calibrated(plan, faults);
    check_reference_set(plan, faults);
    check_summary(plan, faults);
}

fn check_members(plan: &Plan, faults: &mut Faults) {
    let predictors = plan.predictor_names();

    for (index, consensus) in plan.consensus.iter().enumerate() {
        let key = format!("consensus[{index}].members");
        for member in &consensus.members {
            faults.require_known(&key, "predictor", member, &predictors);
        }
        faults.require_distinct(&key, &consensus.members);

        if consensus.members.len() < 2 {
            let message = "a consensus needs at least two members";
            faults.add(&key, message, "add a member, or remove the consensus");
        }
    }
}

fn check_matching(plan: &Plan, faults: &mut Faults) {
    let key = "matching.reference";
    let classifiers = plan.classifiers();

    for name in &plan.matching.reference {
        faults.require_known(key, "classifier", name, &classifiers);
    }
    faults.require_distinct(key, &plan.matching.reference);
}

fn check_calibrated(plan: &Plan, faults: &mut Faults) {
    let key = "calibration.predictors";
    let predictors = plan.predictor_names();

    for name in &plan.calibration.predictors {
        faults.require_known(key, "predictor", name, &predictors);
        if let Some(predictor) = plan.predictor(name)
            && predictor.rule.direction().is_none()
        {
            let message = format!("{} has categories, not scores", quote(name));
            faults.add(key, message, "calibrate a score");
        }
    }
    faults.require_distinct(key, &plan.calibration.predictors);
}

fn check_reference_set(plan: &Plan, faults: &mut Faults) {
    if let Some(name) = &plan.calibration.unlabelled
        && plan.dataset(name).is_none()
    {
        faults.add(
            "calibration.unlabelled",
            format!("there is no dataset named {}", quote(name)),
            "add the reference variants as a [[dataset]] with watch_list = true, \
             and give its name here",
        );
    }
}

fn check_summary(plan: &Plan, faults: &mut Faults) {
    if let Some(name) = &plan.summary.classifier {
        let classifiers = plan.classifiers();
        faults.require_known("summary.classifier", "classifier", name, &classifiers);
    }
    if let Some(name) = &plan.summary.dataset {
        let datasets = plan.labelled_names();
        faults.require_known("summary.dataset", "labelled dataset", name, &datasets);
    }
}
