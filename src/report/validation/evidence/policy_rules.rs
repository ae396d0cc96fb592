//! Whether the policy in use holds, and how each rule of a policy fares apart.

use serde_json::json;

use super::directions;
use super::ratios::{both_classes, verdict_cell};
use crate::model::ByClass;
use crate::model::policy::Policy;
use crate::model::results::{BandVerdict, BandedStratum, Evidence};
use crate::model::strength::Code;
use crate::report::document::{Cell, Role, Table, row};
use crate::report::fixed::{say, term};
use crate::report::format::{self, DASH};
use crate::report::policy_words;
use crate::report::validation::study::Validation;
use crate::report::writer::{Listing, Writer};

/// The genes and ranges by which a row or a sentence names a rule.
const MOST_NAMED: usize = 3;

/// How the policy in use fares on a dataset. No override can word it.
pub fn finding(study: Validation<'_>, dataset: &str) -> Option<String> {
    let policy = study.plan.policy_in_use()?;
    let evidence = study.results.evidence(dataset, &policy.name)?;
    let levels_with = |verdict: BandVerdict| -> Vec<String> {
        let bands = evidence.whole().iter().rev();
        let having = bands.filter(|band| band.verdict == Some(verdict));
        having.map(|band| format::level(band.points)).collect()
    };

    let whole = evidence.strata.first()?;
    let rightly_given = |code: Code| {
        let class = code.supports();
        format::percent(whole.given(code)[class] as f64 / whole.sizes()[class] as f64)
    };
    let context = json!({ "dataset": dataset, "policy": policy.name,
        "tuned": policy.is_tuned_on(dataset),
        "directions": directions::contexts(&[evidence]),
        "held": levels_with(BandVerdict::Confirmed),
        "failed": levels_with(BandVerdict::Contradicted),
        "open": levels_with(BandVerdict::Inconclusive),
        "failed_rules": contradicted_rules(policy, evidence),
        "right": {"pp3": rightly_given(Code::Pp3), "bp4": rightly_given(Code::Bp4)},
    "unscored": whole.unscored.total(),
        "variants": whole.sizes().total(),
    });
    Some(say("policy_finding", context))
}

/// Those whose evidence fails on their own variants, unless one rule has them all.
fn contradicted_rules(policy: &Policy, evidence: &Evidence) -> Vec<String> {
    let tested: Vec<(usize, &BandedStratum)> = evidence.tested_rules().collect();
    let fails = |levels: &BandedStratum| {
        let mut verdicts = Code::BOTH.into_iter().map(|code| levels.verdict(code));
        verdicts.any(|verdict| verdict == Some(BandVerdict::Contradicted))
    };

    let failing = tested
        .iter()
        .filter(|(_, levels)| tested.len() > 1 && fails(levels));
    failing
        .map(|(rule, _)| policy_words::numbered(policy, *rule, MOST_NAMED))
        .collect()
}

/// Adds the results of each of a policy's rules, on each of some datasets.
pub(super) fn write(
    writer: &mut Writer<'_>,
    study: Validation<'_>,
    policy: &Policy,
    datasets: &[&str],
) {
    let results = (datasets.iter()).filter_map(|name| study.results.evidence(name, &policy.name));
    let results: Vec<&Evidence> = results.collect();

    if policy.has_particular_rules() {
        let rows = results.iter().flat_map(|evidence| rows(policy, evidence));
        let table = Table::titled("policy_rules_columns").with_rows(rows);
        let listing = Listing::new("policy_rules_caption", table);
        let context = json!({"policy": policy.name});
        writer.table(listing.context(context).whole_in("tables/policy_rules.csv"));
    }

    let remarks: Vec<String> = results.iter().map(|it| remarks(policy, it)).collect();
    writer.paragraph(Role::Note, remarks.join(" ").trim().into());
}

fn rows(policy: &Policy, evidence: &Evidence) -> Vec<Vec<Cell>> {
    let mut rows = Vec::new();
    let mut uncovered = evidence
        .strata
        .first()
        .map_or(ByClass::default(), BandedStratum::sizes);

    for (position, levels) in evidence.tested_rules() {
        uncovered = ByClass::from_fn(|class| uncovered[class] - levels.sizes()[class]);
        let mut row = row![
            &evidence.dataset,
            policy_words::numbered(policy, position, MOST_NAMED),
            both_classes(levels.sizes()),
            format::count(levels.unscored.total()),
        ];
        row.extend(
            Code::BOTH
                .into_iter()
                .flat_map(|code| direction_cells(levels, code)),
        );
        rows.push(row);
    }

    if uncovered.total() > 0 {
        let (sizes, unscored) = (both_classes(uncovered), format::count(uncovered.total()));
        let label = term("policy_no_rule");
        rows.push(row![
            &evidence.dataset,
            label,
            sizes,
            unscored,
            DASH,
            DASH,
            DASH,
            DASH
        ]);
    }
    rows
}

fn direction_cells(levels: &BandedStratum, code: Code) -> [Cell; 2] {
    let can_give = levels.directions.iter().any(|whole| whole.code == code);
    let given = if can_give {
        both_classes(levels.given(code))
    } else {
        DASH.into()
    };
    [given.into(), verdict_cell(levels.verdict(code))]
}

/// The rules that one dataset does not test, and the variants for which both signs hold.
fn remarks(policy: &Policy, evidence: &Evidence) -> String {
    let untested: Vec<String> = (evidence.rules.iter().zip(1..))
        .filter(|(rule, _)| rule.levels.is_none())
        .map(|(_, number)| format::count(number))
        .collect();
    let split = ByClass::from_fn(|class| {
        let rules = evidence.rules.iter();
        rules.map(|rule| rule.split[class]).sum::<usize>()
    });

    let context = json!({
        "policy": policy.name,
        "dataset": evidence.dataset,
        "untested": untested,
        "split": split,
    });
    say("policy_remarks", context)
}
