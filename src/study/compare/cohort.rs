//! The variants that joined a dataset, left it, or changed their label.

use std::cell::OnceCell;

use serde::Serialize;

use super::datasets::DatasetPair;
use super::pairing::VariantPair;
use super::stated;
use crate::model::dataset::{Dataset, Twins};
use crate::model::{Label, OldNew};

/// Why a variant is left out of the paired figures.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CohortChangeKind {
    /// It is in both runs, with different labels.
    Relabelled,
    /// Its label is the same, and only the new run sets that aside.
    SetAside,
    /// Its label is the same, and only the baseline sets that aside.
    Restored,
    /// It is in the baseline only.
    Removed,
    /// It is in the new run only.
    Added,
}

/// A variant that is not in both runs with one label.
#[derive(Clone, Debug)]
pub struct CohortChange {
    /// The dataset's name in the new run.
    pub dataset: String,
    /// As the new run names it, if that has it.
    pub variant: String,
    /// What became of it.
    pub kind: CohortChangeKind,
    /// As the files state it, before any setting aside. `None` if it was added.
    pub old_label: Option<Label>,
    /// Likewise. `None` if it was removed.
    pub new_label: Option<Label>,
    /// Its cell in each column that the comparison shows, from the run that names it.
    pub shown: Vec<String>,
    /// Whether the other run has it too, where it did not get past the filters.
    pub is_filtered_out: bool,
}

/// In the order of [`CohortChangeKind`]. `show` names the laboratory's columns.
pub(super) fn changes(dataset: &DatasetPair<'_>, show: &[String]) -> Vec<CohortChange> {
    let OldNew { old, new } = dataset.sides.each_ref().map(|side| side.dataset);
    let pairing = &dataset.pairing;
    let change = |kind, holder: &Dataset, variant| {
        let shown = holder.shown_cells(show, variant);
        CohortChange {
            dataset: dataset.name().into(),
            variant: holder.ids.get(variant).into(),
            kind,
            old_label: None,
            new_label: None,
            shown: shown.into_iter().map(String::from).collect(),
            is_filtered_out: false,
        }
    };

    let (filtered_from_old, filtered_from_new) = (FilteredOut::of(old), FilteredOut::of(new));
    let of_pair = |kind, pair: &VariantPair| CohortChange {
        old_label: Some(stated::label(old, pair.old)),
        new_label: Some(stated::label(new, pair.new)),
        ..change(kind, new, pair.new)
    };
    let in_both = [
        (CohortChangeKind::Relabelled, &pairing.relabelled),
        (CohortChangeKind::SetAside, &pairing.set_aside),
        (CohortChangeKind::Restored, &pairing.restored),
    ];
    let in_both = in_both.map(|(kind, pairs)| pairs.iter().map(move |pair| of_pair(kind, pair)));
    let removed = pairing.removed.iter().map(|&variant| CohortChange {
        old_label: Some(stated::label(old, variant)),
        is_filtered_out: filtered_from_new.has(old, variant),
        ..change(CohortChangeKind::Removed, old, variant)
    });
    let added = pairing.added.iter().map(|&variant| CohortChange {
        new_label: Some(stated::label(new, variant)),
        is_filtered_out: filtered_from_old.has(new, variant),
        ..change(CohortChangeKind::Added, new, variant)
    });

    in_both
        .into_iter()
        .flatten()
        .chain(removed)
        .chain(added)
        .collect()
}

/// The variants of one run that did not get past its filters.
struct FilteredOut<'a> {
    dataset: &'a Dataset,
    /// Most comparisons never ask.
    index: OnceCell<Twins<'a>>,
}

impl<'a> FilteredOut<'a> {
    fn of(dataset: &'a Dataset) -> Self {
        Self {
            dataset,
            index: OnceCell::new(),
        }
    }

    /// Whether a variant of the `other` run is among them.
    fn has(&self, other: &Dataset, variant: usize) -> bool {
        let dataset = self.dataset;
        let among_them = || Twins::among(dataset, |variant| !dataset.passed_filters(variant));
        self.index
            .get_or_init(among_them)
            .may_include(other, variant)
    }
}
