//! The datasets and classifiers that the laboratory has dropped on purpose.

use super::renames::Rename;
use super::runs::dataset_names;
use super::settings::RETIRED;
use crate::diagnostic::{Place, Problem, Problems, Result, quote, suggest};
use crate::model::OldNew;
use crate::model::results::{SettingChange, Subject};
use crate::model::settings::Plan;

/// Names in the baseline, in its order.
pub(super) struct Retired<'a> {
    /// Predictors, consensus rules and policies.
    pub classifiers: Vec<&'a str>,
    /// With any that was labelled, and is now only a watch list.
    pub datasets: Vec<&'a str>,
}

impl<'a> Retired<'a> {
    /// All that could be retired. The baseline must have the new run's names.
    pub fn all_that_left(OldNew { old, new }: OldNew<&'a Plan>) -> Self {
        let remaining = new.classifiers();
        let mut classifiers = old.classifiers();
        classifiers.retain(|name| !remaining.contains(name));

        let datasets = old.datasets.iter().filter(|before| {
            let now = new.dataset(&before.name);
            now.is_none_or(|now| now.watch_list && !before.watch_list)
        });
        Self {
            classifiers,
            datasets: datasets.map(|dataset| dataset.name.as_str()).collect(),
        }
    }

    /// Those that `renames` retire, each of which must have left.
    pub fn named(renames: &[Rename], plans: OldNew<&'a Plan>) -> Result<Self> {
        let retirements = renames.iter().filter(|rename| rename.is_retirement());
        let names: Vec<&str> = retirements.map(|rename| rename.old.as_str()).collect();
        let mut left = Self::all_that_left(plans);

        let mut problems = Problems::default();
        for name in &names {
            if !left.classifiers.contains(name) && !left.datasets.contains(name) {
                let place = Place::option("--retired").typed(name);
                problems.push(why_not_retired(name, renames, plans.old).at(place));
            }
        }
        problems.stop()?;

        left.classifiers.retain(|name| names.contains(name));
        left.datasets.retain(|name| names.contains(name));
        Ok(left)
    }

    /// Each as a changed setting.
    pub fn listed(&self, baseline: &Plan) -> Vec<SettingChange> {
        let classifiers = self.classifiers.iter();
        let classifiers = classifiers.map(|name| (Subject::of_classifier(baseline, name), name));
        let datasets = self.datasets.iter().map(|name| (Subject::Dataset, name));

        let as_change = |(subject, name): (Subject, &&str)| SettingChange {
            subject,
            name: (*name).into(),
            setting: RETIRED.into(),
            old: Some(false.to_string()),
            new: Some(true.to_string()),
        };
        classifiers.chain(datasets).map(as_change).collect()
    }
}

fn why_not_retired(name: &str, renames: &[Rename], baseline: &Plan) -> Problem {
    let known = [baseline.classifiers(), dataset_names(baseline)].concat();
    let is_renamed = |rename: &Rename| !rename.is_retirement() && rename.old == name;
    let quoted = quote(name);

    if known.contains(&name) {
        Problem::new(format!("{quoted} is still in the new run"))
            .hint("name only what the baseline has and the new run lacks")
    } else if renames.iter().any(is_renamed) {
        Problem::new(format!("{quoted} is both renamed and retired"))
            .hint("keep --rename to compare it with its successor, or --retired if it has none")
    } else {
        Problem::new(format!(
            "the baseline has no dataset or classifier named {quoted}"
        ))
        .hint(suggest(name, known))
    }
}
