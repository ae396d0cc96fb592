//! Each variant's class under the old run's points, and under the new run's.
//!
//! One run's codes stand on both sides, so that only the points can change a class.

use super::classifiers::ClassifierPair;
use super::datasets::DatasetPair;
use super::pairing::VariantPair;
use crate::model::acmg::{AcmgClass, ClassChange, ClassCounts, Codes, Standing};
use crate::model::results::{ClassUpdate, CodesSource, UncheckedVariants};
use crate::model::settings::ClassificationSettings;
use crate::model::{OldNew, Version};

/// One classifier that gives points in both runs, on a dataset with codes.
pub(super) struct Reclassifier<'a> {
    classifier: &'a ClassifierPair<'a>,
    /// The run whose codes are used.
    coded: Version,
    settings: OldNew<ClassificationSettings>,
}

/// The new run, whose codes are today's evidence, or the baseline if only that has any.
pub(super) fn coded_run(dataset: &DatasetPair<'_>) -> Option<Version> {
    let mut newest_first = [Version::New, Version::Old].into_iter();
    newest_first.find(|version| dataset.sides[*version].dataset.codes.is_some())
}

impl<'a> Reclassifier<'a> {
    /// `None` without codes, or without points in one of the runs.
    pub fn new(classifier: &'a ClassifierPair<'a>) -> Option<Self> {
        let coded = coded_run(classifier.dataset).filter(|_| classifier.both_give_points())?;

        // A run without codes had no reason to say how it classifies.
        let sides = classifier.sides;
        let settings = sides.map(|side| match side.dataset.codes {
            Some(_) => side.plan.classification,
            None => sides[coded].plan.classification,
        });
        Some(Self {
            classifier,
            coded,
            settings,
        })
    }

    fn standing(&self, pair: VariantPair) -> Standing {
        let dataset = self.classifier.sides[self.coded].dataset;
        dataset.standing(pair[self.coded], self.settings[self.coded])
    }

    /// `None` if the variant is left out. A score that one run lacks is 0 points there.
    fn codes_and_points(&self, pair: VariantPair) -> Option<(Codes, OldNew<i8>)> {
        let Standing::Sound(codes) = self.standing(pair) else {
            return None;
        };
        let points = self.classifier.points(pair);
        points.old.or(points.new)?;
        Some((codes, points.map(|points| points.unwrap_or(0))))
    }

    /// What its codes give as applied, which is the class that was reported.
    pub fn applied_class(&self, pair: VariantPair) -> Option<AcmgClass> {
        let (codes, _) = self.codes_and_points(pair)?;
        Some(codes.as_applied(self.settings[self.coded]).class)
    }

    /// Whether the new points would leave its class as it was, under the baseline's settings.
    pub fn stays_under_old_settings(&self, pair: VariantPair) -> bool {
        self.codes_and_points(pair)
            .is_some_and(|(codes, points)| !codes.between(points, self.settings.old).is_change())
    }

    /// `None` if the variant is left out.
    pub fn classes(&self, pair: VariantPair) -> Option<ClassChange> {
        let (codes, points) = self.codes_and_points(pair)?;
        let change = codes.between(points, self.settings.new);
        if self.settings.old == self.settings.new {
            return Some(change);
        }
        Some(ClassChange {
            old: codes.with_points(points.old, self.settings.old),
            new: change.new,
            by_cap_alone: false,
        })
    }

    /// Counts every variant of either run once.
    pub fn update(&self) -> ClassUpdate {
        let pairing = self.classifier.pairing();
        let mut counts = ClassCounts::default();
        let mut left_out = UncheckedVariants {
            unpaired: pairing.added.len() + pairing.removed.len(),
            ..UncheckedVariants::default()
        };

        for pair in pairing.all() {
            match (self.classes(pair), self.standing(pair)) {
                (Some(change), _) => counts.add(change.old.class, change.new.class),
                (None, Standing::NoCodes) => left_out.no_codes += 1,
                (None, Standing::RowsDiffer) => left_out.rows_differ += 1,
                (None, Standing::Disagrees(_)) => left_out.disagree += 1,
                (None, Standing::Sound(_)) => left_out.unscored += 1,
            }
        }

        ClassUpdate {
            dataset: self.classifier.dataset.name().into(),
            policy: self.classifier.name.into(),
            codes_from: match self.coded {
                Version::Old => CodesSource::Baseline,
                Version::New => CodesSource::NewRun,
            },
            counts,
            left_out,
        }
    }
}
