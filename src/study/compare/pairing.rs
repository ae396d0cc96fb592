//! Pairs the variants of one dataset across two runs, before `complete_cases`.

use super::stated;
use crate::model::dataset::{Dataset, Twins};
use crate::model::{ByLabel, Class, Label, OldNew};

/// One variant's position in each run's dataset.
pub(super) type VariantPair = OldNew<usize>;

/// What became of each variant that either run follows.
#[derive(Debug, Default)]
pub(super) struct Pairing {
    /// The variants in both runs that kept their label.
    pub kept: ByLabel<Vec<VariantPair>>,
    /// The variants in both runs whose label changed.
    pub relabelled: Vec<VariantPair>,
    /// Those whose files give one label, which only the new run sets aside.
    pub set_aside: Vec<VariantPair>,
    /// Those whose files give one label, which only the baseline sets aside.
    pub restored: Vec<VariantPair>,
    /// The positions of the variants that only the new run has.
    pub added: Vec<usize>,
    /// The positions of the variants that only the baseline has.
    pub removed: Vec<usize>,
}

impl Pairing {
    /// Pairs variants by identity, each at most once.
    pub fn new(datasets: OldNew<&Dataset>) -> Self {
        let OldNew { old, new } = datasets;
        let mut is_unpaired: Vec<bool> = (0..old.size())
            .map(|variant| old.is_followed(variant))
            .collect();
        let old_variants = Twins::among(old, |variant| old.is_followed(variant));
        let twins = old_variants.of(new, |variant| new.is_followed(variant));

        let mut pairing = Self::default();
        for variant in (0..new.size()).filter(|variant| new.is_followed(*variant)) {
            match twins[variant] {
                Some(twin) => {
                    is_unpaired[twin] = false;
                    let pair = VariantPair {
                        old: twin,
                        new: variant,
                    };
                    pairing.add(pair, datasets);
                }
                None => pairing.added.push(variant),
            }
        }

        pairing.removed = (0..old.size())
            .filter(|variant| is_unpaired[*variant])
            .collect();
        pairing
    }

    fn add(&mut self, pair: VariantPair, datasets: OldNew<&Dataset>) {
        let label = datasets.new.labels[pair.new];
        if label == datasets.old.labels[pair.old] {
            self.kept[label].push(pair);
        } else if stated::label(datasets.old, pair.old) != stated::label(datasets.new, pair.new) {
            self.relabelled.push(pair);
        } else if label == Label::Unlabelled {
            self.set_aside.push(pair);
        } else {
            self.restored.push(pair);
        }
    }

    /// Whether no variant is in both runs.
    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    /// The variants that are in one class in both runs.
    pub fn of_class(&self, class: Class) -> impl Iterator<Item = VariantPair> {
        self.kept[class.label()].iter().copied()
    }

    /// The pathogenic pairs, then the benign: those of the paired figures.
    pub fn labelled(&self) -> impl Iterator<Item = VariantPair> {
        self.of_class(Class::Pathogenic)
            .chain(self.of_class(Class::Benign))
    }

    /// Every variant in both runs, the relabelled ones last.
    pub fn all(&self) -> impl Iterator<Item = VariantPair> {
        let kept = self.kept.iter().flat_map(|(_, pairs)| pairs);
        let others = [&self.set_aside, &self.restored, &self.relabelled];
        kept.chain(others.into_iter().flatten()).copied()
    }
}
