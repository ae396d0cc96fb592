//! Normalised variants by column, with their labels and why any were left out.

mod account;
mod coded;
mod columns;
mod flow;
mod listing;
mod twins;

pub use super::texts::Texts;
pub use account::{
    Account, Identity, IdleWords, JoinCount, LabelTerm, Scope, ScoreChoices, TranscriptRule,
    VariantTypes,
};
pub use coded::Disagreement;
pub use columns::{Factor, FactorBuilder};
pub use flow::{
    FilterGrounds, FilterTest, FlowStep, Reason, ScopeEvidence, Step, StepNumber, UnmatchedCount,
};
pub use twins::Twins;

use serde::{Deserialize, Serialize};

use super::Label;
use super::acmg::VariantCodes;
use super::value::Values;
use super::variant::{Mismatch, NameFault, Names, VariantName};

/// Every variant read, once each, in an order that does not depend on the order of rows.
///
/// A variant is known by its position, which is the same in every column.
#[derive(Clone, Debug)]
pub struct Dataset {
    /// What happened between the rows read and these variants.
    pub account: Account,
    /// Each variant's name, as documents show it.
    pub ids: Texts,
    /// Each variant's name as its file writes it, where the one shown adds to that or corrects it.
    pub written: Texts,
    /// All that each variant is known to be called, if [`Account::has_names`].
    pub names: Names,
    /// Each variant's label. One that is set aside for leaning on the predictor is unlabelled.
    pub labels: Vec<Label>,
    /// The step of the flow that removed each variant, if any did.
    pub exclusions: Vec<Option<StepNumber>>,
    /// Each variant's gene. `None` without a gene column.
    pub genes: Option<Factor>,
    /// One for each of [`Account::strata`].
    pub strata: Vec<Factor>,
    /// One for each of [`Account::show`].
    pub shown: Vec<Texts>,
    /// Each variant's ACMG codes and stated label. `None` without a column of codes.
    pub codes: Option<Vec<VariantCodes>>,
    /// One for each predictor.
    pub values: Vec<Values>,
    /// The numbers of the joins in which each variant has no row, such as "1 2".
    pub unmatched: Factor,
    /// For each join, why it has no row for each of those. Empty if [`Account::knows_only_text`].
    pub mismatches: Vec<Vec<Option<Mismatch>>>,
    /// The first of the rows that [`Account::unread_names`] counts.
    pub unread: Vec<UnreadName>,
    /// The first few variants that a joined file of labels holds and this dataset does not.
    pub labels_left_over: Vec<String>,
}

/// A row with a cell of a name that is empty or cannot be used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnreadName {
    /// Its variant's ID, or its line if it names none.
    pub variant: String,
    /// What is wrong with the cell.
    pub fault: NameFault,
    /// The cell's column.
    pub column: String,
    /// What the cell holds.
    pub text: String,
    /// One for each of [`Account::show`].
    pub shown: Vec<String>,
}

impl Dataset {
    /// All that a variant is known to be called.
    pub fn variant_name(&self, variant: usize) -> VariantName {
        if self.account.has_names {
            return self.names.get(variant);
        }

        let id = self.ids.get(variant);
        VariantName::parse(id).unwrap_or_else(|_| VariantName::of_text(id))
    }

    /// As the config names it.
    pub fn name(&self) -> &str {
        &self.account.dataset
    }

    /// The number of variants, with those left out.
    pub fn size(&self) -> usize {
        self.labels.len()
    }

    /// The step that removed a variant, if any did.
    pub fn exclusion(&self, variant: usize) -> Option<&FlowStep> {
        self.exclusions[variant].map(|step| &self.account.flow[usize::from(step)])
    }

    /// Whether a re-evaluation follows the variant: curation kept it, even if the metrics leave it
    /// out.
    pub fn is_followed(&self, variant: usize) -> bool {
        self.exclusion(variant)
            .is_none_or(|exclusion| exclusion.step() >= Step::Conflict)
    }

    /// The variants of one label that reach the end of the flow.
    pub fn analysed(&self, label: Label) -> impl Iterator<Item = usize> {
        (0..self.size()).filter(move |variant| {
            self.exclusions[*variant].is_none() && self.labels[*variant] == label
        })
    }
}
