//! Chances, expected figures and outlooks, in a few words each.

use crate::VariantCount;
use crate::digest::goals;
use crate::model::metric::Metric;
use crate::report::format;
use crate::{Expectation, Goal, MOST_IN_CLASS, Outlook, Sizing, StudyDesign};

/// In whole percent, and never as certain either way.
pub fn chance(chance: f64) -> String {
    match (100.0 * chance).round() {
        ..1.0 => "under 1%".into(),
        100.0.. => "over 99%".into(),
        percent => format!("{percent}%"),
    }
}

/// Such as "an 80% chance".
pub fn wanted_chance(design: StudyDesign) -> String {
    let percent = format::exact_percent(design.chance);
    let article = if percent.starts_with('8') { "an" } else { "a" };
    format!("{article} {percent} chance")
}

/// For a goal that needs more than is ever planned.
pub fn too_many() -> String {
    format!("over {} variants", format::count(MOST_IN_CLASS))
}

/// Such as "sensitivity 90%".
pub fn figure(figure: Expectation, value: f64) -> String {
    let percent = format::exact_percent(value);
    match figure {
        Expectation::Of(Metric::Auc) => format!("AUC {value}"),
        Expectation::Of(metric) => format!("{} {percent}", format::metric(metric)),
        Expectation::Prevalence => format!("prevalence {percent}"),
        Expectation::Changed => format!("{percent} of calls changed"),
        Expectation::Loss if value == 0.0 => "no true loss".into(),
        Expectation::Loss if value < 0.0 => format!("a true gain of {}", -value),
        Expectation::Loss => format!("a true loss of {value}"),
        Expectation::Correlation => format!("correlation {}", format::rate(value)),
    }
}

/// The variants that a goal needs, or why there is no such number.
pub fn outlook(sizing: &Sizing) -> String {
    match &sizing.outlook {
        Outlook::Forecast(forecast) => match (forecast.needed, &sizing.goal) {
            (Some((variants, _)), _) => goals::variants(variants),
            // A band that falls short is found out sooner the larger the study.
            (None, Goal::Direction { .. }) => {
                format!("none up to {}", format::count(MOST_IN_CLASS))
            }
            (None, _) => format!("over {}", format::count(MOST_IN_CLASS)),
        },
        Outlook::Certain => "no chance is involved".into(),
        Outlook::Impossible => format!("over {}, if any", format::count(MOST_IN_CLASS)),
        Outlook::FallsShort { expected, .. } => falls_short(&sizing.goal, *expected),
        Outlook::Lacks(figures) => {
            let options: Vec<String> = figures.iter().map(|figure| figure.option()).collect();
            format!("add {}", options.join(" and "))
        }
        Outlook::Unplanned => "cannot be planned".into(),
    }
}

fn falls_short(goal: &Goal, expected: f64) -> String {
    let (what, value) = match goal {
        _ if expected.is_nan() => return "none: it holds no variant".into(),
        Goal::Criterion(criterion) => ("", format::style(criterion.metric)(expected)),
        Goal::Margin { .. } => ("a loss of ", expected.to_string()),
        Goal::Band { .. } => ("a ratio of ", format::ratio(expected)),
        Goal::Direction { .. } => ("an excess of ", format::rate(expected)),
    };
    format!("none: you expect {what}{value}")
}

/// Such as "35 pathogenic variants" or "50 variants of each class".
pub fn variants_in_full(count: VariantCount) -> String {
    goals::with_noun(count, |n| if n == 1 { " variant" } else { " variants" })
}
