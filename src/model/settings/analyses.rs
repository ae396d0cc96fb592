//! The tables `[benchmark]`, `[matching]`, `[calibration]` and `[summary]`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::list::one_or_many;

/// The prior of Pejaver et al. 2022.
pub const PUBLISHED_PRIOR: f64 = 0.0441;

/// Above this prior, ten points no longer reach a posterior of 0.99.
pub const HIGHEST_PRIOR: f64 = 0.19;

/// How the calls of each classifier are measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct BenchmarkSettings {
    /// The share of the variants that you assess which are pathogenic, such as 0.1.
    /// Gives predictive values and precision-recall.
    pub prevalence: Option<f64>,
}

/// Compares predictors at thresholds that give them all the same sensitivity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct MatchingSettings {
    /// Target sensitivities, as shares: 0.9 for 90%.
    #[serde(deserialize_with = "one_or_many")]
    pub sensitivity: Vec<f64>,
    /// Classifiers, by name, whose sensitivity is a target too.
    #[serde(deserialize_with = "one_or_many")]
    pub reference: Vec<String>,
}

impl Default for MatchingSettings {
    fn default() -> Self {
        Self {
            sensitivity: vec![0.9],
            reference: Vec::new(),
        }
    }
}

/// Which predictors are calibrated on the laboratory's variants, and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CalibrationSettings {
    /// By name. Each gives a score.
    pub predictors: Vec<String>,
    /// The prior probability of pathogenicity. The laboratory's own bands are judged at it too.
    pub prior: f64,
    /// Those of the window's bound, if that is asked for.
    pub resamples: usize,
    /// The labelled variants that the window around a score must hold.
    pub window: usize,
    /// The dataset whose unlabelled variants are the window's reference set.
    pub unlabelled: Option<String>,
    /// Whether the window's bound is asked for.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub window_bound: bool,
}

impl Default for CalibrationSettings {
    fn default() -> Self {
        Self {
            predictors: Vec::new(),
            prior: PUBLISHED_PRIOR,
            resamples: 10_000,
            window: 100,
            unlabelled: None,
            window_bound: false,
        }
    }
}

/// What the clinicians' summary describes. The report's findings lead with it too.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct SummarySettings {
    /// The classifier to describe. The default is the policy in use, or the only classifier.
    pub classifier: Option<String>,
    /// The dataset that stands for the laboratory's practice. Not needed if only one has labels.
    pub dataset: Option<String>,
}
