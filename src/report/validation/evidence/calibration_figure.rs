//! The figure of one predictor's local likelihood ratio, with a panel for each dataset.

use serde_json::json;

use super::ratios::RATIO_DECADES;
use crate::model::Interval;
use crate::model::results::{Calibration, LocalLevel, LocalPoint};
use crate::model::rule::Band;
use crate::model::settings::Predictor;
use crate::report::figure::panels::{self, Layer, Panel};
use crate::report::figure::theme::{Colour, GREY, INK, Marker, MarkerShape, Stroke};
use crate::report::figure::values::{Tip, Trace, TraceSpread};
use crate::report::figure::{Axis, Key, LegendEntry};
use crate::report::fixed::{say, term};
use crate::report::format;
use crate::report::validation::sizes;
use crate::report::validation::strokes;
use crate::report::validation::study::Validation;
use crate::report::writer::Writer;
use crate::stats::partition::Point;

/// Broad, so that a dashed curve stands out from the dashed levels.
const CURVE_WIDTH: f64 = 1.8;

const WINDOW: Stroke = Stroke::solid(GREY, 0.5);

const LOCAL_THRESHOLD: Marker = Marker {
    shape: MarkerShape::Circle,
    filled: true,
};
const BAND_THRESHOLD: Marker = Marker {
    shape: MarkerShape::Square,
    filled: false,
};

/// Adds the figure, without the datasets that have too few variants for a curve.
pub(super) fn write(
    writer: &mut Writer<'_>,
    study: Validation<'_>,
    predictor: &Predictor,
    calibrations: &[&Calibration],
) {
    let stroke = Stroke {
        width: CURVE_WIDTH,
        ..strokes::of(study, &predictor.name)
    };

    let is_of_window = study.results.has_window_thresholds();
    let panels: Vec<Panel> = calibrations
        .iter()
        .filter(|calibration| !calibration.whole.curve.is_empty())
        .map(|calibration| Panel {
            note: sizes::of_predictor(study, &calibration.dataset, &predictor.name),
            ..panel(predictor, calibration, stroke, is_of_window)
        })
        .collect();

    let legend = legend(predictor, stroke, is_of_window);
    let parts = panels::draw_squares(&panels, &legend);
    let context = json!({"predictor": predictor.name});
    writer.figure("calibration", "calibration_figure_caption", context, parts);
}

/// Where the thresholds are the window's, so are the curve and its bounds.
fn legend(predictor: &Predictor, stroke: Stroke, is_of_window: bool) -> Vec<LegendEntry> {
    let [curve, bounds] = [Key::Line(stroke), Key::Swatch(bounds_colour(stroke))];
    let mut legend = match is_of_window {
        true => vec![
            curve.named(term("calibration_key_ratio")),
            bounds.named(term("calibration_key_bounds")),
        ],
        false => vec![
            curve.named(term("calibration_key_fitted")),
            bounds.named(term("calibration_key_cautious")),
            Key::Line(WINDOW).named(term("calibration_key_window")),
        ],
    };

    legend.push(Key::Marker(LOCAL_THRESHOLD, INK).named(term("calibration_key_local")));
    if predictor.evidence.is_some() {
        let key = Key::Marker(BAND_THRESHOLD, GREY);
        legend.push(key.named(term("calibration_key_band")));
    }
    legend
}

fn bounds_colour(stroke: Stroke) -> Colour {
    stroke.colour.tint(0.25)
}

fn panel(
    predictor: &Predictor,
    calibration: &Calibration,
    stroke: Stroke,
    is_of_window: bool,
) -> Panel {
    let curve = &calibration.whole.curve;
    let levels = &calibration.whole.levels;
    let score_title = say(
        "calibration_score_axis",
        json!({"predictor": predictor.name}),
    );
    let mut panel = Panel::new(
        &calibration.dataset,
        Axis::around(&score_title, curve.iter().map(|point| point.score)),
        Axis::ratio(term("calibration_ratio_axis"), RATIO_DECADES),
    );

    let subject = format!("{}: {}", predictor.name, calibration.dataset);
    let layers = &mut panel.layers;
    let [ratio, lower, upper] = if is_of_window {
        of_window(curve)
    } else {
        of_fit(curve)
    };
    // Out along the lower bound, and back along the upper.
    let outline = lower.into_iter().chain(upper.into_iter().rev());
    layers.push(Layer::Area(outline.collect(), bounds_colour(stroke)));
    if !is_of_window {
        layers.push(Layer::Line(trace(curve, |point| point.lr), WINDOW));
    }
    let guide = |level: &LocalLevel| Layer::Horizontal(level.target, format::points(level.points));
    layers.extend(levels.iter().map(guide));

    layers.extend([
        Layer::Line(ratio, stroke),
        curve_values(subject.clone(), curve, is_of_window),
    ]);
    layers.extend(thresholds(&subject, predictor, levels));
    panel
}

/// Each score at which a `ratio` is defined, with that ratio.
fn trace(curve: &[LocalPoint], ratio: fn(&LocalPoint) -> Option<f64>) -> Vec<Point> {
    curve
        .iter()
        .filter_map(|point| Some([point.score, ratio(point)?]))
        .collect()
}

/// The fitted ratio, with its lower and upper bounds.
fn of_fit(curve: &[LocalPoint]) -> [Vec<Point>; 3] {
    [
        trace(curve, |point| Some(point.fitted?.lr)),
        trace(curve, |point| Some(point.fitted?.lower)),
        trace(curve, |point| Some(point.fitted?.upper)),
    ]
}

/// The same for the window.
fn of_window(curve: &[LocalPoint]) -> [Vec<Point>; 3] {
    [
        trace(curve, |point| point.lr),
        trace(curve, |point| point.lower),
        trace(curve, |point| point.upper),
    ]
}

fn curve_values(subject: String, curve: &[LocalPoint], is_of_window: bool) -> Layer {
    let labels = match is_of_window {
        true => [
            "tip_score",
            "calibration_key_ratio",
            "calibration_key_bounds",
        ],
        false => [
            "tip_score",
            "calibration_key_fitted",
            "calibration_key_cautious",
        ],
    };
    let read = |point: &LocalPoint| match is_of_window {
        true => Some((point.lr?, point.lower.zip(point.upper))),
        false => point
            .fitted
            .map(|fit| (fit.lr, Some((fit.lower, fit.upper)))),
    };
    let range = |(lower, upper)| format::range(Interval { lower, upper }, format::ratio);

    let mut trace = Trace::new(TraceSpread::Curve, subject, &labels.map(term));
    for point in curve {
        if let Some((ratio, bounds)) = read(point) {
            let bounds = bounds.map(range).unwrap_or_default();
            let values = [format::score(point.score), format::ratio(ratio), bounds];
            trace.push([point.score, ratio], &values);
        }
    }
    Layer::Trace(trace)
}

/// Where each of the predictor's bands starts, and then each supported level, on the line of the
/// ratio that it needs.
fn thresholds(subject: &str, predictor: &Predictor, levels: &[LocalLevel]) -> Vec<Layer> {
    let mut layers = Vec::new();
    let mut mark = |level: &LocalLevel, score: f64, (marker, colour), tip: Tip| {
        let place = [score, level.target];
        let tip = tip
            .with(term("tip_level"), format::level(level.points))
            .with(term("bands_key_target"), format::ratio(level.target));
        layers.push(Layer::Markers(vec![place], marker, colour));
        layers.push(Layer::Tip(place, tip));
    };

    for &Band { points, rule, .. } in predictor.bands() {
        if let Some(level) = levels.iter().find(|level| level.points == points) {
            let tip = Tip::about(subject).with(term("calibration_key_band"), format::cutoff(rule));
            mark(level, rule.limit, (BAND_THRESHOLD, GREY), tip);
        }
    }
    for level in levels.iter().filter(|level| level.supported) {
        if let Some(score) = level.bound_threshold {
            let tip = Tip::about(subject).with(term("calibration_key_local"), format::score(score));
            mark(level, score, (LOCAL_THRESHOLD, INK), tip);
        }
    }
    layers
}
