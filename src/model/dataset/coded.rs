//! A dataset's ACMG codes, variant by variant.

use super::Dataset;
use crate::model::acmg::{CodeTally, Codes, Standing};
use crate::model::settings::ClassificationSettings;

impl Dataset {
    /// Counts the codes of the variants that curation kept. `None` without a column of codes.
    pub fn code_tally(&self, settings: ClassificationSettings) -> Option<CodeTally> {
        let codes = self.codes.as_ref()?;
        let followed = (0..self.size()).filter(|variant| self.is_followed(*variant));
        Some(CodeTally::of(
            followed.map(|variant| codes[variant]),
            settings,
        ))
    }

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
