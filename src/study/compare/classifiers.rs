//! Pairs the classifiers of two runs by name, and reads both versions of each on one dataset.

use std::collections::BTreeMap;

use super::datasets::{DatasetPair, DatasetSide};
use super::pairing::{Pairing, VariantPair};
use super::policies::PolicyVersion;
use super::reading::{PolicyInput, Reading, Said};
use crate::model::dataset::Dataset;
use crate::model::policy::{Policy, PolicyRule};
use crate::model::rule::{self, Band, Rule};
use crate::model::settings::{Consensus, Plan, Predictor};
use crate::model::value::Values;
use crate::model::{Call, OldNew};
use crate::study::classifier::members;
use crate::study::policy::Award;

/// One predictor on one dataset, in one run.
#[derive(Clone, Copy)]
pub(super) struct PredictorSide<'a> {
    /// How that run makes a call of a value.
    pub rule: &'a Rule,
    /// One for each variant of the dataset.
    pub values: &'a Values,
}

impl PredictorSide<'_> {
    /// Its value for the variant at a position.
    pub fn says(self, variant: usize) -> Said {
        Said::new(self.values.get(variant), self.rule)
    }
}

/// One classifier on one dataset, in one run.
#[derive(Clone, Copy)]
pub(super) struct ClassifierSide<'a> {
    /// That of the whole run.
    pub plan: &'a Plan,
    /// The variants that it calls.
    pub dataset: &'a Dataset,
    /// One for each variant of the dataset.
    pub calls: &'a [Call],
    /// One for each variant of the dataset, if it is a policy.
    awards: Option<&'a [Award]>,
    /// Among the plan's classifiers.
    position: usize,
}

impl<'a> ClassifierSide<'a> {
    fn new(side: &'a DatasetSide<'a>, position: usize) -> Self {
        let first_policy = side.calls.len() - side.awards.len();
        let among_policies = position.checked_sub(first_policy);

        Self {
            plan: side.plan,
            dataset: side.dataset,
            calls: &side.calls[position],
            awards: among_policies.map(|policy| side.awards[policy].as_slice()),
            position,
        }
    }

    /// `None` for any other classifier.
    pub fn predictor(self) -> Option<&'a Predictor> {
        self.plan.predictors.get(self.position)
    }

    /// By ascending points. Only a predictor has any.
    pub fn bands(self) -> &'a [Band] {
        self.predictor().map(Predictor::bands).unwrap_or_default()
    }

    /// The points, other than 0, that its bands or rules can give, ascending.
    pub fn levels(self) -> Vec<i8> {
        self.plan.levels(self.name())
    }

    fn name(self) -> &'a str {
        self.plan.classifiers()[self.position]
    }

    /// `None` for any other classifier.
    pub fn policy(self) -> Option<&'a Policy> {
        self.plan.policy_at(self.position)
    }

    /// `None` unless it is a policy.
    pub fn policy_version(self) -> Option<PolicyVersion<'a>> {
        Some(PolicyVersion {
            policy: self.policy()?,
            predictors: &self.plan.predictors,
        })
    }

    /// `None` for any other classifier.
    pub fn consensus(self) -> Option<&'a Consensus> {
        let position = self.position.checked_sub(self.plan.predictors.len())?;
        self.plan.consensus.get(position)
    }

    /// Each variant's score, NaN where it has none. `None` unless it is a predictor with scores.
    pub fn scores(self) -> Option<&'a [f64]> {
        self.dataset.values.get(self.position)?.scores()
    }

    /// The predictors on which it rests, by name: those that its rules read, its members, or
    /// itself.
    pub fn inputs(self) -> BTreeMap<&'a str, PredictorSide<'a>> {
        if let Some(policy) = self.policy() {
            let names = policy.predictors().into_iter();
            let found = names.filter_map(|name| Some((name, self.predictor_named(name)?)));
            return found.collect();
        }

        let named = |position: usize| {
            let name = self.plan.predictors[position].name.as_str();
            (name, self.predictor_at(position))
        };

        match self.consensus() {
            Some(consensus) => members(self.plan, consensus, named).into_iter().collect(),
            None => BTreeMap::from([named(self.position)]),
        }
    }

    /// Any predictor of the same run, whether or not this classifier rests on it.
    pub fn predictor_named(self, name: &str) -> Option<PredictorSide<'a>> {
        let mut predictors = self.plan.predictors.iter();
        let position = predictors.position(|predictor| predictor.name == name)?;
        Some(self.predictor_at(position))
    }

    fn predictor_at(self, position: usize) -> PredictorSide<'a> {
        PredictorSide {
            rule: &self.plan.predictors[position].rule,
            values: &self.dataset.values[position],
        }
    }

    /// Its value for the variant at a position. Only a predictor has one.
    pub fn says(self, variant: usize) -> Said {
        match self.predictor() {
            Some(_) => self.predictor_at(self.position).says(variant),
            None => Said::None,
        }
    }

    fn points(self, variant: usize) -> Option<i8> {
        if let Some(awards) = self.awards {
            return awards[variant].points;
        }

        let bands = Some(self.bands()).filter(|bands| !bands.is_empty())?;
        let score = self.dataset.values[self.position].get(variant).score()?;
        Some(rule::points(bands, score))
    }

    /// Whether a predictor has a value for a variant, or a policy scores it.
    fn has_value(self, variant: usize) -> bool {
        match self.awards {
            Some(awards) => awards[variant].points.is_some(),
            None => self.says(variant) != Said::None,
        }
    }

    /// The predictors that a policy reads for one variant.
    fn read_for(self, variant: usize) -> Vec<&'a str> {
        let rule = || Some(&self.policy()?.rules[usize::from(self.awards?[variant].rule?)]);
        rule().map(PolicyRule::predictors).unwrap_or_default()
    }

    fn reading(self, variant: usize) -> Reading {
        Reading {
            value: self.says(variant),
            call: self.calls[variant],
            points: self.points(variant),
        }
    }
}

/// One classifier that both runs have, on one dataset that both have.
pub(super) struct ClassifierPair<'a> {
    /// The name that it has in the new run.
    pub name: &'a str,
    /// The variants that it is compared on.
    pub dataset: &'a DatasetPair<'a>,
    /// The classifier as each run has it.
    pub sides: OldNew<ClassifierSide<'a>>,
}

impl ClassifierPair<'_> {
    /// Which of the dataset's variants are the same in both runs.
    pub fn pairing(&self) -> &Pairing {
        &self.dataset.pairing
    }

    /// Each run's call on one variant.
    pub fn calls(&self, pair: VariantPair) -> OldNew<Call> {
        OldNew::from_fn(|version| self.sides[version].calls[pair[version]])
    }

    /// Each run's value for one variant.
    pub fn values(&self, pair: VariantPair) -> OldNew<Said> {
        OldNew::from_fn(|version| self.sides[version].says(pair[version]))
    }

    /// All that each run says of one variant.
    pub fn readings(&self, pair: VariantPair) -> OldNew<Reading> {
        OldNew::from_fn(|version| self.sides[version].reading(pair[version]))
    }

    /// Each run's points for one variant.
    pub fn points(&self, pair: VariantPair) -> OldNew<Option<i8>> {
        OldNew::from_fn(|version| self.sides[version].points(pair[version]))
    }

    /// Whether only the baseline has a value or points for one variant.
    pub fn has_lost_score(&self, pair: VariantPair) -> bool {
        self.sides.old.has_value(pair.old) && !self.sides.new.has_value(pair.new)
    }

    /// What a policy reads for one variant: the new run's predictors, then the baseline's others.
    pub fn policy_inputs(&self, pair: VariantPair) -> Vec<PolicyInput> {
        let read = OldNew::from_fn(|version| self.sides[version].read_for(pair[version]));
        let only_old = read.old.iter().filter(|name| !read.new.contains(name));

        let input = |name: &&str| PolicyInput {
            predictor: (*name).into(),
            values: OldNew::from_fn(|version| {
                let predictor = self.sides[version].predictor_named(name)?;
                let is_read = read[version].contains(name);
                is_read.then(|| predictor.says(pair[version]))
            }),
        };
        read.new.iter().chain(only_old).map(input).collect()
    }

    /// Whether it is a policy in either run.
    pub fn is_of_policy(&self) -> bool {
        self.sides.iter().any(|(_, side)| side.policy().is_some())
    }

    /// Whether it is a policy, or has evidence bands, in each run.
    pub fn both_give_points(&self) -> bool {
        (self.sides.iter()).all(|(_, side)| gives_points(side.plan, self.name))
    }
}

/// Whether a plan has a policy of this name, or a predictor with bands.
pub(super) fn gives_points(plan: &Plan, classifier: &str) -> bool {
    let has_bands = |predictor: &Predictor| predictor.evidence.is_some();
    plan.policy(classifier).is_some() || plan.predictor(classifier).is_some_and(has_bands)
}

/// The classifiers that both runs have, in the new run's order.
pub(super) fn pair<'a>(dataset: &'a DatasetPair<'a>) -> Vec<ClassifierPair<'a>> {
    let OldNew { old, new } = &dataset.sides;

    let mut pairs = Vec::new();
    for (new_position, name) in new.plan.classifiers().into_iter().enumerate() {
        if let Some(old_position) = old.plan.position(name) {
            let sides = OldNew {
                old: ClassifierSide::new(old, old_position),
                new: ClassifierSide::new(new, new_position),
            };
            pairs.push(ClassifierPair {
                name,
                dataset,
                sides,
            });
        }
    }
    pairs
}
