//! The study that a report is of, and which of its datasets and classifiers the report leads with.

use crate::model::dataset::Dataset;
use crate::model::metric::Metric;
use crate::model::results::{CandidateResult, Estimate, Evidence, Results, RivalResult, Verdict};
use crate::model::settings::{Plan, ReportSettings};
use crate::report::public::PrivateWords;

/// A section opens with a sentence on at most so many datasets.
pub(super) const MOST_FINDINGS: usize = 3;

/// A study with its results: all that its documents are written from.
#[derive(Clone, Copy)]
pub struct Validation<'a> {
    /// The laboratory's control fields, statements and commentary.
    pub report: &'a ReportSettings,
    /// What was to be tested, and against which criteria.
    pub plan: &'a Plan,
    /// The variants, in the plan's order of datasets.
    pub datasets: &'a [Dataset],
    /// What the plan found on those variants.
    pub results: &'a Results,
    /// What no list of variants may hold.
    pub private_words: &'a PrivateWords,
}

impl<'a> Validation<'a> {
    /// Every dataset but the watch lists, in the config's order.
    pub(super) fn measured_datasets(self) -> Vec<&'a str> {
        self.plan
            .labelled_datasets()
            .map(|dataset| dataset.name.as_str())
            .collect()
    }

    /// Every measured dataset: the one that stands for practice, those that fail a criterion, those
    /// that have one, and those that contradict some evidence, before the rest.
    pub(super) fn datasets_by_prominence(self) -> Vec<&'a str> {
        let mut datasets = self.measured_datasets();
        datasets.sort_by_cached_key(|name| {
            (
                self.plan.summary.dataset.as_deref() != Some(name),
                !self.fails_a_criterion(name),
                !self.is_named(name),
                !self.contradicts_evidence(name),
            )
        });
        datasets
    }

    /// Whether the summary or a criterion names a dataset.
    pub(super) fn is_named(self, dataset: &str) -> bool {
        let mut criteria = self.plan.criteria.iter();
        self.plan.summary.dataset.as_deref() == Some(dataset)
            || criteria.any(|criterion| criterion.dataset == dataset)
    }

    fn fails_a_criterion(self, dataset: &str) -> bool {
        let mut judgements = self.results.criteria.iter();
        judgements.any(|judged| judged.criterion.dataset == dataset && !judged.verdict.passes())
    }

    fn contradicts_evidence(self, dataset: &str) -> bool {
        let all = self.results.evidence.iter();
        all.filter(|evidence| evidence.dataset == dataset)
            .any(Evidence::is_contradicted)
    }

    /// The few datasets that a finding speaks of. Where one stands for practice, the others must
    /// have a criterion.
    pub(super) fn foremost_datasets(self) -> Vec<&'a str> {
        let takes_any = self.plan.summary.dataset.is_none();
        self.first_datasets()
            .filter(|name| takes_any || self.is_named(name))
            .collect()
    }

    /// The few most prominent datasets, whether or not the laboratory names them.
    pub(super) fn first_datasets(self) -> impl Iterator<Item = &'a str> {
        self.datasets_by_prominence()
            .into_iter()
            .take(MOST_FINDINGS)
    }

    /// The predictors that give scores, and not categories.
    pub(super) fn scored_predictors(self) -> Vec<&'a str> {
        self.plan
            .predictors
            .iter()
            .filter(|predictor| predictor.rule.direction().is_some())
            .map(|predictor| predictor.name.as_str())
            .collect()
    }

    /// Whether the laboratory uses a classifier, or sets a criterion for it.
    pub(super) fn is_in_question(self, classifier: &str) -> bool {
        let is_named = |name: &Option<String>| name.as_deref() == Some(classifier);
        let mut criteria = self.plan.criteria.iter();

        self.plan.summary_classifier() == Some(classifier)
            || self
                .plan
                .policy_in_use()
                .is_some_and(|policy| policy.name == classifier)
            || criteria.any(|criterion| is_named(&criterion.classifier))
    }

    /// Every classifier that [is in question](Self::is_in_question), in the config's order.
    pub(super) fn classifiers_in_question(self) -> Vec<&'a str> {
        let mut classifiers = self.plan.classifiers();
        classifiers.retain(|name| self.is_in_question(name));
        classifiers
    }

    /// Each candidate policy against the one in use, on each dataset.
    pub(super) fn candidates(self) -> &'a [CandidateResult] {
        self.results.candidates.as_deref().unwrap_or_default()
    }

    /// Each other score against the summary's classifier, on each dataset.
    pub(super) fn rivals(self) -> &'a [RivalResult] {
        self.results.rivals.as_deref().unwrap_or_default()
    }

    /// A classifier's metric over a whole dataset.
    pub(super) fn estimate(
        self,
        dataset: &str,
        classifier: &str,
        metric: Metric,
    ) -> Option<&'a Estimate> {
        Some(self.results.performance(dataset, classifier)?.get(metric))
    }

    /// A variant's cells in some of the laboratory's columns, as a document may give them.
    pub(super) fn shown_cells(
        self,
        dataset: &'a Dataset,
        names: &[&str],
        variant: usize,
    ) -> Vec<&'a str> {
        let cells = dataset.shown_cells(names, variant);
        self.private_words.withheld_from(dataset.name(), cells)
    }

    /// The verdict on each criterion, in the config's order.
    pub(super) fn verdicts(self) -> Vec<Verdict> {
        let judgements = self.results.criteria.iter();
        judgements.map(|judgement| judgement.verdict).collect()
    }
}
