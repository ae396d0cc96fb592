//! A config's choices, resolved. The [`Plan`] decides every number; [`ReportSettings`] decide none.
//!
//! A type that derives `JsonSchema` is typed in a config just as a run folder keeps it. Its doc
//! comments are the descriptions in `predval schema`, so they speak to the laboratory.

mod analyses;
mod check;
mod classification;
mod classifier;
mod cost;
mod criterion;
mod dataset;
mod list;
mod plan;
mod published;
mod reevaluation;
mod report;
mod unstated;

use serde::{Deserialize, Serialize};

pub use analyses::{
    BenchmarkSettings, CalibrationSettings, HIGHEST_PRIOR, MatchingSettings, PUBLISHED_PRIOR,
    SummarySettings,
};
pub(crate) use check::{Fault, faults};
pub use classification::ClassificationSettings;
pub use classifier::{Consensus, ConsensusRule, DataKind, EvidenceBands, Features, Predictor};
pub use cost::{CostCoverage, CostSettings, Scenario};
pub use criterion::{Criterion, Judge, WHOLE};
pub use dataset::{Action, Choice, DatasetPlan, standard_build};
pub(crate) use list::one_or_many;
pub use plan::Plan;
pub use published::{PublishedFigures, PublishedPredictor};
pub use reevaluation::{Margins, ReevaluationSettings};
pub use report::{Paper, ReportSettings, Status, Topic};
pub use unstated::Unstated;

/// What a run folder keeps of the config.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// What the documents say of themselves, outside the fingerprint.
    pub report: ReportSettings,
    /// What is measured and how, inside the fingerprint.
    pub plan: Plan,
}
