//! The drawing area of a figure, and a way to draw on any part of it in points.

use std::cell::RefCell;
use std::rc::Rc;

use plotters::coord::{CoordTranslate, Shift};
use plotters::drawing::DrawingArea;
use plotters_backend::BackendCoord;

use super::drawing::Drawing;
pub use super::svg::Drawn;
use super::svg::{SvgBackend, units};
use super::values;
use crate::stats::partition::Point;

/// The width of a page's text, and so of every figure.
pub const WIDTH: f64 = 480.0;
/// The height that the rows of one part of a figure may take, so that two parts fit on a page.
pub const ROOM_FOR_ROWS: f64 = 290.0;

/// A figure or a part of one, to be split further or to hold a chart. It counts in [`units`].
pub type Area = DrawingArea<SvgBackend, Shift>;

/// An area that takes elements placed in points.
pub type Canvas = DrawingArea<SvgBackend, InPoints>;

/// Coordinates in points, to the right of an origin and below it.
pub struct InPoints {
    origin: BackendCoord,
}

impl CoordTranslate for InPoints {
    type From = Point;

    fn translate(&self, &[x, y]: &Point) -> BackendCoord {
        let (left, top) = self.origin;
        (left + units(x), top + units(y))
    }
}

/// A figure of this height, which `draw` fills.
pub fn to_drawing(height: f64, draw: impl FnOnce(&Area) -> Drawn) -> Drawing {
    let backend = Rc::new(RefCell::new(SvgBackend::new(WIDTH, height)));
    draw(&Area::from(&backend)).expect("the backend cannot fail, and draws one thing at a time");

    let backend = backend.borrow();
    Drawing {
        svg: backend.document(),
        values: values::layer(&backend.unseen),
    }
}

/// Rows of this height, in as few parts as will hold them, and of about one length.
pub fn even_parts<Row>(rows: &[Row], row_height: f64) -> impl Iterator<Item = &[Row]> {
    let most_rows = (ROOM_FOR_ROWS / row_height) as usize;
    let parts = rows.len().div_ceil(most_rows).max(1);
    rows.chunks(rows.len().div_ceil(parts).max(1))
}

/// All four corners of a rectangle, from two opposite ones.
pub fn corners([left, top]: Point, [right, bottom]: Point) -> [Point; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

/// A canvas over `area`, with its origin at the top left corner.
pub fn over(area: &Area) -> Canvas {
    with_origin(area, area.get_base_pixel())
}

/// A canvas over `area`, with its origin anywhere in the figure.
pub fn with_origin(area: &Area, origin: BackendCoord) -> Canvas {
    area.apply_coord_spec(InPoints { origin })
}
