//! Changes of class between two runs.

use serde::{Deserialize, Serialize};

use crate::model::acmg::ClassCounts;

/// What the new run's points do to the classes that the baseline's points gave.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClassReview {
    /// Whose points decide the variants to review, or why none do.
    pub basis: ReviewBasis,
    /// Under that classifier, over all datasets.
    pub counts: ReviewCounts,
    /// The datasets in which a change of class would go unseen, as they have no codes or are in
    /// one run only.
    pub unchecked: Vec<String>,
    /// For each dataset with codes, and each classifier whose classes are compared.
    pub updates: Vec<ClassUpdate>,
}

impl ClassReview {
    /// The classifier whose points decide the variants to review, if any does.
    pub fn classifier(&self) -> Option<&str> {
        self.basis.classifier()
    }

    /// Whether a variant that was not checked may have changed class too.
    pub fn is_partial(&self) -> bool {
        self.counts.moved_unchecked + self.counts.unpaired > 0 || !self.unchecked.is_empty()
    }
}

/// The classifier whose points give the classes, or the reason why there is none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ReviewBasis {
    /// The policy in use.
    Policy {
        /// In the new run.
        name: String,
    },
    /// The bands of a predictor, which the laboratory is not known to apply.
    Bands {
        /// In the new run.
        name: String,
    },
    /// The baseline has nothing to set against the policy in use.
    NewPolicy {
        /// In the new run.
        name: String,
    },
    /// The new run has nothing to set against the policy that was in use.
    DroppedPolicy {
        /// In the baseline.
        name: String,
    },
    /// Neither run has a policy, and the summary has no classifier with bands in both.
    NoPoints,
    /// No dataset that is in both runs has codes.
    NoCodes,
}

impl ReviewBasis {
    /// `None` if classes are not compared.
    pub fn classifier(&self) -> Option<&str> {
        match self {
            Self::Policy { name } | Self::Bands { name } => Some(name),
            Self::NewPolicy { .. } | Self::DroppedPolicy { .. } => None,
            Self::NoPoints | Self::NoCodes => None,
        }
    }
}

/// Counts of variants. One that is in two datasets counts once.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ReviewCounts {
    /// Those whose class was worked out under both runs' points.
    pub checked: usize,
    /// Those among them whose class is another.
    pub changed: usize,
    /// Those that reach likely pathogenic from below.
    pub entering: usize,
    /// Those that fall below it.
    pub leaving: usize,
    /// Those entering or leaving that end in the class which their codes give as applied.
    #[serde(default)]
    pub as_applied: usize,
    /// Those whose class is another only because the settings for classes are.
    #[serde(default)]
    pub by_settings: usize,
    /// Those of them that enter or leave likely pathogenic.
    #[serde(default)]
    pub to_review_by_settings: usize,
    /// Those whose points changed, and that have no codes to give a class.
    pub moved_unchecked: usize,
    /// Those that are in one run only, summed over the datasets with codes.
    pub unpaired: usize,
}

impl ReviewCounts {
    /// The variants that enter or leave likely pathogenic.
    pub fn to_review(self) -> usize {
        self.entering + self.leaving
    }
}

/// The classes of one dataset's variants under one classifier, old against new.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClassUpdate {
    /// Its name in the new run.
    pub dataset: String,
    /// The name in the new run of a policy, or of a predictor with bands.
    pub policy: String,
    /// The run whose codes stand on both sides.
    pub codes_from: CodesSource,
    /// The variants that were checked.
    pub counts: ClassCounts,
    /// The others.
    pub left_out: UncheckedVariants,
}

/// Which run's ACMG codes are used.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CodesSource {
    /// They are today's evidence.
    NewRun,
    /// The new run has none for the dataset.
    Baseline,
}

/// The variants of a dataset whose class is not compared, each under its first reason.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct UncheckedVariants {
    /// Added or removed.
    pub unpaired: usize,
    /// With no codes.
    pub no_codes: usize,
    /// Whose rows give different codes.
    pub rows_differ: usize,
    /// Whose codes, as applied, do not give their label.
    pub disagree: usize,
    /// That neither run scores.
    pub unscored: usize,
}

impl UncheckedVariants {
    /// For any reason.
    pub fn total(self) -> usize {
        self.unpaired + self.no_codes + self.rows_differ + self.disagree + self.unscored
    }
}
