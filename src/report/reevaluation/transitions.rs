//! How classes, evidence and calls moved, in that order: each as old by new.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::review::{Compared, Review};
use super::{class_words, classes};
use crate::model::OldNew;
use crate::model::results::{BandTransition, PairedClassifier};
use crate::report::document::{Cell, Table, Tone, row};
use crate::report::fixed::{self, term};
use crate::report::format;
use crate::report::section::Section;
use crate::report::writer::{Listing, Writer};

/// Each takes up to two tables.
const MOST_SHOWN: usize = 4;

/// Adds the section.
pub(super) fn write(writer: &mut Writer<'_>, review: Review<'_>) {
    let mut moved = review.compared();
    moved.retain(|compared| has_moved_variants(compared.results));

    writer.section(Section::Transitions);
    finding(writer, review, moved.first().copied());
    if let Some(class_review) = &review.comparison().classes {
        classes::write(writer, review, class_review);
    }

    let shown = shown(&moved);
    for compared in shown.iter().filter(|it| moved_points(it.results) > 0) {
        bands(writer, *compared);
    }
    for compared in shown.iter().filter(|it| switched_calls(it.results) > 0) {
        calls(writer, *compared);
    }
    if moved.len() > shown.len() {
        writer.note(
            "transitions_cut",
            json!({"more": moved.len() - shown.len()}),
        );
    }
}

/// The first few, and the first on each watch list.
fn shown<'a>(moved: &[Compared<'a>]) -> Vec<Compared<'a>> {
    let mut shown: Vec<Compared<'a>> = Vec::new();
    for compared in moved {
        let is_first = shown.iter().all(|other| other.dataset != compared.dataset);
        if shown.len() < MOST_SHOWN || (compared.variants.watch_list && is_first) {
            shown.push(*compared);
        }
    }
    shown
}

fn has_moved_variants(results: &PairedClassifier) -> bool {
    results.moved.labelled + results.moved.unlabelled > 0
}

fn finding(writer: &mut Writer<'_>, review: Review<'_>, first: Option<Compared<'_>>) {
    let classes = review.comparison().classes.as_ref();
    let mut sentences = Vec::from_iter(classes.map(class_words::in_brief));
    sentences.extend(first.and_then(evidence_finding));

    sentences.push(if first.is_none() && review.is_incomplete() {
        term("review_changes_unknown").into()
    } else {
        let context = json!({"first": first.map(finding_context)});
        writer.wording.say("transitions_finding", context)
    });
    writer.finding(&sentences);
}

/// `None` unless it gives points in both runs.
fn evidence_finding(compared: Compared<'_>) -> Option<String> {
    let transitions = &compared.results.band_transitions;
    let context = json!({
        "classifier": compared.classifier,
        "dataset": compared.dataset,
        "moved": moved_points(compared.results),
        "total": compared.variants.in_both(),
    });
    (!transitions.is_empty()).then(|| fixed::say("review_points_moved", context))
}

/// The variants in both runs whose points changed.
fn moved_points(results: &PairedClassifier) -> usize {
    let transitions = results.band_transitions.iter();
    let moves = transitions.filter(|moved| moved.old != moved.new);
    moves.map(|moved| moved.count).sum()
}

fn finding_context(compared: Compared<'_>) -> Value {
    json!({
        "classifier": compared.classifier,
        "dataset": compared.dataset,
        "switched": switched_calls(compared.results),
        "paired": compared.variants.paired.total(),
    })
}

/// The paired variants whose call changed.
fn switched_calls(results: &PairedClassifier) -> usize {
    let mut switched = 0;
    for (_, by_old_call) in results.transitions.iter() {
        for (old, by_new_call) in by_old_call.iter() {
            switched += by_new_call.total() - by_new_call[old];
        }
    }
    switched
}

fn calls(writer: &mut Writer<'_>, compared: Compared<'_>) {
    let mut rows = Vec::new();
    for (label, by_old_call) in compared.results.transitions.iter() {
        for (old, by_new_call) in by_old_call.iter() {
            if by_new_call.total() == 0 {
                continue;
            }

            let mut cells = row![format::label(label), format::call(old)];
            for (new, count) in by_new_call.iter() {
                cells.push(count_cell(*count, OldNew { old, new }));
            }
            rows.push(cells);
        }
    }

    let table = Table::titled("review_calls_columns").with_rows(rows);
    writer.table(listing("calls_caption", table, compared));
}

fn bands(writer: &mut Writer<'_>, compared: Compared<'_>) {
    let transitions = &compared.results.band_transitions;
    let old_levels: BTreeSet<Option<i8>> = transitions.iter().map(|moved| moved.old).collect();
    let mut levels = old_levels.clone();
    levels.extend(transitions.iter().map(|moved| moved.new));

    let mut rows = Vec::new();
    for old in old_levels {
        let mut cells = row![level_name(old)];
        for &new in &levels {
            let points = OldNew { old, new };
            cells.push(count_cell(count_of(points, transitions), points));
        }
        rows.push(cells);
    }

    let table = Table::titled("review_old_points_column")
        .with_numbers(levels.into_iter().map(new_level_title))
        .with_rows(rows);
    writer.table(listing("band_moves_caption", table, compared));
}

fn count_of(points: OldNew<Option<i8>>, transitions: &[BandTransition]) -> usize {
    transitions
        .iter()
        .find(|moved| moved.old == points.old && moved.new == points.new)
        .map_or(0, |moved| moved.count)
}

fn level_name(points: Option<i8>) -> String {
    points.map_or_else(|| term("review_no_score").into(), format::points)
}

fn new_level_title(points: Option<i8>) -> String {
    let context = json!({"points": level_name(points)});
    fixed::say("review_new_points_title", context)
}

/// Marked if it counts variants that moved.
fn count_cell<T: PartialEq>(count: usize, places: OldNew<T>) -> Cell {
    let cell = Cell::from(format::count(count));
    if count > 0 && places.old != places.new {
        cell.tone(Tone::Doubtful)
    } else {
        cell
    }
}

fn listing<'a>(caption: &'a str, table: Table, compared: Compared<'_>) -> Listing<'a> {
    let context = json!({"classifier": compared.classifier, "dataset": compared.dataset});
    Listing::new(caption, table).context(context).uncut()
}
