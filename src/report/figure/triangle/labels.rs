//! The labels of regions: inside those that have room, and otherwise beyond the long side.
//!
//! Places are in points from the top left corner of a square frame, so the long side is `x = y`.

use plotters::element::{Circle, Rectangle};
use plotters::style::Color;

use super::geometry::{centre, roomiest};
use super::region::Region;
use crate::report::figure::arrangement::OVERHANG;
use crate::report::figure::canvas::{Canvas, Drawn};
use crate::report::figure::elements::Polyline;
use crate::report::figure::lettering::Lettering;
use crate::report::figure::svg::units;
use crate::report::figure::theme::{INK, Stroke};
use crate::stats::partition::Point;

const INSIDE: Lettering = Lettering::CENTRE.sized(8.0);
const INSIDE_PADDING: f64 = 4.0;
const INSIDE_HEIGHT: f64 = 20.0;
const INSIDE_LINE_SPACING: f64 = 9.5;

const OUTSIDE: Lettering = Lettering::LEFT.sized(7.5);
/// How many labels fit in the empty corner beyond the long side.
const MOST_OUTSIDE: usize = 7;
const OUTSIDE_SPACING: f64 = 11.5;
const HIGHEST_OUTSIDE: f64 = 7.5;
/// How far above its region a label is set, if nothing is in its way.
const OUTSIDE_RISE: f64 = 16.0;
/// How far to the right of the long side a label's leader ends.
const OUTSIDE_INDENT: f64 = 24.0;
/// Between a leader and its label.
const LEADER_GAP: f64 = 4.0;
/// What a label takes besides its name and detail: that gap, a colon and a space.
const PUNCTUATION_WIDTH: f64 = 8.0;
/// Keeps a label that just fits from being shortened for a rounding error.
const SLACK: f64 = 2.0;

const LEADER: Stroke = Stroke::solid(INK, 0.4);
const LEADER_DOT_RADIUS: f64 = 1.0;

/// A label on two lines, within its region.
struct InsideLabel<'a> {
    region: &'a Region,
    middle: Point,
    width: f64,
}

/// A label on one line, with a leader from its region.
struct OutsideLabel<'a> {
    region: &'a Region,
    /// Where the leader starts.
    target: Point,
}

/// Labels the `regions` of a triangle whose short sides are `side` points long.
pub fn draw(canvas: &Canvas, regions: &[Region], side: f64) -> Drawn {
    let mut inside = Vec::new();
    let mut outside = Vec::new();
    for region in regions {
        let on_page = |[x, y]: &Point| [side * x, side * (1.0 - y)];
        let corners: Vec<Point> = region.corners.iter().map(on_page).collect();

        if let Some(label) = InsideLabel::fitted(region, &corners) {
            inside.push(label);
        } else if outside.len() < MOST_OUTSIDE {
            let target = centre(&corners);
            outside.push(OutsideLabel { region, target });
        }
    }

    outside.sort_by(|first, second| first.depth().total_cmp(&second.depth()));
    for (label, y) in outside.iter().zip(stacked(&outside, side)) {
        label.draw(canvas, y, side)?;
    }

    // Last, so that no line crosses them.
    for label in inside {
        label.draw(canvas)?;
    }
    Ok(())
}

/// How far down each of the `labels` is set: in order, apart, and near its region if it can be.
fn stacked(labels: &[OutsideLabel<'_>], side: f64) -> Vec<f64> {
    let mut depths = vec![0.0; labels.len()];

    // The empty corner narrows downwards, so each label must also leave room for those below it.
    let mut lowest = f64::INFINITY;
    for (depth, label) in depths.iter_mut().zip(labels).rev() {
        lowest = label.lowest(side).min(lowest - OUTSIDE_SPACING);
        *depth = lowest.min(label.depth() - OUTSIDE_RISE);
    }

    let mut highest = HIGHEST_OUTSIDE;
    for depth in &mut depths {
        *depth = depth.max(highest);
        highest = *depth + OUTSIDE_SPACING;
    }
    depths
}

impl<'a> InsideLabel<'a> {
    /// `None` if there is no room between the region's `corners` on the page.
    fn fitted(region: &'a Region, corners: &[Point]) -> Option<Self> {
        let text_width = INSIDE.width(&region.name).max(INSIDE.width(&region.detail));
        let width = text_width + INSIDE_PADDING;
        let middle = roomiest(corners, [width, INSIDE_HEIGHT])?;
        Some(Self {
            region,
            middle,
            width,
        })
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let [x, y] = self.middle;
        let corners = [
            [x - self.width / 2.0, y - INSIDE_HEIGHT / 2.0],
            [x + self.width / 2.0, y + INSIDE_HEIGHT / 2.0],
        ];
        canvas.draw(&Rectangle::new(corners, self.region.background().filled()))?;

        let offset = INSIDE_LINE_SPACING / 2.0;
        canvas.draw(&INSIDE.bold().text(&self.region.name, [x, y - offset]))?;
        canvas.draw(&INSIDE.text(&self.region.detail, [x, y + offset]))
    }
}

impl OutsideLabel<'_> {
    /// How far down the long side comes nearest to the region.
    fn depth(&self) -> f64 {
        let [x, y] = self.target;
        (x + y) / 2.0
    }

    /// The room for the name, if the label is set `y` points down.
    fn room_for_name(&self, y: f64, side: f64) -> f64 {
        let room = side + OVERHANG - (y + OUTSIDE_INDENT);
        room - OUTSIDE.width(&self.region.detail) - PUNCTUATION_WIDTH
    }

    /// The farthest down that the label fits whole: each point down takes a point of its room.
    fn lowest(&self, side: f64) -> f64 {
        self.room_for_name(0.0, side) - OUTSIDE.width(&self.region.name) - SLACK
    }

    fn draw(&self, canvas: &Canvas, y: f64, side: f64) -> Drawn {
        let x = y + OUTSIDE_INDENT;
        canvas.draw(&Polyline::new([self.target, [x, y]], LEADER))?;
        canvas.draw(&Circle::new(
            self.target,
            units(LEADER_DOT_RADIUS),
            INK.filled(),
        ))?;

        let name = OUTSIDE.fit(&self.region.name, self.room_for_name(y, side));
        let text = format!("{name}: {}", self.region.detail);
        canvas.draw(&OUTSIDE.text(&text, [x + LEADER_GAP, y]))
    }
}
