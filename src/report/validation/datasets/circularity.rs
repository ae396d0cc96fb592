//! How much of each result could come from knowing a variant's gene alone.

use serde_json::json;

use crate::model::metric::Metric;
use crate::model::results::{Circularity, Estimate, GeneEffects, WithinGenes};
use crate::report::document::{Cell, Role, Table, row};
use crate::report::format;
use crate::report::validation::ranking;
use crate::report::validation::study::Validation;
use crate::report::writer::{Listing, Writer};

const MOST_CLASSIFIERS: usize = 12;
const MOST_ROWS: usize = 48;

const CHANCE_AUC: f64 = 0.5;

/// Adds the checks on genes.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    writer.heading("circularity_heading");
    for Circularity { dataset, genes } in &study.results.circularity {
        match genes {
            Some(effects) => gene_only_text(writer, dataset, effects),
            None => writer.text("no_genes", json!({"dataset": dataset})),
        }
    }
    writer.look_up("look_up_circularity", |writer| {
        within_genes_table(writer, study)
    });
}

fn gene_only_text(writer: &mut Writer<'_>, dataset: &str, effects: &GeneEffects) {
    let auc = &effects.gene_only_auc;
    let context = json!({
        "dataset": dataset,
        "genes": effects.genes,
        "auc": format::inline(auc, format::rate),
        "below_chance": auc.value.is_some_and(|auc| auc < CHANCE_AUC),
        "variants": effects.gene_only_variants,
        "mixed": effects.mixed_genes,
        "pathogenic": effects.mixed_variants.pathogenic,
        "benign": effects.mixed_variants.benign,
    });
    writer.paragraph(
        Role::Body,
        writer
            .wording
            .say_of_figures("gene_only", "gene_only_in_part", context),
    );
}

fn within_genes_table(writer: &mut Writer<'_>, study: Validation<'_>) {
    let shown = ranking::leading(study, &study.plan.classifiers(), MOST_CLASSIFIERS);

    let mut rows = Vec::new();
    let mut total = 0;
    for Circularity { dataset, genes } in &study.results.circularity {
        let Some(effects) = genes else { continue };
        total += effects.classifiers.len();
        for within in &effects.classifiers {
            if shown.contains(&within.classifier.as_str()) {
                rows.push(within_genes_row(study, dataset, within));
            }
        }
    }

    let table = Table::titled("datasets_circularity_columns").with_rows(rows);
    writer.table(
        Listing::new("circularity_caption", table)
            .whole_in("tables/circularity.csv")
            .at_most(MOST_ROWS)
            .out_of(total),
    );
}

fn within_genes_row(study: Validation<'_>, dataset: &str, within: &WithinGenes) -> Vec<Cell> {
    let auc =
        |estimate: Option<&Estimate>| format::metric_cell(Metric::Auc, estimate, format::rate);
    let mixed = |metric| format::metric_cell(metric, within.mixed.get(&metric), format::rate);
    row![
        dataset,
        &within.classifier,
        auc(study.estimate(dataset, &within.classifier, Metric::Auc)),
        auc(within.clustered_auc.as_ref()),
        mixed(Metric::Auc),
        mixed(Metric::Sensitivity),
        mixed(Metric::Specificity),
    ]
}
