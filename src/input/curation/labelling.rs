//! Each variant's label, once those that lean on the predictor are set aside.

use super::curate::Curated;
use super::{classes, codes};
use crate::diagnostic::Problems;
use crate::input::recipe::Recipe;
use crate::model::Label;
use crate::model::acmg::VariantCodes;
use crate::model::settings::ClassificationSettings;

/// What the files say of each variant's class.
pub struct VariantLabels {
    /// Unlabelled for a variant that is set aside.
    pub labels: Vec<Label>,
    /// `None` without a column of codes.
    pub codes: Option<Vec<VariantCodes>>,
    /// The variants that are set aside.
    pub circular: Vec<usize>,
}

impl VariantLabels {
    /// Merges each variant's rows. The result is incomplete if anything was added to `problems`.
    pub fn read(
        Curated { pool, slots, .. }: &mut Curated,
        recipe: &Recipe,
        settings: ClassificationSettings,
        problems: &mut Problems,
    ) -> Self {
        let mut labels = classes::merge(pool);
        let codes = codes::read(pool, recipe, slots, settings, problems);

        let mut circular = Vec::new();
        if !recipe.keep_circular && !recipe.watch_list {
            for (variant, codes) in codes.iter().flatten().enumerate() {
                if codes.leans_on_predictor(settings) {
                    labels[variant] = Label::Unlabelled;
                    circular.push(variant);
                }
            }
        }

        Self {
            labels,
            codes,
            circular,
        }
    }
}
