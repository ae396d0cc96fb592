//! Whether each evidence band holds on these variants.

use serde_json::{Value, json};

use super::band_verdicts::{BandTally, finding, ratio_needed};
use super::ratios::{RATIO_DECADES, both_classes, verdict_cell};
use super::{directions, policy_rules, room};
use crate::model::metric::Metric;
use crate::model::results::{BandResult, BandVerdict, BandedStratum, Evidence};
use crate::model::settings::Plan;
use crate::model::strength::FEWEST_IN_CLASS;
use crate::report::codes;
use crate::report::document::{Cell, Table, row};
use crate::report::figure::forest::{Forest, ForestRow};
use crate::report::figure::{Axis, Drawing};
use crate::report::fixed::{say, term};
use crate::report::validation::forest;
use crate::report::validation::ranking::{self, MOST_CURVES};
use crate::report::validation::study::Validation;
use crate::report::writer::{Listing, Shows, Writer};
use crate::report::{Wording, format};

/// So many datasets' verdicts fit across a page.
const DATASETS_ACROSS: usize = 2;
const MOST_STRATA: usize = 45;

/// Adds the check of each evidence band.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    if study.results.evidence.is_empty() {
        writer.text("no_bands", json!({}));
        return;
    }

    let shown = leading(study, &with_levels(study));
    let central = central(study, &shown);
    let others: Vec<&str> = (shown.iter().copied())
        .filter(|name| !central.contains(name))
        .collect();

    let of_policy = study
        .foremost_datasets()
        .into_iter()
        .filter_map(|name| policy_rules::finding(study, name));
    writer.finding(&of_policy.collect::<Vec<_>>());
    let of_bands = findings(writer.wording, study);
    match study.plan.policy_in_use() {
        Some(_) => writer.list(of_bands),
        None => writer.finding(&of_bands),
    }

    let all = study.results.evidence.iter();
    let (of_central, of_others): (Vec<&Evidence>, Vec<&Evidence>) =
        all.partition(|it| central.contains(&it.predictor.as_str()));
    figure_and_tables(writer, study, &central, &of_central);
    writer.look_up("look_up_bands", |writer| {
        figure_and_tables(writer, study, &others, &of_others)
    });
    room::note_the_rest(
        writer,
        study,
        with_levels(study).len() - shown.len(),
        "tables/bands.csv",
    );

    writer.look_up("look_up_evidence_given", |writer| {
        evidence_given_table(writer, &study.results.evidence)
    });
    writer.note("three_ratios", json!({}));
    writer.note("bands_method", json!({"fewest": FEWEST_IN_CLASS}));
    let mut all = study.results.evidence.iter();
    if all.any(|evidence| !evidence.directions().is_empty()) {
        writer.note("direction_method", json!({}));
    }
}

/// Of those `shown`, the few whose tables belong in the story: those in question, if any is.
fn central<'a>(study: Validation<'_>, shown: &[&'a str]) -> Vec<&'a str> {
    const MOST_CENTRAL: usize = 3;

    let mut central = shown.to_vec();
    if shown.iter().any(|name| study.is_in_question(name)) {
        central.retain(|name| study.is_in_question(name));
    }
    ranking::leading(study, &central, MOST_CENTRAL)
}

/// The levels of some `classifiers`, and the directions of all that have `results` here.
fn figure_and_tables(
    writer: &mut Writer<'_>,
    study: Validation<'_>,
    classifiers: &[&str],
    results: &[&Evidence],
) {
    if !classifiers.is_empty() {
        // The section's note counts those that neither figure shows.
        let context = json!({"shown": classifiers.len(), "total": classifiers.len()});
        writer.figure(
            "bands",
            "bands_figure_caption",
            context,
            draw(study, classifiers),
        );
    }
    directions::table(writer, results);

    let datasets = room::shown_datasets(study);
    for classifier in classifiers {
        for across in datasets.chunks(DATASETS_ACROSS) {
            bands_table(writer, study, classifier, across);
        }
        if let Some(policy) = study.plan.policy(classifier) {
            policy_rules::write(writer, study, policy, &datasets);
        }
    }
}

/// The policies, and then the predictors that have bands.
fn with_levels(study: Validation<'_>) -> Vec<&str> {
    let policies = study
        .plan
        .policies
        .iter()
        .map(|policy| policy.name.as_str());
    let predictors = study.plan.predictors.iter();
    let banded = predictors.filter(|predictor| predictor.evidence.is_some());
    policies
        .chain(banded.map(|predictor| predictor.name.as_str()))
        .collect()
}

/// Policies come first: they have no AUC to rank them by, and the laboratory asks about them.
fn leading<'a>(study: Validation<'_>, with_levels: &[&'a str]) -> Vec<&'a str> {
    let (policies, predictors) = with_levels.split_at(study.plan.policies.len());
    let policies = ranking::leading(study, policies, MOST_CURVES);
    let predictors = ranking::leading(study, predictors, MOST_CURVES - policies.len());
    [policies, predictors].concat()
}

fn findings(wording: &Wording<'_>, study: Validation<'_>) -> Vec<String> {
    study
        .first_datasets()
        .filter_map(|dataset| finding(wording, study, dataset))
        .collect()
}

/// How a predictor's band of so many points fares on a whole dataset.
fn band_result<'a>(
    study: Validation<'a>,
    dataset: &str,
    predictor: &str,
    points: i8,
) -> Option<&'a BandResult> {
    let bands = study.results.evidence(dataset, predictor)?.whole();
    bands.iter().find(|band| band.points == points)
}

/// A forest plot of every band's likelihood ratio, against the ratio that it needs.
fn draw(study: Validation<'_>, classifiers: &[&str]) -> Vec<Drawing> {
    let mut rows = Vec::new();
    for classifier in classifiers {
        for points in study.plan.levels(classifier).into_iter().rev() {
            rows.push(forest_row(study, classifier, points));
        }
    }

    let axis = Axis::ratio(&format::heading(Metric::BandLr), RATIO_DECADES);
    let plot = Forest {
        neutral: Some(1.0),
        target_name: term("bands_key_target"),
        ..forest::plot(study, vec![axis], rows)
    };
    plot.draw()
}

fn forest_row(study: Validation<'_>, predictor: &str, points: i8) -> ForestRow {
    let band_on = |dataset: &str| band_result(study, dataset, predictor, points);
    let ratio = |_: &Metric, dataset: &str| Some(&band_on(dataset)?.lr);

    // The target is the same on every dataset.
    let datasets = study.measured_datasets();
    let target = datasets.first().and_then(|first| band_on(first)?.target);

    ForestRow {
        label: format!("{predictor}: {}", format::level(points)),
        targets: vec![target],
        ..forest::row(study, predictor, &[Metric::BandLr], ratio)
    }
}

/// One classifier's levels, with their verdicts on each of a few `datasets`.
fn bands_table(
    writer: &mut Writer<'_>,
    study: Validation<'_>,
    classifier: &str,
    datasets: &[&str],
) {
    let Some(on_first) = study.results.evidence(datasets[0], classifier) else {
        return;
    };

    let mut table = Table::titled("bands_level_columns");
    for dataset in datasets {
        table = table
            .with_numbers([say("bands_counts_column", json!({"dataset": dataset}))])
            .with_columns("bands_verdict_columns");
    }
    let bands = on_first.whole().iter().rev();
    let rows = bands.map(|band| band_row(study, classifier, band, datasets));

    let (caption, context) = caption(study.plan, classifier);
    let listing = Listing::new(caption, table.with_rows(rows));
    writer.backing(Shows::Levels, &[datasets, &[classifier]].concat());
    writer.table(listing.context(context).uncut());
}

/// The block that captions a classifier's levels, with its values.
fn caption(plan: &Plan, classifier: &str) -> (&'static str, Value) {
    if let Some(policy) = plan.policy(classifier) {
        let context = json!({
            "policy": classifier,
            "in_use": plan.policy_in_use() == Some(policy),
            "tuned_on": policy.tuned_on,
        });
        return ("policy_levels_caption", context);
    }

    let bands = plan
        .predictor(classifier)
        .and_then(|it| it.evidence.as_ref());
    let context = json!({
        "predictor": classifier,
        "source": format::stated(&bands.and_then(|bands| bands.source.as_ref())),
        "published": plan.has_published_levels(classifier),
    });
    ("bands_caption", context)
}

fn band_row(
    study: Validation<'_>,
    classifier: &str,
    band: &BandResult,
    datasets: &[&str],
) -> Vec<Cell> {
    let predictor = study.plan.predictor(classifier);
    let scores = predictor.map(|predictor| format::band_scores(predictor.bands(), band.points));
    let level = Cell::from(format::level(band.points)).detail(scores.unwrap_or_default());

    let mut row = row![level, format::points(band.points), ratio_needed(band)];
    for dataset in datasets {
        if let Some(result) = band_result(study, dataset, classifier, band.points) {
            let ratio = format::cell(&result.lr, format::ratio);
            row.extend(row![
                both_classes(result.counts),
                ratio,
                band_verdict_cell(result)
            ]);
        }
    }
    row
}

/// Says so where the interval alone would seem to settle a band, and its counts do not.
fn band_verdict_cell(band: &BandResult) -> Cell {
    let limits = band.lr.interval().zip(band.target);
    let is_to_one_side = limits.is_some_and(|(it, needed)| it.lower > needed || it.upper < needed);

    let cell = verdict_cell(band.verdict);
    if is_to_one_side && band.verdict == Some(BandVerdict::Inconclusive) {
        cell.detail(term("bands_too_few_to_say"))
    } else {
        cell
    }
}

/// How often the bands give no evidence or the wrong kind: on each whole dataset, then on strata.
fn evidence_given_table(writer: &mut Writer<'_>, all: &[Evidence]) {
    let mut rows = Vec::new();
    for evidence in all {
        if let Some(whole) = evidence.strata.first() {
            rows.push(evidence_given_row(evidence, whole, ""));
        }
    }
    for evidence in all {
        let room = MOST_STRATA.saturating_sub(rows.len());
        for part in evidence.strata.iter().skip(1).take(room) {
            rows.push(evidence_given_row(
                evidence,
                part,
                &codes::stratum(&part.stratum),
            ));
        }
    }

    let table = Table::titled("bands_given_columns").with_rows(rows);
    writer.table(
        Listing::new("evidence_given_caption", table)
            .whole_in("tables/evidence_given.csv")
            .at_most(MOST_STRATA)
            .out_of(all.iter().map(|evidence| evidence.strata.len()).sum()),
    );
}

/// `detail` stands below the dataset's name.
fn evidence_given_row(evidence: &Evidence, stratum: &BandedStratum, detail: &str) -> Vec<Cell> {
    let tally = BandTally::of(&stratum.bands);
    row![
        Cell::from(&evidence.dataset).detail(detail),
        &evidence.predictor,
        format::cell(&stratum.no_evidence, format::percent),
        format::cell(&stratum.wrong_direction.pathogenic, format::percent),
        format::cell(&stratum.wrong_direction.benign, format::percent),
        format::count(tally.confirmed),
        format::count(tally.contradicted),
        format::count(tally.inconclusive),
    ]
}
