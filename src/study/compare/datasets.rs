//! Pairs the datasets of two runs by name, or says why the runs cannot be compared.

use rayon::prelude::*;

use super::pairing::Pairing;
use super::runs::{Run, dataset_names};
use crate::diagnostic::{Problem, Problems, Result, quote, quote_all};
use crate::model::dataset::{Dataset, Identity};
use crate::model::settings::{DatasetPlan, Plan};
use crate::model::{Call, OldNew};
use crate::study::classifier;
use crate::study::policy::{self, Award};

/// One dataset in one run.
pub(super) struct DatasetSide<'a> {
    /// That of the whole run.
    pub plan: &'a Plan,
    /// The dataset's own part of the plan.
    pub planned: &'a DatasetPlan,
    /// Its variants.
    pub dataset: &'a Dataset,
    /// For each classifier, its call on each variant.
    pub calls: Vec<Vec<Call>>,
    /// For each policy, what it gives each variant.
    pub awards: Vec<Vec<Award>>,
}

impl<'a> DatasetSide<'a> {
    fn new(run: Run<'a>, position: usize) -> Self {
        let dataset = &run.datasets[position];
        let policies = run.plan.policies.iter();
        let awards = Vec::from_iter(policies.map(|it| policy::awards(run.plan, it, dataset)));

        let mut calls = classifier::tool_calls(run.plan, &dataset.values);
        calls.extend((awards.iter()).map(|awards| awards.iter().map(|it| it.call()).collect()));

        Self {
            plan: run.plan,
            planned: &run.plan.datasets[position],
            dataset,
            calls,
            awards,
        }
    }
}

/// One dataset that both runs have.
pub(super) struct DatasetPair<'a> {
    /// The dataset as each run has it.
    pub sides: OldNew<DatasetSide<'a>>,
    /// Which of their variants are the same.
    pub pairing: Pairing,
}

impl<'a> DatasetPair<'a> {
    fn new(sides: OldNew<DatasetSide<'a>>) -> Self {
        Self {
            pairing: Pairing::new(sides.each_ref().map(|side| side.dataset)),
            sides,
        }
    }

    /// The name that it has in the new run.
    pub fn name(&self) -> &'a str {
        &self.sides.new.planned.name
    }

    /// Whether performance can be compared on it: it is a watch list in neither run.
    pub fn is_measured(&self) -> bool {
        is_measured(&self.sides)
    }
}

fn is_measured(sides: &OldNew<DatasetSide<'_>>) -> bool {
    !sides.old.planned.watch_list && !sides.new.planned.watch_list
}

/// The datasets that both runs have, in the new run's order.
pub(super) fn pair(runs: OldNew<Run<'_>>) -> Result<Vec<DatasetPair<'_>>> {
    let shared = shared_datasets(runs);

    let mut problems = Problems::default();
    let plans = runs.map(|run| run.plan);
    problems.keep(check_in_common("dataset", plans.map(dataset_names)));
    problems.keep(check_in_common("predictor", plans.map(Plan::classifiers)));
    problems.keep(check_margins(plans.new, &shared));
    for sides in &shared {
        problems.keep(check_identities(sides));
        problems.keep(check_builds(sides));
    }
    problems.stop()?;

    let pairs: Vec<DatasetPair<'_>> = shared.into_par_iter().map(DatasetPair::new).collect();
    check_overlap(&pairs)?;
    Ok(pairs)
}

fn shared_datasets(runs: OldNew<Run<'_>>) -> Vec<OldNew<DatasetSide<'_>>> {
    let names = runs.map(|run| dataset_names(run.plan));

    let mut shared = Vec::new();
    for (new_position, name) in names.new.iter().enumerate() {
        if let Some(old_position) = names.old.iter().position(|old_name| old_name == name) {
            shared.push(OldNew {
                old: DatasetSide::new(runs.old, old_position),
                new: DatasetSide::new(runs.new, new_position),
            });
        }
    }
    shared
}

fn check_in_common(noun: &str, names: OldNew<Vec<&str>>) -> Result<(), Problem> {
    if names.new.iter().any(|name| names.old.contains(name)) {
        return Ok(());
    }

    let OldNew { old, new } = names.map(quote_all);
    let problem = Problem::new(format!(
        "the runs have no {noun} in common: the baseline has {old}, and the new run has {new}"
    ));
    Err(problem.hint("if one was renamed, pair it with --rename OLD=NEW"))
}

fn check_margins(new: &Plan, shared: &[OldNew<DatasetSide<'_>>]) -> Result<(), Problem> {
    let margins = new.reevaluation.margin.named();
    let has_margins = margins.iter().any(|(_, margin)| margin.is_some());
    // Having no dataset at all in common is a problem of its own.
    if !has_margins || shared.is_empty() || shared.iter().any(is_measured) {
        return Ok(());
    }

    let problem = Problem::new(
        "the runs have no labelled dataset in common, so the margins cannot be checked",
    );
    Err(problem.hint(
        "pair a renamed dataset with --rename OLD=NEW, \
         or remove the margins to follow watch lists alone",
    ))
}

fn check_identities(sides: &OldNew<DatasetSide<'_>>) -> Result<(), Problem> {
    let is_identified = |side: &DatasetSide<'_>| side.dataset.account.identity != Identity::Rows;
    if is_identified(&sides.old) && is_identified(&sides.new) {
        return Ok(());
    }

    let name = quote(&sides.new.planned.name);
    let problem = Problem::new(format!(
        "dataset {name} has no variant identities in one or both runs, \
         so its variants cannot be paired"
    ));
    Err(problem.hint("set variant in the configs, and run them again"))
}

fn check_builds(sides: &OldNew<DatasetSide<'_>>) -> Result<(), Problem> {
    let builds = sides.each_ref().map(|side| &side.dataset.account.build);
    let (Some(old), Some(new)) = (builds.old, builds.new) else {
        return Ok(());
    };
    // HGVS names are the same on every build.
    if old == new
        || !(sides.old.dataset.may_rest_on_positions() || sides.new.dataset.may_rest_on_positions())
    {
        return Ok(());
    }

    let name = quote(&sides.new.planned.name);
    let problem = Problem::new(format!(
        "dataset {name} is on genome build {old} in the baseline and {new} in the new run"
    ));
    Err(problem.hint(
        "positions on different builds cannot be paired: \
         run the baseline's scores again on the new build",
    ))
}

/// A watch list may be wholly new, as long as something can be paired.
fn check_overlap(pairs: &[DatasetPair<'_>]) -> Result<()> {
    let anything_is_paired = pairs.iter().any(|pair| !pair.pairing.is_empty());

    let mut problems = Problems::default();
    for pair in pairs {
        let may_be_new = pair.sides.new.planned.watch_list && anything_is_paired;
        if pair.pairing.is_empty() && !may_be_new {
            let problem = Problem::new(format!(
                "the runs have no variant of dataset {} in common",
                quote(pair.name())
            ));
            problems.push(problem.hint(
                "check that both identify variants in the same way, on the same genome build; \
                 if it is a new cohort, give it a new name",
            ));
        }
    }
    problems.stop()
}
