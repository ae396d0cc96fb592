//! Matthews's correlation coefficient (MCC) of a two-by-two table.

use super::beta::BetaSampler;
use super::interval::Interval;
use super::order::percentile_interval;
use super::proportion::Proportion;
use super::resample;

/// How many posterior draws an interval rests on.
pub const DRAWS: usize = 4000;

/// (tp·tn − fp·fn) / √(the product of the four margins). The cells need not be whole numbers.
///
/// `None` when a margin is empty.
pub fn of_cells(tp: f64, positives: f64, tn: f64, negatives: f64) -> Option<f64> {
    let fn_ = positives - tp;
    let fp = negatives - tn;
    let margins = positives * negatives * (tp + fp) * (tn + fn_);

    (margins > 0.0).then(|| ((tp * tn - fp * fn_) / margins.sqrt()).clamp(-1.0, 1.0))
}

/// From the hit rate in each class. `None` when a class is empty, or one answer is never given.
pub fn mcc(positives: Proportion, negatives: Proportion) -> Option<f64> {
    of_cells(
        positives.hits as f64,
        positives.total as f64,
        negatives.hits as f64,
        negatives.total as f64,
    )
}

/// Percentiles over draws of both hit rates from Jeffreys's posterior. `None` where [`mcc`] is.
///
/// A bootstrap would give [1, 1] to a table with no error.
pub fn mcc_interval(positives: Proportion, negatives: Proportion, seed: u64) -> Option<Interval> {
    let estimate = mcc(positives, negatives)?;
    let positive_rate = jeffreys_posterior(positives);
    let negative_rate = jeffreys_posterior(negatives);
    let positives = positives.total as f64;
    let negatives = negatives.total as f64;

    let mut rng = resample::stream(seed, 0);
    let mut draws = Vec::with_capacity(DRAWS);
    for _ in 0..DRAWS {
        let tp = positive_rate.draw(&mut rng) * positives;
        let tn = negative_rate.draw(&mut rng) * negatives;
        draws.push(of_cells(tp, positives, tn, negatives).unwrap_or(0.0));
    }

    Some(percentile_interval(&mut draws, estimate))
}

/// Beta(hits + ½, misses + ½).
fn jeffreys_posterior(rate: Proportion) -> BetaSampler {
    let misses = rate.complement().hits;
    BetaSampler::new(rate.hits as f64 + 0.5, misses as f64 + 0.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mcc_by_hand() {
        // (6·3 − 1·2) / √(8·4·7·5)
        let expected = 16.0 / 1120_f64.sqrt();

        let actual = mcc(Proportion::new(6, 8), Proportion::new(3, 4)).unwrap();

        assert!((actual - expected).abs() < 1e-12);
    }

    #[test]
    fn a_table_with_an_empty_margin_has_none() {
        assert_eq!(mcc(Proportion::new(8, 8), Proportion::new(0, 4)), None);
    }

    #[test]
    fn a_small_table_with_no_error_is_still_uncertain() {
        let all_right = Proportion::new(5, 5);

        let interval = mcc_interval(all_right, all_right, 1).unwrap();

        assert!(interval.lower < 0.7);
        assert_eq!(interval.upper, 1.0);
    }
}
