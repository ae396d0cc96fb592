//! What a draft gives back: the config, and what was learned in trying it.

use super::text;
use crate::diagnostic::Problems;
use crate::model::dataset::JoinCount;

/// A config that [`draft`](crate::draft) proposes, for a person to read and complete.
#[derive(Debug)]
pub struct Draft {
    /// The config as TOML, with comments that explain its choices. It has not been saved.
    pub text: String,
    /// The [`catalogue`](crate::catalogue)'s keys for the predictors that the config tests, such as
    /// `"revel"`. Those that were found but are commented out are not among them.
    pub presets: Vec<&'static str>,
    /// Each join of each dataset, in the config's order.
    pub joins: Vec<TriedJoin>,
    /// The columns that look like scores, and that the config does not test.
    pub left_out: Vec<LeftOut>,
    /// The column of ACMG codes of each dataset that is given one.
    pub codes: Vec<String>,
    /// The genes in the files' first rows that [`panel_policy`](crate::panel_policy) has a rule
    /// for.
    pub panel_genes: Vec<String>,
    /// What [`check`](crate::check) will warn of, as far as the draft could be checked, and any
    /// column of ACMG codes that the config does not read.
    pub warnings: Vec<String>,
    /// What will stop it, besides the lines to fill in.
    pub problems: Problems,
}

impl Draft {
    /// How many settings say `"FILL IN"`, because the files do not show what they should be.
    ///
    /// [`check`](crate::check) and [`run`](crate::run) refuse a config until none is left.
    pub fn lines_to_fill_in(&self) -> usize {
        self.blanks().count()
    }

    /// Those settings with their comments, each after the number of its line, counted from 1.
    pub fn blanks(&self) -> impl Iterator<Item = (usize, &str)> {
        text::blanks(&self.text)
    }
}

/// A join of a [`Draft`].
#[derive(Clone, Debug)]
pub struct TriedJoin {
    /// The name of its dataset.
    pub dataset: String,
    /// The name of the joined file.
    pub file: String,
    /// How well it matches.
    pub fit: Fit,
}

/// How well a joined file matches its dataset.
#[derive(Clone, Debug, PartialEq)]
pub enum Fit {
    /// Something must be filled in or mended first.
    Untried,
    /// The file has some of the variants.
    Matched {
        /// How many it has.
        found: usize,
        /// How many were looked for.
        sought: usize,
    },
    /// It cannot match, for this reason, and has a line to fill in.
    Failed(String),
}

impl Fit {
    pub(super) fn of(count: &JoinCount) -> Self {
        Self::Matched {
            found: count.matched,
            sought: count.matched + count.unmatched,
        }
    }

    /// The share of the variants that are known to match.
    pub fn share(&self) -> f64 {
        match *self {
            Self::Matched { found, sought } => found as f64 / sought.max(1) as f64,
            Self::Untried | Self::Failed(_) => 0.0,
        }
    }

    /// Whether so few match that it may be by chance. On the wrong build, a file of every possible
    /// substitution has the right reference base at a quarter of all positions.
    pub fn is_poor(&self) -> bool {
        matches!(self, Self::Matched { found, sought } if 2 * found < *sought)
    }

    pub(super) fn has_failed(&self) -> bool {
        matches!(self, Self::Failed(_))
    }
}

/// A column that looks like a score, and that a [`Draft`] does not test.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LeftOut {
    /// The name of its file.
    pub file: String,
    /// Its name there.
    pub column: String,
    /// Why, such as "it is empty".
    pub reason: String,
}
