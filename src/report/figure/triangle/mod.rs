//! The triangle of two weights that sum to at most 1, divided into regions that are labelled in
//! place.

mod geometry;
mod labels;
mod region;

use plotters::element::Polygon;

use super::arrangement::{Arrangement, ChartHeading, SIDE_IN_PAIR};
use super::axis::Axis;
use super::canvas::{self, Area, Drawn, WIDTH};
use super::chart::{self, Chart, GridLines, Plotted, Y_AXIS_WIDTH, plotted};
use super::drawing::Drawing;
use super::elements::Polyline;
use super::legend::{Key, Legend};
use super::theme::{GREY, INK, Stroke};
use crate::stats::partition::Point;

pub use region::Region;

const COLUMNS: usize = 2;

const BORDER: Stroke = Stroke::solid(INK, 0.6);
const HATCHING: Stroke = Stroke::solid(GREY, 0.4);

/// One panel of the figure.
#[derive(Clone, Debug)]
pub struct Triangle {
    /// Set above it, and shortened to fit.
    pub title: String,
    /// Small print after the title.
    pub note: String,
    /// Largest first.
    pub regions: Vec<Region>,
    /// Convex polygons to shade with slanting lines, over the regions.
    pub hatched: Vec<Vec<Point>>,
}

/// The parts of a figure of `triangles`, given the titles of their axes and what the hatching
/// means. Each part is one row.
pub fn draw(triangles: &[Triangle], axes: [&str; 2], hatched_name: &str) -> Vec<Drawing> {
    let arrangement = match triangles {
        [_] => Arrangement::alone().centred(),
        _ => Arrangement::grid(COLUMNS, SIDE_IN_PAIR),
    };
    let arrangement = arrangement.headed(triangles.iter().map(Triangle::heading));
    let [x, y] = axes.map(Axis::unit);

    let draw_row = |row: &[Triangle]| {
        let is_hatched = row.iter().any(|triangle| !triangle.hatched.is_empty());
        let entries = Vec::from_iter(is_hatched.then(|| Key::Hatched.named(hatched_name)));
        let legend = Legend::new(&entries, WIDTH / 2.0 + arrangement.frame_width());
        let legend_heights = [legend.height()];

        canvas::to_drawing(arrangement.height(&legend_heights), |figure| {
            let cells = arrangement.split(figure, &legend_heights);
            for (triangle, cell) in row.iter().zip(&cells) {
                let mut chart = arrangement.chart(cell, triangle.heading(), [&x, &y])?;
                triangle.draw(cell, &mut chart)?;
            }
            let corner = [Y_AXIS_WIDTH, arrangement.legend_top()];
            legend.draw(&canvas::over(&cells[0]), corner)
        })
    };
    triangles.chunks(COLUMNS).map(draw_row).collect()
}

impl Triangle {
    fn heading(&self) -> ChartHeading<'_> {
        ChartHeading {
            title: &self.title,
            note: &self.note,
        }
    }

    fn draw(&self, cell: &Area, chart: &mut Chart) -> Drawn {
        let corners = |region: &Region| -> Vec<Plotted> { plotted(&region.corners).collect() };
        let filling = |region: &Region| Polygon::new(corners(region), region.background());
        let border = |region: &Region| Polyline::closed(&corners(region), BORDER);
        let hatching = self
            .hatched
            .iter()
            .flat_map(|part| geometry::hatching(part));

        chart.draw_series(self.regions.iter().map(filling))?;
        chart.draw_series(hatching.map(|ends| Polyline::new(plotted(&ends), HATCHING)))?;
        chart.draw_series(self.regions.iter().map(border))?;
        chart::draw_axes(chart, GridLines::None)?;
        for region in &self.regions {
            region.tip.within(chart.plotting_area(), &corners(region))?;
        }

        // Labels are laid out by their size on the page, and may run beyond the frame.
        let canvas = canvas::with_origin(cell, chart.plotting_area().get_base_pixel());
        let [side, _] = chart::frame_size(chart);
        labels::draw(&canvas, &self.regions, side)
    }
}
