//! The tables of PP3 and BP4 evidence bands.

use serde::Serialize;

use super::data_table::DataTable;
use crate::model::results::{BandResult, BandedStratum, Estimate, Evidence};
use crate::model::spelling::name_of;

/// One band, with its variants of each class and their likelihood ratio.
#[derive(Default, Serialize)]
struct BandRow<'a> {
    dataset: &'a str,
    predictor: &'a str,
    points: i8,
    pathogenic: usize,
    benign: usize,
    lr: Option<f64>,
    lower: Option<f64>,
    upper: Option<f64>,
    verdict: Option<String>,
    /// The ratio that the points claim.
    target: Option<f64>,
}

impl<'a> BandRow<'a> {
    fn new(evidence: &'a Evidence, band: &BandResult) -> Self {
        Self {
            dataset: &evidence.dataset,
            predictor: &evidence.predictor,
            points: band.points,
            pathogenic: band.counts.pathogenic,
            benign: band.counts.benign,
            lr: band.lr.value,
            lower: band.lr.lower,
            upper: band.lr.upper,
            verdict: band.verdict.map(name_of),
            target: band.target,
        }
    }
}

/// `bands.csv`, which is of whole datasets.
pub fn whole(results: &[Evidence]) -> DataTable<'_> {
    let mut rows = Vec::new();
    for evidence in results {
        for band in evidence.whole() {
            rows.push(BandRow::new(evidence, band));
        }
    }
    DataTable::new("bands", rows)
}

/// One band on one stratum: the columns of [`BandRow`], and one more.
#[derive(Default, Serialize)]
struct StratumBandRow<'a> {
    band: BandRow<'a>,
    stratum: &'a str,
}

/// `bands_by_stratum.csv`.
pub fn by_stratum(results: &[Evidence]) -> DataTable<'_> {
    let mut rows = Vec::new();
    for evidence in results {
        // The first is the whole dataset.
        for stratum in evidence.strata.iter().skip(1) {
            for band in &stratum.bands {
                rows.push(StratumBandRow {
                    band: BandRow::new(evidence, band),
                    stratum: &stratum.stratum,
                });
            }
        }
    }
    DataTable::new("bands_by_stratum", rows)
}

/// One level of one rule of a policy: the columns of [`BandRow`], and one more.
#[derive(Default, Serialize)]
struct RuleBandRow<'a> {
    band: BandRow<'a>,
    rule: usize,
}

/// `bands_by_rule.csv`.
pub fn by_rule(results: &[Evidence]) -> DataTable<'_> {
    let mut rows = Vec::new();
    for evidence in results {
        for (position, levels) in evidence.tested_rules() {
            rows.extend(levels.bands.iter().map(|band| RuleBandRow {
                band: BandRow::new(evidence, band),
                rule: position + 1,
            }));
        }
    }
    DataTable::new("bands_by_rule", rows)
}

/// All of one direction's evidence, on a whole dataset.
#[derive(Default, Serialize)]
struct DirectionRow<'a> {
    dataset: &'a str,
    classifier: &'a str,
    direction: String,
    observed: Option<f64>,
    allowed: Option<f64>,
    excess: Option<f64>,
    lower: Option<f64>,
    upper: Option<f64>,
    verdict: Option<String>,
}

/// `wrong_direction.csv`.
pub fn wrong_direction(results: &[Evidence]) -> DataTable<'_> {
    let mut rows = Vec::new();
    for evidence in results {
        rows.extend(evidence.directions().iter().map(|direction| DirectionRow {
            dataset: &evidence.dataset,
            classifier: &evidence.predictor,
            direction: name_of(direction.code),
            observed: direction.observed,
            allowed: direction.allowed,
            excess: direction.excess.value,
            lower: direction.excess.lower,
            upper: direction.excess.upper,
            verdict: direction.verdict.map(name_of),
        }));
    }
    DataTable::new("wrong_direction", rows)
}

/// A share of variants that is given no evidence, or evidence in the wrong direction.
#[derive(Default, Serialize)]
struct EvidenceGivenRow<'a> {
    dataset: &'a str,
    stratum: &'a str,
    predictor: &'a str,
    /// Which share it is.
    share: &'a str,
    estimate: Option<f64>,
    lower: Option<f64>,
    upper: Option<f64>,
}

/// `evidence_given.csv`.
pub fn evidence_given(results: &[Evidence]) -> DataTable<'_> {
    let mut rows = Vec::new();
    for evidence in results {
        for stratum in &evidence.strata {
            rows.extend(share_rows(evidence, stratum));
        }
    }
    DataTable::new("evidence_given", rows)
}

fn share_rows<'a>(evidence: &'a Evidence, stratum: &'a BandedStratum) -> [EvidenceGivenRow<'a>; 3] {
    let row = |share, estimate: &Estimate| EvidenceGivenRow {
        dataset: &evidence.dataset,
        stratum: &stratum.stratum,
        predictor: &evidence.predictor,
        share,
        estimate: estimate.value,
        lower: estimate.lower,
        upper: estimate.upper,
    };

    [
        row("no_evidence", &stratum.no_evidence),
        row("pathogenic_given_bp4", &stratum.wrong_direction.pathogenic),
        row("benign_given_pp3", &stratum.wrong_direction.benign),
    ]
}
