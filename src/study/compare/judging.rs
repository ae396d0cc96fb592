//! Gives each of a classifier's differences the margin that binds it, and the verdict.

use super::classifiers::ClassifierPair;
use super::levels::{self, TalliedLevel};
use super::{differences, margin};
use crate::model::results::{BandVerdict, Comparison, Difference, PairedClassifier, Verdict};

/// One classifier on one labelled dataset, with all that its verdicts rest on.
pub(super) struct Hearing<'a> {
    /// Its variants.
    pub classifier: &'a ClassifierPair<'a>,
    /// What changed in it.
    pub paired: &'a PairedClassifier,
    /// The margins, the gaps and the new run's results.
    pub comparison: &'a Comparison,
}

impl Hearing<'_> {
    /// Those of the metrics, then those of the levels of evidence.
    pub fn differences(&self) -> Vec<Difference> {
        let of_metrics = differences::of(self.classifier).into_iter();
        let of_levels = levels::of(self.classifier).into_iter();
        of_metrics
            .map(|difference| self.judge_metric(difference))
            .chain(of_levels.map(|level| self.judge_level(&level)))
            .collect()
    }

    /// None binds a policy on the variants that gave its thresholds.
    fn margin_on(&self, difference: &Difference) -> Option<f64> {
        let margin = self.comparison.margins.binding(difference.metric);
        margin.filter(|_| !self.paired.is_tuned())
    }

    fn judge_metric(&self, difference: Difference) -> Difference {
        let margin = self.margin_on(&difference);
        let verdict = margin.map(|margin| {
            let verdict = if self.is_unchanged(&difference) {
                Verdict::Unchanged
            } else {
                margin::on_change(difference.difference.interval(), margin)
            };
            self.unless_incomplete(verdict)
                .unwrap_or(Verdict::Inconclusive)
        });

        Difference {
            margin,
            verdict,
            ..difference
        }
    }

    /// Whether the metric was measured, and nothing that it rests on has changed.
    fn is_unchanged(&self, difference: &Difference) -> bool {
        // A new threshold leaves a metric of scores as it was, but a new direction does not.
        let is_free_of_rule = difference.metric.needs_scores() && difference.old == difference.new;

        difference.difference.value.is_some()
            && !self.paired.scores_changed
            && self.paired.reassigned() == 0
            && (!self.paired.rule_changed || is_free_of_rule)
    }

    fn judge_level(&self, level: &TalliedLevel) -> Difference {
        let difference = level.difference();
        let margin = self.margin_on(&difference);
        let verdict = margin
            .and_then(|margin| self.on_level(level, margin))
            .and_then(|verdict| self.unless_incomplete(verdict));

        Difference {
            margin,
            verdict,
            ..difference
        }
    }

    fn on_level(&self, level: &TalliedLevel, margin: f64) -> Option<Verdict> {
        if level.tally.kept.total > 0 && !self.paired.may_give_other_points() {
            return Some(Verdict::Unchanged);
        }

        // The best of bands mislead more often than none, so a predictor's first bands are not
        // failed for that alone.
        let had_bands = !self.classifier.sides.old.levels().is_empty();
        let verdict = level.tally.verdict(margin)?;
        (had_bands || verdict.passes() || self.is_contradicted(level.points)).then_some(verdict)
    }

    /// Whether the new run contradicts the band of a level, or a stronger one.
    fn is_contradicted(&self, level: i8) -> bool {
        let (dataset, predictor) = (self.classifier.dataset.name(), self.classifier.name);
        let evidence = self.comparison.current.evidence(dataset, predictor);

        let mut bands = evidence.into_iter().flat_map(|evidence| evidence.whole());
        bands.any(|band| {
            margin::reaches(band.points, level) && band.verdict == Some(BandVerdict::Contradicted)
        })
    }

    /// A part of the baseline can show that an update is worse, and never that it is not.
    fn unless_incomplete(&self, verdict: Verdict) -> Option<Verdict> {
        let dataset = self.classifier.dataset.name();
        let is_incomplete = self.comparison.gaps.iter().any(|gap| gap.bears_on(dataset));
        (!verdict.passes() || !is_incomplete).then_some(verdict)
    }
}
