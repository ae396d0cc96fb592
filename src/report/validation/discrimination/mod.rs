//! How well the scores separate the classes, whatever the threshold.

mod auc;
mod curves;
mod distributions;

use serde_json::json;

use super::ranking::{self, MOST_CURVES};
use super::study::Validation;
use crate::model::settings::Topic;
use crate::report::format;
use crate::report::section::Section;
use crate::report::writer::Writer;

/// Adds the section on discrimination.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    writer.section(Section::Discrimination);
    if study.scored_predictors().is_empty() {
        writer.text("no_scores", json!({}));
    } else {
        write_results(writer, study);
    }
    writer.commentary(Topic::Discrimination);
}

fn write_results(writer: &mut Writer<'_>, study: Validation<'_>) {
    let scored = study.scored_predictors();
    let shown = ranking::leading(study, &scored, MOST_CURVES);
    let cut = json!({"shown": shown.len(), "total": scored.len()});

    writer.finding(&auc::findings(writer.wording, study));

    let histograms = distributions::draw(study, &shown);
    writer.figure(
        "distributions",
        "distributions_caption",
        cut.clone(),
        histograms,
    );
    writer.figure("roc", "roc_caption", cut, curves::draw_roc(study, &shown));
    writer.look_up("look_up_areas", |writer| auc::areas_table(writer, study));
    writer.look_up("look_up_tests", |writer| {
        auc::tests_table(writer, study, &shown)
    });

    if let Some(prevalence) = study.plan.benchmark.prevalence {
        let context = json!({"prevalence": format::exact_percent(prevalence)});
        let parts = curves::draw_precision_recall(study, &shown, prevalence);
        writer.look_up("look_up_precision", |writer| {
            writer.figure("precision-recall", "precision_caption", context, parts)
        });
    }
    writer.note("discrimination_method", json!({}));
    if scored.len() > 1 {
        writer.note("auc_lead_method", json!({}));
    }
}
