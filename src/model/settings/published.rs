//! Figures from papers, which stand in for variants in `predval cost`.

use serde::{Deserialize, Serialize};

use crate::limits;

/// The input of `predval cost`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PublishedFigures {
    /// The rivals, in the order of their file.
    pub predictors: Vec<PublishedPredictor>,
    /// The shares of pathogenic variants at which to divide the cost space.
    pub prevalence: Vec<f64>,
}

impl PublishedFigures {
    /// Whether any predictor has an MCC. None is then computed, as a paper's holds for its own
    /// prevalence, and the two kinds cannot be ranked together.
    pub fn gives_mcc(&self) -> bool {
        self.predictors.iter().any(|it| it.mcc.is_some())
    }

    /// Whether neither list is empty or past its limit, and every number is a possible share.
    pub fn is_valid(&self) -> bool {
        let has_both_classes = |prevalence: &f64| *prevalence > 0.0 && *prevalence < 1.0;

        (1..=limits::CLASSIFIERS.most).contains(&self.predictors.len())
            && (1..=limits::CHOICES.most).contains(&self.prevalence.len())
            && self.predictors.iter().all(PublishedPredictor::is_valid)
            && self.prevalence.iter().all(has_both_classes)
    }
}

/// What a paper reports of one predictor. Each figure is a share, from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PublishedPredictor {
    /// What the documents call it.
    pub name: String,
    /// Of the pathogenic variants with a call, the share called right.
    pub sensitivity: f64,
    /// Of the benign variants with a call, the share called right.
    pub specificity: f64,
    /// The share of variants with a call, which serves for both classes.
    pub coverage: f64,
    /// The area under its ROC curve.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub auc: Option<f64>,
    /// Its MCC, which alone runs from −1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mcc: Option<f64>,
}

impl PublishedPredictor {
    fn is_valid(&self) -> bool {
        let figures = [self.sensitivity, self.specificity, self.coverage];
        figures.iter().all(|figure| (0.0..=1.0).contains(figure))
            && self.auc.is_none_or(|auc| (0.0..=1.0).contains(&auc))
            && self.mcc.is_none_or(|mcc| (-1.0..=1.0).contains(&mcc))
    }
}
