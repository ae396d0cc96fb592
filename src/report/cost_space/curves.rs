//! The cost space's curves: each classifier's cost against the price of errors, and its share
//! against the prevalence. Each figure has a panel for each dataset.

use super::named::{NamedSpace, model_name};
use super::order;
use crate::model::results::{CostModel, ErrorShares, SweptShares};
use crate::report::figure::panels::{self, Layer, Panel};
use crate::report::figure::theme::{Colour, Stroke};
use crate::report::figure::values::{Trace, TraceSpread};
use crate::report::figure::{Axis, Drawing, Key};
use crate::report::fixed::term;
use crate::report::format;
use crate::stats::partition::{Point, extent};

/// Past this many, curves hide one another, and the leading few are shown.
pub const MOST_CURVES: usize = 8;
/// A straight line gives its values at so many steps.
const PRICE_STEPS: u8 = 20;
/// The broad line under the cheapest classifier.
const ENVELOPE: Stroke = Stroke::solid(Colour(0xc9, 0xcf, 0xd5), 5.0);

/// Each classifier's cost, where only wrong calls are priced.
pub fn lines(spaces: &[NamedSpace<'_>]) -> Vec<Drawing> {
    let all: Vec<Panel> = spaces.iter().copied().filter_map(lines_panel).collect();
    panels::draw_squares(&all, &[])
}

/// Each classifier's share, at every prevalence.
pub fn sweeps(spaces: &[NamedSpace<'_>]) -> Vec<Drawing> {
    let all: Vec<Panel> = spaces.iter().copied().map(sweep_panel).collect();
    panels::draw_squares(&all, &[])
}

fn lines_panel(named: NamedSpace<'_>) -> Option<Panel> {
    let space = named.space;
    let partition = space.first(CostModel::Misc)?;
    let mut leading = order::by_share(partition);
    leading.truncate(MOST_CURVES);
    leading.sort_unstable();
    let shown: Vec<(usize, ErrorShares)> = leading
        .into_iter()
        .filter_map(|position| Some((position, partition.shares[position].cost?)))
        .collect();

    let highest = shown
        .iter()
        .map(|(_, errors)| errors.false_negative.max(errors.false_positive))
        .fold(0.01, f64::max);
    let mut panel = Panel::new(
        named.title_at(partition.prevalence),
        Axis::unit(term("cost_axis_false_alarm")),
        Axis::linear(term("cost_axis_expected"), 0.0, 1.05 * highest),
    );

    for share in &partition.shares {
        if let Some(errors) = share.cost.filter(|_| !share.corners.is_empty()) {
            let (from, to) = extent(&share.corners);
            panel
                .layers
                .push(Layer::Line(cost_line(errors, from, to), ENVELOPE));
        }
    }
    for (position, errors) in shown {
        let name = &space.classifiers[position].name;
        panel.series(name, cost_line(errors, 0.0, 1.0), Stroke::series(position));
        let subject = format!("{name}: {}", panel.title);
        panel.layers.push(line_trace(subject, errors));
    }
    panel
        .legend
        .push(Key::Line(ENVELOPE).named(term("cost_key_lowest")));
    Some(panel)
}

/// A classifier's expected cost, where a false alarm carries this share of the two errors' price.
fn cost_at(errors: ErrorShares, price: f64) -> Point {
    let cost = (1.0 - price) * errors.false_negative + price * errors.false_positive;
    [price, cost]
}

fn cost_line(errors: ErrorShares, from: f64, to: f64) -> Vec<Point> {
    vec![cost_at(errors, from), cost_at(errors, to)]
}

fn line_trace(subject: String, errors: ErrorShares) -> Layer {
    let labels = [term("cost_axis_false_alarm"), term("cost_axis_expected")];
    let mut trace = Trace::new(TraceSpread::Curve, subject, &labels);
    for step in 0..=PRICE_STEPS {
        let [price, cost] = cost_at(errors, f64::from(step) / f64::from(PRICE_STEPS));
        trace.push(
            [price, cost],
            &[format::fixed(price, 2), format::ratio(cost)],
        );
    }
    Layer::Trace(trace)
}

fn sweep_trace(subject: String, points: &[Point]) -> Layer {
    let labels = [term("tip_prevalence"), term("cost_axis_share")];
    let mut trace = Trace::new(TraceSpread::Curve, subject, &labels);
    for point in points {
        trace.push(*point, &point.map(format::percent));
    }
    Layer::Trace(trace)
}

fn sweep_panel(named: NamedSpace<'_>) -> Panel {
    let space = named.space;
    let steps: Vec<&SweptShares> = space
        .sweep
        .iter()
        .filter(|step| step.model == space.leading_model)
        .collect();
    let curve = |position: usize| {
        steps
            .iter()
            .filter_map(move |step| Some([step.prevalence, step.shares[position]?]))
    };
    let largest_share =
        |position: usize| curve(position).map(|[_, share]| share).fold(0.0, f64::max);

    let mut shown =
        order::ranked((0..space.classifiers.len()).map(|position| Some(largest_share(position))));
    shown.retain(|position| largest_share(*position) > 0.0);
    shown.truncate(MOST_CURVES);
    shown.sort_unstable();

    let mut panel = Panel::new(
        named.name(),
        Axis::unit(term("cost_axis_prevalence")),
        Axis::linear(term("cost_axis_share"), 0.0, 1.02),
    );
    panel.note = model_name(space.leading_model).into();
    for position in shown {
        let name = &space.classifiers[position].name;
        let points: Vec<Point> = curve(position).collect();
        let trace = sweep_trace(format!("{name}: {}", named.name()), &points);
        panel.series(name, points, Stroke::series(position));
        panel.layers.push(trace);
    }
    panel
}
