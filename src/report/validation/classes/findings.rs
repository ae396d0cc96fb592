//! The changes of class in a sentence or two, for any page that needs them.

use std::cmp::Reverse;

use serde_json::{Value, json};

use crate::model::acmg::{ClassCounts, Crossing};
use crate::model::results::PolicyClasses;
use crate::report::fixed::say;
use crate::report::validation::study::{MOST_FINDINGS, Validation};

/// What the policy in use would change, and how many variants it cannot renew. `None` without a
/// policy, or without codes.
pub fn finding(study: Validation<'_>) -> Option<String> {
    let sentences = [changes_in_use(study)?, remarks(study)?];
    Some(sentences.join(" ").trim().into())
}

fn changes_in_use(study: Validation<'_>) -> Option<String> {
    let policy = &study.plan.policy_in_use()?.name;
    let all = by_concern(study, policy, |classes| Some(&classes.from_applied));
    changes(study, policy, None, &all)
}

/// What could not be checked and may matter, and what the counts are for.
fn remarks(study: Validation<'_>) -> Option<String> {
    let policy = &study.plan.policy_in_use()?.name;
    let all = by_concern(study, policy, |classes| Some(&classes.from_applied));
    let dependent = all.iter().map(|(classes, _)| classes.unscored_dependent);
    let dependent: Vec<usize> = dependent.filter(|count| *count > 0).collect();

    let datasets = study.plan.datasets.iter().zip(&study.results.datasets);
    let uncoded = datasets.filter(|(it, account)| it.watch_list && account.codes.is_none());
    let context = json!({
        "dependent": dependent.iter().sum::<usize>(),
        "summed": dependent.len() > 1,
        "changed": all.iter().any(|(_, counts)| counts.changed() > 0),
        "uncoded_lists": uncoded.map(|(it, _)| &it.name).collect::<Vec<_>>(),
    });
    Some(say("classes_remarks", context))
}

/// What a candidate would change from the classes under the policy in use. `None` without codes.
pub fn candidate_finding(study: Validation<'_>, candidate: &str) -> Option<String> {
    let all = by_concern(study, candidate, |it| it.from_policy_in_use.as_ref());

    changes(
        study,
        candidate,
        Some(&study.plan.policy_in_use()?.name),
        &all,
    )
}

/// One policy's results, each with the counts that `pick` gives. The dataset in which most variants
/// cross the edge of likely pathogenic comes first.
pub(super) fn by_concern<'a>(
    study: Validation<'a>,
    policy: &str,
    pick: fn(&PolicyClasses) -> Option<&ClassCounts>,
) -> Vec<(&'a PolicyClasses, &'a ClassCounts)> {
    let all = study.results.policy_classes().iter();
    let own = all.filter(|classes| classes.policy == policy);

    let mut picked: Vec<_> = own.filter_map(|it| Some((it, pick(it)?))).collect();
    picked.sort_by_key(|(_, counts)| Reverse((crossings(counts), counts.changed())));
    picked
}

fn crossings(counts: &ClassCounts) -> usize {
    counts.crossing(Crossing::Enters) + counts.crossing(Crossing::Leaves)
}

/// Datasets are never added up, as a watch list may repeat another's variants.
fn changes(
    study: Validation<'_>,
    policy: &str,
    in_place_of: Option<&str>,
    all: &[(&PolicyClasses, &ClassCounts)],
) -> Option<String> {
    let of_dataset = |(classes, counts): &(&PolicyClasses, &ClassCounts)| {
        let codes = study.results.account(&classes.dataset)?.codes?;
        Some(json!({
            "name": classes.dataset,
            "variants": codes.coded() + codes.uncoded,
            "checked": counts.total(),
            "enter": counts.crossing(Crossing::Enters),
            "leave": counts.crossing(Crossing::Leaves),
            "other": counts.changed() - crossings(counts),
        }))
    };

    all.first()?;
    let datasets: Vec<Value> = all
        .iter()
        .take(MOST_FINDINGS)
        .filter_map(of_dataset)
        .collect();
    let context = json!({
        "policy": policy,
        "in_use": in_place_of,
        "more": all.len() - datasets.len(),
        "named": study.plan.datasets.len() > 1,
        "datasets": datasets,
    });
    Some(say("classes_finding", context))
}
