//! What `predval check` prints: the plan and the variants, and no performance.

use super::policies;
use super::prospects::prospects;
use crate::cli::console::{self, cells};
use crate::model::ByLabel;
use crate::model::dataset::{Account, Step};
use crate::model::settings::{Plan, Settings};
use crate::report::{codes, format, reading, requirement};
use crate::{CheckOutcome, PartRead};

/// The flow of variants, the rules, the criteria, what is out of reach, what is not stated, and
/// the fingerprint.
pub fn check(outcome: &CheckOutcome) {
    let plan = &outcome.settings.plan;
    for account in &outcome.accounts {
        console::print(format!("Dataset {}", account.dataset));
        parts_read(&account.dataset, &outcome.parts_read);
        flow(account);
    }
    predictors(plan);
    policies::rules(plan, &outcome.accounts);
    criteria(plan);
    prospects(&outcome.prospects);
    unstated(&outcome.settings);

    console::warn(&outcome.warnings);
    console::print(format!("\nFingerprint: {}", outcome.fingerprint));
}

fn parts_read(dataset: &str, parts: &[PartRead]) {
    for PartRead {
        file, reading: how, ..
    } in parts.iter().filter(|part| part.dataset == dataset)
    {
        if let Some(sheet) = &how.sheet {
            console::print(format!("  Read {file}, sheet \"{sheet}\""));
        }
        if let Some(indexed) = &how.indexed {
            console::print(format!(
                "  Read {file} through its index, {}",
                indexed.index
            ));
        }
    }
}

fn flow(account: &Account) {
    let mut rows = vec![cells!["", "all", "pathogenic", "benign", "unlabelled"]];
    for step in &account.flow {
        let reason = codes::reason(&step.reason);
        rows.push(match step.step() {
            Step::Read => counts_row(&reason, "", step.remaining),
            _ => counts_row(&reason, "-", step.removed),
        });
    }
    rows.push(counts_row("Variants kept", "", account.kept()));

    console::numeric_table(rows, 1..5);
    for fact in reading::facts(account) {
        console::print(format!("  {}: {}", fact.topic, fact.text));
    }
    console::print("");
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

fn predictors(plan: &Plan) {
    console::print("Predictors");
    console::table(plan.predictors.iter().map(|predictor| {
        let sides = format::rule(&predictor.rule);
        cells![
            predictor.name,
            format!("pathogenic {}", sides.pathogenic),
            format!("benign {}", sides.benign)
        ]
    }));
}

fn criteria(plan: &Plan) {
    if plan.criteria.is_empty() {
        return;
    }
    console::print("\nCriteria");
    console::table(
        plan.criteria
            .iter()
            .map(|criterion| cells![requirement(criterion), criterion.dataset, criterion.stratum]),
    );
}

fn unstated(settings: &Settings) {
    let fields = settings.report.unstated(&settings.plan);
    if fields.is_empty() {
        return;
    }
    console::print("\nThese will read \"not stated\" (* is needed for status = \"final\")");
    console::table(fields.iter().map(|unstated| {
        cells![
            if unstated.needed_for_final { "*" } else { " " },
            unstated.field
        ]
    }));
}
