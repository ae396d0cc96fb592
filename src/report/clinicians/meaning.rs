//! What a result means: the evidence that it gives, and how many such variants are pathogenic.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::focus::Focus;
use super::frequencies::{in_hundred, range};
use super::levels::LevelTable;
use super::space::PageSpace;
use super::{answers, finder, rules, stretches};
use crate::model::metric::Metric;
use crate::model::results::Estimate;
use crate::model::rule::{Band, Rule};
use crate::model::settings::Predictor;
use crate::report::document::Block;
use crate::report::writer::Writer;
use crate::report::{fixed, format};

/// Adds the heading, the tables, and what their words mean.
pub(super) fn write(writer: &mut Writer<'_>, focus: &Focus<'_>, space: PageSpace) {
    writer.heading("summary_meaning_heading");
    supposition(writer, focus);

    if let Some(policy) = focus.policy() {
        rules::write(writer, focus, policy, space);
        explain_strengths(writer, focus);
    } else if let Some(predictor) = focus.predictor() {
        of_predictor(writer, focus, predictor);
    }
}

/// The prevalence at which the figures hold. A consensus has no table, so its figures are here.
fn supposition(writer: &mut Writer<'_>, focus: &Focus<'_>) {
    let is_tabled = focus.consensus_named(focus.classifier).is_none();
    let Some(prevalence) = focus.study.plan.benchmark.prevalence else {
        writer.text("summary_no_prevalence", json!({}));
        return;
    };

    let is_known = answers::reach_both_classes(focus.performance.counts);
    let value = |metric| predictive_value(focus.performance.get(metric)).filter(|_| is_known);
    let out_of = denominator(prevalence);
    let context = json!({
        "count": (prevalence * out_of).round() as usize,
        "out_of": out_of as usize,
        "damaging": value(Metric::Ppv),
        "tolerated": value(Metric::Npv),
        "tabled": is_tabled,
    });
    writer.text("summary_meaning", context);
}

fn of_predictor(writer: &mut Writer<'_>, focus: &Focus<'_>, predictor: &Predictor) {
    let bands = predictor.bands();
    let is_published = focus.study.plan.has_published_levels(focus.classifier);
    let is_at_odds = is_published && bands.iter().any(|band| strays(*band, &predictor.rule));
    let context = json!({
        "classifier": focus.short_name,
        "published": is_published,
        "left_out": is_at_odds,
    });

    if bands.is_empty() || is_at_odds {
        let mut table = answers::table(focus, &predictor.rule);
        table.caption = fixed::say("summary_answers_caption", context);
        finder::add_predictor(&mut table, predictor, answers::limits(&predictor.rule));
        writer.push(Block::Table(table));
        return;
    }

    let title = fixed::say("summary_score_column", json!({"program": focus.short_name}));
    let stretches = stretches::of_bands(bands);
    let rows = stretches.iter().map(|it| (it.points, it.scores()));
    let mut table = LevelTable { focus, rule: None }.of(title, rows.collect());
    table.caption = fixed::say("summary_bands_caption", context);

    let limits = stretches.iter().map(|stretch| stretch.limits()).collect();
    finder::add_predictor(&mut table, predictor, limits);
    writer.push(Block::Table(table));
    explain_strengths(writer, focus);
}

/// Whether a band holds a score to which the rule does not give the call that the band supports.
fn strays(band: Band, rule: &Rule) -> bool {
    let Rule::Score { pathogenic, benign } = *rule else {
        return true;
    };
    let supported = match band.points {
        1.. => pathogenic,
        _ => benign.unwrap_or(pathogenic.negated()),
    };
    band.rule.overlaps(supported.negated())
}

fn explain_strengths(writer: &mut Writer<'_>, focus: &Focus<'_>) {
    let levels = focus.study.plan.levels(focus.classifier);
    let sizes: BTreeSet<i8> = levels.iter().map(|points| points.abs()).collect();
    if sizes.is_empty() {
        return;
    }

    let strength = |points: &i8| json!({"points": points, "name": format::strength(*points)});
    let context = json!({"strengths": sizes.iter().map(strength).collect::<Vec<_>>()});
    writer.heading("summary_strength_heading");
    writer.text("summary_strength_words", context);
}

/// The smallest round number of variants of which a whole number are pathogenic.
fn denominator(prevalence: f64) -> f64 {
    const ROUND_NUMBERS: [f64; 3] = [100.0, 1000.0, 10_000.0];
    const LAST_RESORT: f64 = 1e6;
    const ROUNDING_ERROR: f64 = 1e-9;

    let is_whole = |count: f64| (count - count.round()).abs() < ROUNDING_ERROR;
    ROUND_NUMBERS
        .into_iter()
        .find(|variants| is_whole(prevalence * variants))
        .unwrap_or(LAST_RESORT)
}

fn predictive_value(estimate: &Estimate) -> Option<Value> {
    Some(json!({
        "right": in_hundred(estimate.value?),
        "likely": estimate.interval().map(range),
    }))
}
