//! All that a comparison finds, gathered over its datasets and classifiers.

use std::collections::HashSet;

use super::classifiers::{self, ClassifierPair};
use super::cohort::{self, CohortChange};
use super::datasets::DatasetPair;
use super::movement::{self, Movement};
use super::scatter::Scatter;
use super::{class_review, paired};
use crate::model::Label;
use crate::model::dataset::Dataset;
use crate::model::results::{ClassReview, Comparison, PairedDataset};
use crate::model::variant::key_of;

/// A comparison, with the rows for single variants that `results.json` does not hold.
pub struct Reevaluation {
    /// What `results.json` holds.
    pub comparison: Comparison,
    /// The laboratory's columns that go with each variant: the new run's, then the baseline's.
    pub show: Vec<String>,
    /// Of call or points, largest first. Only the classifier that decides the variants to review
    /// has classes here.
    pub movements: Vec<Movement>,
    /// That classifier's changes of class, largest first, and then those of any other policy.
    pub class_changes: Vec<Movement>,
    /// Dataset by dataset.
    pub cohort_changes: Vec<CohortChange>,
    /// For each dataset and predictor whose scores changed.
    pub scatters: Vec<Scatter>,
}

/// How many variants' call or points changed. One that is in two datasets counts once.
#[derive(Clone, Copy, Debug)]
pub struct MovedVariants {
    /// Whatever their label.
    pub all: usize,
    /// Those among them that the files put in neither class.
    pub unlabelled: usize,
    /// Those that are of uncertain significance.
    pub uncertain: usize,
}

impl Reevaluation {
    /// Completes `comparison` with the paired figures of each dataset.
    pub(super) fn new(comparison: Comparison, datasets: &[DatasetPair<'_>]) -> Self {
        let new = datasets.iter().map(|pair| pair.sides.new.dataset);
        let old = datasets.iter().map(|pair| pair.sides.old.dataset);
        let show = Dataset::shown_names(new.chain(old));

        let mut reevaluation = Self {
            comparison,
            show: show.into_iter().map(String::from).collect(),
            movements: Vec::new(),
            class_changes: Vec::new(),
            cohort_changes: Vec::new(),
            scatters: Vec::new(),
        };

        for dataset in datasets {
            reevaluation.add(dataset);
        }
        reevaluation.movements.sort_by(Movement::largest_first);

        let review = reevaluation.comparison.classes.as_ref();
        let leading = review.and_then(ClassReview::classifier);
        let changes = &mut reevaluation.class_changes;
        changes.sort_by(Movement::largest_first);
        changes.sort_by_key(|change| leading != Some(&change.classifier));
        reevaluation
    }

    /// Adds a classifier's changes of class, and gives its changes of call or points.
    fn follow(&mut self, classifier: &ClassifierPair<'_>) -> Vec<Movement> {
        let review = self.comparison.classes.as_ref();
        let reclassifier = review.and_then(|it| class_review::reclassifier(classifier, &it.basis));
        if let Some(reclassifier) = &reclassifier {
            let changes = movement::of_class(classifier, reclassifier, &self.show);
            self.class_changes.extend(changes);
        }

        let is_leading = review.and_then(ClassReview::classifier) == Some(classifier.name);
        movement::of(
            classifier,
            reclassifier.as_ref().filter(|_| is_leading),
            &self.show,
        )
    }

    fn add(&mut self, dataset: &DatasetPair<'_>) {
        let mut measured = Vec::new();
        for classifier in classifiers::pair(dataset) {
            let movements = self.follow(&classifier);
            measured.push(paired::measure(&classifier, &movements, &self.comparison));
            self.movements.extend(movements);
            self.scatters.extend(Scatter::of(&classifier));
        }
        self.cohort_changes
            .extend(cohort::changes(dataset, &self.show));

        let pairing = &dataset.pairing;
        self.comparison.paired.push(PairedDataset {
            dataset: dataset.name().into(),
            watch_list: dataset.sides.new.planned.watch_list,
            paired: pairing.kept.each_ref().map(Vec::len),
            added: pairing.added.len(),
            removed: pairing.removed.len(),
            relabelled: pairing.relabelled.len(),
            set_aside: pairing.set_aside.len(),
            restored: pairing.restored.len(),
            classifiers: measured,
        });
    }

    /// The variants that moved for any classifier.
    pub fn variants_moved(&self) -> MovedVariants {
        MovedVariants::among(self.movements.iter())
    }

    /// The variants that moved for one classifier.
    pub fn variants_moved_for(&self, classifier: &str) -> MovedVariants {
        let movements = self.movements.iter();
        MovedVariants::among(movements.filter(|movement| movement.classifier == classifier))
    }
}

impl MovedVariants {
    fn among<'a>(movements: impl Iterator<Item = &'a Movement> + Clone) -> Self {
        // A watch list may leave out the label that another dataset sets aside.
        let set_aside = keys(movements.clone().filter(|it| it.is_set_aside()));
        let count = |holds: fn(&&Movement) -> bool| {
            let holding = keys(movements.clone().filter(holds));
            holding.difference(&set_aside).count()
        };

        Self {
            all: keys(movements.clone()).len(),
            unlabelled: count(|movement| movement.stated == Label::Unlabelled),
            uncertain: count(|movement| movement.is_uncertain),
        }
    }
}

fn keys<'a>(movements: impl Iterator<Item = &'a Movement>) -> HashSet<String> {
    movements.map(|it| key_of(&it.variant)).collect()
}
