//! Values with their intervals. A `style` is one of the functions that format a plain number.

use serde_json::json;

use super::DASH;
use super::numbers::{count, rate, ratio};
use crate::model::Interval;
use crate::model::metric::Metric;
use crate::model::results::{Estimate, Undefined};
use crate::report::codes;
use crate::report::document::Cell;
use crate::report::fixed::{say, term};
use crate::report::rich::{TextMark, marked};

/// How the values of a metric are written.
pub fn style(metric: Metric) -> fn(f64) -> String {
    if metric.is_count() {
        |value| count(value as usize)
    } else if metric.is_ratio() {
        ratio
    } else {
        rate
    }
}

/// A value, or the word for there being none, which a document's table shows as a dash.
pub fn maybe(value: Option<f64>, style: impl Fn(f64) -> String) -> String {
    value.map_or_else(|| term("undefined").into(), style)
}

/// Two limits with a dash between them, or a word where a dash would be read as a sign.
pub fn range(limits: Interval, style: impl Fn(f64) -> String) -> String {
    let (lower, upper) = (style(limits.lower), style(limits.upper));
    let is_signed = |limit: &str| limit.starts_with(['−', '+']);

    if is_signed(&lower) || is_signed(&upper) {
        say("from_to", json!({"from": lower, "to": upper}))
    } else {
        format!("{lower}–{upper}")
    }
}

/// An estimate's interval, which is empty if it has none.
pub fn interval(estimate: &Estimate, style: impl Fn(f64) -> String) -> String {
    estimate
        .interval()
        .map(|limits| range(limits, style))
        .unwrap_or_default()
}

/// A value above its interval, for a table.
pub fn cell(estimate: &Estimate, style: impl Fn(f64) -> String + Copy) -> Cell {
    match (estimate.value, estimate.undefined) {
        (None, None) => DASH.into(),
        (value, Some(why)) => Cell::from(maybe(value, style)).detail(reason(why)),
        (value, None) => Cell::from(maybe(value, style)).detail(interval(estimate, style)),
    }
}

/// The same for a metric that a classifier may lack, as all but the scores lack an AUC.
pub fn metric_cell(
    metric: Metric,
    estimate: Option<&Estimate>,
    style: impl Fn(f64) -> String + Copy,
) -> Cell {
    match estimate.filter(|it| it.value.is_some() || it.undefined.is_some()) {
        Some(estimate) => cell(estimate, style),
        None if metric == Metric::Auc => absent("dash_no_auc"),
        None => DASH.into(),
    }
}

/// A dash for what does not apply, with the fixed block that says why under its table.
pub fn absent(note: &str) -> Cell {
    Cell::from(DASH).detail(marked(&TextMark::Reason(term(note).into()), ""))
}

/// A value and its interval on one line, for a table that has the width.
pub fn line_cell(estimate: &Estimate, style: impl Fn(f64) -> String + Copy) -> Cell {
    let mut cell = cell(estimate, style);
    if estimate.interval().is_some() {
        (cell.text, cell.detail) = (inline(estimate, style), String::new());
    }
    cell
}

/// What a cell lacks, for the note under its table.
fn reason(why: Undefined) -> String {
    marked(&TextMark::Reason(codes::undefined(why).into()), "")
}

/// A value with its interval in brackets, for a sentence.
pub fn inline(estimate: &Estimate, style: impl Fn(f64) -> String + Copy) -> String {
    let value = maybe(estimate.value, style);
    match estimate.interval() {
        Some(limits) => format!("{value} ({})", range(limits, style)),
        None => value,
    }
}
