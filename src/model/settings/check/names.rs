//! Whether each dataset, classifier and scenario has a name of its own.

use super::fault::Faults;
use crate::diagnostic::quote;
use crate::limits;
use crate::model::settings::Plan;

/// Checks every `name` key. No two classifiers may share one, whatever their kinds.
pub fn check(plan: &Plan, faults: &mut Faults) {
    let mut datasets = TakenNames::default();
    for (index, dataset) in plan.datasets.iter().enumerate() {
        datasets.take(&format!("dataset[{index}]"), &dataset.name, faults);
    }

    let mut classifiers = TakenNames::default();
    for (index, predictor) in plan.predictors.iter().enumerate() {
        classifiers.take(&format!("predictor[{index}]"), &predictor.name, faults);
    }
    for (index, consensus) in plan.consensus.iter().enumerate() {
        classifiers.take(&format!("consensus[{index}]"), &consensus.name, faults);
    }
    for (index, policy) in plan.policies.iter().enumerate() {
        classifiers.take(&format!("policy[{index}]"), &policy.name, faults);
    }

    let mut scenarios = TakenNames::default();
    for (index, scenario) in plan.cost.scenario.iter().enumerate() {
        scenarios.take(&format!("cost.scenario[{index}]"), &scenario.name, faults);
    }
}

/// Names that must differ from one another.
#[derive(Default)]
struct TakenNames<'a> {
    names: Vec<&'a str>,
}

impl<'a> TakenNames<'a> {
    fn take(&mut self, table: &str, name: &'a str, faults: &mut Faults) {
        let key = format!("{table}.name");
        faults.require_within(&key, limits::NAME, name.chars().count());

        if name.trim().is_empty() {
            faults.add(&key, "the name is empty", "give it a name");
        } else if self.names.contains(&name) {
            let message = format!("the name {} is used twice", quote(name));
            faults.add(&key, message, "give each its own name");
        }
        self.names.push(name);
    }
}
