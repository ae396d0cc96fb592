//! Where not to rely on the classifier, and what may flatter its figures.

use serde_json::json;

use super::focus::{Focus, group_name, shortened};
use super::frequencies::in_hundred;
use crate::model::dataset::Step;
use crate::model::metric::Metric;
use crate::model::results::Performance;
use crate::model::strength::FEWEST_IN_CLASS;
use crate::report::reading::{self, TypeCheck};
use crate::report::warnings::{self, Weight};
use crate::report::writer::Writer;
use crate::report::{Wording, fixed};

const SPLICE_PRESET: &str = "spliceai";

/// Adds the heading, and each caution that applies.
pub(super) fn write(writer: &mut Writer<'_>, focus: &Focus<'_>) {
    let wording = writer.wording;
    writer.heading("summary_cautions_heading");

    let cautions = [
        Some(scope(wording, focus)),
        other_types(focus),
        Some(wording.plain("summary_same_genes")),
        silence(wording, focus),
        weaker_strata(wording, focus),
        borderline_scores(wording, focus),
        frequency_counted_twice(wording, focus),
        few_variants(wording, focus),
        incomplete_cases(wording, focus),
        circular_labels(wording, focus),
        Some(other_limits(wording, focus)),
    ];
    writer.list(cautions.into_iter().flatten().collect());
}

fn scope(wording: &Wording<'_>, focus: &Focus<'_>) -> String {
    let mut inputs = focus.inputs().into_iter();
    let reads_splicing = inputs.any(|input| input.preset.as_deref() == Some(SPLICE_PRESET));

    let context = json!({"classifier": focus.short_name, "splicing": reads_splicing});
    wording.say("summary_scope", context)
}

fn other_types(focus: &Focus<'_>) -> Option<String> {
    let account = focus.study.results.account(focus.dataset)?;
    let is_in_doubt = TypeCheck::of(account) != TypeCheck::Whole;
    is_in_doubt.then(|| fixed::say("reading_summary_type", reading::type_context(account)))
}

fn silence(wording: &Wording<'_>, focus: &Focus<'_>) -> Option<String> {
    let counts = focus.performance.counts;
    let share = counts.no_calls() as f64 / counts.sizes().total() as f64;
    let block = match focus.policy() {
        Some(_) => "summary_no_evidence",
        None => "summary_silent",
    };
    let scored = focus
        .performance
        .get(Metric::Scored)
        .value
        .filter(|share| *share < 1.0);
    let context = json!({"count": in_hundred(share), "unscored": scored.map(|share| in_hundred(1.0 - share))});
    (share > 0.0).then(|| wording.say(block, context))
}

fn weaker_strata(wording: &Wording<'_>, focus: &Focus<'_>) -> Option<String> {
    let mut benchmarks = focus.study.results.benchmark.iter();
    let benchmark = benchmarks.find(|benchmark| benchmark.dataset == focus.dataset)?;

    let mut groups = Vec::new();
    // The first stratum is the whole dataset.
    for stratum in benchmark.strata.iter().skip(1) {
        let mut classifiers = stratum.classifiers.iter();
        let within = classifiers.find(|within| within.classifier == focus.classifier);
        if within.is_some_and(|within| is_clearly_weaker(within, focus.performance)) {
            groups.push(group_name(&stratum.stratum));
        }
    }

    (!groups.is_empty()).then(|| wording.say("summary_weaker", json!({"groups": groups})))
}

/// Whether, for either class, the stratum's whole interval lies below that of the whole dataset.
fn is_clearly_weaker(stratum: &Performance, whole: &Performance) -> bool {
    let is_below = |metric: Metric| match (stratum.get(metric).upper, whole.get(metric).lower) {
        (Some(stratum_at_best), Some(whole_at_worst)) => stratum_at_best < whole_at_worst,
        _ => false,
    };
    is_below(Metric::StrictSensitivity) || is_below(Metric::StrictSpecificity)
}

fn borderline_scores(wording: &Wording<'_>, focus: &Focus<'_>) -> Option<String> {
    let mut inputs = focus.inputs().into_iter();
    let has_scores = inputs.any(|input| input.rule.direction().is_some());
    has_scores.then(|| wording.plain("summary_borderline"))
}

fn frequency_counted_twice(wording: &Wording<'_>, focus: &Focus<'_>) -> Option<String> {
    let mut inputs = focus.inputs().into_iter();
    let user = inputs.find(|input| input.features.uses_frequency)?;
    let context = json!({"classifier": shortened(&user.name)});
    Some(wording.say("summary_frequency", context))
}

fn few_variants(wording: &Wording<'_>, focus: &Focus<'_>) -> Option<String> {
    let fewest = focus.performance.counts.sizes().fewest();
    (fewest < FEWEST_IN_CLASS).then(|| wording.plain("summary_few"))
}

fn incomplete_cases(wording: &Wording<'_>, focus: &Focus<'_>) -> Option<String> {
    let account = focus.study.results.account(focus.dataset)?;
    let removed = account.removed_by(Step::CompleteCases);
    (removed > 0).then(|| wording.say("summary_incomplete", json!({"count": removed})))
}

fn circular_labels(wording: &Wording<'_>, focus: &Focus<'_>) -> Option<String> {
    let planned = focus.study.plan.dataset(focus.dataset)?;
    let account = focus.study.results.account(focus.dataset)?;
    let is_circular = account.has_circular_labels(planned);
    is_circular.then(|| wording.plain("summary_circular"))
}

fn other_limits(wording: &Wording<'_>, focus: &Focus<'_>) -> String {
    let study = focus.study;
    let may_flatter = warnings::all(study.plan, study.results)
        .iter()
        .any(|warning| warning.weight < Weight::Limit);

    let context = json!({"warned": may_flatter, "simulated": study.plan.simulated()});
    wording.say("summary_other_limits", context)
}
