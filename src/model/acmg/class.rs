//! The five classes of the ACMG's guideline.

use serde::{Deserialize, Serialize};

use crate::model::Label;

/// A variant's class, in the order of its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AcmgClass {
    /// From −7 points down, or with stand-alone evidence.
    Benign,
    /// From the laboratory's setting down.
    LikelyBenign,
    /// Between the two likely classes.
    Uncertain,
    /// From 6 points.
    LikelyPathogenic,
    /// From 10 points.
    Pathogenic,
}

/// A change of class across the lower edge of likely pathogenic, where care changes too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Crossing {
    /// From likely pathogenic or pathogenic, to uncertain or below.
    Leaves,
    /// The other way.
    Enters,
}

impl AcmgClass {
    /// By ascending points, which is the order of tables.
    pub const ALL: [Self; 5] = [
        Self::Benign,
        Self::LikelyBenign,
        Self::Uncertain,
        Self::LikelyPathogenic,
        Self::Pathogenic,
    ];

    /// The name in tables, which never changes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Benign => "benign",
            Self::LikelyBenign => "likely_benign",
            Self::Uncertain => "uncertain",
            Self::LikelyPathogenic => "likely_pathogenic",
            Self::Pathogenic => "pathogenic",
        }
    }

    /// The label of a variant in this class. Likely will do.
    pub fn label(self) -> Label {
        match self {
            Self::Benign | Self::LikelyBenign => Label::Benign,
            Self::Uncertain => Label::Unlabelled,
            Self::LikelyPathogenic | Self::Pathogenic => Label::Pathogenic,
        }
    }

    /// `None` if this class and the `new` one are on the same side of the edge.
    pub fn crossing(self, new: Self) -> Option<Crossing> {
        let is_above = |class: Self| class >= Self::LikelyPathogenic;
        match (is_above(self), is_above(new)) {
            (true, false) => Some(Crossing::Leaves),
            (false, true) => Some(Crossing::Enters),
            _ => None,
        }
    }
}
