//! All that differs between the two runs: settings, software and variants.

use std::iter;

use serde_json::json;

use super::overview::{in_brief, one_sided, subject};
use super::review::Review;
use crate::model::provenance::Software;
use crate::model::results::{PairedDataset, SettingChange};
use crate::model::{Label, OldNew};
use crate::report::codes;
use crate::report::document::{Cell, Table, Tone, row};
use crate::report::fixed::{self, term};
use crate::report::public::PrivateWords;
use crate::report::section::Section;
use crate::report::writer::{Listing, Writer};
use crate::report::{format, shown, warnings};
use crate::study::compare::{CohortChange, CohortChangeKind};

const COHORT_CHANGES_FILE: &str = "tables/cohort_changes.csv";
const MOST_COHORT_CHANGES: usize = 12;
const LONGEST_VARIANT: usize = 60;

/// Adds the section.
pub(super) fn write(writer: &mut Writer<'_>, review: Review<'_>) {
    writer.section(Section::Differences);
    writer.finding(&[
        in_brief(writer.wording, review),
        one_sided(writer.wording, review).unwrap_or_default(),
    ]);

    settings(writer, review);
    cohorts(writer, &review.comparison().paired);
    cohort_changes(writer, review);
    new_warnings(writer, review);
}

/// One changed setting, as a clause that can start a sentence.
pub(super) fn described(change: &SettingChange) -> String {
    let values = values(change);
    let context = json!({
        "subject": format::capitalised(&subject(change)),
        "setting": codes::setting(&change.setting),
        "old": values.old,
        "new": values.new,
    });
    fixed::say("review_setting_change", context)
}

/// The setting's value in each run, or the word for there being none.
fn values(change: &SettingChange) -> OldNew<&str> {
    let lacking = if change.is_one_sided() {
        term("review_absent")
    } else {
        term("review_not_set")
    };

    OldNew {
        old: change.old.as_deref().unwrap_or(lacking),
        new: change.new.as_deref().unwrap_or(lacking),
    }
}

fn settings(writer: &mut Writer<'_>, review: Review<'_>) {
    let changes = &review.comparison().setting_changes;
    let mut rows: Vec<Vec<Cell>> = changes.iter().map(setting_row).collect();
    if let Some(software) = review.software_change() {
        let OldNew { old, new } = software.map(Software::to_string);
        rows.push(row![term("fact_software"), "", old, new]);
    }

    let table = Table::titled("review_settings_columns").with_rows(rows);
    writer.table(Listing::new("settings_caption", table).whole_in("tables/setting_changes.csv"));
}

fn setting_row(change: &SettingChange) -> Vec<Cell> {
    let tone = if change.is_of_requirement() {
        Tone::Doubtful
    } else {
        Tone::Plain
    };

    let subject = Cell::from(format::capitalised(&subject(change))).tone(tone);
    let values = values(change);
    row![
        subject,
        codes::setting(&change.setting),
        values.old,
        values.new
    ]
}

fn cohorts(writer: &mut Writer<'_>, datasets: &[PairedDataset]) {
    let table = Table::titled("review_cohort_columns").with_rows(datasets.iter().map(cohort_row));
    writer.table(Listing::new("cohort_caption", table).uncut());

    let with_set_aside = datasets.iter().filter(|it| it.set_aside_once() > 0);
    for dataset in with_set_aside {
        let context = json!({"dataset": dataset.dataset, "count": dataset.set_aside_once()});
        writer.note("review_set_aside_unpaired", context);
    }
}

fn cohort_row(dataset: &PairedDataset) -> Vec<Cell> {
    row![
        &dataset.dataset,
        format::count(dataset.paired.pathogenic),
        format::count(dataset.paired.benign),
        format::count(dataset.paired.unlabelled),
        format::count(dataset.added),
        format::count(dataset.removed),
        format::count(dataset.relabelled),
    ]
}

fn cohort_changes(writer: &mut Writer<'_>, review: Review<'_>) {
    let changes = review.reevaluation.cohort_changes.iter();
    let (private, public): (Vec<&CohortChange>, Vec<&CohortChange>) =
        changes.partition(|change| is_private(change, &review.public.private_words));

    let first = |most: usize| {
        let listed = public.iter().copied().take(most);
        let rows = listed.clone().map(cohort_change_row);
        let table = Table::titled("review_cohort_changes_columns").with_rows(rows);
        let cells = listed.map(|change| review.shown_cells(&change.dataset, &change.shown));
        shown::add_to(table, &review.reevaluation.show, cells)
    };

    let mut datasets = review.comparison().paired.iter();
    let caption = match datasets.any(|dataset| dataset.set_aside_once() > 0) {
        true => "review_set_aside_caption",
        false => "cohort_changes_caption",
    };
    writer.table(
        Listing::new(caption, first(MOST_COHORT_CHANGES))
            .whole_in(COHORT_CHANGES_FILE)
            .out_of(public.len())
            .on_screen(|| first(usize::MAX)),
    );
    if !private.is_empty() {
        let context = json!({"count": private.len(), "source": COHORT_CHANGES_FILE});
        writer.note("review_only_counted", context);
    }
}

/// A variant may have left the file along with the row that a filter was written to drop.
fn is_private(change: &CohortChange, words: &PrivateWords) -> bool {
    let mut texts = iter::once(&change.variant).chain(&change.shown);
    let is_one_sided = change.old_label.is_none() || change.new_label.is_none();
    change.is_filtered_out
        || (is_one_sided && texts.any(|text| words.are_in(&change.dataset, text)))
}

fn cohort_change_row(change: &CohortChange) -> Vec<Cell> {
    let label = |label: Option<Label>| label.map_or(format::DASH, format::label);
    let kind = term(match change.kind {
        CohortChangeKind::Relabelled => "review_relabelled",
        CohortChangeKind::SetAside => "review_set_aside",
        CohortChangeKind::Restored => "review_restored",
        CohortChangeKind::Removed => "review_removed",
        CohortChangeKind::Added => "review_added",
    });

    row![
        &change.dataset,
        format::brief(&change.variant, LONGEST_VARIANT),
        kind,
        label(change.old_label),
        label(change.new_label),
    ]
}

fn new_warnings(writer: &mut Writer<'_>, review: Review<'_>) {
    let warnings = warnings::all(&review.newest().plan, &review.comparison().current);
    if !warnings.is_empty() {
        writer.heading("new_run_limits_heading");
        writer.list(warnings.iter().map(|warning| warning.text()).collect());
    }
}
