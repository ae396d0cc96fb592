//! Whose points decide the variants to review, and how many of those there are.

use std::collections::{HashMap, HashSet};

use super::classifiers::{self, ClassifierPair, gives_points};
use super::datasets::DatasetPair;
use super::pairing::VariantPair;
use super::reclassifier::{Reclassifier, coded_run};
use super::runs::Run;
use crate::model::OldNew;
use crate::model::acmg::Crossing;
use crate::model::results::{ClassReview, ReviewBasis, ReviewCounts};
use crate::model::settings::Plan;
use crate::model::variant::key_of;

/// `None` if neither run has a policy or codes, so that classes are no concern of theirs.
pub(super) fn of(runs: OldNew<Run<'_>>, datasets: &[DatasetPair<'_>]) -> Option<ClassReview> {
    let is_concerned = |run: &Run<'_>| {
        !run.plan.policies.is_empty() || run.datasets.iter().any(|it| it.codes.is_some())
    };
    if !is_concerned(&runs.old) && !is_concerned(&runs.new) {
        return None;
    }

    let coded = Vec::from_iter(datasets.iter().filter(|it| coded_run(it).is_some()));
    let basis = match basis(runs.map(|run| run.plan)) {
        ReviewBasis::Policy { .. } | ReviewBasis::Bands { .. } if coded.is_empty() => {
            ReviewBasis::NoCodes
        }
        basis => basis,
    };

    let mut tally = DistinctVariants::default();
    let mut updates = Vec::new();
    for classifier in coded.iter().flat_map(|dataset| classifiers::pair(dataset)) {
        if let Some(reclassifier) = reclassifier(&classifier, &basis) {
            updates.push(reclassifier.update());
            if basis.classifier() == Some(classifier.name) {
                tally.add(&classifier, &reclassifier);
            }
        }
    }

    Some(ClassReview {
        unchecked: unchecked(runs, datasets, &basis),
        basis,
        counts: tally.counts(),
        updates,
    })
}

/// For each policy, and for a predictor only if it is the `basis`.
pub(super) fn reclassifier<'a>(
    classifier: &'a ClassifierPair<'a>,
    basis: &ReviewBasis,
) -> Option<Reclassifier<'a>> {
    let is_wanted = classifier.is_of_policy() || basis.classifier() == Some(classifier.name);
    Reclassifier::new(classifier).filter(|_| is_wanted)
}

fn basis(plans: OldNew<&Plan>) -> ReviewBasis {
    let is_paired = |name: &str| gives_points(plans.old, name) && gives_points(plans.new, name);
    let in_use = plans.map(|plan| Some(plan.policy_in_use()?.name.clone()));

    match (in_use.old, in_use.new) {
        (_, Some(name)) if is_paired(&name) => ReviewBasis::Policy { name },
        (_, Some(name)) => ReviewBasis::NewPolicy { name },
        (Some(name), None) if is_paired(&name) => ReviewBasis::Bands { name },
        (Some(name), None) => ReviewBasis::DroppedPolicy { name },
        (None, None) => match summary_classifier(plans.new) {
            Some(name) if is_paired(name) => ReviewBasis::Bands { name: name.into() },
            _ => ReviewBasis::NoPoints,
        },
    }
}

/// The one that the plan names, or its only one.
fn summary_classifier(plan: &Plan) -> Option<&str> {
    match plan.classifiers()[..] {
        [only] => Some(only),
        _ => plan.summary_classifier(),
    }
}

/// Either run's datasets in which a change of class would go unseen.
fn unchecked(runs: OldNew<Run<'_>>, pairs: &[DatasetPair<'_>], basis: &ReviewBasis) -> Vec<String> {
    let mut names = Vec::new();
    for run in [runs.new, runs.old] {
        for (planned, dataset) in run.plan.datasets.iter().zip(run.datasets) {
            let is_unchecked = match pairs.iter().find(|pair| pair.name() == planned.name) {
                Some(pair) if coded_run(pair).is_some() => false,
                Some(pair) => planned.watch_list || has_other_points(pair, basis),
                None => planned.watch_list || dataset.codes.is_some(),
            };
            if is_unchecked && !names.contains(&planned.name) {
                names.push(planned.name.clone());
            }
        }
    }
    names
}

fn has_other_points(dataset: &DatasetPair<'_>, basis: &ReviewBasis) -> bool {
    let mut classifiers = classifiers::pair(dataset).into_iter();
    let leading = classifiers.find(|classifier| basis.classifier() == Some(classifier.name));
    leading.is_some_and(|leading| dataset.pairing.all().any(|pair| is_moved(&leading, pair)))
}

/// No score is 0 points.
fn is_moved(classifier: &ClassifierPair<'_>, pair: VariantPair) -> bool {
    let points = classifier.points(pair).map(|points| points.unwrap_or(0));
    points.old != points.new
}

/// Variants by the key of their name, as one may be in several datasets.
#[derive(Default)]
struct DistinctVariants {
    checked: HashSet<String>,
    changed: HashSet<String>,
    crossing: HashMap<String, Crossing>,
    /// Among the `changed`, those that the points alone would change.
    changed_by_points: HashSet<String>,
    /// Among the `crossing`, those that end in another class than their codes give as applied.
    not_as_applied: HashSet<String>,
    moved_unchecked: HashSet<String>,
    unpaired: usize,
}

impl DistinctVariants {
    fn add(&mut self, classifier: &ClassifierPair<'_>, reclassifier: &Reclassifier<'_>) {
        let pairing = classifier.pairing();
        self.unpaired += pairing.added.len() + pairing.removed.len();

        for pair in pairing.all() {
            let key = || key_of(classifier.sides.new.dataset.ids.get(pair.new));
            let Some(change) = reclassifier.classes(pair) else {
                if is_moved(classifier, pair) {
                    self.moved_unchecked.insert(key());
                }
                continue;
            };

            self.checked.insert(key());
            if change.is_change() {
                self.changed.insert(key());
                if !reclassifier.stays_under_old_settings(pair) {
                    self.changed_by_points.insert(key());
                }
            }
            if let Some(way) = change.crossing() {
                self.crossing.entry(key()).or_insert(way);
                if reclassifier.applied_class(pair) != Some(change.new.class) {
                    self.not_as_applied.insert(key());
                }
            }
        }
    }

    fn counts(&self) -> ReviewCounts {
        let crossing = |way| self.crossing.values().filter(|it| **it == way).count();
        ReviewCounts {
            checked: self.checked.len(),
            changed: self.changed.len(),
            entering: crossing(Crossing::Enters),
            leaving: crossing(Crossing::Leaves),
            as_applied: self.crossing.len() - self.not_as_applied.len(),
            by_settings: self.changed.len() - self.changed_by_points.len(),
            to_review_by_settings: (self.crossing.keys())
                .filter(|key| !self.changed_by_points.contains(*key))
                .count(),
            moved_unchecked: self.moved_unchecked.difference(&self.checked).count(),
            unpaired: self.unpaired,
        }
    }
}
