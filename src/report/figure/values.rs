//! What a reader learns by pointing at a mark.
//!
//! It is a layer of unseen shapes, which only the web page lays over a figure. `figures.js` reads
//! it, and without a script the browser shows the title of each shape.

use std::iter::{Empty, empty};

use plotters::coord::CoordTranslate;
use plotters::drawing::DrawingArea;
use plotters::element::{Drawable, PointCollection};
use plotters_backend::BackendCoord;

use super::svg::{Appended, Drawn, SvgBackend, escaped, listed, units};
use crate::report::fixed::term;
use crate::report::format;
use crate::stats::partition::Point;

/// How near a pointer must come to a marker, where there is no script to find the nearest.
const TARGET_RADIUS: f64 = 3.5;

/// A curve with more points than this gives values only for those that are a step apart.
const MOST_UNTHINNED: usize = 125;
const LEAST_STEP: f64 = 3.0;

/// The values of one mark.
#[derive(Clone, Debug)]
pub struct Tip {
    lines: Vec<String>,
}

impl Tip {
    /// With no values yet. The `subject` says whose they are.
    pub fn about(subject: impl Into<String>) -> Self {
        Self {
            lines: vec![subject.into()],
        }
    }

    /// The same, with one more value.
    pub fn with(mut self, label: &str, value: impl AsRef<str>) -> Self {
        self.lines.push(format!("{label}: {}", value.as_ref()));
        self
    }

    /// The same, with a value if there is one.
    pub fn with_any(self, label: &str, value: Option<String>) -> Self {
        match value {
            Some(value) => self.with(label, value),
            None => self,
        }
    }

    /// Gives it to the marker at this place.
    pub(super) fn at<C: CoordTranslate>(&self, area: &Surface<C>, place: C::From) -> Drawn {
        let (x, y) = area.map_coordinate(&place);
        let (radius, title) = (units(TARGET_RADIUS), self.title());
        area.draw(&Unseen(format!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}">{title}</circle>"#
        )))
    }

    /// Gives it to the polygon with these corners.
    pub(super) fn within<C: CoordTranslate>(
        &self,
        area: &Surface<C>,
        corners: &[C::From],
    ) -> Drawn {
        let corners = corners.iter().map(|corner| area.map_coordinate(corner));
        let (points, title) = (listed(&Vec::from_iter(corners)), self.title());
        area.draw(&Unseen(format!(
            r#"<polygon points="{points}">{title}</polygon>"#
        )))
    }

    fn title(&self) -> String {
        let lines: Vec<String> = self.lines.iter().map(|line| escaped(line)).collect();
        format!("<title>{}</title>", lines.join("\n"))
    }
}

/// The values of many like marks, such as the points of a curve. Their labels are written once.
#[derive(Clone, Debug)]
pub struct Trace {
    subject: String,
    labels: Vec<String>,
    places: Vec<Point>,
    /// For each place, its values with `|` between them.
    values: Vec<String>,
    spread: TraceSpread,
}

/// How the marks of a trace lie in their chart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TraceSpread {
    /// In order along a line.
    Curve,
    /// Each answers for the chart's whole height.
    Columns,
    /// Anywhere.
    Cells,
}

impl Trace {
    /// With no marks yet. The `subject` says whose they are.
    pub fn new(spread: TraceSpread, subject: impl Into<String>, labels: &[&str]) -> Self {
        Self {
            subject: subject.into(),
            labels: labels.iter().map(|label| (*label).into()).collect(),
            places: Vec::new(),
            values: Vec::new(),
            spread,
        }
    }

    /// Adds a mark, with a formatted number for each label. An empty one is not shown.
    pub fn push(&mut self, place: Point, values: &[String]) {
        if !place.iter().any(|coordinate| coordinate.is_nan()) {
            self.places.push(place);
            self.values.push(values.join("|"));
        }
    }

    /// Gives the values to their places in a chart's frame.
    pub(super) fn attach<C>(&self, frame: &Surface<C>) -> Drawn
    where
        C: CoordTranslate<From = (f64, f64)>,
    {
        let on_page = |&[x, y]: &Point| frame.map_coordinate(&(x, y));
        let places: Vec<BackendCoord> = self.places.iter().map(on_page).collect();
        let mark = |index: usize| {
            let (x, y) = places[index];
            format!("{x}|{y}|{}", self.values[index])
        };
        let marks: Vec<String> = self.kept(&places).into_iter().map(mark).collect();
        if marks.is_empty() {
            return Ok(());
        }

        let (_, rows) = frame.get_pixel_range();
        let span = match self.spread {
            TraceSpread::Columns => format!(r#" data-span="{}|{}""#, rows.start, rows.end),
            TraceSpread::Curve | TraceSpread::Cells => String::new(),
        };
        frame.draw(&Unseen(format!(
            r#"<g data-subject="{}" data-labels="{}" data-marks="{}"{span}/>"#,
            quotable(&self.subject),
            quotable(&self.labels.join("|")),
            quotable(&marks.join(";")),
        )))
    }

    /// The positions of the marks that a pointer can tell apart, with both ends.
    fn kept(&self, places: &[BackendCoord]) -> Vec<usize> {
        let mut kept: Vec<usize> = (0..places.len()).collect();
        if self.spread == TraceSpread::Curve && places.len() > MOST_UNTHINNED {
            kept.dedup_by(|next, last| {
                let [(x, y), (last_x, last_y)] = [places[*next], places[*last]];
                let step = (x - last_x).abs() + (y - last_y).abs();
                step < units(LEAST_STEP) && *next + 1 < places.len()
            });
        }
        kept
    }
}

/// A share, beside the counts that it comes from.
pub fn counted_share(part: usize, whole: usize, style: fn(f64) -> String) -> String {
    let share = style(part as f64 / whole.max(1) as f64);
    let [part, whole] = [part, whole].map(format::count);
    format!("{share} ({part}/{whole})")
}

/// The layer that holds some `shapes`, or nothing if there are none.
pub(super) fn layer(shapes: &str) -> String {
    if shapes.is_empty() {
        return String::new();
    }
    let keys = quotable(term("tip_keys"));
    format!(r#"<g class="values" data-keys="{keys}">{shapes}</g>"#)
}

/// `text` as the value of an attribute.
fn quotable(text: &str) -> String {
    escaped(text).replace('"', "&quot;")
}

/// A canvas, or the frame of a chart.
type Surface<C> = DrawingArea<SvgBackend, C>;

/// Markup on its way to the backend, which only an element is handed.
struct Unseen(String);

impl<'a, Place: 'a> PointCollection<'a, Place> for &'a Unseen {
    type Point = &'a Place;
    type IntoIter = Empty<&'a Place>;

    fn point_iter(self) -> Self::IntoIter {
        empty()
    }
}

impl Drawable<SvgBackend> for Unseen {
    fn draw<I: Iterator<Item = BackendCoord>>(
        &self,
        _places: I,
        backend: &mut SvgBackend,
        _area_size: (u32, u32),
    ) -> Appended {
        backend.unseen.push_str(&self.0);
        Ok(())
    }
}
