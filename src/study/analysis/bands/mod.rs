//! Does each evidence band carry the likelihood ratio that its points claim, and does each
//! direction as a whole?

mod policies;
mod rounding;
mod tally;
mod verdicts;

use rayon::prelude::*;

use crate::model::results::Evidence;
use crate::model::rule::{self, Band};
use crate::model::settings::{EvidenceBands, Plan};
use crate::model::strength::Scale;
use crate::study::classes::{add_level, by_class};
use crate::study::cohort::{Cohort, Scorer, Scores};
use crate::study::stratum::Stratum;
use policies::PolicyCheck;
use rounding::too_few_decimals;
use tally::{Tally, no_counts};

pub use verdicts::{check_band, check_direction};

/// The version of this method, which a record keeps beside its numbers.
pub const METHOD: u32 = 2;

/// Checks each predictor that has bands, and then each policy.
pub fn run(cohort: &Cohort, plan: &Plan) -> Vec<Evidence> {
    let of_predictors = cohort.scorers().into_par_iter().filter_map(|scorer| {
        let evidence = plan.predictors[scorer.position].evidence.as_ref()?;
        let scale = plan.scale(evidence.published);
        Some(check_predictor(cohort, scorer, evidence, scale))
    });

    let of_policies = plan.policies.par_iter().filter_map(|policy| {
        let check = PolicyCheck {
            plan,
            policy,
            cohort,
            awards: cohort.classifier(&policy.name)?.awards.as_ref()?,
        };
        Some(check.run())
    });
    of_predictors.chain(of_policies).collect()
}

fn check_predictor(
    cohort: &Cohort,
    scorer: Scorer<'_>,
    evidence: &EvidenceBands,
    scale: Scale,
) -> Evidence {
    let strata = cohort
        .strata
        .par_iter()
        .map(|stratum| tally(stratum, scorer.scores, &evidence.bands).judge(&stratum.name, scale));

    Evidence {
        dataset: cohort.name.clone(),
        predictor: scorer.name.into(),
        too_few_decimals: too_few_decimals(&scorer.scores.ranked.levels, &evidence.bands),
        strata: strata.collect(),
        rules: Vec::new(),
    }
}

fn tally(stratum: &Stratum, scores: &Scores, bands: &[Band]) -> Tally {
    let ranked = stratum.select(&scores.ranked);
    let mut counts = no_counts(bands.iter().map(|band| band.points));

    for (level, count) in ranked.levels.iter().zip(&ranked.counts) {
        let points = rule::points(bands, scores.direction.orient(*level));
        add_level(counts.entry(points).or_default(), *count);
    }
    Tally {
        counts,
        sizes: by_class(ranked.sizes()),
    }
}
