//! Results that rest on predictors' scores.

use serde::{Deserialize, Serialize};

use super::Estimate;
use super::calls::{Benchmark, Performance};
use super::lead::{Lead, front_runner};
use crate::model::ByClass;
use crate::model::metric::Metric;
use crate::model::rule::ScoreRange;
use crate::stats::lead::LEAD_P;

/// How well the scores separate one dataset's classes, and whose calls do so best.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Discrimination {
    /// The dataset's name.
    pub dataset: String,
    /// For each predictor with scores.
    pub curves: Vec<Curves>,
    /// For each pair of them.
    pub tests: Vec<AucTest>,
    /// Among all classifiers. `None` if none has a strict MCC, and in results of the first method.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strict_mcc_lead: Option<Lead>,
}

impl Discrimination {
    /// Who leads in AUC, by the same dataset's `benchmark`. `None` if no predictor has one.
    pub fn auc_lead(&self, benchmark: &Benchmark) -> Option<Lead> {
        let auc = |performance: &&Performance| performance.get(Metric::Auc).value;
        let leader = front_runner(benchmark.whole(), auc)?;
        Some(self.auc_lead_of(&leader.classifier))
    }

    /// How one predictor stands against each other, on the variants that both score.
    pub fn auc_lead_of(&self, leader: &str) -> Lead {
        let unbeaten = self.tests.iter().filter_map(|test| {
            let rival = test.rival_of(leader)?;
            (test.clear_winner() != Some(leader)).then(|| rival.into())
        });
        Lead {
            is_tuned: false,
            leader: leader.into(),
            level_with: unbeaten.collect(),
        }
    }
}

/// What the figures show of one predictor's scores.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Curves {
    /// The predictor's name.
    pub predictor: String,
    /// That of the dataset's scores, or 0 to 1 if they lie within it.
    pub range: ScoreRange,
    /// The variants in equal bins across the range.
    pub histogram: Vec<ByClass<usize>>,
    /// Points of (1 − specificity, sensitivity).
    pub roc: Vec<[f64; 2]>,
    /// For each point but the first, the score from which it calls a variant pathogenic. Empty in
    /// results of the first two methods.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub thresholds: Vec<f64>,
    /// Points of (recall, precision) at the stated prevalence; empty without one.
    pub precision_recall: Vec<[f64; 2]>,
    /// At the stated prevalence.
    pub average_precision: Option<f64>,
}

/// DeLong's test of two predictors' AUCs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AucTest {
    /// The predictor that comes earlier in the config.
    pub first: String,
    /// The one that comes later.
    pub second: String,
    /// The variants that both score.
    pub n: usize,
    /// First minus second.
    pub difference: Estimate,
    /// Of no difference.
    pub p: Option<f64>,
    /// Adjusted for all the dataset's tests.
    pub p_holm: Option<f64>,
}

impl AucTest {
    /// The other predictor, if `predictor` is one of the two.
    pub fn rival_of(&self, predictor: &str) -> Option<&str> {
        if self.first == predictor {
            Some(&self.second)
        } else {
            (self.second == predictor).then_some(&self.first)
        }
    }

    /// The predictor that is ahead, if that is clear both alone and after Holm's correction.
    pub fn clear_winner(&self) -> Option<&str> {
        const CORRECTED_P: f64 = 0.05;

        let is_clear = self.p? < LEAD_P && self.p_holm? < CORRECTED_P;
        let is_first = self.difference.value? > 0.0;
        is_clear.then_some(if is_first { &self.first } else { &self.second })
    }
}

/// The folds in which a matched threshold is cross-validated.
pub const FOLDS: usize = 10;

/// A predictor's threshold, tuned to a sensitivity on one dataset.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Match {
    /// The dataset's name.
    pub dataset: String,
    /// The predictor's name.
    pub predictor: String,
    /// As the config names it: a sensitivity, or a reference classifier.
    pub target: String,
    /// The share of the predictor's scored pathogenic variants that this comes to.
    pub target_sensitivity: Option<f64>,
    /// The least damaging score that is called pathogenic.
    pub threshold: Option<f64>,
    /// On the variants that it was tuned on.
    pub tuned: Rates,
    /// On variants held out from the tuning.
    pub cross_validated: Rates,
    /// On each other dataset.
    pub carried: Vec<Carried>,
    /// Only for the predictor that keeps the most specificity at this target on this dataset.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lead: Option<Lead>,
}

/// A matched threshold on a dataset that it was not tuned on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Carried {
    /// That dataset's name.
    pub dataset: String,
    /// How the threshold does there.
    pub rates: Rates,
}

/// How a threshold does, among scored variants.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rates {
    /// On the pathogenic ones.
    pub sensitivity: Estimate,
    /// On the benign ones.
    pub specificity: Estimate,
}

/// "Near" is within this share of the observed range of scores.
pub const NEAR: f64 = 0.02;

/// The variants whose call a small change of score would turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Borderline {
    /// The dataset's name.
    pub dataset: String,
    /// The predictor's name.
    pub predictor: String,
    /// A score at which the call changes.
    pub threshold: f64,
    /// What counts as near it.
    pub distance: f64,
    /// The variants that near.
    pub near: ByClass<usize>,
    /// All the variants with a score that are put to it.
    pub scored: usize,
    /// The policy whose threshold it is, if it is not the predictor's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub policy: Option<String>,
}
