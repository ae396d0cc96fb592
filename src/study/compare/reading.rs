//! What one run says of one variant, in a form that means the same under any rule.

use crate::model::rule::Rule;
use crate::model::spelling::fold_label;
use crate::model::value::Value;
use crate::model::{Call, OldNew};

/// A predictor's value. A category is its word, as two runs may list the words in different orders.
#[derive(Clone, Debug, PartialEq)]
pub enum Said {
    /// The predictor says nothing, or the classifier is no predictor.
    None,
    /// On the predictor's own scale.
    Score(f64),
    /// As the run's rule spells it.
    Category(String),
}

impl Said {
    /// Spells out a value that was read under `rule`.
    pub(super) fn new(value: Value, rule: &Rule) -> Self {
        match value {
            Value::Missing => Said::None,
            Value::Score(score) => Said::Score(score),
            Value::Category(category) => {
                Said::Category(rule.word(category).unwrap_or_default().into())
            }
        }
    }

    /// The score, if it is one.
    pub fn score(&self) -> Option<f64> {
        match self {
            Said::Score(score) => Some(*score),
            Said::None | Said::Category(_) => None,
        }
    }

    /// Another spelling of the same word is no difference.
    pub(super) fn differs_from(&self, other: &Said) -> bool {
        match (self, other) {
            // Most words are spelt alike, which is the cheaper test.
            (Said::Category(word), Said::Category(other_word)) => {
                word != other_word && fold_label(word) != fold_label(other_word)
            }
            _ => self != other,
        }
    }
}

/// What one classifier, in one run, says of a variant.
#[derive(Clone, Debug)]
pub struct Reading {
    /// Before any rule is applied.
    pub value: Said,
    /// Under that run's rule.
    pub call: Call,
    /// `None` if the classifier gives no points, or does not score the variant.
    pub points: Option<i8>,
}

/// One of the predictors that a policy reads for a variant.
#[derive(Clone, Debug)]
pub struct PolicyInput {
    /// Its name in the new run, if that has it.
    pub predictor: String,
    /// Its value in each run. `None` where the variant's rule does not read it.
    pub values: OldNew<Option<Said>>,
}

impl PolicyInput {
    /// Whether both runs read it, and find different values.
    pub fn has_other_value(&self) -> bool {
        match (&self.values.old, &self.values.new) {
            (Some(old), Some(new)) => old.differs_from(new),
            _ => false,
        }
    }
}
