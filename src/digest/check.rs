//! What a check found: the plan and the variants, and no performance.

use super::policies;
use super::prospects::prospects;
use super::{Digest, cells};
use crate::diagnostic::quote;
use crate::model::ByLabel;
use crate::model::dataset::{Account, Step};
use crate::model::settings::{Plan, Settings};
use crate::report::{codes, format, reading, requirement};
use crate::{CheckOutcome, PartRead};

/// The flow of variants, the rules, the criteria, what is out of reach, what is not stated, and
/// the fingerprint.
pub fn check(outcome: &CheckOutcome) -> Digest {
    let mut digest = flows(outcome);
    digest.append(plan(outcome));
    digest.append(reach(outcome));
    unstated(&mut digest, &outcome.settings);

    digest.warn(&outcome.warnings);
    digest.gap();
    digest.line(format!("Fingerprint: {}", outcome.fingerprint));
    digest
}

/// The part of a [`check`] that says how each dataset was read.
pub fn flows(outcome: &CheckOutcome) -> Digest {
    let mut digest = Digest::default();
    for account in &outcome.accounts {
        digest.heading(format!("Dataset {}", account.dataset));
        parts_read(&mut digest, &account.dataset, &outcome.parts_read);
        flow(&mut digest, account);
    }
    digest
}

/// The part that gives the rules, the criteria and the margins, as they were understood.
pub fn plan(outcome: &CheckOutcome) -> Digest {
    let plan = &outcome.settings.plan;

    let mut digest = Digest::default();
    predictors(&mut digest, plan);
    policies::rules(&mut digest, plan, &outcome.accounts);
    criteria(&mut digest, plan);
    margins(&mut digest, plan);
    digest
}

/// The part that says what the datasets are too small to show. It is empty if that is nothing.
pub fn reach(outcome: &CheckOutcome) -> Digest {
    let mut digest = Digest::default();
    prospects(&mut digest, &outcome.prospects);
    digest
}

fn parts_read(digest: &mut Digest, dataset: &str, parts: &[PartRead]) {
    for PartRead {
        file, reading: how, ..
    } in parts.iter().filter(|part| part.dataset == dataset)
    {
        if let Some(sheet) = &how.sheet {
            digest.line(format!("  Read {file}, sheet \"{sheet}\""));
        }
        if let Some(indexed) = &how.indexed {
            digest.line(format!(
                "  Read {file} through its index, {}",
                indexed.index
            ));
        }
    }
}

fn flow(digest: &mut Digest, account: &Account) {
    let mut rows = Vec::new();
    for step in &account.flow {
        let reason = codes::reason(&step.reason);
        rows.push(match step.step() {
            Step::Read => counts_row(&reason, "", step.remaining),
            _ => counts_row(&reason, "-", step.removed),
        });
    }
    rows.push(counts_row("Variants kept", "", account.kept()));

    let titles = cells!["", "all", "pathogenic", "benign", "unlabelled"];
    digest.titled_table(titles, rows, 1..5);
    for fact in reading::facts(account) {
        digest.line(format!("  {}: {}", fact.topic, fact.text));
    }
}

fn counts_row(name: &str, sign: &str, counts: ByLabel<usize>) -> Vec<String> {
    let signed = |count: usize| {
        format!(
            "{}{}",
            if count > 0 { sign } else { "" },
            format::count(count)
        )
    };
    let ByLabel {
        pathogenic,
        benign,
        unlabelled,
    } = counts.map(signed);
    cells![name, signed(counts.total()), pathogenic, benign, unlabelled]
}

fn predictors(digest: &mut Digest, plan: &Plan) {
    digest.heading("Predictors");
    digest.table(plan.predictors.iter().map(|predictor| {
        let sides = format::rule(&predictor.rule);
        let mut columns: Vec<String> = predictor
            .columns
            .iter()
            .map(|column| quote(column))
            .collect();
        columns.dedup();
        let version = predictor
            .version
            .as_ref()
            .map(|version| format!("version {version}"));
        cells![
            predictor.name,
            format!("pathogenic {}", sides.pathogenic),
            format!("benign {}", sides.benign),
            format!("from {}", columns.join(", ")),
            version.unwrap_or_default()
        ]
    }));
}

fn criteria(digest: &mut Digest, plan: &Plan) {
    if plan.criteria.is_empty() {
        return;
    }
    digest.heading("Criteria");
    digest.table(
        plan.criteria
            .iter()
            .map(|criterion| cells![requirement(criterion), criterion.dataset, criterion.stratum]),
    );
}

fn margins(digest: &mut Digest, plan: &Plan) {
    let all = plan.reevaluation.margin.named().into_iter();
    let stated: Vec<Vec<String>> = all
        .filter_map(|(key, margin)| Some(cells![key, margin?]))
        .collect();

    if !stated.is_empty() {
        digest.heading("Margins for an update");
        digest.table(stated);
    }
}

fn unstated(digest: &mut Digest, settings: &Settings) {
    let fields = settings.report.unstated(&settings.plan);
    if fields.is_empty() {
        return;
    }
    digest.heading("These will read \"not stated\" (* is needed for status = \"final\")");
    digest.table(fields.iter().map(|unstated| {
        cells![
            if unstated.needed_for_final { "*" } else { " " },
            unstated.field
        ]
    }));
}
