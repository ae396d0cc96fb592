//! The thresholds that the laboratory's own variants support.

use std::collections::HashSet;

use serde_json::json;

use super::calibration_findings::{against_bands, cutoff, finding, why_no_fit};
use super::calibration_policy::PolicyOffers;
use super::ratios::both_classes;
use super::{calibration_figure, room};
use crate::report::codes;

use crate::model::results::{CalibratedGroup, Calibration};

use crate::model::settings::{CalibrationSettings, Predictor};
use crate::model::strength::{FEWEST_IN_CLASS, LEVELS};
use crate::report::Wording;
use crate::report::document::{Cell, Table, Tone, row};
use crate::report::fixed::{say, term};
use crate::report::format::{self, DASH};
use crate::report::validation::ranking::{self, MOST_CURVES};
use crate::report::validation::study::{MOST_FINDINGS, Validation};
use crate::report::writer::{Listing, Shows, Writer};
use crate::stats::clustered::FEWEST_CLUSTERS;

/// So many datasets' thresholds fit across a page.
const DATASETS_ACROSS: usize = 3;
const MOST_GROUPS: usize = 24;

/// Adds the local calibration.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    let settings = &study.plan.calibration;
    if !settings.predictors.is_empty() {
        writer.heading("calibration_heading");
    }
    let is_withdrawn = study.results.has_window_thresholds();
    if is_withdrawn {
        let text = term("calibration_withdrawn").into();
        writer.callout(Tone::Bad, term("calibration_withdrawn_title"), text);
    }

    let calibrated: Vec<&str> = settings.predictors.iter().map(String::as_str).collect();
    let shown = ranking::leading(study, &calibrated, MOST_CURVES);
    let mut offers = PolicyOffers::new(study);
    for name in &shown {
        if let Some(predictor) = study.plan.predictor(name) {
            write_predictor(writer, study, predictor, &mut offers);
        }
    }

    if let Some(calibration) = study.results.calibration.first() {
        let more = calibrated.len() - shown.len();
        room::note_the_rest(writer, study, more, "tables/calibration.csv");
        if !is_withdrawn {
            writer.note("calibration_rule", json!({"genes": FEWEST_CLUSTERS}));
        }
        method_note(writer, settings, calibration.constant);
    }
}

fn write_predictor(
    writer: &mut Writer<'_>,
    study: Validation<'_>,
    predictor: &Predictor,
    offers: &mut PolicyOffers<'_>,
) {
    let shown = room::shown_datasets(study);
    let all = study.results.calibration.iter();
    let mut calibrations: Vec<&Calibration> = all
        .filter(|calibration| calibration.predictor == predictor.name)
        .filter(|calibration| shown.contains(&calibration.dataset.as_str()))
        .collect();
    let datasets = study.datasets_by_prominence();
    calibrations.sort_by_key(|calibration| {
        datasets
            .iter()
            .position(|name| *name == calibration.dataset)
    });

    writer.finding(&findings(writer.wording, study, &calibrations));
    calibration_figure::write(writer, study, predictor, &calibrations);
    for side_by_side in calibrations.chunks(DATASETS_ACROSS) {
        thresholds_table(writer, predictor, side_by_side);
    }
    let explained = calibrations.iter().take(MOST_FINDINGS);
    writer.list(
        explained
            .filter_map(|calibration| against_bands(study, calibration))
            .collect(),
    );

    if study.plan.calibration.window_bound {
        writer.look_up("look_up_window", |writer| {
            window_table(writer, study, predictor, &calibrations)
        });
    }
    writer.look_up("look_up_groups", |writer| {
        groups_table(writer, predictor, &calibrations);
        small_genes_note(writer, &calibrations);
    });
    writer.look_up("look_up_calibrated_policies", |writer| {
        offers.write(writer, predictor, &calibrations)
    });
}

fn findings(
    wording: &Wording<'_>,
    study: Validation<'_>,
    calibrations: &[&Calibration],
) -> Vec<String> {
    let first_few = calibrations.iter().take(MOST_FINDINGS);
    first_few
        .filter_map(|calibration| finding(wording, study, calibration))
        .collect()
}

/// Each level's threshold in the predictor's bands, beside those that a few datasets support.
fn thresholds_table(writer: &mut Writer<'_>, predictor: &Predictor, calibrations: &[&Calibration]) {
    let mut wholes = calibrations.iter().map(|calibration| &calibration.whole);
    if wholes.all(CalibratedGroup::has_too_few) {
        return;
    }

    let bands_column = match &predictor.evidence {
        Some(bands) if !bands.published => "calibration_laboratory_column",
        _ => "calibration_published_column",
    };
    let local_columns = calibrations.iter().map(|calibration| {
        let context = json!({"dataset": calibration.dataset});
        say("calibration_local_column", context)
    });
    let levels = LEVELS.into_iter().rev();
    let table = Table::titled("calibration_level_columns")
        .with_columns(bands_column)
        .with_numbers(local_columns)
        .with_rows(levels.map(|points| threshold_row(predictor, points, calibrations)));

    let context = json!({"predictor": predictor.name});
    let listing = Listing::new("calibration_caption", table).context(context);
    let datasets = calibrations.iter().map(|it| it.dataset.as_str());
    writer.backing(
        Shows::Thresholds,
        &Vec::from_iter(datasets.chain([&*predictor.name])),
    );
    writer.table(listing.uncut());
}

fn threshold_row(predictor: &Predictor, points: i8, calibrations: &[&Calibration]) -> Vec<Cell> {
    let band = predictor.bands().iter().find(|band| band.points == points);
    let band_cutoff = band.map_or(DASH.into(), |band| format::cutoff(band.rule));

    let mut row = row![format::level(points), format::points(points), band_cutoff];
    for calibration in calibrations {
        row.push(local_cell(predictor, &calibration.whole, points));
    }
    row
}

fn local_cell(predictor: &Predictor, group: &CalibratedGroup, points: i8) -> Cell {
    match group.levels.iter().find(|level| level.points == points) {
        None => term("calibration_too_few").into(),
        Some(level) if !level.supported => term("calibration_not_supported").into(),
        Some(level) => {
            let context = json!({"counts": both_classes(level.beyond)});
            Cell::from(cutoff(predictor, level.points, level.bound_threshold))
                .detail(say("calibration_beyond", context))
        }
    }
}

/// The published method's thresholds, beside those that are supported.
fn window_table(
    writer: &mut Writer<'_>,
    study: Validation<'_>,
    predictor: &Predictor,
    calibrations: &[&Calibration],
) {
    let mut rows = Vec::new();
    for calibration in calibrations {
        for level in calibration.whole.levels.iter().rev() {
            let thresholds = [level.threshold, level.window_bound, level.bound_threshold];
            if thresholds.iter().any(Option::is_some) {
                let mut row = row![&calibration.dataset, format::level(level.points)];
                row.extend(
                    thresholds.map(|from| Cell::from(cutoff(predictor, level.points, from))),
                );
                rows.push(row);
            }
        }
    }

    let table = Table::titled("calibration_window_columns").with_rows(rows);
    let resamples = study.plan.calibration.resamples;
    writer.table(
        Listing::new("calibration_window_caption", table)
            .context(json!({"predictor": predictor.name, "resamples": resamples}))
            .whole_in("tables/calibration.csv"),
    );
}

/// Every stratum, and the genes that have enough variants. Groups with too few come last.
fn groups_table(writer: &mut Writer<'_>, predictor: &Predictor, calibrations: &[&Calibration]) {
    let mut groups = Vec::new();
    for calibration in calibrations {
        let listed = calibration.groups.iter();
        let listed = listed.filter(|group| !(group.is_gene && group.has_too_few()));
        groups.extend(listed.map(|group| (&calibration.dataset, group)));
    }
    groups.sort_by_key(|(_, group)| group.has_too_few());

    let rows = groups.into_iter().map(|(dataset, group)| {
        let levels = supported_levels(predictor, group);
        row![
            dataset,
            codes::stratum(&group.group),
            both_classes(group.scored),
            levels
        ]
    });
    let table = Table::titled("calibration_groups_columns").with_rows(rows);
    writer.table(
        Listing::new("calibration_groups_caption", table)
            .context(json!({"predictor": predictor.name}))
            .whole_in("tables/calibration_by_group.csv")
            .at_most(MOST_GROUPS),
    );
}

/// Such as "+2: ≥ 0.800; +1: ≥ 0.650".
fn supported_levels(predictor: &Predictor, group: &CalibratedGroup) -> String {
    if group.has_too_few() {
        return term("calibration_too_few").into();
    }
    if let Some(why) = group.no_fit {
        return say("calibration_no_fit", json!({"why": why_no_fit(why)}));
    }

    let mut levels = Vec::new();
    for level in group.levels.iter().rev().filter(|level| level.supported) {
        let points = format::points(level.points);
        levels.push(format!(
            "{points}:\u{a0}{}",
            cutoff(predictor, level.points, level.bound_threshold)
        ));
    }

    if levels.is_empty() {
        term("none").into()
    } else {
        levels.join("; ")
    }
}

/// Counts the genes that the table of groups leaves out. One in several datasets counts once.
fn small_genes_note(writer: &mut Writer<'_>, calibrations: &[&Calibration]) {
    let (mut small, mut calibrated) = (HashSet::new(), HashSet::new());
    let groups = calibrations.iter().flat_map(|it| &it.groups);
    for gene in groups.filter(|group| group.is_gene) {
        if gene.has_too_few() {
            small.insert(&gene.group);
        } else {
            calibrated.insert(&gene.group);
        }
    }

    let left_out = small.difference(&calibrated).count();
    if left_out > 0 {
        let context = json!({"count": left_out, "all": calibrated.is_empty()});
        writer.note("genes_too_few", context);
    }
}

/// `constant` is the likelihood ratio of very strong evidence at the stated prior.
fn method_note(writer: &mut Writer<'_>, settings: &CalibrationSettings, constant: f64) {
    let context = json!({
        "prior": settings.prior.to_string(),
        "constant": format::ratio(constant),
        "resamples": settings.resamples,
        "window": settings.window,
        "reference": settings.unlabelled,
        "fewest": FEWEST_IN_CLASS,
    });
    writer.note("calibration_method", context);
}
