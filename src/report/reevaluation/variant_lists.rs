//! Tables of single variants, with the laboratory's own columns.

use serde_json::json;

use super::review::Review;
use crate::model::acmg::{ClassChange, Classified};
use crate::model::{OldNew, Version};
use crate::report::document::{Cell, Table, Tone, row};
use crate::report::fixed::{say, term};
use crate::report::{codes, format, shown};
use crate::study::compare::{Movement, PolicyInput, Reading, Said};

const LONGEST_VARIANT: usize = 60;
const LONGEST_GENE: usize = 40;
const MOST_INPUTS: usize = 4;

/// One variant of one dataset, whose call or points changed for some classifiers.
pub(super) struct MovedVariant<'a> {
    /// That of the classifier which the laboratory relies on, or else the largest.
    pub foremost: &'a Movement,
    /// The other classifiers for which it moved.
    pub others: Vec<&'a str>,
}

/// Each variant's class as applied, and in both runs. Below its name stand its dataset and, for a
/// candidate, the policy.
pub(super) fn of_classes(review: Review<'_>, changes: &[&Movement]) -> Table {
    let rows = changes.iter().filter_map(|change| {
        let is_candidate = review.class_giver() != Some(&change.classifier);
        let classifier = if is_candidate { &change.classifier } else { "" };

        let applied = codes::class(change.applied_class?);
        let mut cells = row![name(change, &[&change.dataset, classifier]), applied];
        cells.extend(class_cells(change, change.classes?).into_array());
        Some(cells)
    });

    let table = Table::titled("class_update_list_columns").with_rows(rows);
    with_shown(table, review, changes.iter().copied())
}

/// Each variant's call and points in both runs, with its dataset and label.
pub(super) fn of_datasets(review: Review<'_>, variants: &[&MovedVariant<'_>]) -> Table {
    let rows = variants.iter().map(|variant| {
        let movement = variant.foremost;
        let mark = movement.is_set_aside().then(|| term("review_set_aside"));
        let place = row![
            name_and_class(movement),
            &movement.dataset,
            Cell::from(format::label(movement.stated)).detail(mark.unwrap_or(""))
        ];
        [place, evidence_cells(variant)].concat()
    });

    let table = Table::titled("review_look_back_columns").with_rows(rows);
    with_shown(table, review, variants.iter().map(|it| it.foremost))
}

/// The same for one watch list, which needs neither.
pub(super) fn of_watch_list(review: Review<'_>, variants: &[&MovedVariant<'_>]) -> Table {
    let rows = (variants.iter())
        .map(|it| [row![name_and_class(it.foremost)], evidence_cells(it)].concat());
    let table = Table::titled("review_watch_list_columns").with_rows(rows);
    with_shown(table, review, variants.iter().map(|it| it.foremost))
}

fn with_shown<'a>(
    table: Table,
    review: Review<'_>,
    movements: impl Iterator<Item = &'a Movement>,
) -> Table {
    let cells = movements.map(|movement| review.shown_cells(&movement.dataset, &movement.shown));
    shown::add_to(table, &review.reevaluation.show, cells)
}

/// The variant, as a list or a sentence gives it.
pub(super) fn variant(movement: &Movement) -> String {
    format::brief(&movement.variant, LONGEST_VARIANT)
}

/// With its gene and some `notes` in small print, as this column is the widest.
fn name(movement: &Movement, notes: &[&str]) -> Cell {
    let gene = format::brief(&movement.gene, LONGEST_GENE);
    Cell::from(variant(movement)).detail(in_a_row(&[&[gene.as_str()], notes].concat()))
}

fn name_and_class(movement: &Movement) -> Cell {
    let Some(change) = movement.classes.filter(|change| change.is_change()) else {
        return name(movement, &[]);
    };

    let [old, new] = [change.old.class, change.new.class].map(codes::class);
    let classes = say("class_update_from_to", json!({"old": old, "new": new}));
    name(movement, &[&classes]).tone(tone(change))
}

fn tone(change: ClassChange) -> Tone {
    change.crossing().map_or(Tone::Plain, |_| Tone::Doubtful)
}

fn in_a_row(notes: &[&str]) -> String {
    let said = notes.iter().copied().filter(|note| !note.is_empty());
    said.collect::<Vec<_>>().join(" · ")
}

fn class_cells(movement: &Movement, change: ClassChange) -> OldNew<Cell> {
    let values = values(movement);
    let cell = |classified: Classified, reading: &Reading, values: &str, mark: &str| {
        let details = in_a_row(&[&points_of(classified, reading), values, mark]);
        Cell::from(codes::class(classified.class)).detail(details)
    };

    let mark = change.by_cap_alone.then(|| term("class_update_by_cap"));
    OldNew {
        old: cell(change.old, &movement.old, &values.old, ""),
        new: cell(change.new, &movement.new, &values.new, mark.unwrap_or("")).tone(tone(change)),
    }
}

fn points_of(classified: Classified, reading: &Reading) -> String {
    let context = json!({
        "total": classified.total.to_string().replace('-', "−"),
        "is_one": classified.total.abs() == 1,
        "given": reading.points,
        "signed": reading.points.map(format::points),
        "is_capped": reading.points.is_some_and(|given| given != classified.computational),
        "counted": format::points(classified.computational),
    });
    say("class_update_points", context)
}

/// The classifier, and what it says in each run.
fn evidence_cells(variant: &MovedVariant<'_>) -> Vec<Cell> {
    let movement = variant.foremost;
    let others = say("review_also_moved", json!({"classifiers": variant.others}));
    let values = values(movement);

    row![
        Cell::from(&movement.classifier).detail(others),
        Cell::from(call_and_points(&movement.old)).detail(values.old),
        Cell::from(call_and_points(&movement.new)).detail(values.new),
    ]
}

fn call_and_points(reading: &Reading) -> String {
    let call = format::call(reading.call);
    match reading.points {
        Some(points) => format!("{call}, {}", format::points(points)),
        None => call.into(),
    }
}

/// Both are empty if neither run has a value: a consensus has no score to lack.
fn values(movement: &Movement) -> OldNew<String> {
    let Movement { old, new, .. } = movement;
    let has_own = old.value != Said::None || new.value != Said::None;
    let own = OldNew { old, new }.map(|reading| &reading.value);
    let inputs = telling_inputs(movement);

    OldNew::from_fn(|version| match read_in(version, &inputs) {
        read if read.is_empty() && has_own => in_words(own[version]),
        read => format::listed(&read, MOST_INPUTS),
    })
}

/// Those that moved or, if none did, all that the variant's rules read.
fn telling_inputs(movement: &Movement) -> Vec<&PolicyInput> {
    let is_one_sided = |input: &PolicyInput| input.values.iter().any(|(_, it)| it.is_none());
    let mut inputs = Vec::from_iter(&movement.inputs);

    if inputs.iter().any(|input| input.has_other_value()) {
        inputs.retain(|input| input.has_other_value() || is_one_sided(input));
    }
    inputs
}

fn read_in(version: Version, inputs: &[&PolicyInput]) -> Vec<String> {
    let named = |input: &&PolicyInput| {
        let value = in_words(input.values[version].as_ref()?);
        Some(format!("{}: {value}", input.predictor))
    };
    inputs.iter().filter_map(named).collect()
}

fn in_words(value: &Said) -> String {
    match value {
        Said::None => term("review_no_score").into(),
        Said::Score(score) => format::score(*score),
        Said::Category(word) => word.clone(),
    }
}
