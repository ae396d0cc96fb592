//! Plain numbers, rounded so as never to claim more than they show.

use crate::report::fixed::term;

/// From here on a number is written with an exponent.
const HUGE: f64 = 1e9;

/// With a comma between thousands.
pub fn count(count: usize) -> String {
    let digits = count.to_string();
    let mut grouped = String::new();
    for (position, digit) in digits.char_indices() {
        if position > 0 && (digits.len() - position).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// A place in a list, such as "2nd".
pub fn ordinal(place: usize) -> String {
    let ending = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}

/// A count in which tied variants stand in proportion, so that it may not be whole.
pub fn tied_count(variants: f64) -> String {
    if variants.fract() == 0.0 {
        count(variants as usize)
    } else {
        let tenths = (10.0 * variants).round() as usize;
        format!("{}.{}", count(tenths / 10), tenths % 10)
    }
}

/// With so many decimals, and a true minus sign.
pub fn fixed(value: f64, decimals: usize) -> String {
    match value.abs() {
        size if size.is_infinite() => "∞".into(),
        size if size >= HUGE => format!("{value:.3e}").replace('-', "−"),
        _ => format!("{value:.decimals$}").replace('-', "−"),
    }
}

/// With three decimals, but never 1.000 or 0.000 for a value that is not.
pub fn rate(value: f64) -> String {
    let size = value.abs();
    let rounds_to = |end: f64, decimals: usize| {
        size != end && (size - end).abs() <= 0.5 / 10_f64.powi(decimals as i32)
    };
    let decimals =
        (3..=6).find(|decimals| !rounds_to(0.0, *decimals) && !rounds_to(1.0, *decimals));
    fixed(value, decimals.unwrap_or(3))
}

/// With three significant digits.
pub fn ratio(value: f64) -> String {
    if value == 0.0 {
        return "0".into();
    }
    if (999.5..HUGE).contains(&value) {
        return count(value.round() as usize);
    }

    let magnitude = libm::log10(value.abs()).floor();
    fixed(value, (2.0 - magnitude).clamp(0.0, 8.0) as usize)
}

/// With at most one decimal, but never 0% or 100% for a share that is not.
pub fn percent(share: f64) -> String {
    match 100.0 * share {
        percent if percent > 0.0 && percent < 0.05 => "<0.1%".into(),
        percent if percent > 99.95 && percent < 100.0 - 1e-9 => ">99.9%".into(),
        percent => format!("{}%", fixed(percent, 1).trim_end_matches(".0")),
    }
}

/// A stated share, with all its digits: 4.41%.
pub fn exact_percent(share: f64) -> String {
    let digits = format!("{:.8}", 100.0 * share);
    format!("{}%", digits.trim_end_matches('0').trim_end_matches('.'))
}

/// A formatted number, with a plus sign if it is above zero.
pub fn signed(number: String) -> String {
    let is_zero = !number.contains(|digit| ('1'..='9').contains(&digit));
    if is_zero || number.starts_with('−') {
        number
    } else {
        format!("+{number}")
    }
}

/// A difference of two rates, with a fourth decimal if three would show none.
pub fn change(value: f64) -> String {
    let is_tiny = value != 0.0 && value.abs() < 0.0005;
    signed(fixed(value, if is_tiny { 4 } else { 3 }))
}

/// Evidence points, with their sign.
pub fn points(points: i8) -> String {
    signed(fixed(points.into(), 0))
}

/// With three decimals, or as below 0.001.
pub fn p_value(p: Option<f64>) -> String {
    match p {
        None => term("undefined").into(),
        Some(p) if p < 0.001 => "<0.001".into(),
        Some(p) => fixed(p, 3),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_teens_end_in_th() {
        assert_eq!(
            [1, 2, 3, 4, 11, 13, 22, 112].map(ordinal),
            ["1st", "2nd", "3rd", "4th", "11th", "13th", "22nd", "112th"]
        );
    }

    #[test]
    fn rounding_never_claims_perfection() {
        assert_eq!(
            [0.99996, 1.0, 0.0004, 0.8634].map(rate),
            ["0.99996", "1.000", "0.0004", "0.863"]
        );
        assert_eq!(
            [0.9999, 1.0, 0.0001, 0.25].map(percent),
            [">99.9%", "100%", "<0.1%", "25%"]
        );
    }

    #[test]
    fn thousands_are_set_apart() {
        assert_eq!(
            [0, 999, 1000, 123_456, 1_234_567].map(count),
            ["0", "999", "1,000", "123,456", "1,234,567"]
        );
    }
}
