//! The specificity of each score when all are held to one sensitivity.

use serde_json::json;

use super::study::Validation;
use super::{forest, ranking};
use crate::model::results::{Carried, Estimate, FOLDS, Lead, Match, front_runner};
use crate::model::settings::{Plan, Topic};
use crate::report::document::{Cell, Table, Tone, row};
use crate::report::figure::Axis;
use crate::report::fixed::{say, term};
use crate::report::section::Section;
use crate::report::writer::{Listing, Writer};
use crate::report::{Wording, format};

/// The figure has a panel for each of the first few targets.
const MOST_TARGETS: usize = 3;
const MOST_PREDICTORS: usize = 10;
const MOST_ROWS: usize = 40;

/// Adds the section on matched thresholds.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    writer.section(Section::Matching);
    match study.results.matching.first() {
        Some(first) => write_results(writer, study, &first.target),
        None => writer.text("no_matching", json!({})),
    }
    writer.commentary(Topic::Matching);
}

fn write_results(writer: &mut Writer<'_>, study: Validation<'_>, first_target: &str) {
    let shown = ranking::leading(study, &study.scored_predictors(), MOST_PREDICTORS);
    let matches = study.results.matching.iter();
    let listed: Vec<&Match> = matches
        .filter(|matched| shown.contains(&matched.predictor.as_str()))
        .collect();

    writer.finding(&findings(writer.wording, study, first_target));
    let warning = term("warn_exploratory").into();
    writer.callout(Tone::Doubtful, term("matching_warning_title"), warning);

    forest_figure(writer, study);
    writer.look_up("look_up_thresholds", |writer| {
        thresholds_table(writer, study, &listed)
    });
    writer.look_up("look_up_carried", |writer| {
        carried_table(writer, study, &listed, first_target)
    });
    writer.note("matching_method", json!({}));

    let context = json!({
        "first_method": study.results.methods.get("matching") == Some(&1),
        "references": !study.plan.matching.reference.is_empty(),
        "rivals": study.scored_predictors().len() > 1,
    });
    writer.note("matching_rules", context);
}

/// Every target, as results name it: the sensitivities, then the reference classifiers.
pub(super) fn targets(plan: &Plan) -> Vec<String> {
    let sensitivities = plan.matching.sensitivity.iter().map(f64::to_string);
    sensitivities
        .chain(plan.matching.reference.clone())
        .collect()
}

/// Whether a target is a classifier, whose sensitivity is to be matched.
fn is_reference(plan: &Plan, target: &str) -> bool {
    plan.matching.reference.iter().any(|name| name == target)
}

fn findings(wording: &Wording<'_>, study: Validation<'_>, target: &str) -> Vec<String> {
    let datasets = study.foremost_datasets().into_iter();
    datasets
        .filter_map(|dataset| finding(wording, study, dataset, target))
        .collect()
}

/// Which predictor keeps the most specificity on a dataset, and whether clearly.
fn finding(
    wording: &Wording<'_>,
    study: Validation<'_>,
    dataset: &str,
    target: &str,
) -> Option<String> {
    let matches = study.results.matching.iter();
    let rivals = matches.filter(|matched| matched.dataset == dataset && matched.target == target);
    let best = front_runner(rivals.clone(), |matched| matched.tuned.specificity.value)?;
    let contestants = rivals.filter(|matched| matched.tuned.specificity.value.is_some());
    let lead = best.lead.as_ref().filter(|_| contestants.count() > 1);

    let context = json!({
        "dataset": dataset,
        "target": target,
        "reference": is_reference(study.plan, target),
        "predictor": best.predictor,
        // An override says "highest" unless this is set.
        "alone": !lead.is_some_and(Lead::is_clear),
        "specificity": format::inline(&best.tuned.specificity, format::rate),
        "cross_validated": format::maybe(best.cross_validated.specificity.value, format::rate),
    });
    Some(ranking::with_verdict(
        wording.say_of_figures("matching_finding", "matching_finding_in_part", context),
        lead.map(|lead| say("matching_lead", json!({"lead": lead}))),
    ))
}

fn forest_figure(writer: &mut Writer<'_>, study: Validation<'_>) {
    let mut targets = targets(study.plan);
    targets.truncate(MOST_TARGETS);

    let mut rows = Vec::new();
    for predictor in study.scored_predictors() {
        rows.push(forest::row(
            study,
            predictor,
            &targets,
            |target, dataset| tuned_specificity(study, dataset, predictor, target),
        ));
    }

    let axes = targets.iter().map(|target| axis(study.plan, target));
    let parts = forest::plot(study, axes.collect(), rows).draw();
    writer.figure("matching", "matching_figure_caption", json!({}), parts);
}

fn axis(plan: &Plan, target: &str) -> Axis {
    let context = json!({"target": target, "reference": is_reference(plan, target)});
    Axis::unit(&say("matching_axis", context))
}

fn tuned_specificity<'a>(
    study: Validation<'a>,
    dataset: &str,
    predictor: &str,
    target: &str,
) -> Option<&'a Estimate> {
    let matched = study.results.matching.iter().find(|matched| {
        matched.dataset == dataset && matched.predictor == predictor && matched.target == target
    })?;
    Some(&matched.tuned.specificity)
}

fn thresholds_table(writer: &mut Writer<'_>, study: Validation<'_>, listed: &[&Match]) {
    let rows = listed
        .iter()
        .map(|matched| threshold_row(study.plan, matched));
    let table = Table::titled("matching_columns").with_rows(rows);
    writer.table(
        Listing::new("matching_caption", table)
            .context(json!({"folds": FOLDS}))
            .whole_in("tables/matching.csv")
            .at_most(MOST_ROWS)
            .out_of(study.results.matching.len()),
    );
}

fn threshold_row(plan: &Plan, matched: &Match) -> Vec<Cell> {
    row![
        &matched.dataset,
        &matched.predictor,
        &matched.target,
        cutoff(plan, matched),
        format::cell(&matched.tuned.sensitivity, format::rate),
        format::cell(&matched.tuned.specificity, format::rate),
        format::cell(&matched.cross_validated.sensitivity, format::rate),
        format::cell(&matched.cross_validated.specificity, format::rate),
    ]
}

/// How the thresholds for one target do on the datasets that they were not tuned on.
fn carried_table(writer: &mut Writer<'_>, study: Validation<'_>, listed: &[&Match], target: &str) {
    let mut rows = Vec::new();
    for matched in listed.iter().filter(|matched| matched.target == target) {
        for carried in matched.carried.iter().take(MOST_ROWS - rows.len()) {
            rows.push(carried_row(study.plan, matched, carried));
        }
    }

    let matches = study.results.matching.iter();
    let table = Table::titled("matching_carried_columns").with_rows(rows);
    writer.table(
        Listing::new("carried_caption", table)
            .whole_in("tables/matching_carried.csv")
            .out_of(matches.map(|matched| matched.carried.len()).sum()),
    );
}

fn carried_row(plan: &Plan, matched: &Match, carried: &Carried) -> Vec<Cell> {
    row![
        &matched.predictor,
        &matched.target,
        &matched.dataset,
        &carried.dataset,
        cutoff(plan, matched),
        format::cell(&carried.rates.sensitivity, format::rate),
        format::cell(&carried.rates.specificity, format::rate),
    ]
}

/// The scores that a matched threshold calls pathogenic.
fn cutoff(plan: &Plan, matched: &Match) -> String {
    let predictor = plan.predictor(&matched.predictor);
    let direction = predictor.and_then(|predictor| predictor.rule.direction());

    match (direction, matched.threshold) {
        (Some(direction), Some(threshold)) => format::from_score(direction, threshold),
        _ => term("undefined").into(),
    }
}
