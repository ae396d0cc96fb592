//! The study's plan: all that its fingerprint covers, beside the variants. It holds no path.

use serde::{Deserialize, Serialize};

use super::analyses::{BenchmarkSettings, CalibrationSettings, MatchingSettings, SummarySettings};
use super::classification::ClassificationSettings;
use super::classifier::{Consensus, Predictor};
use super::cost::CostSettings;
use super::criterion::Criterion;
use super::dataset::DatasetPlan;
use super::reevaluation::ReevaluationSettings;
use crate::model::policy::Policy;
use crate::model::strength::Scale;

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
    /// The one in use, and then any candidates.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub policies: Vec<Policy>,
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
    /// Predictors, consensus rules, then policies: the order of classifiers everywhere.
    pub fn classifiers(&self) -> Vec<&str> {
        let predictors = self.predictors.iter().map(|predictor| &predictor.name);
        let consensus = self.consensus.iter().map(|consensus| &consensus.name);
        let policies = self.policies.iter().map(|policy| &policy.name);
        predictors
            .chain(consensus)
            .chain(policies)
            .map(String::as_str)
            .collect()
    }

    /// The names of the predictors alone.
    pub fn predictor_names(&self) -> Vec<&str> {
        let predictors = self.predictors.iter();
        predictors
            .map(|predictor| predictor.name.as_str())
            .collect()
    }

    /// The policy of exactly this name.
    pub fn policy(&self, name: &str) -> Option<&Policy> {
        self.policies.iter().find(|policy| policy.name == name)
    }

    /// The classifier at a position among [`Plan::classifiers`], if it is a policy.
    pub fn policy_at(&self, position: usize) -> Option<&Policy> {
        let tools = self.predictors.len() + self.consensus.len();
        self.policies.get(position.checked_sub(tools)?)
    }

    /// The policy that the laboratory applies, if it states one.
    pub fn policy_in_use(&self) -> Option<&Policy> {
        self.policies.first()
    }

    /// The classifier that `[summary]` names, or else the policy in use.
    pub fn summary_classifier(&self) -> Option<&str> {
        let in_use = || Some(self.policy_in_use()?.name.as_str());
        self.summary.classifier.as_deref().or_else(in_use)
    }

    /// The ratios that evidence must reach: those published with it, or those of the stated prior.
    pub fn scale(&self, is_published: bool) -> Scale {
        if is_published {
            Scale::PUBLISHED
        } else {
            Scale::at(self.calibration.prior)
        }
    }

    /// Whether all of a classifier's evidence comes from published bands.
    pub fn has_published_levels(&self, classifier: &str) -> bool {
        if let Some(policy) = self.policy(classifier) {
            return policy.is_published(&self.predictors);
        }
        let evidence = self
            .predictor(classifier)
            .and_then(|it| it.evidence.as_ref());
        evidence.is_some_and(|evidence| evidence.published)
    }

    /// The points, other than 0, that a predictor's bands or a policy can give, ascending.
    pub fn levels(&self, classifier: &str) -> Vec<i8> {
        if let Some(policy) = self.policy(classifier) {
            return policy.levels(&self.predictors);
        }
        let bands = self.predictor(classifier).map_or(&[][..], Predictor::bands);
        bands.iter().map(|band| band.points).collect()
    }

    /// Where a name stands among [`Plan::classifiers`].
    pub fn position(&self, classifier: &str) -> Option<usize> {
        let names = self.classifiers();
        names.iter().position(|name| *name == classifier)
    }

    /// The predictor of exactly this name. `None` for any other classifier.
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
