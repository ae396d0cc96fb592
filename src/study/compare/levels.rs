//! The change at each level of evidence: in the share of a class that is kept short of a level
//! which speaks for the other class.

use std::collections::{BTreeMap, BTreeSet};

use super::classifiers::ClassifierPair;
use super::margin::LevelTally;
use crate::model::metric::Metric;
use crate::model::results::{Difference, Estimate, LevelShift, Undefined};
use crate::model::{ByClass, Class, OldNew};

/// One level, with its variants counted.
pub(super) struct TalliedLevel {
    /// Positive for PP3, and negative for BP4.
    pub points: i8,
    /// Of the paired variants that the level would mislead on.
    pub tally: LevelTally,
}

impl TalliedLevel {
    /// Not yet judged.
    pub fn difference(&self) -> Difference {
        let LevelTally { kept, misled } = self.tally;
        let is_measured = kept.total > 0;
        let share_kept = |misled: usize| (kept.total - misled) as f64 / kept.total as f64;

        Difference {
            metric: match misled_class(self.points) {
                Class::Pathogenic => Metric::Sensitivity,
                Class::Benign => Metric::Specificity,
            },
            level: Some(LevelShift {
                points: self.points,
                misled,
                doubled: self.tally.has_doubled(),
            }),
            n: kept.total,
            old: is_measured.then(|| share_kept(misled.old)),
            new: is_measured.then(|| share_kept(misled.new)),
            difference: Estimate::bounded(kept.difference(), Undefined::NoPairs),
            p: is_measured.then(|| kept.mcnemar()),
            margin: None,
            verdict: None,
        }
    }
}

/// Every level that the classifier has in either run, by ascending points.
pub(super) fn of(classifier: &ClassifierPair<'_>) -> Vec<TalliedLevel> {
    let sides = classifier.sides.iter();
    let levels: BTreeSet<i8> = sides.flat_map(|(_, side)| side.levels()).collect();
    if levels.is_empty() {
        return Vec::new();
    }

    let moves = ByClass::from_fn(|class| moves_of(classifier, class));
    let tallied = |level: i8| {
        let mut tally = LevelTally::default();
        for (&points, &count) in &moves[misled_class(level)] {
            tally.add(level, points, count);
        }
        TalliedLevel {
            points: level,
            tally,
        }
    };
    levels.into_iter().map(tallied).collect()
}

fn misled_class(level: i8) -> Class {
    if level > 0 {
        Class::Benign
    } else {
        Class::Pathogenic
    }
}

/// Counts a class's paired variants by their points. No score, or no bands, is no evidence.
fn moves_of(classifier: &ClassifierPair<'_>, class: Class) -> BTreeMap<OldNew<i8>, usize> {
    let mut counts = BTreeMap::new();
    for pair in classifier.pairing().of_class(class) {
        let points = classifier.points(pair).map(|points| points.unwrap_or(0));
        *counts.entry(points).or_default() += 1;
    }
    counts
}
