//! What page one says of the results, below the criteria.

use super::behind;
use super::room::Room;
use crate::report::Wording;
use crate::report::validation::study::Validation;
use crate::report::validation::{alternatives, benchmark, classes, consensus, cost, evidence};
use crate::report::writer::Writer;

/// With a policy in use, the page keeps to it: the predictors' own thresholds are not what the
/// laboratory applies.
pub fn write(writer: &mut Writer<'_>, study: Validation<'_>, room: Room) {
    let groups = match study.plan.policy_in_use() {
        Some(_) => vec![
            ("policy_holds_heading", whether_it_holds(study, room)),
            ("policy_change_heading", what_would_change(study, room)),
        ],
        None => vec![(
            "findings_heading",
            of_predictors(writer.wording, study, room),
        )],
    };

    for (heading, findings) in groups {
        if findings.iter().any(|finding| !finding.is_empty()) {
            writer.heading(heading);
            writer.list(findings);
        }
    }
}

/// On the foremost dataset at least, however tight the room.
fn whether_it_holds(study: Validation<'_>, room: Room) -> Vec<String> {
    let datasets = study.foremost_datasets().into_iter();
    let on = |dataset: &str| {
        let finding = evidence::policy_finding(study, dataset)?;
        Some(behind::policy(study, dataset, finding))
    };
    datasets
        .take(room.main_datasets.max(1))
        .filter_map(on)
        .collect()
}

fn what_would_change(study: Validation<'_>, room: Room) -> Vec<String> {
    let of_classes = classes::finding(study).map(|finding| behind::classes(study, finding));
    of_classes
        .into_iter()
        .chain(should_we_change(study, room))
        .collect()
}

fn should_we_change(study: Validation<'_>, room: Room) -> Vec<String> {
    behind::alternatives(study, alternatives::findings(study, room.candidates))
}

/// The sentences with which the later sections open, for the foremost datasets.
fn of_predictors(wording: &Wording<'_>, study: Validation<'_>, room: Room) -> Vec<String> {
    type Finding = fn(&Wording<'_>, Validation<'_>, &str) -> Option<String>;
    /// Where the laboratory names no more datasets than this.
    const USUAL_DATASETS: usize = 2;

    let mut datasets = study.foremost_datasets();
    let named = datasets.iter().filter(|name| study.is_named(name)).count();
    datasets.truncate(named.max(USUAL_DATASETS).min(room.main_datasets));
    let on_first = |most: usize, finding: Finding| {
        let sentence = |dataset: &&str| finding(wording, study, dataset);
        let first = datasets.iter().take(most);
        first.filter_map(sentence).collect::<Vec<_>>()
    };

    let mut findings = on_first(room.main_datasets, benchmark::finding);
    if !datasets.is_empty() {
        findings.extend(benchmark::gap_finding(wording, study));
    }
    let of_bands: Finding = |wording, study, dataset| {
        evidence::bands_finding(wording, study, dataset).map(|it| behind::bands(study, dataset, it))
    };
    findings.push(on_first(room.main_datasets, of_bands).join(" "));
    findings.extend(calibration_findings(wording, study, &datasets));
    let choices = datasets.iter().take(room.choice_datasets);
    findings.extend(choices.filter_map(|dataset| consensus::finding(study, dataset)));

    let has_rivals = study.plan.classifiers().len() > 1;
    if has_rivals {
        findings.extend(on_first(room.choice_datasets, cost::finding));
    }
    findings.extend(should_we_change(study, room));
    findings
}

/// The first few, by the order of the datasets and with the predictors in question first.
fn calibration_findings(
    wording: &Wording<'_>,
    study: Validation<'_>,
    datasets: &[&str],
) -> Vec<String> {
    const MOST_CALIBRATIONS: usize = 2;

    let mut calibrations = Vec::new();
    for dataset in datasets {
        let all = study.results.calibration.iter();
        calibrations.extend(all.filter(|calibration| calibration.dataset == *dataset));
    }
    calibrations.sort_by_key(|calibration| !study.is_in_question(&calibration.predictor));

    let first = calibrations.into_iter().take(MOST_CALIBRATIONS);
    first
        .filter_map(|calibration| {
            evidence::calibration_finding(wording, study, calibration)
                .map(|it| behind::calibration(calibration, it))
        })
        .collect()
}
