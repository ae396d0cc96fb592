//! Results on whether the laboratory should change: each alternative against what it uses.

use serde::{Deserialize, Serialize};

use super::Estimate;
use crate::model::strength::Code;
use crate::model::{ByClass, Label};

/// One candidate policy against the policy in use, on all of one dataset's analysed variants.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CandidateResult {
    /// The dataset's name.
    pub dataset: String,
    /// The name of the policy in use.
    pub in_use: String,
    /// That of the candidate.
    pub candidate: String,
    /// The variants to which the two give different points. An unscored one has 0.
    pub differing: ByClass<usize>,
    /// For each level that either gives, by descending points, and each class.
    pub contrasts: Vec<Contrast>,
    /// What they show together.
    pub answer: Answer,
}

/// How many variants of one class get a level of evidence, or a stronger one, from each policy.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Contrast {
    /// Positive for PP3, and negative for BP4.
    pub points: i8,
    /// Pathogenic or benign.
    pub class: Label,
    /// From the policy in use.
    pub in_use: usize,
    /// From the candidate.
    pub candidate: usize,
    /// The second less the first, as a share of the class, paired.
    pub difference: Estimate,
    /// McNemar's, after Holm's correction. `None` if no variant differs, or a policy was tuned.
    pub p_adjusted: Option<f64>,
}

impl Contrast {
    /// Whether this evidence points to the class of the variants that get it.
    pub fn is_right(&self) -> bool {
        Code::of(self.points).is_some_and(|code| code.supports().label() == self.class)
    }

    /// Which way the counts differ, whether or not by more than chance.
    pub fn lean(&self) -> Option<Lean> {
        let has_more = self.candidate > self.in_use;
        (self.candidate != self.in_use).then_some(if has_more == self.is_right() {
            Lean::Gain
        } else {
            Lean::Loss
        })
    }

    /// Which way they differ, if chance does not explain it.
    pub fn clear_lean(&self) -> Option<Lean> {
        let is_clear = self.p_adjusted.is_some_and(|p| p < CLEAR_P);
        self.lean().filter(|_| is_clear)
    }

    /// The largest share of the class that the interval allows the candidate to gain, or to lose.
    pub fn at_most(&self, lean: Lean) -> f64 {
        let Some(limits) = self.difference.interval() else {
            return 0.0;
        };
        let is_by_more = (lean == Lean::Gain) == self.is_right();
        if is_by_more {
            limits.upper
        } else {
            -limits.lower
        }
        .max(0.0)
    }
}

/// A difference is clear if its corrected p-value is below this.
pub const CLEAR_P: f64 = 0.05;

/// What a change would do to one figure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Lean {
    /// More evidence in the right direction, or less in the wrong.
    Gain,
    /// The reverse.
    Loss,
}

/// Whether the variants favour a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// A clear gain, and no figure is worse even by chance.
    Better,
    /// A clear gain, and a loss that is not clear.
    PerhapsBetter,
    /// A clear gain, and a clear loss.
    TradeOff,
    /// A clear loss, and no clear gain.
    Worse,
    /// Neither is clear.
    NoClearDifference,
    /// The variants are too few for an interval.
    TooFew,
    /// One of the two was tuned on these variants.
    Tuned,
}

/// A predictor, set to catch as many pathogenic variants as the summary's classifier does.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RivalResult {
    /// The dataset's name.
    pub dataset: String,
    /// The name of the summary's classifier.
    pub in_use: String,
    /// That of the predictor.
    pub rival: String,
    /// The variants that both score, on which they are compared.
    pub compared: ByClass<usize>,
    /// The pathogenic ones that each calls pathogenic.
    pub caught: usize,
    /// The benign ones that the summary's classifier calls pathogenic.
    pub false_alarms: usize,
    /// Those that the rival does. Variants that tie at its threshold count in proportion.
    pub rival_false_alarms: f64,
    /// The second less the first, as a share of the benign variants compared.
    pub difference: Estimate,
    /// Never a trade-off, as there is one figure.
    pub answer: Answer,
}
