//! What was tested, and on what.

use serde_json::json;

use super::room::Room;
use crate::model::settings::Predictor;
use crate::report::fixed::{say, term};
use crate::report::format::{self, stated};
use crate::report::validation::study::Validation;
use crate::report::validation::{policies, ranking};
use crate::report::writer::Writer;

/// With more predictors than this, only those in question have their rule beside them.
const MOST_RULES: usize = 2;

/// Adds the purpose of the study, its tools and its datasets.
pub fn write(writer: &mut Writer<'_>, study: Validation<'_>, room: Room) {
    let report = study.report;
    let purpose = report.purpose.as_deref().map(format::capitalised);

    let mut facts = Vec::new();
    // A laboratory that is named stands above the title.
    if report.laboratory.is_none() {
        facts.push((term("fact_laboratory"), format::not_stated().into()));
    }
    facts.extend([
        (term("decision_fact_purpose"), stated(&purpose)),
        (term("fact_intended_use"), stated(&report.intended_use)),
    ]);
    if let Some(policy) = study.plan.policy_in_use() {
        let in_brief = policies::in_brief(study.plan, policy, &room.name(&policy.name));
        facts.push((term("decision_fact_policy"), in_brief));
    }
    facts.extend([
        (term("decision_fact_tools"), tools_tested(study, room)),
        (term("decision_fact_datasets"), datasets_tested(study, room)),
    ]);
    writer.facts(facts);
}

fn tools_tested(study: Validation<'_>, room: Room) -> String {
    let predictors = &study.plan.predictors;
    let names: Vec<&str> = predictors
        .iter()
        .map(|predictor| predictor.name.as_str())
        .collect();

    let mut tools: Vec<String> = ranking::leading(study, &names, room.tools)
        .into_iter()
        .filter_map(|name| study.plan.predictor(name))
        .map(|predictor| tool(study, predictor, room))
        .collect();
    let more = predictors.len() - tools.len();
    if more > 0 {
        tools.push(say("decision_more_tools", json!({"more": more})));
    }
    format::listed(&tools, tools.len())
}

/// A predictor with its version and, where there is room, its threshold.
fn tool(study: Validation<'_>, predictor: &Predictor, room: Room) -> String {
    let has_scores = predictor.rule.direction().is_some();
    // Beside a policy, a predictor's own threshold would be taken for the laboratory's.
    let is_one_of_few = study.plan.policies.is_empty() && study.plan.predictors.len() <= MOST_RULES;
    let has_room = is_one_of_few || study.is_in_question(&predictor.name);

    let context = json!({
        "name": room.name(&predictor.name),
        "version": room.name(&stated(&predictor.version)),
        "cutoff": (has_scores && has_room).then(|| format::rule(&predictor.rule).pathogenic),
    });
    say("decision_tool", context)
}

fn datasets_tested(study: Validation<'_>, room: Room) -> String {
    let mut datasets = Vec::new();
    for name in study.datasets_by_prominence() {
        if let Some((dataset, account)) = study.plan.dataset(name).zip(study.results.account(name))
        {
            let context = json!({
                "name": room.name(name),
                "kept": account.kept(),
                "simulated": dataset.simulated,
            });
            datasets.push(say("decision_dataset", context));
        }
    }
    format::listed(&datasets, room.datasets)
}
