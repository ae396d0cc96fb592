//! Applies a dataset's scope and its filters, in their order.

use super::classes::Labeller;
use super::filter;
use super::pool::Pool;
use super::scope::{self, Shown};
use super::slot::{SheetId, Slot, Slots};
use crate::diagnostic::{Problem, Problems};
use crate::host::Host;
use crate::input::recipe::{Filter, Recipe};
use crate::model::dataset::{IdleWords, VariantTypes};
use crate::model::variant::VariantType;

/// What the scope and the filters leave, besides the rows' fates.
pub struct Selection {
    /// For each variant. A score file need not hold those that the dataset's own columns rule
    /// out, such as synonymous ones.
    pub is_expected_in_joins: Vec<bool>,
    /// For each variant, whether the files show its type.
    pub is_type_shown: Vec<bool>,
    /// For each filter that has words which no row has.
    pub idle_words: Vec<IdleWords>,
    /// The faults met on the way.
    pub problems: Problems,
}

/// The scope comes first, so that no filter asks about a variant that is out of it. But where the
/// config filters on consequence itself, it comes after that, and the flow gives the config's
/// reason.
pub fn select(
    host: Host<'_>,
    pool: &mut Pool,
    recipe: &Recipe,
    slots: &Slots,
    labeller: &Labeller<'_>,
) -> Selection {
    let mut selection = Selection {
        is_expected_in_joins: (0..pool.variants())
            .map(|variant| pool.has_live_row(variant))
            .collect(),
        is_type_shown: vec![false; pool.variants()],
        idle_words: Vec::new(),
        problems: Problems::default(),
    };

    let filters: Vec<(&Filter, &Slot)> = recipe.filters.iter().zip(&slots.filters).collect();
    let last_on_consequence = slots
        .filters
        .iter()
        .rposition(|slot| holds_consequences(pool, *slot));
    let (earlier, later) = filters.split_at(last_on_consequence.map_or(0, |last| last + 1));

    selection.filter(host, pool, earlier, labeller);
    if recipe.variant_types == VariantTypes::Missense {
        selection
            .problems
            .keep(check_stated_column(pool, slots.consequence));
        selection.apply_scope(pool);
        labeller.assign(pool);
    }
    selection.filter(host, pool, later, labeller);
    selection
}

impl Selection {
    fn filter(
        &mut self,
        host: Host<'_>,
        pool: &mut Pool,
        filters: &[(&Filter, &Slot)],
        labeller: &Labeller<'_>,
    ) {
        for (filter, slot) in filters {
            let first_step = pool.steps.len();
            let applied = filter::apply(host, pool, filter, **slot);
            self.idle_words
                .extend(self.problems.keep(applied).flatten());
            // A filter may have removed one of the rows that gave a label.
            labeller.assign(pool);

            if slot.sheet == SheetId::Own {
                for (variant, is_expected) in self.is_expected_in_joins.iter_mut().enumerate() {
                    let fate = pool.last_fate(pool.rows(variant));
                    *is_expected &= fate.is_none_or(|step| usize::from(step) < first_step);
                }
            }
        }
    }

    fn apply_scope(&mut self, pool: &mut Pool) {
        for (variant, shown) in scope::apply(pool).into_iter().enumerate() {
            self.is_type_shown[variant] = shown != Shown::Nowhere;
            if shown == Shown::InOwnFiles && !pool.has_live_row(variant) {
                self.is_expected_in_joins[variant] = false;
            }
        }
    }
}

fn holds_consequences(pool: &Pool, slot: Slot) -> bool {
    pool.sheet(slot).files.iter().any(|file| {
        file.columns[slot.index].is_some_and(|column| file.consequences.columns().contains(&column))
    })
}

/// A column in which no cell is missense would remove every variant.
fn check_stated_column(pool: &Pool, slot: Option<Slot>) -> Result<(), Problem> {
    const HINT: &str = "check that this is the right column; for codes of your own, \
                        filter on the column in place of naming it as consequence";

    let Some(slot) = slot else {
        return Ok(());
    };
    let sheet = pool.sheet(slot);
    let mut stated = sheet.rows.iter().filter_map(|row| row.consequence);
    if sheet.rows.is_empty() || stated.any(|stated| stated.variant_type == VariantType::Missense) {
        return Ok(());
    }

    let problem = Problem::new("no cell in the column of consequences says missense");
    Err(problem.at(sheet.place(0, slot)).hint(HINT))
}
