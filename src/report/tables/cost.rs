//! The tables of the cost space.

use serde::Serialize;

use super::data_table::DataTable;
use crate::model::results::{CostSpace, Lead};
use crate::model::spelling::name_of;

/// Stands between the names of classifiers that share a cell.
pub(super) const NAME_SEPARATOR: &str = "; ";

/// The share of the space in which one classifier is cheapest, at a configured prevalence.
#[derive(Default, Serialize)]
struct CostShareRow<'a> {
    dataset: &'a str,
    model: String,
    prevalence: f64,
    classifier: &'a str,
    share: Option<f64>,
    lower: Option<f64>,
    upper: Option<f64>,
    tied_with: String,
    auc: Option<f64>,
    mcc: Option<f64>,
}

/// `cost.csv`.
pub fn shares(spaces: &[CostSpace]) -> DataTable<'_> {
    let mut rows = Vec::new();
    for space in spaces {
        for partition in &space.partitions {
            for (classifier, share) in space.classifiers.iter().zip(&partition.shares) {
                rows.push(CostShareRow {
                    dataset: &space.dataset,
                    model: name_of(partition.model),
                    prevalence: partition.prevalence,
                    classifier: &classifier.name,
                    share: share.share,
                    lower: share.interval.map(|interval| interval.lower),
                    upper: share.interval.map(|interval| interval.upper),
                    tied_with: share.tied_with.join(NAME_SEPARATOR),
                    auc: classifier.auc,
                    mcc: classifier.mcc,
                });
            }
        }
    }
    DataTable::new("cost", rows)
}

/// The share of the space in which no classifier beats doing without one.
#[derive(Default, Serialize)]
struct TrivialShareRow<'a> {
    dataset: &'a str,
    model: String,
    prevalence: f64,
    share: f64,
}

/// `cost_trivial.csv`.
pub fn trivial(spaces: &[CostSpace]) -> DataTable<'_> {
    let mut rows = Vec::new();
    for space in spaces {
        for partition in &space.partitions {
            rows.push(TrivialShareRow {
                dataset: &space.dataset,
                model: name_of(partition.model),
                prevalence: partition.prevalence,
                share: partition.trivial_share,
            });
        }
    }
    DataTable::new("cost_trivial", rows)
}

/// One classifier's share at one prevalence of the sweep.
#[derive(Default, Serialize)]
struct SweepRow<'a> {
    dataset: &'a str,
    model: String,
    prevalence: f64,
    classifier: &'a str,
    share: Option<f64>,
}

/// `cost_sweep.csv`.
pub fn sweep(spaces: &[CostSpace]) -> DataTable<'_> {
    let mut rows = Vec::new();
    for space in spaces {
        for swept in &space.sweep {
            for (classifier, &share) in space.classifiers.iter().zip(&swept.shares) {
                rows.push(SweepRow {
                    dataset: &space.dataset,
                    model: name_of(swept.model),
                    prevalence: swept.prevalence,
                    classifier: &classifier.name,
                    share,
                });
            }
        }
    }
    DataTable::new("cost_sweep", rows)
}

/// The cheapest classifier in one of the laboratory's scenarios.
#[derive(Default, Serialize)]
struct ScenarioRow<'a> {
    dataset: &'a str,
    scenario: &'a str,
    /// Cheapest on these variants: more than one name, if they tie.
    winner: String,
    cost: Option<f64>,
    runner_up: Option<&'a str>,
    margin: Option<f64>,
    /// The share of resamples in which a winner is still cheapest.
    holds: Option<f64>,
    trivial_policy: &'a str,
    trivial_cost: f64,
    /// Whether the winner clearly beats every rival. Empty where that was not tested.
    clear: Option<bool>,
}

/// `cost_scenarios.csv`.
pub fn scenarios(spaces: &[CostSpace]) -> DataTable<'_> {
    let mut rows = Vec::new();
    for space in spaces {
        for outcome in &space.scenarios {
            rows.push(ScenarioRow {
                dataset: &space.dataset,
                scenario: &outcome.scenario,
                winner: outcome.winners.join(NAME_SEPARATOR),
                cost: outcome.cost,
                runner_up: outcome.runner_up.as_deref(),
                margin: outcome.margin,
                holds: outcome.holds,
                trivial_policy: outcome.trivial_policy.spelling(),
                trivial_cost: outcome.trivial_cost,
                clear: outcome.lead.as_ref().map(Lead::is_clear),
            });
        }
    }
    DataTable::new("cost_scenarios", rows)
}
