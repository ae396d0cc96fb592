//! A dataset's ACMG codes, variant by variant.

use super::Dataset;
use crate::model::acmg::{Codes, Standing};
use crate::model::settings::ClassificationSettings;

impl Dataset {
    /// Whether a variant has codes that give its stated label.
    pub fn standing(&self, variant: usize, settings: ClassificationSettings) -> Standing {
        let column = self.codes.as_ref();
        column.map_or(Standing::NoCodes, |codes| codes[variant].standing(settings))
    }

    /// The codes of a variant whose class can be worked out again: curation kept it, and they give
    /// its stated label, if it has one.
    pub fn sound_codes(&self, variant: usize, settings: ClassificationSettings) -> Option<Codes> {
        match self.standing(variant, settings) {
            Standing::Sound(codes) if self.is_followed(variant) => Some(codes),
            _ => None,
        }
    }
}
