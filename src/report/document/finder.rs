//! What the HTML needs to find the row of a score that its reader types.

use serde::Serialize;

use crate::model::policy::Residues;
use crate::model::rule::{Cutoff, ScoreRange};

/// One rule of a summary, which `templates/layout/scores.js` reads.
#[derive(Clone, Debug, Default, Serialize)]
pub struct FinderRule {
    /// In capitals. With none, it covers every gene.
    pub genes: Vec<String>,
    /// With none, it covers every residue.
    pub residues: Vec<Residues>,
    /// Those genes and residues in words, where rules differ.
    pub covers: String,
    /// The predictors that it reads.
    pub programs: Vec<String>,
    /// Whether one score settles its row.
    pub takes_one_score: bool,
    /// The scores that its one predictor can give, if they are known.
    pub range: Option<ScoreRange>,
    /// In the order of its table. Empty if there are too many rules to carry them all.
    pub rows: Vec<FinderRow>,
}

/// One row of a rule's table.
#[derive(Clone, Debug, Serialize)]
pub struct FinderRow {
    /// A score in this row passes each.
    pub limits: Vec<Cutoff>,
    /// Each column's title, with the row's words in it.
    pub facts: Vec<(String, String)>,
}
