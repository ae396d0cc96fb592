//! The results of a re-evaluation.

use serde::{Deserialize, Serialize};

use super::{ClassReview, Estimate, Judgement, Methods, Results, Verdict};
use crate::model::metric::Metric;
use crate::model::settings::{Margins, Plan};
use crate::model::{ByCall, ByLabel, Label, OldNew};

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

/// One dataset in both runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PairedDataset {
    /// Its name in the new run.
    pub dataset: String,
    /// Whether the new run only follows its variants.
    pub watch_list: bool,
    /// The variants that are on both sides with one label.
    pub paired: ByLabel<usize>,
    /// The variants in the new run only.
    pub added: usize,
    /// The variants in the baseline only.
    pub removed: usize,
    /// The variants on both sides whose label changed.
    pub relabelled: usize,
    /// For each classifier on both sides.
    pub classifiers: Vec<PairedClassifier>,
}

impl PairedDataset {
    /// The variants on both sides, whatever their labels.
    pub fn in_both(&self) -> usize {
        self.paired.total() + self.relabelled
    }
}

/// One classifier in both runs, on the same variants.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PairedClassifier {
    /// Its name in the new run.
    pub classifier: String,
    /// Whether any paired variant has another value.
    pub scores_changed: bool,
    /// Whether its rule, that of a member, or any that a policy has, is another.
    pub rule_changed: bool,
    /// Whether its evidence bands are other ones. Having none counts as a set of bands.
    #[serde(default)]
    pub bands_changed: bool,
    /// For each metric, then each level of evidence; none on a watch list.
    pub differences: Vec<Difference>,
    /// For each rate; none on a watch list.
    pub effects: Vec<Effects>,
    /// Counts by label, then old call, then new call.
    pub transitions: ByLabel<ByCall<ByCall<usize>>>,
    /// Empty unless both sides give points.
    pub band_transitions: Vec<BandTransition>,
    /// The variants whose call or points changed.
    pub moved: Moved,
    /// The variants that had a value and have none now.
    pub scores_lost: usize,
    /// `None` unless it is a policy in either run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub policy: Option<PairedPolicy>,
}

/// What sets a policy apart from other classifiers, on one dataset.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PairedPolicy {
    /// Whether it is the one that the new run applies.
    pub is_in_use: bool,
    /// Whether either run found its thresholds on this dataset, so that no margin binds it.
    pub is_tuned: bool,
    /// The variants whose points changed only because their gene or residue did.
    pub reassigned: usize,
}

impl PairedClassifier {
    /// The change in one metric, if it was measured.
    pub fn difference(&self, metric: Metric) -> Option<&Difference> {
        self.differences
            .iter()
            .find(|difference| difference.metric == metric && difference.level.is_none())
    }

    /// Whether it has new scores, a new rule or new bands.
    pub fn has_changed(&self) -> bool {
        self.rule_changed || self.may_give_other_points()
    }

    /// Whether it has new scores or new bands or, for a policy, new rules or genes.
    pub fn may_give_other_points(&self) -> bool {
        let is_new_policy = self.policy.is_some() && self.rule_changed;
        self.scores_changed || self.bands_changed || is_new_policy || self.reassigned() > 0
    }

    /// Whether it is the policy that the new run applies.
    pub fn is_policy_in_use(&self) -> bool {
        self.policy.is_some_and(|policy| policy.is_in_use)
    }

    /// Whether it is a policy whose thresholds were found on this dataset.
    pub fn is_tuned(&self) -> bool {
        self.policy.is_some_and(|policy| policy.is_tuned)
    }

    /// The variants that a new gene or residue took to a rule that gives other points.
    pub fn reassigned(&self) -> usize {
        self.policy.map_or(0, |policy| policy.reassigned)
    }

    /// The worst verdict on its margins, if any has one.
    pub fn worst_verdict(&self) -> Option<Verdict> {
        let differences = self.differences.iter();
        differences
            .filter_map(|difference| difference.verdict)
            .max()
    }
}

/// Counts of variants whose call or points changed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Moved {
    /// Those in either class.
    pub labelled: usize,
    /// Those in neither.
    pub unlabelled: usize,
}

/// The change in one metric, on paired variants.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Difference {
    /// What was measured.
    pub metric: Metric,
    /// The level of evidence that stands in for the rule's threshold, if one does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<LevelShift>,
    /// The variants that it was measured on.
    pub n: usize,
    /// Its value in the baseline.
    pub old: Option<f64>,
    /// Its value in the new run.
    pub new: Option<f64>,
    /// New minus old.
    pub difference: Estimate,
    /// Of the paired test of no change.
    pub p: Option<f64>,
    /// The largest loss that the laboratory accepts.
    pub margin: Option<f64>,
    /// `None` without a margin, and for a level that neither meets nor fails it.
    pub verdict: Option<Verdict>,
}

impl Difference {
    /// The name in tables, such as `specificity`, or `specificity_at_4` for a level.
    pub fn name(&self) -> String {
        match self.level {
            Some(level) => format!("{}_at_{}", self.metric.name(), level.points),
            None => self.metric.name(),
        }
    }

    /// Whether its whole interval lies below its margin. A level can fail without that.
    pub fn is_past_margin(&self) -> bool {
        let limits = self.difference.upper.zip(self.margin);
        limits.is_some_and(|(upper, margin)| upper < -margin)
    }

    /// Whether it is of a level that neither meets nor fails its margin.
    pub fn is_undecided(&self) -> bool {
        self.margin.is_some() && self.verdict.is_none()
    }
}

/// The variants that are given a level of evidence, or more, for the class that they are not in.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LevelShift {
    /// Positive for PP3, and negative for BP4.
    pub points: i8,
    /// How many there are in each run.
    pub misled: OldNew<usize>,
    /// Whether they at least doubled, by more than chance.
    pub doubled: bool,
}

/// Three causes that sum to the change between the two runs' own figures.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Effects {
    /// What was measured.
    pub metric: Metric,
    /// The baseline's own figure.
    pub old: Option<f64>,
    /// The part due to variants that left, joined or changed label.
    pub cohort: Option<f64>,
    /// The part due to new values.
    pub scores: Option<f64>,
    /// The part due to a new rule.
    pub rule: Option<f64>,
    /// The new run's own figure.
    pub new: Option<f64>,
}

/// The variants that went from one number of points to another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BandTransition {
    /// Their points in the baseline. `None` is no score.
    pub old: Option<i8>,
    /// Their points in the new run. `None` is no score.
    pub new: Option<i8>,
    /// How many there are.
    pub count: usize,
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
