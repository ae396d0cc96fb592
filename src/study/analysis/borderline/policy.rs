//! The thresholds of the policy in use, each among the variants whose rule has it.

use rayon::prelude::*;

use super::nearness::{TOLERANCE, near_distance};
use crate::model::ByClass;
use crate::model::policy::{Entry, PolicyRule, ValueTest};
use crate::model::results::Borderline;
use crate::model::settings::Plan;
use crate::stats::ranked::UNSCORED;
use crate::study::cohort::{Cohort, Scorer};
use crate::study::policy::Award;

/// One for each predictor and threshold that some variant is put to.
pub fn run(cohort: &Cohort, plan: &Plan) -> Vec<Borderline> {
    let Some(policy) = plan.policy_in_use() else {
        return Vec::new();
    };
    let classifier = cohort.classifier(&policy.name);
    let awards = classifier
        .and_then(|it| it.awards.as_deref())
        .unwrap_or_default();

    let of_predictor = |scorer: Scorer<'_>| {
        let rules = policy.rules.iter();
        let by_rule: Vec<Vec<f64>> = rules
            .map(|rule| thresholds(rule, scorer.name, plan))
            .collect();

        let mut borderlines = count(cohort, scorer, awards, &by_rule);
        for borderline in &mut borderlines {
            borderline.policy = Some(policy.name.clone());
        }
        borderlines
    };
    cohort
        .scorers()
        .into_par_iter()
        .flat_map(of_predictor)
        .collect()
}

/// Those that one rule has for one predictor.
fn thresholds(rule: &PolicyRule, predictor: &str, plan: &Plan) -> Vec<f64> {
    let entries = rule.capped_entries(&plan.predictors);
    let conditions = entries.iter().flat_map(Entry::conditions);

    let limits = conditions.filter_map(|condition| match condition.test {
        ValueTest::Score(cutoff) if condition.predictor == predictor => Some(cutoff.limit),
        _ => None,
    });
    ascending(limits.collect())
}

fn ascending(mut limits: Vec<f64>) -> Vec<f64> {
    limits.sort_by(f64::total_cmp);
    limits.dedup();
    limits
}

fn count(
    cohort: &Cohort,
    scorer: Scorer<'_>,
    awards: &[Award],
    by_rule: &[Vec<f64>],
) -> Vec<Borderline> {
    let all = ascending(by_rule.concat());
    if all.is_empty() {
        return Vec::new();
    }

    let (direction, ranked) = (scorer.scores.direction, &scorer.scores.ranked);
    let distance = near_distance(ranked);
    let position = |limit: &f64| all.partition_point(|other| other < limit);
    let positions: Vec<Vec<usize>> = (by_rule.iter())
        .map(|limits| limits.iter().map(position).collect())
        .collect();

    let mut near = vec![ByClass::<usize>::default(); all.len()];
    let mut scored = vec![0; all.len()];
    for (variant, (award, rank)) in awards.iter().zip(&ranked.ranks).enumerate() {
        let Some(rule) = award.rule.filter(|_| *rank != UNSCORED) else {
            continue;
        };
        let score = direction.orient(ranked.levels[*rank as usize]);
        for &threshold in &positions[usize::from(rule)] {
            let is_near = (score - all[threshold]).abs() <= distance + TOLERANCE;
            near[threshold][cohort.class(variant)] += usize::from(is_near);
            scored[threshold] += 1;
        }
    }

    let tested = (0..all.len()).filter(|threshold| scored[*threshold] > 0);
    let borderline = |threshold: usize| Borderline {
        dataset: cohort.name.clone(),
        predictor: scorer.name.into(),
        threshold: all[threshold],
        distance,
        near: near[threshold],
        scored: scored[threshold],
        policy: None,
    };
    tested.map(borderline).collect()
}
