//! What a reader must know before relying on the numbers. The terminal and the documents say the
//! same.

mod list;
mod of_codes;
mod of_plan;
mod of_policies;
mod of_reading;
mod of_results;

pub use list::{Warning, Weight};
pub(super) use of_plan::using_frequency;

use crate::model::dataset::Account;
use crate::model::results::Results;
use crate::model::settings::Plan;
use crate::report::rich::plain;
use list::Warnings;

/// Those that show no performance, the most pressing first.
pub fn of_data(plan: &Plan, accounts: &[Account]) -> Vec<Warning> {
    let mut warnings = Warnings::default();
    add_those_of_data(&mut warnings, plan, accounts);
    warnings.sorted()
}

/// Every warning, the most pressing first.
pub fn all(plan: &Plan, results: &Results) -> Vec<Warning> {
    let mut warnings = Warnings::default();
    // A score read the wrong way round explains all else, so it leads those of its weight.
    of_results::reversed_scores(&mut warnings, results);
    of_results::withdrawn_thresholds(&mut warnings, results);
    add_those_of_data(&mut warnings, plan, &results.datasets);
    of_results::telling_genes(&mut warnings, results);
    of_results::rounded_scores(&mut warnings, results);
    of_results::shared_variants(&mut warnings, results);
    warnings.sorted()
}

/// The text of each warning that is worth a line in the terminal.
pub fn pressing(warnings: &[Warning]) -> Vec<String> {
    let pressing = warnings
        .iter()
        .filter(|warning| warning.weight < Weight::Limit);
    pressing
        .map(|warning| plain(&warning.with_advice()))
        .collect()
}

fn add_those_of_data(warnings: &mut Warnings, plan: &Plan, accounts: &[Account]) {
    for (planned, account) in plan.datasets.iter().zip(accounts) {
        of_reading::add(warnings, plan, planned, account);
        of_codes::add(warnings, planned, account);
    }
    of_policies::add(warnings, plan, accounts);
    of_plan::add(warnings, plan, accounts);
}
