//! Where each dataset's variants and labels came from, and how the labels were read.

use serde_json::json;

use crate::model::Label;
use crate::model::dataset::{Account, FlowStep, LabelTerm, Step};
use crate::model::settings::{DatasetPlan, Plan};
use crate::report::document::{Cell, Table, row};
use crate::report::fixed::{say, term};
use crate::report::format::{self, stated};
use crate::report::writer::{Listing, Writer};
use crate::report::{codes, reading};

/// The most classifications that are listed for one label.
const MOST_TERMS: usize = 10;

/// A dataset's name, marked if it is a watch list.
pub(super) fn marked_name(dataset: &DatasetPlan) -> String {
    let context = json!({"name": dataset.name, "watch_list": dataset.watch_list});
    say("datasets_name", context)
}

/// A row for each dataset, watch lists included.
pub(super) fn origins_table(writer: &mut Writer<'_>, plan: &Plan, accounts: &[Account]) {
    let datasets = plan.datasets.iter().zip(accounts);
    let rows = datasets.map(|(dataset, account)| origin_row(dataset, account));
    let table = Table::titled("datasets_origins_columns").with_rows(rows);
    writer.table(Listing::new("origins_caption", table).uncut());
}

fn origin_row(dataset: &DatasetPlan, account: &Account) -> Vec<Cell> {
    let mut row = row![
        marked_name(dataset),
        origin(dataset),
        stated(&account.build)
    ];
    if dataset.watch_list {
        row.extend(["dash_watch_list"; 2].map(format::absent));
    } else {
        row.extend(row![
            used_predictors(dataset, account),
            training_overlap(account)
        ]);
    }
    row
}

fn origin(dataset: &DatasetPlan) -> String {
    let source = stated(&dataset.source);
    if dataset.simulated {
        // The source stays outside the block, which would lose its line breaks.
        format!("{source} {}", term("datasets_simulated"))
    } else {
        source
    }
}

fn used_predictors(dataset: &DatasetPlan, account: &Account) -> &'static str {
    let is_shown = account.codes.is_some_and(|codes| codes.shows_predictors());
    match dataset.labels_used_predictors {
        _ if is_shown => term("labels_used_by_codes"),
        Some(true) => term("validation_yes"),
        Some(false) => term("validation_no"),
        None => format::not_stated(),
    }
}

/// What each exclusion list removed. Without one, the overlap is unknown.
fn training_overlap(account: &Account) -> String {
    let steps = account.flow.iter();
    let lists: Vec<String> = steps
        .filter(|step| step.step() == Step::Exclude)
        .map(|step| exclusion_list(account, step))
        .collect();

    if lists.is_empty() {
        term("datasets_overlap_unknown").into()
    } else {
        lists.join("; ")
    }
}

fn exclusion_list(account: &Account, step: &FlowStep) -> String {
    if account.idle_exclusions.contains(&step.reason) {
        let context = json!({"reason": codes::reason(&step.reason)});
        say("datasets_idle_list", context)
    } else {
        removal(step)
    }
}

/// How many rows a step removed, and why.
pub(super) fn removal(step: &FlowStep) -> String {
    let context = json!({"count": step.removed.total(), "reason": codes::reason(&step.reason)});
    say("datasets_removed", context)
}

/// For each dataset, its variants' type, each join, and what chose among transcripts.
pub(super) fn reading_table(writer: &mut Writer<'_>, accounts: &[Account]) {
    let mut rows = Vec::new();
    for account in accounts {
        let facts = reading::facts(account).into_iter();
        rows.extend(facts.map(|fact| row![&account.dataset, fact.topic, fact.text]));
    }

    let table = Table::titled("reading_facts_columns").with_rows(rows);
    writer.table(Listing::new("reading_facts_caption", table).uncut());
}

/// A row for each label of each dataset, with the classifications that were read as it.
pub(super) fn labels_table(writer: &mut Writer<'_>, accounts: &[Account]) {
    let mut rows = Vec::new();
    for account in accounts {
        rows.extend(
            Label::ALL
                .iter()
                .filter_map(|label| label_row(account, *label)),
        );
    }

    let table = Table::titled("datasets_labels_columns").with_rows(rows);
    writer.table(Listing::new("labels_caption", table).whole_in("results.json"));
}

fn label_row(account: &Account, label: Label) -> Option<Vec<Cell>> {
    let classifications: Vec<String> = account
        .label_terms
        .iter()
        .filter(|classification| classification.label == label)
        .map(with_its_count)
        .collect();
    if classifications.is_empty() {
        return None;
    }

    let listed = format::listed(&classifications, MOST_TERMS);
    Some(row![&account.dataset, format::label(label), listed])
}

fn with_its_count(classification: &LabelTerm) -> String {
    let spelling = match classification.term.as_str() {
        "" => term("datasets_empty_classification"),
        spelling => spelling,
    };
    format!("{spelling} ({})", format::count(classification.rows))
}
