//! Splitting a figure into rows of cells, each with a heading, a chart and a legend below it.

use super::axis::Axis;
use super::canvas::{self, Area, Drawn, WIDTH};
use super::chart::{self, Chart, X_AXIS_HEIGHT, Y_AXIS_WIDTH};
use super::lettering::Lettering;
use super::svg::units;
use super::theme::GREY;

/// How far text may run beyond the right of a frame.
pub const OVERHANG: f64 = 12.0;
/// The side of a square frame, where two fill the figure's width.
pub const SIDE_IN_PAIR: f64 = WIDTH / 2.0 - Y_AXIS_WIDTH - RIGHT_MARGIN;
/// That of one that stands alone.
pub const SIDE_ALONE: f64 = 235.0;

const TITLE_HEIGHT: f64 = 17.0;
const TITLE_MIDDLE: f64 = 6.0;
const RIGHT_MARGIN: f64 = 15.0;
const ROW_GAP: f64 = 3.0;

const NOTE: Lettering = Lettering::LEFT.sized(7.5).coloured(GREY);
const NOTE_GAP: f64 = 5.0;
const NOTE_LINE: f64 = 10.0;

/// What stands above a chart.
#[derive(Clone, Copy)]
pub struct ChartHeading<'a> {
    /// In bold, and shortened to fit.
    pub title: &'a str,
    /// In small print, such as how many variants there are.
    pub note: &'a str,
}

/// The size of a figure's cells. A frame is the part of a chart that holds its data.
pub struct Arrangement {
    columns: usize,
    /// Where the first column starts.
    left: f64,
    cell_width: f64,
    frame_height: f64,
    /// Whether notes have a line of their own, as some title leaves no room beside it.
    has_line_for_notes: bool,
}

impl Arrangement {
    /// So many `columns`, which fill the figure's width.
    pub fn grid(columns: usize, frame_height: f64) -> Self {
        Self {
            columns,
            left: 0.0,
            cell_width: WIDTH / columns as f64,
            frame_height,
            has_line_for_notes: false,
        }
    }

    /// One large square frame, at the left.
    pub fn alone() -> Self {
        Self {
            cell_width: Y_AXIS_WIDTH + SIDE_ALONE + RIGHT_MARGIN,
            ..Self::grid(1, SIDE_ALONE)
        }
    }

    /// The same, in the middle of the figure.
    pub fn centred(self) -> Self {
        Self {
            left: (WIDTH - self.right()) / 2.0,
            ..self
        }
    }

    /// The same, with room for all these headings.
    pub fn headed<'a>(self, mut headings: impl Iterator<Item = ChartHeading<'a>>) -> Self {
        let is_crowded = |ChartHeading { title, note }| {
            let width = Lettering::PANEL_TITLE.width(title) + NOTE_GAP + NOTE.width(note);
            !note.is_empty() && width > self.frame_width() + OVERHANG
        };
        Self {
            has_line_for_notes: headings.any(is_crowded),
            ..self
        }
    }

    /// Where the last column ends.
    pub fn right(&self) -> f64 {
        self.left + self.cell_width * self.columns as f64
    }

    /// What a cell has left, beside its y axis and its margin.
    pub fn frame_width(&self) -> f64 {
        self.cell_width - Y_AXIS_WIDTH - RIGHT_MARGIN
    }

    /// How far down its cell a frame starts.
    pub fn frame_top(&self) -> f64 {
        TITLE_HEIGHT + NOTE_LINE * f64::from(u8::from(self.has_line_for_notes))
    }

    /// How far down its cell a legend starts.
    pub fn legend_top(&self) -> f64 {
        self.frame_top() + self.frame_height + X_AXIS_HEIGHT
    }

    /// The height of all the rows, given that of each cell's legend.
    pub fn height(&self, legend_heights: &[f64]) -> f64 {
        self.row_heights(legend_heights).sum()
    }

    /// The cells in reading order, from the top of `figure`.
    pub fn split(&self, figure: &Area, legend_heights: &[f64]) -> Vec<Area> {
        let mut rest = figure.margin(0, 0, units(self.left), units(WIDTH - self.right()));

        let mut cells = Vec::new();
        for height in self.row_heights(legend_heights) {
            let (row, below) = rest.split_vertically(units(height));
            cells.extend(row.split_evenly((1, self.columns)));
            rest = below;
        }
        cells
    }

    /// Draws a cell's heading, and gives the chart below it, with its axes yet to be drawn.
    pub fn chart(
        &self,
        cell: &Area,
        heading: ChartHeading<'_>,
        [x, y]: [&Axis; 2],
    ) -> Drawn<Chart> {
        let room = self.frame_width() + OVERHANG;
        let style = Lettering::PANEL_TITLE;
        let title = style.fit(heading.title, room);
        let note_at = if self.has_line_for_notes {
            [Y_AXIS_WIDTH, TITLE_MIDDLE + NOTE_LINE]
        } else {
            let after_title = Y_AXIS_WIDTH + style.width(&title) + NOTE_GAP;
            [after_title, TITLE_MIDDLE + 0.4]
        };

        let canvas = canvas::over(cell);
        canvas.draw(&style.text(&title, [Y_AXIS_WIDTH, TITLE_MIDDLE]))?;
        canvas.draw(&NOTE.text(&NOTE.fit(heading.note, room), note_at))?;

        let (above_legend, _) = cell.split_vertically(units(self.legend_top()));
        let area = above_legend.margin(units(self.frame_top()), 0, 0, units(RIGHT_MARGIN));
        chart::with_axes(&area, x, y)
    }

    fn row_heights(&self, legend_heights: &[f64]) -> impl Iterator<Item = f64> {
        legend_heights.chunks(self.columns).map(|row| {
            let tallest_legend = row.iter().copied().fold(0.0, f64::max);
            self.legend_top() + tallest_legend + ROW_GAP
        })
    }
}
