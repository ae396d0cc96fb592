//! The clinicians' summary: at most two pages, in natural frequencies.

mod accuracy;
mod agreement;
mod answers;
mod cautions;
mod closing;
mod finder;
mod focus;
mod frequencies;
mod levels;
mod meaning;
mod opening;
mod rules;
mod shortfalls;
mod space;
mod standing;
mod stretches;
mod update;

use serde_json::json;

pub use focus::Unchosen;

use super::control::{Edition, Masthead};
use super::document::{Document, DocumentName};
use super::reevaluation;
use super::section::Section;
use super::validation::Validation;
use super::writer::Writer;
use crate::diagnostic::Result;
use crate::study::compare::Reevaluation;
use focus::Focus;
use space::PageSpace;

/// Follows the full report's ID, to make that of its summary.
const ID_SUFFIX: &str = "-S";

/// The summary of one classifier, unless the config leaves open which.
///
/// After a re-evaluation, `comparison` adds what changed.
pub fn summary(
    study: Validation<'_>,
    comparison: Option<&Reevaluation>,
    edition: Edition<'_>,
) -> Result<Result<Document, Unchosen>> {
    match Focus::choose(study) {
        Ok(focus) => document(&focus, comparison, edition).map(Ok),
        Err(unchosen) => Ok(Err(unchosen)),
    }
}

fn document(
    focus: &Focus<'_>,
    comparison: Option<&Reevaluation>,
    edition: Edition<'_>,
) -> Result<Document> {
    let study = focus.study;
    let report_suffix = comparison.map_or("", |_| reevaluation::ID_SUFFIX);

    let write = |space: PageSpace| {
        let mut writer = Writer::new(edition.wording, study.report);
        writer.section(Section::Summary);
        edition.mark_if_rerendered(&mut writer);
        standing::write(
            &mut writer,
            focus,
            comparison.map(|it| &it.comparison),
            space,
        );
        opening::write(&mut writer, focus, space);
        if let Some(comparison) = comparison {
            update::write(&mut writer, focus, comparison, space);
        }
        meaning::write(&mut writer, focus, space);
        accuracy::write(&mut writer, focus, space);
        cautions::write(&mut writer, focus);
        agreement::write(&mut writer, focus, space);
        closing::write(&mut writer, study.report, report_suffix);
        writer
    };

    let context = json!({"classifier": focus.short_name});
    let title = edition.wording.say("summary_title", context);
    let space = PageSpace::widest(|space| {
        space::fits(&title, &write(space).finish()[0].blocks, study.report)
    });

    let masthead = Masthead {
        name: DocumentName::Summary,
        kind: "summary_kind",
        title,
        report: study.report,
        id_suffix: &format!("{report_suffix}{ID_SUFFIX}"),
        fingerprint: &study.results.fingerprint,
        simulated: study.plan.simulated(),
    };
    let mut document = edition.document(masthead, write(space))?;
    if let Some(policy) = focus.policy() {
        finder::add_policy(&mut document, focus, policy);
    }
    Ok(document)
}
