//! Document control and the laboratory's own words.

use std::collections::BTreeMap;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The table `[report]`, without its files. None of it changes a number or the fingerprint.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReportSettings {
    /// In place of the validation report's usual title.
    pub title: Option<String>,
    /// The document's ID in the laboratory's quality system.
    pub id: Option<String>,
    /// Which issue of that document this is.
    pub revision: Option<String>,
    /// In place of the day of the run, so that the same inputs give the same bytes.
    pub date: Option<Date>,
    /// Whether the pages are marked as a draft.
    pub status: Status,
    /// The name of the laboratory that issues the documents.
    pub laboratory: Option<String>,
    /// "Validation" or "Verification".
    pub purpose: Option<String>,
    /// What the predictor is used for.
    pub intended_use: Option<String>,
    /// Who signs as having written the report.
    pub author: Option<String>,
    /// Who signs as having checked it.
    pub reviewer: Option<String>,
    /// Who signs as having approved it.
    pub authoriser: Option<String>,
    /// When the next review is due.
    pub review_date: Option<Date>,
    /// Whom clinicians should ask.
    pub contact: Option<String>,
    /// The laboratory's statement on fitness for the intended use.
    pub fitness: Option<String>,
    /// What the laboratory does about a criterion that is not met.
    pub action: Option<String>,
    /// The laboratory's decision on an update, for the re-evaluation report.
    pub change_decision: Option<String>,
    /// The size of the pages.
    pub paper: Paper,
    /// The laboratory's comments, by section.
    pub commentary: BTreeMap<Topic, String>,
}

/// Whether a report is ready to be signed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// Every page is marked as a draft.
    #[default]
    Draft,
    /// Needs `id`, `laboratory`, `intended_use`, `fitness`, a criterion, each predictor's version
    /// and each dataset's source.
    Final,
}

/// The size of a document's pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    #[serde(alias = "A4")]
    A4,
    /// US Letter: 8.5 by 11 inches.
    #[serde(alias = "Letter")]
    Letter,
}

/// A part of the documents on which the laboratory can comment.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// On the study's scope and its criteria.
    Scope,
    /// On the predictors, their rules and what they are built from.
    Predictors,
    /// On the datasets, and how they were curated.
    Datasets,
    /// On the performance of the calls.
    Benchmark,
    /// On how well the scores rank variants.
    Discrimination,
    /// On the PP3 and BP4 bands, and their calibration.
    Evidence,
    /// On the predictors at matched sensitivity.
    Matching,
    /// On the consensus rules.
    Consensus,
    /// On the cost space and the scenarios.
    Cost,
    /// On the changes of class under each policy.
    Classes,
    /// On the study's limitations.
    Limits,
    /// On whether to change the policy, or the predictor.
    Alternatives,
    /// On the paired results in the re-evaluation report.
    Reevaluation,
    /// For the clinicians' summary: at most 1,000 characters, to keep it within two pages.
    Summary,
}
