//! The answer on each candidate, in a sentence or two.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::model::policy::Policy;
use crate::model::results::{Answer, BandVerdict, CandidateResult, Contrast, Lean};
use crate::model::settings::Plan;
use crate::report::codes::answer_word;
use crate::report::document::{Cell, Tone};
use crate::report::fixed::say;
use crate::report::format;
use crate::report::validation::classes;
use crate::report::validation::study::Validation;

/// A sentence on each candidate, or one on all if there are more than `most_in_full`.
pub fn foremost(study: Validation<'_>, most_in_full: usize) -> Vec<String> {
    let candidates = study.plan.policies.iter().skip(1);
    let results: Vec<&CandidateResult> = candidates
        .filter_map(|candidate| foremost_result(study, &candidate.name))
        .collect();
    if results.len() <= most_in_full {
        return results
            .iter()
            .map(|result| in_full(study, result))
            .collect();
    }

    let is_mixed = results.iter().any(|it| !disagreeing(study, it).is_empty());
    let answers = results.iter().map(|it| (it.candidate.as_str(), it.answer));
    vec![in_brief(answers, is_mixed)]
}

/// Only the answer on each of some alternatives. `is_mixed` says that other datasets give others.
pub fn in_brief<'a>(answers: impl Iterator<Item = (&'a str, Answer)>, is_mixed: bool) -> String {
    const LONGEST_NAME: usize = 30;

    let mut by_answer: BTreeMap<Answer, Vec<String>> = BTreeMap::new();
    for (name, answer) in answers {
        by_answer
            .entry(answer)
            .or_default()
            .push(format::brief(name, LONGEST_NAME));
    }

    let groups: Vec<(String, Vec<String>)> = (by_answer.into_iter())
        .map(|(answer, names)| (answer_word(answer), names))
        .collect();
    say(
        "candidates_in_brief",
        json!({"groups": groups, "is_mixed": is_mixed}),
    )
}

/// On the most prominent dataset on which neither policy was tuned, if there is one.
pub fn foremost_result<'a>(study: Validation<'a>, candidate: &str) -> Option<&'a CandidateResult> {
    let datasets = study.datasets_by_prominence().into_iter();
    let on_each = datasets.filter_map(|dataset| {
        let mut all = study.candidates().iter();
        all.find(|result| result.dataset == dataset && result.candidate == candidate)
    });
    on_each.min_by_key(|result| result.answer == Answer::Tuned)
}

fn in_full(study: Validation<'_>, result: &CandidateResult) -> String {
    let hiding = |lean: Lean| {
        let shares = result.contrasts.iter().map(|it| it.at_most(lean));
        in_100(shares.fold(0.0, f64::max))
    };

    let policies = [&result.in_use, &result.candidate].map(|name| study.plan.policy(name));
    let tuned = policies
        .into_iter()
        .flatten()
        .filter(|it| it.is_tuned_on(&result.dataset));
    let is_same_rule =
        matches!(policies, [Some(one), Some(other)] if are_alike(one, other, study.plan));
    let whole = |policy: &str| {
        study
            .results
            .evidence(&result.dataset, policy)?
            .strata
            .first()
    };
    let unscored = |policy: &str| whole(policy).map_or(0, |levels| levels.unscored.total());

    let context = json!({ "candidate": result.candidate,
    "tuned": tuned.map(|policy| &policy.name).collect::<Vec<_>>(),
    "is_same_rule": is_same_rule,
    "is_silent": result.contrasts.iter().all(|contrast| contrast.candidate == 0),
    "unscored": unscored(&result.candidate),
    "unscored_in_use": unscored(&result.in_use),
    "variants": whole(&result.candidate).map_or(0, |levels| levels.sizes().total()),
        "dataset": result.dataset,
        "answer": result.answer,
        "word": answer_word(result.answer),
        "is_same": result.differing.total() == 0,
        "gain": largest(result, Lean::Gain),
        "loss": largest(result, Lean::Loss),
        "hidden_gain": hiding(Lean::Gain),
        "hidden_loss": hiding(Lean::Loss),
        "contradicted": contradicted(study, &result.dataset, &result.candidate),
        "contradicted_in_use": contradicted(study, &result.dataset, &result.in_use),
        "elsewhere": disagreeing(study, result),
    });
    let mut sentences = vec![say("candidate_answer", context)];
    sentences.extend(classes::candidate_finding(study, &result.candidate));
    sentences.join(" ")
}

/// Whether two policies have the same rules in the same order, whatever their sources.
fn are_alike(one: &Policy, other: &Policy, plan: &Plan) -> bool {
    let substance = |policy: &Policy| -> Vec<_> {
        let rules = policy.rules.iter();
        rules
            .map(|rule| {
                (
                    rule.genes.clone(),
                    rule.residues.clone(),
                    rule.capped_entries(&plan.predictors),
                )
            })
            .collect()
    };
    substance(one) == substance(other)
}

/// The largest clear change of one kind. Among losses, wrong evidence comes first, as it does harm.
fn largest(result: &CandidateResult, lean: Lean) -> Option<String> {
    let weight = |contrast: &Contrast| {
        let is_harm = lean == Lean::Loss && !contrast.is_right();
        (is_harm, contrast.difference.value.unwrap_or(0.0).abs())
    };
    let clear = result
        .contrasts
        .iter()
        .filter(|it| it.clear_lean() == Some(lean));
    let contrast = clear.reduce(|most, next| {
        if weight(next) > weight(most) {
            next
        } else {
            most
        }
    })?;

    let context = json!({
        "level": level_or_stronger(result, contrast.points),
        "class": format::label(contrast.class),
        "is_right": contrast.is_right(),
        "candidate": contrast.candidate,
        "in_use": contrast.in_use,
    });
    Some(say("candidate_change", context))
}

/// Such as "PP3 moderate or stronger", or "any PP3" for the weakest of several levels.
pub fn level_or_stronger(result: &CandidateResult, points: i8) -> String {
    let own = || {
        let all = result.contrasts.iter().map(|contrast| contrast.points);
        all.filter(|other| other.signum() == points.signum())
    };
    let context = json!({
        "level": format::level(points),
        "points": points,
        "is_weakest": own().all(|other| other.abs() >= points.abs()),
        "is_strongest": own().all(|other| other.abs() <= points.abs()),
    });
    say("candidate_level", context)
}

/// The directions in which a policy's evidence is weaker than it claims.
fn contradicted(study: Validation<'_>, dataset: &str, policy: &str) -> Vec<String> {
    let evidence = study.results.evidence(dataset, policy);
    let directions = evidence.iter().flat_map(|evidence| evidence.directions());
    directions
        .filter(|whole| whole.verdict == Some(BandVerdict::Contradicted))
        .map(|whole| say("evidence_code", json!({"code": whole.code})))
        .collect()
}

/// The other datasets that give another answer, and a clear one.
fn disagreeing(study: Validation<'_>, result: &CandidateResult) -> Vec<Value> {
    let is_clear = |answer: Answer| !matches!(answer, Answer::Tuned | Answer::NoClearDifference);
    let others = study.candidates().iter().filter(|other| {
        other.candidate == result.candidate
            && other.answer != result.answer
            && is_clear(other.answer)
    });
    others
        .map(|other| json!({"dataset": other.dataset, "word": answer_word(other.answer)}))
        .collect()
}

/// An answer, in its colour.
pub fn cell(answer: Answer) -> Cell {
    Cell::from(answer_word(answer)).tone(match answer {
        Answer::Better => Tone::Good,
        Answer::Worse => Tone::Bad,
        Answer::PerhapsBetter | Answer::TradeOff => Tone::Doubtful,
        Answer::NoClearDifference | Answer::TooFew | Answer::Tuned => Tone::Plain,
    })
}

/// A limit of a share, as so many in 100. It is rounded up, so that "up to" stays true.
pub fn in_100(share: f64) -> String {
    format::fixed((100.0 * share).ceil().max(0.0), 0)
}
