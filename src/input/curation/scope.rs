//! Removes the variants that the files show not to be missense.

use super::link::{Link, LinkStanding};
use super::pool::Pool;
use super::row_facts::RowFacts;
use super::sheet::Sheet;
use super::slot::SheetId;
use crate::model::dataset::{Reason, ScopeEvidence, StepNumber};
use crate::model::variant::{VariantName, VariantType};

/// What showed a variant's type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown {
    /// Nothing did.
    Nowhere,
    /// The dataset's own files.
    InOwnFiles,
    /// A joined file.
    InJoinedFile,
}

/// What a row's type is read from.
#[derive(Clone, Copy, PartialEq)]
enum TypeSource {
    Consequence,
    Name,
    Alleles,
}

/// Applies the scope to each live variant. Gives what showed each one's type.
pub fn apply(pool: &mut Pool) -> Vec<Shown> {
    let sheets = || {
        [SheetId::Own]
            .into_iter()
            .chain((0..pool.joined.len()).map(SheetId::Joined))
    };
    let sources = [
        TypeSource::Consequence,
        TypeSource::Name,
        TypeSource::Alleles,
    ]
    .into_iter();
    let witnesses = sources.flat_map(|source| sheets().map(move |sheet| Witness { sheet, source }));
    let witnesses: Vec<Witness> = witnesses.filter(|witness| witness.speaks(pool)).collect();

    let mut shown = vec![Shown::Nowhere; pool.variants()];
    for witness in witnesses {
        for (variant, shown) in shown.iter_mut().enumerate() {
            if *shown == Shown::Nowhere && witness.settle(pool, variant) {
                *shown = match witness.sheet {
                    SheetId::Own => Shown::InOwnFiles,
                    SheetId::Joined(_) => Shown::InJoinedFile,
                };
            }
        }
    }
    shown
}

/// One kind of evidence, in one sheet.
#[derive(Clone, Copy)]
struct Witness {
    sheet: SheetId,
    source: TypeSource,
}

impl Witness {
    fn speaks(self, pool: &Pool) -> bool {
        let rows = &pool.sheet_of(self.sheet).rows;
        rows.iter().any(|row| self.says(row).is_some())
    }

    fn says(self, row: &RowFacts) -> Option<VariantType> {
        match self.source {
            TypeSource::Consequence => row.consequence.map(|stated| stated.variant_type),
            TypeSource::Name => row.type_by_name,
            TypeSource::Alleles => row.changes_length.then_some(VariantType::Other),
        }
    }

    /// Whether it shows the variant's type. One missense row will do.
    fn settle(self, pool: &mut Pool, variant: usize) -> bool {
        let sheet = pool.sheet_of(self.sheet);
        let live = pool.rows(variant).filter(|row| pool.is_live(*row));
        let speaking = live.flat_map(|row| pool.links_in(row, self.sheet).filter_map(Link::chosen));

        let mut has_missense = false;
        let mut other = None;
        for row in speaking {
            match self.says(&sheet.rows[row]) {
                Some(VariantType::Missense) if is_other_as_named(pool, variant, sheet, row) => {
                    other.get_or_insert(ScopeEvidence::Name);
                }
                Some(VariantType::Missense) => has_missense = true,
                Some(VariantType::Other) => {
                    other.get_or_insert_with(|| self.evidence(sheet, row));
                }
                None => {}
            }
        }

        let Some(other) = other else {
            return has_missense;
        };
        let step = step_for(other, pool);
        if !has_missense {
            pool.remove(variant, step);
        } else if pool.sheet_of(self.sheet).names_transcripts {
            self.drop_other_transcripts(pool, variant, step);
        }
        true
    }

    /// A score on a transcript where the variant is not missense is not the one under test.
    fn drop_other_transcripts(self, pool: &mut Pool, variant: usize, step: StepNumber) {
        let is_other = |row: &RowFacts| self.says(row) == Some(VariantType::Other);

        for row in pool.rows(variant).collect::<Vec<_>>() {
            let SheetId::Joined(join) = self.sheet else {
                if pool.is_live(row) && is_other(&pool.own.rows[row]) {
                    pool.fates[row] = Some(step);
                }
                continue;
            };

            let joined = &mut pool.joined[join];
            for link in &mut joined.links[row] {
                if link
                    .chosen()
                    .is_some_and(|linked| is_other(&joined.sheet.rows[linked]))
                {
                    link.standing = LinkStanding::Filtered;
                }
            }
        }
    }

    fn evidence(self, sheet: &Sheet, row: usize) -> ScopeEvidence {
        match (self.source, sheet.rows[row].consequence) {
            (TypeSource::Consequence, Some(stated)) => {
                let file = &sheet.files[sheet.file_of(row)];
                let column = file.consequences.columns()[usize::from(stated.column)];
                // The fingerprint covers this, and must not follow the letter case of a heading.
                ScopeEvidence::Column(file.header.shortest_name(column).to_lowercase())
            }
            (TypeSource::Alleles, _) => ScopeEvidence::Alleles,
            _ => ScopeEvidence::Name,
        }
    }
}

/// Whether a row that speaks of several transcripts at once, as ANNOVAR's does, shows the variant
/// not to be missense on the one that it is named on.
fn is_other_as_named(pool: &Pool, variant: usize, sheet: &Sheet, row: usize) -> bool {
    let offers = sheet.offers.of_row(row);
    if offers.len() < 2 {
        return false;
    }

    let name = pool.names.get(variant);
    let is_the_named = |offered: &VariantName| match name.transcript {
        Some(_) => offered.shares_sequence(&name),
        None => name.coding.is_some() && offered.coding == name.coding && offered.gene == name.gene,
    };
    let named = offers
        .map(|offer| sheet.offers.name(offer))
        .filter(is_the_named);
    named.filter_map(|offered| offered.variant_type()).min() == Some(VariantType::Other)
}

/// The step of the flow for some evidence, which is added when it is first needed.
fn step_for(evidence: ScopeEvidence, pool: &mut Pool) -> StepNumber {
    let reason = Reason::Scope { evidence };
    match pool.steps.iter().position(|step| *step == reason) {
        Some(step) => step as StepNumber,
        None => pool.add_step(reason),
    }
}
