//! Why a policy gave a variant its evidence.

use crate::model::dataset::Dataset;
use crate::model::policy::Policy;
use crate::model::settings::Plan;
use crate::model::value::Value;
use crate::report::document::Cell;
use crate::report::format::{self, DASH};
use crate::study::policy::{self, Award};

/// One policy on every variant of one dataset.
pub struct AppliedPolicy<'a> {
    plan: &'a Plan,
    policy: &'a Policy,
    dataset: &'a Dataset,
    awards: Vec<Award>,
}

impl<'a> AppliedPolicy<'a> {
    /// Applies one of the plan's policies.
    pub fn new(plan: &'a Plan, policy: &'a Policy, dataset: &'a Dataset) -> Self {
        Self {
            plan,
            policy,
            dataset,
            awards: policy::awards(plan, policy, dataset),
        }
    }

    /// A variant's points, without their sign.
    pub fn strength(&self, variant: usize) -> u8 {
        self.awards[variant].points.map_or(0, i8::unsigned_abs)
    }

    /// A variant's points, its rule, and the values that the rule read.
    pub fn cells(&self, variant: usize) -> [Cell; 3] {
        const MOST_VALUES: usize = 3;

        let Award {
            rule: Some(rule),
            points: Some(points),
            ..
        } = self.awards[variant]
        else {
            return [DASH; 3].map(Cell::from);
        };
        let predictors = self.policy.rules[usize::from(rule)]
            .predictors()
            .into_iter();
        let values: Vec<String> = predictors
            .filter_map(|name| self.value(name, variant))
            .collect();

        let number = format::count(usize::from(rule) + 1);
        [
            format::points(points),
            number,
            format::listed(&values, MOST_VALUES),
        ]
        .map(Cell::from)
    }

    fn value(&self, predictor: &str, variant: usize) -> Option<String> {
        let position = self.plan.position(predictor)?;
        let value = match self.dataset.values[position].get(variant) {
            Value::Missing => return None,
            Value::Score(score) => format::score(score),
            Value::Category(category) => self.plan.predictors[position].rule.word(category)?.into(),
        };
        Some(format!("{predictor} {value}"))
    }
}
