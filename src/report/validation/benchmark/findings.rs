//! The benchmark in sentences: how one classifier does, and how two datasets differ.

use serde_json::json;

use crate::model::metric::Metric;
use crate::model::results::{Benchmark, DatasetDifference, Estimate, Performance};
use crate::report::fixed::say;
use crate::report::validation::ranking;
use crate::report::validation::study::Validation;
use crate::report::{Wording, format};

/// The metrics in which a gap between datasets is looked for.
const COMPARED: [Metric; 2] = [Metric::Sensitivity, Metric::Specificity];

/// The classifier with the highest strict MCC, the first of equals.
pub fn best(benchmark: &Benchmark) -> Option<&Performance> {
    ranking::highest(benchmark.whole().iter(), strict_mcc)
}

fn strict_mcc(performance: &Performance) -> Option<f64> {
    performance.get(Metric::StrictMcc).value
}

/// How the classifier in use, or else the one in front, does on a dataset, and whether any leads.
pub fn finding(wording: &Wording<'_>, study: Validation<'_>, dataset: &str) -> Option<String> {
    let mut benchmarks = study.results.benchmark.iter();
    let benchmark = benchmarks.find(|benchmark| benchmark.dataset == dataset)?;

    let best = best(benchmark)?;
    let best_mcc = strict_mcc(best);
    let mut all = study.results.discrimination.iter();
    let lead = all
        .find(|discrimination| discrimination.dataset == dataset)
        .and_then(|discrimination| discrimination.strict_mcc_lead.as_ref());
    let winner = lead.filter(|lead| lead.is_clear()).map(|lead| &lead.leader);

    let subject = classifier_in_use(study)
        .and_then(|classifier| study.results.performance(dataset, classifier))
        .unwrap_or(best);
    let context = json!({
        "tied": false,
        "dataset": dataset,
        "classifier": subject.classifier,
        "classifiers": study.plan.classifiers().len(),
        "best": winner,
        "mcc": format::maybe(best_mcc, format::rate),
        "sensitivity": format::inline(subject.get(Metric::Sensitivity), format::rate),
        "specificity": format::inline(subject.get(Metric::Specificity), format::rate),
        "coverage": format::maybe(subject.get(Metric::Coverage).value, format::percent),
    });

    let verdict = lead.filter(|_| benchmark.whole().len() > 1).map(|lead| {
        let context = json!({"lead": lead, "mcc": context["mcc"]});
        say("strict_mcc_lead", context)
    });
    let description =
        wording.say_of_figures("benchmark_finding", "benchmark_finding_in_part", context);
    Some(ranking::with_verdict(description, verdict))
}

/// The classifier that the summary names, or else the only one with criteria.
fn classifier_in_use(study: Validation<'_>) -> Option<&str> {
    match study.classifiers_in_question()[..] {
        [only] => Some(only),
        _ => study.plan.summary_classifier(),
    }
}

/// The classifiers whose metric clearly moves one way from the first dataset to the second.
struct DatasetGap {
    metric: Metric,
    is_fall: bool,
    /// How far it moves for each of them.
    sizes: Vec<f64>,
}

impl DatasetGap {
    fn total(&self) -> f64 {
        self.sizes.iter().sum()
    }

    fn largest(&self) -> f64 {
        self.sizes.iter().copied().fold(0.0, f64::max)
    }
}

/// How the two most prominent datasets differ, unless an interval is lacking to tell.
pub fn gap_finding(wording: &Wording<'_>, study: Validation<'_>) -> Option<String> {
    let two: Vec<&str> = study.first_datasets().take(2).collect();
    let mut pairs = study.results.dataset_differences.iter();
    let pair = pairs.find(|pair| two.contains(&&*pair.first) && two.contains(&&*pair.second))?;

    let has_interval = |metric| changes(pair, metric).any(|change| change.interval().is_some());
    if !COMPARED.into_iter().all(has_interval) {
        return None;
    }

    let widest = COMPARED
        .into_iter()
        .flat_map(|metric| rise_and_fall(pair, metric))
        .max_by(|left, right| left.total().total_cmp(&right.total()))?;
    let context = json!({
        "first": pair.first,
        "second": pair.second,
        "metric": format::metric(widest.metric),
        "lower": widest.is_fall,
        "count": widest.sizes.len(),
        "classifiers": study.plan.classifiers().len(),
        "largest": format::fixed(100.0 * widest.largest(), 1),
    });
    Some(wording.say("gap_finding", context))
}

/// Each classifier's change in a metric.
fn changes(pair: &DatasetDifference, metric: Metric) -> impl Iterator<Item = &Estimate> {
    pair.differences
        .iter()
        .filter(move |change| change.metric == metric)
        .map(|change| &change.difference)
}

fn rise_and_fall(pair: &DatasetDifference, metric: Metric) -> [DatasetGap; 2] {
    let clear_changes = || {
        let clear = changes(pair, metric).filter(|change| change.excludes_zero());
        clear.filter_map(|change| change.value)
    };
    let rises = clear_changes().filter(|change| *change > 0.0);
    let falls = clear_changes().filter(|change| *change < 0.0);

    let rise = DatasetGap {
        metric,
        is_fall: false,
        sizes: rises.collect(),
    };
    let fall = DatasetGap {
        metric,
        is_fall: true,
        sizes: falls.map(f64::abs).collect(),
    };
    [rise, fall]
}
