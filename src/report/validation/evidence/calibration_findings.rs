//! What a local calibration supports, in sentences.

use serde_json::json;

use crate::model::results::{BandVerdict, CalibratedGroup, Calibration, LocalLevel, NoFit};
use crate::model::rule::{Band, Direction};
use crate::model::settings::Predictor;
use crate::model::strength::{Code, Reach, Scale};
use crate::report::Wording;
use crate::report::fixed::{say, term};
use crate::report::format;
use crate::report::validation::study::Validation;

/// The strongest evidence each way that one dataset supports for one predictor.
pub fn finding(
    wording: &Wording<'_>,
    study: Validation<'_>,
    calibration: &Calibration,
) -> Option<String> {
    let predictor = study.plan.predictor(&calibration.predictor)?;
    let level_and_cutoff = |code: Code| {
        let level = strongest_for(code, &calibration.whole)?;
        let cutoff = cutoff(predictor, level.points, level.bound_threshold);
        Some([format::level(level.points), cutoff])
    };

    let refuted = refuted_levels(study, predictor, calibration);
    let context = json!({
        "dataset": calibration.dataset,
        "predictor": calibration.predictor,
        "too_few": calibration.whole.has_too_few(),
        "no_fit": calibration.whole.no_fit.map(why_no_fit),
        "withdrawn": study.results.has_window_thresholds(),
        "refuted": Vec::from_iter(refuted.into_iter().map(format::level)),
        "pathogenic": level_and_cutoff(Code::Pp3),
        "benign": level_and_cutoff(Code::Bp4),
    });
    Some(wording.say("calibration_finding", context))
}

fn strongest_for(code: Code, group: &CalibratedGroup) -> Option<&LocalLevel> {
    let levels = group.levels.iter();
    levels
        .filter(|level| level.supported && Code::of(level.points) == Some(code))
        .max_by_key(|level| level.points.abs())
}

/// The supported levels that a contradicted band, wholly beyond their threshold, falls short of
/// too.
pub(super) fn refuted_levels(
    study: Validation<'_>,
    predictor: &Predictor,
    calibration: &Calibration,
) -> Vec<i8> {
    let evidence = (study.results).evidence(&calibration.dataset, &calibration.predictor);
    let tested = evidence.map_or(&[][..], |evidence| evidence.whole());
    let scale = Scale(calibration.constant);

    let refutes = |band: &Band, level: &LocalLevel| {
        let result = tested.iter().find(|result| result.points == band.points)?;
        let turned = |score: f64| band.rule.direction.orient(score);
        let is_beyond = Code::of(band.points) == Code::of(level.points)
            && turned(band.rule.limit) >= turned(level.bound_threshold?);

        let falls_short = scale.reach(level.points, result.lr.interval()?) == Reach::Nothing;
        Some(is_beyond && falls_short && result.verdict == Some(BandVerdict::Contradicted))
    };
    let is_refuted = |level: &&LocalLevel| {
        let mut bands = predictor.bands().iter();
        level.supported && bands.any(|band| refutes(band, level) == Some(true))
    };

    let refuted = calibration.whole.levels.iter().filter(is_refuted);
    refuted.map(|level| level.points).collect()
}

/// Explains the levels whose band is confirmed and that have no threshold, if there are any.
pub(super) fn against_bands(study: Validation<'_>, calibration: &Calibration) -> Option<String> {
    let evidence = (study.results).evidence(&calibration.dataset, &calibration.predictor)?;
    let is_unsupported = |points: &i8| {
        let mut levels = calibration.whole.levels.iter();
        levels.any(|level| level.points == *points && !level.supported)
    };

    let levels: Vec<String> = (evidence.whole().iter().rev())
        .filter(|band| band.verdict == Some(BandVerdict::Confirmed))
        .map(|band| band.points)
        .filter(is_unsupported)
        .map(format::level)
        .collect();
    let context = json!({"dataset": calibration.dataset, "levels": levels});
    (!levels.is_empty()).then(|| say("calibration_against_bands", context))
}

/// The scores from a threshold outwards, for a level of so many points.
pub(super) fn cutoff(predictor: &Predictor, points: i8, threshold: Option<f64>) -> String {
    threshold.map_or(format::DASH.into(), |threshold| {
        format::from_score(outwards(predictor, points), threshold)
    })
}

/// The end of a predictor's scores that earns so many points.
pub(super) fn outwards(predictor: &Predictor, points: i8) -> Direction {
    let damaging = predictor.rule.direction().unwrap_or(Direction::High);
    match Code::of(points) {
        Some(Code::Bp4) => damaging.opposite(),
        _ => damaging,
    }
}

/// In words that follow "as".
pub(super) fn why_no_fit(why: NoFit) -> &'static str {
    term(match why {
        NoFit::TooFewScores => "calibration_too_few_scores",
        NoFit::Unsettled => "calibration_unsettled",
        NoFit::ClassInOneGene => "calibration_class_in_one_gene",
        NoFit::RestsOnOneGene => "calibration_rests_on_one_gene",
    })
}
