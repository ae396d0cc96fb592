//! The variants to review, each with the laboratory's own columns.

use serde_json::json;

use crate::model::acmg::{Classified, StatedLabel};
use crate::model::dataset::{Dataset, Disagreement};
use crate::report::document::{Cell, Table, Tone, row};
use crate::report::fixed::{say, term};
use crate::report::validation::annex::variant_rows;
use crate::report::validation::study::Validation;
use crate::report::writer::{Listing, Writer};
use crate::report::{codes, format, shown};
use crate::study::renewal::{self, Renewal, Renewed};

/// The rows of a list of variants that were left out.
const MOST_LEFT_OUT: usize = 16;

/// One row of a list, before the laboratory's columns.
struct VariantLine<'a> {
    dataset: &'a Dataset,
    variant: usize,
    /// After the variant's name.
    cells: Vec<Cell>,
}

/// The variants whose class one policy changes, of which the PDF has the first so many.
pub(super) fn changes(
    writer: &mut Writer<'_>,
    study: Validation<'_>,
    renewal: &Renewal<'_>,
    most: usize,
) {
    let dataset = renewal.dataset;
    let changes = renewal::changes(renewal.against_applied());
    let first = |rows: usize| {
        let lines = changes.iter().take(rows).map(|it| change_line(dataset, it));
        table(study, "classes_list_columns", lines.collect())
    };

    writer.table(
        Listing::new("classes_list_caption", first(most))
            .context(json!({"dataset": dataset.name(), "policy": renewal.policy.name}))
            .whole_in("tables/reclassification.csv")
            .out_of(changes.len())
            .on_screen(|| first(usize::MAX)),
    );
}

/// The variants that the policy in use does not score, and whose class depends on PP3 or BP4.
pub(super) fn unscored(writer: &mut Writer<'_>, study: Validation<'_>) {
    let Some(policy) = study.plan.policy_in_use() else {
        return;
    };

    let mut all = Vec::new();
    for dataset in study.datasets.iter().filter(|it| it.codes.is_some()) {
        let changes = renewal::changes(Renewal::new(study.plan, dataset, policy).unscored());
        all.extend(changes.into_iter().map(|renewed| (dataset, renewed)));
    }
    all.sort_by_key(|(_, renewed)| renewed.change.crossing().is_none());

    let first = |rows: usize| {
        let listed = all.iter().take(rows);
        let lines = listed.map(|(dataset, renewed)| change_line(dataset, renewed));
        table(study, "classes_unscored_columns", lines.collect())
    };
    writer.table(
        Listing::new("classes_unscored_caption", first(MOST_LEFT_OUT))
            .context(json!({"policy": policy.name}))
            .whole_in("tables/unscored_classes.csv")
            .out_of(all.len())
            .on_screen(|| first(usize::MAX)),
    );
}

/// The variants whose codes do not give their label, or differ between rows.
pub(super) fn disagreements(writer: &mut Writer<'_>, study: Validation<'_>) {
    let all = || {
        study.datasets.iter().flat_map(|dataset| {
            let found = dataset.disagreements(study.plan.classification);
            found.map(move |disagreement| (dataset, disagreement))
        })
    };

    let first = |rows: usize| {
        let listed = all().take(rows);
        let lines = listed.map(|(dataset, disagreement)| disagreement_line(dataset, disagreement));
        table(study, "classes_disagreements_columns", lines.collect())
    };
    writer.table(
        Listing::new("classes_disagreements_caption", first(MOST_LEFT_OUT))
            .whole_in("tables/code_disagreements.csv")
            .out_of(all().count())
            .on_screen(|| first(usize::MAX)),
    );
}

fn change_line<'a>(dataset: &'a Dataset, renewed: &Renewed) -> VariantLine<'a> {
    let change = renewed.change;
    let tone = change.crossing().map_or(Tone::Plain, |_| Tone::Doubtful);
    let points = json!({
        "old": format::points(change.old.computational),
        "new": format::points(change.new.computational),
    });
    let cap = if change.by_cap_alone {
        term("classes_by_cap")
    } else {
        ""
    };

    VariantLine {
        dataset,
        variant: renewed.variant,
        cells: vec![
            class_cell(change.old),
            class_cell(change.new).tone(tone),
            Cell::from(say("classes_points_change", points)).detail(cap),
        ],
    }
}

fn disagreement_line(dataset: &Dataset, disagreement: Disagreement) -> VariantLine<'_> {
    let stated = term(match disagreement.stated {
        StatedLabel::Unstated => "stated_none",
        StatedLabel::Pathogenic => "stated_pathogenic",
        StatedLabel::Benign => "stated_benign",
        StatedLabel::Uncertain => "stated_uncertain",
        StatedLabel::Conflicting => "stated_conflicting",
    });
    let given = disagreement.applied.map(class_cell);

    VariantLine {
        dataset,
        variant: disagreement.variant,
        cells: row![stated, given.unwrap_or(term("classes_rows_differ").into())],
    }
}

fn class_cell(classified: Classified) -> Cell {
    let context = json!({"points": points(classified.total), "size": classified.total.abs()});
    let name = format::capitalised(codes::class(classified.class));
    Cell::from(name).detail(say("classes_total", context))
}

/// A total of points, with a true minus sign.
pub(super) fn points(total: i16) -> String {
    format::fixed(total.into(), 0)
}

/// `columns` is the fixed block of the table's own titles. Curation kept these variants, so each
/// has passed the filters.
fn table(study: Validation<'_>, columns: &str, lines: Vec<VariantLine<'_>>) -> Table {
    let show = &Dataset::shown_names(study.datasets);
    let cells = lines.iter();
    let cells = cells.map(|line| study.shown_cells(line.dataset, show, line.variant));

    let rows = lines.iter().map(|line| {
        let mut row = vec![name_cell(study, line)];
        row.extend_from_slice(&line.cells);
        row
    });
    shown::add_to(Table::titled(columns).with_rows(rows), show, cells)
}

/// Below the name stand its gene, unless the name has it, and its dataset, if there are several.
fn name_cell(study: Validation<'_>, line: &VariantLine<'_>) -> Cell {
    let id = variant_rows::id(line.dataset, line.variant);
    let gene = variant_rows::gene(line.dataset, line.variant);

    let mut details = Vec::new();
    if gene != format::DASH && !id.contains(&gene) {
        details.push(gene.as_str());
    }
    if study.datasets.len() > 1 {
        details.push(line.dataset.name());
    }
    Cell::from(&id).detail(details.join(" · "))
}
