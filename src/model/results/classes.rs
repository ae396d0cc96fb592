//! Results that rest on the variants' ACMG codes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Confusion, DirectionResult, Estimate};
use crate::model::ByClass;
use crate::model::acmg::ClassCounts;
use crate::model::metric::Metric;

/// What one policy does to the classes of one dataset's variants.
///
/// It counts the variants whose codes give their stated label. The dataset's account counts the
/// others.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PolicyClasses {
    /// The dataset's name. It may be a watch list.
    pub dataset: String,
    /// The policy's name.
    pub policy: String,
    /// The variants that it scores, from their codes as applied to those with its points.
    pub from_applied: ClassCounts,
    /// The changes among them that the cap on PP3 and PM1 alone causes.
    pub by_cap_alone: usize,
    /// The variants that it does not score.
    pub unscored: usize,
    /// Those of them whose class depends on their PP3 or BP4.
    pub unscored_dependent: usize,
    /// For a candidate: the variants that it or the policy in use scores, from their classes under
    /// that to those under this.
    pub from_policy_in_use: Option<ClassCounts>,
}

/// A choice of the labels against which classifiers are measured.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Labelling {
    /// Without those that lean on the predictor.
    SetAside,
    /// All that the files state.
    AsStated,
    /// Without those that lean on it, and with uncertain variants labelled by their other codes.
    WithUncertain,
}

impl Labelling {
    /// In the order of tables.
    pub const ALL: [Self; 3] = [Self::SetAside, Self::AsStated, Self::WithUncertain];
}

/// One dataset's main figures, under each labelling.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Labellings {
    /// The dataset's name.
    pub dataset: String,
    /// The one that every other result uses.
    pub measured: Labelling,
    /// One for each of [`Labelling::ALL`].
    pub each: Vec<LabellingResult>,
}

impl Labellings {
    /// The figures under one labelling.
    pub fn under(&self, labelling: Labelling) -> Option<&LabellingResult> {
        self.each.iter().find(|it| it.labelling == labelling)
    }
}

/// One dataset's main figures, under one labelling.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LabellingResult {
    /// Which labels.
    pub labelling: Labelling,
    /// The variants that have them.
    pub sizes: ByClass<usize>,
    /// In the plan's order.
    pub classifiers: Vec<MainFigures>,
}

/// The few figures that say how good a classifier is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MainFigures {
    /// The classifier's name.
    pub classifier: String,
    /// Its calls.
    pub counts: Confusion,
    /// Strict sensitivity and specificity, and the AUC if it has scores.
    pub metrics: BTreeMap<Metric, Estimate>,
    /// Each direction of its evidence, if it is a policy or has bands.
    pub directions: Vec<DirectionResult>,
}
