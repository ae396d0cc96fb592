//! Splits the change between two runs' own figures among its causes: cohort, scores and rule.

use super::classifiers::{ClassifierPair, ClassifierSide, PredictorSide};
use super::pairing::Pairing;
use crate::model::metric::Metric;
use crate::model::policy::{Policy, RuleFinder};
use crate::model::results::{Confusion, Effects};
use crate::model::rule::Rule;
use crate::model::spelling::fold_label;
use crate::model::value::{Category, Value};
use crate::model::{Call, Class, OldNew, Version};
use crate::study::classifier::combine;
use crate::study::policy;

const RATES: [Metric; 5] = [
    Metric::Sensitivity,
    Metric::Specificity,
    Metric::Coverage,
    Metric::StrictSensitivity,
    Metric::StrictSpecificity,
];

/// The counts at each stop on a way from the baseline to the new run that changes one thing at a
/// time: to the paired variants, to the new values, to the new rule, and to the new run's variants.
struct Waypoints {
    /// Each run on its own variants.
    whole: OldNew<Confusion>,
    /// Each run on the paired variants.
    paired: OldNew<Confusion>,
    /// The old rule on the new values of the paired variants, if it can read them.
    rescored: Option<Confusion>,
}

impl Waypoints {
    fn effects(&self, metric: Metric) -> Effects {
        let whole = self.whole.map(|counts| counts.rate(metric));
        let paired = self.paired.map(|counts| counts.rate(metric));
        let rescored = self.rescored.and_then(|counts| counts.rate(metric));

        let step = |from: Option<f64>, to: Option<f64>| Some(to? - from?);
        let leaving = step(whole.old, paired.old);
        let joining = step(paired.new, whole.new);

        Effects {
            metric,
            old: whole.old,
            cohort: leaving.zip(joining).map(|(out, into)| out + into),
            scores: step(paired.old, rescored),
            rule: step(rescored, paired.new),
            new: whole.new,
        }
    }
}

/// For each metric that is a proportion of calls.
pub(super) fn of(classifier: &ClassifierPair<'_>) -> Vec<Effects> {
    let sides = classifier.sides;
    let pairing = classifier.pairing();
    let rescored_calls = match sides.old.policy() {
        Some(policy) => old_policy_on_new_values(policy, classifier),
        None => old_classifier_on_new_values(sides),
    };

    let waypoints = Waypoints {
        whole: sides.map(on_own_variants),
        paired: OldNew::from_fn(|version| on_pairs(pairing, version, sides[version].calls)),
        rescored: rescored_calls.map(|calls| on_pairs(pairing, Version::New, &calls)),
    };
    RATES.map(|metric| waypoints.effects(metric)).into()
}

fn on_own_variants(side: ClassifierSide<'_>) -> Confusion {
    Confusion::tally(Class::ALL.into_iter().flat_map(|class| {
        let variants = side.dataset.analysed(class.label());
        variants.map(move |variant| (class, side.calls[variant]))
    }))
}

/// `calls` are on the variants of the run that `version` names.
fn on_pairs(pairing: &Pairing, version: Version, calls: &[Call]) -> Confusion {
    Confusion::tally(Class::ALL.into_iter().flat_map(|class| {
        let pairs = pairing.of_class(class);
        pairs.map(move |pair| (class, calls[pair[version]]))
    }))
}

/// `None` if the new run lacks a predictor on which the old classifier rests, or has values of
/// another kind for it.
fn old_classifier_on_new_values(sides: OldNew<ClassifierSide<'_>>) -> Option<Vec<Call>> {
    let mut input_calls = Vec::new();
    for (name, old) in sides.old.inputs() {
        let new = sides.new.predictor_named(name)?;
        input_calls.push(old_rule_on_new_values(old.rule, new)?);
    }

    match sides.old.consensus() {
        Some(consensus) => Some(combine(consensus, &input_calls)),
        None => input_calls.pop(),
    }
}

/// `None` in the same cases, and if the new run lacks a gene or residue that the old rules need.
fn old_policy_on_new_values(old: &Policy, classifier: &ClassifierPair<'_>) -> Option<Vec<Call>> {
    let sides = classifier.sides;
    let dataset = sides.new.dataset;
    let finder = RuleFinder::new(old, dataset.genes.as_ref(), &dataset.names);
    if (classifier.pairing().labelled()).any(|pair| finder.rule_of(pair.new).is_err()) {
        return None;
    }

    // The values are laid out as the new plan has them, and any bands are the old ones.
    let mut plan = sides.new.plan.clone();
    for name in old.predictors() {
        let was = sides.old.plan.predictor(name)?;
        let now = plan.predictors.iter_mut().find(|now| now.name == name)?;
        if reads_scores(&was.rule) != reads_scores(&now.rule) {
            return None;
        }
        now.evidence.clone_from(&was.evidence);
    }

    let awards = policy::awards(&plan, old, dataset);
    Some(awards.iter().map(|award| award.call()).collect())
}

fn reads_scores(rule: &Rule) -> bool {
    rule.direction().is_some()
}

/// `None` if one run has scores where the other has categories.
fn old_rule_on_new_values(old_rule: &Rule, new: PredictorSide<'_>) -> Option<Vec<Call>> {
    if reads_scores(old_rule) != reads_scores(new.rule) {
        return None;
    }

    // A category is a position among its own rule's words, which the old rule may order otherwise.
    let new_words = new.rule.words().into_iter();
    let recoded: Vec<Value> = new_words.map(|word| value_under(old_rule, word)).collect();

    let calls = new.values.iter().map(|value| match value {
        Value::Category(Category(position)) => old_rule.call(recoded[usize::from(position)]),
        Value::Score(_) | Value::Missing => old_rule.call(value),
    });
    Some(calls.collect())
}

/// A word that the rule does not list is no value.
fn value_under(rule: &Rule, word: &str) -> Value {
    let word = fold_label(word);
    let mut listed = rule.words().into_iter().zip(0..);
    match listed.find(|(known, _)| fold_label(known) == word) {
        Some((_, position)) => Value::Category(Category(position)),
        None => Value::Missing,
    }
}
