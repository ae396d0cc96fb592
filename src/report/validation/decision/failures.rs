//! Every failed criterion and all contradicted evidence, in as few words as the page has room for.

use std::collections::BTreeMap;

use serde_json::json;

use super::room::{FailureNaming, Room};
use crate::model::results::{BandVerdict, Evidence, Judgement, Verdict};
use crate::model::settings::{Criterion, WHOLE};
use crate::model::strength::Code;
use crate::report::codes;
use crate::report::fixed::say;
use crate::report::validation::study::Validation;
use crate::report::{criteria, format};

/// One thing that fell short.
struct Failure<'a> {
    dataset: &'a str,
    /// `None` for a criterion on the number of variants.
    classifier: Option<&'a str>,
    in_full: String,
    briefly: String,
}

/// The evidence that is weaker than it claims.
pub struct ContradictedEvidence<'a> {
    /// On a whole dataset, or else in any of its strata.
    bands: Vec<Failure<'a>>,
    /// On a whole dataset, where no one band of theirs is.
    directions: Vec<Failure<'a>>,
}

impl<'a> ContradictedEvidence<'a> {
    /// Of every dataset and predictor.
    pub fn of(study: Validation<'a>) -> Self {
        let evidence = study.results.evidence.iter();
        Self {
            bands: evidence.clone().flat_map(contradicted_bands).collect(),
            directions: evidence.flat_map(contradicted_directions).collect(),
        }
    }
}

fn contradicted_directions(evidence: &Evidence) -> impl Iterator<Item = Failure<'_>> {
    let has_failed_band = |code: Code| {
        evidence.whole().iter().any(|band| {
            Code::of(band.points) == Some(code) && band.verdict == Some(BandVerdict::Contradicted)
        })
    };
    let failed = evidence.directions().iter().filter(move |direction| {
        direction.verdict == Some(BandVerdict::Contradicted) && !has_failed_band(direction.code)
    });

    failed.map(|direction| {
        let name = say("failure_direction", json!({"code": direction.code}));
        let predictor = Some(evidence.predictor.as_str());
        Failure::new(&evidence.dataset, predictor, [name.clone(), name], &[WHOLE])
    })
}

fn contradicted_bands(evidence: &Evidence) -> impl Iterator<Item = Failure<'_>> {
    let mut strata_by_points: BTreeMap<i8, Vec<&str>> = BTreeMap::new();
    for stratum in &evidence.strata {
        for band in &stratum.bands {
            if band.verdict == Some(BandVerdict::Contradicted) {
                let strata = strata_by_points.entry(band.points).or_default();
                strata.push(&stratum.stratum);
            }
        }
    }

    strata_by_points.into_iter().map(|(points, strata)| {
        Failure::new(
            &evidence.dataset,
            Some(&evidence.predictor),
            [format::level(points), format::points(points)],
            &strata,
        )
    })
}

fn of_criterion(criterion: &Criterion) -> Failure<'_> {
    let of_anyone = Criterion {
        classifier: None,
        ..criterion.clone()
    };
    let names = [
        criteria::requirement(&of_anyone),
        format::heading(criterion.metric),
    ];

    let classifier = criterion.classifier.as_deref();
    Failure::new(&criterion.dataset, classifier, names, &[&criterion.stratum])
}

impl<'a> Failure<'a> {
    /// `strata` are those in which it fell short, with the whole dataset first if it is one.
    fn new(
        dataset: &'a str,
        classifier: Option<&'a str>,
        [in_full, briefly]: [String; 2],
        strata: &[&str],
    ) -> Self {
        let placed = |what: String, stratum: Option<&str>| {
            if strata[0].eq_ignore_ascii_case(WHOLE) {
                return what;
            }
            let stratum = stratum.map(codes::stratum);
            let context = json!({"what": what, "stratum": stratum, "strata": strata.len()});
            say("failure_in_strata", context)
        };

        Self {
            dataset,
            classifier,
            in_full: placed(in_full, (strata.len() == 1).then_some(strata[0])),
            briefly: placed(briefly, None),
        }
    }
}

/// A sentence each on the criteria that fail and are not in the table, and on the evidence.
pub fn sentences(
    study: Validation<'_>,
    untabled: &[&Judgement],
    evidence: &ContradictedEvidence<'_>,
    room: Room,
) -> Vec<String> {
    let judged = |verdict: Verdict| -> Vec<Failure<'_>> {
        let found = untabled.iter().filter(|judged| judged.verdict == verdict);
        found
            .map(|judged| of_criterion(&judged.criterion))
            .collect()
    };
    let sentence = |block: &str, failures: &[Failure<'_>]| {
        let context = json!({
            "count": failures.len(),
            "list": by_dataset(study, failures, room),
            "has_table": room.criteria > 0,
            "by_points": room.naming == FailureNaming::Briefly,
        });
        (!failures.is_empty()).then(|| say(block, context))
    };

    let sentences = [
        sentence("failures_not_met", &judged(Verdict::NotMet)),
        sentence("failures_inconclusive", &judged(Verdict::Inconclusive)),
        sentence("failures_bands", &evidence.bands),
        sentence("failures_directions", &evidence.directions),
    ];
    sentences.into_iter().flatten().collect()
}

/// An entry for each dataset that has a failure, the most prominent first.
fn by_dataset(study: Validation<'_>, failures: &[Failure<'_>], room: Room) -> String {
    let mut entries = Vec::new();
    for dataset in study.datasets_by_prominence() {
        let here = failures.iter().filter(|failure| failure.dataset == dataset);
        let here: Vec<&Failure<'_>> = here.collect();
        if here.is_empty() {
            continue;
        }

        let is_listed = room.naming != FailureNaming::ByDataset;
        let context = json!({
            "dataset": room.name(dataset),
            "count": here.len(),
            "list": is_listed.then(|| by_classifier(study, &here, room)),
        });
        entries.push(say("failures_on_dataset", context));
    }
    entries.join(match room.naming {
        FailureNaming::ByDataset => "; ",
        _ => ". ",
    })
}

/// An entry for each classifier that has a failure, those in question first.
fn by_classifier(study: Validation<'_>, failures: &[&Failure<'_>], room: Room) -> String {
    let mut groups: Vec<(Option<&str>, Vec<&str>)> = Vec::new();
    for failure in failures {
        let name = match room.naming {
            FailureNaming::InFull => &failure.in_full,
            _ => &failure.briefly,
        };
        match groups.iter_mut().find(|(of, _)| *of == failure.classifier) {
            Some((_, names)) => names.push(name),
            None => groups.push((failure.classifier, vec![name])),
        }
    }
    groups.sort_by_cached_key(|(of, _)| !of.is_some_and(|name| study.is_in_question(name)));

    let entry = |(of, names): &(Option<&str>, Vec<&str>)| match (of, room.naming) {
        (None, _) => names.join(", "),
        (Some(name), FailureNaming::ByClassifier) => {
            format!("{} ({})", room.name(name), names.len())
        }
        (Some(name), _) => format!("{} ({})", room.name(name), names.join(", ")),
    };
    groups.iter().map(entry).collect::<Vec<_>>().join(", ")
}
