//! The verdicts on evidence bands: counted, and in a sentence.

use serde_json::{Value, json};

use super::directions;
use crate::model::results::{BandResult, BandVerdict, Evidence};
use crate::report::Wording;

use crate::report::format::{self, DASH};
use crate::report::validation::study::Validation;

/// How many bands have each verdict.
#[derive(Default)]
pub(super) struct BandTally {
    /// The whole interval reaches the ratio needed.
    pub confirmed: usize,
    /// None of it does.
    pub contradicted: usize,
    /// It spans that ratio, or the variants are too few.
    pub inconclusive: usize,
}

impl BandTally {
    /// A band of no points has no verdict, and is not counted.
    pub(super) fn of<'a>(bands: impl IntoIterator<Item = &'a BandResult>) -> Self {
        let mut tally = Self::default();
        for verdict in bands.into_iter().filter_map(|band| band.verdict) {
            match verdict {
                BandVerdict::Confirmed => tally.confirmed += 1,
                BandVerdict::Contradicted => tally.contradicted += 1,
                BandVerdict::Inconclusive => tally.inconclusive += 1,
            }
        }
        tally
    }

    /// Over some predictors' bands, each on its whole dataset.
    fn across(predictors: &[&Evidence]) -> Self {
        Self::of(predictors.iter().flat_map(|evidence| evidence.whole()))
    }
}

/// The likelihood ratio that a band's points claim, such as "≥ 2.41".
pub(super) fn ratio_needed(band: &BandResult) -> String {
    let Some(target) = band.target else {
        return DASH.into();
    };
    let sign = if band.points > 0 { "≥" } else { "≤" };
    format!("{sign}\u{a0}{}", format::ratio(target))
}

/// How the bands fare on a dataset: those of the predictors in question, or of all if none of
/// those has bands. Policies have findings of their own.
pub fn finding(wording: &Wording<'_>, study: Validation<'_>, dataset: &str) -> Option<String> {
    let (in_question, others): (Vec<&Evidence>, Vec<&Evidence>) = study
        .results
        .evidence
        .iter()
        .filter(|evidence| {
            evidence.dataset == dataset && study.plan.policy(&evidence.predictor).is_none()
        })
        .partition(|evidence| study.is_in_question(&evidence.predictor));

    let context = match (in_question.is_empty(), others.is_empty()) {
        (false, _) => finding_context(dataset, &in_question, &others),
        (true, false) => finding_context(dataset, &others, &[]),
        (true, true) => return None,
    };
    Some(wording.say("bands_finding", context))
}

/// Describes the bands of the `subjects`, and only names the `others` that are contradicted.
fn finding_context(dataset: &str, subjects: &[&Evidence], others: &[&Evidence]) -> Value {
    let predictors: Vec<&String> = subjects
        .iter()
        .map(|evidence| &evidence.predictor)
        .collect();
    let tally = BandTally::across(subjects);
    let levels_with = |verdict: BandVerdict| match subjects {
        [only] => bands_with(only, verdict)
            .map(|band| format::level(band.points))
            .collect(),
        _ => Vec::new(),
    };
    let failing = others.iter().filter(|evidence| evidence.is_contradicted());

    json!({
        "dataset": dataset,
        "predictors": predictors,
        "directions": directions::contexts(subjects),
        "total": tally.confirmed + tally.contradicted + tally.inconclusive,
        "confirmed": tally.confirmed,
        "contradicted": tally.contradicted,
        "inconclusive": tally.inconclusive,
        "held": levels_with(BandVerdict::Confirmed),
        "failed": levels_with(BandVerdict::Contradicted),
        "example": strongest_contradicted(subjects),
        "has_failure": subjects.iter().any(|evidence| evidence.is_contradicted()),
        "elsewhere": failing.map(|evidence| &evidence.predictor).collect::<Vec<_>>(),
    })
}

/// The contradicted band that claims the most points, with PP3 before BP4.
fn strongest_contradicted(predictors: &[&Evidence]) -> Option<Value> {
    let mut contradicted = Vec::new();
    for evidence in predictors {
        for band in bands_with(evidence, BandVerdict::Contradicted) {
            contradicted.push((&evidence.predictor, band));
        }
    }

    let (predictor, band) = contradicted
        .into_iter()
        .max_by_key(|(_, band)| (band.points.abs(), band.points))?;
    Some(json!({
        "predictor": predictor,
        "level": format::level(band.points),
        "ratio": format::inline(&band.lr, format::ratio),
        "needed": ratio_needed(band),
    }))
}

fn bands_with(evidence: &Evidence, verdict: BandVerdict) -> impl Iterator<Item = &BandResult> {
    let bands = evidence.whole().iter();
    bands.filter(move |band| band.verdict == Some(verdict))
}
