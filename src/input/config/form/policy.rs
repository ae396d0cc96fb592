//! The table `[[policy]]`, as typed.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::text::Text;
use crate::input::catalogue::RuleText;
use crate::model::settings::one_or_many;

/// A rule that turns scores into PP3 and BP4.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct PolicyForm {
    /// What the report, and other tables of this config, call it.
    pub name: String,
    /// The datasets on which its thresholds were found. Its results there carry no verdict.
    #[serde(default, deserialize_with = "one_or_many")]
    pub tuned_on: Vec<String>,
    /// A variant takes the first rule that covers it.
    #[serde(default)]
    pub rule: Vec<PolicyRuleForm>,
}

/// The evidence that some variants get.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct PolicyRuleForm {
    /// The genes that it covers. Without this key, it covers all that no earlier rule does.
    #[serde(deserialize_with = "given")]
    pub genes: Option<Vec<String>>,
    /// The residues that it covers, such as `["2-101", "175"]`.
    #[serde(deserialize_with = "given")]
    pub residues: Option<Vec<Text>>,
    /// Where the rule comes from.
    pub source: Option<String>,
    /// The predictor whose bands give the points.
    pub bands: Option<String>,
    /// In place of `bands`: the ways to earn points. The strongest that holds counts.
    pub evidence: Option<Vec<EntryForm>>,
    /// The most points that it gives, in either direction: 1, 2, 3, 4 or 8.
    pub strongest: Option<i8>,
}

/// One way to earn some points.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct EntryForm {
    /// 1, 2, 3, 4 or 8 for PP3; negative for BP4.
    pub points: i8,
    /// Conditions that must all hold, such as `{ REVEL = ">= 0.7" }`.
    #[serde(default)]
    pub all: BTreeMap<String, RuleText>,
    /// Conditions of which `at_least` must hold.
    #[serde(default)]
    pub any: BTreeMap<String, RuleText>,
    /// How many of `any` must hold. The default is 1.
    pub at_least: Option<usize>,
}

/// Tells a list that is empty from one that is left out.
fn given<'de, D, T>(deserializer: D) -> Result<Option<Vec<T>>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    one_or_many(deserializer).map(Some)
}
