//! Whether the classifier that came first did so by more than chance.

use serde::{Deserialize, Serialize};

/// The outcome of a contest among classifiers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lead {
    /// The one whose estimate is best, and the first of equals.
    pub leader: String,
    /// The rivals that it does not clearly beat.
    pub level_with: Vec<String>,
    /// Whether it is a policy whose thresholds were found on these variants.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_tuned: bool,
}

impl Lead {
    /// Whether the leader clearly beats every rival, and so may be named as the winner.
    pub fn is_clear(&self) -> bool {
        self.level_with.is_empty() && !self.is_tuned
    }
}

/// The item of highest merit, and the first of equals. `None` if no item has a merit.
pub fn front_runner<T>(
    items: impl IntoIterator<Item = T>,
    merit: impl Fn(&T) -> Option<f64>,
) -> Option<T> {
    let rated = items
        .into_iter()
        .filter_map(|item| Some((merit(&item)?, item)));
    let (_, best) = rated.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
    Some(best)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_of_equals_is_in_front_and_the_undefined_never_is() {
        let merits = [None, Some(-0.5), Some(-0.5)];

        assert_eq!(front_runner(0..3, |item| merits[*item]), Some(1));
        assert_eq!(front_runner(0..1, |item| merits[*item]), None);
    }
}
