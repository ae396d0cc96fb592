//! The ROC curve, and the precision that follows from it at a prevalence.

use crate::model::ByClass;
use crate::stats::ranked::Ranked;
use crate::study::classes::{add_level, by_class};

/// The most that a stored curve keeps.
const MOST_POINTS: usize = 500;

/// The rate of false alarms (1 − specificity), and recall (sensitivity).
type RocPoint = [f64; 2];

/// From (0, 0) to (1, 1), with a point for each distinct score. Empty when a class has no score.
pub fn curve(ranked: &Ranked) -> Vec<RocPoint> {
    let scored = by_class(ranked.scored());
    if scored.fewest() == 0 {
        return Vec::new();
    }

    let mut points = Vec::with_capacity(ranked.counts.len() + 1);
    points.push([0.0, 0.0]);

    let mut called = ByClass::default();
    for count in ranked.counts.iter().rev() {
        add_level(&mut called, *count);
        let share = ByClass::from_fn(|class| called[class] as f64 / scored[class] as f64);
        points.push([share.benign, share.pathogenic]);
    }
    points
}

/// The positions of the points to keep: both ends of each equal stretch along the curve, so that no
/// corner is cut far.
pub fn thinned(roc: &[RocPoint]) -> Vec<usize> {
    if roc.len() <= MOST_POINTS {
        return (0..roc.len()).collect();
    }

    let mut kept = Vec::new();
    let mut start = 0;
    for stretch in roc.chunk_by(|point, next| stretch_of(*point) == stretch_of(*next)) {
        kept.extend([start, start + stretch.len() - 1]);
        start += stretch.len();
    }
    kept.dedup();
    kept
}

fn stretch_of([alarms, recall]: RocPoint) -> usize {
    const LAST_STRETCH: usize = MOST_POINTS / 2 - 1;

    ((alarms + recall) / 2.0 * LAST_STRETCH as f64) as usize
}

/// Points of (recall, precision). The curve's first point calls nothing, and so has no precision.
pub fn precision_recall(roc: &[RocPoint], prevalence: f64) -> Vec<[f64; 2]> {
    roc[1..]
        .iter()
        .map(|point| [recall(*point), precision(*point, prevalence)])
        .collect()
}

/// Precision, summed over the steps of recall.
pub fn average_precision(roc: &[RocPoint], prevalence: f64) -> f64 {
    let steps = roc.iter().zip(&roc[1..]);
    steps
        .map(|(from, to)| (recall(*to) - recall(*from)) * precision(*to, prevalence))
        .sum()
}

fn recall([_, recall]: RocPoint) -> f64 {
    recall
}

fn precision([alarms, recall]: RocPoint, prevalence: f64) -> f64 {
    prevalence * recall / (prevalence * recall + (1.0 - prevalence) * alarms)
}
