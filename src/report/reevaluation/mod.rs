//! The re-evaluation report: whether an update is acceptable, and what it changes.

mod annex;
pub mod class_words;
mod classes;
mod decision;
mod differences;
mod effects;
mod findings;
mod forest;
mod look_back;
mod notice;
mod overview;
mod page_room;
mod paired;
pub mod reasons;
mod review;
mod scatter;
mod transitions;
mod trend;
mod variant_lists;
mod verdicts;

use serde_json::json;

pub use notice::notice;
pub use review::Review;

use self::look_back::LookBack;
use super::control::{Edition, Masthead};
use super::document::{Document, DocumentName};
use super::writer::Writer;
use crate::diagnostic::Result;

/// Follows the new run's ID, to make that of this report.
pub(super) const ID_SUFFIX: &str = "-R";

/// The whole report, under the new run's document control.
pub fn report(review: Review<'_>, edition: Edition<'_>) -> Result<Document> {
    let report = &review.newest().report;

    let look_back = LookBack::new(review);

    let mut writer = Writer::new(edition.wording, report);
    decision::write(&mut writer, review, &look_back, edition);
    differences::write(&mut writer, review);
    paired::write(&mut writer, review);
    transitions::write(&mut writer, review);
    look_back.write(&mut writer);
    trend::write(&mut writer, review);
    annex::write(&mut writer, review, edition);

    let context = json!({"title": report.title});
    let masthead = Masthead {
        name: DocumentName::Report,
        kind: "reevaluation_kind",
        title: edition.wording.say("reevaluation_title", context),
        report,
        id_suffix: ID_SUFFIX,
        fingerprint: &review.comparison().current.fingerprint,
        simulated: review.is_simulated(),
    };
    edition.document(masthead, writer)
}
