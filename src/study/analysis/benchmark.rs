//! How well does each classifier do, in the whole dataset and in each stratum?

use rayon::prelude::*;

use crate::model::metric::Metric;
use crate::model::results::{Benchmark, Performance, StratumPerformance};
use crate::model::settings::BenchmarkSettings;
use crate::study::cohort::{Classifier, Cohort};
use crate::study::performance;
use crate::study::stratum::Stratum;

/// The version of this method, which a record keeps beside its numbers.
pub const METHOD: u32 = 1;

/// Measures every classifier on every stratum.
pub fn run(cohort: &Cohort, settings: &BenchmarkSettings, seed: u64) -> Benchmark {
    let strata = cohort.strata.par_iter().map(|stratum| StratumPerformance {
        stratum: stratum.name.clone(),
        classifiers: cohort
            .classifiers
            .par_iter()
            .map(|classifier| measure(cohort, stratum, classifier, settings, seed))
            .collect(),
    });

    Benchmark {
        dataset: cohort.name.clone(),
        strata: strata.collect(),
    }
}

fn measure(
    cohort: &Cohort,
    stratum: &Stratum,
    classifier: &Classifier,
    settings: &BenchmarkSettings,
    seed: u64,
) -> Performance {
    let counts = cohort.confusion(classifier, stratum);

    let mut metrics = performance::of_calls(counts, settings.prevalence, seed);
    if let Some(scores) = &classifier.scores {
        metrics.extend(performance::of_scores(&stratum.select(&scores.ranked)));
    }

    if let Some(awards) = &classifier.awards {
        let scored = cohort.count(stratum, |variant| awards[variant].points.is_some());
        metrics.insert(
            Metric::Scored,
            performance::scored(scored.total(), counts.sizes().total()),
        );
    }

    Performance {
        classifier: classifier.name.clone(),
        counts,
        metrics,
    }
}
