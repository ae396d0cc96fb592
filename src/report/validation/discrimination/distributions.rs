//! Histograms of the scores, with pathogenic variants above the axis and benign ones below.

use crate::model::results::Curves;
use crate::model::rule::ScoreRange;
use crate::model::{ByClass, Class, Interval};
use crate::report::figure::panels::{self, Layer, Panel};
use crate::report::figure::theme::{BENIGN, INK, PATHOGENIC, Stroke};
use crate::report::figure::values::{Trace, TraceSpread, counted_share};
use crate::report::figure::{Axis, Drawing, Key};
use crate::report::fixed::term;
use crate::report::format;
use crate::report::validation::sizes::{self, scored_variants};
use crate::report::validation::study::Validation;
use crate::stats::partition::Point;

const COLUMNS: usize = 2;

/// The height of each panel, and how many rows of them make one part of the figure.
struct HistogramSize {
    height: f64,
    rows: usize,
}

impl HistogramSize {
    fn of(panels: usize) -> Self {
        let (height, rows) = match panels {
            0..=2 => (140.0, 1),
            3..=4 => (105.0, 2),
            5..=8 => (75.0, 2),
            _ => (58.0, 3),
        };
        Self { height, rows }
    }
}

/// The vertical axis reaches at least this share of a class.
const LEAST_REACH: f64 = 0.05;
/// It reaches this far beyond the tallest bin.
const HEADROOM: f64 = 1.04;

const THRESHOLD: Stroke = Stroke {
    colour: INK,
    width: 0.8,
    dash: &[2.5, 1.5],
};

/// The parts of a figure with a panel for each `shown` predictor on each dataset.
pub(super) fn draw(study: Validation<'_>, shown: &[&str]) -> Vec<Drawing> {
    let histograms = histograms(study, shown);
    let legend = [
        Key::Swatch(PATHOGENIC).named(term("discrimination_key_pathogenic")),
        Key::Swatch(BENIGN).named(term("discrimination_key_benign")),
        Key::Line(THRESHOLD).named(term("discrimination_key_threshold")),
    ];

    let columns = histograms.len().clamp(1, COLUMNS);
    let HistogramSize { height, rows } = HistogramSize::of(histograms.len());
    histograms
        .chunks(rows * columns)
        .map(|part| panels::draw(part, columns, height, &legend))
        .collect()
}

/// By predictor, then dataset.
fn histograms(study: Validation<'_>, shown: &[&str]) -> Vec<Panel> {
    let mut panels = Vec::new();
    for predictor in shown {
        for discrimination in &study.results.discrimination {
            let mut all = discrimination.curves.iter();
            if let Some(curves) = all.find(|curves| curves.predictor == *predictor) {
                panels.push(histogram(study, &discrimination.dataset, curves));
            }
        }
    }
    panels
}

fn histogram(study: Validation<'_>, dataset: &str, curves: &Curves) -> Panel {
    let range = curves.range;
    let shares = shares_of_class(curves);
    let all_shares = shares.pathogenic.iter().chain(&shares.benign);
    let tallest = all_shares.copied().fold(LEAST_REACH, f64::max);

    let mut panel = Panel::new(
        panels::title_of_two(&curves.predictor, dataset),
        Axis::linear(term("discrimination_score_axis"), range.low, range.high),
        Axis::mirrored(term("discrimination_share_axis"), tallest * HEADROOM),
    );

    panel.note = sizes::of_scored([curves]);

    let downwards: Vec<f64> = shares.benign.iter().map(|share| -share).collect();
    panel.layers.extend([
        Layer::Area(outline(range, &shares.pathogenic), PATHOGENIC),
        Layer::Area(outline(range, &downwards), BENIGN),
        bin_trace(dataset, curves),
    ]);

    if let Some(predictor) = study.plan.predictor(&curves.predictor) {
        for threshold in predictor.rule.thresholds() {
            panel.layers.push(Layer::Vertical(threshold, THRESHOLD));
        }
    }
    panel
}

/// The share of each class's scored variants that falls in each bin.
fn shares_of_class(curves: &Curves) -> ByClass<Vec<f64>> {
    let scored = scored_variants(curves);
    ByClass::from_fn(|class| {
        let total = scored[class].max(1) as f64;
        let bins = curves.histogram.iter();
        bins.map(|bin| bin[class] as f64 / total).collect()
    })
}

fn bin_trace(dataset: &str, curves: &Curves) -> Layer {
    let subject = format!("{}: {dataset}", curves.predictor);
    let scored = scored_variants(curves);
    let labels = ["tip_scores", "tip_pathogenic", "tip_benign"].map(term);
    let mut trace = Trace::new(TraceSpread::Columns, subject, &labels);

    for (bin, counts) in curves.histogram.iter().enumerate() {
        let [lower, upper] =
            [bin, bin + 1].map(|it| edge(curves.range, curves.histogram.len(), it));
        let share = |class| counted_share(counts[class], scored[class], format::percent);
        let scores = format::range(Interval { lower, upper }, format::score);
        let values = [scores, share(Class::Pathogenic), share(Class::Benign)];
        trace.push([lower.midpoint(upper), 0.0], &values);
    }
    Layer::Trace(trace)
}

/// Where one of so many equal `bins` starts.
fn edge(ScoreRange { low, high }: ScoreRange, bins: usize, bin: usize) -> f64 {
    low + (high - low) * bin as f64 / bins as f64
}

/// The corners of the shape that equal bins of these `heights` make across a range.
fn outline(range: ScoreRange, heights: &[f64]) -> Vec<Point> {
    let edge = |bin: usize| edge(range, heights.len(), bin);

    let mut corners = Vec::new();
    for (bin, &height) in heights.iter().enumerate() {
        corners.extend([[edge(bin), height], [edge(bin + 1), height]]);
    }
    corners.extend([[range.high, 0.0], [range.low, 0.0]]);
    corners
}
