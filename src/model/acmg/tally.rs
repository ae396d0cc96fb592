//! What a dataset's column of codes holds, in counts.

use serde::{Deserialize, Serialize};

use super::standing::{Applied, Standing, VariantCodes};
use crate::model::settings::ClassificationSettings;
use crate::model::{ByClass, Class};

/// The codes of the variants that curation kept. It names no variant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CodeTally {
    /// Those whose codes give their stated label, or that have codes and no label.
    pub sound: usize,
    /// Those whose codes do not give their stated label.
    pub disagreeing: usize,
    /// Those whose rows give different codes.
    pub differing: usize,
    /// Those with no codes.
    pub uncoded: usize,
    /// Those with no codes that the file labels pathogenic or benign.
    pub labelled_uncoded: usize,
    /// The pathogenic variants with PP3, and the benign ones with BP4.
    pub helped: ByClass<usize>,
    /// Those of them whose other codes do not reach their class.
    pub leaning: ByClass<usize>,
}

impl CodeTally {
    /// Counts some variants.
    pub fn of(
        variants: impl Iterator<Item = VariantCodes>,
        settings: ClassificationSettings,
    ) -> Self {
        let mut tally = Self::default();
        for variant in variants {
            match variant.standing(settings) {
                Standing::Sound(_) => tally.sound += 1,
                Standing::Disagrees(_) => tally.disagreeing += 1,
                Standing::RowsDiffer => tally.differing += 1,
                Standing::NoCodes => tally.uncoded += 1,
            }
            if let Some(class) = variant.stated.class() {
                tally.add_labelled(variant, class, settings);
            }
        }
        tally
    }

    /// The variants that have any codes.
    pub fn coded(self) -> usize {
        self.sound + self.disagreeing + self.differing
    }

    /// Whether the codes show that a predictor had a part in some label.
    pub fn shows_predictors(self) -> bool {
        self.helped.total() > 0
    }

    fn add_labelled(&mut self, variant: VariantCodes, class: Class, by: ClassificationSettings) {
        let was_helped = match variant.applied {
            Applied::Blank => false,
            Applied::Known(codes) => codes.helps(class.label()),
            Applied::Differing { leans } => leans,
        };

        self.labelled_uncoded += usize::from(variant.applied == Applied::Blank);
        self.helped[class] += usize::from(was_helped);
        self.leaning[class] += usize::from(variant.leans_on_predictor(by));
    }
}
