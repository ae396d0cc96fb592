//! Estimates with their intervals: a row for each subject, a panel for each metric, a marker for
//! each series.

use plotters::element::{EmptyElement, Rectangle};
use plotters::style::Color;

use super::axis::Axis;
use super::canvas::{self, Area, Canvas, Drawn, WIDTH};
use super::chart::{self, Chart, GridLines, X_AXIS_HEIGHT};
use super::drawing::Drawing;
use super::elements::{Pointing, Polyline, Symbol, arrowhead};
use super::legend::{Key, Legend, LegendEntry};
use super::lettering::{row_label, row_labels_width};
use super::svg::units;
use super::theme::{Colour, INK, Marker, Stroke, WASH};
use super::values::Tip;
use crate::model::Interval;
use crate::report::fixed::term;
use crate::report::format;

const TOP_MARGIN: f64 = 2.0;
const RIGHT_MARGIN: f64 = 12.0;
const BOTTOM_MARGIN: f64 = 1.0;
const LABEL_INDENT: f64 = 3.0;
const AFTER_LABELS: f64 = 11.0;
const PANEL_GAP: f64 = 20.0;

/// From one series to the next within a row.
const SERIES_SPACING: f64 = 6.0;
/// From a row's edge to its nearest series.
const ROW_PADDING: f64 = 6.5;

const MARKER_RADIUS: f64 = 2.5;
const INTERVAL_WIDTH: f64 = 1.0;
const TARGET: Stroke = Stroke::solid(INK, 1.1);
/// Keeps the targets of neighbouring rows from joining.
const TARGET_INSET: f64 = 1.0;

/// How far beyond the frame an arrow points, for an interval that runs off the axis.
const ARROW_REACH: f64 = 6.0;
/// An interval that passes the end of an axis by less than this part of it gets no arrow.
const ROUNDING: f64 = 1e-9;

/// One estimate on a plot.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    /// Where its marker goes.
    pub value: f64,
    /// The line through the marker, if there is one.
    pub interval: Option<Interval>,
}

/// One subject, such as a classifier, across all the panels.
#[derive(Clone, Debug)]
pub struct ForestRow {
    /// Set at the left, and shortened if it is long.
    pub label: String,
    /// Of its markers and intervals.
    pub colour: Colour,
    /// By panel, then series.
    pub marks: Vec<Vec<Option<Mark>>>,
    /// A value to be judged against, by panel.
    pub targets: Vec<Option<f64>>,
}

/// A forest plot.
#[derive(Clone, Debug)]
pub struct Forest {
    /// One for each panel, from the left.
    pub axes: Vec<Axis>,
    /// Their names, which need a legend if there are several. At most [`Marker::KINDS`].
    pub series: Vec<String>,
    /// From the top.
    pub rows: Vec<ForestRow>,
    /// A dashed line through every panel, such as no difference.
    pub neutral: Option<f64>,
    /// What the legend calls the rows' targets, if there are any.
    pub target_name: &'static str,
}

impl Forest {
    /// As many figures as the rows need, of even length.
    pub fn draw(&self) -> Vec<Drawing> {
        let parts = canvas::even_parts(&self.rows, self.row_height());
        parts.map(|rows| self.figure(rows)).collect()
    }

    fn row_height(&self) -> f64 {
        2.0 * ROW_PADDING + SERIES_SPACING * self.series.len().saturating_sub(1) as f64
    }

    fn figure(&self, rows: &[ForestRow]) -> Drawing {
        let labels = self.rows.iter().map(|row| &row.label);
        let left = LABEL_INDENT + row_labels_width(labels) + AFTER_LABELS;
        let bottom = TOP_MARGIN + self.row_height() * rows.len() as f64 + X_AXIS_HEIGHT;

        let entries = self.legend_entries(rows);
        let legend = Legend::new(&entries, WIDTH - left);

        canvas::to_drawing(bottom + legend.height() + BOTTOM_MARGIN, |figure| {
            let canvas = canvas::over(figure);
            self.draw_stripes_and_labels(&canvas, rows)?;
            for (panel, area) in self.split(figure, left, bottom).iter().enumerate() {
                self.draw_panel(area, panel, rows)?;
            }
            legend.draw(&canvas, [left, bottom])
        })
    }

    fn legend_entries(&self, rows: &[ForestRow]) -> Vec<LegendEntry> {
        let mut entries = Vec::new();
        if self.series.len() > 1 {
            for (series, name) in self.series.iter().enumerate() {
                entries.push(Key::Marker(Marker::series(series), INK).named(name));
            }
        }

        let mut targets = rows.iter().flat_map(|row| &row.targets);
        if targets.any(Option::is_some) {
            entries.push(Key::Tick(TARGET).named(self.target_name));
        }
        entries
    }

    /// An area for each panel: to the right of `left`, and above `bottom`.
    fn split(&self, figure: &Area, left: f64, bottom: f64) -> Vec<Area> {
        let half_gap = units(PANEL_GAP / 2.0);
        let (above_legend, _) = figure.split_vertically(units(bottom));
        let (_, beside_labels) = above_legend.split_horizontally(units(left) - half_gap);
        let panels = beside_labels.margin(units(TOP_MARGIN), 0, 0, units(RIGHT_MARGIN) - half_gap);

        let columns = panels.split_evenly((1, self.axes.len()));
        let without_gaps = |column: &Area| column.margin(0, 0, half_gap, half_gap);
        columns.iter().map(without_gaps).collect()
    }

    fn draw_stripes_and_labels(&self, canvas: &Canvas, rows: &[ForestRow]) -> Drawn {
        let height = self.row_height();
        for (index, row) in rows.iter().enumerate() {
            let top = TOP_MARGIN + height * index as f64;
            if index.is_multiple_of(2) {
                let corners = [[0.0, top], [WIDTH, top + height]];
                canvas.draw(&Rectangle::new(corners, WASH.filled()))?;
            }
            canvas.draw(&row_label(&row.label, [LABEL_INDENT, top + height / 2.0]))?;
        }
        Ok(())
    }

    fn draw_panel(&self, area: &Area, panel: usize, rows: &[ForestRow]) -> Drawn {
        let mut chart = chart::with_x_axis(area, &self.axes[panel], rows.len())?;
        chart::draw_axes(&mut chart, GridLines::Vertical)?;

        if let Some(neutral) = self.neutral {
            let ends = [(neutral, 0.0), (neutral, rows.len() as f64)];
            chart.draw_series([Polyline::new(ends, Stroke::GUIDE)])?;
        }

        for (index, row) in rows.iter().enumerate() {
            self.draw_row(&chart, panel, row, index as f64)?;
        }
        Ok(())
    }

    /// The y axis counts rows, so this one lies between `top` and `top + 1`.
    fn draw_row(&self, chart: &Chart, panel: usize, row: &ForestRow, top: f64) -> Drawn {
        let frame = chart.plotting_area();
        if let Some(&Some(target)) = row.targets.get(panel) {
            let inset = TARGET_INSET / self.row_height();
            let ends = [(target, top + inset), (target, top + 1.0 - inset)];
            frame.draw(&Polyline::new(ends, TARGET))?;
        }

        for (series, mark) in row.marks[panel].iter().enumerate() {
            let Some(mark @ Mark { value, interval }) = mark.filter(|mark| !mark.value.is_nan())
            else {
                continue;
            };
            let y = top + (ROW_PADDING + SERIES_SPACING * series as f64) / self.row_height();
            let interval = interval.unwrap_or(Interval {
                lower: value,
                upper: value,
            });

            draw_interval(chart, interval, y, row.colour)?;
            let marker = Marker::series(series);
            frame.draw(&Symbol::new((value, y), marker, MARKER_RADIUS, row.colour))?;
            self.tip(row, panel, series, mark).at(frame, (value, y))?;
        }
        Ok(())
    }

    fn tip(&self, row: &ForestRow, panel: usize, series: usize, mark: Mark) -> Tip {
        let axis = &self.axes[panel];
        let style = match self.neutral {
            _ if axis.is_of_ratios() => format::ratio,
            Some(_) => format::change,
            None => format::rate,
        };
        let interval = mark.interval.map(|limits| format::range(limits, style));
        let target = row.targets.get(panel).copied().flatten();

        Tip::about(&row.label)
            .with_any(term("tip_dataset"), self.series.get(series).cloned())
            .with(axis.title(), style(mark.value))
            .with_any(term("tip_interval"), interval)
            .with_any(self.target_name, target.map(style))
    }
}

/// A line, with an arrow at any end that runs off the axis.
fn draw_interval(chart: &Chart, interval: Interval, y: f64, colour: Colour) -> Drawn {
    let frame = chart.plotting_area();
    let lower_end = (interval.lower, y);
    let upper_end = (interval.upper, y);
    let stroke = Stroke::solid(colour, INTERVAL_WIDTH);
    frame.draw(&Polyline::new([lower_end, upper_end], stroke))?;

    let axis = chart.as_coord_spec().x_spec();
    let arrow = |end, pointing| EmptyElement::at(end) + arrowhead(pointing, ARROW_REACH, colour);
    if axis.along(interval.lower) < -ROUNDING {
        frame.draw(&arrow(lower_end, Pointing::Left))?;
    }
    if axis.along(interval.upper) > 1.0 + ROUNDING {
        frame.draw(&arrow(upper_end, Pointing::Right))?;
    }
    Ok(())
}
