//! What a reader must know to use the sizes. Each note appears only where it applies.

use crate::digest::goals;
use crate::model::metric::Metric;
use crate::model::settings::Judge;
use crate::model::strength::FEWEST_IN_CLASS;
use crate::report::format;
use crate::stats::clustered::FEWEST_CLUSTERS;
use crate::{Expectation, Goal, Outlook, Sizing, StudyDesign};

/// A sentence or two each.
pub fn all(sizings: &[Sizing], design: StudyDesign) -> Vec<String> {
    let mut notes = Vec::new();
    if sizings.iter().any(falls_short) {
        notes.push(
            "\"None\": what you expect does not clear the limit, so no size makes success likely."
                .into(),
        );
    }

    if sizings.iter().any(is_weak_band) {
        notes.push(
            "A band that falls short contradicts its whole direction once there are enough \
             variants, so a larger study can fare worse."
                .into(),
        );
    }

    let planned: Vec<&Sizing> = sizings
        .iter()
        .filter(|sizing| matches!(sizing.outlook, Outlook::Forecast(_)))
        .collect();
    if let [only] = planned[..]
        && overshoots(only, design)
    {
        notes.push(format!(
            "Variants are whole, so the chance rises unevenly. The size needed is that from which \
             it stays at {} or more.",
            format::exact_percent(design.chance)
        ));
    }
    notes.extend(on_counting(&planned, design));
    notes.extend(on_models(&planned));
    notes
}

fn falls_short(sizing: &Sizing) -> bool {
    matches!(sizing.outlook, Outlook::FallsShort { .. })
}

/// An empty band has no ratio, and is never contradicted.
fn is_weak_band(sizing: &Sizing) -> bool {
    matches!(sizing.goal, Goal::Band { .. })
        && matches!(sizing.outlook, Outlook::FallsShort { expected, .. } if !expected.is_nan())
}

/// Whether the size needed gives so much more than the chance wanted that a reader may wonder.
fn overshoots(sizing: &Sizing, design: StudyDesign) -> bool {
    const NOTICEABLE: f64 = 0.02;

    let Outlook::Forecast(forecast) = sizing.outlook else {
        return false;
    };
    let chance = forecast.needed.map(|(_, chance)| chance);
    chance.is_some_and(|chance| chance > design.chance + NOTICEABLE)
}

/// Which variants the numbers are of.
fn on_counting(planned: &[&Sizing], design: StudyDesign) -> Vec<String> {
    let any = |holds: fn(&Goal) -> bool| planned.iter().any(|sizing| holds(&sizing.goal));
    let in_hand = design.in_hand;
    let lacks_a_class = in_hand.pathogenic.is_some() != in_hand.benign.is_some()
        && planned.iter().any(|sizing| {
            matches!(sizing.outlook, Outlook::Forecast(forecast) if forecast.in_hand.is_none())
        });

    let notes = [
        (
            planned.len() > 1,
            "Each chance is for its own row. Success in all of them at once is less likely.",
        ),
        (
            any(|goal| metric_of(goal).is_some_and(counts_only_calls)),
            "Sensitivity, specificity and their likelihood ratios count only variants with a call: \
             collect more if some will have none.",
        ),
        (
            any(|goal| metric_of(goal).is_none_or(counts_only_scores)),
            "AUC and bands count only variants with a score: collect more if some will have none.",
        ),
        (
            any(|goal| matches!(goal, Goal::Margin { .. })),
            "A margin counts only variants that are in both runs.",
        ),
        (
            lacks_a_class,
            "For every chance with your variants, give both --have-pathogenic and --have-benign.",
        ),
    ];
    let applying = notes.into_iter().filter(|(applies, _)| *applies);
    applying.map(|(_, note)| note.into()).collect()
}

fn counts_only_calls(metric: Metric) -> bool {
    metric.rewards_silence() && !matches!(metric, Metric::Ppv | Metric::Npv)
}

fn counts_only_scores(metric: Metric) -> bool {
    metric.needs_scores() && metric != Metric::Scored
}

/// What was assumed beyond the figures given.
fn on_models(planned: &[&Sizing]) -> Vec<String> {
    let any = |holds: &dyn Fn(&Sizing) -> bool| planned.iter().any(|sizing| holds(sizing));
    let rests_on_auc = |sizing: &Sizing| {
        let mut assumed = sizing.assumed.iter();
        assumed.any(|(figure, _)| *figure == Expectation::Of(Metric::Auc))
    };
    let is_across_genes = |sizing: &Sizing| match &sizing.goal {
        Goal::Criterion(criterion) => criterion.judge == Judge::AcrossGenes,
        _ => false,
    };

    let mut notes = Vec::new();
    if any(&|sizing| goals::predictors(&sizing.goal).is_some()) {
        notes.push(format!(
            "Bands get no verdict with under {FEWEST_IN_CLASS} scored variants in either class."
        ));
    }
    if any(&|sizing| sizing.shares.is_some() && rests_on_auc(sizing)) {
        notes.push(
            "The shares are a rough guess, in which the bands hold: each starts just where scores \
             earn its strength. If you know better, use --share."
                .into(),
        );
    }
    if any(&|sizing| sizing.shares.is_none() && rests_on_auc(sizing)) {
        notes.push("Sizes for an AUC take scores to be bell-shaped in each class.".into());
    }
    if any(&is_across_genes) {
        notes.push(format!(
            "Across genes, the size is for variants that each lie in another gene. It takes at \
             least {FEWEST_CLUSTERS} genes, and many more variants if a few genes hold most."
        ));
    }
    notes
}

/// The metric of a criterion or a margin.
fn metric_of(goal: &Goal) -> Option<Metric> {
    match goal {
        Goal::Criterion(criterion) => Some(criterion.metric),
        Goal::Margin { metric, .. } => Some(*metric),
        Goal::Band { .. } | Goal::Direction { .. } => None,
    }
}
