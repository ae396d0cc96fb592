//! Warnings on how one dataset was read.

use serde_json::{Value, json};

use super::list::{Warnings, Weight};
use crate::model::dataset::{Account, Identity, Reason, Step};
use crate::model::settings::{DatasetPlan, Plan};
use crate::model::strength::FEWEST_IN_CLASS;
use crate::report::reading::{self, TypeCheck};
use crate::report::{codes, format};

/// Adds all those of one dataset.
pub fn add(warnings: &mut Warnings, plan: &Plan, planned: &DatasetPlan, account: &Account) {
    lists(warnings, account);
    lost_scores(warnings, plan, account);
    unmarked_transcripts(warnings, plan, planned, account);
    joins(warnings, account);
    unmatched_dropped(warnings, account);
    variant_types(warnings, account);
    removals(warnings, account);

    let kept = account.kept().classes();
    if !planned.watch_list && kept.fewest() < FEWEST_IN_CLASS {
        let context = json!({
            "dataset": account.dataset,
            "pathogenic": kept.pathogenic,
            "benign": kept.benign,
            "fewest": FEWEST_IN_CLASS,
        });
        warnings.add(Weight::Bias, "warn_small", context);
    }
    if account.identity == Identity::Rows {
        warnings.add(
            Weight::Bias,
            "warn_rows",
            json!({"dataset": account.dataset}),
        );
    }
}

/// The laboratory's lists and words that matched nothing, and genes that a spreadsheet has spoilt.
fn lists(warnings: &mut Warnings, account: &Account) {
    let dataset = &account.dataset;
    for reason in &account.idle_exclusions {
        let context = json!({"dataset": dataset, "reason": codes::reason(reason)});
        warnings.add(Weight::Doubt, "warn_idle_exclusion", context);
    }
    for idle in &account.idle_words {
        let ordinal = |position: &usize| format::ordinal(position.saturating_add(1));
        let context = json!({
            "dataset": dataset,
            "column": idle.column,
            "words": idle.words,
            "places": Vec::from_iter(idle.positions.iter().map(ordinal)),
        });
        warnings.add(Weight::Doubt, "warn_idle_words", context);
    }
    if !account.dated_genes.is_empty() {
        let context = json!({"dataset": dataset, "genes": account.dated_genes});
        warnings.add(Weight::Doubt, "warn_dated_genes", context);
    }
    if account.idle_transcript_list {
        warnings.add(
            Weight::Doubt,
            "warn_idle_transcripts",
            json!({"dataset": dataset}),
        );
    }
}

fn lost_scores(warnings: &mut Warnings, plan: &Plan, account: &Account) {
    let mut losers = Vec::new();
    for (predictor, choices) in plan.predictors.iter().zip(&account.scores) {
        if choices.lost_to_transcript > 0 {
            losers.push(format!(
                "{} ({})",
                predictor.name,
                format::count(choices.lost_to_transcript)
            ));
        }
    }

    if !losers.is_empty() {
        let context = json!({"dataset": account.dataset, "predictors": losers});
        warnings.add(Weight::Doubt, "warn_other_transcript", context);
    }
}

/// Scores that differ between transcripts, of which nothing marks one.
fn unmarked_transcripts(
    warnings: &mut Warnings,
    plan: &Plan,
    planned: &DatasetPlan,
    account: &Account,
) {
    let predictors = plan.predictors.iter().zip(&account.scores);
    let mut differing: Vec<Value> = Vec::new();
    for (predictor, choices) in predictors.filter(|(_, choices)| choices.unmarked > 0) {
        differing.push(json!({"name": predictor.name, "calls": choices.decided_unmarked}));
    }
    if differing.is_empty() {
        return;
    }

    let rule = planned
        .reading
        .iter()
        .find(|choice| choice.key == "several_scores");
    let context = json!({
    "dataset": account.dataset,
    "rule": rule.map(|choice| &choice.value),
    "predictors": differing,
    });
    warnings.add(Weight::Doubt, "warn_unmarked_transcripts", context);
}

/// The filters that dropped labelled variants because a joined file has no row for them.
fn unmatched_dropped(warnings: &mut Warnings, account: &Account) {
    for step in &account.flow {
        let Reason::Filter {
            no_value_in: Some(column),
            unmatched: Some(count),
            ..
        } = &step.reason
        else {
            continue;
        };

        let (dropped, out_of) = (count.variants.total(), count.out_of.total());
        let context = json!({
        "dataset": account.dataset,
        "column": column,
        "dropped": dropped,
        "out_of": out_of,
        "covered": format::percent(1.0 - dropped as f64 / out_of.max(1) as f64),
        });
        warnings.add(Weight::Bias, "warn_unmatched_dropped", context);
    }
}

fn variant_types(warnings: &mut Warnings, account: &Account) {
    let weight = match TypeCheck::of(account) {
        TypeCheck::Whole => return,
        TypeCheck::Partial | TypeCheck::Unchecked => Weight::Limit,
        TypeCheck::AnyType => Weight::Bias,
    };
    warnings.add(weight, "warn_variant_types", reading::type_context(account));
}

fn joins(warnings: &mut Warnings, account: &Account) {
    for (join, number) in account.joins.iter().zip(1_usize..) {
        if join.unmatched > 0 {
            let context = json!({
                "dataset": account.dataset,
                "number": number,
                "several": account.joins.len() > 1,
                "count": join.unmatched,
                "join": reading::join_context(join),
            });
            warnings.add(Weight::Doubt, "warn_unmatched", context);
        }

        if join.labels_left_over > 0 {
            let context = json!({"dataset": account.dataset, "count": join.labels_left_over});
            warnings.add(Weight::Doubt, "warn_labels_left_over", context);
        }
    }
}

fn removals(warnings: &mut Warnings, account: &Account) {
    // Those with no name at all have a warning of their own.
    let unread = account
        .unread_names
        .saturating_sub(account.removed_by(Step::Unidentified));
    if unread > 0 {
        let context = json!({"dataset": account.dataset, "count": unread});
        warnings.add(Weight::Doubt, "warn_unread_names", context);
    }

    for (step, weight, block) in [
        (Step::Unidentified, Weight::Doubt, "warn_unidentified"),
        (Step::Ambiguous, Weight::Doubt, "warn_ambiguous"),
        (Step::Conflict, Weight::Doubt, "warn_conflict"),
        (Step::CompleteCases, Weight::Bias, "warn_incomplete"),
    ] {
        let count = account.removed_by(step);
        if count > 0 {
            warnings.add(
                weight,
                block,
                json!({"dataset": account.dataset, "count": count}),
            );
        }
    }
}
