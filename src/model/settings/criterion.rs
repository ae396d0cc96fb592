//! The table `[[criterion]]`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::metric::Metric;

/// The name of the stratum that holds a whole dataset.
pub const WHOLE: &str = "all";

/// A requirement, set before the results are seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Criterion {
    /// The name of the dataset on which it is judged. A watch list will not do.
    pub dataset: String,
    /// A predictor, consensus or policy. Not needed for `n_pathogenic` and `n_benign`.
    pub classifier: Option<String>,
    /// A column of `strata` with one of its values, such as "Source=DDD", or "all" the variants.
    #[serde(default = "whole")]
    pub stratum: String,
    /// What is measured. If it leaves some of your variants out, the same classifier and dataset
    /// need a criterion on `coverage`, or on a `strict_` metric of that class, too.
    /// For `auc` and a predictor's `band_lr`, one on `scored` will also do.
    pub metric: Metric,
    /// The band, for the metric `band_lr`.
    pub points: Option<i8>,
    /// The lowest value that you accept. Write 80% as 0.8.
    pub at_least: Option<f64>,
    /// In place of `at_least`: the highest value that you accept.
    pub at_most: Option<f64>,
    /// What must meet the limit: the whole 95% interval, that across genes, or the estimate alone.
    #[serde(default)]
    pub judge: Judge,
    /// Why this limit.
    pub reason: Option<String>,
}

impl Criterion {
    /// Whichever of `at_least` and `at_most` is given. A checked plan has exactly one.
    pub fn limit(&self) -> f64 {
        self.at_least.or(self.at_most).unwrap_or(f64::NAN)
    }
}

fn whole() -> String {
    WHOLE.into()
}

/// What must meet a criterion's limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Judge {
    /// The whole 95% interval must be on the right side of the limit.
    #[default]
    Interval,
    /// The estimate alone decides, and the report says so.
    Estimate,
    /// The whole interval that holds for other genes must be. For sensitivity and specificity.
    AcrossGenes,
}
