//! The figure of each change with its interval, against its margin.

use serde_json::json;

use super::review::{Compared, Review};
use crate::model::metric::Metric;
use crate::model::results::Difference;
use crate::report::figure::Axis;
use crate::report::figure::forest::{Forest, ForestRow};
use crate::report::fixed::{say, term};
use crate::report::format;
use crate::report::validation::mark;
use crate::report::writer::Writer;

/// A panel for each.
const METRICS: [Metric; 4] = [
    Metric::Sensitivity,
    Metric::Specificity,
    Metric::Auc,
    Metric::Coverage,
];

/// An axis runs at least this far each way, so that a tiny change does not fill it.
const LEAST_REACH: f64 = 0.01;
/// An axis is this much longer than it needs to be.
const ROOM: f64 = 1.1;

/// Adds the figure, with a row for each classifier that changed, if any did.
pub(super) fn write(writer: &mut Writer<'_>, review: Review<'_>) {
    let changed = review.changed();
    let rows = changed.iter().map(|compared| row(review, *compared));
    let forest = Forest {
        axes: METRICS.map(|metric| axis(metric, &changed)).into(),
        series: Vec::new(),
        rows: rows.collect(),
        neutral: Some(0.0),
        target_name: term("review_margin_key"),
    };

    writer.figure(
        "differences",
        "paired_figure_caption",
        json!({}),
        forest.draw(),
    );
}

fn row(review: Review<'_>, compared: Compared<'_>) -> ForestRow {
    let differences = METRICS.map(|metric| compared.results.difference(metric));
    let marks = differences.map(|difference| mark(&difference?.difference));

    ForestRow {
        label: compared.label(),
        colour: review.stroke(compared.classifier).colour,
        marks: marks.map(|mark| vec![mark]).into(),
        targets: differences.map(|difference| limit(difference?)).into(),
    }
}

/// The change below which the margin is broken.
fn limit(difference: &Difference) -> Option<f64> {
    difference.margin.map(|margin| -margin)
}

/// Centred on no change, and long enough for every interval and margin.
fn axis(metric: Metric, changed: &[Compared<'_>]) -> Axis {
    let furthest = changed
        .iter()
        .filter_map(|compared| compared.results.difference(metric))
        .flat_map(extremes)
        .map(f64::abs)
        .fold(LEAST_REACH, f64::max);

    let reach = furthest * ROOM;
    let title = say("axis_change", json!({"metric": format::metric(metric)}));
    Axis::linear(&title, -reach, reach)
}

/// The outermost values that are drawn for one difference.
fn extremes(difference: &Difference) -> impl Iterator<Item = f64> {
    let change = &difference.difference;
    let lowest = change.lower.or(change.value);
    let highest = change.upper.or(change.value);
    [lowest, highest, limit(difference)].into_iter().flatten()
}
