//! A stretch of a protein.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Problem, quote};

/// The residues from `first` to `last`, both included and counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Residues {
    /// The lowest number.
    pub first: u32,
    /// The highest, which is never below the lowest.
    pub last: u32,
}

impl Residues {
    /// The whole of any protein.
    pub const ALL: Self = Self {
        first: 1,
        last: u32::MAX,
    };

    /// Whether a residue is one of these.
    pub fn contains(self, residue: u32) -> bool {
        (self.first..=self.last).contains(&residue)
    }

    /// Whether each of these is in one of some ranges, which are `sorted`.
    pub fn is_within(self, sorted: &[Self]) -> bool {
        let mut first_outside = self.first;
        for range in sorted {
            if range.contains(first_outside) {
                if range.last >= self.last {
                    return true;
                }
                first_outside = range.last + 1;
            }
        }
        false
    }
}

impl FromStr for Residues {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        const DASHES: [char; 6] = ['-', '‐', '‑', '–', '—', '−'];
        const HINT: &str = "write the first and last residue, such as \"2-101\", or one, \
                            such as \"175\"; give each range its own quotes";

        let number = |digits: &str| {
            let digits = digits.trim();
            let is_plain = digits.bytes().all(|digit| digit.is_ascii_digit());
            digits.parse().ok().filter(|number| is_plain && *number > 0)
        };
        let (first, last) = text.split_once(DASHES).unwrap_or((text, text));
        let Some((first, last)) = number(first).zip(number(last)) else {
            let message = format!("{} is not a range of residues", quote(text));
            return Err(Problem::new(message).hint(HINT));
        };

        if first > last {
            let message = format!("the residues {} end before they start", quote(text));
            return Err(Problem::new(message).hint("write both numbers in full, the lower first"));
        }
        Ok(Self { first, last })
    }
}

impl Display for Residues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last {
            write!(f, "{}", self.first)
        } else {
            write!(f, "{}-{}", self.first, self.last)
        }
    }
}

impl TryFrom<String> for Residues {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
            .map_err(|problem: Problem| problem.message().into())
    }
}

impl From<Residues> for String {
    fn from(residues: Residues) -> String {
        residues.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn range(text: &str) -> Residues {
        text.parse().unwrap()
    }

    #[test]
    fn a_range_reads_with_any_dash_and_holds_both_ends() {
        for text in ["2-101", " 2 - 101 ", "2–101", "2−101"] {
            let held = [1, 2, 101, 102].map(|residue| range(text).contains(residue));
            assert_eq!(held, [false, true, true, false]);
        }
        assert_eq!(range("175"), range("175-175"));
    }

    #[test]
    fn what_is_no_range_is_refused() {
        for text in [
            "",
            "-5",
            "5-",
            "0-5",
            "1391-424",
            "1-2-3",
            "2-101, 200-300",
            "+2-5",
            "1.5-9",
            "p.175",
        ] {
            assert!(text.parse::<Residues>().is_err(), "{text}");
        }
    }

    #[test]
    fn ranges_that_touch_cover_what_neither_does_alone() {
        let sorted = ["1-10", "5-7", "11-20", "22-30"].map(range);
        let within = ["3-20", "3-21", "22-30", "21"].map(|text| range(text).is_within(&sorted));
        assert_eq!(within, [true, false, true, false]);
    }
}
