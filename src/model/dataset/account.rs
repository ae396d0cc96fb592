//! What happened between the rows read and the variants analysed.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{FlowStep, Reason, Step};
use crate::model::acmg::CodeTally;
use crate::model::policy::PolicyCover;
use crate::model::settings::DatasetPlan;
use crate::model::variant::{MatchKind, Mismatch};
use crate::model::{ByLabel, Label};

/// All that is known of how one dataset was read. It names no variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Account {
    /// The dataset's name.
    pub dataset: String,
    /// How its variants are told apart.
    pub identity: Identity,
    /// The genome build, as the config or, failing that, a file's header or rows declare it.
    pub build: Option<String>,
    /// The first choice of transcript is a list, and no row is on any of its transcripts.
    pub idle_transcript_list: bool,
    /// Whether a column gives the gene.
    pub has_genes: bool,
    /// The columns that divide the dataset.
    pub strata: Vec<String>,
    /// The laboratory's own columns, which go with each variant into lists.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub show: Vec<String>,
    /// From the rows read to the variants kept.
    pub flow: Vec<FlowStep>,
    /// Each classification met in the data.
    pub label_terms: Vec<LabelTerm>,
    /// One for each predictor.
    pub scores: Vec<ScoreChoices>,
    /// One for each joined file.
    pub joins: Vec<JoinCount>,
    /// The exclusion lists that matched no variant at all.
    pub idle_exclusions: Vec<Reason>,
    /// For each filter that has words which no row has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub idle_words: Vec<IdleWords>,
    /// Gene names that look like a spreadsheet's dates.
    pub dated_genes: Vec<String>,
    /// The types of variant that count. `None` in a folder of format 1, which checked none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scope: Option<Scope>,
    /// Whether the variants have names that say more than their IDs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_names: bool,
    /// The rows with a cell of a name that is empty or cannot be used.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unread_names: usize,
    /// The analysed variants that had several transcripts, by what chose among them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub transcripts: BTreeMap<TranscriptRule, usize>,
    /// One for each policy.
    #[serde(default, skip_serializing_if = "is_default")]
    pub policies: Vec<PolicyCover>,
    /// What its column of ACMG codes holds, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub codes: Option<CodeTally>,
}

/// Such a field is left out, as older folders lack it.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Account {
    /// Whether it was read by a release that knew a name only as text, and gave no reason why a
    /// join lacked a variant.
    pub fn knows_only_text(&self) -> bool {
        self.scope.is_none()
    }

    /// The variants at the end of the flow.
    pub fn kept(&self) -> ByLabel<usize> {
        self.flow
            .last()
            .map(|step| step.remaining)
            .unwrap_or_default()
    }

    /// The labels that lean on the predictor and were not set aside.
    pub fn circular_kept(&self) -> usize {
        let leaning = self.codes.map_or(0, |codes| codes.leaning.total());
        leaning.saturating_sub(self.removed_by(Step::Circular))
    }

    /// Whether predictors are known to have decided some of the labels that are measured. Codes
    /// that show PP3 or BP4 settle that for the variants that have them.
    pub fn has_circular_labels(&self, planned: &DatasetPlan) -> bool {
        let is_stated = planned.labels_used_predictors == Some(true);
        match self.codes.filter(|codes| codes.shows_predictors()) {
            Some(codes) => self.circular_kept() > 0 || (is_stated && codes.labelled_uncoded > 0),
            None => is_stated,
        }
    }

    /// The rows that left at steps of one kind.
    pub fn removed_by(&self, kind: Step) -> usize {
        self.flow
            .iter()
            .filter(|step| step.step() == kind)
            .map(|step| step.removed.total())
            .sum()
    }
}

/// The types of variant that a dataset is limited to, and how far the files bear that out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    /// As the config has it.
    pub types: VariantTypes,
    /// The analysed variants whose type was not checked.
    pub unchecked: usize,
}

/// Which variants count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum VariantTypes {
    /// All but those that the files show not to be missense.
    #[default]
    Missense,
    /// All, whatever their type.
    Any,
}

/// What chose one of a variant's transcripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TranscriptRule {
    /// The variant's own name is on it.
    Named,
    /// It is on the laboratory's list.
    Listed,
    /// It is MANE Select.
    Mane,
    /// It is MANE Plus Clinical.
    ManePlusClinical,
    /// It is Ensembl's canonical one.
    Canonical,
    /// The name that VEP was given is on it.
    Uploaded,
    /// VEP picked it.
    Pick,
    /// Nothing did.
    Unmarked,
}

/// How a dataset's variants are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Identity {
    /// By chromosome, position and alleles.
    Genomic,
    /// By their HGVS names, or the text of some columns.
    Named,
    /// Each row is taken as a variant.
    Rows,
}

/// The words of one filter that no row has. They may name patients, so only their places are kept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct IdleWords {
    /// The filter's column.
    pub column: String,
    /// How many words the filter has.
    pub words: usize,
    /// In the filter's list, counting from 0.
    pub positions: Vec<usize>,
}

/// A classification met in the data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LabelTerm {
    /// As the file spells it.
    pub term: String,
    /// How it was read.
    pub label: Label,
    /// The rows that hold it.
    pub rows: usize,
}

/// Counts of the variants for which one predictor's value was a matter of choice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScoreChoices {
    /// Values differ between transcripts or rows.
    pub spread: usize,
    /// The choice of transcript removed a value with another call.
    pub decided_by_transcript: usize,
    /// Values with different calls remained for `several_scores`.
    pub decided_by_several_scores: usize,
    /// Only another transcript has a value, and it was not taken.
    pub lost_to_transcript: usize,
    /// Only another transcript has a value, and `transcript_fallback` took it.
    pub taken_by_fallback: usize,
    /// Values differ between transcripts of which nothing marks one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unmarked: usize,
    /// Those of them whose call `several_scores` decided.
    #[serde(default, skip_serializing_if = "is_default")]
    pub decided_unmarked: usize,
}

/// How well one joined file fits its dataset.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct JoinCount {
    /// The variants that have a row in the file.
    pub matched: usize,
    /// The variants that have none.
    pub unmatched: usize,
    /// Rows of a joined file of labels whose variant is not in the dataset.
    pub labels_left_over: usize,
    /// The matched variants, by what they share with their rows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_kind: BTreeMap<MatchKind, usize>,
    /// The others, by why they have none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_reason: BTreeMap<Mismatch, usize>,
}
