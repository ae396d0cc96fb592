//! The types of `results.json`.
//!
//! They hold numbers, codes and the laboratory's own names. What a code means in words is for
//! `templates/` to say.

mod alternatives;
mod calls;
mod class_review;
mod classes;
mod comparison;
mod consensus;
mod cost;
mod estimate;
mod evidence;
mod genes;
mod lead;
mod paired;
mod scores;
mod selftest;
mod verdict;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use alternatives::*;
pub use calls::*;
pub use class_review::*;
pub use classes::*;
pub use comparison::*;
pub use consensus::*;
pub use cost::*;
pub use estimate::{Estimate, Undefined};
pub use evidence::*;
pub use genes::AcrossGenes;
pub use lead::{Lead, front_runner};
pub use paired::*;
pub use scores::*;
pub use selftest::{Case, Check};
pub use verdict::{Judgement, Overruled, Verdict};

use super::dataset::Account;
use super::settings::WHOLE;

/// The version of each analysis's method, by its key in `results.json`.
pub type Methods = BTreeMap<String, u32>;

/// Everything that one study found. Lists run over the labelled datasets in the config's order,
/// unless noted.
///
/// An analysis that some released folder lacks is an `Option`, which is `None` for that folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    /// The analyses that were run, and by which method.
    pub methods: Methods,
    /// The hash of the plan and the variants.
    pub fingerprint: String,
    /// How each dataset was read, watch lists too.
    pub datasets: Vec<Account>,
    /// Each classifier's metrics.
    pub benchmark: Vec<Benchmark>,
    /// For each dataset with enough genes, and each classifier.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub across_genes: Option<Vec<AcrossGenes>>,
    /// For each pair of datasets.
    pub dataset_differences: Vec<DatasetDifference>,
    /// How well the scores separate the classes.
    pub discrimination: Vec<Discrimination>,
    /// How much the gene alone gives away.
    pub circularity: Vec<Circularity>,
    /// For each dataset, and each predictor with bands or policy.
    pub evidence: Vec<Evidence>,
    /// For each dataset and calibrated predictor.
    pub calibration: Vec<Calibration>,
    /// For each dataset, score and target.
    pub matching: Vec<Match>,
    /// For each dataset and consensus.
    pub consensus: Vec<Agreement>,
    /// Which classifier is cheapest.
    pub cost: Vec<CostSpace>,
    /// For each dataset and threshold.
    pub borderline: Vec<Borderline>,
    /// For each filter that dropped variants for having no row in a joined file, and each
    /// classifier.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earlier_coverage: Option<Vec<EarlierCoverage>>,
    /// For each dataset with ACMG codes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub labellings: Option<Vec<Labellings>>,
    /// For each dataset with ACMG codes, watch lists too, and each policy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub classes: Option<Vec<PolicyClasses>>,
    /// For each dataset and candidate policy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub candidates: Option<Vec<CandidateResult>>,
    /// For each dataset and score other than the summary's, where there is no policy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rivals: Option<Vec<RivalResult>>,
    /// For each criterion.
    pub criteria: Vec<Judgement>,
    /// An analysis that only the tests have, and that every frozen folder therefore lacks.
    #[cfg(test)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub made_up: Option<Vec<usize>>,
}

impl Results {
    /// Whether every criterion is met.
    pub fn passes(&self) -> bool {
        self.criteria
            .iter()
            .all(|judgement| judgement.verdict.passes())
    }

    /// Whether the calibrated thresholds are the window's bounds of method 1, which are often too
    /// lenient.
    pub fn has_window_thresholds(&self) -> bool {
        !self.calibration.is_empty() && self.methods.get("calibration") == Some(&1)
    }

    /// The changes of class, of which an older folder has none.
    pub fn policy_classes(&self) -> &[PolicyClasses] {
        self.classes.as_deref().unwrap_or_default()
    }

    /// How a dataset was read.
    pub fn account(&self, dataset: &str) -> Option<&Account> {
        self.datasets
            .iter()
            .find(|account| account.dataset == dataset)
    }

    /// A classifier's metrics over a whole dataset.
    pub fn performance(&self, dataset: &str, classifier: &str) -> Option<&Performance> {
        self.benchmark
            .iter()
            .find(|benchmark| benchmark.dataset == dataset)?
            .performance(WHOLE, classifier)
    }

    /// How a predictor's bands, or a policy's levels, fare on a dataset.
    pub fn evidence(&self, dataset: &str, predictor: &str) -> Option<&Evidence> {
        self.evidence
            .iter()
            .find(|evidence| evidence.dataset == dataset && evidence.predictor == predictor)
    }
}

/// What [`cost`](crate::cost) found from published figures.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PublishedResults {
    /// The method of the one analysis.
    pub methods: Methods,
    /// The hash of the figures.
    pub fingerprint: String,
    /// Which predictor is cheapest.
    pub cost: CostSpace,
}
