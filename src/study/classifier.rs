//! Values and rules to calls and points. A classifier is a predictor, a consensus or a policy.
//!
//! A classifier's position is as in [`Plan::classifiers`].

use rayon::prelude::*;

use super::policy;
use crate::model::dataset::Dataset;
use crate::model::policy::Policy;
use crate::model::rule;
use crate::model::settings::{Consensus, ConsensusRule, Plan};
use crate::model::value::{Value, Values};
use crate::model::{ByCall, Call};

/// Every classifier's call on every variant of a dataset.
pub fn calls(plan: &Plan, dataset: &Dataset) -> Vec<Vec<Call>> {
    let mut calls = tool_calls(plan, &dataset.values);
    calls.extend(
        plan.policies
            .iter()
            .map(|policy| policy_calls(plan, policy, dataset)),
    );
    calls
}

/// Those of the predictors and then of each consensus, which need only the predictors' values.
pub(super) fn tool_calls(plan: &Plan, values: &[Values]) -> Vec<Vec<Call>> {
    let mut calls: Vec<Vec<Call>> = (0..plan.predictors.len())
        .into_par_iter()
        .map(|predictor| predictor_calls(plan, values, predictor))
        .collect();

    let combined: Vec<Vec<Call>> = plan
        .consensus
        .par_iter()
        .map(|consensus| {
            combine(
                consensus,
                &members(plan, consensus, |member| &calls[member]),
            )
        })
        .collect();

    calls.extend(combined);
    calls
}

/// The calls of the one classifier at `position`.
pub fn calls_of(plan: &Plan, dataset: &Dataset, position: usize) -> Vec<Call> {
    if let Some(policy) = plan.policy_at(position) {
        return policy_calls(plan, policy, dataset);
    }
    if position < plan.predictors.len() {
        return predictor_calls(plan, &dataset.values, position);
    }

    let consensus = &plan.consensus[position - plan.predictors.len()];
    let member_calls = members(plan, consensus, |member| calls_of(plan, dataset, member));
    combine(consensus, &member_calls)
}

/// Each variant's points, if the classifier at `position` is a policy or a predictor with bands.
/// An unscored variant has none.
pub fn points(plan: &Plan, dataset: &Dataset, position: usize) -> Option<Vec<Option<i8>>> {
    if let Some(policy) = plan.policy_at(position) {
        let awards = policy::awards(plan, policy, dataset);
        return Some(awards.iter().map(|award| award.points).collect());
    }

    let bands = &plan.predictors.get(position)?.evidence.as_ref()?.bands;
    let of_value = |value: Value| value.score().map(|score| rule::points(bands, score));
    Some(dataset.values[position].iter().map(of_value).collect())
}

fn policy_calls(plan: &Plan, policy: &Policy, dataset: &Dataset) -> Vec<Call> {
    let awards = policy::awards(plan, policy, dataset);
    awards.iter().map(|award| award.call()).collect()
}

fn predictor_calls(plan: &Plan, values: &[Values], predictor: usize) -> Vec<Call> {
    let rule = &plan.predictors[predictor].rule;
    values[predictor]
        .iter()
        .map(|value| rule.call(value))
        .collect()
}

/// Something for each member of a consensus, from its position among the predictors.
pub fn members<T>(plan: &Plan, consensus: &Consensus, of: impl Fn(usize) -> T) -> Vec<T> {
    consensus
        .members
        .iter()
        .filter_map(|member| plan.position(member))
        .map(of)
        .collect()
}

/// A consensus's call on each variant, from its members' calls.
pub fn combine(consensus: &Consensus, members: &[impl AsRef<[Call]>]) -> Vec<Call> {
    let needed = match consensus.rule {
        ConsensusRule::Unanimous => members.len(),
        ConsensusRule::Majority => members.len() / 2 + 1,
    };

    let variants = members.first().map_or(0, |calls| calls.as_ref().len());
    (0..variants)
        .map(|variant| winning_call(votes(members, variant), needed))
        .collect()
}

/// How many members give each call on one variant.
pub(super) fn votes(members: &[impl AsRef<[Call]>], variant: usize) -> ByCall<usize> {
    let mut votes = ByCall::default();
    for calls in members {
        votes[calls.as_ref()[variant]] += 1;
    }
    votes
}

fn winning_call(votes: ByCall<usize>, needed: usize) -> Call {
    if votes.pathogenic >= needed {
        Call::Pathogenic
    } else if votes.benign >= needed {
        Call::Benign
    } else {
        Call::NoCall
    }
}
