//! The laboratory's own comment, and whom to ask.

use crate::model::settings::{ReportSettings, Topic};
use crate::report::document::Role;
use crate::report::fixed::term;
use crate::report::format::{self, stated};
use crate::report::writer::Writer;

const LONGEST_CONTACT: usize = 200;

/// Adds the end of the summary. `report_suffix` follows the study's ID in that of the full report.
pub(super) fn write(writer: &mut Writer<'_>, report: &ReportSettings, report_suffix: &str) {
    writer.commentary(Topic::Summary);
    contact(writer, report, report_suffix);

    if !writer.wording.overridden().is_empty() {
        writer.paragraph(Role::Note, writer.wording.plain("summary_overridden"));
    }
}

fn contact(writer: &mut Writer<'_>, report: &ReportSettings, report_suffix: &str) {
    let contact = format::brief(&stated(&report.contact), LONGEST_CONTACT);
    let report_id = report.id.as_ref().map(|id| format!("{id}{report_suffix}"));

    writer.heading("summary_contact_heading");
    writer.facts([
        (term("summary_fact_contact"), contact),
        (term("summary_fact_full_report"), stated(&report_id)),
        (term("fact_review_due"), stated(&report.review_date)),
    ]);
}
