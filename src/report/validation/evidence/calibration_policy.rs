//! The supported thresholds as policies, to copy into a config.

use serde_json::json;

use super::calibration_findings::{outwards, refuted_levels};
use crate::limits;
use crate::model::policy::{Entry, Grant, Policy, PolicyRule, ValueTest};
use crate::model::results::Calibration;
use crate::model::rule::{Band, Cutoff};
use crate::model::settings::Predictor;
use crate::report::document::Role;
use crate::report::fixed::{say, term};
use crate::report::format;
use crate::report::validation::study::Validation;
use crate::report::writer::Writer;

/// Writes policies that can all be added to the study's config together.
pub(super) struct PolicyOffers<'a> {
    study: Validation<'a>,
    /// Those of the classifiers, and of the policies offered so far.
    taken_names: Vec<String>,
}

impl<'a> PolicyOffers<'a> {
    /// With none offered yet.
    pub(super) fn new(study: Validation<'a>) -> Self {
        let classifiers = study.plan.classifiers().into_iter();
        Self {
            study,
            taken_names: classifiers.map(String::from).collect(),
        }
    }

    /// Adds a policy for each of a predictor's calibrations that has a level fit for use.
    pub(super) fn write(
        &mut self,
        writer: &mut Writer<'_>,
        predictor: &Predictor,
        calibrations: &[&Calibration],
    ) {
        if self.study.results.has_window_thresholds() {
            return;
        }

        let mut policies = Vec::new();
        let mut is_any_left_out = false;
        for calibration in calibrations {
            let refuted = refuted_levels(self.study, predictor, calibration);
            let bands = usable_bands(predictor, calibration, &refuted);
            if !bands.is_empty() {
                is_any_left_out |= !refuted.is_empty();
                policies.push(self.policy(calibration, &bands));
            }
        }
        if policies.is_empty() {
            return;
        }

        let context = json!({
            "predictor": predictor.name,
            "count": policies.len(),
            "left_out": is_any_left_out,
            "has_policy": self.study.plan.policy_in_use().is_some(),
        });
        writer.text("calibration_policies", context);
        for policy in policies {
            writer.paragraph(Role::Code, policy.to_toml().trim_end().into());
        }
    }

    fn policy(&mut self, calibration: &Calibration, bands: &[Band]) -> Policy {
        let entries = bands.iter().map(|band| {
            Entry::of_one(
                band.points,
                &calibration.predictor,
                ValueTest::Score(band.rule),
            )
        });
        let rule = PolicyRule {
            source: Some(term("calibration_policy_source").into()),
            ..PolicyRule::for_all(Grant::Evidence(entries.collect()))
        };

        Policy {
            name: self.take_name(calibration),
            tuned_on: vec![calibration.dataset.clone()],
            rules: vec![rule],
        }
    }

    /// The config may hold the policy that an earlier report offered.
    fn take_name(&mut self, calibration: &Calibration) -> String {
        let part = |name: &str| format::brief(name, limits::NAME.most / 4);
        let numbered = |number: usize| {
            let context = json!({
                "predictor": part(&calibration.predictor),
                "dataset": part(&calibration.dataset),
                "number": number,
            });
            say("calibration_policy_name", context)
        };

        let mut names = (1..).map(numbered);
        let name = names.find(|name| !self.taken_names.contains(name));
        self.taken_names.extend(name.clone());
        name.unwrap_or_default()
    }
}

/// From the strongest PP3 down to the strongest BP4. Levels that share a threshold are one band.
fn usable_bands(predictor: &Predictor, calibration: &Calibration, refuted: &[i8]) -> Vec<Band> {
    let levels = calibration.whole.levels.iter().rev();
    let usable = levels.filter(|level| level.supported && !refuted.contains(&level.points));
    let bands: Vec<Band> = usable
        .filter_map(|level| {
            let rule = Cutoff {
                direction: outwards(predictor, level.points),
                inclusive: true,
                limit: level.bound_threshold?,
            };
            let points = level.points;
            Some(Band { points, rule })
        })
        .collect();

    let is_hidden = |band: &Band| {
        let mut stronger = (bands.iter()).filter(|other| other.points.abs() > band.points.abs());
        stronger.any(|other| other.rule == band.rule)
    };
    let visible = bands.iter().filter(|band| !is_hidden(band));
    visible.copied().collect()
}
