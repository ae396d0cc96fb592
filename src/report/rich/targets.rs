//! What a link asks for, before the tables have numbers.

use serde::{Deserialize, Serialize};

/// A place that a document may or may not turn out to have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LinkTarget {
    /// A section, by its name in templates.
    Section(String),
    /// A section of the document in hand, by its number.
    Numbered(String),
    /// A table or figure, by its whole label.
    Labelled(String),
    /// The first table of its kind that has a row for all of some names.
    Row(Shows, Vec<String>),
}

/// A kind of table that can stand behind a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shows {
    Criteria,
    Calls,
    MissingCalls,
    PredictiveValues,
    Areas,
    Strata,
    AcrossGenes,
    Levels,
    Directions,
    Thresholds,
    ClassChanges,
    Alternatives,
    Margins,
}

impl Shows {
    /// Asks for its row on some names, such as a dataset's and a classifier's.
    pub fn row(self, names: &[&str]) -> LinkTarget {
        LinkTarget::Row(self, names.iter().map(ToString::to_string).collect())
    }
}
