//! From counts of the variants at each level to the results of those levels.

use std::collections::BTreeMap;

use super::verdicts::{check_band, check_direction};
use crate::model::results::{BandResult, BandedStratum, Estimate, Undefined};
use crate::model::strength::{Code, Scale};
use crate::model::{ByClass, Class};
use crate::stats::proportion::Proportion;

/// The variants that earn each number of points.
pub type CountsByPoints = BTreeMap<i8, ByClass<usize>>;

/// What some variants earn.
pub struct Tally {
    /// Of those that are scored.
    pub counts: CountsByPoints,
    /// All of them, scored or not.
    pub sizes: ByClass<usize>,
}

/// Has an entry for each of some levels and for 0 points, so that an empty one has its row too.
pub fn no_counts(levels: impl Iterator<Item = i8>) -> CountsByPoints {
    let possible = levels.chain([0]);
    possible
        .map(|points| (points, ByClass::default()))
        .collect()
}

impl Tally {
    /// Judges each level and each direction.
    pub fn judge(&self, stratum: &str, scale: Scale) -> BandedStratum {
        let Self { counts, sizes } = self;
        let scored = ByClass::from_fn(|class| counts.values().map(|held| held[class]).sum());

        let results: Vec<BandResult> = counts
            .iter()
            .map(|(points, held)| check_band(*points, *held, scored, scale))
            .collect();
        let directions = Code::BOTH
            .into_iter()
            .filter_map(|code| check_direction(code, &results, scored, scale));

        BandedStratum {
            stratum: stratum.into(),
            scored,
            unscored: ByClass::from_fn(|class| sizes[class] - scored[class]),
            directions: directions.collect(),
            bands: results,
            no_evidence: no_evidence(counts, *sizes),
            wrong_direction: ByClass::from_fn(|class| wrong_direction(counts, class, *sizes)),
        }
    }
}

/// The share of all variants that have no score or 0 points.
fn no_evidence(counts: &CountsByPoints, sizes: ByClass<usize>) -> Estimate {
    let with_evidence = counts
        .iter()
        .filter(|(points, _)| **points != 0)
        .map(|(_, held)| held.total())
        .sum();

    let without = Proportion::new(with_evidence, sizes.total()).complement();
    Estimate::proportion(without, Undefined::NoVariant)
}

/// The share of a class that is given evidence for the other.
fn wrong_direction(counts: &CountsByPoints, class: Class, sizes: ByClass<usize>) -> Estimate {
    let wrong_bands = match class {
        Class::Pathogenic => counts.range(..0),
        Class::Benign => counts.range(1..),
    };

    let misled = wrong_bands.map(|(_, held)| held[class]).sum();
    Estimate::proportion(
        Proportion::new(misled, sizes[class]),
        Undefined::ClassAbsent,
    )
}
