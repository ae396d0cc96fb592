//! The single variants to look back at: those whose class, points or call changed.

use std::cmp::Ordering;

use super::classifiers::ClassifierPair;
use super::pairing::VariantPair;
use super::reading::{PolicyInput, Reading};
use super::reclassifier::Reclassifier;
use super::stated;
use crate::model::acmg::{AcmgClass, ClassChange, Crossing};
use crate::model::{Call, Label, OldNew};

/// A variant whose class, points or call changed, for one classifier.
#[derive(Clone, Debug)]
pub struct Movement {
    /// The dataset's name in the new run.
    pub dataset: String,
    /// The classifier's name in the new run.
    pub classifier: String,
    /// As the new run names it.
    pub variant: String,
    /// Empty if it is not known.
    pub gene: String,
    /// In the new run.
    pub label: Label,
    /// The same, before any setting aside.
    pub stated: Label,
    /// Whether it is of uncertain significance, as far as the new run shows.
    pub is_uncertain: bool,
    /// What the baseline says.
    pub old: Reading,
    /// What the new run says.
    pub new: Reading,
    /// For a policy, the values that the variant's rule reads in either run.
    pub inputs: Vec<PolicyInput>,
    /// Its class in each run, if that was worked out. The two may be the same.
    pub classes: Option<ClassChange>,
    /// What its codes give as applied. Only a change of class has it.
    pub applied_class: Option<AcmgClass>,
    /// Its cell in each column that the comparison shows, as the new run has it.
    pub shown: Vec<String>,
}

impl Movement {
    fn new(classifier: &ClassifierPair<'_>, pair: VariantPair, show: &[String]) -> Self {
        let dataset = classifier.sides.new.dataset;
        let settings = classifier.sides.new.plan.classification;
        let genes = dataset.genes.as_ref();
        let shown = dataset.shown_cells(show, pair.new);
        let OldNew { old, new } = classifier.readings(pair);

        Self {
            dataset: classifier.dataset.name().into(),
            classifier: classifier.name.into(),
            variant: dataset.ids.get(pair.new).into(),
            gene: genes.map_or("", |genes| genes.get(pair.new)).into(),
            label: dataset.labels[pair.new],
            stated: stated::label(dataset, pair.new),
            is_uncertain: stated::is_uncertain(dataset, pair.new, settings),
            old,
            new,
            inputs: classifier.policy_inputs(pair),
            classes: None,
            applied_class: None,
            shown: shown.into_iter().map(String::from).collect(),
        }
    }

    /// Whether the new run sets its label aside, for leaning on the predictor.
    pub fn is_set_aside(&self) -> bool {
        self.stated != self.label
    }

    /// Whether it is known to enter or leave likely pathogenic.
    pub fn crossing(&self) -> Option<Crossing> {
        self.classes?.crossing()
    }

    /// Across likely pathogenic, then other changes of class, then by the points gained or lost,
    /// the steps between calls, and the change of score.
    pub fn largest_first(&self, other: &Self) -> Ordering {
        let steps = |movement: &Self| {
            (
                movement.crossing().is_some(),
                movement.classes.is_some_and(ClassChange::is_change),
                movement.points_moved(),
                movement.calls_moved(),
            )
        };
        let by_steps = steps(other).cmp(&steps(self));
        by_steps.then_with(|| other.score_moved().total_cmp(&self.score_moved()))
    }

    fn points_moved(&self) -> u8 {
        let points = |reading: &Reading| reading.points.unwrap_or(0);
        points(&self.new).abs_diff(points(&self.old))
    }

    /// No call lies between the other two.
    fn calls_moved(&self) -> u8 {
        let step = |reading: &Reading| match reading.call {
            Call::Benign => 0_u8,
            Call::NoCall => 1,
            Call::Pathogenic => 2,
        };
        step(&self.new).abs_diff(step(&self.old))
    }

    fn score_moved(&self) -> f64 {
        match (self.old.value.score(), self.new.value.score()) {
            (Some(old), Some(new)) => (new - old).abs(),
            _ => 0.0,
        }
    }
}

/// The variants whose call or points changed, with their classes if there is a `reclassifier`.
/// Relabelled variants are included: their evidence moved all the same.
pub(super) fn of(
    classifier: &ClassifierPair<'_>,
    reclassifier: Option<&Reclassifier<'_>>,
    show: &[String],
) -> Vec<Movement> {
    let both_give_points = classifier.both_give_points();
    let has_moved = |pair: &VariantPair| {
        let (calls, OldNew { old, new }) = (classifier.calls(*pair), classifier.points(*pair));
        let points_differ = if both_give_points {
            old != new
        } else {
            // Where bands were added or removed, no bands and 0 points are the same evidence.
            old.unwrap_or(0) != new.unwrap_or(0)
        };
        calls.old != calls.new || points_differ
    };

    let moved = classifier.pairing().all().filter(has_moved);
    let with_classes = |pair| Movement {
        classes: reclassifier.and_then(|reclassifier| reclassifier.classes(pair)),
        ..Movement::new(classifier, pair, show)
    };
    moved.map(with_classes).collect()
}

/// The variants whose class changed. Under new settings for classes, their points may not have.
pub(super) fn of_class(
    classifier: &ClassifierPair<'_>,
    reclassifier: &Reclassifier<'_>,
    show: &[String],
) -> Vec<Movement> {
    let if_changed = |pair| {
        let change = reclassifier.classes(pair)?;
        change.is_change().then(|| Movement {
            classes: Some(change),
            applied_class: reclassifier.applied_class(pair),
            ..Movement::new(classifier, pair, show)
        })
    };
    classifier.pairing().all().filter_map(if_changed).collect()
}
