//! Refuses a study whose results would be too many. A stored run is never held to these limits.

use foldhash::HashSet;

use super::cohort::Cohort;
use super::policy::Award;
use crate::limits::{self, Limit};
use crate::model::settings::{Fault, Plan};
use crate::model::strength::FEWEST_IN_CLASS;

/// One for each limit that the study is past.
pub fn faults(plan: &Plan, cohorts: &[Cohort]) -> Vec<Fault> {
    let classifiers = plan.classifiers().len();
    let calibrated = plan.calibration.predictors.len();
    let strata: usize = cohorts.iter().map(|cohort| cohort.strata.len()).sum();

    let genes: Vec<usize> = match calibrated {
        0 => Vec::new(),
        _ => cohorts.iter().flat_map(gene_sizes).collect(),
    };
    let large_genes = genes
        .iter()
        .filter(|size| **size >= 2 * FEWEST_IN_CLASS)
        .count();

    let fault = |(key, limit, count): (&str, Limit, usize)| {
        let problem = limit.check(count).err()?;
        Some(Fault {
            key: key.into(),
            problem,
        })
    };
    let counts = [
        ("dataset", limits::COHORTS, cohorts.len()),
        ("dataset", limits::MEASURED, cohorts.len() * classifiers),
        (
            "dataset",
            limits::BREAKDOWN,
            strata * classifiers + rules_taken(cohorts) + large_genes * calibrated,
        ),
        (
            "calibration.predictors",
            limits::CALIBRATED,
            genes.len() * calibrated,
        ),
    ];
    counts.into_iter().filter_map(fault).collect()
}

fn gene_sizes(cohort: &Cohort) -> impl Iterator<Item = usize> {
    let genes = cohort.by_gene().into_iter();
    genes.filter_map(|gene| Some(gene.members?.len()))
}

/// A rule has results of its own on each dataset in which it covers a variant.
fn rules_taken(cohorts: &[Cohort]) -> usize {
    let classifiers = cohorts.iter().flat_map(|cohort| &cohort.classifiers);
    let taken = |awards: &Vec<Award>| {
        let rules: HashSet<u16> = awards.iter().filter_map(|award| award.rule).collect();
        rules.len()
    };
    classifiers
        .filter_map(|it| it.awards.as_ref())
        .map(taken)
        .sum()
}
