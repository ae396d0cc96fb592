//! The hash of all that decides a study's numbers.
//!
//! `docs/run-folder.md` defines the bytes, which must not change.

use sha2::{Digest, Sha256};

use crate::checksum;
use crate::model::acmg::{Applied, VariantCodes};
use crate::model::dataset::{Dataset, Factor, Identity};
use crate::model::policy::Policy;
use crate::model::settings::{Plan, PublishedFigures};
use crate::model::variant::NamePart;

/// Hashes the plan and the normalised variants.
pub fn fingerprint(plan: &Plan, datasets: &[Dataset]) -> String {
    let mut hasher = Sha256::new_with_prefix(serde_json::to_vec(plan).unwrap_or_default());
    let mut bytes = Vec::new();

    for dataset in datasets {
        hasher.update((dataset.size() as u64).to_le_bytes());

        let encoder = VariantEncoder::new(dataset);
        let names_choose_rules =
            dataset.names.has_changes() && plan.policies.iter().any(Policy::has_particular_rules);
        for variant in 0..dataset.size() {
            bytes.clear();
            encoder.write(variant, &mut bytes);
            if names_choose_rules {
                for part in [NamePart::Gene, NamePart::Protein] {
                    write_text(dataset.names.part(variant, part), &mut bytes);
                }
            }
            hasher.update(&bytes);
        }
    }
    checksum::finish(hasher)
}

/// Hashes published figures, which stand for both plan and variants.
pub(super) fn of_figures(figures: &PublishedFigures) -> String {
    checksum::of(&serde_json::to_vec(figures).unwrap_or_default())
}

/// Writes one dataset's variants as bytes. The texts that variants share are spelt only once.
struct VariantEncoder<'a> {
    dataset: &'a Dataset,
    /// One for each step of the flow.
    reasons: Vec<String>,
    /// The genes, then the strata.
    factors: Vec<CapitalFactor<'a>>,
}

impl<'a> VariantEncoder<'a> {
    fn new(dataset: &'a Dataset) -> Self {
        let flow = dataset.account.flow.iter();
        let factors = dataset.genes.iter().chain(&dataset.strata);

        Self {
            dataset,
            reasons: flow.map(|step| step.reason.spelling()).collect(),
            factors: factors.map(CapitalFactor::new).collect(),
        }
    }

    fn write(&self, variant: usize, bytes: &mut Vec<u8>) {
        write_text(self.name(variant), bytes);
        write_text(self.dataset.labels[variant].name(), bytes);
        write_text(self.reason(variant), bytes);
        for factor in &self.factors {
            write_text(factor.get(variant), bytes);
        }

        for values in &self.dataset.values {
            bytes.extend(values.get(variant).bits().to_le_bytes());
        }
        if let Some(codes) = &self.dataset.codes {
            write_codes(codes[variant], bytes);
        }
    }

    fn name(&self, variant: usize) -> &str {
        match self.dataset.account.identity {
            // A line number is no part of a variant.
            Identity::Rows => "",
            Identity::Genomic | Identity::Named => self.dataset.ids.get(variant),
        }
    }

    /// Empty for a variant that was not left out.
    fn reason(&self, variant: usize) -> &str {
        self.dataset.exclusions[variant].map_or("", |step| &self.reasons[usize::from(step)])
    }
}

/// A factor with its levels in capitals.
struct CapitalFactor<'a> {
    codes: &'a [Option<u32>],
    levels: Vec<String>,
}

impl<'a> CapitalFactor<'a> {
    fn new(factor: &'a Factor) -> Self {
        Self {
            codes: &factor.codes,
            levels: factor
                .levels
                .iter()
                .map(|level| level.to_uppercase())
                .collect(),
        }
    }

    fn get(&self, variant: usize) -> &str {
        self.codes[variant].map_or("", |code| &self.levels[code as usize])
    }
}

fn write_codes(variant: VariantCodes, bytes: &mut Vec<u8>) {
    write_text(variant.stated.name(), bytes);
    write_text(variant.applied.kind(), bytes);

    if let Applied::Known(codes) = variant.applied {
        bytes.extend([codes.pp3, codes.bp4, codes.pm1].map(i8::cast_unsigned));
        bytes.extend(codes.other.to_le_bytes());
        bytes.push(codes.stand_alone.into());
    }
}

fn write_text(text: &str, bytes: &mut Vec<u8>) {
    bytes.extend((text.len() as u32).to_le_bytes());
    bytes.extend_from_slice(text.as_bytes());
}
