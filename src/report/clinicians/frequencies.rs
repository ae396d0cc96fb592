//! Shares as natural frequencies: whole numbers of variants in a hundred.

use serde_json::json;

use crate::model::Interval;
use crate::model::results::Estimate;
use crate::report::document::Cell;
use crate::report::fixed::{self, term};
use crate::report::format;

/// A share as a whole number in a hundred, never "0" or "100" unless it is.
pub(super) fn in_hundred(share: f64) -> String {
    match 100.0 * share {
        count if count > 0.0 && count < 0.5 => term("summary_fewer_than_one").into(),
        count if (99.5..100.0).contains(&count) => term("summary_more_than_99").into(),
        count => format::fixed(count, 0),
    }
}

/// An interval as whole numbers in a hundred, rounded outwards.
pub(super) fn range(interval: Interval) -> String {
    let context = json!({
        "from": (100.0 * interval.lower).floor().to_string(),
        "to": (100.0 * interval.upper).ceil().to_string(),
    });
    fixed::say("from_to", context)
}

/// A share in a hundred, above its range.
pub(super) fn cell(share: f64, interval: Interval) -> Cell {
    let context = json!({"limits": range(interval)});
    Cell::from(in_hundred(share)).detail(fixed::say("summary_range", context))
}

/// Of a hundred variants with a likelihood ratio, how many are pathogenic at a prevalence.
pub(super) fn pathogenic_cell(ratio: &Estimate, prevalence: f64) -> Cell {
    let (Some(value), Some(interval)) = (ratio.value, ratio.interval()) else {
        return term("summary_unknown").into();
    };

    let posterior = |ratio: f64| 1.0 / (1.0 + (1.0 - prevalence) / (prevalence * ratio));
    let interval = interval.rescaled(posterior);
    // Where the test met only one class, "0" or "100" would be read as a certainty.
    if value == 0.0 || value.is_infinite() {
        return range(interval).into();
    }
    cell(posterior(value), interval)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pathogenic(value: f64, lower: f64, upper: f64) -> [String; 2] {
        let ratio = Estimate {
            value: Some(value),
            lower: Some(lower),
            upper: Some(upper),
            undefined: None,
        };
        let cell = pathogenic_cell(&ratio, 0.1);
        [cell.text, cell.detail]
    }

    #[test]
    fn a_ratio_moves_the_prevalence_by_bayes_rule() {
        // Odds of 1 to 9 become 9 to 9, within 2 to 9 and 20 to 9.
        assert_eq!(pathogenic(9.0, 2.0, 20.0), ["50", "range 18 to 69"]);
    }

    #[test]
    fn a_level_that_held_one_class_has_only_a_range() {
        let endless = f64::INFINITY;
        assert_eq!(pathogenic(endless, 2.0, endless), ["18 to 100", ""]);
        assert_eq!(pathogenic(0.0, 0.0, 2.0), ["0 to 19", ""]);
    }

    #[test]
    fn rounding_never_claims_none_or_all() {
        assert_eq!(
            [0.0, 0.004, 0.996, 1.0].map(in_hundred),
            ["0", "fewer than 1", "more than 99", "100"]
        );
    }
}
