//! Subjects in rows, with a bar and a number for each of a few measures. The best in each stands
//! out, so that a reader sees where the measures disagree.

use plotters::element::Rectangle;
use plotters::style::Color;

use super::canvas::{self, Canvas, Drawn, WIDTH};
use super::drawing::Drawing;
use super::elements::Polyline;
use super::lettering::{LINE_SPACING, Lettering, row_label, row_labels_width};
use super::theme::{Colour, GREY, INK, Stroke, WASH};
use super::values::Tip;
use crate::model::Interval;
use crate::report::format::DASH;

const TITLE_MIDDLE: f64 = 6.0;
const HEADING_MIDDLE: f64 = 20.0;
const ROWS_TOP: f64 = 38.0;
const ROW_HEIGHT: f64 = 13.0;
const BAR_HEIGHT: f64 = 8.0;
const BOTTOM_MARGIN: f64 = 2.0;

const LABEL_INDENT: f64 = 3.0;
const AFTER_LABELS: f64 = 8.0;
/// A number stands before its bar, which so never runs into it.
const NUMBER_WIDTH: f64 = 30.0;
const NUMBER_GAP: f64 = 3.0;
const COLUMN_GAP: f64 = 7.0;

const HEADING: Lettering = Lettering::LEFT.bold().sized(8.0);
const SUBHEADING: Lettering = Lettering::LEFT.sized(7.5).coloured(GREY);
const NUMBER: Lettering = Lettering::RIGHT.sized(8.0);
const RULING: Stroke = Stroke::solid(GREY, 0.5);
const WHISKER: Stroke = Stroke::solid(INK, 0.7);
const WHISKER_CAP: f64 = 1.8;
/// How much of its colour a bar has, unless it is the best.
const LESSER_TINT: f64 = 0.45;

/// One column. A bar of its full width stands for 1.
#[derive(Clone, Debug)]
pub struct RankedMeasure {
    /// In bold.
    pub title: String,
    /// Below the title.
    pub detail: String,
}

/// One subject's value of one measure.
#[derive(Clone, Debug)]
pub struct RankedBar {
    /// Below zero it has no bar, and only its number tells.
    pub value: f64,
    /// Drawn over the bar.
    pub interval: Option<Interval>,
    /// The value as it is printed.
    pub number: String,
    /// At full strength.
    pub colour: Colour,
    /// Whether no other in its column is higher.
    pub is_best: bool,
    /// What pointing at it gives.
    pub tip: Tip,
}

/// One subject.
#[derive(Clone, Debug)]
pub struct RankedRow {
    /// Set at the left, and shortened if it is long.
    pub label: String,
    /// One for each measure, where the subject has it.
    pub bars: Vec<Option<RankedBar>>,
}

/// A table of bars.
#[derive(Clone, Debug)]
pub struct RankedBars {
    /// Set above it all, and shortened to fit.
    pub title: String,
    /// From the left.
    pub measures: Vec<RankedMeasure>,
    /// From the top.
    pub rows: Vec<RankedRow>,
}

impl RankedBars {
    /// As many figures as the rows need, of even length.
    pub fn draw(&self) -> Vec<Drawing> {
        let parts = canvas::even_parts(&self.rows, ROW_HEIGHT);
        parts.map(|rows| self.figure(rows)).collect()
    }

    fn figure(&self, rows: &[RankedRow]) -> Drawing {
        let labels = self.rows.iter().map(|row| &row.label);
        let left = LABEL_INDENT + row_labels_width(labels) + AFTER_LABELS;
        let width = (WIDTH - left) / self.measures.len() as f64;
        let top_of = |row: usize| ROWS_TOP + ROW_HEIGHT * row as f64;
        let bottom = top_of(rows.len());

        canvas::to_drawing(bottom + BOTTOM_MARGIN, |figure| {
            let canvas = &canvas::over(figure);
            self.draw_headings(canvas, left, width)?;

            for (index, row) in rows.iter().enumerate() {
                let top = top_of(index);
                if index.is_multiple_of(2) {
                    let corners = [[0.0, top], [WIDTH, top + ROW_HEIGHT]];
                    canvas.draw(&Rectangle::new(corners, WASH.filled()))?;
                }
                let middle = top + ROW_HEIGHT / 2.0;
                canvas.draw(&row_label(&row.label, [LABEL_INDENT, middle]))?;

                for (column, bar) in row.bars.iter().enumerate() {
                    let x = left + width * column as f64;
                    match bar {
                        Some(bar) => bar.draw(canvas, [x, middle], width)?,
                        None => canvas.draw(&NUMBER.text(DASH, [x + NUMBER_WIDTH, middle]))?,
                    }
                }
            }

            for y in [ROWS_TOP, bottom] {
                canvas.draw(&Polyline::new([[0.0, y], [WIDTH, y]], RULING))?;
            }
            Ok(())
        })
    }

    fn draw_headings(&self, canvas: &Canvas, left: f64, width: f64) -> Drawn {
        let title = Lettering::PANEL_TITLE.fit(&self.title, WIDTH - LABEL_INDENT);
        canvas.draw(&Lettering::PANEL_TITLE.text(&title, [LABEL_INDENT, TITLE_MIDDLE]))?;

        for (column, RankedMeasure { title, detail }) in self.measures.iter().enumerate() {
            let x = left + width * column as f64;
            canvas.draw(&HEADING.text(&HEADING.fit(title, width), [x, HEADING_MIDDLE]))?;
            let below = [x, HEADING_MIDDLE + LINE_SPACING];
            canvas.draw(&SUBHEADING.text(&SUBHEADING.fit(detail, width), below))?;
        }
        Ok(())
    }
}

impl RankedBar {
    /// In a cell of this `width`, given the middle of its left side.
    fn draw(&self, canvas: &Canvas, [left, y]: [f64; 2], width: f64) -> Drawn {
        let start = left + NUMBER_WIDTH + NUMBER_GAP;
        let end = left + width - COLUMN_GAP;
        let x_of = |value: f64| start + (end - start) * value.clamp(0.0, 1.0);

        let (lettering, colour) = if self.is_best {
            (NUMBER.bold(), self.colour)
        } else {
            (NUMBER.coloured(GREY), self.colour.tint(LESSER_TINT))
        };
        canvas.draw(&lettering.text(&self.number, [left + NUMBER_WIDTH, y]))?;

        let reach = BAR_HEIGHT / 2.0;
        let corners = [[start, y - reach], [x_of(self.value), y + reach]];
        canvas.draw(&Rectangle::new(corners, colour.filled()))?;

        if let Some(limits) = self.interval.filter(|limits| limits.upper > limits.lower) {
            let ends = [limits.lower, limits.upper].map(x_of);
            canvas.draw(&Polyline::new(ends.map(|x| [x, y]), WHISKER))?;
            for x in ends {
                let cap = [[x, y - WHISKER_CAP], [x, y + WHISKER_CAP]];
                canvas.draw(&Polyline::new(cap, WHISKER))?;
            }
        }

        let reach = ROW_HEIGHT / 2.0;
        let cell = canvas::corners([left, y - reach], [end, y + reach]);
        self.tip.within(canvas, &cell)
    }
}
