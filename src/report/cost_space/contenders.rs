//! The rivals to name beside the leader of a cost space.

use std::collections::HashSet;

use super::order;
use crate::model::results::{CostSpace, Lead, Partition, Share};

/// The partition's lead, with only the level rivals that could have a share, largest first.
///
/// In a resample where the leader has no share, it ties with every classifier that has none,
/// however poor. That denies it a clear lead, but does not make those its equals.
pub fn lead(space: &CostSpace, partition: &Partition) -> Option<Lead> {
    let mut lead = partition.lead.clone()?;
    let level: HashSet<&String> = lead.level_with.iter().collect();

    let contenders: Vec<String> = order::by_share(partition)
        .into_iter()
        .filter(|position| could_win(&partition.shares[*position]))
        .map(|position| space.classifiers[position].name.clone())
        .filter(|name| level.contains(name))
        .collect();

    // An empty list would make the lead a clear one.
    if !contenders.is_empty() {
        lead.level_with = contenders;
    }
    Some(lead)
}

fn could_win(share: &Share) -> bool {
    share.interval.is_some_and(|limits| limits.upper > 0.0)
}
