//! The tables that list variants by what their ACMG codes give.

use serde::Serialize;

use super::data_table::DataTable;
use super::datum::Datum;
use super::shown::{ShownColumns, VariantPlace};
use crate::model::acmg::ClassChange;
use crate::model::dataset::Dataset;
use crate::model::settings::Plan;
use crate::study::renewal::{self, Renewal, Renewed};

/// The columns before the laboratory's own. The points are those of PP3 and BP4.
const FIRST_COLUMNS: [&str; 7] = [
    "dataset",
    "policy",
    "variant",
    "old_points",
    "new_points",
    "old_class",
    "new_class",
];
/// The columns after them.
const LAST_COLUMNS: [&str; 3] = ["old_total", "new_total", "by_cap_alone"];

/// A variant whose class changes.
struct ListedChange<'a> {
    place: VariantPlace,
    policy: &'a str,
    change: ClassChange,
}

/// `reclassification.csv`, `candidate_reclassification.csv` and `unscored_classes.csv`.
pub fn of_policies<'a>(plan: &'a Plan, datasets: &'a [Dataset]) -> [DataTable<'a>; 3] {
    let (mut from_applied, mut from_in_use, mut unscored) = (Vec::new(), Vec::new(), Vec::new());
    for (position, dataset) in datasets.iter().enumerate() {
        let renewals = Renewal::each(plan, dataset);
        for renewal in &renewals {
            from_applied.extend(listed(position, renewal, renewal.against_applied()));
            unscored.extend(listed(position, renewal, renewal.unscored()));
        }
        for candidate in renewals.iter().skip(1) {
            let variants = candidate.against_policy(&renewals[0]);
            from_in_use.extend(listed(position, candidate, variants));
        }
    }

    [
        changes_table("reclassification", datasets, from_applied),
        changes_table("candidate_reclassification", datasets, from_in_use),
        changes_table("unscored_classes", datasets, unscored),
    ]
}

fn listed<'a>(
    dataset: usize,
    renewal: &Renewal<'a>,
    variants: impl Iterator<Item = Renewed>,
) -> Vec<ListedChange<'a>> {
    let list = |Renewed { variant, change }| ListedChange {
        place: VariantPlace { dataset, variant },
        policy: &renewal.policy.name,
        change,
    };
    renewal::changes(variants).into_iter().map(list).collect()
}

fn changes_table<'a>(
    name: &'static str,
    datasets: &'a [Dataset],
    rows: Vec<ListedChange<'a>>,
) -> DataTable<'a> {
    let shown = ShownColumns::of(datasets);
    let header = shown.between(&FIRST_COLUMNS, &LAST_COLUMNS);

    DataTable::on_demand(name, header, rows.len(), move |row, visit| {
        let ListedChange {
            place,
            policy,
            change,
        } = rows[row];
        let (dataset, ClassChange { old, new, .. }) = (&datasets[place.dataset], change);

        let first: [Datum<'_>; FIRST_COLUMNS.len()] = [
            dataset.name().into(),
            policy.into(),
            dataset.ids.get(place.variant).into(),
            f64::from(old.computational).into(),
            f64::from(new.computational).into(),
            old.class.name().into(),
            new.class.name().into(),
        ];
        let last: [Datum<'_>; LAST_COLUMNS.len()] = [
            f64::from(old.total).into(),
            f64::from(new.total).into(),
            Datum::Boolean(change.by_cap_alone),
        ];
        let cells = first.into_iter().chain(shown.cells(place)).chain(last);
        cells.for_each(visit);
    })
}

/// A variant whose codes do not give its label, or whose rows give different codes.
#[derive(Default, Serialize)]
struct DisagreementRow<'a> {
    dataset: &'a str,
    variant: &'a str,
    reason: &'a str,
    stated_label: &'a str,
    points: Option<f64>,
    class: Option<&'a str>,
}

/// `code_disagreements.csv`.
pub fn disagreements<'a>(plan: &Plan, datasets: &'a [Dataset]) -> DataTable<'a> {
    let (mut rows, mut places) = (Vec::new(), Vec::new());
    for (position, dataset) in datasets.iter().enumerate() {
        for doubt in dataset.disagreements(plan.classification) {
            let variant = doubt.variant;
            places.push(VariantPlace {
                dataset: position,
                variant,
            });
            rows.push(DisagreementRow {
                dataset: dataset.name(),
                variant: dataset.ids.get(variant),
                reason: doubt.applied.map_or("rows_differ", |_| "codes_disagree"),
                stated_label: doubt.stated.name(),
                points: doubt.applied.map(|applied| applied.total.into()),
                class: doubt.applied.map(|applied| applied.class.name()),
            });
        }
    }

    let table = DataTable::new("code_disagreements", rows);
    ShownColumns::of(datasets).add_to(table, move |row| Some(places[row]))
}
