//! The report's forest plots: a row for each classifier, with a marker for each dataset.

use super::study::Validation;
use super::{sizes, strokes};
use crate::model::results::Estimate;
use crate::report::figure::Axis;
use crate::report::figure::forest::{Forest, ForestRow, Mark};
use crate::report::figure::theme::Marker;

/// The datasets that a forest plot can tell apart.
pub(super) fn datasets(study: Validation<'_>) -> Vec<&str> {
    let mut datasets = study.measured_datasets();
    datasets.truncate(Marker::KINDS);
    datasets
}

/// A plot with a panel for each axis, and no neutral line or targets.
pub(super) fn plot(study: Validation<'_>, axes: Vec<Axis>, rows: Vec<ForestRow>) -> Forest {
    let counted = |dataset: &str| format!("{dataset} ({})", sizes::of_dataset(study, dataset));
    Forest {
        axes,
        series: datasets(study).into_iter().map(counted).collect(),
        rows,
        neutral: None,
        target_name: "",
    }
}

/// A classifier's row, from its `estimate` in each of the `panels` and each dataset.
pub(super) fn row<'a, P>(
    study: Validation<'a>,
    classifier: &str,
    panels: &[P],
    estimate: impl Fn(&P, &str) -> Option<&'a Estimate>,
) -> ForestRow {
    let datasets = datasets(study);
    let marks_in = |panel: &P| {
        let estimates = datasets.iter().map(|dataset| estimate(panel, dataset));
        estimates.map(|estimate| mark(estimate?)).collect()
    };

    ForestRow {
        label: classifier.into(),
        colour: strokes::colour(study, classifier),
        marks: panels.iter().map(marks_in).collect(),
        targets: Vec::new(),
    }
}

/// An estimate as a forest plot draws it. One with no value is not drawn.
pub fn mark(estimate: &Estimate) -> Option<Mark> {
    Some(Mark {
        value: estimate.value?,
        interval: estimate.interval(),
    })
}
