//! What the study covers, and each criterion with its reason and verdict.

use serde_json::json;

use super::study::Validation;
use crate::model::metric::Metric;
use crate::model::results::{Judgement, Results, Verdict};
use crate::model::settings::{Criterion, Plan, Topic};
use crate::model::strength::FEWEST_IN_CLASS;
use crate::report::criteria::{self, Judged};
use crate::report::fixed::{say, term};
use crate::report::format::{self, stated};
use crate::report::section::Section;
use crate::report::writer::{Listing, Shows, Writer};
use crate::report::{Wording, codes};
use crate::study::planning::Bound;

/// Adds the section on scope and criteria.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    let judgements = &study.results.criteria;
    writer.section(Section::Scope);
    writer.finding(&[criteria::outcome(Judged::Criteria, &study.verdicts())]);

    introduction(writer, study.plan);
    intentions(writer, study);
    criteria_table(writer, judgements);
    let mut remarks = why_inconclusive(writer.wording, study.results);
    remarks.extend(judgements.iter().filter_map(caveat));
    writer.list(remarks);

    if !judgements.is_empty() {
        writer.note("criteria_method", json!({}));
    }
    writer.commentary(Topic::Scope);
}

fn introduction(writer: &mut Writer<'_>, plan: &Plan) {
    let context = json!({
        "predictors": plan.predictors.len(),
        "rules": plan.consensus.len(),
        "policies": plan.policies.len(),
    "datasets": plan.labelled_datasets().count(),
    });
    writer.text("scope_text", context);
}

/// What the laboratory means to use the predictors for, and to do if they fall short.
fn intentions(writer: &mut Writer<'_>, study: Validation<'_>) {
    let report = study.report;

    let mut facts = vec![(term("fact_intended_use"), stated(&report.intended_use))];
    if !study.results.criteria.is_empty() {
        facts.push((term("scope_fact_action"), stated(&report.action)));
    }
    writer.facts(facts);
}

fn criteria_table(writer: &mut Writer<'_>, judgements: &[Judgement]) {
    let table = criteria::table(judgements.iter(), reason);
    writer.backing(Shows::Criteria, &[]);
    // No verdict is ever cut.
    writer.table(Listing::new("criteria_caption", table).uncut());
}

fn reason(criterion: &Criterion) -> String {
    // The reason stays outside the block, which would lose its line breaks.
    format!("{} {}", term("scope_reason"), stated(&criterion.reason))
}

/// A sentence on each inconclusive criterion.
fn why_inconclusive(wording: &Wording<'_>, results: &Results) -> Vec<String> {
    let mut sentences = Vec::new();
    for judgement in &results.criteria {
        if judgement.verdict == Verdict::Inconclusive && judgement.overruled.is_none() {
            let context = json!({
                "criterion": criteria::requirement(&judgement.criterion),
                "undefined": judgement.estimate.undefined.map(codes::undefined),
            });
            let mut parts = vec![wording.say("inconclusive_why", context)];
            parts.extend(to_settle(judgement, results));
            sentences.push(parts.join(" "));
        }
    }
    sentences
}

/// What a reader could not tell from a criterion's result and limit.
fn caveat(judgement: &Judgement) -> Option<String> {
    let criterion = &judgement.criterion;
    let requirement = criteria::requirement(criterion);
    if let Some(why) = judgement.overruled {
        let context = json!({"criterion": requirement, "why": why, "fewest": FEWEST_IN_CLASS});
        return Some(say("criterion_overruled", context));
    }

    let across = judgement.unmet_across_genes.as_ref()?;
    let style = criteria::apart_from(criterion.limit(), across, format::rate);
    let context = json!({
        "criterion": requirement,
        "dataset": criterion.dataset,
        "result": format::inline(across, style),
        "undefined": across.undefined.map(codes::undefined),
    });
    Some(say("criterion_unmet_across_genes", context))
}

/// The study that would settle an inconclusive proportion.
fn to_settle(judgement: &Judgement, results: &Results) -> Option<String> {
    let context = json!({
        "needed": format::count(judgement.to_settle?),
        "of": denominator(judgement.criterion.metric),
        "passes": Bound::of(&judgement.criterion).admits(judgement.estimate.value?),
        // Method 1 stored the size at which the observed rate would only just clear the limit.
        "has_power": results.methods.get("criteria") != Some(&1),
    });
    Some(say("to_settle", context))
}

/// What a proportion is a share of.
fn denominator(metric: Metric) -> &'static str {
    term(match metric {
        Metric::Sensitivity => "scope_of_called_pathogenic",
        Metric::Specificity => "scope_of_called_benign",
        Metric::StrictSensitivity | Metric::CoveragePathogenic => "scope_of_pathogenic",
        Metric::StrictSpecificity | Metric::CoverageBenign => "scope_of_benign",
        _ => "scope_of_all",
    })
}
