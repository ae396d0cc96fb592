//! The steps at which rows leave a dataset. Each row has one fate, so the counts add up.

use serde::{Deserialize, Serialize};

use crate::model::rule::Cutoff;
use crate::model::settings::Action;
use crate::model::{ByClass, ByLabel};

/// A position in a dataset's flow.
pub type StepNumber = u16;

/// One step of the flow, with its counts of rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlowStep {
    /// Why rows left here.
    #[serde(flatten)]
    pub reason: Reason,
    /// The rows that left.
    pub removed: ByLabel<usize>,
    /// The rows that went on.
    pub remaining: ByLabel<usize>,
}

impl FlowStep {
    /// The kind of step.
    pub fn step(&self) -> Step {
        self.reason.step()
    }
}

/// Why a row left the flow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "step", rename_all = "snake_case")]
pub enum Reason {
    /// The start, at which none leaves.
    Read,
    /// The row names no variant.
    Unidentified,
    /// The row's allele is a placeholder, such as `<NON_REF>`.
    Symbolic,
    /// The row is on another genome build than the dataset.
    OtherBuild,
    /// Another row of the variant is on a preferred transcript.
    Transcript,
    /// The name fits several of the dataset's other variants.
    Ambiguous,
    /// The files show the variant not to be missense.
    Scope {
        /// What shows it.
        evidence: ScopeEvidence,
    },
    /// One of the config's filters rejects the row.
    Filter {
        /// Which filter.
        grounds: FilterGrounds,
        /// The filter's column, if the row was rejected for having no value there.
        no_value_in: Option<String>,
        /// Those among them that the column's joined file lacks.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        unmatched: Option<UnmatchedCount>,
    },
    /// Another variant is at the same position.
    MultiAllelic,
    /// The variant is on an exclusion list.
    Exclude {
        /// The laboratory's own reason.
        stated: Option<String>,
    },
    /// The variant is labelled both pathogenic and benign.
    Conflict,
    /// An earlier row stands for the variant.
    Repeats,
    /// The variant is in neither class.
    Unlabelled,
    /// The label needs its PP3 or BP4, so it cannot test the predictor.
    Circular,
    /// Some predictor gives the variant no call.
    CompleteCases,
}

impl Reason {
    /// The kind of step.
    pub fn step(&self) -> Step {
        match self {
            Reason::Read => Step::Read,
            Reason::Unidentified => Step::Unidentified,
            Reason::Symbolic => Step::Symbolic,
            Reason::OtherBuild => Step::OtherBuild,
            Reason::Transcript => Step::Transcript,
            Reason::Ambiguous => Step::Ambiguous,
            Reason::Scope { .. } => Step::Scope,
            Reason::Filter { .. } => Step::Filter,
            Reason::MultiAllelic => Step::MultiAllelic,
            Reason::Exclude { .. } => Step::Exclude,
            Reason::Conflict => Step::Conflict,
            Reason::Repeats => Step::Repeats,
            Reason::Unlabelled => Step::Unlabelled,
            Reason::Circular => Step::Circular,
            Reason::CompleteCases => Step::CompleteCases,
        }
    }
}

/// A [`Reason`] without its particulars, in the order in which steps happen.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is described under `Reason`")]
pub enum Step {
    Read,
    Unidentified,
    Symbolic,
    OtherBuild,
    Transcript,
    Ambiguous,
    Scope,
    Filter,
    MultiAllelic,
    Exclude,
    Conflict,
    Repeats,
    Unlabelled,
    Circular,
    CompleteCases,
}

/// The labelled variants that a filter dropped because a joined file has no row for them. Coverage
/// after that filter is higher than it will be in practice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnmatchedCount {
    /// Those dropped.
    pub variants: ByClass<usize>,
    /// All that came to the filter.
    pub out_of: ByClass<usize>,
}

/// What shows a variant's type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScopeEvidence {
    /// Its consequence, in the column of this name.
    Column(String),
    /// Its coding or protein change.
    Name,
    /// The lengths of its alleles.
    Alleles,
}

/// What the flow says of a filter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FilterGrounds {
    /// The laboratory's own reason.
    Stated(String),
    /// The filter itself, where no reason is stated.
    Test {
        /// The column that is tested.
        column: String,
        /// What happens to the rows that pass.
        action: Action,
        /// What they must pass.
        test: FilterTest,
    },
}

/// What a filter asks of a cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FilterTest {
    /// A number for which all of these hold.
    Cutoffs(Vec<Cutoff>),
    /// A date for which all of these hold, each as in ">= 2021-01-01".
    Dates(Vec<String>),
    /// A review status with at least so many of ClinVar's stars.
    Stars(u8),
    /// Any of these.
    Words(Vec<String>),
    /// Any entry of a file.
    List,
}
