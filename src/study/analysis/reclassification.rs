//! Whose class would each policy change, if its points replaced the PP3 and BP4 that were applied?

use rayon::prelude::*;

use crate::model::acmg::ClassCounts;
use crate::model::dataset::Dataset;
use crate::model::results::PolicyClasses;
use crate::model::settings::Plan;
use crate::study::renewal::{Renewal, Renewed};

/// The version of this method, which a record keeps beside its numbers.
pub const METHOD: u32 = 1;

/// For each policy, if the dataset has codes.
pub fn run(plan: &Plan, dataset: &Dataset) -> Vec<PolicyClasses> {
    let renewals = Renewal::each(plan, dataset);
    let numbered = renewals.par_iter().enumerate();
    numbered
        .map(|(position, renewal)| count(renewal, renewals[..position].first()))
        .collect()
}

/// `in_use` is `None` for the policy in use itself.
fn count(renewal: &Renewal<'_>, in_use: Option<&Renewal<'_>>) -> PolicyClasses {
    let capped = renewal
        .against_applied()
        .filter(|it| it.change.by_cap_alone);
    let dependent = renewal.unscored().filter(|it| it.change.is_change());

    PolicyClasses {
        dataset: renewal.dataset.name().into(),
        policy: renewal.policy.name.clone(),
        from_applied: by_classes(renewal.against_applied()),
        by_cap_alone: capped.count(),
        unscored: renewal.unscored().count(),
        unscored_dependent: dependent.count(),
        from_policy_in_use: in_use.map(|in_use| by_classes(renewal.against_policy(in_use))),
    }
}

fn by_classes(variants: impl Iterator<Item = Renewed>) -> ClassCounts {
    let mut counts = ClassCounts::default();
    for Renewed { change, .. } in variants {
        counts.add(change.old.class, change.new.class);
    }
    counts
}
