//! Whether each direction of evidence holds as a whole.

use serde_json::{Value, json};

use super::ratios::verdict_cell;
use crate::model::results::{BandVerdict, DirectionResult, Evidence};
use crate::model::strength::Code;
use crate::report::document::{Cell, Table, row};
use crate::report::fixed::{say, term};
use crate::report::format;
use crate::report::writer::{Listing, MOST_ROWS, Shows, Writer};

/// Adds the table of some classifiers' directions. Those that are contradicted are cut last.
pub(super) fn table(writer: &mut Writer<'_>, all: &[&Evidence]) {
    let mut listed = all.to_vec();
    if 2 * all.len() > MOST_ROWS {
        listed.sort_by_key(|evidence| !evidence.is_contradicted());
    }

    let mut rows = Vec::new();
    for evidence in listed {
        let directions = evidence.directions().iter();
        rows.extend(directions.map(|direction| direction_row(evidence, direction)));
    }
    let table = Table::titled("direction_columns").with_rows(rows);
    writer.backing(Shows::Directions, &[]);
    writer.table(Listing::new("direction_caption", table).whole_in("tables/wrong_direction.csv"));
}

fn direction_row(evidence: &Evidence, direction: &DirectionResult) -> Vec<Cell> {
    let mut verdict = verdict_cell(direction.verdict);
    if direction.verdict == Some(BandVerdict::Contradicted) && !direction.has_clear_excess() {
        verdict = verdict.detail(term("direction_by_band"));
    }

    row![
        &evidence.dataset,
        &evidence.predictor,
        code_name(direction.code),
        format::maybe(direction.observed, format::rate),
        format::maybe(direction.allowed, format::rate),
        format::cell(&direction.excess, format::change),
        verdict
    ]
}

fn code_name(code: Code) -> String {
    say("evidence_code", json!({"code": code}))
}

/// For a finding: each direction that some of the `predictors` have, with those of each verdict.
pub(super) fn contexts(predictors: &[&Evidence]) -> Vec<Value> {
    let codes = Code::BOTH.into_iter();
    codes.filter_map(|code| context(code, predictors)).collect()
}

fn context(code: Code, predictors: &[&Evidence]) -> Option<Value> {
    let mut tested = Vec::new();
    for evidence in predictors {
        let own = evidence.directions().iter().find(|it| it.code == code);
        tested.extend(own.map(|direction| (&evidence.predictor, direction)));
    }

    let with = |verdict: BandVerdict| {
        let having = tested.iter().filter(|(_, it)| it.verdict == Some(verdict));
        having.map(|(name, _)| *name).collect::<Vec<_>>()
    };
    let (_, first) = tested.first()?;
    let figure = |share: Option<f64>| share.filter(|_| first.has_clear_excess());
    Some(json!({
        "code": code_name(code),
        "misled": code.misleads().label(),
        "confirmed": with(BandVerdict::Confirmed),
        "contradicted": with(BandVerdict::Contradicted),
        "inconclusive": with(BandVerdict::Inconclusive),
        "observed": figure(first.observed).map(format::percent),
        "allowed": figure(first.allowed).map(format::percent),
    }))
}
