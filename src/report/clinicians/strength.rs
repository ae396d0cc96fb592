//! How much a score counts: the strip from score to strength of evidence.

use serde_json::json;

use super::in_use::InUse;
use super::picture;
use crate::model::results::{BandResult, BandVerdict, DirectionResult, LocalLevel};
use crate::model::rule::{self, Band, Cutoff, Direction, Rule};
use crate::model::settings::Predictor;
use crate::model::{Call, Label};
use crate::report::document::Role;
use crate::report::figure::strip::{self, Stretch};
use crate::report::figure::theme::{Colour, NAVY, RULE, RUST};
use crate::report::fixed::{self, term};
use crate::report::format;
use crate::report::writer::Writer;

/// Adds the heading, the text and the strip, if the classifier is a predictor with scores.
pub(super) fn write(writer: &mut Writer<'_>, in_use: &InUse<'_>) {
    let Some(scale) = EvidenceScale::of(in_use) else {
        return;
    };

    writer.heading("summary_strength_heading");
    explanation(writer, in_use, &scale);
    score_strip(writer, &scale.stretches());
}

fn explanation(writer: &mut Writer<'_>, in_use: &InUse<'_>, scale: &EvidenceScale<'_>) {
    let scores = format::rule(&scale.predictor.rule);
    let is_contradicted = |band: &&BandResult| band.verdict == Some(BandVerdict::Contradicted);

    let context = json!({
        "classifier": in_use.short_name,
        "banded": !scale.bands.is_empty(),
        "local": scale.predictor.evidence.is_none(),
        "weaker": scale.tested.iter().filter(is_contradicted).count(),
        "damaging": scores.pathogenic,
        "tolerated": scores.benign,
    });
    let mut text = writer.wording.say("summary_strength", context);

    // Every step may be inconclusive, though all of them together fail.
    let contradicted = (scale.directions.iter())
        .filter(|direction| direction.verdict == Some(BandVerdict::Contradicted))
        .filter(|direction| direction.has_clear_excess())
        .map(|direction| direction.code.supports().label());
    let codes: Vec<Label> = contradicted.collect();
    if !codes.is_empty() {
        text = format!(
            "{text} {}",
            fixed::say("summary_directions", json!({"codes": codes}))
        );
    }
    writer.paragraph(Role::Body, text);
}

fn score_strip(writer: &mut Writer<'_>, stretches: &[Stretch]) {
    let alt: Vec<String> = stretches.iter().map(in_words).collect();
    picture::add(writer, "strength", alt.join(" "), strip::draw(stretches));
}

fn in_words(stretch: &Stretch) -> String {
    let remark = &stretch.remark;
    let context = json!({"scores": stretch.scores, "name": stretch.name});
    format!("{} {remark}", fixed::say("summary_stretch_alt", context))
}

/// What a predictor's scores count for.
struct EvidenceScale<'a> {
    predictor: &'a Predictor,
    /// Which way its scores are damaging.
    direction: Direction,
    /// Its own bands or, if it has none, those of a local calibration. May be empty.
    bands: Vec<Band>,
    /// How its own bands fared on the dataset.
    tested: &'a [BandResult],
    /// How they fared together.
    directions: &'a [DirectionResult],
}

impl<'a> EvidenceScale<'a> {
    fn of(in_use: &InUse<'a>) -> Option<Self> {
        let predictor = in_use.predictor()?;
        let direction = predictor.rule.direction()?;
        let bands = match predictor.evidence {
            Some(_) => predictor.bands().to_vec(),
            None => local_bands(in_use, direction),
        };

        let results = in_use.study.results;
        let evidence = results.evidence(in_use.dataset, in_use.classifier);
        Some(Self {
            predictor,
            direction,
            bands,
            tested: evidence.map_or(&[], |evidence| evidence.whole()),
            directions: evidence.map_or(&[], |evidence| evidence.directions()),
        })
    }

    /// From the lowest score to the highest.
    fn stretches(&self) -> Vec<Stretch> {
        let mut stretches = if self.bands.is_empty() {
            call_stretches(&self.predictor.rule)
        } else {
            self.band_stretches()
        };

        if self.direction == Direction::Low {
            stretches.reverse();
        }
        stretches
    }

    /// From benign to pathogenic, with the scores that give no evidence between.
    fn band_stretches(&self) -> Vec<Stretch> {
        let mut levels: Vec<i8> = self.bands.iter().map(|band| band.points).collect();
        levels.push(0);
        levels.sort_unstable();

        let stretches = levels.into_iter().map(|points| self.band_stretch(points));
        stretches.collect()
    }

    fn band_stretch(&self, points: i8) -> Stretch {
        let tested = self.tested.iter().find(|band| band.points == points);
        let verdict = tested.and_then(|band| band.verdict);
        let is_caution = verdict == Some(BandVerdict::Contradicted);
        let level = json!({"points": points, "strength": format::strength(points)});

        Stretch {
            scores: format::band_scores(&self.bands, points),
            name: fixed::say("summary_band_name", level),
            colour: colour(points),
            remark: verdict.map_or("", remark).into(),
            is_caution,
        }
    }
}

fn remark(verdict: BandVerdict) -> &'static str {
    term(match verdict {
        BandVerdict::Confirmed => "summary_band_confirmed",
        BandVerdict::Contradicted => "summary_band_contradicted",
        BandVerdict::Inconclusive => "summary_band_inconclusive",
    })
}

/// With no bands, the rule's own stretches, from benign to pathogenic.
fn call_stretches(rule: &Rule) -> Vec<Stretch> {
    let scores = format::rule(rule);
    [Call::Benign, Call::NoCall, Call::Pathogenic]
        .into_iter()
        .filter(|call| !scores[*call].is_empty())
        .map(|call| call_stretch(call, &scores[call]))
        .collect()
}

/// A call has the colour of the weakest evidence in its direction.
fn call_stretch(call: Call, scores: &str) -> Stretch {
    let (name, points) = match call {
        Call::Benign => ("summary_call_tolerated", -1),
        Call::NoCall => ("summary_call_none", 0),
        Call::Pathogenic => ("summary_call_damaging", 1),
    };

    Stretch {
        scores: scores.into(),
        name: term(name).into(),
        colour: colour(points),
        remark: String::new(),
        is_caution: false,
    }
}

/// The deeper, the stronger the evidence.
fn colour(points: i8) -> Colour {
    let hue = if points > 0 { RUST } else { NAVY };
    match points.unsigned_abs() {
        0 => RULE,
        1 => hue.tint(0.2),
        2 => hue.tint(0.42),
        3 => hue.tint(0.55),
        4 => hue.tint(0.9),
        _ => hue,
    }
}

/// The supported levels of a local calibration, each reaching further out than the one before.
fn local_bands(in_use: &InUse<'_>, damaging: Direction) -> Vec<Band> {
    let results = in_use.study.results;
    if results.has_window_thresholds() {
        return Vec::new();
    }

    let calibrations = results.calibration.iter();
    let supported: Vec<Band> = calibrations
        .filter(|calibration| calibration.dataset == in_use.dataset)
        .filter(|calibration| calibration.predictor == in_use.classifier)
        .flat_map(|calibration| &calibration.whole.levels)
        .filter(|level| level.supported)
        .filter_map(|level| local_band(level, damaging))
        .collect();

    // No score falls in a band whose own limit already earns a stronger level.
    let is_reached = |band: &Band| rule::points(&supported, band.rule.limit) == band.points;
    supported.iter().copied().filter(is_reached).collect()
}

fn local_band(level: &LocalLevel, damaging: Direction) -> Option<Band> {
    let direction = if level.points > 0 {
        damaging
    } else {
        damaging.opposite()
    };

    Some(Band {
        points: level.points,
        rule: Cutoff {
            direction,
            inclusive: true,
            limit: level.bound_threshold?,
        },
    })
}
