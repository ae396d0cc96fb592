//! Whether the predictor that keeps the most specificity at a target does so by more than chance.
//!
//! A matched specificity is uncertain twice over: other benign variants would fall otherwise, and
//! other pathogenic ones would set another threshold. The second part is lopsided, so it is read
//! from the curve on each side and combined as in Zou and Donner's recovery of variance.

use rayon::prelude::*;

use super::target::SensitivityTarget;
use crate::model::results::Lead;
use crate::model::{ByClass, Class};
use crate::stats::at_least;
use crate::stats::lead::{LEAD_Z, Pulls};
use crate::stats::ranked::{Ranked, UNSCORED};
use crate::study::classes::by_class;
use crate::study::cohort::{Cohort, Scorer};

/// Tests the `leader` against each other predictor that can be held to the target.
pub fn of(cohort: &Cohort, leader: Scorer<'_>, target: &SensitivityTarget<'_>) -> Option<Lead> {
    let ahead = HeldScore::new(leader, target)?;
    let is_level = |rival: &Scorer<'_>| {
        rival.position != leader.position
            && HeldScore::new(*rival, target)
                .is_some_and(|rival| !clearly_beats(cohort, &ahead, &rival, target))
    };

    let level = cohort.scorers().into_par_iter().filter(is_level);
    Some(Lead {
        is_tuned: false,
        leader: leader.name.into(),
        level_with: level.map(|rival| rival.name.into()).collect(),
    })
}

fn clearly_beats(
    cohort: &Cohort,
    leader: &HeldScore<'_>,
    rival: &HeldScore<'_>,
    target: &SensitivityTarget<'_>,
) -> bool {
    let ByClass { pathogenic, benign } = ByClass::from_fn(|class| {
        let pull = |held: &HeldScore<'_>, variant| held.pull(variant, class, target);
        let variants = cohort.variants(class);
        Pulls::sum(variants.map(|variant| (pull(leader, variant), pull(rival, variant)))).padded()
    });

    let per_variant = |held: &HeldScore<'_>| 1.0 / held.scored.benign as f64;
    let from_benign = LEAD_Z * LEAD_Z * benign.variance(per_variant(leader), per_variant(rival));

    // What each would lose or gain, for a pull of 1, with its threshold as far out as is likely.
    let (ours, theirs) = (pathogenic.leader.sqrt(), pathogenic.rival.sqrt());
    let at_worst = leader.alarms_if_moved(LEAD_Z * ours) - leader.alarms;
    let at_best = rival.alarms - rival.alarms_if_moved(-LEAD_Z * theirs);
    let from_thresholds = pathogenic.variance(at_worst / ours, at_best / theirs);

    rival.alarms - leader.alarms > (from_benign + from_thresholds).sqrt()
}

/// A score that catches exactly as many as the target asks: tied variants count in proportion.
struct HeldScore<'a> {
    ranked: &'a Ranked,
    scored: ByClass<usize>,
    caught: usize,
    cutoff: SplitLevel,
    /// The share of scored benign variants that are called pathogenic.
    alarms: f64,
}

impl<'a> HeldScore<'a> {
    /// `None` where there is no threshold, or no specificity.
    fn new(scorer: Scorer<'a>, target: &SensitivityTarget<'_>) -> Option<Self> {
        let ranked = &scorer.scores.ranked;
        let scored = by_class(ranked.scored());
        let caught = at_least(target.sensitivity(ranked)?, scored.pathogenic);
        if caught == 0 || scored.benign == 0 {
            return None;
        }

        let cutoff = SplitLevel::catching(caught, ranked)?;
        Some(Self {
            ranked,
            scored,
            caught,
            alarms: cutoff.benign / scored.benign as f64,
            cutoff,
        })
    }

    /// How far one variant's call is from what is expected of it. Nothing, if it has no score.
    fn pull(&self, variant: usize, class: Class, target: &SensitivityTarget<'_>) -> f64 {
        let called = match self.ranked.ranks[variant] {
            UNSCORED => return 0.0,
            rank if rank == self.cutoff.rank => self.cutoff.share,
            rank => f64::from(rank > self.cutoff.rank),
        };

        match class {
            Class::Pathogenic => called - target.asks_of(variant),
            Class::Benign => called - self.alarms,
        }
    }

    /// The share of false alarms, were the threshold to catch so many more. Rounds away from here.
    fn alarms_if_moved(&self, more: f64) -> f64 {
        let caught = self.caught as f64 + more.abs().ceil().copysign(more);
        if caught < 1.0 {
            return 0.0;
        }

        let cutoff = SplitLevel::catching(caught as usize, self.ranked);
        cutoff.map_or(1.0, |cutoff| cutoff.benign / self.scored.benign as f64)
    }
}

/// A threshold that takes in a share of the variants at one rank, and all above it.
struct SplitLevel {
    rank: u32,
    share: f64,
    /// The benign variants that it takes in.
    benign: f64,
}

impl SplitLevel {
    /// The one that takes in so many pathogenic variants, at least one. `None` if there are fewer.
    fn catching(mut wanted: usize, ranked: &Ranked) -> Option<Self> {
        let mut benign = 0.0;
        for (rank, count) in ranked.counts.iter().enumerate().rev() {
            if count.positive as usize >= wanted {
                let share = wanted as f64 / f64::from(count.positive);
                return Some(Self {
                    rank: rank as u32,
                    share,
                    benign: benign + share * f64::from(count.negative),
                });
            }
            wanted -= count.positive as usize;
            benign += f64::from(count.negative);
        }
        None
    }
}
