//! Margins and criteria with their verdicts, as both the first page and the full tables show them.

use super::reasons;
use crate::model::results::{Difference, Rejudged, Verdict};
use crate::report::criteria;
use crate::report::document::{Cell, Table, row};
use crate::report::fixed::term;
use crate::report::format::{self, DASH};

/// The cells of the old value, the new value, and the change with its interval.
pub(super) fn change_cells(difference: &Difference) -> Vec<Cell> {
    let change = &difference.difference;
    let limit = -difference.margin.unwrap_or(0.0);
    let style = criteria::apart_from(limit, change, format::change);

    row![
        format::maybe(difference.old, format::rate),
        format::maybe(difference.new, format::rate),
        format::line_cell(change, style),
    ]
}

/// The cells of the margin and its verdict.
pub(super) fn margin_cells(difference: &Difference) -> Vec<Cell> {
    let margin = difference.margin.map(|margin| format!("−{margin}"));
    row![margin.unwrap_or(DASH.into()), verdict_of(difference)]
}

/// A level can fail with its interval inside the margin, so the cell says why.
fn verdict_of(difference: &Difference) -> Cell {
    let has_doubled = difference.level.is_some_and(|level| level.doubled);
    match difference.verdict {
        Some(Verdict::NotMet) if has_doubled => {
            criteria::verdict_cell(Verdict::NotMet).detail(term("review_errors_doubled"))
        }
        Some(verdict) => criteria::verdict_cell(verdict),
        None => reasons::verdict_in_words(difference).unwrap_or(DASH).into(),
    }
}

/// A row for each criterion, with its verdict in each run.
pub(super) fn criteria_table<'a>(rejudged: impl Iterator<Item = &'a Rejudged>) -> Table {
    Table::titled("review_criteria_columns").with_rows(rejudged.map(criterion_row))
}

fn criterion_row(Rejudged { old, new }: &Rejudged) -> Vec<Cell> {
    let old_verdict = match old {
        Some(old) => criteria::verdict_cell(old.verdict),
        None => term("review_not_measured").into(),
    };

    row![
        criteria::requirement(&new.criterion),
        criteria::variants(&new.criterion),
        criteria::result(new),
        criteria::coverage(new),
        old_verdict,
        criteria::verdict(new),
    ]
}
