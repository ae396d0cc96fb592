//! Arrays of a hundred icons: right, wrong, and no answer. They hold no text, which would be too
//! small to read on a phone.

use std::iter::{repeat, repeat_n};

use super::canvas::{self, Canvas, Drawn, WIDTH};
use super::elements::{Polyline, Symbol};
use super::theme::{GREY, Marker, MarkerShape, NAVY, RUST, Stroke};
use crate::stats::partition::Point;

const ICONS_IN_A_ROW: usize = 20;
const ROWS: usize = 5;
/// From one icon to the next, across or down.
const PITCH: f64 = 11.0;
const ARRAY_WIDTH: f64 = PITCH * ICONS_IN_A_ROW as f64;
/// Of the figure.
pub const HEIGHT: f64 = PITCH * ROWS as f64;

const RADIUS: f64 = 4.3;
const CROSS_REACH: f64 = 3.3;
const CROSS: Stroke = Stroke::solid(RUST, 2.0);
const DISC: Marker = Marker {
    shape: MarkerShape::Circle,
    filled: true,
};
const RING: Marker = Marker {
    filled: false,
    ..DISC
};

/// What becomes of a hundred variants. The rest get no answer.
#[derive(Clone, Copy, Debug)]
pub struct IconArray {
    /// How many get the right answer.
    pub right: usize,
    /// How many get the wrong one.
    pub wrong: usize,
}

#[derive(Clone, Copy)]
enum Icon {
    Right,
    Wrong,
    NoAnswer,
}

/// A figure of two arrays, side by side.
pub fn draw([first, second]: [IconArray; 2]) -> String {
    canvas::to_drawing(HEIGHT, |figure| {
        let canvas = canvas::over(figure);
        first.draw(&canvas, 0.0)?;
        second.draw(&canvas, WIDTH - ARRAY_WIDTH)
    })
    .svg
}

impl IconArray {
    /// Column by column, so that each kind is a block whose width shows its share.
    fn draw(self, canvas: &Canvas, left: f64) -> Drawn {
        let icons = repeat_n(Icon::Right, self.right)
            .chain(repeat_n(Icon::Wrong, self.wrong))
            .chain(repeat(Icon::NoAnswer));

        for (index, icon) in icons.take(ROWS * ICONS_IN_A_ROW).enumerate() {
            let [column, row] = [index / ROWS, index % ROWS].map(|place| place as f64 + 0.5);
            icon.draw(canvas, [left + PITCH * column, PITCH * row])?;
        }
        Ok(())
    }
}

impl Icon {
    fn draw(self, canvas: &Canvas, centre: Point) -> Drawn {
        match self {
            Icon::Right => canvas.draw(&Symbol::new(centre, DISC, RADIUS, NAVY)),
            Icon::Wrong => draw_cross(canvas, centre),
            Icon::NoAnswer => canvas.draw(&Symbol::new(centre, RING, RADIUS, GREY)),
        }
    }
}

fn draw_cross(canvas: &Canvas, [x, y]: Point) -> Drawn {
    for slant in [-CROSS_REACH, CROSS_REACH] {
        let ends = [[x - CROSS_REACH, y - slant], [x + CROSS_REACH, y + slant]];
        canvas.draw(&Polyline::new(ends, CROSS))?;
    }
    Ok(())
}
