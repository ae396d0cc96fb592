//! How a result stands against what the laboratory required of it.

use serde::{Deserialize, Serialize};

use super::Estimate;
use crate::model::settings::Criterion;

/// The answer to a criterion or a margin, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Identical scores under an identical rule, which meet any margin.
    Unchanged,
    /// The result is on the right side of the limit.
    Met,
    /// The interval spans the limit, or there is none.
    Inconclusive,
    /// The result is on the wrong side of the limit.
    NotMet,
}

impl Verdict {
    /// Whether the requirement is shown to hold.
    pub fn passes(self) -> bool {
        matches!(self, Verdict::Unchanged | Verdict::Met)
    }
}

/// One criterion, with its verdict.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Judgement {
    /// What was required.
    pub criterion: Criterion,
    /// What was measured.
    pub estimate: Estimate,
    /// How the two compare.
    pub verdict: Verdict,
    /// The classifier's coverage of the same variants.
    pub coverage: Option<f64>,
    /// The variants that `complete_cases` removed from the dataset.
    pub incomplete_removed: usize,
    /// For an inconclusive proportion: about how many variants would settle it, at the rate
    /// observed.
    pub to_settle: Option<usize>,
    /// What decided the verdict, where the interval alone would give a better one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overruled: Option<Overruled>,
    /// For a criterion that is met, the estimate across genes, if that would not meet it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unmet_across_genes: Option<Estimate>,
}

/// Why a criterion's verdict does not follow from its interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Overruled {
    /// The direction is contradicted.
    Contradicted,
    /// A class has too few scored variants for evidence to be confirmed.
    TooFew,
    /// The policy's thresholds were found on these variants.
    Tuned,
}
