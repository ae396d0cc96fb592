//! ROC and precision-recall curves: a panel for each dataset, with a line for each predictor.

use serde_json::json;

use crate::model::metric::Metric;
use crate::model::results::{Curves, Discrimination};
use crate::report::figure::panels::{self, Layer, Panel};
use crate::report::figure::theme::{GREY, Stroke};
use crate::report::figure::values::{Trace, TraceSpread, counted_share};
use crate::report::figure::{Axis, Drawing, Key};
use crate::report::fixed::{say, term};
use crate::report::format;
use crate::report::validation::sizes::{self, scored_variants};
use crate::report::validation::strokes;
use crate::report::validation::study::Validation;
use crate::stats::partition::Point;

/// The parts of the figure of the `shown` predictors' ROC curves.
pub(super) fn draw_roc(study: Validation<'_>, shown: &[&str]) -> Vec<Drawing> {
    draw(study, shown, |dataset| roc_panel(study, dataset, shown))
}

/// The parts of the figure of their precision-recall curves.
pub(super) fn draw_precision_recall(
    study: Validation<'_>,
    shown: &[&str],
    prevalence: f64,
) -> Vec<Drawing> {
    draw(study, shown, |dataset| {
        precision_panel(study, dataset, shown, prevalence)
    })
}

fn draw(
    study: Validation<'_>,
    shown: &[&str],
    panel: impl Fn(&Discrimination) -> Panel,
) -> Vec<Drawing> {
    let counted = |discrimination: &Discrimination| Panel {
        note: sizes::of_scored(shown_curves(discrimination, shown)),
        ..panel(discrimination)
    };
    let panels: Vec<Panel> = study.results.discrimination.iter().map(counted).collect();
    panels::draw_squares(&panels, &[])
}

fn roc_panel(study: Validation<'_>, discrimination: &Discrimination, shown: &[&str]) -> Panel {
    let dataset = &discrimination.dataset;
    let mut panel = Panel::new(
        dataset,
        Axis::unit(term("discrimination_false_positive_axis")),
        Axis::unit(&format::heading(Metric::Sensitivity)),
    );

    let chance = vec![[0.0, 0.0], [1.0, 1.0]];
    let faint = Stroke::solid(GREY.tint(0.5), 0.5);
    panel.layers.push(Layer::Line(chance, faint));

    for curves in shown_curves(discrimination, shown) {
        let predictor = &curves.predictor;
        let auc = study
            .estimate(dataset, predictor, Metric::Auc)
            .map(|auc| format::inline(auc, format::rate));
        let detail = say("key_roc", json!({"auc": auc}));
        add_curve(&mut panel, study, predictor, &curves.roc, detail);
        panel.layers.push(roc_trace(study, dataset, curves));
    }
    panel
}

fn precision_panel(
    study: Validation<'_>,
    discrimination: &Discrimination,
    shown: &[&str],
    prevalence: f64,
) -> Panel {
    let mut panel = Panel::new(
        &discrimination.dataset,
        Axis::unit(term("discrimination_recall_axis")),
        Axis::unit(term("discrimination_precision_axis")),
    );

    let chance = Layer::Horizontal(prevalence, String::new());
    panel.layers.push(chance);

    for curves in shown_curves(discrimination, shown) {
        let predictor = &curves.predictor;
        let average = curves.average_precision.map(format::rate);
        let detail = say("key_precision", json!({"average": average}));
        add_curve(
            &mut panel,
            study,
            predictor,
            &curves.precision_recall,
            detail,
        );
        let trace = precision_trace(study, &discrimination.dataset, curves);
        panel.layers.push(trace);
    }
    panel
}

/// With its entry in the legend, in which the name is followed by `detail`, or by why there is no
/// line.
fn add_curve(
    panel: &mut Panel,
    study: Validation<'_>,
    predictor: &str,
    points: &[Point],
    detail: String,
) {
    let detail = match points {
        [] => term("dash_no_curve").into(),
        _ => detail,
    };
    let stroke = strokes::of(study, predictor);
    panel.layers.push(Layer::Line(points.to_vec(), stroke));
    let entry = Key::Line(stroke).named(predictor);
    panel.legend.push(entry.followed_by(detail));
}

fn roc_trace(study: Validation<'_>, dataset: &str, curves: &Curves) -> Layer {
    let scored = scored_variants(curves);
    let titles = [Metric::Sensitivity, Metric::Specificity].map(format::heading);
    let mut trace = trace(dataset, curves, [&titles[0], &titles[1]]);

    for (point, &[alarms, recall]) in curves.roc.iter().enumerate() {
        let values = [
            threshold(study, curves, point),
            counted(recall, scored.pathogenic),
            counted(1.0 - alarms, scored.benign),
        ];
        trace.push([alarms, recall], &values);
    }
    Layer::Trace(trace)
}

fn precision_trace(study: Validation<'_>, dataset: &str, curves: &Curves) -> Layer {
    let pathogenic = scored_variants(curves).pathogenic;
    let titles = [
        term("discrimination_recall_axis"),
        term("discrimination_precision_axis"),
    ];
    let mut trace = trace(dataset, curves, titles);

    // The ROC curve's first point has no precision.
    for (&[recall, precision], point) in curves.precision_recall.iter().zip(1..) {
        let values = [
            threshold(study, curves, point),
            counted(recall, pathogenic),
            format::rate(precision),
        ];
        trace.push([recall, precision], &values);
    }
    Layer::Trace(trace)
}

/// With no points yet. Each will have its threshold, and then these two values.
fn trace(dataset: &str, curves: &Curves, [first, second]: [&str; 2]) -> Trace {
    let subject = format!("{}: {dataset}", curves.predictor);
    let labels = [term("tip_threshold"), first, second];
    Trace::new(TraceSpread::Curve, subject, &labels)
}

/// The rule that gives a point of the ROC curve. Empty for the first, and in an older run.
fn threshold(study: Validation<'_>, curves: &Curves, point: usize) -> String {
    let rule = || {
        let direction = study.plan.predictor(&curves.predictor)?.rule.direction()?;
        let score = curves.thresholds.get(point.checked_sub(1)?)?;
        Some(format::from_score(direction, *score))
    };
    rule().unwrap_or_default()
}

fn counted(share: f64, whole: usize) -> String {
    counted_share((share * whole as f64).round() as usize, whole, format::rate)
}

fn shown_curves<'a>(
    discrimination: &'a Discrimination,
    shown: &[&str],
) -> impl Iterator<Item = &'a Curves> {
    let all = discrimination.curves.iter();
    all.filter(|curves| shown.contains(&curves.predictor.as_str()))
}
