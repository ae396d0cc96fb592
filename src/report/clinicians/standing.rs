//! What a clinician must read first: whether the laboratory uses the classifier, what it
//! concludes, and what fell short.

use serde_json::json;

use super::focus::{Focus, shortened};
use super::space::PageSpace;
use super::{shortfalls, update};
use crate::model::results::{Comparison, Judgement, Verdict};
use crate::report::document::Tone;
use crate::report::fixed::{say, term};
use crate::report::writer::Writer;

/// Adds the boxes with which the summary opens.
pub(super) fn write(
    writer: &mut Writer<'_>,
    focus: &Focus<'_>,
    comparison: Option<&Comparison>,
    space: PageSpace,
) {
    if let Some(policy) = focus.other_policy_in_use() {
        let context = json!({"classifier": focus.short_name, "policy": shortened(&policy.name)});
        let text = say("summary_not_in_use", context);
        writer.callout(Tone::Doubtful, term("summary_not_in_use_title"), text);
    }

    let conclusion = space.statement(&focus.study.report.fitness);
    let text = conclusion.unwrap_or_else(|| term("summary_no_conclusion").into());
    writer.callout(Tone::Plain, term("summary_conclusion_title"), text);

    caution(writer, focus, comparison, space);
}

fn caution(
    writer: &mut Writer<'_>,
    focus: &Focus<'_>,
    comparison: Option<&Comparison>,
    space: PageSpace,
) {
    let judgements = focus.study.results.criteria.iter();
    let (own, others): (Vec<&Judgement>, Vec<&Judgement>) = judgements
        .filter(|judgement| !judgement.verdict.passes())
        .partition(|judgement| bears_on(judgement, focus.classifier));
    let has_failed = own.iter().any(|it| it.verdict == Verdict::NotMet);
    let contradicted = shortfalls::sentences(focus);
    let tone = if has_failed || !contradicted.is_empty() {
        Tone::Bad
    } else {
        Tone::Doubtful
    };

    let mut sentences = Vec::new();
    if !own.is_empty() {
        let context = json!({"classifier": focus.short_name, "failed": has_failed});
        sentences.push(say("summary_unmet", context));
        sentences.push(what_is_unmet(focus, &own));
    }
    if comparison.is_some_and(|comparison| update::has_failed(focus, comparison)) {
        sentences.push(term("summary_update_failed").into());
    }
    sentences.extend(contradicted);
    sentences.extend(focus.is_tuned().then(|| term("summary_tuned").into()));
    sentences.extend(unmet_by_others(&others));
    if !focus.study.results.passes() {
        let action = space.statement(&focus.study.report.action);
        sentences.extend(action.map(|text| say("summary_action", json!({"text": text}))));
    }

    if !sentences.is_empty() {
        writer.callout(tone, term("caution_title"), sentences.join(" "));
    }
}

/// A criterion that names no classifier bears on all of them.
fn bears_on(judgement: &Judgement, classifier: &str) -> bool {
    let named = judgement.criterion.classifier.as_deref();
    named.is_none_or(|name| name == classifier)
}

/// What the criteria are about, and their datasets unless all are the summary's.
fn what_is_unmet(focus: &Focus<'_>, unmet: &[&Judgement]) -> String {
    let criteria = || unmet.iter().map(|judgement| &judgement.criterion);
    let topics = criteria().map(|it| say("summary_requirement", json!({"metric": it.metric})));
    let is_elsewhere = criteria().any(|criterion| criterion.dataset != focus.dataset);
    let datasets = criteria().map(|it| format!("\"{}\"", shortened(&it.dataset)));

    let context = json!({
        "topics": distinct(topics),
        "datasets": is_elsewhere.then(|| distinct(datasets)),
    });
    say("summary_unmet_topics", context)
}

fn unmet_by_others(unmet: &[&Judgement]) -> Option<String> {
    let named = unmet.iter().flat_map(|it| &it.criterion.classifier);
    let context = json!({
        "classifiers": distinct(named.map(|name| shortened(name))),
        "failed": unmet.iter().all(|it| it.verdict == Verdict::NotMet),
    });
    (!unmet.is_empty()).then(|| say("summary_unmet_by_others", context))
}

fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut names: Vec<String> = names.collect();
    names.sort_unstable();
    names.dedup();
    names
}
