//! A flow diagram: what is left runs down the left, and what each step removes branches to the
//! right.

use plotters::element::{EmptyElement, Rectangle};
use plotters::style::Color;

use super::canvas::{self, Canvas, Drawn, WIDTH};
use super::drawing::Drawing;
use super::elements::{ARROWHEAD_LENGTH, Pointing, Polyline, arrowhead};
use super::lettering::Lettering;
use super::theme::{GREY, NAVY, Stroke, WASH, WHITE};
use crate::report::fixed;
use crate::stats::partition::Point;

const STEPS_IN_A_FIGURE: usize = 8;

/// Keeps the outlines of the boxes inside the figure.
const MARGIN: f64 = 1.0;
const BOX_HEIGHT: f64 = 24.0;
const BOX_GAP: f64 = 12.0;
const REMAINING_WIDTH: f64 = 200.0;
const REMOVED_LEFT: f64 = 222.0;
/// How far below a box a branch leaves the arrow to the next.
const BRANCH_DROP: f64 = 4.5;

// Where a box's two lines lie within it.
const TEXT_INDENT: f64 = 6.0;
const AFTER_TEXT: f64 = 4.0;
const TITLE_MIDDLE: f64 = 7.3;
const DETAIL_MIDDLE: f64 = 16.8;

const TITLE: Lettering = Lettering::LEFT.bold();
const DETAIL: Lettering = Lettering::LEFT.sized(7.5);
const ARROW: Stroke = Stroke::solid(GREY, 0.7);
const ARROW_LABEL: Lettering = Lettering::CENTRE.sized(7.5);
const ARROW_LABEL_RISE: f64 = 6.0;

/// A box of two lines, each shortened to fit.
#[derive(Clone, Debug)]
pub struct Node {
    /// The first line, in bold.
    pub title: String,
    /// The second line.
    pub detail: String,
}

/// The two boxes of one step.
#[derive(Clone, Debug)]
pub struct StepNodes {
    /// What leaves, to the right.
    pub removed: Node,
    /// What goes on, below.
    pub remaining: Node,
}

/// What a box stands for, which decides its look.
#[derive(Clone, Copy)]
enum NodeRole {
    /// The first or the last of the whole flow.
    End,
    Remaining,
    Removed,
}

/// A figure for a flow in which nothing is removed.
pub fn straight(start: &Node, end: &Node) -> Drawing {
    canvas::to_drawing(BOX_HEIGHT + 2.0 * MARGIN, |figure| {
        draw_straight(&canvas::over(figure), start, end)
    })
}

/// As many figures as the steps need. Each starts with the box on which the one before ended.
pub fn draw(start: &Node, steps: &[StepNodes]) -> Vec<Drawing> {
    let mut figures = Vec::new();
    for first in (0..steps.len()).step_by(STEPS_IN_A_FIGURE) {
        let shown = STEPS_IN_A_FIGURE.min(steps.len() - first);
        let height = box_top(shown) + BOX_HEIGHT + MARGIN;
        figures.push(canvas::to_drawing(height, |figure| {
            draw_steps(&canvas::over(figure), start, steps, first)
        }));
    }
    figures
}

fn draw_straight(canvas: &Canvas, start: &Node, end: &Node) -> Drawn {
    let end_left = WIDTH - MARGIN - REMAINING_WIDTH;
    start.draw(canvas, [MARGIN, MARGIN], NodeRole::End)?;
    end.draw(canvas, [end_left, MARGIN], NodeRole::End)?;

    let y = MARGIN + BOX_HEIGHT / 2.0;
    draw_arrow_right(canvas, [MARGIN + REMAINING_WIDTH, y], end_left)?;

    let label = fixed::term("flow_none_removed");
    canvas.draw(&ARROW_LABEL.text(label, [WIDTH / 2.0, y - ARROW_LABEL_RISE]))
}

/// Draws one figure's worth of `steps`, from the one at `first`.
fn draw_steps(canvas: &Canvas, start: &Node, steps: &[StepNodes], first: usize) -> Drawn {
    let (earlier, ahead) = steps.split_at(first);
    match earlier.last() {
        Some(step) => step
            .remaining
            .draw(canvas, [MARGIN, MARGIN], NodeRole::Remaining)?,
        None => start.draw(canvas, [MARGIN, MARGIN], NodeRole::End)?,
    }

    let spine = MARGIN + REMAINING_WIDTH / 2.0;
    for (row, StepNodes { removed, remaining }) in (1..=STEPS_IN_A_FIGURE).zip(ahead) {
        let top = box_top(row);
        draw_arrow_down(canvas, [spine, top - BOX_GAP], top)?;

        let branch = top - BOX_GAP + BRANCH_DROP;
        draw_arrow_right(canvas, [spine, branch], REMOVED_LEFT)?;
        let corner = [REMOVED_LEFT, branch - BOX_HEIGHT / 2.0];
        removed.draw(canvas, corner, NodeRole::Removed)?;

        let is_last = row == ahead.len();
        let role = if is_last {
            NodeRole::End
        } else {
            NodeRole::Remaining
        };
        remaining.draw(canvas, [MARGIN, top], role)?;
    }
    Ok(())
}

/// The top of a box on the left, below so many others.
fn box_top(row: usize) -> f64 {
    MARGIN + (BOX_HEIGHT + BOX_GAP) * row as f64
}

fn draw_arrow_right(canvas: &Canvas, [x, y]: Point, tip: f64) -> Drawn {
    let neck = [tip - ARROWHEAD_LENGTH / 2.0, y];
    canvas.draw(&Polyline::new([[x, y], neck], ARROW))?;
    canvas.draw(&(EmptyElement::at([tip, y]) + arrowhead(Pointing::Right, 0.0, GREY)))
}

fn draw_arrow_down(canvas: &Canvas, [x, y]: Point, tip: f64) -> Drawn {
    let neck = [x, tip - ARROWHEAD_LENGTH / 2.0];
    canvas.draw(&Polyline::new([[x, y], neck], ARROW))?;
    canvas.draw(&(EmptyElement::at([x, tip]) + arrowhead(Pointing::Down, 0.0, GREY)))
}

impl Node {
    fn draw(&self, canvas: &Canvas, [left, top]: Point, role: NodeRole) -> Drawn {
        let width = match role {
            NodeRole::End | NodeRole::Remaining => REMAINING_WIDTH,
            NodeRole::Removed => WIDTH - MARGIN - REMOVED_LEFT,
        };
        let (background, outline) = match role {
            NodeRole::End => (NAVY.tint(0.12), Stroke::solid(NAVY, 0.9)),
            NodeRole::Remaining => (WHITE, Stroke::solid(GREY, 0.4)),
            NodeRole::Removed => (WASH, Stroke::solid(GREY, 0.4)),
        };

        let corners = [[left, top], [left + width, top + BOX_HEIGHT]];
        canvas.draw(&Rectangle::new(corners, background.filled()))?;
        canvas.draw(&Rectangle::new(corners, outline.undashed()))?;

        let x = left + TEXT_INDENT;
        let room = width - TEXT_INDENT - AFTER_TEXT;
        canvas.draw(&TITLE.text(&TITLE.fit(&self.title, room), [x, top + TITLE_MIDDLE]))?;
        canvas.draw(&DETAIL.text(&DETAIL.fit(&self.detail, room), [x, top + DETAIL_MIDDLE]))
    }
}
