//! A rule's levels of evidence, and the share of each class that each is expected to hold.

use std::collections::BTreeMap;

use crate::diagnostic::Problem;
use crate::model::ByClass;
use crate::model::settings::Plan;
use crate::model::strength::{Code, LEVELS, Scale};
use crate::stats::binormal::Binormal;
use crate::study::classes::by_class;

/// For each band's points, the share of each class's scored variants that earn just those.
pub type BandShares = BTreeMap<i8, ByClass<f64>>;

/// All that the size of a study depends on in a set of bands. Their thresholds are no part of it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BandedRule {
    /// The predictors and policies that have it, by name.
    pub predictors: Vec<String>,
    /// The points of its bands, ascending.
    pub levels: Vec<i8>,
    /// The ratios that they must reach.
    pub scale: Scale,
}

impl BandedRule {
    /// Those of a plan. Predictors with the same levels on the same scale share one.
    pub(crate) fn all_of(plan: &Plan) -> Vec<Self> {
        let mut rules: Vec<Self> = Vec::new();
        for name in plan.classifiers() {
            let levels = plan.levels(name);
            let scale = plan.scale(plan.has_published_levels(name));

            let is_same = |rule: &&mut Self| rule.levels == levels && rule.scale == scale;
            match rules.iter_mut().find(is_same) {
                Some(rule) => rule.predictors.push(name.into()),
                None if levels.is_empty() => {}
                None => rules.push(Self {
                    predictors: vec![name.into()],
                    levels,
                    scale,
                }),
            }
        }
        rules
    }

    /// The points of one direction's bands, weakest first.
    pub(super) fn levels_of(&self, code: Code) -> Vec<i8> {
        let mut levels = self.levels.clone();
        levels.retain(|points| Code::of(*points) == Some(code));
        levels.sort_by_key(|points| points.unsigned_abs());
        levels
    }

    /// The directions in which it has a band.
    pub(super) fn codes(&self) -> impl Iterator<Item = Code> {
        let has_band = |code: &Code| !self.levels_of(*code).is_empty();
        Code::BOTH.into_iter().filter(has_band)
    }

    /// The share of the other class that one direction may mislead, at the very most.
    pub(super) fn most_allowed(&self, code: Code) -> f64 {
        let weakest = self.levels_of(code).first().copied();
        weakest.map_or(0.0, |points| 1.0 / self.scale.weight(points))
    }

    /// The shares if scores are binormal, and each band starts at the very score whose likelihood
    /// ratio is its target, as a calibration means it to. `auc` is above ½.
    pub(super) fn shares_at(&self, auc: f64) -> BandShares {
        let scores = Binormal::with_area(auc);
        let reaching = |points: i8| {
            let above = by_class(scores.shares_above(self.scale.weight(points)));
            // The model is symmetrical, so BP4 is PP3 with the classes exchanged.
            ByClass::from_fn(|class| above[if points > 0 { class } else { class.other() }])
        };

        let mut shares = BandShares::new();
        for code in Code::BOTH {
            let mut stronger = ByClass::<f64>::default();
            for points in self.levels_of(code).into_iter().rev() {
                let reached = reaching(points);
                let own = ByClass::from_fn(|class| reached[class] - stronger[class]);
                shares.insert(points, own);
                stronger = reached;
            }
        }
        shares
    }
}

/// Refuses points that no band can have.
pub(crate) fn check_level(points: i8) -> Result<(), Problem> {
    if LEVELS.contains(&points) {
        return Ok(());
    }
    let message = format!("{points} points is not a level of evidence");
    Err(Problem::new(message).hint("use 1, 2, 3, 4 or 8; negative for BP4"))
}
