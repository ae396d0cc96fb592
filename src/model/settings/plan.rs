//! The study's plan: all that its fingerprint covers, beside the variants. It holds no path.

use serde::{Deserialize, Serialize};

use super::analyses::{BenchmarkSettings, CalibrationSettings, MatchingSettings, SummarySettings};
use super::classification::ClassificationSettings;
use super::classifier::{Consensus, Predictor};
use super::cost::CostSettings;
use super::criterion::Criterion;
use super::dataset::DatasetPlan;
use super::reevaluation::ReevaluationSettings;

/// Every choice that decides a number, with defaults and presets filled in.
///
/// Its JSON is stored in run folders and hashed into the fingerprint. So no field's name, order or
/// serialised form may change, here or in any type that it holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The seed of all resampling.
    pub seed: u64,
    /// In the config's order, watch lists included. They are never pooled.
    pub datasets: Vec<DatasetPlan>,
    /// In the config's order.
    pub predictors: Vec<Predictor>,
    /// The classifiers that are made of several predictors.
    pub consensus: Vec<Consensus>,
    /// The prevalence for predictive values.
    pub benchmark: BenchmarkSettings,
    /// The sensitivities at which predictors are compared.
    pub matching: MatchingSettings,
    /// The prevalences and scenarios at which classifiers are costed.
    pub cost: CostSettings,
    /// Which predictors are calibrated on the laboratory's variants, and how.
    pub calibration: CalibrationSettings,
    /// The requirements, in the config's order.
    pub criteria: Vec<Criterion>,
    /// The margins that hold when this run is set against a baseline.
    pub reevaluation: ReevaluationSettings,
    /// The classifier and dataset that the documents lead with.
    pub summary: SummarySettings,
    /// How the points of ACMG codes give a class.
    #[serde(default, skip_serializing_if = "ClassificationSettings::is_default")]
    pub classification: ClassificationSettings,
}

impl Plan {
    /// Predictors, then consensus rules: the order of classifiers everywhere.
    pub fn classifiers(&self) -> Vec<&str> {
        let predictors = self.predictors.iter().map(|predictor| &predictor.name);
        let consensus = self.consensus.iter().map(|consensus| &consensus.name);
        predictors.chain(consensus).map(String::as_str).collect()
    }

    /// Where a name stands among [`Plan::classifiers`].
    pub fn position(&self, classifier: &str) -> Option<usize> {
        let names = self.classifiers();
        names.iter().position(|name| *name == classifier)
    }

    /// The predictor of exactly this name. `None` for a consensus.
    pub fn predictor(&self, name: &str) -> Option<&Predictor> {
        self.predictors
            .iter()
            .find(|predictor| predictor.name == name)
    }

    /// The dataset of exactly this name, which may be a watch list.
    pub fn dataset(&self, name: &str) -> Option<&DatasetPlan> {
        self.datasets.iter().find(|dataset| dataset.name == name)
    }

    /// The datasets that are measured: all but watch lists.
    pub fn labelled_datasets(&self) -> impl Iterator<Item = &DatasetPlan> {
        self.datasets.iter().filter(|dataset| !dataset.watch_list)
    }

    /// The names of [`Plan::labelled_datasets`].
    pub(super) fn labelled_names(&self) -> Vec<&str> {
        self.labelled_datasets()
            .map(|dataset| dataset.name.as_str())
            .collect()
    }

    /// Whether any dataset is simulated, which marks every page.
    pub fn simulated(&self) -> bool {
        self.datasets.iter().any(|dataset| dataset.simulated)
    }
}
