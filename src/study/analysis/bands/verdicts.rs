//! The verdict on one band, and on all the evidence that a rule gives for one class.

use crate::model::results::{BandResult, BandVerdict, DirectionResult, Estimate, Undefined};
use crate::model::strength::{Code, FEWEST_IN_CLASS, Reach, Scale};
use crate::model::{ByClass, Class};
use crate::stats::distribution::binomial_upper_tail;
use crate::stats::excess::{Excess, Weighted};
use crate::stats::proportion::Proportion;
use crate::study::performance;

/// The one-sided level of the exact test, which is that of a 95% interval.
const EXACT_LEVEL: f64 = 0.025;

/// Judges the band of so many points, which has `held` of the `scored` variants.
pub fn check_band(
    points: i8,
    held: ByClass<usize>,
    scored: ByClass<usize>,
    scale: Scale,
) -> BandResult {
    let lr = performance::likelihood_ratio(held, scored, Undefined::EmptyBand);
    let verdict = |code: Code| match lr.interval().map(|interval| scale.reach(points, interval)) {
        _ if scored.fewest() < FEWEST_IN_CLASS => BandVerdict::Inconclusive,
        Some(Reach::Whole) => BandVerdict::Confirmed,
        Some(Reach::Nothing) if misleads_too_often(code, held, scored, scale.weight(points)) => {
            BandVerdict::Contradicted
        }
        _ => BandVerdict::Inconclusive,
    };

    let code = Code::of(points);
    BandResult {
        points,
        counts: held,
        target: code.map(|_| scale.target(points)),
        verdict: code.map(verdict),
        lr,
    }
}

/// The exact test. Koopman's interval alone raises false alarms where the other class is expected
/// in a band less than once.
fn misleads_too_often(
    code: Code,
    held: ByClass<usize>,
    scored: ByClass<usize>,
    weight: f64,
) -> bool {
    let size = |class: Class| scored[class] as f64;
    let misled = size(code.misleads());
    let chance = misled / (misled + size(code.supports()) * weight);

    binomial_upper_tail(held[code.misleads()], held.total(), chance) < EXACT_LEVEL
}

/// Judges all of a code's `bands` together. `None` if it has none.
///
/// A band of weight T may hold one variant of the other class for each T of its own, as shares of
/// the classes. Summed over the bands, that allows a share of the other class to be misled.
pub fn check_direction(
    code: Code,
    bands: &[BandResult],
    scored: ByClass<usize>,
    scale: Scale,
) -> Option<DirectionResult> {
    let own = || {
        bands
            .iter()
            .filter(|band| Code::of(band.points) == Some(code))
    };
    own().next()?;

    let held = |class: Class| own().map(|band| band.counts[class]).sum::<usize>();
    let mut allowances: Vec<Weighted> = own()
        .map(|band| Weighted {
            subjects: band.counts[code.supports()],
            weight: 1.0 / scale.weight(band.points),
        })
        .collect();
    allowances.push(Weighted {
        subjects: scored[code.supports()] - held(code.supports()),
        weight: 0.0,
    });
    let misled = Proportion::new(held(code.misleads()), scored[code.misleads()]);
    let excess = Excess::of(misled, &allowances);

    // Supporting evidence dominates the sum, and could hide a strong band that fails.
    let has_failed_band = own().any(|band| band.verdict == Some(BandVerdict::Contradicted));
    let verdict = match excess.map(|excess| excess.difference.interval) {
        _ if scored.fewest() < FEWEST_IN_CLASS => BandVerdict::Inconclusive,
        Some(limits) if limits.lower > 0.0 || has_failed_band => BandVerdict::Contradicted,
        Some(limits) if limits.upper <= 0.0 => BandVerdict::Confirmed,
        _ => BandVerdict::Inconclusive,
    };

    Some(DirectionResult {
        code,
        observed: excess.map(|excess| excess.observed),
        allowed: excess.map(|excess| excess.allowed),
        excess: Estimate::bounded(excess.map(|it| it.difference), Undefined::NoScoreInClass),
        verdict: Some(verdict),
    })
}
