//! How much PP3 and BP4 evidence the scores give: by their bands, and by local calibration.

mod band_verdicts;
mod bands;
mod calibration;
mod calibration_figure;
mod calibration_findings;
mod calibration_policy;
mod directions;
mod policy_rules;
mod ratios;
mod room;

pub(super) use self::band_verdicts::finding as bands_finding;
pub(super) use self::calibration_findings::finding as calibration_finding;
pub(super) use self::policy_rules::finding as policy_finding;
pub(super) use self::ratios::{both_classes, verdict_cell};
use super::study::Validation;
use crate::model::settings::Topic;
use crate::report::section::Section;
use crate::report::writer::Writer;

/// Adds the section on evidence strength.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    writer.section(Section::Evidence);
    bands::write(writer, study);
    calibration::write(writer, study);
    writer.commentary(Topic::Evidence);
}
