//! What a dataset's files say of a variant's class, whether or not the metrics use that.

use crate::model::acmg::{Standing, StatedLabel};
use crate::model::dataset::{Dataset, Step};
use crate::model::settings::ClassificationSettings;
use crate::model::{Class, Label};

/// The label before any was set aside for leaning on the predictor.
pub(super) fn label(dataset: &Dataset, variant: usize) -> Label {
    let codes = dataset.codes.as_ref();
    let class = codes.and_then(|codes| codes[variant].stated.class());
    class.map_or(dataset.labels[variant], Class::label)
}

/// Whether it is in neither class, and neither its rows nor, failing a label, its codes say more.
pub(super) fn is_uncertain(
    dataset: &Dataset,
    variant: usize,
    settings: ClassificationSettings,
) -> bool {
    let is_conflicting = (dataset.exclusion(variant)).is_some_and(|it| it.step() == Step::Conflict);
    let stated = dataset.codes.as_ref().map(|codes| codes[variant].stated);
    let label = match (stated, dataset.standing(variant, settings)) {
        (Some(StatedLabel::Unstated), Standing::Sound(codes)) => {
            codes.as_applied(settings).class.label()
        }
        _ => label(dataset, variant),
    };
    label == Label::Unlabelled && !is_conflicting
}
