//! The tables that rest on predictors' scores, and not on their calls.

use serde::Serialize;

use super::data_table::DataTable;
use crate::model::results::{Borderline, Curves, Discrimination};

/// DeLong's test of two predictors on one dataset.
#[derive(Default, Serialize)]
struct AucTestRow<'a> {
    dataset: &'a str,
    first: &'a str,
    second: &'a str,
    /// The variants that both score.
    n: usize,
    /// First minus second.
    difference: Option<f64>,
    lower: Option<f64>,
    upper: Option<f64>,
    p: Option<f64>,
    p_holm: Option<f64>,
}

/// `auc_tests.csv`.
pub fn auc_tests(results: &[Discrimination]) -> DataTable<'_> {
    let mut rows = Vec::new();
    for discrimination in results {
        for test in &discrimination.tests {
            rows.push(AucTestRow {
                dataset: &discrimination.dataset,
                first: &test.first,
                second: &test.second,
                n: test.n,
                difference: test.difference.value,
                lower: test.difference.lower,
                upper: test.difference.upper,
                p: test.p,
                p_holm: test.p_holm,
            });
        }
    }
    DataTable::new("auc_tests", rows)
}

/// One point of a predictor's ROC and precision-recall curves.
#[derive(Default, Serialize)]
struct CurveRow<'a> {
    dataset: &'a str,
    predictor: &'a str,
    /// Counted from 1.
    point: usize,
    sensitivity: f64,
    specificity: f64,
    /// Empty at the first point, and without a stated prevalence.
    precision: Option<f64>,
    /// The least damaging score that is called pathogenic. Empty at the first point.
    threshold: Option<f64>,
}

/// `curves.csv`.
pub fn curves(results: &[Discrimination]) -> DataTable<'_> {
    let mut rows = Vec::new();
    for discrimination in results {
        for curves in &discrimination.curves {
            rows.extend(curve_rows(&discrimination.dataset, curves));
        }
    }
    DataTable::new("curves", rows)
}

fn curve_rows<'a>(dataset: &'a str, curves: &'a Curves) -> Vec<CurveRow<'a>> {
    let mut rows = Vec::new();
    for (&[false_positive_rate, sensitivity], point) in curves.roc.iter().zip(1..) {
        rows.push(CurveRow {
            dataset,
            predictor: &curves.predictor,
            point,
            sensitivity,
            specificity: 1.0 - false_positive_rate,
            precision: None,
            threshold: None,
        });
    }

    // Nothing is called pathogenic at the first point, so it has no precision.
    for (row, &[_, precision]) in rows.iter_mut().skip(1).zip(&curves.precision_recall) {
        row.precision = Some(precision);
    }
    for (row, &threshold) in rows.iter_mut().skip(1).zip(&curves.thresholds) {
        row.threshold = Some(threshold);
    }
    rows
}

/// A predictor that has a precision-recall curve.
#[derive(Default, Serialize)]
struct AveragePrecisionRow<'a> {
    dataset: &'a str,
    predictor: &'a str,
    average_precision: f64,
}

/// `average_precision.csv`.
pub fn average_precision(results: &[Discrimination]) -> DataTable<'_> {
    let mut rows = Vec::new();
    for discrimination in results {
        for curves in &discrimination.curves {
            if let Some(average_precision) = curves.average_precision {
                rows.push(AveragePrecisionRow {
                    dataset: &discrimination.dataset,
                    predictor: &curves.predictor,
                    average_precision,
                });
            }
        }
    }
    DataTable::new("average_precision", rows)
}

/// One threshold, with the variants of each class that lie within `distance` of it.
#[derive(Default, Serialize)]
struct BorderlineRow<'a> {
    dataset: &'a str,
    predictor: &'a str,
    threshold: f64,
    distance: f64,
    pathogenic: usize,
    benign: usize,
    /// All the variants with a score, near or not.
    scored: usize,
    policy: Option<&'a str>,
}

/// `borderline.csv`.
pub fn borderline(results: &[Borderline]) -> DataTable<'_> {
    let rows = results.iter().map(|borderline| BorderlineRow {
        dataset: &borderline.dataset,
        predictor: &borderline.predictor,
        threshold: borderline.threshold,
        distance: borderline.distance,
        pathogenic: borderline.near.pathogenic,
        benign: borderline.near.benign,
        scored: borderline.scored,
        policy: borderline.policy.as_deref(),
    });
    DataTable::new("borderline", rows)
}
