//! The config as typed.
//!
//! The doc comments on these types are the descriptions in `predval schema`, so they speak to the
//! laboratory.

mod calibration;
mod cost;
mod dataset;
mod filter;
mod policy;
mod predictor;
mod report;
mod text;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Deserialize;

use crate::model::settings::{
    BenchmarkSettings, ClassificationSettings, Consensus, Criterion, MatchingSettings,
    ReevaluationSettings, SummarySettings,
};
pub use calibration::CalibrationForm;
pub use cost::CostForm;
pub use dataset::{DatasetForm, ExcludeForm, JoinForm, LabelsForm, LocationForm};
pub use filter::FilterForm;
pub use policy::{EntryForm, PolicyForm, PolicyRuleForm};
pub use predictor::{BandForm, ColumnForm, ColumnNames, PredictorForm};
pub use report::ReportForm;
pub use text::{FILL_IN, Text, stated};

/// A predval study.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields, title = "predval config")]
pub struct ConfigForm {
    /// The seed of all resampling. The default is 15189.
    pub seed: Option<u32>,
    /// Document control and your own words. Nothing here changes a number or the fingerprint.
    pub report: ReportForm,
    /// The sets of variants. Each is measured apart: they are never pooled.
    pub dataset: Vec<DatasetForm>,
    /// The predictors to measure.
    pub predictor: Vec<PredictorForm>,
    /// Classifiers made of several predictors.
    pub consensus: Vec<Consensus>,
    /// How the points of a variant's ACMG codes give its class.
    pub classification: ClassificationSettings,
    /// Your rules for PP3 and BP4. The first is the one in use; any others are candidates.
    pub policy: Vec<PolicyForm>,
    /// The prevalence at which to give predictive values.
    pub benchmark: BenchmarkSettings,
    /// Compares predictors at thresholds that give them all the same sensitivity.
    pub matching: MatchingSettings,
    /// Finds the cheapest classifier at each balance of costs.
    pub cost: CostForm,
    /// Finds the PP3 and BP4 thresholds that your variants support.
    pub calibration: CalibrationForm,
    /// Your requirements, set before the results are seen.
    pub criterion: Vec<Criterion>,
    /// How `predval compare` judges this run against an earlier one.
    pub reevaluation: ReevaluationSettings,
    /// What the clinicians' summary describes. The report's findings lead with it too.
    pub summary: SummarySettings,
}

/// The config's JSON Schema, for editors and for finding unknown keys.
pub fn schema() -> schemars::Schema {
    let mut settings = SchemaSettings::draft07();
    // The search for unknown keys follows no references.
    settings.inline_subschemas = true;

    settings
        .into_generator()
        .into_root_schema_for::<ConfigForm>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commentary_takes_only_the_topics() {
        let schema = schema().to_value();
        let commentary = &schema["properties"]["report"]["properties"]["commentary"];

        assert_eq!(commentary["properties"]["summary"]["type"], "string");
        assert_eq!(commentary["additionalProperties"], false);
    }
}
