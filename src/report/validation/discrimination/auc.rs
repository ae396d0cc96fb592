//! The areas under the ROC curves, and which of them clearly differ.

use serde::Serialize;
use serde_json::json;

use crate::model::metric::Metric;
use crate::model::results::{AucTest, Curves, Discrimination};
use crate::report::document::{Cell, Table, row};
use crate::report::fixed::say;
use crate::report::validation::ranking;
use crate::report::validation::sizes::scored_variants;
use crate::report::validation::study::Validation;
use crate::report::writer::{Listing, Shows, Writer};
use crate::report::{Wording, format};

const MOST_AREAS: usize = 140;
const MOST_TESTS: usize = 56;

/// For each foremost dataset, a sentence on the predictor in front, and whether it clearly is.
pub(super) fn findings(wording: &Wording<'_>, study: Validation<'_>) -> Vec<String> {
    let datasets = study.foremost_datasets().into_iter();
    datasets
        .filter_map(|dataset| finding(wording, study, dataset))
        .collect()
}

fn finding(wording: &Wording<'_>, study: Validation<'_>, dataset: &str) -> Option<String> {
    let results = study.results;
    let mut all = results.discrimination.iter().zip(&results.benchmark);
    let (discrimination, benchmark) = all.find(|(found, _)| found.dataset == dataset)?;
    let lead = discrimination.auc_lead(benchmark)?;

    let unbeaten = UnbeatenRivals::of(&lead.leader, &discrimination.tests);
    let rivals = discrimination.curves.len() - 1;
    let auc = study.estimate(dataset, &lead.leader, Metric::Auc)?;
    let context = json!({
        "dataset": dataset,
        "predictor": lead.leader,
        "auc": format::inline(auc, format::rate),
        "rivals": rivals,
        "close": ([&unbeaten.level[..], &unbeaten.untested].concat()),
        "better": unbeaten.better,
    });
    let standing = json!({"leader": lead.leader, "rivals": unbeaten});
    Some(ranking::with_verdict(
        wording.say("discrimination_finding", context),
        (rivals > 0).then(|| say("auc_lead", standing)),
    ))
}

/// The predictors that the one of highest AUC does not clearly beat in a paired test.
#[derive(Default, Serialize)]
struct UnbeatenRivals<'a> {
    /// Neither is clearly the better.
    level: Vec<&'a str>,
    /// Clearly better on the variants that both score, which may be the harder ones.
    better: Vec<&'a str>,
    /// The two share too few variants, or their difference has no variance.
    untested: Vec<&'a str>,
}

impl<'a> UnbeatenRivals<'a> {
    fn of(leader: &str, tests: &'a [AucTest]) -> Self {
        let mut rivals = Self::default();
        for test in tests {
            let Some(rival) = test.rival_of(leader) else {
                continue;
            };

            let is_comparable = test.p.is_some() || test.difference.value == Some(0.0);
            match test.clear_winner() {
                Some(winner) if winner == leader => {}
                Some(_) => rivals.better.push(rival),
                None if is_comparable => rivals.level.push(rival),
                None => rivals.untested.push(rival),
            }
        }
        rivals
    }
}

/// The AUC of every predictor with scores, on every dataset.
pub(super) fn areas_table(writer: &mut Writer<'_>, study: Validation<'_>) {
    let mut rows = Vec::new();
    for discrimination in &study.results.discrimination {
        let row_of = |curves| area_row(study, &discrimination.dataset, curves);
        rows.extend(discrimination.curves.iter().filter_map(row_of));
    }

    let table = Table::titled("discrimination_auc_columns").with_rows(rows);
    writer.backing(Shows::Areas, &[]);
    writer.table(
        Listing::new("auc_caption", table)
            .whole_in("tables/metrics.csv")
            .at_most(MOST_AREAS),
    );
}

fn area_row(study: Validation<'_>, dataset: &str, curves: &Curves) -> Option<Vec<Cell>> {
    let auc = study.estimate(dataset, &curves.predictor, Metric::Auc)?;
    let scored = scored_variants(curves);
    Some(row![
        dataset,
        &curves.predictor,
        format::count(scored.pathogenic),
        format::count(scored.benign),
        format::line_cell(auc, format::rate),
    ])
}

/// The paired tests among the predictors whose curves are `shown`.
pub(super) fn tests_table(writer: &mut Writer<'_>, study: Validation<'_>, shown: &[&str]) {
    let mut rows = Vec::new();
    let mut total = 0;
    for Discrimination { dataset, tests, .. } in &study.results.discrimination {
        total += tests.len();
        for test in tests {
            if shown.contains(&test.first.as_str()) && shown.contains(&test.second.as_str()) {
                rows.push(test_row(dataset, test));
            }
        }
    }

    let table = Table::titled("discrimination_tests_columns").with_rows(rows);
    writer.table(
        Listing::new("tests_caption", table)
            .whole_in("tables/auc_tests.csv")
            .at_most(MOST_TESTS)
            .out_of(total),
    );
}

fn test_row(dataset: &str, test: &AucTest) -> Vec<Cell> {
    row![
        dataset,
        &test.first,
        &test.second,
        format::count(test.n),
        format::line_cell(&test.difference, format::change),
        format::p_value(test.p),
        format::p_value(test.p_holm),
    ]
}
