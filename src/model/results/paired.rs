//! One dataset and its classifiers, old against new on the same variants.

use serde::{Deserialize, Serialize};

use super::{Estimate, Verdict};
use crate::model::metric::Metric;
use crate::model::{ByCall, ByLabel, OldNew};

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
    /// Those whose label is the same, and is set aside in the new run only.
    #[serde(default)]
    pub set_aside: usize,
    /// Those whose label is the same, and is set aside in the baseline only.
    #[serde(default)]
    pub restored: usize,
    /// For each classifier on both sides.
    pub classifiers: Vec<PairedClassifier>,
}

impl PairedDataset {
    /// The variants on both sides, whatever their labels.
    pub fn in_both(&self) -> usize {
        self.paired.total() + self.relabelled + self.set_aside_once()
    }

    /// The variants whose label is set aside in one run and not the other.
    pub fn set_aside_once(&self) -> usize {
        self.set_aside + self.restored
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
