//! How each classifier's calls compare with the labels.

mod findings;
mod genes;
mod tables;

use std::collections::BTreeSet;

use serde_json::json;

pub(super) use self::findings::{best, finding, gap_finding};
use super::forest;
use super::study::Validation;
use crate::model::metric::Metric;
use crate::model::results::{Benchmark, Estimate};
use crate::model::settings::Topic;
use crate::report::figure::Axis;
use crate::report::section::Section;
use crate::report::writer::Writer;
use crate::report::{Wording, codes, format};

/// The panels of the forest plot.
const PLOTTED: [Metric; 4] = [
    Metric::Sensitivity,
    Metric::Specificity,
    Metric::Mcc,
    Metric::Coverage,
];

/// Adds the benchmark section.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    let benchmarks = &study.results.benchmark;
    writer.section(Section::Benchmark);
    writer.finding(&opening(writer.wording, study));

    forest_figure(writer, study);
    for benchmark in benchmarks {
        let is_foremost = study.first_datasets().next() == Some(&benchmark.dataset);
        writer.look_up_unless(is_foremost, "look_up_calls", |writer| {
            tables::confusion(writer, benchmark)
        });
    }
    genes::write(writer, study);
    further_tables(writer, study);

    method_note(writer, benchmarks);
    writer.commentary(Topic::Benchmark);
}

fn further_tables(writer: &mut Writer<'_>, study: Validation<'_>) {
    let benchmarks = &study.results.benchmark;
    writer.look_up("look_up_strict", |writer| {
        tables::strict(writer, benchmarks)
    });
    writer.look_up("look_up_earlier_coverage", |writer| {
        tables::earlier_coverage(writer, study)
    });

    match study.plan.benchmark.prevalence {
        Some(prevalence) => writer.look_up("look_up_predictive", |writer| {
            tables::predictive_values(writer, study, prevalence)
        }),
        None => writer.note("no_prevalence", json!({})),
    }

    writer.look_up("look_up_differences", |writer| {
        tables::dataset_differences(writer, study)
    });
    for benchmark in benchmarks {
        writer.look_up("look_up_strata", |writer| {
            tables::strata(writer, study, benchmark)
        });
    }
}

fn opening(wording: &Wording<'_>, study: Validation<'_>) -> Vec<String> {
    let gap = gap_finding(wording, study);
    let datasets = study.foremost_datasets().into_iter();
    datasets
        .filter_map(|dataset| finding(wording, study, dataset))
        .chain(gap)
        .collect()
}

fn forest_figure(writer: &mut Writer<'_>, study: Validation<'_>) {
    let mut rows = Vec::new();
    for classifier in study.plan.classifiers() {
        let estimate =
            |metric: &Metric, dataset: &str| study.estimate(dataset, classifier, *metric);
        rows.push(forest::row(study, classifier, &PLOTTED, estimate));
    }

    let axes = PLOTTED.iter().map(|metric| axis(study, *metric)).collect();
    let parts = forest::plot(study, axes, rows).draw();
    writer.figure("benchmark", "forest_caption", json!({}), parts);
}

/// From 0 to 1, unless an MCC needs the rest of its range.
fn axis(study: Validation<'_>, metric: Metric) -> Axis {
    let needs_negatives = metric == Metric::Mcc && plots_a_negative_mcc(study);
    let low = if needs_negatives { -1.0 } else { 0.0 };
    Axis::linear(&format::heading(metric), low, 1.0)
}

fn plots_a_negative_mcc(study: Validation<'_>) -> bool {
    let plotted = forest::datasets(study);
    let benchmarks = study.results.benchmark.iter();
    benchmarks
        .filter(|benchmark| plotted.contains(&benchmark.dataset.as_str()))
        .flat_map(Benchmark::whole)
        .any(|performance| reaches_below_zero(performance.get(Metric::Mcc)))
}

fn reaches_below_zero(estimate: &Estimate) -> bool {
    let lowest = estimate.lower.or(estimate.value);
    lowest.is_some_and(|lowest| lowest < 0.0)
}

/// The method, with each reason for which some value or interval is undefined.
fn method_note(writer: &mut Writer<'_>, benchmarks: &[Benchmark]) {
    let reasons: BTreeSet<&str> = benchmarks
        .iter()
        .flat_map(Benchmark::whole)
        .flat_map(|performance| performance.metrics.values())
        .filter_map(|estimate| estimate.undefined.map(codes::undefined))
        .collect();
    writer.note("benchmark_method", json!({"undefined": reasons}));
}
