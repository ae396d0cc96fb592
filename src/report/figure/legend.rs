//! Legends, set below or beside the data so that they never cover it.

use plotters::element::Rectangle;
use plotters::style::Color;

use super::canvas::{Canvas, Drawn};
use super::elements::{Polyline, Symbol};
use super::lettering::Lettering;
use super::theme::{Colour, GREY, Marker, Stroke};
use crate::stats::partition::Point;

const ROW_HEIGHT: f64 = 11.5;
const COLUMN_GAP: f64 = 8.0;

const KEY_WIDTH: f64 = 9.0;
/// A line needs more room, to show its dashes.
const LINE_KEY_WIDTH: f64 = 22.0;
/// Between a key and its label.
const KEY_GAP: f64 = 4.0;

const MARKER_RADIUS: f64 = 2.9;
const TICK_HEIGHT: f64 = 9.0;
const SWATCH_SIDE: f64 = 8.0;
const SWATCH_EDGE: Stroke = Stroke::solid(GREY, 0.3);
const HATCHING: Stroke = Stroke::solid(GREY, 0.4);

/// The sample of a mark that stands before its name.
#[derive(Clone, Copy, Debug)]
pub enum Key {
    /// A level piece of a curve.
    Line(Stroke),
    /// One point of a series.
    Marker(Marker, Colour),
    /// A filled square, for an area or a bar.
    Swatch(Colour),
    /// A square crossed by slanting lines.
    Hatched,
    /// A short upright line.
    Tick(Stroke),
    /// A letter or other character.
    Sign(&'static str),
}

/// One line of a legend.
#[derive(Clone, Debug)]
pub struct LegendEntry {
    name: String,
    detail: String,
    key: Key,
}

impl LegendEntry {
    /// The same, with words after its name that are never shortened, such as a number.
    pub fn followed_by(self, detail: String) -> Self {
        Self { detail, ..self }
    }
}

impl Key {
    /// The entry that says what marks like this one stand for.
    pub fn named(self, name: impl Into<String>) -> LegendEntry {
        LegendEntry {
            name: name.into(),
            detail: String::new(),
            key: self,
        }
    }
}

/// Names and their keys, laid out in as many even columns as fit.
pub struct Legend<'a> {
    entries: &'a [LegendEntry],
    width: f64,
    key_width: f64,
    column_width: f64,
    columns: usize,
}

impl<'a> Legend<'a> {
    /// Lays out `entries` to be no wider than `width`.
    pub fn new(entries: &'a [LegendEntry], width: f64) -> Self {
        let has_lines = entries
            .iter()
            .any(|entry| matches!(entry.key, Key::Line(_)));
        let key_width = if has_lines { LINE_KEY_WIDTH } else { KEY_WIDTH };

        let name_widths = entries
            .iter()
            .map(|entry| Lettering::LEFT.width(&entry.name) + Lettering::LEFT.width(&entry.detail));
        let widest_name = name_widths.fold(0.0, f64::max);
        let column_width = (key_width + KEY_GAP + widest_name + COLUMN_GAP).min(width);

        Self {
            entries,
            width,
            key_width,
            column_width,
            columns: ((width + COLUMN_GAP) / column_width).max(1.0) as usize,
        }
    }

    /// The same, with each entry below the last.
    pub fn in_one_column(self) -> Self {
        Self { columns: 1, ..self }
    }

    /// Zero if there are no entries.
    pub fn height(&self) -> f64 {
        ROW_HEIGHT * self.entries.len().div_ceil(self.columns) as f64
    }

    /// Draws the entries row by row, from this corner.
    pub fn draw(&self, canvas: &Canvas, [left, top]: Point) -> Drawn {
        let indent = self.key_width + KEY_GAP;

        for (index, LegendEntry { name, detail, key }) in self.entries.iter().enumerate() {
            let x = left + self.column_width * (index % self.columns) as f64;
            let y = top + ROW_HEIGHT * ((index / self.columns) as f64 + 0.5);
            key.draw(canvas, [x + self.key_width / 2.0, y])?;

            let room = self.width - indent - Lettering::LEFT.width(detail);
            let name = Lettering::LEFT.fit(name, room) + detail;
            canvas.draw(&Lettering::LEFT.text(&name, [x + indent, y]))?;
        }
        Ok(())
    }
}

impl Key {
    /// Draws the sample alone, around this place.
    pub(super) fn draw(self, canvas: &Canvas, centre: Point) -> Drawn {
        let [x, y] = centre;
        match self {
            Key::Line(stroke) => {
                let reach = LINE_KEY_WIDTH / 2.0;
                canvas.draw(&Polyline::new([[x - reach, y], [x + reach, y]], stroke))
            }
            Key::Tick(stroke) => {
                let reach = TICK_HEIGHT / 2.0;
                canvas.draw(&Polyline::new([[x, y - reach], [x, y + reach]], stroke))
            }
            Key::Marker(marker, colour) => {
                canvas.draw(&Symbol::new(centre, marker, MARKER_RADIUS, colour))
            }
            Key::Swatch(colour) => {
                canvas.draw(&Rectangle::new(swatch(centre), colour.filled()))?;
                canvas.draw(&Rectangle::new(swatch(centre), SWATCH_EDGE.undashed()))
            }
            Key::Sign(sign) => canvas.draw(&Lettering::CENTRE.coloured(GREY).text(sign, centre)),
            Key::Hatched => draw_hatched_swatch(canvas, centre),
        }
    }
}

/// The top left and bottom right corners of a swatch.
fn swatch([x, y]: Point) -> [Point; 2] {
    let reach = SWATCH_SIDE / 2.0;
    [[x - reach, y - reach], [x + reach, y + reach]]
}

fn draw_hatched_swatch(canvas: &Canvas, [x, y]: Point) -> Drawn {
    let corners = swatch([x, y]);
    canvas.draw(&Rectangle::new(corners, HATCHING.undashed()))?;

    let [[left, top], [right, bottom]] = corners;
    for ends in [
        [[left, y], [x, top]],
        [[left, bottom], [right, top]],
        [[x, bottom], [right, y]],
    ] {
        canvas.draw(&Polyline::new(ends, HATCHING))?;
    }
    Ok(())
}
