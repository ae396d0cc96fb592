//! Where the PDF's pages end.
//!
//! Typst moves a figure that does not fit to the next page, and leaves a gap. So the layout first
//! sets the text on endless pages, to measure it, and the pages are then planned here.

mod drift;
mod fill;
mod flow;
mod galley;
mod piece;
mod plan;

pub use flow::PageFlow;
pub use galley::Galley;
pub use piece::Slice;
pub use plan::paginate;
