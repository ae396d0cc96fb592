//! A laboratory's own rule for PP3 and BP4: what it says, and which of its rules a variant takes.

mod finder;
mod residues;
mod simple;
mod symbols;
mod text;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use finder::{Lack, RuleFinder};
pub use residues::Residues;
pub use symbols::gene_symbols;

use super::rule::Cutoff;
use super::settings::Predictor;

/// A `[[policy]]`: a classifier that gives points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Policy {
    /// Unique among the classifiers.
    pub name: String,
    /// The datasets on which its thresholds were found, where its results carry no verdict.
    pub tuned_on: Vec<String>,
    /// A variant takes the first that covers it.
    pub rules: Vec<PolicyRule>,
}

/// The evidence that some variants get.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PolicyRule {
    /// As the config spells them. With none, it covers every gene.
    pub genes: Vec<String>,
    /// With none, it covers every residue.
    pub residues: Vec<Residues>,
    /// Where the rule comes from.
    pub source: Option<String>,
    /// How values become points.
    pub grant: Grant,
    /// The most points that it gives, in either direction.
    pub strongest: Option<i8>,
}

/// How a rule turns values into points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grant {
    /// By the bands of the predictor of this name.
    Bands(String),
    /// By the strongest entry that holds. With none, every variant gets 0.
    Evidence(Vec<Entry>),
}

/// One way to earn some points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Positive for PP3, and negative for BP4.
    pub points: i8,
    /// Each of these must hold.
    pub all: Vec<Condition>,
    /// So must `at_least` of these, if there are any.
    pub any: Vec<Condition>,
    /// 1 unless the config says more.
    pub at_least: usize,
}

/// A test of one predictor's value, which a missing value fails.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    /// By name.
    pub predictor: String,
    /// What its value must pass.
    pub test: ValueTest,
}

/// What a condition asks of a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ValueTest {
    /// A score that passes this.
    Score(Cutoff),
    /// Any of these categories.
    Categories(Vec<String>),
}

/// How the variants that curation keeps of one dataset fall among a policy's rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PolicyCover {
    /// How many take each rule.
    pub by_rule: Vec<usize>,
    /// How many take none.
    pub uncovered: usize,
    /// The genes that the policy names and that have a variant, in capitals.
    pub genes_met: BTreeSet<String>,
}

impl Policy {
    /// Whether its thresholds were found on a dataset.
    pub fn is_tuned_on(&self, dataset: &str) -> bool {
        self.tuned_on.iter().any(|name| name == dataset)
    }

    /// Whether a variant's rule depends on its gene or residue.
    pub fn has_particular_rules(&self) -> bool {
        let is_particular = |rule: &PolicyRule| !rule.genes.is_empty() || !rule.residues.is_empty();
        self.rules.iter().any(is_particular)
    }

    /// The points, other than 0, that any of its rules can give, ascending.
    pub fn levels(&self, predictors: &[Predictor]) -> Vec<i8> {
        let of_rules = self.rules.iter().flat_map(|rule| rule.levels(predictors));
        ascending(of_rules.collect())
    }

    /// The predictors that its rules name, each once, in the order first met.
    pub fn predictors(&self) -> Vec<&str> {
        distinct(self.rules.iter().flat_map(PolicyRule::predictors))
    }

    /// Whether all its evidence comes from published bands, which have a scale of their own.
    pub fn is_published(&self, predictors: &[Predictor]) -> bool {
        self.rules.iter().all(|rule| match &rule.grant {
            Grant::Evidence(entries) => entries.is_empty(),
            Grant::Bands(_) => rule
                .banded(predictors)
                .and_then(|predictor| predictor.evidence.as_ref())
                .is_some_and(|evidence| evidence.published),
        })
    }
}

impl PolicyRule {
    /// The predictors that it names, each once, in the order first met.
    pub fn predictors(&self) -> Vec<&str> {
        match &self.grant {
            Grant::Bands(predictor) => vec![predictor],
            Grant::Evidence(entries) => {
                let conditions = entries.iter().flat_map(Entry::conditions);
                distinct(conditions.map(|condition| condition.predictor.as_str()))
            }
        }
    }

    /// Its entries before any cap, with an entry for each band if it takes a predictor's.
    pub fn entries(&self, predictors: &[Predictor]) -> Vec<Entry> {
        if let Grant::Evidence(entries) = &self.grant {
            return entries.clone();
        }
        let Some(predictor) = self.banded(predictors) else {
            return Vec::new();
        };

        let entries = predictor.bands().iter().map(|band| Entry {
            points: band.points,
            all: vec![Condition {
                predictor: predictor.name.clone(),
                test: ValueTest::Score(band.rule),
            }],
            any: Vec::new(),
            at_least: 1,
        });
        entries.collect()
    }

    /// Its entries with their points capped, and without the bands that the cap makes idle.
    pub fn capped_entries(&self, predictors: &[Predictor]) -> Vec<Entry> {
        let mut entries = self.entries(predictors);
        if let Grant::Bands(_) = self.grant {
            // Bands are nested, so the weakest of those with the same points holds the rest.
            entries.sort_by_key(|entry| (entry.points.signum(), entry.points.abs()));
            entries.dedup_by_key(|entry| self.capped(entry.points));
        }

        for entry in &mut entries {
            entry.points = self.capped(entry.points);
        }
        entries
    }

    /// The points, other than 0, that it can give, ascending.
    pub fn levels(&self, predictors: &[Predictor]) -> Vec<i8> {
        let entries = self.capped_entries(predictors).into_iter();
        ascending(entries.map(|entry| entry.points).collect())
    }

    /// Some points, cut to the most that it gives.
    pub fn capped(&self, points: i8) -> i8 {
        match self.strongest {
            Some(most) if most > 0 => points.clamp(-most, most),
            _ => points,
        }
    }

    /// The predictor whose bands it takes, if it takes any.
    pub fn banded<'a>(&self, predictors: &'a [Predictor]) -> Option<&'a Predictor> {
        let Grant::Bands(name) = &self.grant else {
            return None;
        };
        predictors.iter().find(|predictor| predictor.name == *name)
    }
}

impl Entry {
    /// Those of `all`, then those of `any`.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.all.iter().chain(&self.any)
    }
}

fn ascending(mut levels: Vec<i8>) -> Vec<i8> {
    levels.sort_unstable();
    levels.dedup();
    levels
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut kept = Vec::new();
    for name in names {
        if !kept.contains(&name) {
            kept.push(name);
        }
    }
    kept
}
