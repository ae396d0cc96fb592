//! The plotters backend, which writes each thing drawn as one short SVG element.
//!
//! plotters' styles know only colour and width. Anything more, such as dashes, is said by a group
//! around the mark: an element of ours is handed this backend when it is drawn, and opens one.

use std::convert::Infallible;

use plotters::drawing::DrawingAreaErrorKind;
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontStyle, FontTransform,
};

use crate::report::fonts;

/// plotters' coordinates are whole numbers, so curves are smooth only if its unit is small.
pub const UNITS_PER_POINT: f64 = 10.0;

/// For a reader who opens a figure's file without our typeface.
const FALLBACK_FONTS: &str = "'Source Sans Pro', Calibri, Arial, sans-serif";

// The typeface's proportions, as parts of its size.
const CAPITAL_HEIGHT: f64 = 0.66;
const SMALL_LETTER_HEIGHT: f64 = 0.486;
const DESCENT: f64 = 0.22;

/// What plotters asks of a backend's methods. Writing to a string cannot fail.
pub type Appended = Result<(), DrawingErrorKind<Infallible>>;

/// The outcome of drawing through plotters.
pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<Infallible>>;

/// A length in points, in plotters' units.
pub fn units(points: f64) -> i32 {
    (points * UNITS_PER_POINT).round() as i32
}

/// One figure's SVG, as far as it is drawn. Every colour is opaque, and all text in one typeface.
pub struct SvgBackend {
    width: u32,
    height: u32,
    elements: String,
    /// The shapes that hold the values of marks, which are no part of the picture.
    pub unseen: String,
}

impl SvgBackend {
    /// An empty figure, of a size in points.
    pub fn new(width: f64, height: f64) -> Self {
        Self {
            width: units(width) as u32,
            height: units(height) as u32,
            elements: String::new(),
            unseen: String::new(),
        }
    }

    /// The whole figure, to stand as a file or inside a web page.
    pub fn document(&self) -> String {
        let Self {
            width,
            height,
            elements,
            ..
        } = self;
        let width_in_points = f64::from(*width) / UNITS_PER_POINT;
        let height_in_points = f64::from(*height) / UNITS_PER_POINT;
        let family = fonts::FAMILY;

        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width_in_points}pt\" \
             height=\"{height_in_points}pt\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"'{family}', {FALLBACK_FONTS}\" fill=\"none\" \
             stroke-linejoin=\"round\" style=\"background:#fff\">{elements}</svg>\n"
        )
    }

    /// Breaks the lines that `draw` draws into dashes and gaps of these lengths, in points.
    ///
    /// plotters' own dashed lines are uneven, and take an element for each dash.
    pub fn dashed(&mut self, dash: &[f64], draw: impl FnOnce(&mut Self) -> Appended) -> Appended {
        if dash.is_empty() {
            return draw(self);
        }

        let lengths: Vec<String> = dash.iter().map(|part| units(*part).to_string()).collect();
        self.group(
            &format!(r#"stroke-dasharray="{}""#, lengths.join(" ")),
            draw,
        )
    }

    /// Wraps all that `draw` draws in a group, to which the `attributes` apply.
    fn group(&mut self, attributes: &str, draw: impl FnOnce(&mut Self) -> Appended) -> Appended {
        self.append(&format!("<g {attributes}>"))?;
        draw(self)?;
        self.append("</g>")
    }

    fn append(&mut self, markup: &str) -> Appended {
        self.elements.push_str(markup);
        Ok(())
    }
}

impl DrawingBackend for SvgBackend {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    fn ensure_prepared(&mut self) -> Appended {
        Ok(())
    }

    fn present(&mut self) -> Appended {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Appended {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Appended {
        self.draw_path([from, to], style)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        (left, top): BackendCoord,
        (right, bottom): BackendCoord,
        style: &S,
        is_filled: bool,
    ) -> Appended {
        let width = right - left;
        let height = bottom - top;
        let paint = if is_filled {
            fill(style)
        } else {
            stroke(style)
        };
        self.append(&format!(
            r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" {paint}/>"#
        ))
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Appended {
        let path = without_repeats(path);
        let (tag, points) = match path.as_slice() {
            [] | [_] => return Ok(()),
            // A closed line that was left open would have a notch where its ends meet.
            [corners @ .., last] if *last == corners[0] => ("polygon", listed(corners)),
            open => ("polyline", listed(open)),
        };
        self.append(&format!(r#"<{tag} points="{points}" {}/>"#, stroke(style)))
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        radius: u32,
        style: &S,
        is_filled: bool,
    ) -> Appended {
        let paint = if is_filled {
            fill(style)
        } else {
            stroke(style)
        };
        self.append(&format!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#
        ))
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Appended {
        let points = listed(&without_repeats(corners));
        self.append(&format!(r#"<polygon points="{points}" {}/>"#, fill(style)))
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        anchor: BackendCoord,
    ) -> Appended {
        let text = escaped(text);
        if text.trim().is_empty() {
            return Ok(());
        }

        let placement = placement(style, anchor);
        let size = style.size();
        let fill = fill(&style.color());
        let weight = match style.style() {
            FontStyle::Bold => r#" font-weight="bold""#,
            _ => "",
        };
        self.append(&format!(
            r#"<text {placement} font-size="{size}" {fill}{weight}>{text}</text>"#
        ))
    }

    /// Left to itself, plotters guesses a width from the number of bytes.
    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> Result<(u32, u32), DrawingErrorKind<Infallible>> {
        let width = fonts::width(text, style.size());
        Ok((width.ceil() as u32, style.size().ceil() as u32))
    }
}

fn fill(style: &impl BackendStyle) -> String {
    format!(r#"fill="{}""#, hex(style.color()))
}

fn stroke(style: &impl BackendStyle) -> String {
    let colour = hex(style.color());
    let width = style.stroke_width();
    format!(r#"stroke="{colour}" stroke-width="{width}""#)
}

fn hex(colour: BackendColor) -> String {
    let (red, green, blue) = colour.rgb;
    format!("#{red:02X}{green:02X}{blue:02X}")
}

/// Neighbours on a dense curve often round to the same place.
fn without_repeats(path: impl IntoIterator<Item = BackendCoord>) -> Vec<BackendCoord> {
    let mut path: Vec<BackendCoord> = path.into_iter().collect();
    path.dedup();
    path
}

/// Points as the value of an attribute.
pub fn listed(points: &[BackendCoord]) -> String {
    let pairs: Vec<String> = points.iter().map(|(x, y)| format!("{x},{y}")).collect();
    pairs.join(" ")
}

/// The attributes that set text against its anchor. SVG places text by its baseline.
fn placement(style: &impl BackendTextStyle, (x, y): BackendCoord) -> String {
    let drop = match style.anchor().v_pos {
        VPos::Top => CAPITAL_HEIGHT,
        VPos::Center => SMALL_LETTER_HEIGHT / 2.0,
        VPos::Bottom => -DESCENT,
    };
    let baseline = y + (drop * style.size()).round() as i32;

    let alignment = match style.anchor().h_pos {
        HPos::Left => "",
        HPos::Center => r#" text-anchor="middle""#,
        HPos::Right => r#" text-anchor="end""#,
    };

    let turned = |degrees: u16| format!(r#" transform="rotate({degrees} {x} {y})""#);
    let rotation = match style.transform() {
        FontTransform::None => String::new(),
        FontTransform::Rotate90 => turned(90),
        FontTransform::Rotate180 => turned(180),
        FontTransform::Rotate270 => turned(270),
    };

    format!(r#"x="{x}" y="{baseline}"{alignment}{rotation}"#)
}

/// `text` as the content of an element. It may be a user's, and hold anything.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            // XML cannot hold these, even escaped.
            '\u{FFFE}' | '\u{FFFF}' => escaped.push(' '),
            _ if letter.is_control() => escaped.push(' '),
            _ => escaped.push(letter),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use plotters::style::{Color, RED, TextStyle};

    use super::{Appended, DrawingBackend, SvgBackend};

    fn drawn(draw: impl FnOnce(&mut SvgBackend) -> Appended) -> String {
        let mut backend = SvgBackend::new(100.0, 100.0);
        draw(&mut backend).unwrap();
        backend.elements
    }

    fn text_style() -> TextStyle<'static> {
        ("sans-serif", 100).into()
    }

    fn written(text: &str) -> String {
        drawn(|backend| backend.draw_text(text, &text_style(), (0, 0)))
    }

    fn red_line(backend: &mut SvgBackend) -> Appended {
        backend.draw_line((0, 0), (9, 0), &RED.stroke_width(4))
    }

    const RED_LINE: &str = r##"<polyline points="0,0 9,0" stroke="#FF0000" stroke-width="4"/>"##;

    #[test]
    fn markup_in_text_stays_text() {
        assert!(written("<i>R&D</i>").ends_with(">&lt;i&gt;R&amp;D&lt;/i&gt;</text>"));
    }

    #[test]
    fn what_xml_cannot_hold_becomes_a_space() {
        assert_eq!(written("a\0b\u{1B}c\nd\u{FFFF}é"), written("a b c d é"));
    }

    #[test]
    fn blank_text_and_lines_of_no_length_are_left_out() {
        assert_eq!(written(" \u{7}"), "");
        assert_eq!(drawn(|backend| backend.draw_line((5, 5), (5, 5), &RED)), "");
    }

    #[test]
    fn dashes_apply_only_to_their_own_line() {
        let svg = drawn(|backend| {
            backend.dashed(&[5.0, 1.2], red_line)?;
            red_line(backend)
        });

        let dashed = format!(r#"<g stroke-dasharray="50 12">{RED_LINE}</g>"#);
        assert_eq!(svg, dashed + RED_LINE);
    }

    #[test]
    fn a_solid_line_needs_no_group() {
        assert_eq!(drawn(|backend| backend.dashed(&[], red_line)), RED_LINE);
    }

    #[test]
    fn a_line_that_ends_at_its_start_is_closed() {
        let path = [(0, 0), (9, 0), (9, 0), (0, 9), (0, 0)];
        let svg = drawn(|backend| backend.draw_path(path, &RED));
        assert!(svg.starts_with(r#"<polygon points="0,0 9,0 0,9" stroke="#));
    }

    #[test]
    fn text_is_measured_by_its_letters_not_its_bytes() {
        let backend = SvgBackend::new(100.0, 100.0);
        let size = |text| backend.estimate_text_size(text, &text_style()).unwrap();

        assert_eq!(size("ééé"), size("eee"));
        assert!(size("iii") < size("mmm"));
    }
}
