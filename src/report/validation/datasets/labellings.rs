//! The labels that lean on the predictor, and the main figures with them and without.

use serde_json::json;

use crate::model::metric::Metric;
use crate::model::results::{BandVerdict, Labelling, LabellingResult, Labellings, MainFigures};
use crate::model::strength::Code;
use crate::report::document::{Cell, Role, Table, row};
use crate::report::fixed::{say, term};
use crate::report::format;
use crate::report::validation::evidence::{both_classes, verdict_cell};
use crate::report::validation::ranking;
use crate::report::validation::study::{MOST_FINDINGS, Validation};
use crate::report::writer::{Listing, Writer};

const MOST_CLASSIFIERS: usize = 5;

const METRICS: [Metric; 3] = [
    Metric::StrictSensitivity,
    Metric::StrictSpecificity,
    Metric::Auc,
];

/// Adds a paragraph for each dataset with codes, and a table for the first few.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    let all = study.results.labellings.as_deref().unwrap_or_default();
    if all.is_empty() {
        return;
    }
    writer.heading("labellings_heading");

    let mut tables = 0;
    for dataset in study.datasets_by_prominence() {
        let Some(labellings) = all.iter().find(|it| it.dataset == dataset) else {
            continue;
        };
        writer.paragraph(Role::Body, finding(study, labellings).unwrap_or_default());

        if distinct(labellings).len() > 1 && tables < MOST_FINDINGS {
            writer.look_up("look_up_labellings", |writer| {
                table(writer, study, labellings)
            });
            tables += 1;
        }
    }
}

fn finding(study: Validation<'_>, labellings: &Labellings) -> Option<String> {
    let codes = study.results.account(&labellings.dataset)?.codes?;
    let size = |labelling| Some(labellings.under(labelling)?.sizes.total());

    let context = json!({
        "dataset": labellings.dataset,
        "helped": codes.helped.total(),
        "leaning": codes.leaning,
        "uncoded": codes.labelled_uncoded,
        "kept": labellings.measured == Labelling::AsStated,
        "uncertain": size(Labelling::WithUncertain)?.saturating_sub(size(Labelling::SetAside)?),
        "unsettled": unsettled(labellings),
    });
    Some(say("labellings_finding", context))
}

/// The classifiers with a direction of evidence whose verdict depends on the labelling.
fn unsettled(labellings: &Labellings) -> Vec<&str> {
    let verdicts = |figures: &MainFigures| Code::BOTH.map(|code| verdict(figures, code));
    let Some(measured) = labellings.under(labellings.measured) else {
        return Vec::new();
    };

    let differs = |(position, own): &(usize, &MainFigures)| {
        let each = labellings.each.iter();
        let mut others = each.filter_map(|result| result.classifiers.get(*position));
        others.any(|other| verdicts(other) != verdicts(own))
    };
    let differing = measured.classifiers.iter().enumerate().filter(differs);
    differing.map(|(_, own)| own.classifier.as_str()).collect()
}

fn verdict(figures: &MainFigures, code: Code) -> Option<BandVerdict> {
    let mut directions = figures.directions.iter();
    directions.find(|direction| direction.code == code)?.verdict
}

/// The measured labelling first, and without one that adds no variant to those set aside.
fn distinct(labellings: &Labellings) -> Vec<&LabellingResult> {
    let fewest = labellings.under(Labelling::SetAside).map(|it| it.sizes);
    let is_distinct = |result: &&LabellingResult| {
        result.labelling == labellings.measured
            || Some(result.sizes) != fewest
            || result.labelling == Labelling::SetAside
    };

    let mut distinct: Vec<_> = labellings.each.iter().filter(is_distinct).collect();
    distinct.sort_by_key(|result| result.labelling != labellings.measured);
    distinct
}

fn table(writer: &mut Writer<'_>, study: Validation<'_>, labellings: &Labellings) {
    let classifiers = study.plan.classifiers();
    let results = distinct(labellings);

    let mut rows = Vec::new();
    for name in ranking::leading(study, &classifiers, MOST_CLASSIFIERS) {
        for result in &results {
            let figures = result.classifiers.iter().find(|it| it.classifier == name);
            rows.extend(figures.map(|figures| figures_row(labellings, result, figures)));
        }
    }

    let table = Table::titled("labellings_columns").with_rows(rows);
    writer.table(
        Listing::new("labellings_caption", table)
            .context(json!({"dataset": labellings.dataset}))
            .whole_in("tables/labellings.csv")
            .out_of(classifiers.len() * results.len()),
    );
}

fn figures_row(all: &Labellings, result: &LabellingResult, figures: &MainFigures) -> Vec<Cell> {
    let mut labels = Cell::from(term(match result.labelling {
        Labelling::SetAside => "labelling_set_aside",
        Labelling::AsStated => "labelling_as_stated",
        Labelling::WithUncertain => "labelling_with_uncertain",
    }));
    if result.labelling == all.measured {
        labels = labels.detail(term("labelling_measured"));
    }

    let rate =
        |metric: Metric| format::metric_cell(metric, figures.metrics.get(&metric), format::rate);
    let mut row = row![&figures.classifier, labels, both_classes(result.sizes)];
    row.extend(METRICS.map(rate));
    row.extend(Code::BOTH.map(|code| match verdict(figures, code) {
        None => format::absent("dash_no_direction"),
        verdict => verdict_cell(verdict),
    }));
    row
}
