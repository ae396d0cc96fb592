//! Stacked bars of shares, in panels side by side.

use plotters::chart::ChartBuilder;
use plotters::element::Rectangle;
use plotters::style::Color;

use super::axis::Axis;
use super::canvas::{self, Area, Canvas, Drawn, WIDTH};
use super::chart::{self, Chart, Plotted};
use super::drawing::Drawing;
use super::elements::Polyline;
use super::legend::{Key, Legend, LegendEntry};
use super::lettering::{Lettering, row_label, row_labels_width};
use super::svg::units;
use super::theme::{Colour, Stroke, WHITE};
use super::values::{Tip, counted_share};
use crate::report::format;

const TITLE_HEIGHT: f64 = 14.0;
const TITLE_MIDDLE: f64 = 6.0;
const ROW_HEIGHT: f64 = 19.0;
/// A bar lies at the top of its row.
const BAR_HEIGHT: f64 = 15.0;
const AFTER_LABELS: f64 = 6.0;
const PANEL_GAP: f64 = 10.0;
const ABOVE_LEGEND: f64 = 2.0;
const BOTTOM_MARGIN: f64 = 1.0;

/// Sets the parts of a bar apart in greyscale.
const DIVIDER: Stroke = Stroke::solid(WHITE, 0.5);
const PERCENTAGE: Lettering = Lettering::CENTRE.sized(7.5);
/// A label is left out unless its part is this much wider.
const PERCENTAGE_PADDING: f64 = 2.0;

/// One subject, with a bar in each panel.
#[derive(Clone, Debug)]
pub struct BarRow {
    /// Set at the left, and shortened if it is long.
    pub label: String,
    /// By panel, then part.
    pub counts: Vec<Vec<usize>>,
}

/// One of the parts into which every bar is divided.
#[derive(Clone, Debug)]
pub struct BarPart {
    /// For the legend.
    pub name: &'static str,
    /// Its fill.
    pub colour: Colour,
}

/// Rows of bars of one length, each divided in proportion to its counts.
#[derive(Clone, Debug)]
pub struct Bars {
    /// Their titles, from the left.
    pub panels: Vec<String>,
    /// From the left.
    pub parts: Vec<BarPart>,
    /// From the top.
    pub rows: Vec<BarRow>,
}

impl Bars {
    /// As many figures as the rows need.
    pub fn draw(&self) -> Vec<Drawing> {
        let parts = canvas::even_parts(&self.rows, ROW_HEIGHT);
        parts.map(|rows| self.figure(rows)).collect()
    }

    fn figure(&self, rows: &[BarRow]) -> Drawing {
        let left = row_labels_width(self.rows.iter().map(|row| &row.label)) + AFTER_LABELS;
        let bottom = TITLE_HEIGHT + ROW_HEIGHT * rows.len() as f64;

        let entry = |part: &BarPart| Key::Swatch(part.colour).named(part.name);
        let entries: Vec<LegendEntry> = self.parts.iter().map(entry).collect();
        let legend = Legend::new(&entries, WIDTH - left);
        let legend_top = bottom + ABOVE_LEGEND;

        canvas::to_drawing(legend_top + legend.height() + BOTTOM_MARGIN, |figure| {
            let canvas = canvas::over(figure);
            draw_labels(&canvas, rows)?;
            for (panel, area) in self.split(figure, left, bottom).iter().enumerate() {
                self.draw_panel(area, panel, rows)?;
            }
            legend.draw(&canvas, [left, legend_top])
        })
    }

    /// An area for each panel: to the right of `left`, and above `bottom`.
    fn split(&self, figure: &Area, left: f64, bottom: f64) -> Vec<Area> {
        let (above_legend, _) = figure.split_vertically(units(bottom));
        let (_, beside_labels) = above_legend.split_horizontally(units(left - PANEL_GAP));

        let columns = beside_labels.split_evenly((1, self.panels.len()));
        let without_gap = |column: &Area| column.margin(0, 0, units(PANEL_GAP), 0);
        columns.iter().map(without_gap).collect()
    }

    fn draw_panel(&self, area: &Area, panel: usize, rows: &[BarRow]) -> Drawn {
        let title = Lettering::PANEL_TITLE.text(&self.panels[panel], [0.0, TITLE_MIDDLE]);
        canvas::over(area).draw(&title)?;

        let chart = ChartBuilder::on(area)
            .margin_top(units(TITLE_HEIGHT))
            .build_cartesian_2d(Axis::unit(""), Axis::rows(rows.len()))?;
        for (index, row) in rows.iter().enumerate() {
            self.draw_bar(&chart, row, panel, index as f64)?;
        }
        Ok(())
    }

    /// The y axis counts rows, and this bar's starts at `top`.
    fn draw_bar(&self, chart: &Chart, row: &BarRow, panel: usize, top: f64) -> Drawn {
        let counts = &row.counts[panel];
        let total: usize = counts.iter().sum();
        let bottom = top + BAR_HEIGHT / ROW_HEIGHT;

        let mut left = 0.0;
        for (&count, part) in counts.iter().zip(&self.parts) {
            if count > 0 {
                let right = left + count as f64 / total as f64;
                draw_part(chart, [(left, top), (right, bottom)], count, part.colour)?;

                let corners = canvas::corners([left, top], [right, bottom]).map(Plotted::from);
                Tip::about(format!("{}: {}", row.label, self.panels[panel]))
                    .with(part.name, counted_share(count, total, format::percent))
                    .within(chart.plotting_area(), &corners)?;
                left = right;
            }
        }
        Ok(())
    }
}

fn draw_labels(canvas: &Canvas, rows: &[BarRow]) -> Drawn {
    for (index, row) in rows.iter().enumerate() {
        let top = TITLE_HEIGHT + ROW_HEIGHT * index as f64;
        canvas.draw(&row_label(&row.label, [0.0, top + BAR_HEIGHT / 2.0]))?;
    }
    Ok(())
}

/// With its share and its count, or as much of them as fits.
fn draw_part(chart: &Chart, corners: [Plotted; 2], count: usize, colour: Colour) -> Drawn {
    let frame = chart.plotting_area();
    let [(left, top), (right, bottom)] = corners;
    frame.draw(&Rectangle::new(corners, colour.filled()))?;
    frame.draw(&Polyline::new([(left, top), (left, bottom)], DIVIDER))?;

    let share = right - left;
    let percentage = match 100.0 * share {
        // Rounded, it would say that there is no other part.
        99.5.. => format::percent(share),
        percent => format!("{percent:.0}%"),
    };
    let count = format::count(count);
    let [bar_width, _] = chart::frame_size(chart);
    let fits = |label: &String| PERCENTAGE.width(label) + PERCENTAGE_PADDING < share * bar_width;

    let labels = [format!("{percentage} ({count})"), percentage];
    if let Some(label) = labels.into_iter().find(fits) {
        let middle = ((left + right) / 2.0, (top + bottom) / 2.0);
        let style = PERCENTAGE.coloured(colour.contrasting());
        frame.draw(&style.text(&label, middle))?;
    }
    Ok(())
}
