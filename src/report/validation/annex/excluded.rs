//! The variants that the metrics leave out, each with the reason.

use serde_json::json;

use super::variant_rows::{self, VARIANTS_FILE};
use crate::model::Label;
use crate::model::dataset::{Dataset, FlowStep, Step};
use crate::report::document::{Cell, Table, row};
use crate::report::validation::study::Validation;
use crate::report::writer::{Listing, Writer};
use crate::report::{codes, format, shown};

const MOST_ROWS: usize = 16;

/// One table for all the datasets. Variants that did not get past the filters are only counted.
pub(super) fn table(writer: &mut Writer<'_>, study: Validation<'_>) {
    let mut excluded = Vec::new();
    for dataset in study.datasets {
        let variants = (0..dataset.size()).filter(|variant| dataset.exclusions[*variant].is_some());
        excluded.extend(variants.map(|variant| ExcludedVariant { dataset, variant }));
    }

    let all = excluded.len();
    excluded.retain(|excluded| excluded.dataset.passed_filters(excluded.variant));

    // Those that someone may need to mend come first.
    excluded.sort_by_key(|variant| {
        let is_unlabelled = variant.label() == Label::Unlabelled;
        (!variant.has_conflicting_labels(), is_unlabelled)
    });

    let table = listed(study, &excluded[..excluded.len().min(MOST_ROWS)]);
    writer.table(
        Listing::new("excluded_caption", table)
            .whole_in(VARIANTS_FILE)
            .out_of(excluded.len())
            .on_screen(|| listed(study, &excluded)),
    );
    if excluded.len() < all {
        let context = json!({"count": all - excluded.len(), "source": VARIANTS_FILE});
        writer.note("variants_only_counted", context);
    }
}

fn listed(study: Validation<'_>, excluded: &[ExcludedVariant<'_>]) -> Table {
    let listed = excluded.iter();
    let rows = listed.clone().map(ExcludedVariant::row);
    let table = Table::titled("variants_excluded_columns").with_rows(rows);

    let show = &Dataset::shown_names(study.datasets);
    let cells = listed.map(|listed| study.shown_cells(listed.dataset, show, listed.variant));
    shown::add_to(table, show, cells)
}

/// A variant at which [`Dataset::exclusion`] gives a step.
struct ExcludedVariant<'a> {
    dataset: &'a Dataset,
    variant: usize,
}

impl ExcludedVariant<'_> {
    fn label(&self) -> Label {
        self.dataset.labels[self.variant]
    }

    fn step(&self) -> Option<&FlowStep> {
        self.dataset.exclusion(self.variant)
    }

    fn has_conflicting_labels(&self) -> bool {
        self.step().map(FlowStep::step) == Some(Step::Conflict)
    }

    fn row(&self) -> Vec<Cell> {
        let reason = self.step().map(|step| codes::reason(&step.reason));
        row![
            self.dataset.name(),
            variant_rows::id(self.dataset, self.variant),
            format::label(self.label()),
            reason.unwrap_or_default(),
        ]
    }
}
