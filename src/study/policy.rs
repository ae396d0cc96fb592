//! Applies a policy to a dataset.

use rayon::prelude::*;

use crate::model::Call;
use crate::model::dataset::Dataset;
use crate::model::policy::{Condition, Entry, Policy, PolicyRule, RuleFinder, ValueTest};
use crate::model::rule::Cutoff;
use crate::model::settings::Plan;
use crate::model::strength::Code;
use crate::model::value::{Category, Value, Values};

/// What a policy gives one variant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Award {
    /// The position of the rule that covers it, if one does.
    pub rule: Option<u16>,
    /// `None` if no rule covers it, or it has no value for any of its rule's predictors.
    pub points: Option<i8>,
    /// Whether it has 0 points because entries of both signs hold.
    pub is_split: bool,
}

impl Award {
    /// PP3 is a pathogenic call, and BP4 a benign one.
    pub fn call(self) -> Call {
        let code = self.points.and_then(Code::of);
        code.map_or(Call::NoCall, |code| code.supports().right_call())
    }
}

/// One for each of a dataset's variants.
pub fn awards(plan: &Plan, policy: &Policy, dataset: &Dataset) -> Vec<Award> {
    let finder = RuleFinder::new(policy, dataset.genes.as_ref(), &dataset.names);
    let rules: Vec<BoundRule<'_>> = (policy.rules.iter())
        .map(|rule| BoundRule::new(rule, plan, dataset))
        .collect();

    // Curation refuses a variant that lacks a gene or residue, unless it is left out anyway.
    let award = |variant: usize| match finder.rule_of(variant) {
        Ok(Some(position)) => Award {
            rule: Some(position as u16),
            ..rules[position].award(variant)
        },
        Ok(None) | Err(_) => Award::default(),
    };
    (0..dataset.size()).into_par_iter().map(award).collect()
}

/// A rule with the columns that it reads.
struct BoundRule<'a> {
    rule: &'a PolicyRule,
    inputs: Vec<&'a Values>,
    entries: Vec<BoundEntry<'a>>,
}

struct BoundEntry<'a> {
    points: i8,
    all: Vec<BoundCondition<'a>>,
    any: Vec<BoundCondition<'a>>,
    /// How many of `any` must hold: none if it is empty.
    needed: usize,
}

enum BoundCondition<'a> {
    Score(&'a Values, Cutoff),
    Categories(&'a Values, Vec<Category>),
}

impl<'a> BoundRule<'a> {
    fn new(rule: &'a PolicyRule, plan: &Plan, dataset: &'a Dataset) -> Self {
        let names = rule.predictors().into_iter();
        let inputs = names.map(|name| &dataset.values[position_of(plan, name)]);

        let entries = rule.entries(&plan.predictors).into_iter();
        Self {
            rule,
            inputs: inputs.collect(),
            entries: entries
                .map(|entry| BoundEntry::new(&entry, plan, dataset))
                .collect(),
        }
    }

    /// Leaves out which rule this is.
    fn award(&self, variant: usize) -> Award {
        let is_missing = |values: &&Values| values.get(variant) == Value::Missing;
        if !self.inputs.is_empty() && self.inputs.iter().all(is_missing) {
            return Award::default();
        }

        let (mut bp4, mut pp3) = (0, 0);
        for entry in self.entries.iter().filter(|entry| entry.holds(variant)) {
            bp4 = entry.points.min(bp4);
            pp3 = entry.points.max(pp3);
        }

        let is_split = bp4 < 0 && pp3 > 0;
        Award {
            rule: None,
            points: Some(if is_split {
                0
            } else {
                self.rule.capped(bp4 + pp3)
            }),
            is_split,
        }
    }
}

impl<'a> BoundEntry<'a> {
    fn new(entry: &Entry, plan: &Plan, dataset: &'a Dataset) -> Self {
        let bind = |condition: &Condition| BoundCondition::new(condition, plan, dataset);
        Self {
            points: entry.points,
            all: entry.all.iter().map(bind).collect(),
            any: entry.any.iter().map(bind).collect(),
            needed: entry.at_least.min(entry.any.len()),
        }
    }

    fn holds(&self, variant: usize) -> bool {
        let holds = |condition: &&BoundCondition<'_>| condition.holds(variant);
        self.all.iter().all(|condition| holds(&condition))
            && self.any.iter().filter(holds).count() >= self.needed
    }
}

impl<'a> BoundCondition<'a> {
    fn new(condition: &Condition, plan: &Plan, dataset: &'a Dataset) -> Self {
        let position = position_of(plan, &condition.predictor);
        let values = &dataset.values[position];

        match &condition.test {
            ValueTest::Score(cutoff) => Self::Score(values, *cutoff),
            ValueTest::Categories(words) => {
                let rule = &plan.predictors[position].rule;
                let categories = words.iter().filter_map(|word| rule.category(word));
                Self::Categories(values, categories.collect())
            }
        }
    }

    fn holds(&self, variant: usize) -> bool {
        match self {
            Self::Score(values, cutoff) => {
                let score = values.get(variant).score();
                score.is_some_and(|score| cutoff.holds(score))
            }
            Self::Categories(values, listed) => {
                matches!(values.get(variant), Value::Category(found) if listed.contains(&found))
            }
        }
    }
}

fn position_of(plan: &Plan, predictor: &str) -> usize {
    let mut predictors = plan.predictors.iter();
    let position = predictors.position(|known| known.name == predictor);
    position.expect("a checked plan has each predictor that a policy names")
}
