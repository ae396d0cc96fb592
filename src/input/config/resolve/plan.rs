//! Puts the plan together.

use super::policy::policies;
use super::predictor::predictor;
use super::resolver::Resolver;
use crate::input::config::form::ConfigForm;
use crate::model::settings::{self, CostSettings, DatasetPlan, Plan};

const DEFAULT_SEED: u32 = 15189;

/// Resolves the predictors, and then cross-checks all the tables.
pub fn plan(resolver: &mut Resolver<'_>, form: &ConfigForm, datasets: Vec<DatasetPlan>) -> Plan {
    let mut predictors = Vec::new();
    for (index, typed) in form.predictor.iter().enumerate() {
        let key = format!("predictor[{index}]");
        predictors.push(predictor(resolver, &key, typed, &datasets));
    }

    let (policies, damage) = policies(resolver, &form.policy, &predictors);

    let plan = Plan {
        seed: form.seed.unwrap_or(DEFAULT_SEED).into(),
        datasets,
        predictors,
        consensus: form.consensus.clone(),
        policies,
        benchmark: form.benchmark.clone(),
        matching: form.matching.clone(),
        cost: cost(form),
        calibration: form.calibration.settings(),
        criteria: form.criterion.clone(),
        reevaluation: form.reevaluation.clone(),
        summary: form.summary.clone(),
        classification: form.classification,
    };

    for fault in settings::faults(&plan) {
        if !damage.explains(&fault.key) {
            resolver.report(&fault.key, fault.problem);
        }
    }
    plan
}

/// Costs are weighed at the laboratory's own prevalence, unless `[cost]` lists others.
fn cost(form: &ConfigForm) -> CostSettings {
    // One that is no share is refused under its own key.
    let is_share = |prevalence: &f64| *prevalence > 0.0 && *prevalence < 1.0;
    let of_benchmark = form.benchmark.prevalence.filter(is_share);
    let usual = || of_benchmark.map_or(CostSettings::default().prevalence, |share| vec![share]);

    CostSettings {
        prevalence: form.cost.prevalence.clone().unwrap_or_else(usual),
        coverage: form.cost.coverage,
        resamples: form.cost.resamples,
        scenario: form.cost.scenario.clone(),
    }
}
