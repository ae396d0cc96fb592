//! Whether any classifier's calls clearly separate the classes best, by strict MCC.

use rayon::prelude::*;

use crate::model::results::{Lead, front_runner};
use crate::model::{ByClass, Class};
use crate::stats::ByTruth;
use crate::stats::correlation::mcc;
use crate::stats::lead::mcc_is_clearly_higher;
use crate::stats::proportion::Proportion;
use crate::study::cohort::{Classifier, Cohort};

/// A classifier with the share of each class that it calls rightly.
struct StrictHits<'a> {
    classifier: &'a Classifier,
    rates: ByTruth<Proportion>,
}

/// `None` if no classifier has a strict MCC.
pub fn lead(cohort: &Cohort) -> Option<Lead> {
    let all: Vec<StrictHits<'_>> = cohort
        .classifiers
        .par_iter()
        .map(|classifier| strict_hits(cohort, classifier))
        .collect();
    let leader = front_runner(&all, |hits| mcc(hits.rates.positive, hits.rates.negative))?;

    let level = all.par_iter().filter(|rival| {
        let both = both_right(cohort, leader.classifier, rival.classifier);
        rival.classifier.name != leader.classifier.name
            && !mcc_is_clearly_higher(leader.rates, rival.rates, both)
    });
    Some(Lead {
        is_tuned: false,
        leader: leader.classifier.name.clone(),
        level_with: level.map(|rival| rival.classifier.name.clone()).collect(),
    })
}

fn strict_hits<'a>(cohort: &Cohort, classifier: &'a Classifier) -> StrictHits<'a> {
    let counts = cohort.confusion(classifier, cohort.whole());
    let ByClass { pathogenic, benign } = counts.strict_hit_rates();
    StrictHits {
        classifier,
        rates: ByTruth::new(pathogenic, benign),
    }
}

/// The variants of each class that two classifiers both call rightly.
fn both_right(cohort: &Cohort, one: &Classifier, other: &Classifier) -> ByTruth<usize> {
    let in_class = |class: Class| {
        let (variants, right) = (cohort.variants(class), class.right_call());
        let calls = one.calls[variants.clone()]
            .iter()
            .zip(&other.calls[variants]);
        calls.filter(|calls| *calls == (&right, &right)).count()
    };
    ByTruth::new(in_class(Class::Pathogenic), in_class(Class::Benign))
}
