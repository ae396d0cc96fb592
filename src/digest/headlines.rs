//! The headline results.

use super::policies;
use super::{Digest, cells};
use crate::model::dataset::{Account, Step};
use crate::model::metric::Metric;
use crate::model::results::{BandVerdict, Benchmark, CostSpace, Evidence, Judgement};
use crate::model::settings::{Plan, WHOLE};
use crate::model::spelling::name_of;
use crate::report::{
    cost_model_name, format, overruling, requirement, unmet_across_genes, verdict_word,
};
use crate::{RunOutcome, Written};

/// Each classifier's main metrics, and the criteria.
pub fn run(outcome: &RunOutcome) -> Digest {
    let mut digest = Digest::default();
    mark_if_simulated(&mut digest, &outcome.settings.plan);
    for benchmark in &outcome.results.benchmark {
        metrics(&mut digest, benchmark);
    }
    set_aside(&mut digest, &outcome.results.datasets);
    contradicted_evidence(&mut digest, &outcome.results.evidence);
    policies::changes(&mut digest, &outcome.results);
    criteria(&mut digest, outcome.results.criteria.iter().collect());
    if let Some(caveat) = unmet_across_genes(&outcome.results.criteria) {
        digest.line(caveat);
    }

    digest.line(format!("Fingerprint: {}", outcome.results.fingerprint));
    digest.warn(&outcome.warnings);
    digest
}

/// The predictors that are cheapest somewhere.
pub fn cost(space: &CostSpace) -> Digest {
    let mut digest = Digest::default();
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

    digest.line("Shares of the cost space; a predictor that is not listed has none");
    digest.cut_table(
        cells!["What is priced", "Prevalence", "Predictor", "Share"],
        rows,
        3..4,
    );
    digest.line(
        "Published figures have no sampling interval, so no predictor is named as the winner.",
    );
    digest
}

/// What a user should know of the documents of a new folder.
pub fn written(written: &Written) -> Digest {
    let mut digest = Digest::default();
    digest.warn(&written.warnings);
    if !written.summary_needs.is_empty() {
        digest.note(format!(
            "note: the clinicians' summary was skipped, as there is more \
             than one choice. Set {} under [summary].",
            written.summary_needs.join(" and ")
        ));
    }
    digest
}

/// A first line, if any dataset is simulated.
pub(super) fn mark_if_simulated(digest: &mut Digest, plan: &Plan) {
    if plan.simulated() {
        digest.line("SIMULATED DATA");
        digest.gap();
    }
}

fn metrics(digest: &mut Digest, benchmark: &Benchmark) {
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
    digest.line(format!(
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
    digest.cut_table(heading, rows.collect(), 1..6);
    digest.gap();
}

fn set_aside(digest: &mut Digest, accounts: &[Account]) {
    for account in accounts {
        let labels = account.removed_by(Step::Circular);
        if labels > 0 {
            digest.line(format!(
                "Labels of {} that rest on PP3 or BP4, and were set aside: {}",
                account.dataset,
                format::count(labels)
            ));
            digest.gap();
        }
    }
}

fn contradicted_evidence(digest: &mut Digest, all: &[Evidence]) {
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
        digest.line("Evidence that is weaker than its bands claim:");
        digest.cut_table(cells!["From", "Evidence", "Dataset"], rows, 0..0);
        digest.gap();
    }
}

/// How many criteria are met, and a row for each.
pub(super) fn criteria(digest: &mut Digest, judgements: Vec<&Judgement>) {
    let met = judgements
        .iter()
        .filter(|judgement| judgement.verdict.passes())
        .count();
    tally(digest, "Criteria", met, judgements.len());

    digest.table(judgements.into_iter().map(|judgement| {
        let criterion = &judgement.criterion;
        let stratum = if criterion.stratum == WHOLE {
            ""
        } else {
            &criterion.stratum
        };
        let variants = format!("{} {stratum}", criterion.dataset);

        let mut result = format::inline(&judgement.estimate, format::style(criterion.metric));
        if let Some(reason) = overruling(judgement) {
            result = format!("{result}; {reason}");
        }
        cells![
            verdict_word(judgement.verdict),
            requirement(criterion),
            variants.trim(),
            result
        ]
    }));
}

/// How many requirements of one kind are met.
pub(super) fn tally(digest: &mut Digest, requirements: &str, met: usize, total: usize) {
    if total == 0 {
        digest.line(format!("{requirements}: none set"));
    } else {
        digest.line(format!("{requirements}: {met} of {total} met"));
    }
}
