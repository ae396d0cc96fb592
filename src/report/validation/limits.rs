//! Every warning, and the calls that could easily have gone the other way.

use serde_json::json;

use super::ranking;
use super::study::Validation;
use crate::model::dataset::ScoreChoices;
use crate::model::results::{Borderline, NEAR};
use crate::model::settings::Topic;
use crate::report::document::{Cell, Table, row};
use crate::report::section::Section;
use crate::report::writer::{Listing, Writer};
use crate::report::{Wording, format, warnings};

const MOST_PREDICTORS: usize = 12;
const MOST_THRESHOLDS: usize = 40;

/// Adds the section on limits.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    let warnings = warnings::all(study.plan, study.results);
    writer.section(Section::Limits);
    writer.finding(&[finding(writer.wording, study, warnings.len())]);

    writer.list(warnings.iter().map(|warning| warning.text()).collect());
    let context = json!({"simulated": study.plan.simulated()});
    writer.text("standing_limits", context);

    writer.look_up("look_up_borderline", |writer| {
        borderline_table(writer, study)
    });
    writer.look_up("look_up_choices", |writer| {
        score_choices_table(writer, study)
    });
    writer.commentary(Topic::Limits);
}

fn finding(wording: &Wording<'_>, study: Validation<'_>, warnings: usize) -> String {
    let most = most_crowded(study).map(|crowded| {
json!({ "predictor": crowded.predictor, "dataset": crowded.dataset, "of_policy": crowded.policy.is_some(), "share": format::percent(share_near(crowded)) })
});
    wording.say(
        "limits_finding",
        json!({"warnings": warnings, "most": most}),
    )
}

/// The threshold with the largest share of scores near it, unless no score is near any. With a
/// policy in use, only its own count.
fn most_crowded(study: Validation<'_>) -> Option<&Borderline> {
    let has_policy = study.plan.policy_in_use().is_some();
    let thresholds = study
        .results
        .borderline
        .iter()
        .filter(|it| it.policy.is_some() == has_policy);
    let crowded = ranking::highest(thresholds, |threshold| Some(share_near(threshold)))?;
    (crowded.near.total() > 0).then_some(crowded)
}

fn share_near(borderline: &Borderline) -> f64 {
    borderline.near.total() as f64 / borderline.scored.max(1) as f64
}

fn borderline_table(writer: &mut Writer<'_>, study: Validation<'_>) {
    let thresholds = &study.results.borderline;
    let mut shown = ranking::leading(study, &study.scored_predictors(), MOST_PREDICTORS);
    shown.extend(most_crowded(study).map(|crowded| crowded.predictor.as_str()));
    let of_policy = thresholds
        .iter()
        .filter(|borderline| borderline.policy.is_some());
    let of_predictors = thresholds.iter().filter(|borderline| {
        borderline.policy.is_none() && shown.contains(&borderline.predictor.as_str())
    });
    let rows = of_policy.chain(of_predictors).map(borderline_row);

    let table = Table::titled("limits_borderline_columns").with_rows(rows);
    writer.table(
        Listing::new("borderline_caption", table)
            .context(json!({"near": format::exact_percent(NEAR)}))
            .whole_in("tables/borderline.csv")
            .at_most(MOST_THRESHOLDS)
            .out_of(thresholds.len()),
    );
}

fn borderline_row(borderline: &Borderline) -> Vec<Cell> {
    row![
        &borderline.dataset,
        Cell::from(&borderline.predictor).detail(borderline.policy.as_deref().unwrap_or_default()),
        format::threshold(borderline.threshold),
        format!("±\u{a0}{}", format::ratio(borderline.distance)),
        format::count(borderline.near.pathogenic),
        format::count(borderline.near.benign),
        format::percent(share_near(borderline)),
    ]
}

/// The predictors whose value for some variant was a matter of choice, or that there are none.
fn score_choices_table(writer: &mut Writer<'_>, study: Validation<'_>) {
    let mut rows = Vec::new();
    for account in &study.results.datasets {
        for (predictor, choices) in study.plan.predictors.iter().zip(&account.scores) {
            if *choices != ScoreChoices::default() {
                rows.push(score_choices_row(
                    &account.dataset,
                    &predictor.name,
                    choices,
                ));
            }
        }
    }

    if rows.is_empty() {
        writer.text("no_spread", json!({}));
    } else {
        let table = Table::titled("limits_choices_columns").with_rows(rows);
        writer.table(Listing::new("spread_caption", table).whole_in("tables/score_choices.csv"));
    }
}

fn score_choices_row(dataset: &str, predictor: &str, choices: &ScoreChoices) -> Vec<Cell> {
    row![
        dataset,
        predictor,
        format::count(choices.spread),
        format::count(choices.decided_by_transcript),
        format::count(choices.decided_by_several_scores),
        format::count(choices.lost_to_transcript),
        format::count(choices.taken_by_fallback),
    ]
}
