//! Panels with two axes, side by side: curves, histograms and scatters.

use std::collections::BTreeSet;

use plotters::coord::ranged1d::Ranged;
use plotters::element::{EmptyElement, Polygon};

use super::arrangement::{Arrangement, ChartHeading, OVERHANG, SIDE_IN_PAIR};
use super::axis::Axis;
use super::canvas::{self, Area, Drawn, WIDTH};
use super::chart::{self, Chart, GridLines, Y_AXIS_WIDTH, plotted};
use super::drawing::Drawing;
use super::elements::{Polyline, Symbol};
use super::legend::{Key, Legend, LegendEntry};
use super::lettering::Lettering;
use super::svg::units;
use super::theme::{Colour, GREY, Marker, Stroke};
use super::values::{Tip, Trace};
use crate::stats::partition::Point;

const MARKER_RADIUS: f64 = 2.7;
const CLOUD_RADIUS: f64 = 1.1;
/// A cloud has at most one marker in each square with sides of this length.
const CLOUD_GRAIN: f64 = 3.0;

const LEVEL: Stroke = Stroke {
    width: 0.4,
    ..Stroke::GUIDE
};
const LEVEL_LABEL: Lettering = Lettering::LEFT.sized(7.5).coloured(GREY);
const LEVEL_LABEL_GAP: f64 = 2.0;

/// How far to the left of its frame a panel's legend starts.
const LEGEND_OUTDENT: f64 = 20.0;
/// Between a panel that stands alone and its legend.
const BEFORE_SIDE_LEGEND: f64 = 8.0;

/// Something to draw in a panel, in the units of its axes. Points off an axis land on its end.
#[derive(Clone, Debug)]
pub enum Layer {
    /// Straight from each point to the next.
    Line(Vec<Point>, Stroke),
    /// The polygon with these corners, filled.
    Area(Vec<Point>, Colour),
    /// A few points, each drawn large.
    Markers(Vec<Point>, Marker, Colour),
    /// Many points: those that would overprint are drawn once.
    Cloud(Vec<Point>, Marker, Colour),
    /// A line up the whole panel, unless it is off the x axis.
    Vertical(f64, Stroke),
    /// A guide across the whole panel with a label at its right end, unless it is off the y axis.
    Horizontal(f64, String),
    /// The values of the mark at one place.
    Tip(Point, Tip),
    /// Those of many marks.
    Trace(Trace),
}

/// One chart of a figure.
#[derive(Clone, Debug)]
pub struct Panel {
    /// Set above the chart, and shortened to fit.
    pub title: String,
    /// Small print after the title.
    pub note: String,
    /// Along the bottom.
    pub x: Axis,
    /// Up the left side.
    pub y: Axis,
    /// Drawn in order, so that the last is on top.
    pub layers: Vec<Layer>,
    /// Names and their keys, for this panel alone.
    pub legend: Vec<LegendEntry>,
}

/// A figure of `panels` in so many `columns`.
///
/// `height` is that of each panel's data. The `shared` legend goes below them all.
pub fn draw(panels: &[Panel], columns: usize, height: f64, shared: &[LegendEntry]) -> Drawing {
    let arrangement = Arrangement::grid(columns, height).headed(panels.iter().map(Panel::heading));
    let legends = panels.iter().map(|panel| panel.legend_in(&arrangement));
    let legends: Vec<Legend<'_>> = legends.collect();
    let legend_heights: Vec<f64> = legends.iter().map(Legend::height).collect();
    let panels_height = arrangement.height(&legend_heights);
    let shared = Legend::new(shared, WIDTH - Y_AXIS_WIDTH);

    canvas::to_drawing(panels_height + shared.height(), |figure| {
        let cells = arrangement.split(figure, &legend_heights);
        for ((panel, legend), cell) in panels.iter().zip(&legends).zip(&cells) {
            panel.draw(cell, &arrangement)?;
            let corner = [Y_AXIS_WIDTH - LEGEND_OUTDENT, arrangement.legend_top()];
            legend.draw(&canvas::over(cell), corner)?;
        }
        shared.draw(&canvas::over(figure), [Y_AXIS_WIDTH, panels_height])
    })
}

/// A title of two names. If it is too long each is shortened apart, so that both can still be told.
pub fn title_of_two(first: &str, second: &str) -> String {
    const COMMA: &str = ", ";

    let style = Lettering::PANEL_TITLE;
    let room = SIDE_IN_PAIR + OVERHANG - style.width(COMMA);
    let first = style.fit(first, (room - style.width(second)).max(room / 2.0));
    let second = style.fit(second, room - style.width(&first));
    [first, second].join(COMMA)
}

/// The parts of a figure of square `panels`: two to a part, or an only one large, with its legend
/// beside it.
pub fn draw_squares(panels: &[Panel], shared: &[LegendEntry]) -> Vec<Drawing> {
    let [panel] = panels else {
        let pairs = panels.chunks(2);
        return Vec::from_iter(pairs.map(|pair| draw(pair, 2, SIDE_IN_PAIR, shared)));
    };

    let arrangement = Arrangement::alone().headed([panel.heading()].into_iter());
    let entries = [&panel.legend, shared].concat();
    let left = arrangement.right() + BEFORE_SIDE_LEGEND;
    let legend = Legend::new(&entries, WIDTH - left).in_one_column();

    vec![canvas::to_drawing(arrangement.height(&[0.0]), |figure| {
        panel.draw(&arrangement.split(figure, &[0.0])[0], &arrangement)?;
        legend.draw(&canvas::over(figure), [left, arrangement.frame_top()])
    })]
}

impl Panel {
    /// A panel with nothing in it yet.
    pub fn new(title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self {
            title: title.into(),
            note: String::new(),
            x,
            y,
            layers: Vec::new(),
            legend: Vec::new(),
        }
    }

    /// Adds a line with its entry in the legend.
    pub fn series(&mut self, name: impl Into<String>, points: Vec<Point>, stroke: Stroke) {
        self.layers.push(Layer::Line(points, stroke));
        self.legend.push(Key::Line(stroke).named(name));
    }

    fn heading(&self) -> ChartHeading<'_> {
        ChartHeading {
            title: &self.title,
            note: &self.note,
        }
    }

    fn legend_in(&self, arrangement: &Arrangement) -> Legend<'_> {
        let width = LEGEND_OUTDENT + arrangement.frame_width() + OVERHANG;
        Legend::new(&self.legend, width)
    }

    fn draw(&self, cell: &Area, arrangement: &Arrangement) -> Drawn {
        let mut chart = arrangement.chart(cell, self.heading(), [&self.x, &self.y])?;
        chart::draw_axes(&mut chart, self.grid_lines())?;
        for layer in &self.layers {
            self.draw_layer(&mut chart, layer)?;
        }
        Ok(())
    }

    /// Labelled guides take the place of a grid.
    fn grid_lines(&self) -> GridLines {
        let is_labelled_guide =
            |layer: &Layer| matches!(layer, Layer::Horizontal(_, label) if !label.is_empty());
        if self.layers.iter().any(is_labelled_guide) {
            GridLines::None
        } else {
            GridLines::Horizontal
        }
    }

    fn draw_layer(&self, chart: &mut Chart, layer: &Layer) -> Drawn {
        let frame = chart.plotting_area();
        match layer {
            Layer::Line(points, stroke) => frame.draw(&Polyline::new(plotted(points), *stroke)),
            Layer::Area(corners, colour) => {
                frame.draw(&Polygon::new(Vec::from_iter(plotted(corners)), colour))
            }
            Layer::Markers(points, marker, colour) => {
                let symbol = |place| Symbol::new(place, *marker, MARKER_RADIUS, *colour);
                chart.draw_series(plotted(points).map(symbol))?;
                Ok(())
            }
            Layer::Cloud(points, marker, colour) => draw_cloud(chart, points, *marker, *colour),
            Layer::Vertical(x, stroke) if self.x.holds(*x) => {
                let span = self.y.range();
                frame.draw(&Polyline::new([(*x, span.start), (*x, span.end)], *stroke))
            }
            Layer::Horizontal(y, label) if self.y.holds(*y) => draw_level(chart, *y, label),
            Layer::Tip([x, y], tip) => tip.at(frame, (*x, *y)),
            Layer::Trace(trace) => trace.attach(frame),
            Layer::Vertical(..) | Layer::Horizontal(..) => Ok(()),
        }
    }
}

fn draw_cloud(chart: &Chart, points: &[Point], marker: Marker, colour: Colour) -> Drawn {
    let frame = chart.plotting_area();
    let grain = units(CLOUD_GRAIN);

    let mut taken_squares = BTreeSet::new();
    for place in plotted(points) {
        let (x, y) = frame.map_coordinate(&place);
        if taken_squares.insert([x / grain, y / grain]) {
            frame.draw(&Symbol::new(place, marker, CLOUD_RADIUS, colour))?;
        }
    }
    Ok(())
}

fn draw_level(chart: &Chart, y: f64, label: &str) -> Drawn {
    let frame = chart.plotting_area();
    let span = chart.x_range();
    frame.draw(&Polyline::new([(span.start, y), (span.end, y)], LEVEL))?;

    let label = LEVEL_LABEL.text(label, (units(LEVEL_LABEL_GAP), 0));
    frame.draw(&(EmptyElement::at((span.end, y)) + label))
}
