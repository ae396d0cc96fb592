//! How many variants change class under each policy, and how many could not be checked.

use crate::model::acmg::{ClassCounts, Crossing};
use crate::model::results::PolicyClasses;
use crate::report::document::{Cell, Table, row};
use crate::report::fixed::term;
use crate::report::format;
use crate::report::validation::study::Validation;
use crate::report::writer::{Listing, Shows, Writer};

/// A row for each policy against the codes as applied, and for each candidate against that in use.
pub(super) fn changes(writer: &mut Writer<'_>, study: Validation<'_>) {
    let in_use = study.plan.policy_in_use().map_or("", |policy| &policy.name);

    let mut rows = Vec::new();
    for classes in study.results.policy_classes() {
        rows.push(changes_row(
            classes,
            term("classes_as_applied"),
            &classes.from_applied,
        ));
        let from_in_use = classes.from_policy_in_use.as_ref();
        rows.extend(from_in_use.map(|counts| changes_row(classes, in_use, counts)));
    }

    let table = Table::titled("classes_counts_columns").with_rows(rows);
    writer.backing(Shows::ClassChanges, &[]);
    writer.table(Listing::new("classes_counts_caption", table).whole_in("results.json"));
}

fn changes_row(classes: &PolicyClasses, baseline: &str, counts: &ClassCounts) -> Vec<Cell> {
    let [enter, leave] = [Crossing::Enters, Crossing::Leaves].map(|way| counts.crossing(way));
    let numbers = [
        counts.total(),
        enter,
        leave,
        counts.changed() - enter - leave,
    ];

    let mut row = row![&classes.dataset, &classes.policy, baseline];
    row.extend(numbers.map(|count| format::count(count).into()));
    row
}

/// A row for each policy, with the variants that it could not check, by reason.
pub(super) fn left_out(writer: &mut Writer<'_>, study: Validation<'_>) {
    let row_of = |classes: &PolicyClasses| {
        let codes = study.results.account(&classes.dataset)?.codes?;
        let numbers = [
            codes.uncoded,
            codes.differing,
            codes.disagreeing,
            classes.unscored,
            classes.unscored_dependent,
        ];

        let mut row = row![&classes.dataset, &classes.policy];
        row.extend(numbers.map(|count| format::count(count).into()));
        Some(row)
    };

    let rows = study.results.policy_classes().iter().filter_map(row_of);
    let table = Table::titled("classes_left_out_columns").with_rows(rows);
    writer.table(
        Listing::new("classes_left_out_caption", table).whole_in("tables/class_coverage.csv"),
    );
}
