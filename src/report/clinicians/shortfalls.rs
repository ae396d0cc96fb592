//! The classifier's evidence that proved weaker than it claims, on any of the study's variants.

use serde_json::{Value, json};

use super::focus::{Focus, group_name, shortened};
use crate::model::Label;
use crate::model::results::{BandVerdict, BandedStratum, Evidence};
use crate::model::strength::Code;
use crate::report::fixed::say;
use crate::report::{format, policy_words};

const MOST_PLACES: usize = 4;
const MOST_GENES: usize = 2;
const LONGEST_RULE: usize = 70;

/// None, if nothing is contradicted.
pub(super) fn sentences(focus: &Focus<'_>) -> Vec<String> {
    let mut all: Vec<&Evidence> = focus.all_evidence().collect();
    all.sort_by_key(|evidence| evidence.dataset != focus.dataset);
    let places = all.into_iter().flat_map(|it| on_dataset(focus, it));
    let places: Vec<String> = places.collect();

    let mut sentences = Vec::new();
    if !places.is_empty() {
        let is_published = focus.study.plan.has_published_levels(focus.classifier);
        let context = json!({
            "published": is_published && focus.policy().is_none(),
            "places": places[..places.len().min(MOST_PLACES)],
            "more": places.len().saturating_sub(MOST_PLACES),
        });
        sentences.push(say("summary_weaker_levels", context));
    }

    let whole = focus.evidence().and_then(|it| it.strata.first());
    let codes = whole.map_or(Vec::new(), misleading_directions);
    if !codes.is_empty() {
        sentences.push(say("summary_directions", json!({"codes": codes})));
    }
    sentences
}

/// An entry for the whole dataset, and for each rule and stratum with a shortfall of its own.
fn on_dataset(focus: &Focus<'_>, evidence: &Evidence) -> Vec<String> {
    let Some((whole, strata)) = evidence.strata.split_first() else {
        return Vec::new();
    };
    let dataset = (evidence.dataset != focus.dataset).then(|| shortened(&evidence.dataset));
    let entry = |levels: Vec<i8>, mut codes: Vec<Label>, group: Option<String>| {
        let named = || levels.iter().filter_map(|points| Code::of(*points));
        codes.retain(|label| named().all(|code| code.supports().label() != *label));

        let context = json!({
            "levels": levels.iter().map(|points| level(*points)).collect::<Vec<_>>(),
            "codes": codes,
            "group": group,
            "dataset": dataset,
        });
        (!levels.is_empty() || !codes.is_empty()).then(|| say("summary_weaker_place", context))
    };

    let (failed_levels, failed_codes) = (weak_levels(whole), misleading_directions(whole));
    let within = |part: &BandedStratum, group: String| {
        let (mut levels, mut codes) = (weak_levels(part), misleading_directions(part));
        levels.retain(|points| !failed_levels.contains(points));
        codes.retain(|code| !failed_codes.contains(code));
        entry(levels, codes, Some(group))
    };

    // On the summary's own dataset, a direction has a sentence to itself.
    let codes = dataset.as_ref().map(|_| failed_codes.clone());
    let mut entries = Vec::from_iter(entry(weak_levels(whole), codes.unwrap_or_default(), None));
    let rules = evidence.rules.iter().enumerate();
    entries.extend(rules.filter_map(|(position, rule)| {
        let covered = policy_words::covered(focus.policy()?, position, MOST_GENES);
        within(rule.levels.as_ref()?, format::brief(&covered, LONGEST_RULE))
    }));
    entries.extend((strata.iter()).filter_map(|part| within(part, group_name(&part.stratum))));
    entries
}

fn level(points: i8) -> Value {
    json!({"points": points, "strength": format::strength(points)})
}

/// The points of each contradicted level.
pub(super) fn weak_levels(tested: &BandedStratum) -> Vec<i8> {
    let bands = tested.bands.iter();
    bands
        .filter(|band| band.verdict == Some(BandVerdict::Contradicted))
        .map(|band| band.points)
        .collect()
}

/// The classes whose evidence fails as a whole, as it can though each level is inconclusive.
pub(super) fn misleading_directions(tested: &BandedStratum) -> Vec<Label> {
    let directions = tested.directions.iter();
    directions
        .filter(|direction| direction.verdict == Some(BandVerdict::Contradicted))
        .filter(|direction| direction.has_clear_excess())
        .map(|direction| direction.code.supports().label())
        .collect()
}
