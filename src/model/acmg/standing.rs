//! What a dataset's files say of one variant's classification, and whether it hangs together.

use serde::Serialize;

use super::codes::Codes;
use crate::model::settings::ClassificationSettings;
use crate::model::{Class, Label};

/// One variant's codes, beside the label that they should give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct VariantCodes {
    /// What its rows hold in the column of codes.
    pub applied: Applied,
    /// The file's label, before any setting aside.
    pub stated: StatedLabel,
}

/// What a variant's rows hold in the column of codes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Applied {
    /// Nothing.
    #[default]
    Blank,
    /// These codes, in every row that has any.
    Known(Codes),
    /// Different points in different rows.
    Differing {
        /// Whether the label leans on the predictor in any of them.
        leans: bool,
    },
}

/// A variant's classification in its file. Unlike a [`Label`], it tells uncertain from unstated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum StatedLabel {
    /// The file gives none.
    #[default]
    Unstated,
    /// Pathogenic or likely pathogenic.
    Pathogenic,
    /// Benign or likely benign.
    Benign,
    /// In neither class.
    Uncertain,
    /// Pathogenic in one row and benign in another.
    Conflicting,
}

/// Whether a variant's codes can be the start of a change of class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// It has none.
    NoCodes,
    /// Its rows give different codes.
    RowsDiffer,
    /// As applied they do not give its stated label, so something else decided that.
    Disagrees(Codes),
    /// They give its stated label, or it has none.
    Sound(Codes),
}

impl Applied {
    /// The spelling in the record and the fingerprint, which never changes.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Blank => "",
            Self::Known(_) => "known",
            Self::Differing { leans: false } => "differing",
            Self::Differing { leans: true } => "differing_and_leaning",
        }
    }
}

impl StatedLabel {
    /// Every one.
    pub const ALL: [Self; 5] = [
        Self::Unstated,
        Self::Pathogenic,
        Self::Benign,
        Self::Uncertain,
        Self::Conflicting,
    ];

    /// The name in tables and the fingerprint, which never changes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unstated => "",
            Self::Pathogenic => "pathogenic",
            Self::Benign => "benign",
            Self::Uncertain => "uncertain",
            Self::Conflicting => "conflicting",
        }
    }

    /// The class that the metrics would count it in.
    pub fn class(self) -> Option<Class> {
        match self {
            Self::Pathogenic => Some(Class::Pathogenic),
            Self::Benign => Some(Class::Benign),
            Self::Unstated | Self::Uncertain | Self::Conflicting => None,
        }
    }

    fn admits(self, label: Label) -> bool {
        match self {
            Self::Unstated => true,
            Self::Pathogenic => label == Label::Pathogenic,
            Self::Benign => label == Label::Benign,
            Self::Uncertain => label == Label::Unlabelled,
            Self::Conflicting => false,
        }
    }
}

impl VariantCodes {
    /// Whether the stated label needs its PP3 or BP4.
    pub fn leans_on_predictor(self, settings: ClassificationSettings) -> bool {
        match (self.applied, self.stated.class()) {
            (Applied::Known(codes), Some(class)) => {
                codes.leans_on_predictor(class.label(), settings)
            }
            (Applied::Differing { leans }, Some(_)) => leans,
            _ => false,
        }
    }

    /// Whether the codes as applied give the stated label.
    pub fn standing(self, settings: ClassificationSettings) -> Standing {
        let agrees = |codes: Codes| self.stated.admits(codes.as_applied(settings).class.label());
        match self.applied {
            Applied::Blank => Standing::NoCodes,
            Applied::Differing { .. } => Standing::RowsDiffer,
            Applied::Known(codes) if agrees(codes) => Standing::Sound(codes),
            Applied::Known(codes) => Standing::Disagrees(codes),
        }
    }
}
