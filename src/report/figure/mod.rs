//! Plain series to SVG: a few kinds of figure in one theme, drawn with plotters.
//!
//! [`panels`], [`forest`], [`bars`] and [`triangle`] are charts, whose marks are given in the units
//! of their axes. [`classes`], [`flow`] and [`icons`] are diagrams, laid out on the
//! page. Every length on the page is in points, and runs right or down.

mod arrangement;
mod axis;
pub mod bars;
mod canvas;
mod chart;
pub mod classes;
mod drawing;
mod elements;
pub mod flow;
pub mod forest;
pub mod icons;
mod legend;
mod lettering;
pub mod matrix;
pub mod panels;
pub mod ranking;
mod svg;
pub mod theme;
pub mod triangle;
pub mod values;

pub use axis::Axis;
pub use drawing::Drawing;
pub use legend::{Key, LegendEntry};
