//! The cost space's curves: each classifier's cost against the price of errors, and its share
//! against the prevalence. Each figure has a panel for each dataset.

use super::named::{NamedSpace, model_name};
use super::order;
use crate::model::results::{CostModel, CostSpace, ErrorShares};
use crate::report::figure::panels::{self, Layer, Panel};
use crate::report::figure::theme::{Colour, SeriesStrokes, Stroke};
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
pub fn lines(spaces: &[NamedSpace<'_>], strokes: &SeriesStrokes) -> Vec<Drawing> {
    let panel = |named: &NamedSpace<'_>| lines_panel(*named, strokes);
    let all: Vec<Panel> = spaces.iter().filter_map(panel).collect();
    panels::draw_squares(&all, &[])
}

/// Each classifier's share, at every prevalence.
pub fn sweeps(spaces: &[NamedSpace<'_>], strokes: &SeriesStrokes) -> Vec<Drawing> {
    let panel = |named: &NamedSpace<'_>| sweep_panel(*named, strokes);
    let all: Vec<Panel> = spaces.iter().map(panel).collect();
    panels::draw_squares(&all, &[])
}

/// The positions of the classifiers in each of a space's panels.
pub fn drawn_together(space: &CostSpace) -> [Vec<usize>; 2] {
    [with_lines(space), swept(space)]
}

fn with_lines(space: &CostSpace) -> Vec<usize> {
    let partition = space.first(CostModel::Misc);
    first_few(partition.map(order::by_share).unwrap_or_default())
}

fn swept(space: &CostSpace) -> Vec<usize> {
    let largest_share = |position: usize| {
        let shares = sweep_of(space, position).map(|[_, share]| share);
        shares.fold(0.0, f64::max)
    };
    let largest: Vec<f64> = (0..space.classifiers.len()).map(largest_share).collect();

    let mut ranked = order::ranked(largest.iter().copied().map(Some));
    ranked.retain(|position| largest[*position] > 0.0);
    first_few(ranked)
}

/// In the config's order.
fn first_few(mut ranked: Vec<usize>) -> Vec<usize> {
    ranked.truncate(MOST_CURVES);
    ranked.sort_unstable();
    ranked
}

/// A classifier's share at each prevalence.
fn sweep_of(space: &CostSpace, position: usize) -> impl Iterator<Item = Point> {
    (space.sweep.iter())
        .filter(|step| step.model == space.leading_model)
        .filter_map(move |step| Some([step.prevalence, step.shares[position]?]))
}

fn lines_panel(named: NamedSpace<'_>, strokes: &SeriesStrokes) -> Option<Panel> {
    let space = named.space;
    let partition = space.first(CostModel::Misc)?;
    let shown: Vec<(usize, ErrorShares)> = with_lines(space)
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
        panel.series(name, cost_line(errors, 0.0, 1.0), strokes.of(position));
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

fn sweep_panel(named: NamedSpace<'_>, strokes: &SeriesStrokes) -> Panel {
    let space = named.space;
    let mut panel = Panel::new(
        named.name(),
        Axis::unit(term("cost_axis_prevalence")),
        Axis::linear(term("cost_axis_share"), 0.0, 1.02),
    );
    panel.note = model_name(space.leading_model).into();
    for position in swept(space) {
        let name = &space.classifiers[position].name;
        let points: Vec<Point> = sweep_of(space, position).collect();
        let trace = sweep_trace(format!("{name}: {}", named.name()), &points);
        panel.series(name, points, strokes.of(position));
        panel.layers.push(trace);
    }
    panel
}
