//! What gives calls: a predictor, or a consensus of several.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::rule::{Band, Rule, ScoreRange};

/// A `[[predictor]]`, with its own keys laid over its preset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Predictor {
    /// Unique among the classifiers.
    pub name: String,
    /// Its key in the catalogue.
    pub preset: Option<String>,
    /// Of the predictor, or of the database that gave its scores.
    pub version: Option<String>,
    /// The column of its values in each dataset, in the plan's order. SpliceAI's four are one name,
    /// with `*` for the part in which they differ.
    pub columns: Vec<String>,
    /// How a value becomes a call.
    pub rule: Rule,
    /// Where the rule comes from.
    pub rule_source: Option<String>,
    /// A score outside it stops the run.
    pub range: Option<ScoreRange>,
    /// Its PP3 and BP4 bands, if it has any.
    pub evidence: Option<EvidenceBands>,
    /// What it is built from.
    pub features: Features,
}

impl Predictor {
    /// Its evidence bands by ascending points, which may be none.
    pub fn bands(&self) -> &[Band] {
        match &self.evidence {
            Some(evidence) => &evidence.bands,
            None => &[],
        }
    }
}

/// A predictor's PP3 and BP4 bands, with their origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EvidenceBands {
    /// By ascending points.
    pub bands: Vec<Band>,
    /// The paper or study that they come from.
    pub source: Option<String>,
    /// From the catalogue, so judged against the published constant whatever the prior.
    pub published: bool,
    /// The predictor's version when they were found. Any other gets a warning.
    pub calibrated_version: Option<String>,
}

/// What a predictor is built from. A kind in neither list is not stated.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Features {
    /// The kinds of data that it is known to use.
    pub draws_on: Vec<DataKind>,
    /// The kinds that it is known not to use.
    pub lacks: Vec<DataKind>,
    /// The presets or predictors whose scores it takes in.
    pub inputs: Vec<String>,
    /// Whether population frequency enters its score, which ACMG would count twice.
    pub uses_frequency: bool,
    /// Whether it repeats ClinVar's class where there is one, so that ClinVar cannot test it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub copies_clinvar: bool,
    /// Who states all this.
    pub source: Option<String>,
}

/// The five kinds of data of Gunning et al.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum DataKind {
    /// How little the position has changed between species.
    Conservation,
    /// The variants seen in human populations.
    GeneticVariation,
    /// Function at the level of DNA, such as regulatory annotation.
    FunctionalNucleotide,
    /// Function at the level of the protein, such as its domains and structure.
    FunctionalProtein,
    /// The physical and chemical properties of the amino acids.
    AminoAcidProperties,
}

/// A classifier made of several predictors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Consensus {
    /// What the report calls it. No other classifier may have the same name.
    pub name: String,
    /// Two or more predictors, by name.
    pub members: Vec<String>,
    /// How many members must agree. When fewer do, there is no call.
    #[serde(default)]
    pub rule: ConsensusRule,
}

/// How many members of a consensus must agree for it to give a call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ConsensusRule {
    /// All members give the same call.
    #[default]
    Unanimous,
    /// More than half of all members give the same call.
    Majority,
}
