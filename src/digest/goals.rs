//! Goals and numbers of variants, as `plan` and `check` both word them.

use crate::model::settings::{Judge, WHOLE};
use crate::model::strength::Code;
use crate::report::{format, requirement};
use crate::{Goal, VariantCount};

/// The most predictors or strata that one line names.
pub const MOST_NAMED: usize = 4;

/// A goal, without its dataset or the predictors whose band it is.
pub fn name(goal: &Goal) -> String {
    match goal {
        Goal::Criterion(criterion) => {
            let mut parts = vec![requirement(criterion)];
            if !criterion.stratum.trim().eq_ignore_ascii_case(WHOLE) {
                parts.push(format!("in {}", criterion.stratum));
            }
            parts.extend(match criterion.judge {
                Judge::Interval => None,
                Judge::Estimate => Some("by its estimate".into()),
                Judge::AcrossGenes => Some("across genes".into()),
            });
            parts.join(", ")
        }
        Goal::Margin { metric, margin } => {
            format!("Margin of {margin} on {}", format::metric(*metric))
        }
        Goal::Band { points, .. } => format::level(*points),
        Goal::Direction { code, .. } => match code {
            Code::Pp3 => "PP3 as a whole".into(),
            Code::Bp4 => "BP4 as a whole".into(),
        },
    }
}

/// Whose band or direction a goal is. `None` for any other goal.
pub fn predictors(goal: &Goal) -> Option<&[String]> {
    match goal {
        Goal::Band { predictors, .. } | Goal::Direction { predictors, .. } => Some(predictors),
        Goal::Criterion(_) | Goal::Margin { .. } => None,
    }
}

/// Such as "35 pathogenic" or "50 of each class".
pub fn variants(count: VariantCount) -> String {
    with_noun(count, |_| "")
}

/// The same, with the `noun` for each number after it.
pub fn with_noun(count: VariantCount, noun: fn(usize) -> &'static str) -> String {
    let number = format::count;
    match count {
        VariantCount::Of(class, n) => format!("{} {}{}", number(n), class.name(), noun(n)),
        VariantCount::InAll(n) => format!("{}{} in all", number(n), noun(n)),
        VariantCount::Each(sizes) => match sizes.into_array() {
            [n, other] if n == other => format!("{}{} of each class", number(n), noun(n)),
            [pathogenic, benign] => format!(
                "{} pathogenic and {} benign{}",
                number(pathogenic),
                number(benign),
                noun(benign)
            ),
        },
    }
}
