//! Pairs a dataset or classifier whose name has changed.

use std::iter;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::runs::{Run, dataset_names};
use super::settings::NAME;
use crate::diagnostic::{Place, Problem, Problems, Result, quote, suggest};
use crate::model::OldNew;
use crate::model::policy::{Grant, PolicyRule};
use crate::model::results::{SettingChange, Subject};
use crate::model::settings::Plan;

/// Tells [`compare`](crate::compare) that a dataset or classifier has a new name, or was
/// [retired](Rename::retired).
///
/// Runs are paired by name, so without this the old and the new name are each reported as being in
/// one run only, are not compared, and keep every margin from being met. A rename holds for every
/// earlier run that has the old name. The results use the new name throughout, and list the rename
/// among the changed settings.
///
/// The policy in use needs no rename: it is always set against the one that was in use.
///
/// The comparison fails if no earlier run has the old name, if the newest has nothing of the same
/// kind under the new name, or if an earlier run would be left with two of one name.
///
/// It can be parsed from `OLD=NEW`, as `predval compare --rename` takes it:
///
/// ```
/// use predval::Rename;
///
/// let rename: Rename = "VEST3=VEST4".parse().unwrap();
/// assert_eq!(rename, Rename { old: "VEST3".into(), new: "VEST4".into() });
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rename {
    /// The name in an earlier run, exactly as that run has it.
    pub old: String,
    /// The name in the newest run, exactly as that run has it. Empty for a retirement.
    pub new: String,
}

impl Rename {
    /// Says that one of the baseline's datasets or classifiers was dropped on purpose, and has no
    /// successor. The comparison fails if the baseline lacks it, or the new run still has it.
    pub fn retired(name: &str) -> Self {
        Self {
            old: name.trim().into(),
            new: String::new(),
        }
    }

    /// Whether it names no successor.
    pub(super) fn is_retirement(&self) -> bool {
        self.new.is_empty()
    }
}

impl FromStr for Rename {
    type Err = String;

    /// Splits at the first `=`, and trims the spaces around each name.
    fn from_str(text: &str) -> Result<Self, String> {
        let (old, new) = text.split_once('=').ok_or("write it as OLD=NEW")?;
        if new.trim().is_empty() {
            return Err("give the new name too, or use --retired".into());
        }
        Ok(Self {
            old: old.trim().into(),
            new: new.trim().into(),
        })
    }
}

/// The things among which a name is unique. A dataset may share its name with a classifier.
#[derive(Clone, Copy)]
enum Namespace {
    Datasets,
    Classifiers,
}

impl Namespace {
    const ALL: [Namespace; 2] = [Namespace::Datasets, Namespace::Classifiers];

    fn names(self, plan: &Plan) -> Vec<&str> {
        match self {
            Namespace::Datasets => dataset_names(plan),
            Namespace::Classifiers => plan.classifiers(),
        }
    }

    fn names_across<'a>(self, runs: &[Run<'a>]) -> Vec<&'a str> {
        runs.iter().flat_map(|run| self.names(run.plan)).collect()
    }
}

/// The plan of each earlier run, with the names of the newest.
pub(super) fn apply(renames: &[Rename], earlier: &[Run<'_>], newest: &Plan) -> Result<Vec<Plan>> {
    let mut problems = Problems::default();
    for rename in renames.iter().filter(|rename| !rename.is_retirement()) {
        let place = Place::option("--rename").typed(&format!("{}={}", rename.old, rename.new));
        problems.keep(check(rename, earlier, newest).map_err(|problem| problem.at(place)));
    }

    let plans: Vec<Plan> = earlier
        .iter()
        .map(|run| renamed(run.plan, renames, newest))
        .collect();
    for plan in &plans {
        for namespace in Namespace::ALL {
            refuse_repeats(&namespace.names(plan), &mut problems);
        }
    }

    problems.stop()?;
    Ok(plans)
}

/// Both names must exist, and be of one kind.
fn check(rename: &Rename, earlier: &[Run<'_>], newest: &Plan) -> Result<(), Problem> {
    let old = rename.old.as_str();
    let new = rename.new.as_str();
    let with_old_name: Vec<Namespace> = Namespace::ALL
        .into_iter()
        .filter(|namespace| namespace.names_across(earlier).contains(&old))
        .collect();

    let Some(likeliest) = with_old_name.first() else {
        let known = Namespace::ALL.map(|namespace| namespace.names_across(earlier));
        let problem = Problem::new(format!(
            "no earlier run has a dataset or classifier named {}",
            quote(old)
        ));
        return Err(problem.hint(suggest(old, known.concat())));
    };

    let has_new_name = |namespace: &Namespace| namespace.names(newest).contains(&new);
    if !with_old_name.iter().any(has_new_name) {
        let problem = Problem::new(format!(
            "the new run has nothing of that kind named {}",
            quote(new)
        ));
        return Err(problem.hint(suggest(new, likeliest.names(newest))));
    }
    Ok(())
}

fn refuse_repeats(names: &[&str], problems: &mut Problems) {
    for (position, name) in names.iter().enumerate() {
        if names[..position].contains(name) {
            let problem = Problem::new(format!(
                "after renaming, an earlier run has two named {}",
                quote(name)
            ));
            problems.push(problem.hint(
                "rename only one to each name; the policy in use needs no --rename, \
                 as it is set against the one that was in use",
            ));
        }
    }
}

fn renamed(earlier: &Plan, renames: &[Rename], newest: &Plan) -> Plan {
    let mut plan = earlier.clone();

    let datasets = dataset_names(newest);
    for name in mentions_of_datasets(&mut plan) {
        rename_to_one_of(&datasets, name, renames);
    }

    let classifiers = newest.classifiers();
    for name in mentions_of_classifiers(&mut plan) {
        rename_to_one_of(&classifiers, name, renames);
    }
    plan
}

fn mentions_of_datasets(plan: &mut Plan) -> Vec<&mut String> {
    let mut names = Vec::new();
    names.extend(plan.datasets.iter_mut().map(|dataset| &mut dataset.name));
    names.extend(
        plan.criteria
            .iter_mut()
            .map(|criterion| &mut criterion.dataset),
    );
    names.extend(plan.policies.iter_mut().flat_map(|it| &mut it.tuned_on));
    names.extend(&mut plan.calibration.unlabelled);
    names.extend(&mut plan.summary.dataset);
    names
}

fn mentions_of_classifiers(plan: &mut Plan) -> Vec<&mut String> {
    let mut names = Vec::new();
    names.extend(
        plan.predictors
            .iter_mut()
            .map(|predictor| &mut predictor.name),
    );
    for consensus in &mut plan.consensus {
        names.push(&mut consensus.name);
        names.extend(&mut consensus.members);
    }
    for policy in &mut plan.policies {
        names.push(&mut policy.name);
        names.extend(policy.rules.iter_mut().flat_map(mentions_in_rule));
    }
    for criterion in &mut plan.criteria {
        names.extend(&mut criterion.classifier);
    }

    names.extend(&mut plan.matching.reference);
    names.extend(&mut plan.calibration.predictors);
    names.extend(&mut plan.summary.classifier);
    names
}

fn mentions_in_rule(rule: &mut PolicyRule) -> Vec<&mut String> {
    match &mut rule.grant {
        Grant::Bands(predictor) => vec![predictor],
        Grant::Evidence(entries) => entries
            .iter_mut()
            .flat_map(|entry| entry.all.iter_mut().chain(&mut entry.any))
            .map(|condition| &mut condition.predictor)
            .collect(),
    }
}

/// A rename that leads out of `new_names` is meant for another kind of thing.
fn rename_to_one_of(new_names: &[&str], name: &mut String, renames: &[Rename]) {
    let applies =
        |rename: &&Rename| rename.old == *name && new_names.contains(&rename.new.as_str());
    if let Some(rename) = renames.iter().find(applies) {
        name.clone_from(&rename.new);
    }
}

/// Each name of the baseline that was changed, as a changed setting. The old one of `plans` is
/// `baseline` after renaming.
pub(super) fn listed(baseline: &Plan, plans: OldNew<&Plan>) -> Vec<SettingChange> {
    let mut changes = Vec::new();
    for namespace in Namespace::ALL {
        let names = iter::zip(namespace.names(baseline), namespace.names(plans.old));
        for (old, new) in names.filter(|(old, new)| old != new) {
            changes.push(SettingChange {
                subject: match namespace {
                    Namespace::Datasets => Subject::Dataset,
                    Namespace::Classifiers => Subject::of_classifier(plans.new, new),
                },
                name: new.into(),
                setting: NAME.into(),
                old: Some(old.into()),
                new: Some(new.into()),
            });
        }
    }
    changes
}
