//! The clinicians' summary of an update that did not pass, where the config does not say which
//! classifier or dataset to describe. It gives no figure on accuracy, which could be taken for
//! another's.

use serde_json::json;

use super::review::Review;
use super::{ID_SUFFIX, class_words, reasons};
use crate::diagnostic::Result;
use crate::model::results::Verdict;
use crate::report::control::{Edition, Masthead};
use crate::report::document::{Document, DocumentName};
use crate::report::fixed::{self, term};
use crate::report::format::stated;
use crate::report::section::Section;
use crate::report::writer::Writer;

const MOST_LEVELS: usize = 6;

/// `None` if every margin is met.
pub fn notice(review: Review<'_>, edition: Edition<'_>) -> Result<Option<Document>> {
    let comparison = review.comparison();
    if comparison.margin_verdicts().all(Verdict::passes) && comparison.unjudged_policy().is_none() {
        return Ok(None);
    }

    let report = &review.newest().report;
    let mut writer = Writer::new(edition.wording, report);
    writer.section(Section::Summary);
    edition.mark_if_rerendered(&mut writer);

    writer.heading("summary_update_heading");
    writer.list(items(review));
    writer.text("summary_notice_only", json!({}));

    let report_id = report.id.as_ref().map(|id| format!("{id}{ID_SUFFIX}"));
    writer.heading("summary_contact_heading");
    writer.facts([
        (term("summary_fact_contact"), stated(&report.contact)),
        (term("summary_fact_full_report"), stated(&report_id)),
    ]);

    let masthead = Masthead {
        name: DocumentName::Summary,
        kind: "summary_kind",
        title: term("summary_notice_title").into(),
        report,
        id_suffix: &format!("{ID_SUFFIX}-S"),
        fingerprint: &comparison.current.fingerprint,
        simulated: review.is_simulated(),
    };
    edition.document(masthead, writer).map(Some)
}

fn items(review: Review<'_>) -> Vec<String> {
    let comparison = review.comparison();
    let mut items = Vec::from_iter(reasons::gaps(comparison));
    items.extend(reasons::unjudged(comparison));

    for verdict in [Verdict::NotMet, Verdict::Inconclusive] {
        let classifiers = classifiers_at_worst(review, verdict);
        if !classifiers.is_empty() {
            let context = json!({"classifiers": classifiers, "verdict": verdict});
            items.push(fixed::say("summary_notice_margins", context));
        }
    }

    let levels = reasons::failed_levels(comparison, |_| true);
    items.extend(levels.into_iter().take(MOST_LEVELS));

    let classes = comparison.classes.iter();
    let pressing = classes.filter(|classes| classes.counts.to_review() > 0);
    items.extend(pressing.map(class_words::in_full));
    items
}

/// Those whose worst verdict on any dataset is this one, in the new run's order.
fn classifiers_at_worst(review: Review<'_>, verdict: Verdict) -> Vec<String> {
    let compared = review.compared();
    let worst = |name: &str| {
        let own = compared.iter().filter(|each| each.classifier == name);
        own.filter_map(|each| each.failure()).max()
    };

    let names = review.newest().plan.classifiers().into_iter();
    names
        .filter(|name| worst(name) == Some(verdict))
        .map(reasons::short)
        .collect()
}
