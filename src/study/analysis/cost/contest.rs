//! The classifiers whose costs are compared.

use super::model::Errors;
use crate::model::results::{Contender, Lead, front_runner};
use crate::stats::lead::holds_in_resamples;

/// A classifier is known by its position, which is the same in every list.
pub struct Contest {
    /// Their names, and their usual measures.
    pub contenders: Vec<Contender>,
    /// Their errors, as observed.
    pub errors: Vec<Errors>,
    /// Their errors in each resample. Empty where there are no variants, or too few, to resample.
    pub resamples: Vec<Vec<Errors>>,
}

impl Contest {
    /// The name of the classifier at a position.
    pub fn name(&self, classifier: usize) -> String {
        self.contenders[classifier].name.clone()
    }

    /// Whose merit is highest, and whom it fails to stay ahead of in the resamples.
    ///
    /// A classifier that cannot be priced has no merit, and is behind. `None` with no resample.
    pub fn lead(&self, observed: &[Option<f64>], resampled: &[Vec<Option<f64>>]) -> Option<Lead> {
        if resampled.is_empty() {
            return None;
        }

        let leader = front_runner(0..observed.len(), |classifier| observed[*classifier])?;
        let is_level = |rival: &usize| {
            let lead_in = |merits: &Vec<Option<f64>>| match (merits[leader], merits[*rival]) {
                (Some(ours), Some(theirs)) => beyond_rounding(ours, theirs),
                (Some(_), None) => f64::INFINITY,
                (None, _) => f64::NEG_INFINITY,
            };
            let mut leads: Vec<f64> = resampled.iter().map(lead_in).collect();
            *rival != leader && !holds_in_resamples(&mut leads)
        };

        let level = (0..observed.len()).filter(is_level);
        Some(Lead {
            is_tuned: false,
            leader: self.name(leader),
            level_with: level.map(|rival| self.name(rival)).collect(),
        })
    }
}

/// One merit minus another, less what rounding alone could make of a tie.
fn beyond_rounding(ours: f64, theirs: f64) -> f64 {
    const ROUNDING: f64 = 1e-9;

    ours - theirs - ROUNDING * ours.abs()
}
