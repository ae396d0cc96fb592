//! Results on the strength of PP3 and BP4 evidence.

use serde::{Deserialize, Serialize};

use super::Estimate;
use super::estimate::real;
use crate::model::ByClass;
use crate::model::strength::Code;

/// How one predictor's bands, or one policy's levels, fare on one dataset.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Evidence {
    /// The dataset's name.
    pub dataset: String,
    /// The name of the predictor or policy.
    pub predictor: String,
    /// The decimals to which the scores are rounded, if that leaves a band that no score can fall
    /// in.
    pub too_few_decimals: Option<i32>,
    /// The whole dataset first.
    pub strata: Vec<BandedStratum>,
    /// For each rule of a policy.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<RuleResult>,
}

/// How one rule of a policy fares on the analysed variants that take it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RuleResult {
    /// Judged among those variants alone. `None` if there are none.
    pub levels: Option<BandedStratum>,
    /// Those that get 0 points because entries of both signs hold.
    pub split: ByClass<usize>,
}

impl Evidence {
    /// The bands on the whole dataset.
    pub fn whole(&self) -> &[BandResult] {
        self.strata.first().map_or(&[], |stratum| &stratum.bands)
    }

    /// Whether a band, or a whole direction, is contradicted on the whole dataset.
    pub fn is_contradicted(&self) -> bool {
        let of_bands = self.whole().iter().filter_map(|band| band.verdict);
        let of_directions = self.directions().iter().filter_map(|whole| whole.verdict);
        of_bands
            .chain(of_directions)
            .any(|verdict| verdict == BandVerdict::Contradicted)
    }

    /// The position and results of each rule that some variant takes.
    pub fn tested_rules(&self) -> impl Iterator<Item = (usize, &BandedStratum)> {
        let rules = self.rules.iter().enumerate();
        rules.filter_map(|(position, rule)| Some((position, rule.levels.as_ref()?)))
    }

    /// Each direction of evidence, on the whole dataset.
    pub fn directions(&self) -> &[DirectionResult] {
        self.strata
            .first()
            .map_or(&[], |stratum| &stratum.directions)
    }
}

/// One predictor's bands on one stratum.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BandedStratum {
    /// `all`, or such as `Source=DDD`.
    pub stratum: String,
    /// The variants with a score.
    pub scored: ByClass<usize>,
    /// The variants with none.
    pub unscored: ByClass<usize>,
    /// By ascending points, 0 included.
    pub bands: Vec<BandResult>,
    /// The share of all variants that have no score or 0 points.
    pub no_evidence: Estimate,
    /// The share of each class given evidence for the other.
    pub wrong_direction: ByClass<Estimate>,
    /// For each direction that has a band. Method 1 has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub directions: Vec<DirectionResult>,
}

impl BandedStratum {
    /// All its variants, scored or not.
    pub fn sizes(&self) -> ByClass<usize> {
        ByClass::from_fn(|class| self.scored[class] + self.unscored[class])
    }

    /// The variants that get any evidence of one direction.
    pub fn given(&self, code: Code) -> ByClass<usize> {
        let own = || {
            self.bands
                .iter()
                .filter(|band| Code::of(band.points) == Some(code))
        };
        ByClass::from_fn(|class| own().map(|band| band.counts[class]).sum())
    }

    /// That on one direction as a whole, if it has one.
    pub fn verdict(&self, code: Code) -> Option<BandVerdict> {
        self.directions
            .iter()
            .find(|whole| whole.code == code)?
            .verdict
    }

    /// The same figures, for a policy whose thresholds were found on these variants.
    pub fn without_verdicts(mut self) -> Self {
        for band in &mut self.bands {
            band.verdict = None;
        }
        for direction in &mut self.directions {
            direction.verdict = None;
        }
        self
    }
}

/// All of one direction's evidence, against the strengths that it claims.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DirectionResult {
    /// The direction.
    pub code: Code,
    /// The share of the other class's scored variants that are given it.
    pub observed: Option<f64>,
    /// The share that its strengths permit.
    pub allowed: Option<f64>,
    /// The first less the second.
    pub excess: Estimate,
    /// Contradicted too if one of its bands is. `None` where a policy was tuned.
    pub verdict: Option<BandVerdict>,
}

impl DirectionResult {
    /// Whether the whole interval of the excess is above zero.
    pub fn has_clear_excess(&self) -> bool {
        self.excess.lower.is_some_and(|lower| lower > 0.0)
    }
}

/// One band against the likelihood ratio that its points claim.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BandResult {
    /// Positive for PP3, and negative for BP4.
    pub points: i8,
    /// The variants in the band.
    pub counts: ByClass<usize>,
    /// Their likelihood ratio.
    pub lr: Estimate,
    /// The ratio claimed. `None` for 0 points.
    pub target: Option<f64>,
    /// `None` for 0 points, and where a policy was tuned.
    pub verdict: Option<BandVerdict>,
}

/// Whether a band, or a whole direction, is as strong as it claims.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BandVerdict {
    /// The whole interval says that it is.
    Confirmed,
    /// The whole interval says that it is not.
    Contradicted,
    /// The interval spans the target, or the variants are too few.
    Inconclusive,
}

/// The thresholds that one dataset supports for one predictor.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Calibration {
    /// The dataset's name.
    pub dataset: String,
    /// The predictor's name.
    pub predictor: String,
    /// The likelihood ratio of very strong evidence at the stated prior.
    pub constant: f64,
    /// The unlabelled variants that helped to size the windows.
    pub reference_variants: usize,
    /// On the whole dataset.
    pub whole: CalibratedGroup,
    /// On each stratum, then each gene.
    pub groups: Vec<CalibratedGroup>,
}

/// The thresholds that some of a dataset's variants support.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CalibratedGroup {
    /// `all`, `Source=DDD` or `gene=MYH7`.
    pub group: String,
    /// Whether the group is a gene, and not a stratum.
    pub is_gene: bool,
    /// Its variants with a score.
    pub scored: ByClass<usize>,
    /// By ascending points; empty where the variants are too few.
    pub levels: Vec<LocalLevel>,
    /// For the whole dataset only.
    pub curve: Vec<LocalPoint>,
    /// Why no level is supported, if no curve could be fitted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub no_fit: Option<NoFit>,
}

impl CalibratedGroup {
    /// Whether its variants are too few to calibrate.
    pub fn has_too_few(&self) -> bool {
        self.levels.is_empty()
    }
}

/// Why a group with enough variants has no fitted curve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NoFit {
    /// The score takes fewer than four values.
    TooFewScores,
    /// The fit has no stable solution.
    Unsettled,
    /// One gene holds a whole class.
    ClassInOneGene,
    /// Without one of the genes, there would be no fit.
    RestsOnOneGene,
}

/// The scores that reach one level of evidence.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LocalLevel {
    /// Positive for PP3, and negative for BP4.
    pub points: i8,
    /// The likelihood ratio that the level needs.
    pub target: f64,
    /// The score from which the window's ratio reaches it. Never for use.
    pub threshold: Option<f64>,
    /// The weakest score that supports the level. Method 1 has the window's bound here.
    pub bound_threshold: Option<f64>,
    /// The variants at or beyond the bound threshold.
    pub beyond: ByClass<usize>,
    /// Their likelihood ratio.
    pub lr_beyond: Estimate,
    /// Whether the variants support the level at any score.
    pub supported: bool,
    /// The score from which the window's ratio reaches it in 95% of resamples, if they were asked
    /// for. Never for use.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub window_bound: Option<f64>,
}

/// The local likelihood ratio at one score.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LocalPoint {
    /// On the predictor's own scale.
    pub score: f64,
    /// The ratio in the window around it.
    #[serde(with = "real")]
    pub lr: Option<f64>,
    /// Its one-sided 95% bound from below.
    #[serde(with = "real")]
    pub lower: Option<f64>,
    /// Its one-sided 95% bound from above.
    #[serde(with = "real")]
    pub upper: Option<f64>,
    /// The curve from which thresholds are read, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fitted: Option<FittedRatio>,
}

/// The fitted likelihood ratio at one score.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FittedRatio {
    /// The estimate.
    pub lr: f64,
    /// The cautious limit that a level of PP3 must reach.
    pub lower: f64,
    /// That for BP4.
    pub upper: f64,
}
