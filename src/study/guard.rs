//! Finds the criteria that a classifier could meet by staying silent.

use super::classes::by_class;
use super::cohort::{Classifier, Cohort};
use super::stratum::Stratum;
use crate::diagnostic::{Problem, quote};
use crate::model::metric::Metric;
use crate::model::results::same_stratum;
use crate::model::settings::{Criterion, WHOLE};
use crate::model::{ByClass, Class};

const CLASSES: [Class; 2] = [Class::Pathogenic, Class::Benign];

/// A criterion, with what it is judged on.
pub struct Guarded<'a> {
    /// The criterion in question.
    pub criterion: &'a Criterion,
    /// All the plan's, any of which may guard it.
    pub others: &'a [Criterion],
    /// Its dataset.
    pub cohort: &'a Cohort,
    /// Its stratum.
    pub stratum: &'a Stratum,
    /// Its classifier.
    pub classifier: &'a Classifier,
}

impl Guarded<'_> {
    /// Refuses the criterion unless others make silence count, in each class that it is about.
    pub fn check(&self) -> Result<(), Problem> {
        let metric = self.criterion.metric;
        if let Some(code) = metric.excess_of() {
            let needed = strict_rate(code.supports());
            return match self.has_guard(|guard| guard == needed) {
                true => Ok(()),
                false => Err(open_to_no_evidence(metric, needed)),
            };
        }

        let left_out = self.left_out();
        let is_open = |class: &Class| {
            metric.concerns(*class)
                && left_out[*class] > 0
                && !self.has_guard(|guard| self.counts_silence(guard) && guard.concerns(*class))
        };
        match CLASSES.into_iter().find(is_open) {
            Some(class) => Err(self.open_to_silence(class)),
            None => Ok(()),
        }
    }

    /// The variants that the metric ignores because the classifier is silent on them.
    fn left_out(&self) -> ByClass<usize> {
        match (self.criterion.metric, &self.classifier.scores) {
            (Metric::Auc | Metric::BandLr, Some(scores)) => {
                let ranked = self.stratum.select(&scores.ranked);
                by_class(ranked.sizes() - ranked.scored())
            }
            (Metric::BandLr, None) => self.unscored_by_policy(),
            (metric, _) if metric.rewards_silence() => {
                let counts = self.cohort.confusion(self.classifier, self.stratum);
                ByClass {
                    pathogenic: counts.no_call_pathogenic,
                    benign: counts.no_call_benign,
                }
            }
            _ => ByClass::default(),
        }
    }

    fn unscored_by_policy(&self) -> ByClass<usize> {
        let awards = self.classifier.awards.as_deref().unwrap_or_default();
        self.cohort
            .count(self.stratum, |variant| awards[variant].points.is_none())
    }

    /// Whether silence of the kind that flatters the criterion counts against `guard`.
    fn counts_silence(&self, guard: Metric) -> bool {
        use Metric::{Coverage, CoverageBenign, CoveragePathogenic, Scored};

        // A policy can score every variant, and give each 0 points.
        let scored_will_do =
            self.criterion.metric.needs_scores() && self.classifier.awards.is_none();
        matches!(guard, Coverage | CoveragePathogenic | CoverageBenign)
            || guard.is_strict()
            || (guard == Scored && scored_will_do)
    }

    /// Whether another criterion asks for more of a metric that `will_do`, on the same variants.
    fn has_guard(&self, will_do: impl Fn(Metric) -> bool) -> bool {
        let criterion = self.criterion;
        self.others.iter().any(|guard| {
            let asks_for_better = guard.at_least.is_some() == guard.metric.higher_is_better();
            let covers_stratum = same_stratum(&guard.stratum, WHOLE)
                || same_stratum(&guard.stratum, &criterion.stratum);

            will_do(guard.metric)
                && asks_for_better
                && covers_stratum
                && guard.dataset == criterion.dataset
                && guard.classifier == criterion.classifier
        })
    }

    fn open_to_silence(&self, class: Class) -> Problem {
        let message = format!(
            "the {} of {} leaves out some {} variants of dataset {}, \
             so silence could meet this criterion",
            self.criterion.metric.name(),
            quote(&self.classifier.name),
            class.label().name(),
            quote(&self.cohort.name)
        );
        let hint = format!(
            "add a criterion for the same classifier and dataset on coverage or {} (at_least)",
            strict_rate(class).name()
        );
        Problem::new(message).hint(hint)
    }
}

fn strict_rate(class: Class) -> Metric {
    match class {
        Class::Pathogenic => Metric::StrictSensitivity,
        Class::Benign => Metric::StrictSpecificity,
    }
}

fn open_to_no_evidence(metric: Metric, needed: Metric) -> Problem {
    let message = format!(
        "a rule that gives no evidence has no {}, so silence could meet this criterion",
        metric.name()
    );
    let hint = format!(
        "add a criterion for the same classifier and dataset on {} (at_least)",
        needed.name()
    );
    Problem::new(message).hint(hint)
}
