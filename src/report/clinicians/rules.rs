//! A policy's rules: a table for each that there is space for, and whom the rest cover.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde_json::json;

use super::focus::{Focus, shortened};
use super::levels::LevelTable;
use super::space::PageSpace;
use super::stretches;
use crate::model::policy::{Policy, PolicyRule};
use crate::report::document::{Block, OnScreen, Role, Table};
use crate::report::fixed::{say, term};
use crate::report::writer::Writer;
use crate::report::{format, policy_words};

const LONGEST_SOURCE: usize = 100;

/// Adds them, in the config's order.
pub(super) fn write(writer: &mut Writer<'_>, focus: &Focus<'_>, policy: &Policy, space: PageSpace) {
    let (shown, left_out) = foremost(focus, policy, space.rules);
    let predictors = &focus.study.plan.predictors;
    let is_joined = |position: &usize| {
        let rule = &policy.rules[*position];
        !rule.predictors().is_empty() && stretches::of_rule(rule, predictors).is_none()
    };
    let covers_all = |rule: &PolicyRule| rule.genes.is_empty() && rule.residues.is_empty();

    let context = json!({
        "rules": policy.rules.len(),
        "joined": shown.iter().any(is_joined),
        "complete": policy.rules.iter().any(covers_all),
    });
    writer.text("summary_rules", context);
    if !left_out.is_empty() {
        writer.paragraph(Role::Body, unshown(policy, &left_out, space));
    }

    for position in shown {
        let covered = policy_words::covered(policy, position, space.genes);
        let rule = &policy.rules[position];
        if rule.predictors().is_empty() {
            writer.text("summary_rule_gives_none", json!({"covered": covered}));
        } else {
            let caption = caption(focus, rule, !left_out.is_empty());
            writer.push(Block::Table(Table {
                label: covered,
                caption,
                screen: OnScreen {
                    rule: Some(position),
                    ..OnScreen::default()
                },
                ..table(focus, rule, position)
            }));
        }
    }
}

/// The positions of the `most` rules that matter most, and of the others. A rule for any gene
/// comes first, and then those with the most variants.
fn foremost(focus: &Focus<'_>, policy: &Policy, most: usize) -> (Vec<usize>, Vec<usize>) {
    let variants = |position: usize| {
        let tested = focus.evidence()?.rules.get(position)?.levels.as_ref()?;
        Some(tested.sizes().total())
    };

    let mut shown: Vec<usize> = (0..policy.rules.len()).collect();
    shown.sort_by_key(|it| (!policy.rules[*it].genes.is_empty(), Reverse(variants(*it))));
    let left_out = shown.split_off(most.min(shown.len()));
    shown.sort_unstable();
    (shown, left_out)
}

fn unshown(policy: &Policy, positions: &[usize], space: PageSpace) -> String {
    let rules = || positions.iter().map(|position| &policy.rules[*position]);
    let genes: BTreeSet<&String> = rules().flat_map(|rule| &rule.genes).collect();
    let genes: Vec<String> = genes.into_iter().map(|gene| shortened(gene)).collect();

    let context = json!({
        "rules": positions.len(),
        "all": positions.len() == policy.rules.len(),
        "genes": format::listed(&genes, space.genes),
        "any_gene": rules().any(|rule| rule.genes.is_empty()),
    });
    say("summary_rules_unshown", context)
}

fn caption(focus: &Focus<'_>, rule: &PolicyRule, has_unshown: bool) -> String {
    let entries = rule.entries(&focus.study.plan.predictors);
    let is_capped = (entries.iter()).any(|entry| rule.capped(entry.points) != entry.points);
    let cap = rule.strongest.filter(|_| is_capped);

    let programs: Vec<String> = rule.predictors().into_iter().map(shortened).collect();
    let context = json!({
        "programs": programs,
        "cap": cap.map(format::strength),
        "source": rule.source.as_deref().map(|source| {
            format::brief(source.trim().trim_end_matches('.'), LONGEST_SOURCE)
        }),
        "has_exceptions": has_unshown && rule.genes.is_empty(),
    });
    say("summary_rule_caption", context)
}

/// That of the rule at a position, without a caption.
pub(super) fn table(focus: &Focus<'_>, rule: &PolicyRule, position: usize) -> Table {
    let predictors = &focus.study.plan.predictors;
    let levels = LevelTable {
        focus,
        rule: Some(position),
    };

    if let Some(stretches) = stretches::of_rule(rule, predictors) {
        let context = json!({"program": shortened(rule.predictors()[0])});
        let rows = stretches.iter().map(|it| (it.points, it.scores()));
        return levels.of(say("summary_score_column", context), rows.collect());
    }

    let mut rows = policy_words::levels(rule, predictors);
    rows.push((0, term("summary_other_results").into()));
    levels.of(term("summary_results_column").into(), rows)
}
