//! Styles of text, and fitting text to the room that it has.

use plotters::element::Text;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, TextStyle};

use super::canvas::{Canvas, Drawn};
use super::svg::units;
use super::theme::{Colour, INK};
use crate::report::fonts;
use crate::stats::partition::Point;

/// From one line of wrapped text to the next.
pub const LINE_SPACING: f64 = 10.0;

/// More letters than fit across a figure. It bounds the work of shortening a vast name.
const MOST_LETTERS: usize = 160;

/// The labels of rows take at least and at most this width.
const NARROWEST_ROW_LABELS: f64 = 30.0;
const WIDEST_ROW_LABELS: f64 = 150.0;

/// How text is set. It is centred on its place from top to bottom.
#[derive(Clone, Copy)]
pub struct Lettering {
    size: f64,
    alignment: HPos,
    weight: FontStyle,
    colour: Colour,
}

impl Lettering {
    /// Ordinary text that starts at its place.
    pub const LEFT: Self = Self {
        size: 8.5,
        alignment: HPos::Left,
        weight: FontStyle::Normal,
        colour: INK,
    };

    /// Ordinary text whose middle is at its place.
    pub const CENTRE: Self = Self {
        alignment: HPos::Center,
        ..Self::LEFT
    };

    /// Ordinary text that ends at its place.
    pub const RIGHT: Self = Self {
        alignment: HPos::Right,
        ..Self::LEFT
    };

    /// The heading of one panel of a figure.
    pub const PANEL_TITLE: Self = Self::LEFT.bold().sized(9.5);

    /// The same, in the heavier of the typeface's two weights.
    pub const fn bold(self) -> Self {
        Self {
            weight: FontStyle::Bold,
            ..self
        }
    }

    /// The same, at a size in points.
    pub const fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    /// The same, in another colour than ink.
    pub const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    /// `text` as an element, placed on a canvas or in a chart.
    pub fn text<Place>(self, text: &str, at: Place) -> Text<'static, Place, String> {
        Text::new(text.to_owned(), at, self.style())
    }

    /// For the text that plotters sets itself.
    pub fn style(self) -> TextStyle<'static> {
        let size = f64::from(units(self.size));
        TextStyle {
            font: FontDesc::new(FontFamily::Name(fonts::FAMILY), size, self.weight),
            color: self.colour.to_backend_color(),
            pos: Pos::new(self.alignment, VPos::Center),
        }
    }

    /// The room that `text` needs, in points.
    pub fn width(self, text: &str) -> f64 {
        fonts::width(text, self.size)
    }

    /// `text`, shortened if it is wider than `room`. The middle goes, as long names tend to differ
    /// at their ends.
    pub fn fit(self, text: &str, room: f64) -> String {
        if self.width(text) <= room {
            return text.into();
        }

        let letters: Vec<char> = text.chars().collect();
        (0..letters.len().min(MOST_LETTERS))
            .rev()
            .map(|kept| without_middle(&letters, kept))
            .find(|shortened| self.width(shortened) <= room)
            .unwrap_or_default()
    }

    /// `text` on lines no wider than `room`. The last line allowed takes all that is left.
    pub fn wrap(self, text: &str, room: f64, most_lines: usize) -> Vec<String> {
        let space = self.size / 4.0;
        let fits = |line: &str, word: &str| self.width(line) + self.width(word) + space <= room;

        let mut lines: Vec<String> = Vec::new();
        for word in text.split_ascii_whitespace() {
            let is_last = lines.len() == most_lines;
            match lines.last_mut() {
                Some(line) if is_last || fits(line, word) => line.extend([" ", word]),
                _ => lines.push(word.into()),
            }
        }

        lines.iter().map(|line| self.fit(line, room)).collect()
    }

    /// Draws wrapped `lines`, with the first at this place.
    pub fn draw_lines(self, canvas: &Canvas, lines: &[String], [x, y]: Point) -> Drawn {
        for (index, line) in lines.iter().enumerate() {
            canvas.draw(&self.text(line, [x, y + LINE_SPACING * index as f64]))?;
        }
        Ok(())
    }
}

/// The width of a column that holds these labels of rows, each set by [`row_label`].
pub fn row_labels_width<'a>(labels: impl Iterator<Item = &'a String>) -> f64 {
    let widths = labels.map(|label| Lettering::LEFT.width(label));
    let widest = widths.fold(0.0, f64::max);
    widest.clamp(NARROWEST_ROW_LABELS, WIDEST_ROW_LABELS)
}

/// A row's label, shortened if it would crowd the data.
pub fn row_label<Place>(label: &str, at: Place) -> Text<'static, Place, String> {
    Lettering::LEFT.text(&Lettering::LEFT.fit(label, WIDEST_ROW_LABELS), at)
}

/// The first and last of `letters`, `kept` in all, around an ellipsis.
fn without_middle(letters: &[char], kept: usize) -> String {
    let start = &letters[..kept.div_ceil(2)];
    let end = &letters[letters.len() - kept / 2..];
    start.iter().chain(&['…']).chain(end).collect()
}
