//! Colours, dashes and markers. Each is backed by another, for greyscale and for colour-blind
//! readers.

use std::collections::{BTreeMap, BTreeSet};

use plotters::style::{Color, ShapeStyle};
use plotters_backend::BackendColor;

use super::svg::units;

/// Red, green and blue, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub u8, pub u8, pub u8);

impl Colour {
    /// Mixed with white; a `strength` of 1 is the colour itself.
    pub fn tint(self, strength: f64) -> Self {
        let Self(red, green, blue) = self;
        let mix = |channel: u8| (255.0 - (255.0 - f64::from(channel)) * strength).round() as u8;
        Self(mix(red), mix(green), mix(blue))
    }

    /// The colour of text that can be read on this one. Green carries most of a colour's lightness.
    pub(super) fn contrasting(self) -> Self {
        const DARK_BELOW: u8 = 130;
        let Self(_, green, _) = self;
        if green < DARK_BELOW { WHITE } else { INK }
    }
}

impl Color for Colour {
    fn to_backend_color(&self) -> BackendColor {
        let Self(red, green, blue) = *self;
        BackendColor {
            alpha: 1.0,
            rgb: (red, green, blue),
        }
    }
}

/// Text, and marks that belong to no series.
pub const INK: Colour = Colour(0x1f, 0x29, 0x33);
/// Axes, guides and lesser text.
pub const GREY: Colour = Colour(0x61, 0x6b, 0x75);
/// Grid lines, and parts that say nothing either way.
pub const RULE: Colour = Colour(0xdd, 0xe1, 0xe5);
/// The faintest background, as of every other row.
pub const WASH: Colour = Colour(0xf3, 0xf5, 0xf7);
/// The paper.
pub const WHITE: Colour = Colour(0xff, 0xff, 0xff);
/// Right answers, and evidence that a variant is benign.
pub const NAVY: Colour = Colour(0x1d, 0x4e, 0x79);
/// Wrong answers, and evidence that a variant is pathogenic.
pub const RUST: Colour = Colour(0xc2, 0x50, 0x0a);
/// Variants labelled pathogenic.
pub const PATHOGENIC: Colour = RUST;
/// Variants labelled benign. It is lighter than [`PATHOGENIC`], so the two differ in greyscale.
pub const BENIGN: Colour = Colour(0x5b, 0x9b, 0xcb);

/// After Okabe and Ito, with their yellow darkened for white paper, and then three of Paul Tol's.
const SERIES: [Colour; 11] = [
    Colour(0x00, 0x72, 0xb2),
    Colour(0xe6, 0x9f, 0x00),
    Colour(0x00, 0x8a, 0x64),
    Colour(0xcc, 0x79, 0xa7),
    Colour(0xd5, 0x5e, 0x00),
    Colour(0x56, 0xb4, 0xe9),
    Colour(0x3b, 0x3b, 0x3b),
    Colour(0x8a, 0x7f, 0x1a),
    Colour(0x88, 0x22, 0x55),
    Colour(0x33, 0x22, 0x88),
    Colour(0x44, 0xaa, 0x99),
];

const DASHES: [&[f64]; 12] = [
    &[],
    &[5.0, 2.0],
    &[1.2, 1.5],
    &[6.0, 1.6, 1.2, 1.6],
    &[10.0, 2.2],
    &[2.8, 2.0],
    &[5.0, 1.4, 1.2, 1.4, 1.2, 1.4],
    &[1.2, 3.2],
    &[9.0, 1.6, 3.2, 1.6],
    &[4.5, 4.5],
    &[1.2, 1.2, 1.2, 4.0],
    &[3.5, 1.2, 3.5, 4.5],
];

const SHAPES: [MarkerShape; 4] = [
    MarkerShape::Circle,
    MarkerShape::Square,
    MarkerShape::Triangle,
    MarkerShape::Diamond,
];

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// Of the dashes; the gaps are clear.
    pub colour: Colour,
    /// In points.
    pub width: f64,
    /// The lengths of dashes and gaps in turn, in points. Empty for a solid line.
    pub dash: &'static [f64],
}

impl Stroke {
    /// A line to read the data against.
    pub const GUIDE: Stroke = Stroke {
        colour: GREY,
        width: 0.6,
        dash: &[2.0, 2.0],
    };

    /// An unbroken line, `width` points wide.
    pub const fn solid(colour: Colour, width: f64) -> Self {
        Self {
            colour,
            width,
            dash: &[],
        }
    }

    /// The usual style of the series at `index`.
    pub fn series(index: usize) -> Self {
        // The two lists' lengths have no common factor, so every colour meets every dash. After
        // that, lines grow broader.
        let round = index / (SERIES.len() * DASHES.len());
        Self {
            colour: SERIES[index % SERIES.len()],
            width: 1.4 + 0.6 * (round % 3) as f64,
            dash: DASHES[index % DASHES.len()],
        }
    }

    /// The colour and width, which are all that plotters knows of a line.
    pub(super) fn undashed(self) -> ShapeStyle {
        self.colour.stroke_width(units(self.width) as u32)
    }
}

/// The strokes of a document's series, where there may be more of those than kinds of dash.
pub struct SeriesStrokes {
    /// The position in [`DASHES`] for each series that is drawn as a line.
    dashes: BTreeMap<usize, usize>,
}

impl SeriesStrokes {
    /// Each of the `charts` lists the series that it draws together. A series gives up its usual
    /// dash if an earlier one in any of its charts has that, and some other dash is free.
    pub fn new(charts: &[Vec<usize>]) -> Self {
        let mut dashes = BTreeMap::new();
        for series in charts.iter().flatten().collect::<BTreeSet<_>>() {
            let beside = charts.iter().filter(|chart| chart.contains(series));
            let taken: BTreeSet<usize> = (beside.flatten())
                .filter_map(|other| dashes.get(other).copied())
                .collect();

            let mut in_turn = (0..DASHES.len()).map(|step| (series + step) % DASHES.len());
            if let Some(free) = in_turn.find(|dash| !taken.contains(dash)) {
                dashes.insert(*series, free);
            }
        }
        Self { dashes }
    }

    /// That of the series at `index`, which has its usual colour.
    pub fn of(&self, index: usize) -> Stroke {
        let usual = Stroke::series(index);
        let dash = self.dashes.get(&index).map(|dash| DASHES[*dash]);
        Stroke {
            dash: dash.unwrap_or(usual.dash),
            ..usual
        }
    }
}

/// The outline of a marker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkerShape {
    /// That of the first series.
    Circle,
    /// With level sides.
    Square,
    /// Pointing up.
    Triangle,
    /// A square on its corner.
    Diamond,
}

/// The sign that stands for a point of data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    /// Tells series apart where colour cannot.
    pub shape: MarkerShape,
    /// Otherwise it is white inside.
    pub filled: bool,
}

impl Marker {
    /// How many series can be told apart: each shape, filled and hollow.
    pub const KINDS: usize = 2 * SHAPES.len();

    /// The marker of the series at `index`. Neighbours differ in shape, and mostly in filling too.
    pub fn series(index: usize) -> Self {
        let round = index / SHAPES.len();
        Self {
            shape: SHAPES[index % SHAPES.len()],
            filled: (index + round).is_multiple_of(2),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn series_in_one_chart_differ_in_dash_and_keep_their_colours() {
        let charts = [vec![0, 12, 24, 36, 48, 60, 61, 62], vec![1, 12, 13, 62]];
        let strokes = SeriesStrokes::new(&charts);

        for chart in &charts {
            for (count, &series) in chart.iter().enumerate() {
                let stroke = strokes.of(series);
                assert_eq!(stroke.colour, Stroke::series(series).colour);
                let mut earlier = chart[..count].iter().map(|other| strokes.of(*other));
                assert!(earlier.all(|other| other.dash != stroke.dash));
            }
        }
    }

    #[test]
    fn a_few_series_keep_their_usual_dashes() {
        let strokes = SeriesStrokes::new(&[(0..12).collect()]);
        assert!((0..12).all(|series| strokes.of(series) == Stroke::series(series)));
    }
}
