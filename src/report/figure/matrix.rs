//! Subjects against a few questions, each answered yes, no or not stated, with a remark beside.

use plotters::element::Rectangle;
use plotters::style::Color;

use super::canvas::{self, Canvas, Drawn, ROOM_FOR_ROWS, WIDTH};
use super::drawing::Drawing;
use super::elements::Polyline;
use super::legend::{Key, Legend};
use super::lettering::{LINE_SPACING, Lettering};
use super::theme::{GREY, Marker, MarkerShape, NAVY, Stroke, WASH};
use super::values::Tip;
use crate::report::fixed::term;

const LABEL_INDENT: f64 = 3.0;
const NARROWEST_LABELS: f64 = 50.0;
const WIDEST_LABELS: f64 = 100.0;
const COLUMN_WIDTH: f64 = 47.0;
const REMARK_INDENT: f64 = 6.0;
const MOST_REMARK_LINES: usize = 8;

const ROWS_TOP: f64 = 24.0;
const MOST_HEADING_LINES: usize = 2;
const ROW_PADDING: f64 = 2.5;
const ABOVE_LEGEND: f64 = 4.0;

const HEADING: Lettering = Lettering::CENTRE.bold().sized(7.5);
const REMARK: Lettering = Lettering::LEFT.sized(7.5);
const RULING: Stroke = Stroke::solid(GREY, 0.5);

/// What is known in one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stated {
    /// A filled disc.
    Yes,
    /// A ring.
    No,
    /// A question mark.
    Nothing,
}

impl Stated {
    fn key(self) -> Key {
        let circle = |filled| Marker {
            shape: MarkerShape::Circle,
            filled,
        };
        match self {
            Self::Yes => Key::Marker(circle(true), NAVY),
            Self::No => Key::Marker(circle(false), NAVY),
            Self::Nothing => Key::Sign("?"),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Yes => term("matrix_yes"),
            Self::No => term("matrix_no"),
            Self::Nothing => term("matrix_not_stated"),
        }
    }
}

/// One subject.
#[derive(Clone, Debug)]
pub struct MatrixRow {
    /// Set at the left, and shortened if it is long.
    pub label: String,
    /// One for each question.
    pub answers: Vec<Stated>,
    /// Set at the right, on as many lines as it needs.
    pub remark: String,
}

/// A grid of answers.
#[derive(Clone, Debug)]
pub struct Matrix {
    /// The titles of the columns.
    pub questions: Vec<&'static str>,
    /// That of the remarks, if any row has one.
    pub remarks_title: &'static str,
    /// From the top.
    pub rows: Vec<MatrixRow>,
}

/// A row, with its remark broken into lines.
struct SetRow<'a> {
    row: &'a MatrixRow,
    lines: Vec<String>,
}

impl SetRow<'_> {
    fn height(&self) -> f64 {
        2.0 * ROW_PADDING + LINE_SPACING * self.lines.len().max(1) as f64
    }
}

impl Matrix {
    /// As many figures as the rows need.
    pub fn draw(&self) -> Vec<Drawing> {
        let room = WIDTH - self.remarks_left();
        let mut parts: Vec<Vec<SetRow<'_>>> = Vec::new();
        for row in &self.rows {
            let lines = REMARK.wrap(&row.remark, room, MOST_REMARK_LINES);
            let row = SetRow { row, lines };
            match parts.last_mut() {
                Some(part) if height(part) + row.height() <= ROOM_FOR_ROWS => part.push(row),
                _ => parts.push(vec![row]),
            }
        }
        parts.iter().map(|rows| self.figure(rows)).collect()
    }

    fn has_remarks(&self) -> bool {
        self.rows.iter().any(|row| !row.remark.is_empty())
    }

    fn labels_width(&self) -> f64 {
        let widths = self
            .rows
            .iter()
            .map(|row| Lettering::LEFT.width(&row.label));
        widths.fold(NARROWEST_LABELS, f64::max).min(WIDEST_LABELS)
    }

    /// With no remarks, the questions take their room.
    fn column_left(&self, column: usize) -> f64 {
        let left = LABEL_INDENT + self.labels_width();
        let width = if self.has_remarks() {
            COLUMN_WIDTH
        } else {
            (WIDTH - left) / self.questions.len() as f64
        };
        left + width * column as f64
    }

    fn column_middle(&self, column: usize) -> f64 {
        (self.column_left(column) + self.column_left(column + 1)) / 2.0
    }

    fn remarks_left(&self) -> f64 {
        self.column_left(self.questions.len()) + REMARK_INDENT
    }

    fn figure(&self, rows: &[SetRow<'_>]) -> Drawing {
        let answers = [Stated::Yes, Stated::No, Stated::Nothing];
        let entries = answers.map(|answer| answer.key().named(answer.name()));
        let legend = Legend::new(&entries, WIDTH - self.column_left(0));
        let bottom = ROWS_TOP + height(rows);

        canvas::to_drawing(bottom + ABOVE_LEGEND + legend.height(), |figure| {
            let canvas = &canvas::over(figure);
            self.draw_headings(canvas)?;

            let mut top = ROWS_TOP;
            for (index, row) in rows.iter().enumerate() {
                if index.is_multiple_of(2) {
                    let corners = [[0.0, top], [WIDTH, top + row.height()]];
                    canvas.draw(&Rectangle::new(corners, WASH.filled()))?;
                }
                self.draw_row(canvas, row, top)?;
                top += row.height();
            }

            for y in [ROWS_TOP, bottom] {
                canvas.draw(&Polyline::new([[0.0, y], [WIDTH, y]], RULING))?;
            }
            legend.draw(canvas, [self.column_left(0), bottom + ABOVE_LEGEND])
        })
    }

    fn draw_headings(&self, canvas: &Canvas) -> Drawn {
        let draw = |lettering: Lettering, title: &str, x: f64, room: f64| {
            let lines = lettering.wrap(title, room, MOST_HEADING_LINES);
            let first = ROWS_TOP + ROW_PADDING - LINE_SPACING * lines.len() as f64;
            lettering.draw_lines(canvas, &lines, [x, first])
        };

        let width = self.column_left(1) - self.column_left(0);
        for (column, question) in self.questions.iter().enumerate() {
            draw(HEADING, question, self.column_middle(column), width)?;
        }
        if self.has_remarks() {
            let left = self.remarks_left();
            draw(REMARK.bold(), self.remarks_title, left, WIDTH - left)?;
        }
        Ok(())
    }

    fn draw_row(&self, canvas: &Canvas, set: &SetRow<'_>, top: f64) -> Drawn {
        let MatrixRow {
            label,
            answers,
            remark,
        } = set.row;
        let (middle, bottom) = (top + set.height() / 2.0, top + set.height());
        let fitted = Lettering::LEFT.fit(label, self.labels_width());
        canvas.draw(&Lettering::LEFT.text(&fitted, [LABEL_INDENT, middle]))?;

        for (column, (answer, question)) in answers.iter().zip(&self.questions).enumerate() {
            let centre = [self.column_middle(column), middle];
            answer.key().draw(canvas, centre)?;
            let tip = Tip::about(label).with(question, answer.name());
            tip.at(canvas, centre)?;
        }

        if !remark.is_empty() {
            let left = self.remarks_left();
            let first = top + ROW_PADDING + LINE_SPACING / 2.0;
            REMARK.draw_lines(canvas, &set.lines, [left, first])?;
            let tip = Tip::about(label).with(self.remarks_title, remark);
            tip.within(canvas, &canvas::corners([left, top], [WIDTH, bottom]))?;
        }
        Ok(())
    }
}

fn height(rows: &[SetRow<'_>]) -> f64 {
    rows.iter().map(SetRow::height).sum()
}
