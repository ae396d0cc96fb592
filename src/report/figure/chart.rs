//! plotters' charts in our theme: the room for their axes, and their ticks, grid and titles.

use plotters::chart::{ChartBuilder, ChartContext};
use plotters::coord::cartesian::Cartesian2d;

use super::axis::Axis;
use super::canvas::{Area, Drawn};
use super::lettering::Lettering;
use super::svg::{SvgBackend, UNITS_PER_POINT, units};
use super::theme::{GREY, RULE, Stroke};
use crate::stats::partition::Point;

/// The room that the y axis takes, with its labels and title.
pub const Y_AXIS_WIDTH: f64 = 40.0;
/// The room that the x axis takes, with its labels and title.
pub const X_AXIS_HEIGHT: f64 = 28.0;

// plotters sets a title against the outer edge of its axis's room, so some is kept clear.
const BEFORE_Y_TITLE: f64 = 2.0;
const BELOW_X_TITLE: f64 = 4.0;
/// How much longer than its axis a title may be.
const TITLE_OVERHANG: f64 = 14.0;

// The least room from one tick to the next, and the limits on their number.
const X_TICK_SPACING: f64 = 28.0;
const Y_TICK_SPACING: f64 = 12.0;
const FEWEST_TICKS: usize = 3;
const MOST_X_TICKS: usize = 11;
const MOST_Y_TICKS: usize = 7;

const TICK_LENGTH: f64 = 2.4;
const TICK_LABEL: Lettering = Lettering::CENTRE.sized(8.0).coloured(GREY);
const AXIS_LINE: Stroke = Stroke::solid(GREY, 0.6);
const GRID_LINE: Stroke = Stroke::solid(RULE, 0.4);

/// Takes elements that are placed by a [`Plotted`], and keeps them inside its frame.
pub type Chart = ChartContext<'static, SvgBackend, Cartesian2d<Axis, Axis>>;

/// A value on the x axis and one on the y axis, as plotters takes them.
pub type Plotted = (f64, f64);

/// The way that a chart's grid lines run.
#[derive(Clone, Copy, PartialEq)]
pub enum GridLines {
    None,
    Horizontal,
    Vertical,
}

/// A chart in `area`, with room for both axes.
pub fn with_axes(area: &Area, x: &Axis, y: &Axis) -> Drawn<Chart> {
    above_x_axis(area)
        .margin_left(units(BEFORE_Y_TITLE))
        .y_label_area_size(units(Y_AXIS_WIDTH - BEFORE_Y_TITLE))
        .build_cartesian_2d(x.clone(), y.clone())
}

/// A chart of `rows` in `area`, with room only for its x axis.
pub fn with_x_axis(area: &Area, x: &Axis, rows: usize) -> Drawn<Chart> {
    above_x_axis(area).build_cartesian_2d(x.clone(), Axis::rows(rows))
}

fn above_x_axis(area: &Area) -> ChartBuilder<'_, 'static, SvgBackend> {
    let mut builder = ChartBuilder::on(area);
    builder
        .margin_bottom(units(BELOW_X_TITLE))
        .x_label_area_size(units(X_AXIS_HEIGHT - BELOW_X_TITLE));
    builder
}

/// Draws the grid, and each axis for which the chart has room.
pub fn draw_axes(chart: &mut Chart, grid: GridLines) -> Drawn {
    let x = chart.as_coord_spec().x_spec().clone();
    let y = chart.as_coord_spec().y_spec().clone();
    let [width, height] = frame_size(chart);

    let x_ticks = ((width / X_TICK_SPACING) as usize).clamp(FEWEST_TICKS, MOST_X_TICKS);
    let y_ticks = ((height / Y_TICK_SPACING) as usize).clamp(FEWEST_TICKS, MOST_Y_TICKS);
    let x_label = |value: &f64| x.label(*value, x_ticks);
    let y_label = |value: &f64| y.label(*value, y_ticks);

    let mut mesh = chart.configure_mesh();
    if grid != GridLines::Vertical {
        mesh.disable_x_mesh();
    }
    if grid != GridLines::Horizontal {
        mesh.disable_y_mesh();
    }

    mesh.max_light_lines(0)
        .bold_line_style(GRID_LINE.undashed())
        .axis_style(AXIS_LINE.undashed())
        .set_all_tick_mark_size(units(TICK_LENGTH))
        .label_style(TICK_LABEL.style())
        .x_labels(x_ticks)
        .y_labels(y_ticks)
        .x_label_formatter(&x_label)
        .y_label_formatter(&y_label)
        .axis_desc_style(Lettering::CENTRE.style())
        .x_desc(Lettering::CENTRE.fit(x.title(), width + TITLE_OVERHANG))
        .y_desc(Lettering::CENTRE.fit(y.title(), height + TITLE_OVERHANG))
        .draw()
}

/// The `points` that have a place in a chart. plotters would draw NaN at the start of its axis.
pub fn plotted(points: &[Point]) -> impl Iterator<Item = Plotted> {
    let numbers = points.iter().filter(|[x, y]| !x.is_nan() && !y.is_nan());
    numbers.map(|&[x, y]| (x, y))
}

/// The width and height of the part that holds the data, in points.
pub fn frame_size(chart: &Chart) -> [f64; 2] {
    let (width, height) = chart.plotting_area().dim_in_pixel();
    [width, height].map(|length| f64::from(length) / UNITS_PER_POINT)
}
