//! Each policy as it was applied.

use serde_json::json;

use crate::model::policy::Policy;
use crate::model::settings::Plan;
use crate::model::strength::Code;
use crate::report::document::{Cell, Table, row};
use crate::report::fixed::{say, term};
use crate::report::writer::{Listing, MOST_ROWS, Writer};
use crate::report::{format, policy_words};

/// Room for a rule from every expert panel.
const MOST_RULES_IN_USE: usize = 300;
const MOST_GENES: usize = 60;

/// Adds a table of each policy's rules, if there are any.
pub(super) fn write(writer: &mut Writer<'_>, plan: &Plan) {
    if plan.policies.is_empty() {
        return;
    }

    writer.heading("policies_heading");
    for (position, policy) in plan.policies.iter().enumerate() {
        let is_in_use = position == 0;
        let most_rows = if is_in_use {
            MOST_RULES_IN_USE
        } else {
            MOST_ROWS
        };
        let shown = 0..policy.rules.len().min(most_rows);

        let rows = shown.map(|rule| rule_row(plan, policy, rule));
        let table = Table::titled("policy_columns").with_rows(rows);
        let listing = Listing::new("policy_caption", table)
            .context(
                json!({"policy": policy.name, "in_use": is_in_use, "tuned_on": policy.tuned_on}),
            )
            .whole_in("config.toml")
            .out_of(policy.rules.len());
        writer.table(listing.at_most(most_rows));
    }
    writer.note("policy_method", json!({}));
}

fn rule_row(plan: &Plan, policy: &Policy, position: usize) -> Vec<Cell> {
    let rule = &policy.rules[position];
    let banded = rule.banded(&plan.predictors);
    let origin = json!({
        "source": rule.source,
        "bands": banded.map(|predictor| &predictor.name),
        "bands_source": banded.and_then(|predictor| predictor.evidence.as_ref()?.source.as_ref()),
        "cap": rule.strongest.map(format::strength),
    });
    let covered = Cell::from(policy_words::covered(policy, position, MOST_GENES))
        .detail(say("policy_origin", origin));

    let levels = policy_words::levels(rule, &plan.predictors);
    let [pp3, bp4] = Code::BOTH.map(|code| evidence_cell(&levels, code));
    row![format::count(position + 1), covered, pp3, bp4]
}

/// A line for each of one direction's levels, the weakest first.
fn evidence_cell(levels: &[(i8, String)], code: Code) -> Cell {
    let mut own: Vec<&(i8, String)> = (levels.iter())
        .filter(|(points, _)| Code::of(*points) == Some(code))
        .collect();
    own.sort_by_key(|(points, _)| points.abs());

    let lines = own.into_iter().map(|(points, conditions)| {
        let strength = format::capitalised(format::strength(*points));
        format!("{strength}: {conditions}")
    });
    match lines.collect::<Vec<_>>().join("\n") {
        text if text.is_empty() => term("policy_never").into(),
        text => text.into(),
    }
}

/// The policy in use in one line, such as "SOP 12: 3 rules on REVEL, up to PP3 moderate".
pub(super) fn in_brief(plan: &Plan, policy: &Policy, name: &str) -> String {
    let levels = policy.levels(&plan.predictors);
    let strongest_pp3 = levels.last().filter(|points| **points > 0);
    let strongest_bp4 = levels.first().filter(|points| **points < 0);
    let strongest = strongest_pp3.into_iter().chain(strongest_bp4);

    let context = json!({
        "policy": name,
        "rules": policy.rules.len(),
        "predictors": policy.predictors(),
        "strongest": strongest.map(|points| format::level(*points)).collect::<Vec<_>>(),
    });
    say("policy_in_brief", context)
}
