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

    distribution_figures(writer, study, &shown);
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

/// The scores that the laboratory relies on are in the story, and the rest in the annex.
fn distribution_figures(writer: &mut Writer<'_>, study: Validation<'_>, shown: &[&str]) {
    const MOST_CENTRAL: usize = 2;

    let central = ranking::leading(study, shown, MOST_CENTRAL);
    let others: Vec<&str> = (shown.iter().copied())
        .filter(|name| !central.contains(name))
        .collect();
    let figure = |writer: &mut Writer<'_>, predictors: &[&str]| {
        let cut = json!({"shown": predictors.len(), "total": study.scored_predictors().len()});
        writer.figure(
            "distributions",
            "distributions_caption",
            cut,
            distributions::draw(study, predictors),
        );
    };

    figure(writer, &central);
    if !others.is_empty() {
        writer.look_up("look_up_distributions", |writer| figure(writer, &others));
    }
}
