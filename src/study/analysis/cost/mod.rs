//! Which classifier is cheapest, over every way of pricing its errors? (Aguirre et al.)

mod contest;
mod model;
mod resample;
mod scenario;
mod shares;

use rayon::prelude::*;

use crate::model::metric::Metric;
use crate::model::results::{Benchmark, Contender, CostModel, CostSpace, Performance};
use crate::model::settings::{CostSettings, PublishedFigures, PublishedPredictor, Scenario};
use crate::stats::correlation;
use crate::study::cohort::Cohort;
use contest::Contest;
use model::{Errors, Pricing};

/// The version of this method, which a record keeps beside its numbers.
pub const METHOD: u32 = 2;

/// From a cohort and its own `benchmark`. Intervals come from resampling its variants.
pub fn run(
    cohort: &Cohort,
    benchmark: &Benchmark,
    settings: &CostSettings,
    seed: u64,
) -> CostSpace {
    let performances = benchmark.whole();
    let contest = Contest {
        contenders: performances.iter().map(measured_contender).collect(),
        errors: performances
            .iter()
            .map(|performance| Errors::of_counts(performance.counts, settings.coverage))
            .collect(),
        resamples: resample::errors(cohort, settings, seed),
    };

    explore(
        contest,
        &cohort.name,
        &settings.prevalence,
        &settings.scenario,
    )
}

/// From published figures alone, which have one coverage and nothing to resample.
///
/// MCC is as given or, if none is, at the first prevalence.
pub fn of_published(figures: &PublishedFigures) -> CostSpace {
    const BALANCED: f64 = 0.5;

    let prevalence = figures.prevalence.first().copied().unwrap_or(BALANCED);
    let computed_at = (!figures.gives_mcc()).then_some(prevalence);
    let contest = Contest {
        contenders: figures
            .predictors
            .iter()
            .map(|predictor| published_contender(predictor, computed_at))
            .collect(),
        errors: figures
            .predictors
            .iter()
            .map(Errors::of_published)
            .collect(),
        resamples: Vec::new(),
    };

    explore(contest, "published", &figures.prevalence, &[])
}

fn measured_contender(performance: &Performance) -> Contender {
    Contender {
        name: performance.classifier.clone(),
        coverage: performance.get(Metric::Coverage).value.unwrap_or(0.0),
        auc: performance.get(Metric::Auc).value,
        mcc: performance.get(Metric::Mcc).value,
    }
}

/// `computed_at` is the prevalence for an MCC, unless that is to be taken as given.
fn published_contender(predictor: &PublishedPredictor, computed_at: Option<f64>) -> Contender {
    let computed = |prevalence: f64| {
        correlation::of_cells(
            prevalence * predictor.sensitivity,
            prevalence,
            (1.0 - prevalence) * predictor.specificity,
            1.0 - prevalence,
        )
    };

    Contender {
        name: predictor.name.clone(),
        coverage: predictor.coverage,
        auc: predictor.auc,
        mcc: computed_at.map_or(predictor.mcc, computed),
    }
}

fn explore(
    contest: Contest,
    dataset: &str,
    prevalences: &[f64],
    scenarios: &[Scenario],
) -> CostSpace {
    let partitions = under_both_models(prevalences)
        .into_par_iter()
        .map(|pricing| shares::divide(&contest, pricing));
    let sweep = under_both_models(&swept_prevalences())
        .into_par_iter()
        .map(|pricing| shares::sweep(&contest, pricing));
    let outcomes = scenarios
        .iter()
        .map(|scenario| scenario::play(&contest, scenario));

    CostSpace {
        dataset: dataset.into(),
        leading_model: leading_model(&contest.contenders),
        partitions: partitions.collect(),
        sweep: sweep.collect(),
        scenarios: outcomes.collect(),
        classifiers: contest.contenders,
    }
}

/// `misc` makes silence free, so it leads only where no classifier is ever silent.
fn leading_model(contenders: &[Contender]) -> CostModel {
    if contenders.iter().any(|contender| contender.coverage < 1.0) {
        CostModel::MiscNoa
    } else {
        CostModel::Misc
    }
}

fn under_both_models(prevalences: &[f64]) -> Vec<Pricing> {
    prevalences
        .iter()
        .flat_map(|&prevalence| CostModel::BOTH.map(|model| Pricing { model, prevalence }))
        .collect()
}

/// Every whole percentage, with ends just short of 0 and 1.
fn swept_prevalences() -> Vec<f64> {
    let percentages = (1..100).map(|percent| f64::from(percent) / 100.0);
    [0.001]
        .into_iter()
        .chain(percentages)
        .chain([0.999])
        .collect()
}
