//! Which classifier is cheapest: over the whole cost space, and in the laboratory's scenarios.

use serde_json::json;

use super::strokes;
use super::study::Validation;
use crate::model::results::{FEWEST_TO_RESAMPLE, ScenarioOutcome};
use crate::model::settings::{CostCoverage, CostSettings, Scenario, Topic};
use crate::report::cost_space::NamedSpace;
use crate::report::document::{Cell, Table, Tone, row};
use crate::report::fixed::say;
use crate::report::format;
use crate::report::section::Section;
use crate::report::writer::{Listing, Writer};
use crate::report::{Wording, codes, cost_space};

/// Adds the section on cost.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    writer.section(Section::Cost);
    writer.finding(&findings(writer.wording, study));

    let spaces = by_prominence(study);
    let (told, untold) = spaces.split_at(in_story(study).min(spaces.len()));
    cost_space::write_story(writer, told);
    scenarios_table(writer, study);
    cost_space::write_look_ups(writer, &spaces, untold, &strokes::all(study));

    method_note(writer, &study.plan.cost);
    if study.plan.classifiers().len() > 1 {
        let is_tested = study.results.cost.iter().any(cost_space::has_tested_leads);
        writer.note("cost_lead_method", json!({"tested": is_tested}));
    }
    writer.commentary(Topic::Cost);
}

fn by_prominence(study: Validation<'_>) -> Vec<NamedSpace<'_>> {
    let space_of = |dataset| study.results.cost.iter().find(|it| it.dataset == dataset);
    let datasets = study.datasets_by_prominence().into_iter();
    let spaces = datasets.filter_map(space_of);
    spaces.map(NamedSpace::of_dataset).collect()
}

/// How many datasets have their figures in the story. A second needs room beside the first.
fn in_story(study: Validation<'_>) -> usize {
    const MOST_CLASSIFIERS_TWICE: usize = 10;

    let has_room = study.plan.cost.prevalence.len() == 1
        && study.plan.classifiers().len() <= MOST_CLASSIFIERS_TWICE;
    let most = if has_room { 2 } else { 1 };
    study.foremost_datasets().len().clamp(1, most)
}

fn findings(wording: &Wording<'_>, study: Validation<'_>) -> Vec<String> {
    let datasets = study.foremost_datasets().into_iter();
    datasets
        .filter_map(|dataset| finding(wording, study, dataset))
        .collect()
}

/// Whether any classifier is clearly the cheapest in the largest share of a dataset's cost space.
pub(super) fn finding(
    wording: &Wording<'_>,
    study: Validation<'_>,
    dataset: &str,
) -> Option<String> {
    let mut spaces = study.results.cost.iter();
    let space = spaces.find(|space| space.dataset == dataset)?;
    cost_space::finding(wording, NamedSpace::of_dataset(space))
}

fn scenarios_table(writer: &mut Writer<'_>, study: Validation<'_>) {
    let mut rows = Vec::new();
    for space in &study.results.cost {
        for (scenario, outcome) in study.plan.cost.scenario.iter().zip(&space.scenarios) {
            rows.push(scenario_row(&space.dataset, scenario, outcome));
        }
    }

    let table = Table::titled("cost_scenarios_columns").with_rows(rows);
    writer.table(Listing::new("scenarios_caption", table).whole_in("tables/cost_scenarios.csv"));
}

fn scenario_row(dataset: &str, scenario: &Scenario, outcome: &ScenarioOutcome) -> Vec<Cell> {
    let margin = match outcome.margin {
        Some(margin) => Cell::from(format::ratio(margin))
            .detail(outcome.runner_up.as_deref().unwrap_or_default()),
        None => format::absent("dash_no_runner_up"),
    };
    let holds = match outcome.holds {
        Some(holds) => format::percent(holds).into(),
        None => format::absent("dash_not_resampled"),
    };
    row![
        scenario_cell(scenario),
        dataset,
        winner_cell(outcome),
        format::maybe(outcome.cost, format::ratio),
        margin,
        holds,
        trivial_policy_cell(outcome),
    ]
}

/// A scenario's name, above its prevalence and costs.
fn scenario_cell(scenario: &Scenario) -> Cell {
    let context = json!({
        "prevalence": format::exact_percent(scenario.prevalence),
        "false_negative": scenario.false_negative.to_string(),
        "false_positive": scenario.false_positive.to_string(),
        "no_call": scenario.no_call.to_string(),
    });
    Cell::from(&scenario.name).detail(say("cost_scenario_prices", context))
}

/// The classifier that is clearly the cheapest, or those that are level.
fn winner_cell(outcome: &ScenarioOutcome) -> Cell {
    let cell = cost_space::lead_cell(outcome.lead.as_ref());
    match outcome.lead {
        Some(_) => cell,
        None => cell.detail(say("lead_estimate", json!({"names": outcome.winners}))),
    }
}

/// The cost of doing without a predictor, marked if no classifier is cheaper.
fn trivial_policy_cell(outcome: &ScenarioOutcome) -> Cell {
    let cost = format::ratio(outcome.trivial_cost);
    let cell = if outcome.beats_trivial() {
        Cell::from(cost)
    } else {
        Cell::from(say("cost_scenario_not_beaten", json!({"cost": cost}))).tone(Tone::Bad)
    };
    cell.detail(codes::trivial_policy(outcome.trivial_policy))
}

fn method_note(writer: &mut Writer<'_>, settings: &CostSettings) {
    let context = json!({
        "pooled": settings.coverage == CostCoverage::Pooled,
        "resamples": settings.resamples,
        "fewest": FEWEST_TO_RESAMPLE,
    });
    writer.note("cost_method", context);
}
