//! How each number is computed, and the papers that the methods come from.

use serde_json::json;

use crate::model::results::Results;
use crate::report::fixed::term;
use crate::report::section::Section;
use crate::report::validation::study::Validation;
use crate::report::writer::Writer;
use crate::stats::correlation::DRAWS;

/// Whether a study's stored results use a method. Those of an older folder may not.
type IsUsed = fn(Validation<'_>) -> bool;

const ALWAYS: IsUsed = |_| true;

/// The fixed block that names each topic, and the wording block that gives its method.
const METHODS: [(&str, &str, IsUsed); 18] = [
    ("methods_topic_calls", "methods_calls", ALWAYS),
    ("methods_topic_rates", "methods_rates", ALWAYS),
    (
        "methods_topic_across_genes",
        "methods_across_genes",
        has_gene_intervals,
    ),
    ("methods_topic_ratios", "methods_ratios", ALWAYS),
    ("methods_topic_mcc", "methods_mcc", ALWAYS),
    ("methods_topic_auc", "methods_auc", ALWAYS),
    ("methods_topic_datasets", "methods_datasets", ALWAYS),
    ("methods_topic_evidence", "methods_evidence", ALWAYS),
    (
        "methods_topic_directions",
        "methods_directions",
        has_directions,
    ),
    (
        "methods_topic_calibration",
        "methods_calibration",
        has_fitted_thresholds,
    ),
    (
        "methods_topic_consensus",
        "methods_consensus",
        has_matched_consensus,
    ),
    ("methods_topic_cost", "methods_cost", ALWAYS),
    ("methods_topic_leads", "methods_leads", has_tested_leads),
    ("methods_topic_policies", "methods_policies", |it| {
        !it.plan.policies.is_empty()
    }),
    ("methods_topic_classes", "methods_classes", has_codes),
    ("methods_topic_alternatives", "methods_candidates", |it| {
        !it.candidates().is_empty()
    }),
    ("methods_topic_alternatives", "methods_rivals", |it| {
        !it.rivals().is_empty()
    }),
    ("methods_topic_resampling", "methods_resampling", ALWAYS),
];

const REFERENCES: [&str; 4] = [
    "reference_gunning",
    "reference_aguirre",
    "reference_pejaver",
    "reference_tavtigian",
];

/// Adds the annex of methods and references.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    let wording = writer.wording;
    writer.section(Section::Methods);

    let context = json!({"draws": DRAWS, "seed": study.plan.seed});
    let used = METHODS.into_iter().filter(|(.., is_used)| is_used(study));
    writer
        .facts(used.map(|(topic, method, _)| (term(topic), wording.say(method, context.clone()))));

    writer.heading("references_heading");
    writer.list(REFERENCES.map(|paper| wording.plain(paper)).to_vec());
}

fn has_gene_intervals(study: Validation<'_>) -> bool {
    study.results.across_genes.iter().flatten().next().is_some()
}

fn has_directions(study: Validation<'_>) -> bool {
    let mut all = study.results.evidence.iter();
    all.any(|evidence| !evidence.directions().is_empty())
}

fn has_fitted_thresholds(study: Validation<'_>) -> bool {
    !study.results.calibration.is_empty() && !study.results.has_window_thresholds()
}

fn has_matched_consensus(study: Validation<'_>) -> bool {
    !study.results.consensus.is_empty() && !is_first_method(study.results, "consensus")
}

fn has_tested_leads(study: Validation<'_>) -> bool {
    study.plan.classifiers().len() > 1 && !is_first_method(study.results, "discrimination")
}

fn has_codes(study: Validation<'_>) -> bool {
    let mut accounts = study.results.datasets.iter();
    accounts.any(|account| account.codes.is_some())
}

fn is_first_method(results: &Results, analysis: &str) -> bool {
    results.methods.get(analysis) == Some(&1)
}
