//! The validation report. Sections keep their numbers even when they have little to say.

mod alternatives;
mod annex;
mod benchmark;
mod classes;
mod consensus;
mod cost;
mod datasets;
mod decision;
mod discrimination;
mod evidence;
mod forest;
mod limits;
mod matching;
mod policies;
mod predictors;
mod ranking;
mod scope;
mod sizes;
mod sources_figure;
mod strokes;
mod study;

pub use decision::share_of_page;
pub(super) use forest::mark;
pub use study::Validation;

use super::Wording;
use super::control::{Edition, Masthead};
use super::document::{Document, DocumentName};
use super::writer::Writer;
use crate::diagnostic::Result;
use crate::model::settings::ReportSettings;

/// Words a study's report, or stops with the mistakes in the laboratory's overrides.
pub fn report(study: Validation<'_>, edition: Edition<'_>) -> Result<Document> {
    let mut writer = Writer::new(edition.wording, study.report).with_look_ups();

    decision::write(&mut writer, study, edition);
    scope::write(&mut writer, study);
    predictors::write(&mut writer, study.plan);
    datasets::write(&mut writer, study);
    benchmark::write(&mut writer, study);
    discrimination::write(&mut writer, study);
    evidence::write(&mut writer, study);
    matching::write(&mut writer, study);
    consensus::write(&mut writer, study);
    cost::write(&mut writer, study);
    limits::write(&mut writer, study);
    classes::write(&mut writer, study);
    alternatives::write(&mut writer, study);
    annex::write(&mut writer, study, edition);
    writer.look_up_annex();

    edition.document(masthead(edition.wording, study), writer)
}

fn masthead<'a>(wording: &Wording<'_>, study: Validation<'a>) -> Masthead<'a> {
    let title = study.report.title.clone();
    Masthead {
        name: DocumentName::Report,
        kind: kind_block(study.report),
        title: title.unwrap_or_else(|| wording.plain("validation_title")),
        report: study.report,
        id_suffix: "",
        fingerprint: &study.results.fingerprint,
        simulated: study.plan.simulated(),
    }
}

/// The wording block that names the kind of document, which follows the stated purpose.
fn kind_block(report: &ReportSettings) -> &'static str {
    match &report.purpose {
        Some(purpose) if purpose.eq_ignore_ascii_case("verification") => "verification_kind",
        _ => "validation_kind",
    }
}
