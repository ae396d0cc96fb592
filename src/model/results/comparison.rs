//! The results of a re-evaluation.

use serde::{Deserialize, Serialize};

use super::{
    ClassReview, Difference, Estimate, Judgement, Methods, PairedClassifier, PairedDataset,
    Results, Verdict,
};
use crate::model::Label;
use crate::model::metric::Metric;
use crate::model::settings::{Margins, Plan};

/// How a new run differs from its baseline.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comparison {
    /// The method of each part but `current`, which lists its own.
    pub methods: Methods,
    /// Of every run, oldest first. The last two are compared.
    pub fingerprints: Vec<String>,
    /// Those of the new run, by which it is judged.
    pub margins: Margins,
    /// Those that the baseline set.
    pub baseline_margins: Margins,
    /// What differs between the two plans.
    pub setting_changes: Vec<SettingChange>,
    /// What the baseline measured and this comparison does not.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gaps: Vec<Gap>,
    /// For each dataset on both sides.
    pub paired: Vec<PairedDataset>,
    /// The changes of class. `None` if neither run has a policy or ACMG codes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub classes: Option<ClassReview>,
    /// The new run's criteria.
    pub criteria: Vec<Rejudged>,
    /// With more than two runs.
    pub trend: Vec<TrendPoint>,
    /// The new run, computed afresh.
    pub current: Results,
}

impl Comparison {
    /// Every paired difference, with its dataset and classifier.
    pub fn differences(
        &self,
    ) -> impl Iterator<Item = (&PairedDataset, &PairedClassifier, &Difference)> {
        self.paired.iter().flat_map(|dataset| {
            dataset.classifiers.iter().flat_map(move |classifier| {
                classifier
                    .differences
                    .iter()
                    .map(move |difference| (dataset, classifier, difference))
            })
        })
    }

    /// The verdict on each difference that has a margin.
    pub fn margin_verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.differences()
            .filter_map(|(.., difference)| difference.verdict)
    }

    /// Whether too little of a dataset was compared to say what stayed the same.
    pub fn is_remnant(&self, dataset: &str) -> bool {
        self.gaps
            .iter()
            .any(|gap| gap.remnant_of() == Some(dataset))
    }

    /// The policy in use, if it changed and was tuned on every dataset that could hold it to the
    /// margins.
    pub fn unjudged_policy(&self) -> Option<&str> {
        let all = self.paired.iter().flat_map(|dataset| &dataset.classifiers);
        let measured: Vec<&PairedClassifier> = all
            .filter(|results| results.is_policy_in_use() && !results.differences.is_empty())
            .collect();
        let changed = measured.iter().find(|results| results.has_changed())?;

        let is_bound = |change: &Difference| self.margins.binding(change.metric).is_some();
        let is_unjudged = changed.differences.iter().any(is_bound)
            && measured.iter().all(|results| results.is_tuned());
        is_unjudged.then_some(&changed.classifier)
    }

    /// Whether every margin and criterion is met.
    pub fn passes(&self) -> bool {
        let criteria = self.criteria.iter().map(|criterion| criterion.new.verdict);
        self.margin_verdicts().chain(criteria).all(Verdict::passes)
            && self.unjudged_policy().is_none()
    }
}

/// Something that the baseline measured and a comparison leaves out, unaccounted for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Gap {
    /// The new run lacks a classifier that was neither renamed nor retired.
    Classifier {
        /// In the baseline.
        name: String,
    },
    /// The new run does not measure a labelled dataset that was neither renamed nor retired.
    Dataset {
        /// In the baseline.
        name: String,
    },
    /// Too few of a dataset's variants are analysed in both runs with one label.
    Remnant {
        /// Its name in the new run.
        dataset: String,
        /// The class that is counted, if the dataset as a whole has enough.
        label: Option<Label>,
        /// The variants that both runs analyse.
        compared: usize,
        /// The variants that the baseline analyses.
        analysed: usize,
    },
}

impl Gap {
    /// The dataset of which too little is left, if that is the gap.
    pub fn remnant_of(&self) -> Option<&str> {
        match self {
            Gap::Remnant { dataset, .. } => Some(dataset),
            Gap::Classifier { .. } | Gap::Dataset { .. } => None,
        }
    }

    /// Whether it keeps the margins on a dataset from being met.
    pub fn bears_on(&self, dataset: &str) -> bool {
        self.remnant_of().is_none_or(|remnant| remnant == dataset)
    }
}

/// The part of a plan that a setting belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// A `[[dataset]]`.
    Dataset,
    /// A `[[predictor]]`.
    Predictor,
    /// A `[[consensus]]`.
    Consensus,
    /// A `[[policy]]`.
    Policy,
    /// A `[[criterion]]`.
    Criterion,
    /// The margins of `[reevaluation]`.
    Margin,
    /// Any other setting that changes a number.
    Analysis,
}

impl Subject {
    /// The kind of one of a plan's classifiers.
    pub(crate) fn of_classifier(plan: &Plan, name: &str) -> Self {
        match (plan.predictor(name), plan.policy(name)) {
            (Some(_), _) => Subject::Predictor,
            (_, Some(_)) => Subject::Policy,
            (None, None) => Subject::Consensus,
        }
    }
}

/// One difference between two plans, spelt as `setting_changes.csv` has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SettingChange {
    /// The kind of thing that changed.
    pub subject: Subject,
    /// Which one.
    pub name: String,
    /// A config key, or empty when the whole subject is on one side only.
    pub setting: String,
    /// `None` if it is absent or not stated in the baseline.
    pub old: Option<String>,
    /// `None` if it is absent or not stated in the new run.
    pub new: Option<String>,
}

/// One of the new run's criteria, on both runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rejudged {
    /// On the baseline, if the baseline measures it.
    pub old: Option<Judgement>,
    /// On the new run.
    pub new: Judgement,
}

/// One run's own figure, on its own variants.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TrendPoint {
    /// Counted from 1, oldest first.
    pub run: usize,
    /// The dataset's name in the newest run.
    pub dataset: String,
    /// The classifier's name in the newest run.
    pub classifier: String,
    /// The predictor's version in this run.
    pub version: Option<String>,
    /// The variants analysed.
    pub variants: usize,
    /// What was measured.
    pub metric: Metric,
    /// The figure.
    pub estimate: Estimate,
}
