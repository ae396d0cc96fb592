//! The tables of a re-evaluation that count and list its changes of class.

use std::ops::Range;

use serde::Serialize;

use super::data_table::DataTable;
use crate::model::acmg::{AcmgClass, ClassChange};
use crate::model::results::{ClassReview, ClassUpdate, Comparison};
use crate::model::spelling::name_of;
use crate::study::compare::{Movement, Reevaluation};

/// The variants of one old class and one new.
#[derive(Default, Serialize)]
struct UpdatedPairRow<'a> {
    dataset: &'a str,
    policy: &'a str,
    old_class: &'a str,
    new_class: &'a str,
    count: usize,
}

/// `class_transitions.csv`.
pub fn transitions(comparison: &Comparison) -> DataTable<'_> {
    let mut rows = Vec::new();
    for update in updates(comparison) {
        rows.extend(update.counts.cells().map(|cell| UpdatedPairRow {
            dataset: &update.dataset,
            policy: &update.policy,
            old_class: cell.old_class.name(),
            new_class: cell.new_class.name(),
            count: cell.count as usize,
        }));
    }
    DataTable::new("class_transitions", rows)
}

/// The variants whose class was compared, and the rest by why it was not.
#[derive(Default, Serialize)]
struct UpdateCoverageRow<'a> {
    dataset: &'a str,
    policy: &'a str,
    checked: usize,
    no_codes: usize,
    rows_differ: usize,
    codes_disagree: usize,
    unscored: usize,
    unpaired: usize,
    codes_from: String,
}

/// `class_coverage.csv`.
pub fn coverage(comparison: &Comparison) -> DataTable<'_> {
    let rows = updates(comparison).map(|update| UpdateCoverageRow {
        dataset: &update.dataset,
        policy: &update.policy,
        checked: update.counts.total(),
        no_codes: update.left_out.no_codes,
        rows_differ: update.left_out.rows_differ,
        codes_disagree: update.left_out.disagree,
        unscored: update.left_out.unscored,
        unpaired: update.left_out.unpaired,
        codes_from: name_of(update.codes_from),
    });
    DataTable::new("class_coverage", rows)
}

fn updates(comparison: &Comparison) -> impl Iterator<Item = &ClassUpdate> {
    comparison.classes.iter().flat_map(|review| &review.updates)
}

/// A variant whose class changed. The points are those of its PP3 and BP4.
#[derive(Default, Serialize)]
struct UpdatedVariantRow<'a> {
    dataset: &'a str,
    policy: &'a str,
    variant: &'a str,
    old_points: i8,
    new_points: i8,
    old_class: &'a str,
    new_class: &'a str,
    old_total: f64,
    new_total: f64,
    by_cap_alone: bool,
    to_review: bool,
    /// What its codes give as applied.
    applied_class: Option<&'a str>,
}

/// The columns of an [`UpdatedVariantRow`] that stand after the laboratory's own.
const LAST_COLUMNS: usize = 5;

/// `reclassification.csv`, which starts with the variants to review.
pub fn reclassification(reevaluation: &Reevaluation) -> DataTable<'_> {
    let review = reevaluation.comparison.classes.as_ref();
    let leading = review.and_then(ClassReview::classifier);
    let changes: Vec<(&Movement, ClassChange)> = (reevaluation.class_changes.iter())
        .filter_map(|movement| Some((movement, movement.classes?)))
        .collect();

    let rows = changes.iter().map(|(movement, change)| UpdatedVariantRow {
        dataset: &movement.dataset,
        policy: &movement.classifier,
        variant: &movement.variant,
        old_points: change.old.computational,
        new_points: change.new.computational,
        old_class: change.old.class.name(),
        new_class: change.new.class.name(),
        old_total: change.old.total.into(),
        new_total: change.new.total.into(),
        by_cap_alone: change.by_cap_alone,
        to_review: change.crossing().is_some() && leading == Some(&movement.classifier),
        applied_class: movement.applied_class.map(AcmgClass::name),
    });
    let table = DataTable::new("reclassification", rows);

    let own = table.header.len();
    let shown = move |row: usize| changes[row].0.shown.iter().map(String::as_str);
    with_last(
        table.with_shown(&reevaluation.show, shown),
        own - LAST_COLUMNS..own,
    )
}

/// Moves some of a table's columns to its end.
fn with_last(table: DataTable<'_>, moved: Range<usize>) -> DataTable<'_> {
    let mut header = table.header.clone();
    header[moved.start..].rotate_left(moved.len());

    DataTable::on_demand(table.name, header, table.row_count, move |row, visit| {
        for wants_moved in [false, true] {
            let mut columns = 0..;
            table.visit_row(row, |cell| {
                if columns.next().is_some_and(|it| moved.contains(&it)) == wants_moved {
                    visit(cell);
                }
            });
        }
    })
}
