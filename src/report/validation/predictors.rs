//! Each predictor's version and rule, and what it draws on.

use serde_json::json;

use super::policies;
use super::sources_figure::{self, DATA_KINDS};
use crate::model::settings::{DataKind, Features, Plan, Predictor, Topic};
use crate::model::spelling::name_of;
use crate::report::document::{Cell, Table, Tone, row};
use crate::report::fixed::{say, term};
use crate::report::format::{self, stated};
use crate::report::section::Section;
use crate::report::writer::{Listing, Writer};
use crate::report::{Wording, warnings};

const MOST_DEPENDENTS: usize = 12;

/// A predictor that takes in the scores of others in the study.
struct Dependent<'a> {
    name: &'a str,
    inputs: Vec<&'a str>,
}

/// Adds the section on the predictors.
pub(super) fn write(writer: &mut Writer<'_>, plan: &Plan) {
    let dependents = dependents(plan);
    writer.section(Section::Predictors);
    writer.finding(&[finding(writer.wording, plan, &dependents)]);

    rules_table(writer, plan);

    writer.look_up("look_up_consensus_rules", |writer| {
        consensus_table(writer, plan)
    });

    sources_figure::write(writer, plan);
    writer.look_up("look_up_sources", |writer| sources_table(writer, plan));
    unknown_sources(writer, plan);
    writer.list(shared_inputs(writer.wording, &dependents));
    double_counting_warning(writer, plan);
    policies::write(writer, plan);
    writer.commentary(Topic::Predictors);
}

fn dependents(plan: &Plan) -> Vec<Dependent<'_>> {
    let mut dependents = Vec::new();
    for predictor in &plan.predictors {
        let others = plan.predictors.iter();
        let inputs: Vec<&str> = others
            .filter(|other| takes_in(predictor, other))
            .map(|other| other.name.as_str())
            .collect();

        if !inputs.is_empty() {
            let name = &predictor.name;
            dependents.push(Dependent { name, inputs });
        }
    }
    dependents
}

/// Whether `other` is among a predictor's inputs, by its name or by its preset.
fn takes_in(predictor: &Predictor, other: &Predictor) -> bool {
    let mut inputs = predictor.features.inputs.iter();
    inputs.any(|input| *input == other.name || Some(input) == other.preset.as_ref())
}

fn finding(wording: &Wording<'_>, plan: &Plan, dependents: &[Dependent<'_>]) -> String {
    let names: Vec<&str> = dependents.iter().map(|dependent| dependent.name).collect();
    let context = json!({
        "predictors": plan.predictors.len(),
        "rules": plan.consensus.len(),
        "policies": plan.policies.len(),
    "dependent": names,
    });
    wording.say("predictors_finding", context)
}

fn rules_table(writer: &mut Writer<'_>, plan: &Plan) {
    let rows = plan.predictors.iter().map(rule_row);
    let table = Table::titled("predictors_columns").with_rows(rows);
    writer.table(Listing::new("predictors_caption", table).uncut());
}

fn rule_row(predictor: &Predictor) -> Vec<Cell> {
    let mut columns = predictor.columns.clone();
    columns.dedup();

    let rule = format::rule(&predictor.rule);
    let mut benign = Cell::from(rule.benign);
    if !rule.no_call.is_empty() {
        benign = benign.detail(say("predictors_no_call", json!({"values": rule.no_call})));
    }

    row![
        &predictor.name,
        stated(&predictor.version),
        columns.join(", "),
        rule.pathogenic,
        benign,
        stated(&predictor.rule_source),
    ]
}

fn consensus_table(writer: &mut Writer<'_>, plan: &Plan) {
    let rows = plan.consensus.iter().map(|consensus| {
        let members = consensus.members.join(", ");
        row![&consensus.name, name_of(consensus.rule), members]
    });
    let table = Table::titled("predictors_consensus_columns").with_rows(rows);
    writer.table(Listing::new("consensus_rules_caption", table).uncut());
}

/// The kinds of data behind each predictor for which some source states them.
fn sources_table(writer: &mut Writer<'_>, plan: &Plan) {
    let mut rows = Vec::new();
    for Predictor { name, features, .. } in &plan.predictors {
        if let Some(source) = &features.source {
            let mut row = row![name];
            row.extend(DATA_KINDS.map(|(kind, _)| draws_on_cell(features, kind)));
            row.push(Cell::default().detail(source));
            rows.push(row);
        }
    }

    let table = Table::titled("predictors_name_column")
        .with_words(DATA_KINDS.map(|(_, title)| term(title)))
        .with_columns("predictors_source_column")
        .with_rows(rows);
    writer.table(Listing::new("sources_caption", table).whole_in("record/settings.json"));
}

fn draws_on_cell(features: &Features, kind: DataKind) -> Cell {
    if features.draws_on.contains(&kind) {
        term("validation_yes").into()
    } else if features.lacks.contains(&kind) {
        term("validation_no").into()
    } else {
        Cell::default().detail(format::not_stated())
    }
}

fn unknown_sources(writer: &mut Writer<'_>, plan: &Plan) {
    let predictors = plan.predictors.iter();
    let unknown: Vec<&String> = predictors
        .filter(|predictor| predictor.features.source.is_none())
        .map(|predictor| &predictor.name)
        .collect();

    if !unknown.is_empty() {
        writer.text("sources_unknown", json!({"predictors": unknown}));
    }
}

fn shared_inputs(wording: &Wording<'_>, dependents: &[Dependent<'_>]) -> Vec<String> {
    let shown = dependents.iter().take(MOST_DEPENDENTS);
    shown
        .map(|dependent| json!({"predictor": dependent.name, "inputs": dependent.inputs}))
        .map(|context| wording.say("shared_inputs", context))
        .collect()
}

fn double_counting_warning(writer: &mut Writer<'_>, plan: &Plan) {
    let predictors = warnings::using_frequency(plan);
    if !predictors.is_empty() {
        let text = say("warn_double_counting", json!({"predictors": predictors}));
        writer.callout(Tone::Doubtful, term("predictors_warning_title"), text);
    }
}
