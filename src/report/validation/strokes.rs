//! The colour and dashes that each classifier keeps throughout a report.

use super::ranking::{self, MOST_CURVES};
use super::study::Validation;
use crate::report::cost_space;
use crate::report::figure::theme::{Colour, SeriesStrokes, Stroke};

/// Those of every classifier, by its position. The lines of one chart differ in their dashes.
pub(super) fn all(study: Validation<'_>) -> SeriesStrokes {
    let with_curves = ranking::leading(study, &study.scored_predictors(), MOST_CURVES);
    let positions = with_curves.into_iter().map(|name| position(study, name));

    let mut charts = vec![positions.collect()];
    charts.extend((study.results.cost.iter()).flat_map(cost_space::drawn_together));
    SeriesStrokes::new(&charts)
}

/// One classifier's line.
pub(super) fn of(study: Validation<'_>, classifier: &str) -> Stroke {
    all(study).of(position(study, classifier))
}

/// Its colour alone, which no other classifier affects.
pub(super) fn colour(study: Validation<'_>, classifier: &str) -> Colour {
    Stroke::series(position(study, classifier)).colour
}

fn position(study: Validation<'_>, classifier: &str) -> usize {
    study.plan.position(classifier).unwrap_or(0)
}
