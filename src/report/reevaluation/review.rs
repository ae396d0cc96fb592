//! A comparison, as the report's sections read it.

use crate::model::OldNew;
use crate::model::provenance::{Origin, Software};
use crate::model::results::{Comparison, PairedClassifier, PairedDataset, Verdict};
use crate::model::settings::Settings;
use crate::report::figure::theme::Stroke;
use crate::report::public::PublicComparison;
use crate::study::compare::{Movement, Reevaluation};

/// Two or more runs, and how the last differs from the one before.
#[derive(Clone, Copy)]
pub struct Review<'a> {
    /// Of every run, oldest first.
    pub settings: &'a [Settings],
    /// The folder that each run came from, in the same order.
    pub origins: &'a [Origin],
    /// The differences in single variants.
    pub reevaluation: &'a Reevaluation,
    /// All other differences.
    pub public: &'a PublicComparison,
}

/// What identifies one of a review's runs.
#[derive(Clone, Copy)]
pub(super) struct ReviewedRun<'a> {
    /// Its config, resolved.
    pub settings: &'a Settings,
    /// The folder that it came from.
    pub origin: &'a Origin,
    /// Of its plan and variants.
    pub fingerprint: &'a str,
}

/// One classifier on one dataset, old against new.
#[derive(Clone, Copy)]
pub(super) struct Compared<'a> {
    /// The classifier's name in the new run.
    pub classifier: &'a str,
    /// The dataset's name in the new run.
    pub dataset: &'a str,
    /// How the dataset's variants were paired.
    pub variants: &'a PairedDataset,
    /// How the classifier changed on them.
    pub results: &'a PairedClassifier,
    /// Whether they are too few of the baseline's to say what stayed the same.
    pub is_remnant: bool,
}

impl Compared<'_> {
    /// Its name in a row of a table or a figure.
    pub fn label(self) -> String {
        format!("{}, {}", self.classifier, self.dataset)
    }

    /// Whether it has paired figures, as a watch list does not.
    pub fn is_measured(self) -> bool {
        !self.results.differences.is_empty()
    }

    /// The worst verdict on its margins, if that is not a pass.
    pub fn failure(self) -> Option<Verdict> {
        self.results.worst_verdict().filter(|worst| !worst.passes())
    }
}

impl<'a> Review<'a> {
    /// What `results.json` holds, but for what is private.
    pub(super) fn comparison(self) -> &'a Comparison {
        &self.public.comparison
    }

    /// A variant's cells in the laboratory's columns, as a document may give them.
    pub(super) fn shown_cells<'c>(self, dataset: &str, cells: &'c [String]) -> Vec<&'c str> {
        let cells = cells.iter().map(String::as_str);
        self.public.private_words.withheld_from(dataset, cells)
    }

    /// The settings of the run under review.
    pub(super) fn newest(self) -> &'a Settings {
        self.last_two().new.settings
    }

    /// Oldest first.
    pub(super) fn runs(self) -> impl Iterator<Item = ReviewedRun<'a>> {
        (0..self.settings.len()).map(move |position| self.run(position))
    }

    /// The two runs that are compared.
    pub(super) fn last_two(self) -> OldNew<ReviewedRun<'a>> {
        let count = self.settings.len();
        OldNew {
            old: self.run(count - 2),
            new: self.run(count - 1),
        }
    }

    fn run(self, position: usize) -> ReviewedRun<'a> {
        ReviewedRun {
            settings: &self.settings[position],
            origin: &self.origins[position],
            fingerprint: &self.comparison().fingerprints[position],
        }
    }

    /// Whether the data of any run is.
    pub(super) fn is_simulated(self) -> bool {
        self.runs().any(|run| run.settings.plan.simulated())
    }

    /// Whether anything that the baseline measured is left out, unaccounted for.
    pub(super) fn is_incomplete(self) -> bool {
        !self.comparison().gaps.is_empty()
    }

    /// `None` if one build made both runs.
    pub(super) fn software_change(self) -> Option<OldNew<&'a Software>> {
        let software = self.last_two().map(|run| &run.origin.provenance.software);
        (software.old != software.new).then_some(software)
    }

    /// The style that a classifier keeps in every figure.
    pub(super) fn stroke(self, classifier: &str) -> Stroke {
        Stroke::series(self.newest().plan.position(classifier).unwrap_or(0))
    }

    /// The classifier whose points decide the variants to review.
    pub(super) fn class_giver(self) -> Option<&'a str> {
        self.comparison().classes.as_ref()?.classifier()
    }

    /// The changes of class under it, largest first.
    pub(super) fn leading_class_changes(self) -> Vec<&'a Movement> {
        let changes = self.reevaluation.class_changes.iter();
        changes
            .filter(|change| self.class_giver() == Some(&change.classifier))
            .collect()
    }

    /// The policy in use, or else the classifier of the summary.
    pub(super) fn relied_on(self) -> Option<&'a str> {
        let plan = &self.newest().plan;
        let in_use = plan.policy_in_use().map(|policy| policy.name.as_str());
        in_use.or(self.class_giver()).or(plan.summary_classifier())
    }

    /// Each classifier on each dataset, those that the laboratory relies on first.
    pub(super) fn compared(self) -> Vec<Compared<'a>> {
        let mut all = Vec::new();
        for variants in &self.comparison().paired {
            for results in &variants.classifiers {
                all.push(Compared {
                    classifier: &results.classifier,
                    dataset: &variants.dataset,
                    variants,
                    results,
                    is_remnant: self.comparison().is_remnant(&variants.dataset),
                });
            }
        }

        let chosen = &self.newest().plan.summary;
        all.sort_by_key(|compared| {
            let is_other_classifier = chosen.classifier.as_deref() != Some(compared.classifier);
            let is_other_dataset = chosen.dataset.as_deref() != Some(compared.dataset);
            let is_relied_on = self.relied_on() == Some(compared.classifier);
            (!is_relied_on, is_other_classifier, is_other_dataset)
        });
        all
    }

    /// Those with paired figures, and new scores, a new rule or new bands.
    pub(super) fn changed(self) -> Vec<Compared<'a>> {
        let mut changed = self.compared();
        changed.retain(|compared| compared.is_measured() && compared.results.has_changed());
        changed
    }
}
