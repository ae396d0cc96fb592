//! The short report of `predval cost`.

use serde_json::json;

use super::control::{self, Edition, Masthead};
use super::cost_space::NamedSpace;
use super::document::{Cell, Document, DocumentName, Table, row};
use super::figure::theme::SeriesStrokes;
use super::fixed::term;
use super::section::Section;
use super::writer::{Listing, Writer};
use super::{cost_space, format};
use crate::diagnostic::Result;
use crate::model::metric::Metric;
use crate::model::results::PublishedResults;
use crate::model::settings::{PublishedFigures, PublishedPredictor};

/// The cost space of some published figures, and the figures themselves.
pub fn report(
    figures: &PublishedFigures,
    results: &PublishedResults,
    edition: Edition<'_>,
) -> Result<Document> {
    let report = control::without_config(term("published_id"), edition);
    let mut writer = Writer::new(edition.wording, &report);
    cost(&mut writer, results, edition);
    inputs(&mut writer, figures, edition);

    let masthead = Masthead {
        name: DocumentName::Report,
        kind: "published_kind",
        title: edition.wording.plain("published_title"),
        report: &report,
        id_suffix: "",
        fingerprint: &results.fingerprint,
        simulated: false,
    };
    edition.document(masthead, writer)
}

fn cost(writer: &mut Writer<'_>, results: &PublishedResults, edition: Edition<'_>) {
    writer.section(Section::PublishedCost);
    edition.mark_if_rerendered(writer);
    let named = NamedSpace {
        space: &results.cost,
        dataset: None,
    };
    writer.finding(cost_space::finding(edition.wording, named).as_slice());
    writer.text("warn_published", json!({}));
    cost_space::write_story(writer, &[named]);

    let strokes = SeriesStrokes::new(&cost_space::drawn_together(named.space));
    cost_space::write_look_ups(writer, &[named], &[], &strokes);
}

fn inputs(writer: &mut Writer<'_>, figures: &PublishedFigures, edition: Edition<'_>) {
    writer.section(Section::PublishedInputs);

    inputs_table(writer, figures);
    control::inputs(writer, &[(None, edition.provenance)]);
    writer.facts([
        (
            term("published_fact_method"),
            edition.wording.plain("methods_cost"),
        ),
        (
            term("published_fact_reference"),
            edition.wording.plain("reference_aguirre"),
        ),
        (
            term("fact_software"),
            edition.provenance.software.to_string(),
        ),
        (term("fact_overrides"), edition.overrides()),
    ]);
}

/// One of the figures that a file may leave out.
type OptionalFigure = fn(&PublishedPredictor) -> Option<f64>;

fn inputs_table(writer: &mut Writer<'_>, figures: &PublishedFigures) {
    let mut optional: Vec<(Metric, OptionalFigure)> = vec![
        (Metric::Auc, |predictor| predictor.auc),
        (Metric::Mcc, |predictor| predictor.mcc),
    ];
    optional.retain(|(_, figure)| figures.predictors.iter().any(|it| figure(it).is_some()));

    let rows = figures.predictors.iter().map(|predictor| {
        let mut row = row![
            &predictor.name,
            format::score(predictor.sensitivity),
            format::score(predictor.specificity),
            format::score(predictor.coverage)
        ];
        row.extend(optional.iter().map(|(_, figure)| match figure(predictor) {
            Some(value) => Cell::from(format::score(value)),
            None => Cell::from(format::DASH).detail(format::not_stated()),
        }));
        row
    });
    let table = Table::titled("published_inputs_columns")
        .with_numbers(optional.iter().map(|(metric, _)| format::heading(*metric)))
        .with_rows(rows);

    writer.table(Listing::new("published_inputs_caption", table).uncut());
    writer.note("published_mcc", json!({"given": figures.gives_mcc()}));
}
