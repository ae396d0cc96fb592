//! The differences between two studies, computed afresh from their records.
//!
//! Datasets and classifiers are paired by name, and variants by identity. The earlier runs first
//! take the names of the newest, so nothing after that step needs to know of a rename.

mod class_review;
mod classifiers;
mod cohort;
mod criteria;
mod datasets;
mod described;
mod differences;
mod effects;
mod gaps;
mod judging;
mod levels;
pub mod margin;
mod movement;
mod paired;
mod pairing;
mod policies;
mod reading;
mod reclassifier;
mod reevaluation;
mod renames;
mod retirements;
mod runs;
mod scatter;
mod settings;
mod stated;
mod succession;
mod trend;

pub use cohort::{CohortChange, CohortChangeKind};
pub use described::VALUE_SEPARATOR;
pub use movement::Movement;
pub use reading::{PolicyInput, Reading, Said};
pub use reevaluation::{MovedVariants, Reevaluation};
pub use renames::Rename;
pub use runs::Run;
pub use scatter::Scatter;

use crate::diagnostic::{Problem, Result};
use crate::model::OldNew;
use crate::model::results::{Comparison, Methods};
use crate::model::settings::Plan;
use crate::study::{self, Study};
use retirements::Retired;
use succession::Succession;

/// The version of the comparison's method. Raise it also when the method of any analysis of a
/// single study changes.
pub const METHOD: u32 = 4;

/// Compares the last two of `runs`, which go from oldest to newest. More than two add a trend.
pub fn run(runs: &[Run<'_>], renames: &[Rename]) -> Result<Reevaluation> {
    let Some((&new, earlier @ [_, ..])) = runs.split_last() else {
        return Err(Problem::new("a comparison needs two runs").into());
    };

    let baseline_as_named = earlier[earlier.len() - 1].plan;
    let renamed_plans = renames::apply(renames, earlier, new.plan)?;
    let renamed = OldNew {
        old: &renamed_plans[earlier.len() - 1],
        new: new.plan,
    };
    let mut retired = Retired::named(renames, renamed)?;
    let mut setting_changes = renames::listed(baseline_as_named, renamed);
    if let Some(succession) = Succession::between(renamed.old, renamed.new) {
        retired
            .classifiers
            .retain(|name| *name != succession.former.name);
        setting_changes.push(succession.listed(baseline_as_named));
    }

    let earlier_plans = renamed_plans.iter();
    let earlier_plans = Vec::from_iter(earlier_plans.map(|plan| succession::apply(plan, new.plan)));
    let earlier = under_plans(earlier, &earlier_plans);
    let old = earlier[earlier.len() - 1];
    let plans = OldNew { old, new }.map(|run| run.plan);
    let datasets = datasets::pair(OldNew { old, new })?;

    let current = Study::new(new.plan, new.datasets).results();
    setting_changes.extend(retired.listed(renamed.old));
    setting_changes.extend(settings::changes(plans));

    let comparison = Comparison {
        methods: methods(),
        fingerprints: fingerprints(runs),
        margins: new.plan.reevaluation.margin,
        baseline_margins: old.plan.reevaluation.margin,
        setting_changes,
        gaps: gaps::find(plans, &datasets, &retired),
        paired: Vec::new(),
        classes: class_review::of(OldNew { old, new }, &datasets),
        criteria: criteria::rejudge(old, &current.criteria),
        trend: trend::across(&earlier, new),
        current,
    };
    Ok(Reevaluation::new(comparison, &datasets))
}

/// The variants of each run, with the plan at the same position in place of its own.
fn under_plans<'a>(runs: &[Run<'a>], plans: &'a [Plan]) -> Vec<Run<'a>> {
    runs.iter()
        .zip(plans)
        .map(|(run, plan)| Run { plan, ..*run })
        .collect()
}

/// The new run's results are not among these parts, as they list their own methods.
fn methods() -> Methods {
    [
        "setting_changes",
        "gaps",
        "paired",
        "classes",
        "criteria",
        "trend",
    ]
    .map(|part| (part.into(), METHOD))
    .into()
}

fn fingerprints(runs: &[Run<'_>]) -> Vec<String> {
    runs.iter()
        .map(|run| study::fingerprint(run.plan, run.datasets))
        .collect()
}
