//! The table `[classification]`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How the points of a variant's ACMG codes give its class.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct ClassificationSettings {
    /// The most points that a likely benign variant has, from -6 to -1. The default is -1.
    pub likely_benign: i16,
    /// Whether a policy's PP3 and PM1 together give at most 4 points. The default is true.
    pub pm1_cap: bool,
}

impl Default for ClassificationSettings {
    fn default() -> Self {
        Self {
            likely_benign: -1,
            pm1_cap: true,
        }
    }
}

impl ClassificationSettings {
    /// The most points that a benign variant has, without stand-alone evidence.
    pub const BENIGN: i16 = -7;

    /// Whether the plan's JSON leaves it out.
    pub(super) fn is_default(&self) -> bool {
        *self == Self::default()
    }
}
