//! Judges criteria against results.

use crate::model::dataset::{Account, Step};
use crate::model::metric::Metric;
use crate::model::policy::Policy;
use crate::model::results::{
    AcrossGenes, BandVerdict, BandedStratum, Benchmark, DirectionResult, Estimate, Evidence,
    Judgement, Overruled, Performance, Undefined, Verdict, same_stratum,
};
use crate::model::settings::{Criterion, Judge, WHOLE};
use crate::model::strength::FEWEST_IN_CLASS;

/// The version of this method. Raise it when a verdict could change.
pub const METHOD: u32 = 2;

/// The results on which criteria are judged.
pub struct Measured<'a> {
    /// The plan's, which say where each was tuned.
    pub policies: &'a [Policy],
    /// How each dataset was read.
    pub accounts: &'a [Account],
    /// The metrics, for each labelled dataset.
    pub benchmarks: &'a [Benchmark],
    /// The bands' likelihood ratios, for each labelled dataset and predictor that has some.
    pub evidence: &'a [Evidence],
    /// For each labelled dataset that has enough genes, and each classifier.
    pub across_genes: &'a [AcrossGenes],
}

impl Measured<'_> {
    /// `None` if the study does not measure what the criterion asks for.
    pub fn judge(&self, criterion: &Criterion) -> Option<Judgement> {
        let performance = self.performance(criterion)?;
        let estimate = self.estimate(criterion, performance)?;

        let by_limit = verdict(criterion, &estimate);
        let overruled = self.overruling(criterion, by_limit);
        let verdict = match overruled {
            Some(Overruled::Contradicted) => Verdict::NotMet,
            Some(Overruled::TooFew | Overruled::Tuned) => Verdict::Inconclusive,
            None => by_limit,
        };

        // More variants of the same genes would not settle it for others.
        let to_settle = match (verdict, criterion.judge) {
            _ if overruled == Some(Overruled::Tuned) => None,
            (Verdict::Inconclusive, Judge::Interval) => variants_to_settle(criterion, performance),
            _ => None,
        };
        let coverage = match criterion.classifier {
            Some(_) => performance.get(Metric::Coverage).value,
            None => None,
        };

        Some(Judgement {
            criterion: criterion.clone(),
            estimate,
            verdict,
            coverage,
            incomplete_removed: self.account(criterion)?.removed_by(Step::CompleteCases),
            to_settle,
            overruled,
            unmet_across_genes: self
                .unmet_across_genes(criterion)
                .filter(|_| verdict.passes())
                .cloned(),
        })
    }

    fn estimate(&self, criterion: &Criterion, performance: &Performance) -> Option<Estimate> {
        if let Some(points) = criterion.points {
            let mut bands = self.banded(criterion)?.bands.iter();
            return Some(bands.find(|band| band.points == points)?.lr.clone());
        }
        if criterion.metric.excess_of().is_some() {
            return Some(self.direction(criterion)?.excess.clone());
        }

        let usual = performance.metrics.get(&criterion.metric)?;
        Some(match (criterion.judge, self.across_genes(criterion)) {
            (Judge::AcrossGenes, Some(across)) => across.clone(),
            (Judge::AcrossGenes, None) => Estimate::new(usual.value, None, Undefined::TooFewGenes),
            _ => usual.clone(),
        })
    }

    /// A criterion on a direction of evidence never fares better than the direction's own test.
    fn overruling(&self, criterion: &Criterion, by_limit: Verdict) -> Option<Overruled> {
        if self.is_tuned(criterion) {
            return Some(Overruled::Tuned);
        }

        let is_contradicted = self.direction(criterion)?.verdict == Some(BandVerdict::Contradicted);
        let has_too_few = self.banded(criterion)?.scored.fewest() < FEWEST_IN_CLASS;

        match by_limit {
            Verdict::NotMet => None,
            _ if is_contradicted => Some(Overruled::Contradicted),
            Verdict::Met if has_too_few && criterion.judge == Judge::Interval => {
                Some(Overruled::TooFew)
            }
            _ => None,
        }
    }

    /// Whether it asks how well a policy does on the variants that gave its thresholds.
    fn is_tuned(&self, criterion: &Criterion) -> bool {
        let is_tuned = |policy: &Policy| {
            Some(&policy.name) == criterion.classifier.as_ref()
                && policy.is_tuned_on(&criterion.dataset)
        };
        !criterion.metric.is_class_count() && self.policies.iter().any(is_tuned)
    }

    fn unmet_across_genes(&self, criterion: &Criterion) -> Option<&Estimate> {
        let across = self.across_genes(criterion);
        across.filter(|across| !verdict(criterion, across).passes())
    }

    fn across_genes(&self, criterion: &Criterion) -> Option<&Estimate> {
        let found = self.across_genes.iter().find(|across| {
            across.dataset == criterion.dataset
                && Some(&across.classifier) == criterion.classifier.as_ref()
                && same_stratum(&criterion.stratum, WHOLE)
        });
        found?.metrics.get(&criterion.metric)
    }

    fn account(&self, criterion: &Criterion) -> Option<&Account> {
        self.accounts
            .iter()
            .find(|account| account.dataset == criterion.dataset)
    }

    fn performance(&self, criterion: &Criterion) -> Option<&Performance> {
        let benchmark = self
            .benchmarks
            .iter()
            .find(|benchmark| benchmark.dataset == criterion.dataset)?;

        // A criterion with no classifier is on the size of a class, which they all give.
        let any_classifier = &benchmark.whole().first()?.classifier;
        let classifier = criterion.classifier.as_ref().unwrap_or(any_classifier);
        benchmark.performance(&criterion.stratum, classifier)
    }

    fn banded(&self, criterion: &Criterion) -> Option<&BandedStratum> {
        let evidence = self.evidence.iter().find(|evidence| {
            evidence.dataset == criterion.dataset
                && Some(&evidence.predictor) == criterion.classifier.as_ref()
        })?;

        let mut strata = evidence.strata.iter();
        strata.find(|stratum| same_stratum(&stratum.stratum, &criterion.stratum))
    }

    fn direction(&self, criterion: &Criterion) -> Option<&DirectionResult> {
        let code = criterion.metric.excess_of()?;
        let mut directions = self.banded(criterion)?.directions.iter();
        directions.find(|direction| direction.code == code)
    }
}

/// What becomes of a criterion that the study does not measure. To leave it out would be to pass
/// it.
pub fn unjudged(criterion: &Criterion) -> Judgement {
    Judgement {
        criterion: criterion.clone(),
        estimate: Estimate::new(None, None, Undefined::NotMeasured),
        verdict: Verdict::Inconclusive,
        coverage: None,
        incomplete_removed: 0,
        to_settle: None,
        overruled: None,
        unmet_across_genes: None,
    }
}

fn verdict(criterion: &Criterion, estimate: &Estimate) -> Verdict {
    if criterion.judge == Judge::Estimate || criterion.metric.is_count() {
        return match estimate.value {
            Some(value) if satisfies(criterion, value) => Verdict::Met,
            Some(_) => Verdict::NotMet,
            None => Verdict::Inconclusive,
        };
    }

    let Some(interval) = estimate.interval() else {
        return Verdict::Inconclusive;
    };
    match (
        satisfies(criterion, interval.lower),
        satisfies(criterion, interval.upper),
    ) {
        (true, true) => Verdict::Met,
        (false, false) => Verdict::NotMet,
        _ => Verdict::Inconclusive,
    }
}

fn satisfies(criterion: &Criterion, value: f64) -> bool {
    if criterion.at_least.is_some() {
        value >= criterion.limit()
    } else {
        value <= criterion.limit()
    }
}

/// `None` unless the metric is a proportion.
fn variants_to_settle(criterion: &Criterion, performance: &Performance) -> Option<usize> {
    let proportion = performance.counts.proportion(criterion.metric)?;
    proportion.trials_to_settle(criterion.limit())
}
