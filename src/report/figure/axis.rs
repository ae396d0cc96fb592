//! Axes, as coordinates of plotters' charts: where a value lies, and which values have ticks.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};
use plotters::coord::types::RangedCoordf64;

/// plotters hangs on a range that is not finite, and finds no ticks in one that is vast.
const FARTHEST_END: f64 = 1e100;
/// A range narrower than this part of its ends' size counts as a single value.
const NARROWEST_RANGE: f64 = 1e-9;
/// The room left on each side of the data, as a part of their range.
const PADDING: f64 = 0.04;
/// An axis of ratios has a tick at every power of ten, so it cannot reach far.
const MOST_DECADES: f64 = 9.0;
/// The room before the first name on an axis and after the last, as a part of that between two.
const NAME_PADDING: f64 = 0.4;

/// A label with more decimals than this, or of this size or more, is written with an exponent.
const MOST_DECIMALS: usize = 5;
const SMALLEST_WITH_EXPONENT: f64 = 1e6;

/// A range of values with a title. Whatever it is made from, it is finite and not empty.
#[derive(Clone, Debug)]
pub struct Axis {
    title: String,
    /// The left or bottom end. For ratios, its power of ten.
    start: f64,
    /// The right or top end, likewise.
    end: f64,
    graduation: Graduation,
}

/// How an axis is spaced and labelled.
#[derive(Clone, Debug)]
enum Graduation {
    Linear,
    Logarithmic,
    /// Percentages on both sides of zero.
    Mirrored,
    /// A name at each whole number from 1.
    Named(Vec<String>),
    /// Evenly spaced, with no ticks.
    Unmarked,
}

impl Axis {
    /// From `low` to `high`, or around `low` if there is nothing between them.
    pub fn linear(title: &str, low: f64, high: f64) -> Self {
        let low = within(low, -FARTHEST_END, FARTHEST_END);
        let high = within(high, -FARTHEST_END, FARTHEST_END);

        // plotters finds no ticks in a range narrower than the machine's epsilon.
        let is_empty = high - low <= f64::EPSILON.max(NARROWEST_RANGE * low.abs());
        let room = if is_empty {
            low.abs().max(1.0) / 2.0
        } else {
            0.0
        };

        Self {
            title: title.into(),
            start: low - room,
            end: high.max(low) + room,
            graduation: Graduation::Linear,
        }
    }

    /// From 0 to 1.
    pub fn unit(title: &str) -> Self {
        Self::linear(title, 0.0, 1.0)
    }

    /// Holds all the finite `values`, with a little room.
    pub fn around(title: &str, values: impl Iterator<Item = f64>) -> Self {
        let mut low = f64::MAX;
        let mut high = f64::MIN;
        for value in values.filter(|value| value.is_finite()) {
            low = low.min(value);
            high = high.max(value);
        }
        if low > high {
            return Self::unit(title);
        }

        let padding = PADDING * (high - low);
        Self::linear(title, low - padding, high + padding)
    }

    /// Logarithmic, from 10^−`decades` to 10^`decades`.
    pub fn ratio(title: &str, decades: f64) -> Self {
        let decades = within(decades, 1.0, MOST_DECADES);
        Self {
            graduation: Graduation::Logarithmic,
            ..Self::linear(title, -decades, decades)
        }
    }

    /// Shares up to `reach` on both sides of zero, labelled as percentages with no sign.
    pub fn mirrored(title: &str, reach: f64) -> Self {
        Self {
            graduation: Graduation::Mirrored,
            ..Self::linear(title, -reach, reach)
        }
    }

    /// With the first name at 1, the second at 2, and so on.
    pub fn named(title: &str, names: Vec<String>) -> Self {
        let last = names.len() as f64;
        Self {
            graduation: Graduation::Named(names),
            ..Self::linear(title, 1.0 - NAME_PADDING, last + NAME_PADDING)
        }
    }

    /// A y axis that counts rows from the top: the first lies between 0 and 1.
    pub(super) fn rows(count: usize) -> Self {
        Self {
            title: String::new(),
            start: count.max(1) as f64,
            end: 0.0,
            graduation: Graduation::Unmarked,
        }
    }

    /// In full, though a chart may have room for less.
    pub(super) fn title(&self) -> &str {
        &self.title
    }

    /// Whether it is spaced by powers of ten.
    pub(super) fn is_of_ratios(&self) -> bool {
        matches!(self.graduation, Graduation::Logarithmic)
    }

    /// How far along the axis a value is: beyond 0 to 1 if it is off the axis.
    pub(super) fn along(&self, value: f64) -> f64 {
        let value = match self.graduation {
            Graduation::Logarithmic => libm::log10(value),
            _ => value,
        };
        (value - self.start) / (self.end - self.start)
    }

    /// Whether a value lies between the ends, or on one.
    pub(super) fn holds(&self, value: f64) -> bool {
        (0.0..=1.0).contains(&self.along(value))
    }

    /// The label of the tick at `value`, on an axis with room for `most_ticks`.
    pub(super) fn label(&self, value: f64, most_ticks: usize) -> String {
        match &self.graduation {
            Graduation::Linear => number_label(value, self.tick_spacing(most_ticks)),
            Graduation::Logarithmic => format!("{value:.*}", decimals(value)),
            Graduation::Mirrored => format!("{:.0}%", 100.0 * value.abs()),
            Graduation::Named(names) => names[value as usize - 1].clone(),
            Graduation::Unmarked => String::new(),
        }
    }

    /// Evenly spaced round numbers, about `most` of them.
    fn round_values(&self, most: usize) -> Vec<f64> {
        let range = RangedCoordf64::from(self.start..self.end);

        // One tick gives no scale, so finer ones are better.
        let values = [most, most + 2, most + 4]
            .into_iter()
            .map(|most| range.key_points(most))
            .find(|values| values.len() > 1)
            .unwrap_or_default();

        // There is room for one label too many, but more would collide.
        if values.len() > most + 1 {
            every_other(&values)
        } else {
            values
        }
    }

    fn tick_spacing(&self, most_ticks: usize) -> f64 {
        match self.round_values(most_ticks)[..] {
            [first, second, ..] => second - first,
            _ => self.end - self.start,
        }
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    /// What is off the axis lands on its end, so that no mark leaves its chart.
    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        let along = within(self.along(*value), 0.0, 1.0);
        start + (along * f64::from(end - start)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let most = hint.max_num_points();
        if most == 0 {
            return Vec::new();
        }

        match &self.graduation {
            Graduation::Linear | Graduation::Mirrored => self.round_values(most),
            Graduation::Logarithmic => {
                let powers = self.start.ceil() as i32..=self.end.floor() as i32;
                powers.map(|power| libm::exp10(power.into())).collect()
            }
            Graduation::Named(names) => {
                let stride = names.len().div_ceil(most).max(1);
                let numbers = (1..=names.len()).step_by(stride);
                numbers.map(|number| number as f64).collect()
            }
            Graduation::Unmarked => Vec::new(),
        }
    }

    fn range(&self) -> Range<f64> {
        match self.graduation {
            Graduation::Logarithmic => libm::exp10(self.start)..libm::exp10(self.end),
            _ => self.start..self.end,
        }
    }
}

/// `value` held between two bounds. NaN counts as zero.
fn within(value: f64, lowest: f64, highest: f64) -> f64 {
    let value = if value.is_nan() { 0.0 } else { value };
    value.clamp(lowest, highest)
}

/// Half of some evenly spaced ticks: the half that has zero, or would if it went on.
fn every_other(ticks: &[f64]) -> Vec<f64> {
    let spacing = ticks[1] - ticks[0];
    let steps_from_zero = (ticks[0] / spacing).round().abs() as usize;
    let skipped = steps_from_zero % 2;
    ticks.iter().copied().skip(skipped).step_by(2).collect()
}

/// `value`, with the decimals that ticks `spacing` apart need.
fn number_label(value: f64, spacing: f64) -> String {
    // Ticks are found by adding, so the one at zero may be a little off.
    if value.abs() < spacing / 2.0 {
        return "0".into();
    }

    let decimals = decimals(spacing);
    let label = if decimals > MOST_DECIMALS || value.abs() >= SMALLEST_WITH_EXPONENT {
        format!("{value:.1e}")
    } else {
        format!("{value:.decimals$}")
    };
    label.replace('-', "−")
}

/// The decimals that show a number's first digit.
fn decimals(number: f64) -> usize {
    // So that 0.0999…, which stands for 0.1, has one.
    const ROUNDING: f64 = 0.001;
    (-libm::log10(number) - ROUNDING).ceil().max(0.0) as usize
}

#[cfg(test)]
mod tests {
    use super::{Axis, Ranged};

    /// The labels of all the ticks, with a space between them.
    fn labels(axis: &Axis, most: usize) -> String {
        let ticks = axis.key_points(most).into_iter();
        let labels: Vec<String> = ticks.map(|tick| axis.label(tick, most)).collect();
        labels.join(" ")
    }

    #[test]
    fn ticks_are_round_numbers_with_the_decimals_they_need() {
        assert_eq!(labels(&Axis::unit(""), 6), "0 0.2 0.4 0.6 0.8 1.0");
        assert_eq!(labels(&Axis::unit(""), 3), "0 0.5 1.0");
        assert_eq!(labels(&Axis::linear("", -12.0, 12.0), 3), "−10 0 10");
        assert_eq!(labels(&Axis::linear("", 0.0, 0.025), 3), "0 0.01 0.02");
    }

    #[test]
    fn a_short_axis_has_more_than_one_tick_and_is_not_crowded() {
        // Steps of 0.05 give only zero, and steps of 0.02 give five ticks.
        let axis = Axis::linear("", -0.045, 0.045);
        assert_eq!(labels(&axis, 3), "−0.04 0 0.04");
    }

    #[test]
    fn huge_and_tiny_ticks_have_exponents() {
        assert_eq!(labels(&Axis::linear("", 0.0, 2.5e9), 3), "0 1.0e9 2.0e9");
        assert_eq!(labels(&Axis::linear("", 0.0, 2.5e-9), 3), "0 1.0e−9 2.0e−9");
    }

    #[test]
    fn ratios_have_a_tick_at_each_power_of_ten() {
        let axis = Axis::ratio("", 2.5);
        assert_eq!(labels(&axis, 7), "0.01 0.1 1 10 100");
        assert_eq!(axis.map(&10.0, (0, 500)), 350);
    }

    #[test]
    fn mirrored_shares_have_no_sign() {
        assert_eq!(labels(&Axis::mirrored("", 0.6), 3), "50% 0% 50%");
    }

    #[test]
    fn names_are_thinned_to_fit() {
        let names = ["a", "b", "c", "d", "e"].map(String::from).to_vec();
        assert_eq!(labels(&Axis::named("", names), 3), "a c e");
        assert_eq!(labels(&Axis::named("", Vec::new()), 3), "");
    }

    #[test]
    fn a_constant_lies_in_the_middle_of_its_axis() {
        let axis = Axis::around("", [0.5, 0.5, f64::NAN].into_iter());
        assert_eq!(labels(&axis, 3), "0 0.5 1.0");
    }

    #[test]
    fn any_range_has_ticks_and_keeps_any_value_between_its_ends() {
        let sizes = [
            0.0,
            1e-300,
            1e-15,
            1.0,
            1.0 + 1e-15,
            1e18,
            f64::MAX,
            f64::INFINITY,
            f64::NAN,
        ];
        let awkward: Vec<f64> = sizes.iter().flat_map(|size| [*size, -size]).collect();

        for &low in &awkward {
            for &high in &awkward {
                for axis in [
                    Axis::linear("", low, high),
                    Axis::around("", [low, high].into_iter()),
                    Axis::mirrored("", high),
                    Axis::ratio("", high),
                ] {
                    let is_inside = |value| (10..=90).contains(&axis.map(value, (10, 90)));
                    assert!(awkward.iter().all(is_inside), "{axis:?}");
                    assert!(labels(&axis, 5).contains(' '), "{axis:?}");
                }
            }
        }
    }
}
