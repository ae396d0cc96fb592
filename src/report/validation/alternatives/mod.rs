//! Should the laboratory change its policy, or its predictor?

mod answers;
mod candidates;
mod rivals;

use serde_json::json;

use super::study::Validation;
use crate::model::settings::Topic;
use crate::report::section::Section;
use crate::report::writer::Writer;

/// Adds the section.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    writer.section(Section::Alternatives);

    if !study.candidates().is_empty() {
        candidates::write(writer, study);
    } else if !study.rivals().is_empty() {
        rivals::write(writer, study);
    } else {
        let context = json!({
            "is_older": study.results.candidates.is_none(),
            "has_policy": study.plan.policy_in_use().is_some(),
            "is_named": study.plan.summary.classifier.is_some() || study.plan.classifiers().len() == 1,
        });
        writer.text("no_alternatives", context);
    }
    writer.commentary(Topic::Alternatives);
}

/// The answer on the foremost dataset that can give one. With more than `most_in_full` candidates,
/// it gives no reasons.
pub(super) fn findings(study: Validation<'_>, most_in_full: usize) -> Vec<String> {
    let dataset = study.first_datasets().next().unwrap_or_default();
    let rivals = study.rivals().iter().filter(|it| it.dataset == dataset);

    if study.rivals().is_empty() {
        answers::foremost(study, most_in_full)
    } else if most_in_full == 0 {
        vec![answers::in_brief(
            rivals.map(|it| (it.rival.as_str(), it.answer)),
            false,
        )]
    } else {
        Vec::from_iter(rivals::finding(study, dataset))
    }
}
