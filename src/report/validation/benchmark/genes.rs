//! The intervals that hold for other genes, and what the usual ones mean.

use serde_json::json;

use crate::model::metric::Metric;
use crate::model::results::AcrossGenes;
use crate::report::document::{Cell, Table, row};
use crate::report::format;
use crate::report::validation::study::Validation;
use crate::report::writer::{Listing, Shows, Writer};
use crate::stats::clustered::FEWEST_CLUSTERS;

/// Adds the note, and the table if any dataset has enough genes.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    let Some(all) = &study.results.across_genes else {
        return;
    };

    let context = json!({"shown": !all.is_empty(), "genes": FEWEST_CLUSTERS});
    writer.note("genes_meaning", context);

    let table = Table::titled("genes_columns").with_rows(all.iter().map(genes_row));
    writer.backing(Shows::AcrossGenes, &[]);
    writer.look_up("look_up_across_genes", |writer| {
        writer
            .table(Listing::new("genes_caption", table).whole_in("tables/metrics_across_genes.csv"))
    });
}

fn genes_row(across: &AcrossGenes) -> Vec<Cell> {
    let rates = [Metric::Sensitivity, Metric::Specificity].map(|metric| {
        let estimate = across.metrics.get(&metric).cloned().unwrap_or_default();
        format::line_cell(&estimate, format::rate)
    });

    let mut row = row![&across.dataset, &across.classifier];
    row.extend(rates);
    row
}
