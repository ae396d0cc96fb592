//! A policy wins no contest on the variants that gave its thresholds.

use crate::model::results::{Lead, Results};
use crate::model::settings::Plan;

/// Marks each lead that such a policy holds, so that it is never called clear.
pub fn mark_leads(results: &mut Results, plan: &Plan) {
    let mark = |dataset: &str, lead: &mut Lead| {
        let policy = plan.policy(&lead.leader);
        lead.is_tuned = policy.is_some_and(|policy| policy.is_tuned_on(dataset));
    };

    for found in &mut results.discrimination {
        if let Some(lead) = &mut found.strict_mcc_lead {
            mark(&found.dataset, lead);
        }
    }
    for space in &mut results.cost {
        let of_partitions = space.partitions.iter_mut().flat_map(|it| &mut it.lead);
        let of_scenarios = space.scenarios.iter_mut().flat_map(|it| &mut it.lead);
        for lead in of_partitions.chain(of_scenarios) {
            mark(&space.dataset, lead);
        }
    }
}
