//! The class that a variant's codes give: as applied, and with other points for PP3 and BP4.

use super::class::{AcmgClass, Crossing};
use super::codes::Codes;
use crate::model::settings::ClassificationSettings;
use crate::model::{Label, OldNew};

// Tavtigian et al. 2020, Table 3.
const PATHOGENIC_FROM: i16 = 10;
const LIKELY_PATHOGENIC_FROM: i16 = 6;

/// Pejaver et al. 2022 hold PP3 and PM1 together to strong.
const PP3_AND_PM1: i8 = 4;

/// A variant's points, and the class that they give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Classified {
    /// The points that PP3 and BP4 count for, after any cap.
    pub computational: i8,
    /// The points of all codes.
    pub total: i16,
    /// What the total gives, unless some evidence stands alone.
    pub class: AcmgClass,
}

/// One variant before and after its PP3 and BP4 are replaced. Its class may be the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClassChange {
    /// Before.
    pub old: Classified,
    /// After.
    pub new: Classified,
    /// Whether the class changes, and would not without the cap on PP3 and PM1.
    pub by_cap_alone: bool,
}

impl ClassChange {
    /// Whether the two classes differ.
    pub fn is_change(self) -> bool {
        self.old.class != self.new.class
    }

    /// Whether the variant enters or leaves likely pathogenic.
    pub fn crossing(self) -> Option<Crossing> {
        self.old.class.crossing(self.new.class)
    }
}

impl Codes {
    /// As the laboratory applied them, which is never capped.
    pub fn as_applied(self, settings: ClassificationSettings) -> Classified {
        self.uncapped(self.computational(), settings)
    }

    /// With `points` in place of its own PP3 and BP4, under the cap if that is set.
    pub fn with_points(self, points: i8, settings: ClassificationSettings) -> Classified {
        if settings.pm1_cap {
            self.uncapped(points.min((PP3_AND_PM1 - self.pm1).max(0)), settings)
        } else {
            self.uncapped(points, settings)
        }
    }

    /// From the codes as applied to those with a policy's `points`.
    pub fn reclassified(self, points: i8, settings: ClassificationSettings) -> ClassChange {
        let old = self.as_applied(settings);
        let new = self.with_points(points, settings);
        let without_cap = self.uncapped(points, settings);
        ClassChange {
            old,
            new,
            by_cap_alone: new.class != old.class && without_cap.class == old.class,
        }
    }

    /// From one policy's points to another's, or one run's to the next's. Both are capped.
    pub fn between(self, points: OldNew<i8>, settings: ClassificationSettings) -> ClassChange {
        let OldNew { old, new } = points.map(|points| self.with_points(points, settings));
        let without_cap = points.map(|points| self.uncapped(points, settings).class);
        ClassChange {
            old,
            new,
            by_cap_alone: new.class != old.class && without_cap.new == without_cap.old,
        }
    }

    /// The class that the codes other than PP3 and BP4 give.
    pub fn class_by_others(self, settings: ClassificationSettings) -> AcmgClass {
        self.uncapped(0, settings).class
    }

    /// Whether a label had PP3 or BP4 on its side, and the other codes do not reach it.
    pub fn leans_on_predictor(self, label: Label, settings: ClassificationSettings) -> bool {
        self.helps(label) && self.class_by_others(settings).label() != label
    }

    fn uncapped(self, computational: i8, settings: ClassificationSettings) -> Classified {
        let total = self.other + i16::from(computational);
        let class = match total {
            _ if self.stand_alone => AcmgClass::Benign,
            PATHOGENIC_FROM.. => AcmgClass::Pathogenic,
            LIKELY_PATHOGENIC_FROM.. => AcmgClass::LikelyPathogenic,
            ..=ClassificationSettings::BENIGN => AcmgClass::Benign,
            _ if total <= settings.likely_benign => AcmgClass::LikelyBenign,
            _ => AcmgClass::Uncertain,
        };
        Classified {
            computational,
            total,
            class,
        }
    }
}
