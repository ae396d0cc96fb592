//! How many calls would a small change of score turn?

mod nearness;
mod policy;

use crate::model::results::Borderline;
use crate::model::settings::Plan;

use crate::study::classes::by_class;
use crate::study::cohort::{Cohort, Scorer, Scores};
use nearness::{TOLERANCE, near_distance};

/// The version of this method, which a record keeps beside its numbers.
pub const METHOD: u32 = 1;

/// Counts the variants near each threshold of each predictor with scores, and of the policy in
/// use.
pub fn run(cohort: &Cohort, plan: &Plan) -> Vec<Borderline> {
    let mut borderlines = Vec::new();
    for scorer in cohort.scorers() {
        for threshold in plan.predictors[scorer.position].rule.thresholds() {
            borderlines.push(around(threshold, cohort, scorer));
        }
    }
    borderlines.extend(policy::run(cohort, plan));
    borderlines
}

fn around(threshold: f64, cohort: &Cohort, scorer: Scorer<'_>) -> Borderline {
    let Scores { direction, ranked } = scorer.scores;
    let centre = direction.orient(threshold);
    let distance = near_distance(ranked);

    let near_or_above = ranked.at_or_above(centre - distance - TOLERANCE);
    let above = ranked.at_or_above(centre + distance + TOLERANCE);

    Borderline {
        dataset: cohort.name.clone(),
        predictor: scorer.name.into(),
        threshold,
        distance,
        near: by_class(near_or_above - above),
        scored: ranked.scored().total(),
        policy: None,
    }
}
