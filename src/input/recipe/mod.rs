//! How one dataset is made from files.

mod columns;
mod file;
mod filter;
mod log;

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::Label;
use crate::model::dataset::VariantTypes;
use crate::model::provenance::InputRole;
use crate::model::settings::Choice;
use crate::model::spelling::name_of;
pub use columns::{AminoAcidColumns, NameParts, VariantColumns};
pub use file::{DataFile, Exclusion, Join, VariantsFile};
pub use filter::{Condition, DateRule, Filter};

/// A `[[dataset]]` as curation needs it: checked, and with its paths resolved.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// The same as in the plan.
    pub name: String,
    /// The first genome build that the config states, for the dataset or any of its files.
    pub build: Option<String>,
    /// The files whose rows are its variants.
    pub files: Vec<VariantsFile>,
    /// Without it, an annotator's file names its own variants, and in a table each row is one.
    pub variant: Option<VariantColumns>,
    /// The gene of all the changes in its own files.
    pub for_gene: Option<String>,
    /// Whether only missense variants count.
    pub variant_types: VariantTypes,
    /// The column of consequences. Without it, any is found by its values.
    pub consequence: Option<String>,
    /// The column of classifications.
    pub label: Option<String>,
    /// The laboratory's words for each label. Naming a class replaces ClinVar's words.
    pub labels: Vec<LabelWord>,
    /// The column of ACMG codes.
    pub codes: Option<String>,
    /// Whether the labels that lean on the predictor are measured too.
    pub keep_circular: bool,
    /// The column of genes.
    pub gene: Option<String>,
    /// The columns by which results are broken down.
    pub strata: Vec<String>,
    /// The columns that go with each variant into lists. They change no number.
    pub show: Vec<String>,
    /// In order of preference. A variant with none of them keeps all its rows.
    pub transcript: Vec<TranscriptChoice>,
    /// Whether to take a score that only another transcript has.
    pub transcript_fallback: bool,
    /// Without it, a variant with different scores stops the run.
    pub several_scores: Option<SeveralScores>,
    /// What becomes of a position with several variants.
    pub multi_allelic: MultiAllelic,
    /// Whether to keep only the variants that every predictor calls.
    pub complete_cases: bool,
    /// Whether its variants need no labels, and enter no metric.
    pub watch_list: bool,
    /// Applied in this order, after the joins.
    pub filters: Vec<Filter>,
    /// Applied in this order, after the filters.
    pub exclusions: Vec<Exclusion>,
    /// Made in this order, so that one may use the columns of an earlier one.
    pub joins: Vec<Join>,
}

/// A classification that the config says how to read.
#[derive(Clone, Debug)]
pub struct LabelWord {
    /// As the config spells it.
    pub word: String,
    /// What it means.
    pub label: Label,
}

/// One way to choose among a variant's transcripts.
#[derive(Clone, Debug, PartialEq)]
pub enum TranscriptChoice {
    /// The one that the file marks as MANE.
    Mane,
    /// The one that the file marks as canonical.
    Canonical,
    /// One in a file of transcript IDs.
    Listed(PathBuf),
}

impl TranscriptChoice {
    fn spelling(&self) -> &'static str {
        match self {
            Self::Mane => "mane",
            Self::Canonical => "canonical",
            Self::Listed(_) => "the laboratory's list",
        }
    }
}

/// What to do when different scores remain for one variant.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SeveralScores {
    /// Take the one nearest the damaging end.
    MostDamaging,
    /// Take the one furthest from the damaging end.
    LeastDamaging,
    /// Take their mean. Categories that disagree give no call.
    Mean,
    /// Give the variant no call.
    NoCall,
}

/// What to do with a position that has several variants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum MultiAllelic {
    /// Counts each as a variant of its own.
    #[default]
    Keep,
    /// Removes positions with several variants.
    Drop,
}

impl Recipe {
    /// Every choice as a config key and its value, without paths, for the plan.
    ///
    /// The plan is stored in run folders and hashed into the fingerprint. So no spelling given
    /// here may ever change, and nor may the order.
    pub fn choices(&self) -> Vec<Choice> {
        [
            self.column_choices(),
            self.score_choices(),
            self.step_choices(),
        ]
        .concat()
    }

    /// Whether some step must know which variant a row is about.
    pub fn needs_names(&self) -> bool {
        !self.joins.is_empty()
            || !self.exclusions.is_empty()
            || self.multi_allelic == MultiAllelic::Drop
    }

    /// Every file that the dataset is made from, with what it is read for.
    pub fn inputs(&self) -> Vec<(InputRole, DataFile)> {
        let dataset = || self.name.clone();
        let mut inputs = Vec::new();

        for VariantsFile { file, .. } in &self.files {
            inputs.push((InputRole::Variants { dataset: dataset() }, file.clone()));
        }
        for (Join { file, .. }, number) in self.joins.iter().zip(1..) {
            let dataset = dataset();
            inputs.push((InputRole::Join { dataset, number }, file.clone()));
        }
        for Exclusion { file, .. } in &self.exclusions {
            inputs.push((
                InputRole::ExclusionList { dataset: dataset() },
                file.clone(),
            ));
        }

        for filter in &self.filters {
            if let Condition::WordFile(path) = &filter.test {
                inputs.push((
                    InputRole::KeepList { dataset: dataset() },
                    DataFile::at(path),
                ));
            }
        }
        for choice in &self.transcript {
            if let TranscriptChoice::Listed(path) = choice {
                inputs.push((
                    InputRole::Transcripts { dataset: dataset() },
                    DataFile::at(path),
                ));
            }
        }
        inputs
    }

    /// Where each variant's name, label, codes, gene and strata are read.
    fn column_choices(&self) -> Vec<Choice> {
        let mut choices = Vec::new();
        if let Some(variant) = &self.variant {
            choices.push(choice("variant", variant.spelling()));
        }
        if let Some(gene) = &self.for_gene {
            choices.push(choice("for_gene", gene));
        }
        choices.extend(self.label_choices());
        if let Some(column) = &self.codes {
            choices.push(choice("codes", column));
            choices.push(choice("keep_circular", self.keep_circular));
        }

        if let Some(gene) = &self.gene {
            choices.push(choice("gene", gene));
        }
        if !self.strata.is_empty() {
            choices.push(choice("strata", self.strata.join(", ")));
        }
        choices
    }

    fn label_choices(&self) -> Vec<Choice> {
        let mut choices = Vec::new();
        if let Some(column) = &self.label {
            choices.push(choice("label", column));
        }

        for (file, number) in self.files.iter().zip(1..) {
            if let Some(label) = file.label {
                let value = format!("file {number} is all {}", label.name());
                choices.push(choice("label", value));
            }
        }

        for label in Label::ALL {
            let entries = self.labels.iter().filter(|entry| entry.label == label);
            let words: Vec<&str> = entries.map(|entry| entry.word.as_str()).collect();
            if !words.is_empty() {
                let value = format!("{}: {}", label.name(), words.join(", "));
                choices.push(choice("labels", value));
            }
        }
        choices
    }

    /// How a variant comes to have one score. These are listed even at their defaults.
    fn score_choices(&self) -> Vec<Choice> {
        let preferences = self.transcript.iter().map(TranscriptChoice::spelling);
        let transcript = if self.transcript.is_empty() {
            "any".into()
        } else {
            preferences.collect::<Vec<_>>().join(", then ")
        };
        let several_scores = self.several_scores.map_or("not set".into(), name_of);

        vec![
            choice("transcript", transcript),
            choice("transcript_fallback", self.transcript_fallback),
            choice("several_scores", several_scores),
            choice("multi_allelic", name_of(self.multi_allelic)),
            choice("complete_cases", self.complete_cases),
        ]
    }

    /// The scope, joins, filters and exclusions.
    fn step_choices(&self) -> Vec<Choice> {
        let mut choices = Vec::new();
        if self.variant_types != VariantTypes::default() {
            choices.push(choice("variant_types", name_of(self.variant_types)));
        }
        if let Some(column) = &self.consequence {
            choices.push(choice("consequence", column));
        }

        for join in &self.joins {
            choices.push(choice("join", join.spelling()));
        }
        for filter in &self.filters {
            choices.push(choice("filter", filter));
        }
        for exclusion in &self.exclusions {
            choices.push(choice("exclude", exclusion.reason.spelling()));
        }
        choices
    }
}

fn choice(key: &str, value: impl ToString) -> Choice {
    Choice {
        key: key.into(),
        value: value.to_string(),
    }
}
