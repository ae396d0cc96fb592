//! The headline results, in the terminal.

use super::policies;
use crate::RunOutcome;
use crate::cli::console::{self, cells};
use crate::model::dataset::{Account, Step};
use crate::model::metric::Metric;
use crate::model::results::{BandVerdict, Benchmark, CostSpace, Evidence, Judgement};
use crate::model::settings::{Plan, WHOLE};
use crate::model::spelling::name_of;
use crate::report::{cost_model_name, format, requirement, unmet_across_genes, verdict_word};

/// Each classifier's main metrics, and the criteria.
pub fn run(outcome: &RunOutcome) {
    mark_if_simulated(&outcome.settings.plan);
    for benchmark in &outcome.results.benchmark {
        metrics(benchmark);
    }
    set_aside(&outcome.results.datasets);
    contradicted_evidence(&outcome.results.evidence);
    policies::changes(&outcome.results);
    criteria(outcome.results.criteria.iter().collect());
    if let Some(caveat) = unmet_across_genes(&outcome.results.criteria) {
        console::print(caveat);
    }

    console::print(format!("Fingerprint: {}", outcome.results.fingerprint));
    console::warn(&outcome.warnings);
}

/// The predictors that are cheapest somewhere.
pub fn cost(space: &CostSpace) {
    let mut rows = Vec::new();
    for partition in &space.partitions {
        for (classifier, share) in space.classifiers.iter().zip(&partition.shares) {
            if let Some(share) = share.share.filter(|share| *share > 0.0) {
                rows.push(cells![
                    cost_model_name(partition.model),
                    partition.prevalence,
                    classifier.name,
                    format::fixed(share, 6)
                ]);
            }
        }
    }

    console::print("Shares of the cost space; a predictor that is not listed has none");
    console::cut_table(
        cells!["What is priced", "Prevalence", "Predictor", "Share"],
        rows,
        3..4,
    );
    console::print(
        "Published figures have no sampling interval, so no predictor is named as the winner.",
    );
}

/// A first line, if any dataset is simulated.
pub(super) fn mark_if_simulated(plan: &Plan) {
    if plan.simulated() {
        console::print("SIMULATED DATA\n");
    }
}

fn metrics(benchmark: &Benchmark) {
    const SHOWN: [Metric; 5] = [
        Metric::Sensitivity,
        Metric::Specificity,
        Metric::Coverage,
        Metric::Mcc,
        Metric::Auc,
    ];

    let sizes = benchmark
        .whole()
        .first()
        .map(|performance| performance.counts.sizes());
    let sizes = sizes.unwrap_or_default().map(format::count);
    console::print(format!(
        "{}: {} pathogenic and {} benign variants",
        benchmark.dataset, sizes.pathogenic, sizes.benign
    ));

    let rows = benchmark.whole().iter().map(|performance| {
        let mut row = cells![performance.classifier];
        row.extend(SHOWN.map(|metric| format::cell(performance.get(metric), format::rate).text));
        row
    });
    let mut heading = cells![""];
    heading.extend(SHOWN.map(format::heading));
    console::cut_table(heading, rows.collect(), 1..6);
    console::print("");
}

fn set_aside(accounts: &[Account]) {
    for account in accounts {
        let labels = account.removed_by(Step::Circular);
        if labels > 0 {
            console::print(format!(
                "Labels of {} that rest on PP3 or BP4, and were set aside: {}\n",
                account.dataset,
                format::count(labels)
            ));
        }
    }
}

fn contradicted_evidence(all: &[Evidence]) {
    let mut rows = Vec::new();
    for evidence in all {
        let failed = evidence
            .directions()
            .iter()
            .filter(|direction| direction.verdict == Some(BandVerdict::Contradicted));
        let codes: Vec<String> = failed
            .map(|direction| name_of(direction.code).to_uppercase())
            .collect();
        if !codes.is_empty() {
            rows.push(cells![
                evidence.predictor,
                codes.join(", "),
                evidence.dataset
            ]);
        }
    }

    if !rows.is_empty() {
        console::print("Evidence that is weaker than its bands claim:");
        console::cut_table(cells!["From", "Evidence", "Dataset"], rows, 0..0);
        console::print("");
    }
}

/// How many criteria are met, and a row for each.
pub(super) fn criteria(judgements: Vec<&Judgement>) {
    let met = judgements
        .iter()
        .filter(|judgement| judgement.verdict.passes())
        .count();
    tally("Criteria", met, judgements.len());

    console::table(judgements.iter().map(
        |Judgement {
             criterion,
             estimate,
             verdict,
             ..
         }| {
            let stratum = if criterion.stratum == WHOLE {
                ""
            } else {
                &criterion.stratum
            };
            let variants = format!("{} {stratum}", criterion.dataset);
            let result = format::inline(estimate, format::style(criterion.metric));
            cells![
                verdict_word(*verdict),
                requirement(criterion),
                variants.trim(),
                result
            ]
        },
    ));
}

/// How many requirements of one kind are met.
pub(super) fn tally(requirements: &str, met: usize, total: usize) {
    if total == 0 {
        console::print(format!("{requirements}: none set"));
    } else {
        console::print(format!("{requirements}: {met} of {total} met"));
    }
}
