//! Whether each analysis can work with the numbers that it is given.

use super::fault::Faults;
use crate::model::settings::{ClassificationSettings, HIGHEST_PRIOR, Margins, Plan, Scenario};

const LOWEST_PRIOR: f64 = 1e-6;
const HIGHEST_COST: f64 = 1e15;
const FEWEST_RESAMPLES: usize = 100;
const SMALLEST_WINDOW: usize = 10;

/// Checks every share, cost, margin and count of resamples.
pub fn check(plan: &Plan, faults: &mut Faults) {
    check_shares(plan, faults);
    for (index, scenario) in plan.cost.scenario.iter().enumerate() {
        check_scenario(&format!("cost.scenario[{index}]"), scenario, faults);
    }
    check_margins(plan.reevaluation.margin, faults);

    check_prior(plan.calibration.prior, faults);
    check_resamples("calibration.resamples", plan.calibration.resamples, faults);
    // No resamples at all asks for no intervals.
    if plan.cost.resamples > 0 {
        check_resamples("cost.resamples", plan.cost.resamples, faults);
    }
    check_window(plan.calibration.window, faults);
    check_likely_benign(plan.classification.likely_benign, faults);
}

fn check_shares(plan: &Plan, faults: &mut Faults) {
    if let Some(prevalence) = plan.benchmark.prevalence {
        faults.require_share("benchmark.prevalence", prevalence);
    }
    for &target in &plan.matching.sensitivity {
        // Unlike a prevalence, a sensitivity may be 100%.
        if target != 1.0 {
            faults.require_share("matching.sensitivity", target);
        }
    }
    for &prevalence in &plan.cost.prevalence {
        faults.require_share("cost.prevalence", prevalence);
    }

    faults.require_distinct("matching.sensitivity", &plan.matching.sensitivity);
    faults.require_distinct("cost.prevalence", &plan.cost.prevalence);

    if plan.cost.prevalence.is_empty() {
        let hint = "list one, or remove the key to use the default";
        faults.add("cost.prevalence", "no prevalence is listed", hint);
    }
}

fn check_scenario(key: &str, scenario: &Scenario, faults: &mut Faults) {
    faults.require_share(&format!("{key}.prevalence"), scenario.prevalence);

    let costs = [
        scenario.false_negative,
        scenario.false_positive,
        scenario.no_call,
    ];
    let all_in_range = costs.iter().all(|cost| (0.0..=HIGHEST_COST).contains(cost));
    let all_free = costs.iter().all(|cost| *cost == 0.0);

    if !all_in_range || all_free {
        let hint = "costs are finite, none is negative, and one is above 0";
        faults.add(key, format!("the costs {costs:?} cannot be used"), hint);
    }
}

fn check_margins(margins: Margins, faults: &mut Faults) {
    for (name, margin) in margins.named() {
        // A margin of 0 accepts no loss.
        if let Some(margin) = margin
            && margin != 0.0
        {
            faults.require_share(&format!("reevaluation.margin.{name}"), margin);
        }
    }
}

fn check_prior(prior: f64, faults: &mut Faults) {
    if !(LOWEST_PRIOR..=HIGHEST_PRIOR).contains(&prior) {
        let message = format!("the prior {prior} is out of range");
        let hint = format!(
            "use a prior from {LOWEST_PRIOR} to {HIGHEST_PRIOR}: \
             above that, ten points no longer reach a posterior of 0.99"
        );
        faults.add("calibration.prior", message, hint);
    }
}

fn check_resamples(key: &str, resamples: usize, faults: &mut Faults) {
    if resamples < FEWEST_RESAMPLES {
        let message = format!("{resamples} resamples are too few for a 95% limit");
        faults.add(key, message, format!("use at least {FEWEST_RESAMPLES}"));
    }
}

fn check_likely_benign(points: i16, faults: &mut Faults) {
    let lowest = ClassificationSettings::BENIGN + 1;
    if !(lowest..0).contains(&points) {
        let message = format!("likely benign cannot start at a total of {points}");
        let hint =
            format!("use a whole number from {lowest} to -1; most laboratories use -1 or -2");
        faults.add("classification.likely_benign", message, hint);
    }
}

fn check_window(window: usize, faults: &mut Faults) {
    if window < SMALLEST_WINDOW {
        let message = format!("a window of {window} variants is too small");
        let hint = format!("use at least {SMALLEST_WINDOW}; the method uses 100");
        faults.add("calibration.window", message, hint);
    }
}
