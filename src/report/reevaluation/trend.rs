//! How performance has gone from review to review, when more than two runs are given.

use serde_json::json;

use super::review::{Compared, Review};
use crate::model::Interval;
use crate::model::metric::Metric;
use crate::model::results::TrendPoint;
use crate::report::document::{Cell, Table, row};
use crate::report::figure::panels::{self, Layer, Panel};
use crate::report::figure::theme::{Marker, Stroke};
use crate::report::figure::values::Tip;
use crate::report::figure::{Axis, Key, LegendEntry};
use crate::report::fixed::{say, term};
use crate::report::format::{self, DASH};
use crate::report::section::Section;
use crate::report::writer::{Listing, Writer};

/// A panel and a column for each.
const METRICS: [Metric; 4] = [
    Metric::Sensitivity,
    Metric::Specificity,
    Metric::Auc,
    Metric::Coverage,
];

const MOST_FIGURES: usize = 4;
const MOST_LINES: usize = 8;
const MOST_ROWS: usize = 30;

const PANEL_COLUMNS: usize = 2;
const PANEL_HEIGHT: f64 = 95.0;
const INTERVAL_WIDTH: f64 = 0.6;
/// How far apart the lines are set, in runs, so that their intervals do not hide one another.
const LINE_SPACING: f64 = 0.05;

/// Adds the section, if there is a trend.
pub(super) fn write(writer: &mut Writer<'_>, review: Review<'_>) {
    let mut labelled = review.compared();
    labelled.retain(|compared| !compared.variants.watch_list);
    if labelled.is_empty() || review.comparison().trend.is_empty() {
        return;
    }

    writer.section(Section::Trend);
    finding(writer, review, labelled[0]);
    for dataset in datasets(&labelled).into_iter().take(MOST_FIGURES) {
        figure(writer, review, dataset, &labelled);
    }
    table(writer, review, &labelled);
}

/// One metric in each run that measured it, oldest first.
fn history<'a>(review: Review<'a>, compared: Compared<'_>, metric: Metric) -> Vec<&'a TrendPoint> {
    let points = review.comparison().trend.iter();
    points
        .filter(|point| point.dataset == compared.dataset)
        .filter(|point| point.classifier == compared.classifier && point.metric == metric)
        .collect()
}

fn finding(writer: &mut Writer<'_>, review: Review<'_>, leading: Compared<'_>) {
    let context = json!({
        "runs": review.origins.len(),
        "dataset": leading.dataset,
        "classifier": leading.classifier,
        "sensitivity": first_and_last(&history(review, leading, Metric::Sensitivity)),
        "specificity": first_and_last(&history(review, leading, Metric::Specificity)),
    });
    writer.finding(&[writer.wording.say_of_figures(
        "trend_finding",
        "trend_finding_in_part",
        context,
    )]);
}

fn first_and_last(history: &[&TrendPoint]) -> [String; 2] {
    [history.first(), history.last()]
        .map(|point| point.and_then(|point| point.estimate.value))
        .map(|value| format::maybe(value, format::rate))
}

/// Each once, in the order in which they first come.
fn datasets<'a>(labelled: &[Compared<'a>]) -> Vec<&'a str> {
    let mut datasets = Vec::new();
    for compared in labelled {
        if !datasets.contains(&compared.dataset) {
            datasets.push(compared.dataset);
        }
    }
    datasets
}

fn figure(writer: &mut Writer<'_>, review: Review<'_>, dataset: &str, labelled: &[Compared<'_>]) {
    let mut lines = labelled.to_vec();
    lines.retain(|compared| compared.dataset == dataset);
    let total = lines.len();
    lines.truncate(MOST_LINES);

    let mut panels = METRICS.map(|metric| panel(review, metric, &lines));
    panels[0].note = say("key_some", json!({"shown": lines.len(), "total": total}));
    let legend: Vec<LegendEntry> = lines
        .iter()
        .map(|line| line.classifier)
        .map(|classifier| Key::Line(review.stroke(classifier)).named(classifier))
        .collect();

    let drawing = panels::draw(&panels, PANEL_COLUMNS, PANEL_HEIGHT, &legend);
    let context = json!({"dataset": dataset});
    writer.figure("trend", "trend_figure_caption", context, [drawing]);
}

fn panel(review: Review<'_>, metric: Metric, lines: &[Compared<'_>]) -> Panel {
    let run_numbers = (1..=review.origins.len()).map(|run| run.to_string());
    let points = lines.iter().flat_map(|line| history(review, *line, metric));
    let values = points
        .map(|point| &point.estimate)
        .flat_map(|estimate| [estimate.lower, estimate.value, estimate.upper]);
    let mut panel = Panel::new(
        format::heading(metric),
        Axis::named(term("review_run_axis"), run_numbers.collect()),
        Axis::around("", values.flatten()),
    );

    let middle = (lines.len() - 1) as f64 / 2.0;
    for (position, line) in lines.iter().enumerate() {
        let offset = LINE_SPACING * (position as f64 - middle);
        let history = history(review, *line, metric);
        let stroke = review.stroke(line.classifier);
        panel.layers.extend(line_layers(&history, stroke, offset));
    }
    panel
}

/// The intervals, then the line with its markers, all moved right by `offset`.
fn line_layers(history: &[&TrendPoint], stroke: Stroke, offset: f64) -> Vec<Layer> {
    let interval_stroke = Stroke::solid(stroke.colour, INTERVAL_WIDTH);
    let mut layers = Vec::new();
    let mut path = Vec::new();

    for point in history {
        let x = point.run as f64 + offset;
        if let Some(Interval { lower, upper }) = point.estimate.interval() {
            layers.push(Layer::Line(vec![[x, lower], [x, upper]], interval_stroke));
        }
        if let Some(value) = point.estimate.value {
            path.push([x, value]);
            layers.push(Layer::Tip([x, value], tip(point)));
        }
    }

    layers.push(Layer::Line(path.clone(), stroke));
    layers.push(Layer::Markers(path, Marker::series(0), stroke.colour));
    layers
}

fn tip(point: &TrendPoint) -> Tip {
    let estimate = format::inline(&point.estimate, format::rate);
    Tip::about(format!("{}: {}", point.classifier, point.dataset))
        .with(term("review_run_axis"), point.run.to_string())
        .with(&format::heading(point.metric), estimate)
        .with(term("tip_size"), format::count(point.variants))
}

fn table(writer: &mut Writer<'_>, review: Review<'_>, labelled: &[Compared<'_>]) {
    let rows = labelled.iter().flat_map(|compared| rows(review, *compared));
    let table = Table::titled("review_trend_columns")
        .with_numbers(METRICS.map(format::heading))
        .with_rows(rows);

    writer.table(
        Listing::new("trend_caption", table)
            .whole_in("tables/trend.csv")
            .at_most(MOST_ROWS),
    );
}

/// A row for each run that has the classifier and the dataset.
fn rows(review: Review<'_>, compared: Compared<'_>) -> Vec<Vec<Cell>> {
    let histories = METRICS.map(|metric| history(review, compared, metric));

    let mut rows = Vec::new();
    // Every classifier has a sensitivity, so its history leaves out no run.
    for point in history(review, compared, Metric::Sensitivity) {
        let date = review.origins[point.run - 1].provenance.date;
        let mut cells = row![
            compared.label(),
            Cell::from(point.run.to_string()).detail(date.to_string()),
            point.version.as_deref().unwrap_or(DASH),
            format::count(point.variants),
        ];
        cells.extend(histories.iter().map(|history| cell_of(point.run, history)));
        rows.push(cells);
    }
    rows
}

fn cell_of(run: usize, history: &[&TrendPoint]) -> Cell {
    match history.iter().find(|point| point.run == run) {
        Some(point) => format::cell(&point.estimate, format::rate),
        None => format::absent("dash_not_in_run"),
    }
}
