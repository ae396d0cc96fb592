//! One classifier, old against new, on the same variants.

use std::collections::BTreeMap;

use super::classifiers::{ClassifierPair, ClassifierSide, PredictorSide};
use super::judging::Hearing;
use super::movement::Movement;
use super::pairing::Pairing;
use super::reading::PolicyInput;
use super::{effects, policies};
use crate::model::results::{BandTransition, Comparison, Moved, PairedClassifier, PairedPolicy};
use crate::model::rule::Rule;
use crate::model::{ByCall, ByLabel, Label, OldNew};

/// All that `results.json` holds on one classifier and dataset. `movements` are its own, and
/// `comparison` lacks only its paired figures.
pub(super) fn measure(
    classifier: &ClassifierPair<'_>,
    movements: &[Movement],
    comparison: &Comparison,
) -> PairedClassifier {
    let rule_changed = rule_changed(classifier.sides);
    let pairs = classifier.pairing().all();
    let mut paired = PairedClassifier {
        classifier: classifier.name.into(),
        scores_changed: scores_changed(classifier),
        rule_changed,
        bands_changed: classifier.sides.old.bands() != classifier.sides.new.bands(),
        differences: Vec::new(),
        effects: Vec::new(),
        transitions: call_transitions(classifier),
        band_transitions: band_transitions(classifier),
        moved: count_moved(movements),
        scores_lost: pairs
            .filter(|pair| classifier.has_lost_score(*pair))
            .count(),
        policy: None,
    };
    if classifier.is_of_policy() {
        // Under new rules, a move that no score explains is theirs.
        let unexplained = if rule_changed { &[] } else { movements };
        paired.policy = Some(as_policy(classifier, unexplained));
    }

    if classifier.dataset.is_measured() {
        let hearing = Hearing {
            classifier,
            paired: &paired,
            comparison,
        };
        paired.differences = hearing.differences();
        paired.effects = effects::of(classifier);
    }
    paired
}

/// `movements` are those that a change of rules cannot explain.
fn as_policy(classifier: &ClassifierPair<'_>, movements: &[Movement]) -> PairedPolicy {
    let in_use = classifier.sides.new.plan.policy_in_use();
    let mut versions = classifier
        .sides
        .iter()
        .filter_map(|(_, side)| side.policy());
    let has_same_values = |movement: &&Movement| {
        let mut inputs = movement.inputs.iter();
        !inputs.any(PolicyInput::has_other_value)
    };

    PairedPolicy {
        is_in_use: in_use.is_some_and(|policy| policy.name == classifier.name),
        is_tuned: versions.any(|policy| policy.is_tuned_on(classifier.dataset.name())),
        reassigned: movements.iter().filter(has_same_values).count(),
    }
}

/// Whether any predictor on which both versions rest has another value for a paired variant.
fn scores_changed(classifier: &ClassifierPair<'_>) -> bool {
    let inputs = classifier.sides.map(ClassifierSide::inputs);
    inputs.old.into_iter().any(|(name, old)| {
        let new = inputs.new.get(name);
        new.is_some_and(|&new| values_differ(OldNew { old, new }, classifier.pairing()))
    })
}

fn values_differ(OldNew { old, new }: OldNew<PredictorSide<'_>>, pairing: &Pairing) -> bool {
    pairing
        .all()
        .any(|pair| old.says(pair.old).differs_from(&new.says(pair.new)))
}

/// For a consensus, this takes in who its members are, and the rule of each. For a policy, it
/// takes in any bands that it borrows.
fn rule_changed(sides: OldNew<ClassifierSide<'_>>) -> bool {
    match sides.map(ClassifierSide::policy_version).into_array() {
        [Some(old), Some(new)] => return policies::rules_differ(OldNew { old, new }),
        [Some(_), None] | [None, Some(_)] => return true,
        [None, None] => {}
    }

    let rules = sides.map(input_rules);
    let voting = sides.map(|side| side.consensus().map(|consensus| consensus.rule));
    rules.old != rules.new || voting.old != voting.new
}

fn input_rules(side: ClassifierSide<'_>) -> Vec<(&str, &Rule)> {
    let inputs = side.inputs().into_iter();
    inputs.map(|(name, input)| (name, input.rule)).collect()
}

/// Counts by label, then old call, then new call.
fn call_transitions(classifier: &ClassifierPair<'_>) -> ByLabel<ByCall<ByCall<usize>>> {
    let mut counts = ByLabel::<ByCall<ByCall<usize>>>::default();
    for (label, pairs) in classifier.pairing().kept.iter() {
        for pair in pairs {
            let calls = classifier.calls(*pair);
            counts[label][calls.old][calls.new] += 1;
        }
    }
    counts
}

fn band_transitions(classifier: &ClassifierPair<'_>) -> Vec<BandTransition> {
    if !classifier.both_give_points() {
        return Vec::new();
    }

    let mut counts: BTreeMap<OldNew<Option<i8>>, usize> = BTreeMap::new();
    for pair in classifier.pairing().all() {
        *counts.entry(classifier.points(pair)).or_default() += 1;
    }

    counts
        .into_iter()
        .map(|(OldNew { old, new }, count)| BandTransition { old, new, count })
        .collect()
}

fn count_moved(movements: &[Movement]) -> Moved {
    let unlabelled = movements
        .iter()
        .filter(|movement| movement.label == Label::Unlabelled)
        .count();
    Moved {
        labelled: movements.len() - unlabelled,
        unlabelled,
    }
}
