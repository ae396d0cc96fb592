//! The benchmark's tables, each with a row for a classifier and a column for a metric.

use std::cmp::Reverse;

use serde_json::json;

use crate::model::metric::Metric::{self, *};
use crate::model::results::{Benchmark, MetricDifference, Performance, StratumPerformance};
use crate::report::codes;
use crate::report::document::{Cell, Table, row};
use crate::report::fixed::{say, term};
use crate::report::format;
use crate::report::validation::ranking;
use crate::report::validation::study::Validation;
use crate::report::writer::{Listing, Shows, Writer};

const CONFUSION_METRICS: &[Metric] = &[
    Tp,
    Fn,
    Tn,
    Fp,
    Coverage,
    Sensitivity,
    Specificity,
    Mcc,
    LrPositive,
    LrNegative,
];
const STRICT_METRICS: &[Metric] = &[
    StrictSensitivity,
    StrictSpecificity,
    StrictMcc,
    StrictLrPositive,
    StrictLrNegative,
];
const PREDICTIVE_METRICS: &[Metric] = &[Ppv, Npv];
const DIFFERENCE_METRICS: &[Metric] = &[Coverage, Sensitivity, Specificity, Mcc, Auc];
const STRATUM_METRICS: &[Metric] = &[
    NPathogenic,
    NBenign,
    Coverage,
    Sensitivity,
    Specificity,
    Auc,
];

/// So many datasets' predictive values fit across a page.
const DATASETS_ACROSS: usize = 3;
const MOST_DATASET_PAIRS: usize = 3;
const MOST_STRATUM_ROWS: usize = 36;

const METRICS_FILE: &str = "tables/metrics.csv";

/// Every classifier's calls on one dataset.
pub(super) fn confusion(writer: &mut Writer<'_>, benchmark: &Benchmark) {
    let classifiers = benchmark.whole();
    let rows = classifiers.iter().map(|performance| {
        let name = row![&performance.classifier];
        [name, cells(performance, CONFUSION_METRICS)].concat()
    });
    let table = metrics_table("benchmark_classifier_column", CONFUSION_METRICS).with_rows(rows);

    let sizes = classifiers
        .first()
        .map(|performance| performance.counts.sizes())
        .unwrap_or_default();
    let context = json!({
        "dataset": benchmark.dataset,
        "pathogenic": sizes.pathogenic,
        "benign": sizes.benign,
    });
    let listing = Listing::new("confusion_caption", table).context(context);
    writer.backing(Shows::Calls, &[&benchmark.dataset]);
    writer.table(listing.uncut());
}

/// The classifiers that leave some variants without a call, with each missing call as wrong.
pub(super) fn strict(writer: &mut Writer<'_>, benchmarks: &[Benchmark]) {
    let mut rows = Vec::new();
    for benchmark in benchmarks {
        for performance in benchmark.whole() {
            if performance.counts.no_calls() > 0 {
                rows.push(strict_row(&benchmark.dataset, performance));
            }
        }
    }

    let table = metrics_table("benchmark_strict_columns", STRICT_METRICS).with_rows(rows);
    writer.backing(Shows::MissingCalls, &[]);
    writer.table(Listing::new("strict_caption", table).whole_in(METRICS_FILE));
}

fn strict_row(dataset: &str, performance: &Performance) -> Vec<Cell> {
    let no_calls = |count: Metric, coverage: Metric| {
        let share = format::maybe(performance.get(coverage).value, format::percent);
        cell(performance, count).detail(say("benchmark_share_called", json!({"share": share})))
    };

    let mut row = row![
        dataset,
        &performance.classifier,
        no_calls(NoCallPathogenic, CoveragePathogenic),
        no_calls(NoCallBenign, CoverageBenign),
    ];
    row.extend(cells(performance, STRICT_METRICS));
    row
}

/// The coverage before each filter that dropped variants for having no row in a joined file.
pub(super) fn earlier_coverage(writer: &mut Writer<'_>, study: Validation<'_>) {
    let coverages = study.results.earlier_coverage.iter().flatten();
    let rows = coverages.map(|earlier| {
        row![
            &earlier.dataset,
            &earlier.column,
            &earlier.classifier,
            format::count(earlier.variants),
            format::count(earlier.called),
            format::percent(earlier.coverage())
        ]
    });

    let table = Table::titled("reading_earlier_coverage_columns").with_rows(rows);
    writer.table(
        Listing::new("earlier_coverage_caption", table).whole_in("tables/earlier_coverage.csv"),
    );
}

/// PPV and NPV at the stated prevalence, in as many tables as the datasets need.
pub(super) fn predictive_values(writer: &mut Writer<'_>, study: Validation<'_>, prevalence: f64) {
    for datasets in study.measured_datasets().chunks(DATASETS_ACROSS) {
        let mut table = Table::titled("benchmark_classifier_column");
        for dataset in datasets {
            let title = |metric: &Metric| format!("{}, {dataset}", column_title(*metric));
            table = table.with_numbers(PREDICTIVE_METRICS.iter().map(title));
        }

        let classifiers = study.plan.classifiers().into_iter();
        let rows = classifiers.map(|classifier| predictive_row(study, classifier, datasets));
        writer.backing(Shows::PredictiveValues, datasets);
        writer.table(
            Listing::new("predictive_caption", table.with_rows(rows))
                .context(json!({"prevalence": format::exact_percent(prevalence)}))
                .whole_in(METRICS_FILE),
        );
    }
}

fn predictive_row(study: Validation<'_>, classifier: &str, datasets: &[&str]) -> Vec<Cell> {
    let mut row = row![classifier];
    for dataset in datasets {
        if let Some(performance) = study.results.performance(dataset, classifier) {
            row.extend(cells(performance, PREDICTIVE_METRICS));
        }
    }
    row
}

/// A table for each of the next few datasets against the first.
pub(super) fn dataset_differences(writer: &mut Writer<'_>, study: Validation<'_>) {
    // The pairs that hold the first dataset come before the others.
    let later_datasets = study.measured_datasets().len().saturating_sub(1);
    let pairs = study.results.dataset_differences.iter();

    for pair in pairs.take(later_datasets.min(MOST_DATASET_PAIRS)) {
        let rows = pair
            .differences
            .chunk_by(|left, right| left.classifier == right.classifier)
            .map(difference_row);
        let table = metrics_table("benchmark_classifier_column", DIFFERENCE_METRICS);

        let context = json!({
            "first": pair.first,
            "second": pair.second,
            "more": later_datasets > 1,
        });
        writer.table(
            Listing::new("differences_caption", table.with_rows(rows))
                .context(context)
                .whole_in("tables/dataset_differences.csv"),
        );
    }
}

/// From the changes in one classifier's metrics, of which there is at least one.
fn difference_row(changes: &[MetricDifference]) -> Vec<Cell> {
    let mut row = row![&changes[0].classifier];
    for metric in DIFFERENCE_METRICS {
        let change = changes.iter().find(|change| change.metric == *metric);
        let difference = change.map(|change| &change.difference);
        row.push(format::metric_cell(*metric, difference, format::change));
    }
    row
}

/// One dataset's strata, each with as many of the leading classifiers as there is room for.
pub(super) fn strata(writer: &mut Writer<'_>, study: Validation<'_>, benchmark: &Benchmark) {
    // The first stratum is the whole dataset.
    let mut strata: Vec<&StratumPerformance> = benchmark.strata.iter().skip(1).collect();
    if strata.len() > MOST_STRATUM_ROWS {
        strata.sort_by_key(|stratum| Reverse(stratum_size(stratum)));
    }

    let classifiers = study.plan.classifiers();
    let room = (MOST_STRATUM_ROWS / strata.len().max(1)).max(1);
    let shown = ranking::leading(study, &classifiers, room);
    let rows = strata
        .iter()
        .take(MOST_STRATUM_ROWS)
        .flat_map(|stratum| stratum_rows(stratum, &shown));

    let table = metrics_table("benchmark_strata_columns", STRATUM_METRICS).with_rows(rows);
    writer.backing(Shows::Strata, &[&benchmark.dataset]);
    writer.table(
        Listing::new("strata_caption", table)
            .context(json!({"dataset": benchmark.dataset}))
            .whole_in(METRICS_FILE)
            .at_most(MOST_STRATUM_ROWS)
            .out_of(strata.len() * classifiers.len()),
    );
}

fn stratum_size(stratum: &StratumPerformance) -> usize {
    let any_classifier = stratum.classifiers.first();
    any_classifier.map_or(0, |performance| performance.counts.sizes().total())
}

fn stratum_rows(stratum: &StratumPerformance, shown: &[&str]) -> Vec<Vec<Cell>> {
    let mut rows = Vec::new();
    for performance in &stratum.classifiers {
        if shown.contains(&performance.classifier.as_str()) {
            let names = row![codes::stratum(&stratum.stratum), &performance.classifier];
            rows.push([names, cells(performance, STRATUM_METRICS)].concat());
        }
    }
    rows
}

/// A table with the columns that a fixed block lists, and then one for each metric.
fn metrics_table(first_columns: &str, metrics: &[Metric]) -> Table {
    Table::titled(first_columns).with_numbers(metrics.iter().copied().map(column_title))
}

/// A metric's heading, which is cut short for a count.
fn column_title(metric: Metric) -> String {
    let block = match metric {
        Tp => "benchmark_column_tp",
        Fn => "benchmark_column_fn",
        Tn => "benchmark_column_tn",
        Fp => "benchmark_column_fp",
        NPathogenic => "benchmark_column_pathogenic",
        NBenign => "benchmark_column_benign",
        _ => return format::heading(metric),
    };
    term(block).into()
}

fn cells(performance: &Performance, metrics: &[Metric]) -> Vec<Cell> {
    let metrics = metrics.iter();
    metrics.map(|metric| cell(performance, *metric)).collect()
}

fn cell(performance: &Performance, metric: Metric) -> Cell {
    format::metric_cell(metric, Some(performance.get(metric)), format::style(metric))
}
