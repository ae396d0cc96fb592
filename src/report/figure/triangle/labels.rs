//! The labels of regions: inside those that have room, and otherwise a number, which a key beyond
//! the long side explains.
//!
//! Places are in points from the top left corner of a square frame, so the long side is `x = y`.

use plotters::element::{Circle, Rectangle};
use plotters::style::Color;

use super::geometry::{area, centre, roomiest};
use super::region::Region;
use crate::report::figure::arrangement::OVERHANG;
use crate::report::figure::canvas::{Canvas, Drawn};
use crate::report::figure::lettering::Lettering;
use crate::report::figure::svg::units;
use crate::report::figure::theme::INK;
use crate::stats::partition::Point;

const INSIDE: Lettering = Lettering::CENTRE.sized(8.0);
const INSIDE_PADDING: f64 = 4.0;
const INSIDE_HEIGHT: f64 = 20.0;
const INSIDE_LINE_SPACING: f64 = 9.5;

const KEY: Lettering = Lettering::LEFT.sized(7.5);
/// How many lines fit in the empty corner beyond the long side.
const MOST_IN_KEY: usize = 7;
const KEY_SPACING: f64 = 11.0;
const KEY_TOP: f64 = 6.0;
/// How far to the right of the long side the key's last badge must be, to clear those of regions.
const KEY_INDENT: f64 = 22.0;
/// From the middle of a badge to its text.
const KEY_GAP: f64 = 7.5;
/// Keeps a name that just fits from being shortened for a rounding error.
const SLACK: f64 = 1.0;

const NUMBER: Lettering = Lettering::CENTRE.bold().sized(7.0);
const BADGE_RADIUS: f64 = 4.5;
const BADGE_BORDER: f64 = 0.5;
/// A badge on a region of fewer square points would seem to mark its neighbour.
const LEAST_MARKED_AREA: f64 = 12.0;
/// How far from a region's middle towards each corner its badge may be tried.
const BADGE_SHIFTS: [f64; 3] = [0.25, 0.5, 0.7];

/// A label on two lines, within its region.
struct InsideLabel<'a> {
    region: &'a Region,
    middle: Point,
    width: f64,
}

/// A line of the key.
struct KeyedRegion<'a> {
    region: &'a Region,
    /// Where its number stands, if it has room for one.
    badge: Option<Point>,
}

/// Labels the `regions` of a triangle whose short sides are `side` points long.
pub fn draw(canvas: &Canvas, regions: &[Region], side: f64) -> Drawn {
    let mut inside = Vec::new();
    let mut small = Vec::new();
    for region in regions {
        let on_page = |[x, y]: &Point| [side * x, side * (1.0 - y)];
        let corners: Vec<Point> = region.corners.iter().map(on_page).collect();
        match InsideLabel::fitted(region, &corners) {
            Some(label) => inside.push(label),
            None => small.push((region, corners)),
        }
    }

    let mut keyed: Vec<KeyedRegion<'_>> = Vec::new();
    for (region, corners) in small.into_iter().take(MOST_IN_KEY) {
        let is_free = |place: &Point| {
            let mut badges = keyed.iter().filter_map(|other| other.badge);
            !inside.iter().any(|label| label.meets_badge(*place))
                && !badges.any(|badge| badges_meet(badge, *place))
        };
        let badge = badge_places(&corners).into_iter().find(is_free);
        keyed.push(KeyedRegion { region, badge });
    }

    for label in inside {
        label.draw(canvas)?;
    }
    draw_key(canvas, &keyed, side)
}

/// Where a region's badge could stand, the best first.
fn badge_places(corners: &[Point]) -> Vec<Point> {
    if area(corners) < LEAST_MARKED_AREA {
        return Vec::new();
    }

    let [x, y] = centre(corners);
    let mut places = Vec::from_iter(roomiest(corners, [2.0 * BADGE_RADIUS; 2]));
    places.push([x, y]);
    for shift in BADGE_SHIFTS {
        let towards = |[to_x, to_y]: &Point| [x + shift * (to_x - x), y + shift * (to_y - y)];
        places.extend(corners.iter().map(towards));
    }
    places
}

fn badges_meet([x, y]: Point, [other_x, other_y]: Point) -> bool {
    libm::hypot(x - other_x, y - other_y) < 2.0 * (BADGE_RADIUS + BADGE_BORDER)
}

/// Draws the key as far to the right as its names allow, and each badge on its region too.
fn draw_key(canvas: &Canvas, keyed: &[KeyedRegion<'_>], side: f64) -> Drawn {
    let depth = |line: usize| KEY_TOP + KEY_SPACING * line as f64;
    let ending = |region: &Region| format!(": {}", region.detail);
    let width = |region: &Region| KEY.width(&region.name) + KEY.width(&ending(region));

    let right = side + OVERHANG - KEY_GAP;
    let widest = keyed.iter().map(|it| width(it.region)).fold(0.0, f64::max);
    let leftmost = depth(keyed.len().saturating_sub(1)) + KEY_INDENT;
    let x = leftmost.max(right - widest - SLACK);

    let mut numbers = 1_usize..;
    for (line, KeyedRegion { region, badge }) in keyed.iter().enumerate() {
        let number = badge.and_then(|_| numbers.next());
        for place in badge.iter().chain([&[x, depth(line)]]) {
            draw_badge(canvas, region, *place, number)?;
        }

        let name = KEY.fit(&region.name, right - x - KEY.width(&ending(region)));
        canvas.draw(&KEY.text(&(name + &ending(region)), [x + KEY_GAP, depth(line)]))?;
    }
    Ok(())
}

fn draw_badge(canvas: &Canvas, region: &Region, place: Point, number: Option<usize>) -> Drawn {
    let disc = |radius: f64, style| Circle::new(place, units(radius), style);
    canvas.draw(&disc(BADGE_RADIUS, INK.filled()))?;
    canvas.draw(&disc(
        BADGE_RADIUS - BADGE_BORDER,
        region.background().filled(),
    ))?;
    match number {
        Some(number) => canvas.draw(&NUMBER.text(&number.to_string(), place)),
        None => Ok(()),
    }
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

    fn meets_badge(&self, [x, y]: Point) -> bool {
        let [middle_x, middle_y] = self.middle;
        (x - middle_x).abs() < self.width / 2.0 + BADGE_RADIUS
            && (y - middle_y).abs() < INSIDE_HEIGHT / 2.0 + BADGE_RADIUS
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
