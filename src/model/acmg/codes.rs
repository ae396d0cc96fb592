//! One variant's evidence, reduced to the sums that decide its class.

use crate::model::Label;

/// The points of the ACMG codes applied to one variant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Codes {
    /// The points of PP3, or 0 without it.
    pub pp3: i8,
    /// The points of BP4, which are negative, or 0 without it.
    pub bp4: i8,
    /// The points of PM1, or 0 without it. They are among the `other` points too.
    pub pm1: i8,
    /// The points of all codes but PP3 and BP4. Stand-alone evidence counts as very strong.
    pub other: i16,
    /// Whether some code, such as BA1, makes the variant benign whatever its points.
    pub stand_alone: bool,
}

impl Codes {
    /// The points of very strong evidence, which no one code exceeds.
    pub const STRONGEST: i8 = 8;

    /// The points of PP3 and BP4, which a policy replaces.
    pub fn computational(self) -> i8 {
        self.pp3 + self.bp4
    }

    /// All points, as applied.
    pub fn total(self) -> i16 {
        self.other + i16::from(self.computational())
    }

    /// Whether PP3 was applied.
    pub fn has_pp3(self) -> bool {
        self.pp3 != 0
    }

    /// Whether BP4 was applied.
    pub fn has_bp4(self) -> bool {
        self.bp4 != 0
    }

    /// Whether PP3 or BP4 was applied on the side of this label.
    pub fn helps(self, label: Label) -> bool {
        match label {
            Label::Pathogenic => self.has_pp3(),
            Label::Benign => self.has_bp4(),
            Label::Unlabelled => false,
        }
    }
}
