//! Warnings on the reach of each policy. They show no performance.

use serde_json::json;

use super::list::{Warnings, Weight};
use crate::model::dataset::Account;
use crate::model::policy::{Entry, Policy, PolicyCover, ValueTest};
use crate::model::rule::Cutoff;
use crate::model::settings::Plan;
use crate::report::fixed::say;
use crate::report::{format, policy_words};

/// The genes and ranges by which a warning names a rule.
const MOST_NAMED: usize = 2;

/// Adds those on rules with no variant, variants with no rule, and doubtful or tuned thresholds.
pub fn add(warnings: &mut Warnings, plan: &Plan, accounts: &[Account]) {
    for (position, policy) in plan.policies.iter().enumerate() {
        let covers: Vec<(&str, &PolicyCover)> = (accounts.iter())
            .filter_map(|it| Some((it.dataset.as_str(), it.policies.get(position)?)))
            .collect();

        idle_rules(warnings, policy, &covers);
        absent_genes(warnings, policy, &covers);
        uncovered_variants(warnings, policy, &covers);
        tuned(warnings, plan, policy);
        doubtful_thresholds(warnings, plan, policy);
    }
}

fn is_idle(rule: usize, covers: &[(&str, &PolicyCover)]) -> bool {
    let mut counts = covers
        .iter()
        .filter_map(|(_, cover)| cover.by_rule.get(rule));
    counts.all(|variants| *variants == 0)
}

fn idle_rules(warnings: &mut Warnings, policy: &Policy, covers: &[(&str, &PolicyCover)]) {
    let idle: Vec<String> = (0..policy.rules.len())
        .filter(|rule| is_idle(*rule, covers))
        .map(|rule| policy_words::numbered(policy, rule, MOST_NAMED))
        .collect();

    if !idle.is_empty() {
        let context = json!({"policy": policy.name, "rules": idle});
        warnings.add(Weight::Doubt, "warn_idle_rules", context);
    }
}

/// A misspelt gene would silently take a later rule, while its rule's other genes keep that busy.
fn absent_genes(warnings: &mut Warnings, policy: &Policy, covers: &[(&str, &PolicyCover)]) {
    let is_met = |gene: &String| {
        let symbol = gene.to_uppercase();
        covers.iter().any(|(_, it)| it.genes_met.contains(&symbol))
    };

    let rules = policy.rules.iter().enumerate();
    let mut absent: Vec<&String> = rules
        .filter(|(position, _)| !is_idle(*position, covers))
        .flat_map(|(_, rule)| &rule.genes)
        .filter(|gene| !is_met(gene))
        .collect();
    absent.sort();
    absent.dedup();

    if !absent.is_empty() {
        let context = json!({"policy": policy.name, "genes": absent});
        warnings.add(Weight::Doubt, "warn_absent_genes", context);
    }
}

fn uncovered_variants(warnings: &mut Warnings, policy: &Policy, covers: &[(&str, &PolicyCover)]) {
    let count: usize = covers.iter().map(|(_, cover)| cover.uncovered).sum();
    let with_some = covers.iter().filter(|(_, cover)| cover.uncovered > 0);
    let datasets: Vec<&str> = with_some.map(|(dataset, _)| *dataset).collect();

    if count > 0 {
        let context = json!({"policy": policy.name, "count": count, "datasets": datasets});
        warnings.add(Weight::Doubt, "warn_uncovered", context);
    }
}

fn tuned(warnings: &mut Warnings, plan: &Plan, policy: &Policy) {
    let names = plan.labelled_datasets().map(|dataset| &dataset.name);
    let datasets: Vec<&String> = names.filter(|name| policy.is_tuned_on(name)).collect();

    if !datasets.is_empty() {
        let context = json!({"policy": policy.name, "datasets": datasets});
        warnings.add(Weight::Bias, "warn_tuned", context);
    }
}

/// An entry that asks one thing of one score.
struct Threshold<'a> {
    points: i8,
    predictor: &'a str,
    cutoff: Cutoff,
}

impl<'a> Threshold<'a> {
    fn of(entry: &'a Entry) -> Option<Self> {
        let mut conditions = entry.conditions();
        let (only, None) = (conditions.next()?, conditions.next()) else {
            return None;
        };
        let ValueTest::Score(cutoff) = only.test else {
            return None;
        };
        Some(Self {
            points: entry.points,
            predictor: &only.predictor,
            cutoff,
        })
    }

    fn is_hidden_by(&self, other: &Self) -> bool {
        let is_stronger =
            other.points.signum() == self.points.signum() && other.points.abs() > self.points.abs();
        is_stronger
            && self.predictor == other.predictor
            && !self.cutoff.overlaps(other.cutoff.negated())
    }

    fn clashes_with(&self, other: &Self) -> bool {
        let is_opposite = other.points.signum() != self.points.signum();
        is_opposite && self.predictor == other.predictor && self.cutoff.overlaps(other.cutoff)
    }
}

fn doubtful_thresholds(warnings: &mut Warnings, plan: &Plan, policy: &Policy) {
    let (mut hidden, mut clashing) = (Vec::new(), Vec::new());
    for (rule, number) in policy.rules.iter().zip(1..) {
        let entries = rule.capped_entries(&plan.predictors);
        let all: Vec<Threshold<'_>> = entries.iter().filter_map(Threshold::of).collect();

        // Another entry may give the same level by another tool.
        let is_only_way = |points: i8| entries.iter().filter(|it| it.points == points).count() == 1;
        for one in all.iter().filter(|one| is_only_way(one.points)) {
            if all.iter().any(|other| one.is_hidden_by(other)) {
                let context = json!({"level": format::level(one.points), "number": number});
                hidden.push(say("policy_level_of_rule", context));
            }
        }
        if all
            .iter()
            .any(|one| all.iter().any(|other| one.clashes_with(other)))
        {
            clashing.push(format::count(number));
        }
    }

    if !hidden.is_empty() {
        let context = json!({"policy": policy.name, "levels": hidden});
        warnings.add(Weight::Doubt, "warn_idle_entries", context);
    }
    if !clashing.is_empty() {
        let context = json!({"policy": policy.name, "rules": clashing});
        warnings.add(Weight::Doubt, "warn_overlapping_entries", context);
    }
}
