//! The ranges of one score that each earn the same points.

use serde_json::json;

use crate::model::policy::{Entry, PolicyRule, ValueTest};
use crate::model::rule::{Band, Cutoff, Direction};
use crate::model::settings::Predictor;
use crate::report::{fixed, format};

/// The scores that pass both limits.
pub(super) struct Stretch {
    /// Positive for PP3, and negative for BP4.
    pub points: i8,
    /// `None` for the lowest scores.
    from: Option<Cutoff>,
    /// `None` for the highest.
    to: Option<Cutoff>,
}

impl Stretch {
    /// The tests that its scores pass.
    pub fn limits(&self) -> Vec<Cutoff> {
        self.from.into_iter().chain(self.to).collect()
    }

    /// Such as "≥ 0.644 to < 0.773".
    pub fn scores(&self) -> String {
        match [self.from, self.to].map(|limit| limit.map(format::cutoff)) {
            [Some(from), Some(to)] => fixed::say("from_to", json!({"from": from, "to": to})),
            [from, to] => (from.or(to)).unwrap_or_else(|| fixed::term("summary_any_score").into()),
        }
    }
}

/// Those of a rule that reads one score and nothing else. `None` for any other.
pub(super) fn of_rule(rule: &PolicyRule, predictors: &[Predictor]) -> Option<Vec<Stretch>> {
    let as_band = |entry: &Entry| {
        let tests: Vec<&ValueTest> = entry.conditions().map(|it| &it.test).collect();
        let [ValueTest::Score(cutoff)] = tests[..] else {
            return None;
        };
        Some(Band {
            points: rule.capped(entry.points),
            rule: *cutoff,
        })
    };

    let bands: Option<Vec<Band>> = rule.entries(predictors).iter().map(as_band).collect();
    let bands = bands.filter(|_| rule.predictors().len() == 1)?;
    Some(of_bands(&bands))
}

/// From the strongest evidence for pathogenic to the strongest for benign. Bands may overlap, as
/// a policy's entries do.
pub(super) fn of_bands(bands: &[Band]) -> Vec<Stretch> {
    let mut starts: Vec<Cutoff> = bands.iter().map(|band| upwards(band.rule)).collect();
    starts.sort_by(|one, other| {
        let by_limit = one.limit.total_cmp(&other.limit);
        by_limit.then(other.inclusive.cmp(&one.inclusive))
    });
    starts.dedup();

    let mut stretches: Vec<Stretch> = Vec::new();
    for passed in 0..=starts.len() {
        let points = points_past(&starts[..passed], bands);
        let from = starts[..passed].last().copied();
        let to = starts.get(passed).map(|next| next.negated());
        match stretches.last_mut() {
            Some(last) if last.points == points => last.to = to,
            _ => stretches.push(Stretch { points, from, to }),
        }
    }
    stretches.sort_by_key(|stretch| -stretch.points);
    stretches
}

/// The same boundary, as the test that the scores above it pass.
fn upwards(cutoff: Cutoff) -> Cutoff {
    match cutoff.direction {
        Direction::High => cutoff,
        Direction::Low => cutoff.negated(),
    }
}

/// Of a score that is above just these boundaries.
fn points_past(passed: &[Cutoff], bands: &[Band]) -> i8 {
    let held = bands.iter().filter(|band| {
        passed.contains(&upwards(band.rule)) == (band.rule.direction == Direction::High)
    });
    let (bp4, pp3) = held.fold((0, 0), |(bp4, pp3), band| {
        (band.points.min(bp4), band.points.max(pp3))
    });

    if bp4 < 0 && pp3 > 0 { 0 } else { bp4 + pp3 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn described(bands: &[(i8, &str)]) -> Vec<String> {
        let bands = bands.iter().map(|(points, rule)| Band {
            points: *points,
            rule: rule.parse().unwrap(),
        });
        let stretches = of_bands(&bands.collect::<Vec<_>>()).into_iter();
        stretches
            .map(|it| format!("{}: {}", it.points, it.scores().replace('\u{a0}', " ")))
            .collect()
    }

    #[test]
    fn a_capped_band_joins_the_one_below() {
        assert_eq!(
            described(&[(2, "<= 0"), (2, "<= 0.01"), (-1, "> 0.08")]),
            ["2: ≤ 0.010", "0: > 0.010 to ≤ 0.080", "-1: > 0.080"]
        );
    }

    #[test]
    fn scores_with_evidence_of_both_kinds_get_none() {
        assert_eq!(
            described(&[(1, ">= 0.5"), (-1, "<= 0.6")]),
            ["1: > 0.600", "0: ≥ 0.500 to ≤ 0.600", "-1: < 0.500"]
        );
    }

    #[test]
    fn bands_that_meet_leave_no_score_between() {
        assert_eq!(
            described(&[(1, ">= 0.5"), (-1, "< 0.5")]),
            ["1: ≥ 0.500", "-1: < 0.500"]
        );
    }
}
