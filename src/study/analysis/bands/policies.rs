//! A policy's levels of evidence: as a whole, and rule by rule.

use rayon::prelude::*;

use super::tally::{CountsByPoints, Tally, no_counts};
use crate::model::ByClass;
use crate::model::policy::{Policy, PolicyRule};
use crate::model::results::{BandedStratum, Evidence, RuleResult};
use crate::model::settings::{Plan, WHOLE};
use crate::model::strength::Scale;
use crate::study::cohort::Cohort;
use crate::study::policy::Award;
use crate::study::stratum::Stratum;

/// One policy on one cohort.
pub struct PolicyCheck<'a> {
    /// That of the whole study.
    pub plan: &'a Plan,
    /// One of its policies.
    pub policy: &'a Policy,
    /// The variants.
    pub cohort: &'a Cohort,
    /// One for each of those.
    pub awards: &'a [Award],
}

impl PolicyCheck<'_> {
    /// Judges each level and direction, unless the policy was tuned on these variants.
    pub fn run(&self) -> Evidence {
        let levels = self.policy.levels(&self.plan.predictors);
        let strata = self.cohort.strata.par_iter();

        Evidence {
            dataset: self.cohort.name.clone(),
            predictor: self.policy.name.clone(),
            too_few_decimals: None,
            strata: strata.map(|it| self.check_stratum(it, &levels)).collect(),
            rules: self.check_rules(),
        }
    }

    fn check_stratum(&self, stratum: &Stratum, levels: &[i8]) -> BandedStratum {
        match &stratum.members {
            None => self.judge(&stratum.name, levels, 0..self.awards.len()),
            Some(members) => {
                let variants = members.iter().map(|variant| *variant as usize);
                self.judge(&stratum.name, levels, variants)
            }
        }
    }

    fn check_rules(&self) -> Vec<RuleResult> {
        let mut covered = vec![Vec::new(); self.policy.rules.len()];
        for (variant, award) in self.awards.iter().enumerate() {
            if let Some(rule) = award.rule {
                covered[usize::from(rule)].push(variant);
            }
        }

        let rules = self.policy.rules.par_iter().zip(covered);
        rules
            .map(|(rule, variants)| self.check_rule(rule, &variants))
            .collect()
    }

    fn check_rule(&self, rule: &PolicyRule, variants: &[usize]) -> RuleResult {
        let levels = rule.levels(&self.plan.predictors);
        let mut split = ByClass::<usize>::default();
        for variant in variants {
            split[self.cohort.class(*variant)] += usize::from(self.awards[*variant].is_split);
        }

        RuleResult {
            levels: (!variants.is_empty())
                .then(|| self.judge(WHOLE, &levels, variants.iter().copied())),
            split,
        }
    }

    fn judge(
        &self,
        stratum: &str,
        levels: &[i8],
        variants: impl Iterator<Item = usize>,
    ) -> BandedStratum {
        let judged = self.tally(levels, variants).judge(stratum, self.scale());
        if self.policy.is_tuned_on(&self.cohort.name) {
            judged.without_verdicts()
        } else {
            judged
        }
    }

    fn tally(&self, levels: &[i8], variants: impl Iterator<Item = usize>) -> Tally {
        let mut counts: CountsByPoints = no_counts(levels.iter().copied());
        let mut sizes = ByClass::<usize>::default();

        for variant in variants {
            let class = self.cohort.class(variant);
            sizes[class] += 1;
            if let Some(points) = self.awards[variant].points {
                counts.entry(points).or_default()[class] += 1;
            }
        }
        Tally { counts, sizes }
    }

    fn scale(&self) -> Scale {
        self.plan
            .scale(self.policy.is_published(&self.plan.predictors))
    }
}
