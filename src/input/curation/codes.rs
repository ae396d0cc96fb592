//! Gives each variant its ACMG codes, beside the label that its file states.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::cell::{is_missing, unescaped};
use super::label::{Assertion, states_no_class};
use super::pool::Pool;
use super::slot::{Slot, Slots};
use crate::diagnostic::{Problem, Problems, quote};
use crate::input::format::unescape;
use crate::input::recipe::Recipe;
use crate::model::Label;
use crate::model::acmg::{Applied, CodeFault, Codes, StatedLabel, VariantCodes, read_codes};
use crate::model::settings::ClassificationSettings;

/// More faults than this are counted, not listed.
const FAULTS_LISTED: usize = 20;

/// Each variant's codes, if the dataset has a column of them. Variants that curation removed have
/// none. The result is incomplete if anything was added to `problems`.
pub fn read(
    pool: &Pool,
    recipe: &Recipe,
    slots: &Slots,
    settings: ClassificationSettings,
    problems: &mut Problems,
) -> Option<Vec<VariantCodes>> {
    let column = CodeColumn::read(pool, slots.codes?);
    problems.append(column.faults());

    let of_variant = |variant: usize| {
        let assertion = assertion(pool, variant);
        if !pool.has_live_row(variant) && assertion != Assertion::Conflict {
            return VariantCodes::default();
        }

        let stated = match assertion {
            Assertion::Blank => StatedLabel::Unstated,
            Assertion::Pathogenic => StatedLabel::Pathogenic,
            Assertion::Benign => StatedLabel::Benign,
            Assertion::Conflict => StatedLabel::Conflicting,
            _ if is_unclassified(pool, recipe, slots.label, variant) => StatedLabel::Unstated,
            Assertion::Uncertain => StatedLabel::Uncertain,
        };
        let applied = column.applied(variant, assertion.label(), settings);
        VariantCodes { applied, stated }
    };
    let variants = (0..pool.variants()).into_par_iter();
    Some(variants.map(of_variant).collect())
}

fn assertion(pool: &Pool, variant: usize) -> Assertion {
    Assertion::combined(pool.chosen_rows(variant).map(|row| pool.assertions[row]))
}

/// "Not provided" keeps a variant out of both classes, as "uncertain" does, but states no class.
fn is_unclassified(pool: &Pool, recipe: &Recipe, label: Option<Slot>, variant: usize) -> bool {
    let Some(slot) = label else {
        return false;
    };

    let sheet = pool.sheet(slot);
    pool.chosen_rows(variant).all(|row| {
        let mut cells = pool.sources(row, slot).map(|row| sheet.cell(row, slot));
        recipe.files[pool.own.file_of(row)].label.is_none() && cells.all(states_no_class)
    })
}

/// The column of codes, with each distinct cell read once.
struct CodeColumn<'a> {
    pool: &'a Pool,
    slot: Slot,
    /// One for each distinct cell.
    meanings: Vec<CellMeaning>,
    /// For each row of the column's sheet, its position among the `meanings`.
    positions: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum CellMeaning {
    Blank,
    Known(Codes),
    /// It matters only if its row is kept.
    Unreadable,
}

impl<'a> CodeColumn<'a> {
    fn read(pool: &'a Pool, slot: Slot) -> Self {
        let mut distinct = Vec::new();
        let mut seen: HashMap<&str, u32> = HashMap::default();
        let position_of = |cell| {
            *seen.entry(cell).or_insert_with(|| {
                distinct.push(cell);
                distinct.len() as u32 - 1
            })
        };
        let positions = pool.sheet(slot).cells(slot).map(position_of).collect();

        let meanings = distinct.par_iter().map(|cell| match read_cell(cell) {
            Ok(codes) => codes.map_or(CellMeaning::Blank, CellMeaning::Known),
            Err(_) => CellMeaning::Unreadable,
        });
        Self {
            pool,
            slot,
            meanings: meanings.collect(),
            positions,
        }
    }

    fn meaning(&self, source: usize) -> CellMeaning {
        self.meanings[self.positions[source] as usize]
    }

    /// The rows of the column's sheet that speak for a variant.
    fn sources(&self, variant: usize) -> impl Iterator<Item = usize> {
        let rows = self.pool.chosen_rows(variant);
        rows.flat_map(|row| self.pool.sources(row, self.slot))
    }

    /// A blank row leaves it to the others. Among rows that differ, none is preferred.
    fn applied(&self, variant: usize, label: Label, settings: ClassificationSettings) -> Applied {
        let known = || {
            self.sources(variant)
                .filter_map(|source| match self.meaning(source) {
                    CellMeaning::Known(codes) => Some(codes),
                    CellMeaning::Blank | CellMeaning::Unreadable => None,
                })
        };

        let mut rows = known();
        match rows.next() {
            None => Applied::Blank,
            Some(first) if rows.all(|codes| codes == first) => Applied::Known(first),
            Some(_) => Applied::Differing {
                leans: known().any(|codes| codes.leans_on_predictor(label, settings)),
            },
        }
    }

    /// Each fault in the cells of the variants that are kept, at the first line that has it.
    fn faults(&self) -> Problems {
        let mut problems = Problems::default();
        if !self.meanings.contains(&CellMeaning::Unreadable) {
            return problems;
        }

        let kept = (0..self.pool.variants()).filter(|variant| self.pool.has_live_row(*variant));
        let mut sources: Vec<usize> = kept.flat_map(|variant| self.sources(variant)).collect();
        sources.retain(|source| self.meaning(*source) == CellMeaning::Unreadable);
        sources.sort_unstable();

        let sheet = self.pool.sheet(self.slot);
        let mut is_reported = vec![false; self.meanings.len()];
        let mut reported = HashSet::default();
        for source in sources {
            if std::mem::replace(&mut is_reported[self.positions[source] as usize], true) {
                continue;
            }

            let cell = sheet.cell(source, self.slot);
            for fault in read_cell(cell).err().into_iter().flatten() {
                if reported.insert(fault.message()) {
                    let place = sheet.place(source, self.slot);
                    problems.push_within(FAULTS_LISTED, || problem(&fault, cell).at(place));
                }
            }
        }
        problems
    }
}

/// A table made from a VCF may keep its escapes.
fn read_cell(cell: &str) -> Result<Option<Codes>, Vec<CodeFault>> {
    let cell = unescaped(cell);
    let cell = unescape(&cell, "%");
    if is_missing(cell.trim()) || cell.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    read_codes(&cell)
}

fn problem(fault: &CodeFault, cell: &str) -> Problem {
    let message = if fault.text == cell {
        fault.message()
    } else {
        format!("{}, in the cell {}", fault.message(), quote(cell))
    };
    Problem::new(message).hint(fault.hint())
}
