//! Places and lines within a convex polygon.

use crate::stats::partition::{Point, clip, edges};

/// The lines of hatching that meet each short side of the triangle.
const LINES_ALONG_A_SIDE: i32 = 45;
/// Shifts the hatching by this part of its spacing, so that no line meets a corner exactly.
const HATCHING_PHASE: f64 = 0.37;
/// A corner nearer to a line than this is on it.
const ROUNDING: f64 = 1e-9;

/// The mean of the corners, which is inside the polygon.
pub fn centre(corners: &[Point]) -> Point {
    let count = corners.len() as f64;
    let x: f64 = corners.iter().map(|[x, _]| x).sum();
    let y: f64 = corners.iter().map(|[_, y]| y).sum();
    [x / count, y / count]
}

/// In the square of the corners' unit.
pub fn area(corners: &[Point]) -> f64 {
    let crossed = edges(corners).map(|([x, y], [next_x, next_y])| x * next_y - next_x * y);
    crossed.sum::<f64>().abs() / 2.0
}

/// The middle of all the places where a box of this size fits inside the polygon.
pub fn roomiest(corners: &[Point], [width, height]: [f64; 2]) -> Option<Point> {
    let middle = centre(corners);

    // Each edge rules out the places from which the box would reach across it.
    let mut places = corners.to_vec();
    for ([from_x, from_y], [to_x, to_y]) in edges(corners) {
        let normal_x = to_y - from_y;
        let normal_y = from_x - to_x;
        let side = |[x, y]: Point| normal_x * (x - from_x) + normal_y * (y - from_y);
        let outwards = -side(middle).signum();
        let reach = (normal_x.abs() * width + normal_y.abs() * height) / 2.0;
        places = where_not_positive(&places, |place| outwards * side(place) + reach);
    }

    (!places.is_empty()).then(|| centre(&places))
}

/// The ends of parallel lines across a polygon that lies in the unit triangle.
pub fn hatching(corners: &[Point]) -> Vec<[Point; 2]> {
    let mut lines = Vec::new();
    for step in -LINES_ALONG_A_SIDE..LINES_ALONG_A_SIDE {
        let offset = (f64::from(step) + HATCHING_PHASE) / f64::from(LINES_ALONG_A_SIDE);
        let beyond_line = |[x, y]: Point| x - y - offset;

        let mut ends = where_not_positive(corners, beyond_line);
        ends.retain(|corner| beyond_line(*corner).abs() < ROUNDING);
        if let [from, to, ..] = ends[..] {
            lines.push([from, to]);
        }
    }
    lines
}

/// The part of a polygon where a linear function is zero or less.
fn where_not_positive(corners: &[Point], linear: impl Fn(Point) -> f64) -> Vec<Point> {
    // `clip` knows a linear function by its values at these three points.
    clip(corners, [[1.0, 0.0], [0.0, 1.0], [0.0, 0.0]].map(linear))
}
