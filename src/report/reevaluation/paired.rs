//! How performance changed, old against new on the same variants.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde_json::json;

use super::review::{Compared, Review};
use super::{effects, findings, forest, reasons, scatter, verdicts};
use crate::limits;
use crate::model::results::{Difference, Rejudged};
use crate::model::settings::Topic;
use crate::report::document::{Cell, Role, Table, row};
use crate::report::section::Section;
use crate::report::writer::{Listing, Shows, Writer};
use crate::report::{fixed, format};

/// Margins have as much room as criteria: the first page sends a reader here for every verdict.
const MOST_DIFFERENCES: usize = limits::CRITERIA.most;

/// Adds the section.
pub(super) fn write(writer: &mut Writer<'_>, review: Review<'_>) {
    writer.section(Section::Paired);
    leading_finding(writer, review);
    forest::write(writer, review);

    let (mut in_question, unchanged): (Vec<_>, Vec<_>) = review
        .compared()
        .into_iter()
        .filter(|compared| compared.is_measured())
        .partition(|compared| is_in_question(*compared));
    // If the table is cut, it must not be where a margin fails.
    in_question.sort_by_key(|compared| Reverse(compared.failure()));
    differences(writer, &in_question);
    unchanged_classifiers(writer, &unchanged, &in_question);

    effects::write(writer, review);
    scatter::write(writer, &review.reevaluation.scatters);
    criteria(writer, &review.comparison().criteria);
    writer.note("paired_method", json!({}));
    writer.paragraph(Role::Note, reasons::unbound(review.comparison()));
    method_for_levels(writer, &in_question);
    writer.commentary(Topic::Reevaluation);
}

fn leading_finding(writer: &mut Writer<'_>, review: Review<'_>) {
    let comparison = review.comparison();
    let levels = reasons::failed_levels(comparison, |_| true);
    let findings = findings::on_performance(writer.wording, review, 1);

    // The tables that follow show the rest, so no sentence need count them.
    let mut sentences = Vec::from_iter(reasons::gaps(comparison));
    sentences.extend(reasons::unjudged(comparison));
    sentences.extend(levels.into_iter().take(1));
    sentences.extend(findings.into_iter().take(1));
    writer.finding(&sentences);
}

/// Every margin that is not plainly unchanged has its verdict in the table.
fn is_in_question(compared: Compared<'_>) -> bool {
    compared.results.has_changed() || compared.is_remnant || compared.failure().is_some()
}

/// Its levels of evidence are left out where nothing that they rest on has changed.
fn listed(compared: Compared<'_>) -> impl Iterator<Item = &Difference> {
    let differences = compared.results.differences.iter();
    differences.filter(move |each| each.level.is_none() || compared.results.may_give_other_points())
}

fn method_for_levels(writer: &mut Writer<'_>, in_question: &[Compared<'_>]) {
    let mut levels = in_question
        .iter()
        .flat_map(|compared| listed(*compared))
        .collect::<Vec<_>>();
    levels.retain(|difference| difference.level.is_some());

    if !levels.is_empty() {
        let is_judged = levels.iter().any(|level| level.margin.is_some());
        writer.note("review_levels_method", json!({"judged": is_judged}));
    }
}

fn differences(writer: &mut Writer<'_>, in_question: &[Compared<'_>]) {
    // A classifier that stands alone is named in the caption, and needs no column.
    let (table, only) = match in_question {
        [only] => (table_of_one(*only), Some(named_in_caption(*only))),
        several => (table_of_several(several), None),
    };

    match in_question {
        [only] => writer.backing(Shows::Margins, &[&only.label()]),
        _ => writer.backing(Shows::Margins, &[]),
    }
    writer.table(
        Listing::new("paired_caption", table)
            .context(json!({"only": only}))
            .whole_in("tables/differences.csv")
            .at_most(MOST_DIFFERENCES),
    );
}

fn named_in_caption(compared: Compared<'_>) -> String {
    let context = json!({"classifier": compared.classifier, "dataset": compared.dataset});
    fixed::say("review_classifier_on_dataset", context)
}

fn table_of_one(compared: Compared<'_>) -> Table {
    let rows = listed(compared).map(difference_cells);
    Table::titled("review_differences_columns").with_rows(rows)
}

fn table_of_several(several: &[Compared<'_>]) -> Table {
    let mut rows = Vec::new();
    for compared in several {
        for difference in listed(*compared) {
            rows.push([row![compared.label()], difference_cells(difference)].concat());
        }
    }

    Table::titled("review_classifier_column")
        .with_columns("review_differences_columns")
        .with_rows(rows)
}

fn difference_cells(difference: &Difference) -> Vec<Cell> {
    let mut cells = row![
        format::capitalised(&reasons::measure(difference)),
        format::count(difference.n)
    ];
    cells.extend(verdicts::change_cells(difference));
    cells.push(format::p_value(difference.p).into());
    cells.extend(verdicts::margin_cells(difference));
    cells
}

/// Names the classifiers that are in question on no dataset, and so are not in the table.
fn unchanged_classifiers(
    writer: &mut Writer<'_>,
    unchanged: &[Compared<'_>],
    in_question: &[Compared<'_>],
) {
    let mut names: BTreeSet<&str> = unchanged
        .iter()
        .map(|compared| compared.classifier)
        .collect();
    for compared in in_question {
        names.remove(compared.classifier);
    }

    if !names.is_empty() {
        writer.text("unchanged_classifiers", json!({"classifiers": names}));
    }
}

fn criteria(writer: &mut Writer<'_>, rejudged: &[Rejudged]) {
    let table = verdicts::criteria_table(rejudged.iter());
    writer.backing(Shows::Criteria, &[]);
    writer.table(Listing::new("rejudged_caption", table).uncut());
}
