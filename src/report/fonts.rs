//! The embedded typeface, Source Sans 3, and the width of text set in it.

use std::sync::LazyLock;

use ttf_parser::Face;

use super::rich::is_unseen;

/// The name by which SVG asks for the typeface.
pub const FAMILY: &str = "Source Sans 3";

static SEMIBOLD: &[u8] = include_bytes!("../../assets/fonts/SourceSans3-Semibold.ttf");

/// The TrueType files from which a PDF is set.
#[cfg(feature = "pdf")]
pub static FACES: [&[u8]; 3] = [
    include_bytes!("../../assets/fonts/SourceSans3-Regular.ttf"),
    SEMIBOLD,
    include_bytes!("../../assets/fonts/SourceSans3-It.ttf"),
];

/// Regular and semibold, packed for a web page.
pub static WEB_FACES: [&[u8]; 2] = [
    include_bytes!("../../assets/fonts/SourceSans3-Regular.ttf.woff2"),
    include_bytes!("../../assets/fonts/SourceSans3-Semibold.ttf.woff2"),
];

/// Semibold is the wider weight, so text measured in it fits in either.
static MEASURED_FACE: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(SEMIBOLD, 0).expect("the embedded font is tested"));

/// The room that `text` needs in either weight, in the unit of `size`.
pub fn width(text: &str, size: f64) -> f64 {
    let seen = text.chars().filter(|letter| !is_unseen(*letter));
    let font_units: f64 = seen.map(advance).sum();
    font_units * size / f64::from(MEASURED_FACE.units_per_em())
}

/// A letter's width in the font's units. One that the font lacks is given a whole em.
fn advance(letter: char) -> f64 {
    let glyph = MEASURED_FACE.glyph_index(letter);
    let advance = glyph.and_then(|glyph| MEASURED_FACE.glyph_hor_advance(glyph));
    f64::from(advance.unwrap_or(MEASURED_FACE.units_per_em()))
}
