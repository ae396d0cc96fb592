//! Many names, by column.

use compact_str::CompactString;
use serde::Serialize;

use super::coding::CodingChange;
use super::name::VariantName;
use super::protein::ProteinChange;
use super::sequence::{Accession, Gene};
use super::site::SiteKey;
use crate::model::texts::Texts;

/// One part of a [`VariantName`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is described under `VariantName`")]
pub enum NamePart {
    Site,
    Gene,
    Transcript,
    Twin,
    Product,
    Coding,
    Protein,
    Text,
}

impl NamePart {
    /// In the order in which [`Names::push_parts`] takes them.
    pub const ALL: [Self; 8] = [
        Self::Site,
        Self::Gene,
        Self::Transcript,
        Self::Twin,
        Self::Product,
        Self::Coding,
        Self::Protein,
        Self::Text,
    ];
}

/// A part that no name has takes no memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Names {
    /// In the order of [`NamePart::ALL`].
    parts: [Texts; NamePart::ALL.len()],
}

impl Names {
    /// Adds a name at the end.
    pub fn push(&mut self, name: &VariantName) {
        let parts = [
            name.site.as_ref().map(|site| &site.0),
            name.gene.as_ref().map(|gene| &gene.0),
            name.transcript.as_ref().map(|transcript| &transcript.0),
            name.twin.as_ref().map(|twin| &twin.0),
            name.product.as_ref().map(|product| &product.0),
            name.coding.as_ref().map(|coding| &coding.0),
            name.protein.as_ref().map(|protein| &protein.0),
            name.text.as_ref(),
        ];
        self.push_parts(parts.map(|part| part.map_or("", CompactString::as_str)));
    }

    /// Adds a name from the spellings that [`Names::part`] gave.
    pub fn push_parts(&mut self, parts: [&str; NamePart::ALL.len()]) {
        for (column, part) in self.parts.iter_mut().zip(parts) {
            column.push(part);
        }
    }

    /// The name at a position.
    pub fn get(&self, index: usize) -> VariantName {
        let part = |part: NamePart| {
            let spelling = self.part(index, part);
            (!spelling.is_empty()).then(|| CompactString::new(spelling))
        };

        VariantName {
            site: part(NamePart::Site).map(SiteKey),
            gene: part(NamePart::Gene).map(Gene),
            transcript: part(NamePart::Transcript).map(Accession),
            twin: part(NamePart::Twin).map(Accession),
            product: part(NamePart::Product).map(Accession),
            coding: part(NamePart::Coding).map(CodingChange),
            protein: part(NamePart::Protein).map(ProteinChange),
            text: part(NamePart::Text),
        }
    }

    /// The spelling of one part of the name at a position, which is empty if it is not known.
    #[inline]
    pub fn part(&self, index: usize, part: NamePart) -> &str {
        self.parts[part as usize].get(index)
    }

    /// Whether any name has this part.
    pub fn any_has(&self, part: NamePart) -> bool {
        !self.parts[part as usize].is_blank()
    }

    /// Whether any name has a coding or protein change.
    pub fn has_changes(&self) -> bool {
        self.any_has(NamePart::Coding) || self.any_has(NamePart::Protein)
    }

    /// The first residue that the protein change of the name at a position names.
    pub fn residue(&self, index: usize) -> Option<u32> {
        ProteinChange(self.part(index, NamePart::Protein).into()).position()
    }

    /// Whether every name has this part.
    pub fn all_have(&self, part: NamePart) -> bool {
        self.parts[part as usize]
            .iter()
            .all(|spelling| !spelling.is_empty())
    }

    /// The number of names.
    pub fn count(&self) -> usize {
        self.parts[0].iter().len()
    }

    /// Keeps only the first so many.
    pub fn truncate(&mut self, count: usize) {
        for column in &mut self.parts {
            column.truncate(count);
        }
    }
}

impl FromIterator<VariantName> for Names {
    fn from_iter<I: IntoIterator<Item = VariantName>>(names: I) -> Self {
        let mut all = Self::default();
        for name in names {
            all.push(&name);
        }
        all
    }
}
