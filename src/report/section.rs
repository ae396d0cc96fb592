//! The sections of every document: the one place that numbers them.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::model::spelling::name_of;

/// A numbered part of some document. Templates know its number as `sections.NAME`, such as
/// `sections.limits`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Section {
    Decision,
    Scope,
    Predictors,
    Datasets,
    Benchmark,
    Discrimination,
    Evidence,
    Matching,
    Consensus,
    Cost,
    Limits,
    Classes,
    Alternatives,
    Variants,
    Methods,
    Provenance,
    Clauses,
    LookUp,

    ReviewDecision,
    Differences,
    Paired,
    Transitions,
    LookBack,
    Trend,
    ReviewProvenance,

    PublishedCost,
    PublishedInputs,

    SelftestOutcome,
    SelftestValues,

    /// All of the clinicians' summary, which has no number.
    Summary,
}

use Section::*;

/// One document's sections, in order.
struct SectionOrder {
    /// Numbered from 1.
    body: &'static [Section],
    /// Lettered from A.
    annexes: &'static [Section],
}

const DOCUMENTS: [SectionOrder; 4] = [
    SectionOrder {
        body: &[
            Decision,
            Scope,
            Predictors,
            Datasets,
            Benchmark,
            Discrimination,
            Evidence,
            Matching,
            Consensus,
            Cost,
            Limits,
            // Last, as stored statements and wording cite the others by number.
            Classes,
            Alternatives,
        ],
        annexes: &[Variants, Methods, Provenance, Clauses, LookUp],
    },
    SectionOrder {
        body: &[
            ReviewDecision,
            Differences,
            Paired,
            Transitions,
            LookBack,
            Trend,
        ],
        annexes: &[ReviewProvenance],
    },
    SectionOrder {
        body: &[PublishedCost, PublishedInputs],
        annexes: &[],
    },
    SectionOrder {
        body: &[SelftestOutcome, SelftestValues],
        annexes: &[],
    },
];

fn numbered() -> impl Iterator<Item = (Section, String)> {
    DOCUMENTS.iter().flat_map(|order| {
        let body = order
            .body
            .iter()
            .zip(1..)
            .map(|(section, number): (_, u32)| (*section, number.to_string()));
        let annexes = order
            .annexes
            .iter()
            .zip('A'..)
            .map(|(section, letter)| (*section, letter.to_string()));
        body.chain(annexes)
    })
}

impl Section {
    /// Every section's number, by its name in templates.
    pub fn numbers() -> BTreeMap<String, String> {
        numbered()
            .map(|(section, number)| (name_of(section), number))
            .collect()
    }

    /// "5", "A", or empty.
    pub fn number(self) -> String {
        numbered()
            .find(|(section, _)| *section == self)
            .map(|(_, number)| number)
            .unwrap_or_default()
    }

    /// Whether it has a page of its own, set tightly: the one that is signed.
    pub fn is_cover(self) -> bool {
        matches!(self, Decision | ReviewDecision | SelftestOutcome)
    }

    /// The wording block of its title.
    pub fn title_block(self) -> &'static str {
        match self {
            Decision | ReviewDecision => "decision_title",
            Scope => "scope_title",
            Predictors => "predictors_title",
            Datasets => "datasets_title",
            Benchmark => "benchmark_title",
            Discrimination => "discrimination_title",
            Evidence => "evidence_title",
            Matching => "matching_title",
            Consensus => "consensus_title",
            Cost | PublishedCost => "cost_title",
            Classes => "classes_title",
            Limits => "limits_title",
            Alternatives => "alternatives_title",
            Variants => "annex_variants_title",
            Methods => "annex_methods_title",
            Provenance | ReviewProvenance => "annex_provenance_title",
            Clauses => "annex_clauses_title",
            LookUp => "annex_look_up_title",
            Differences => "differences_title",
            Paired => "paired_title",
            Transitions => "transitions_title",
            LookBack => "look_back_title",
            Trend => "trend_title",
            PublishedInputs => "published_inputs_title",
            SelftestOutcome => "selftest_outcome_title",
            SelftestValues => "selftest_values_title",
            Summary => "summary_untitled",
        }
    }
}
