//! The figure of each variant's old score against its new one.

use serde_json::json;

use crate::model::{ByLabel, Interval, Label, OldNew, Version};
use crate::report::figure::panels::{self, Layer, Panel};
use crate::report::figure::theme::{
    BENIGN, Colour, GREY, INK, Marker, MarkerShape, PATHOGENIC, Stroke,
};
use crate::report::figure::values::{Trace, TraceSpread};
use crate::report::figure::{Axis, Key, LegendEntry};
use crate::report::fixed::term;
use crate::report::format;
use crate::report::writer::Writer;
use crate::study::compare::Scatter;

const MOST_PANELS: usize = 6;

/// Pointing at the plot counts the variants in one of so many cells along each axis.
const CELLS: usize = 20;

/// The unlabelled variants matter most, so nothing is drawn over them.
const BACK_TO_FRONT: [Label; 3] = [Label::Benign, Label::Pathogenic, Label::Unlabelled];

const OLD_THRESHOLD: Stroke = Stroke {
    colour: GREY,
    width: 0.4,
    ..Stroke::GUIDE
};

/// Adds the figure, unless no score changed.
pub(super) fn write(writer: &mut Writer<'_>, scatters: &[Scatter]) {
    let panels: Vec<Panel> = scatters.iter().take(MOST_PANELS).map(panel).collect();
    let parts = panels::draw_squares(&panels, &[]);
    let context = json!({"shown": panels.len(), "total": scatters.len()});
    writer.figure("scores", "scatter_caption", context, parts);
}

fn panel(scatter: &Scatter) -> Panel {
    let mut panel = Panel::new(
        panels::title_of_two(&scatter.predictor, &scatter.dataset),
        axis(term("review_old_score_axis"), scatter, Version::Old),
        axis(term("review_new_score_axis"), scatter, Version::New),
    );

    for label in BACK_TO_FRONT {
        let scores = scatter.scores[label].iter();
        let points = scores.map(|scores| [scores.old, scores.new]).collect();
        let cloud = Layer::Cloud(points, marker(label), colour(label));
        panel.layers.push(cloud);
    }

    for &threshold in &scatter.thresholds.old {
        panel.layers.push(Layer::Vertical(threshold, OLD_THRESHOLD));
    }
    for &threshold in &scatter.thresholds.new {
        let unlabelled_guide = Layer::Horizontal(threshold, String::new());
        panel.layers.push(unlabelled_guide);
    }

    panel.layers.push(cell_values(scatter));
    panel.legend = legend(scatter);
    panel
}

fn axis(title: &str, scatter: &Scatter, version: Version) -> Axis {
    let variants = scatter.scores.iter().flat_map(|(_, variants)| variants);
    Axis::around(title, variants.map(|scores| scores[version]))
}

/// The variants in each cell of a grid over the plot. Only counts and scores are given.
fn cell_values(scatter: &Scatter) -> Layer {
    let subject = format!("{}: {}", scatter.predictor, scatter.dataset);
    let variants = || scatter.scores.iter().flat_map(|(_, variants)| variants);
    let Some(whole) = variants()
        .map(|it| ScoreBox::around(*it))
        .reduce(ScoreBox::joined)
    else {
        return Layer::Trace(Trace::new(TraceSpread::Cells, subject, &[]));
    };

    let mut cells: Vec<Option<(ScoreBox, ByLabel<usize>)>> = vec![None; CELLS * CELLS];
    for (label, variants) in scatter.scores.iter() {
        for &scores in variants {
            let own = ScoreBox::around(scores);
            let cell = &mut cells[whole.cell_of(scores)];
            let (held, counts) = cell.get_or_insert((own, ByLabel::default()));
            *held = held.joined(own);
            counts[label] += 1;
        }
    }

    let names = Label::ALL.map(label_name);
    let mut labels = vec![term("review_old_score_axis"), term("review_new_score_axis")];
    labels.extend(names.iter().map(String::as_str));

    let mut trace = Trace::new(TraceSpread::Cells, subject, &labels);
    for (ScoreBox(OldNew { old, new }), counts) in cells.into_iter().flatten() {
        let count = |label| (counts[label] > 0).then(|| format::count(counts[label]));
        let mut values = vec![scores_text(old), scores_text(new)];
        values.extend(Label::ALL.map(|label| count(label).unwrap_or_default()));
        trace.push([old, new].map(|it| it.lower.midpoint(it.upper)), &values);
    }
    Layer::Trace(trace)
}

fn scores_text(scores: Interval) -> String {
    if scores.lower == scores.upper {
        format::score(scores.lower)
    } else {
        format::range(scores, format::score)
    }
}

/// The lowest and highest of some variants' scores, in each run.
#[derive(Clone, Copy)]
struct ScoreBox(OldNew<Interval>);

impl ScoreBox {
    fn around(scores: OldNew<f64>) -> Self {
        Self(OldNew::from_fn(|version| Interval {
            lower: scores[version],
            upper: scores[version],
        }))
    }

    fn joined(self, other: Self) -> Self {
        Self(OldNew::from_fn(|version| Interval {
            lower: self.0[version].lower.min(other.0[version].lower),
            upper: self.0[version].upper.max(other.0[version].upper),
        }))
    }

    /// Counted up each column in turn.
    fn cell_of(self, scores: OldNew<f64>) -> usize {
        let along = |version: Version| {
            let Interval { lower, upper } = self.0[version];
            let share = (scores[version] - lower) / (upper - lower);
            ((share * CELLS as f64) as usize).min(CELLS - 1)
        };
        along(Version::Old) * CELLS + along(Version::New)
    }
}

fn label_name(label: Label) -> String {
    format::capitalised(format::label(label))
}

/// A key for each label that some variant has, with their number.
fn legend(scatter: &Scatter) -> Vec<LegendEntry> {
    let mut keys = Vec::new();
    for (label, variants) in scatter.scores.iter() {
        if !variants.is_empty() {
            let name = format!("{} ({})", label_name(label), format::count(variants.len()));
            keys.push(Key::Marker(marker(label), colour(label)).named(name));
        }
    }
    keys
}

/// Pathogenic and unlabelled variants are both dark, so their shapes differ.
fn marker(label: Label) -> Marker {
    let shape = match label {
        Label::Pathogenic => MarkerShape::Triangle,
        Label::Benign => MarkerShape::Circle,
        Label::Unlabelled => MarkerShape::Square,
    };
    Marker {
        shape,
        filled: true,
    }
}

fn colour(label: Label) -> Colour {
    match label {
        Label::Pathogenic => PATHOGENIC,
        Label::Benign => BENIGN,
        Label::Unlabelled => INK,
    }
}
