//! A dataset's ACMG codes, variant by variant.

use super::Dataset;
use crate::model::acmg::{Classified, CodeTally, Codes, Standing, StatedLabel};
use crate::model::settings::ClassificationSettings;

/// A variant whose codes do not give its stated label, or whose rows give different codes.
#[derive(Clone, Copy, Debug)]
pub struct Disagreement {
    /// Its position in the dataset.
    pub variant: usize,
    /// What the file says.
    pub stated: StatedLabel,
    /// What the codes give. `None` if its rows differ.
    pub applied: Option<Classified>,
}

impl Dataset {
    /// Among the variants that curation kept.
    pub fn disagreements(
        &self,
        settings: ClassificationSettings,
    ) -> impl Iterator<Item = Disagreement> {
        let variants = self.codes.iter().flatten().enumerate();
        variants.filter_map(move |(variant, codes)| {
            let applied = match codes.standing(settings) {
                Standing::Disagrees(known) => Some(known.as_applied(settings)),
                Standing::RowsDiffer => None,
                Standing::NoCodes | Standing::Sound(_) => return None,
            };
            self.is_followed(variant).then_some(Disagreement {
                variant,
                stated: codes.stated,
                applied,
            })
        })
    }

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
