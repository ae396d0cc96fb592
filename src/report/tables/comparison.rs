//! The tables of a re-evaluation that list what changed: calls, the cohort, settings and the trend.

use serde::Serialize;

use super::data_table::DataTable;
use super::datum::Datum;
use crate::model::results::{SettingChange, TrendPoint};
use crate::model::spelling::name_of;
use crate::model::{Label, Version};
use crate::study::compare::{Movement, PolicyInput, Reevaluation, Said, VALUE_SEPARATOR};

/// A variant whose call or points changed, for one classifier.
#[derive(Default, Serialize)]
struct MovementRow<'a> {
    dataset: &'a str,
    classifier: &'a str,
    variant: &'a str,
    /// In the new run.
    label: &'a str,
    old_score: Datum<'a>,
    new_score: Datum<'a>,
    old_call: &'a str,
    new_call: &'a str,
    old_points: Option<i8>,
    new_points: Option<i8>,
    gene: &'a str,
    /// Only for the classifier that decides the variants to review.
    old_class: Option<&'a str>,
    new_class: Option<&'a str>,
    /// What a policy reads, such as `REVEL=0.61; SpliceAI=`.
    old_inputs: Option<String>,
    new_inputs: Option<String>,
    /// The `label` before any setting aside.
    stated_label: &'a str,
}

/// `changes.csv`.
pub fn changes(reevaluation: &Reevaluation) -> DataTable<'_> {
    let movements = &reevaluation.movements;
    let rows = movements.iter().map(|movement| MovementRow {
        dataset: &movement.dataset,
        classifier: &movement.classifier,
        variant: &movement.variant,
        label: movement.label.name(),
        old_score: score_or_word(&movement.old.value),
        new_score: score_or_word(&movement.new.value),
        old_call: movement.old.call.name(),
        new_call: movement.new.call.name(),
        old_points: movement.old.points,
        new_points: movement.new.points,
        gene: &movement.gene,
        old_class: movement.classes.map(|change| change.old.class.name()),
        new_class: movement.classes.map(|change| change.new.class.name()),
        old_inputs: inputs(movement, Version::Old),
        new_inputs: inputs(movement, Version::New),
        stated_label: movement.stated.name(),
    });
    DataTable::new("changes", rows).with_shown(&reevaluation.show, |row| {
        movements[row].shown.iter().map(String::as_str)
    })
}

fn inputs(movement: &Movement, version: Version) -> Option<String> {
    let spelt = |input: &PolicyInput| {
        let value = match input.values[version].as_ref()? {
            Said::None => String::new(),
            Said::Score(score) => score.to_string(),
            Said::Category(word) => word.clone(),
        };
        Some(format!("{}={value}", input.predictor))
    };

    let read: Vec<String> = movement.inputs.iter().filter_map(spelt).collect();
    (!read.is_empty()).then(|| read.join(VALUE_SEPARATOR))
}

fn score_or_word(value: &Said) -> Datum<'_> {
    match value {
        Said::None => Datum::Empty,
        Said::Score(score) => Datum::Number(*score),
        Said::Category(word) => Datum::Text(word),
    }
}

/// A variant that was added, removed, relabelled, or set aside in one run only.
#[derive(Default, Serialize)]
struct CohortChangeRow<'a> {
    dataset: &'a str,
    variant: &'a str,
    change: String,
    old_label: Option<&'a str>,
    new_label: Option<&'a str>,
}

/// `cohort_changes.csv`.
pub fn cohort_changes(reevaluation: &Reevaluation) -> DataTable<'_> {
    let changes = &reevaluation.cohort_changes;
    let rows = changes.iter().map(|change| CohortChangeRow {
        dataset: &change.dataset,
        variant: &change.variant,
        change: name_of(change.kind),
        old_label: change.old_label.map(Label::name),
        new_label: change.new_label.map(Label::name),
    });
    DataTable::new("cohort_changes", rows).with_shown(&reevaluation.show, |row| {
        changes[row].shown.iter().map(String::as_str)
    })
}

/// One setting that differs between the two plans.
#[derive(Default, Serialize)]
struct SettingChangeRow<'a> {
    subject: String,
    name: &'a str,
    /// Empty when the whole subject is on one side only.
    setting: &'a str,
    old: Option<&'a str>,
    new: Option<&'a str>,
}

/// `setting_changes.csv`.
pub fn setting_changes(changes: &[SettingChange]) -> DataTable<'_> {
    let rows = changes.iter().map(|change| SettingChangeRow {
        subject: name_of(change.subject),
        name: &change.name,
        setting: &change.setting,
        old: change.old.as_deref(),
        new: change.new.as_deref(),
    });
    DataTable::new("setting_changes", rows)
}

/// One run's own figure, on its own variants.
#[derive(Default, Serialize)]
struct TrendRow<'a> {
    /// Counted from 1, oldest first.
    run: usize,
    dataset: &'a str,
    classifier: &'a str,
    metric: String,
    estimate: Option<f64>,
    lower: Option<f64>,
    upper: Option<f64>,
    /// The predictor's.
    version: Option<&'a str>,
    variants: usize,
}

/// `trend.csv`.
pub fn trend(points: &[TrendPoint]) -> DataTable<'_> {
    let rows = points.iter().map(|point| TrendRow {
        run: point.run,
        dataset: &point.dataset,
        classifier: &point.classifier,
        metric: point.metric.name(),
        estimate: point.estimate.value,
        lower: point.estimate.lower,
        upper: point.estimate.upper,
        version: point.version.as_deref(),
        variants: point.variants,
    });
    DataTable::new("trend", rows)
}
