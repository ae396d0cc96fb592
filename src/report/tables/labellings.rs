//! The table of the main figures under each choice of labels.

use serde::Serialize;

use super::data_table::DataTable;
use crate::model::metric::Metric;
use crate::model::results::{DirectionResult, Estimate, Labellings, MainFigures};
use crate::model::spelling::name_of;

/// One figure of one classifier, under one labelling.
#[derive(Default, Serialize)]
struct LabellingRow<'a> {
    dataset: &'a str,
    labelling: String,
    classifier: &'a str,
    figure: NamedFigure,
}

#[derive(Default, Serialize)]
struct NamedFigure {
    metric: String,
    estimate: Option<f64>,
    lower: Option<f64>,
    upper: Option<f64>,
    /// Only for the excess of evidence in the wrong direction.
    verdict: Option<String>,
}

/// `labellings.csv`.
pub fn table(all: &[Labellings]) -> DataTable<'_> {
    let mut rows = Vec::new();
    for Labellings { dataset, each, .. } in all {
        for result in each {
            for figures in &result.classifiers {
                rows.extend(named(figures).into_iter().map(|figure| LabellingRow {
                    dataset,
                    labelling: name_of(result.labelling),
                    classifier: &figures.classifier,
                    figure,
                }));
            }
        }
    }
    DataTable::new("labellings", rows)
}

fn named(figures: &MainFigures) -> Vec<NamedFigure> {
    let (counts, sizes) = (figures.counts, figures.counts.sizes());
    let exact = [
        (Metric::NPathogenic, sizes.pathogenic),
        (Metric::NBenign, sizes.benign),
        (Metric::Tp, counts.tp),
        (Metric::Fn, counts.fn_),
        (Metric::Tn, counts.tn),
        (Metric::Fp, counts.fp),
    ];

    let mut named: Vec<NamedFigure> = exact
        .map(|(metric, count)| NamedFigure::bare(metric.name(), Some(count as f64)))
        .into();
    let metrics = figures.metrics.iter();
    named.extend(metrics.map(|(metric, estimate)| NamedFigure::of(metric.name(), estimate)));
    named.extend(figures.directions.iter().flat_map(of_direction));
    named
}

/// As the columns of `wrong_direction.csv`, each after its code.
fn of_direction(direction: &DirectionResult) -> [NamedFigure; 3] {
    let name = |column: &str| format!("{}_{column}", name_of(direction.code));
    [
        NamedFigure::bare(name("observed"), direction.observed),
        NamedFigure::bare(name("allowed"), direction.allowed),
        NamedFigure {
            verdict: direction.verdict.map(name_of),
            ..NamedFigure::of(name("excess"), &direction.excess)
        },
    ]
}

impl NamedFigure {
    fn bare(metric: String, estimate: Option<f64>) -> Self {
        Self {
            metric,
            estimate,
            ..Self::default()
        }
    }

    fn of(metric: String, estimate: &Estimate) -> Self {
        Self {
            lower: estimate.lower,
            upper: estimate.upper,
            ..Self::bare(metric, estimate.value)
        }
    }
}
