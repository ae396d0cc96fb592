//! Criteria and verdicts, as every document shows them.

use std::cmp::Reverse;

use serde::Serialize;
use serde_json::json;

use super::codes;
use super::document::{Cell, Table, Tone, row};
use super::fixed::{self, term};
use super::rich::{LinkTarget, Shows};
use super::{format, links};
use crate::model::metric::Metric;
use crate::model::results::{Estimate, Judgement, Overruled, Verdict};
use crate::model::settings::{Criterion, Judge, WHOLE};

/// A verdict in a word or two.
pub fn verdict_word(verdict: Verdict) -> &'static str {
    term(match verdict {
        Verdict::Unchanged => "verdict_unchanged",
        Verdict::Met => "verdict_met",
        Verdict::Inconclusive => "verdict_inconclusive",
        Verdict::NotMet => "verdict_not_met",
    })
}

/// The colour of a verdict.
pub(super) fn tone(verdict: Verdict) -> Tone {
    match verdict {
        Verdict::Unchanged | Verdict::Met => Tone::Good,
        Verdict::Inconclusive => Tone::Doubtful,
        Verdict::NotMet => Tone::Bad,
    }
}

/// A verdict in its colour.
pub(super) fn verdict_cell(verdict: Verdict) -> Cell {
    Cell::from(verdict_word(verdict)).tone(tone(verdict))
}

/// What a criterion asks, such as "REVEL: sensitivity ≥ 0.8".
pub fn requirement(criterion: &Criterion) -> String {
    let band = criterion
        .points
        .map(|points| format::level(points) + " ")
        .unwrap_or_default();
    let sign = if criterion.at_least.is_some() {
        "≥"
    } else {
        "≤"
    };
    let limit = criterion.limit().to_string().replace('-', "−");
    let test = format!(
        "{band}{} {sign}\u{a0}{limit}",
        format::metric(criterion.metric)
    );

    match &criterion.classifier {
        Some(classifier) => format!("{classifier}: {test}"),
        None => format::capitalised(&test),
    }
}

/// The dataset, and any stratum, that a criterion is judged on.
pub(super) fn variants(criterion: &Criterion) -> String {
    if criterion.stratum.eq_ignore_ascii_case(WHOLE) {
        criterion.dataset.clone()
    } else {
        format!(
            "{}, {}",
            criterion.dataset,
            codes::stratum(&criterion.stratum)
        )
    }
}

/// The result, with enough decimals to show on which side of the limit each number falls.
pub(super) fn result(
    Judgement {
        criterion,
        estimate,
        ..
    }: &Judgement,
) -> Cell {
    let style = apart_from(criterion.limit(), estimate, format::style(criterion.metric));
    format::line_cell(estimate, style)
}

/// The `usual` style or, if that would print one of the estimate's numbers as the limit, one with
/// more decimals.
pub(super) fn apart_from(
    limit: f64,
    estimate: &Estimate,
    usual: fn(f64) -> String,
) -> impl Fn(f64) -> String + Copy + use<> {
    const MOST_DECIMALS: usize = 9;

    let numbers = [estimate.value, estimate.lower, estimate.upper];
    let hides_a_difference = |style: &dyn Fn(f64) -> String| {
        numbers
            .iter()
            .flatten()
            .any(|number| *number != limit && style(*number) == style(limit))
    };
    let decimals = hides_a_difference(&usual).then(|| {
        let shows_all =
            |decimals: &usize| !hides_a_difference(&|value| format::fixed(value, *decimals));
        (4..MOST_DECIMALS).find(shows_all).unwrap_or(MOST_DECIMALS)
    });

    move |value| match decimals {
        Some(decimals) => format::fixed(value, decimals),
        None => usual(value),
    }
}

/// The classifier's coverage, which stands beside every verdict.
pub(super) fn coverage(judgement: &Judgement) -> Cell {
    let cell = Cell::from(
        judgement
            .coverage
            .map_or(format::DASH.into(), format::percent),
    );
    match judgement.incomplete_removed {
        0 => cell,
        removed => cell.detail(fixed::say("incomplete_removed", json!({"count": removed}))),
    }
}

/// Why a criterion's verdict does not follow from its interval, if it does not.
pub fn overruling(judgement: &Judgement) -> Option<&'static str> {
    Some(term(match judgement.overruled? {
        Overruled::Contradicted => "criterion_contradicted",
        Overruled::TooFew => "criterion_too_few",
        Overruled::Tuned => "policy_tuned_here",
    }))
}

/// A criterion's verdict, marked if it does not simply follow from the usual interval.
pub(super) fn verdict(judgement: &Judgement) -> Cell {
    let criterion = &judgement.criterion;
    let remarks = [
        (ignores_chance(criterion), "by_estimate"),
        (criterion.judge == Judge::AcrossGenes, "genes_judged"),
        (judgement.unmet_across_genes.is_some(), "genes_not_met"),
    ];

    let applying = remarks
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, block)| term(block));
    let marks: Vec<&str> = overruling(judgement).into_iter().chain(applying).collect();
    let cell = verdict_cell(judgement.verdict).detail(marks.join(", "));
    links::behind(cell, tables_behind(criterion))
}

/// The rows that may have a criterion's figure, the most telling first.
fn tables_behind(criterion: &Criterion) -> Vec<LinkTarget> {
    let level = criterion.points.map(format::level);
    let stratum = codes::stratum(&criterion.stratum);
    let mut names = vec![criterion.dataset.as_str()];
    names.extend(criterion.classifier.as_deref());
    names.extend(level.as_deref());

    let kinds = if criterion.stratum.eq_ignore_ascii_case(WHOLE) {
        tables_of_whole(criterion)
    } else {
        names.push(&stratum);
        tables_of_strata(criterion)
    };
    let own_row = Shows::Criteria.row(&[&requirement(criterion), &variants(criterion)]);
    let rows = kinds.iter().map(|kind| kind.row(&names));
    rows.chain([own_row]).collect()
}

fn tables_of_whole(criterion: &Criterion) -> &'static [Shows] {
    use Metric::*;

    match criterion.metric {
        Sensitivity | Specificity if criterion.judge == Judge::AcrossGenes => &[Shows::AcrossGenes],
        _ if criterion.judge == Judge::AcrossGenes => &[],
        Tp | Fn | Tn | Fp | NPathogenic | NBenign | Coverage => &[Shows::Calls],
        Sensitivity | Specificity | Mcc | LrPositive | LrNegative => &[Shows::Calls],
        // Where no call is missing, the plain figures are the strict ones.
        NoCallPathogenic | NoCallBenign | CoveragePathogenic | CoverageBenign
        | StrictSensitivity | StrictSpecificity | StrictMcc | StrictLrPositive
        | StrictLrNegative => &[Shows::MissingCalls, Shows::Calls],
        Auc | Scored => &[Shows::Areas],
        Ppv | Npv => &[Shows::PredictiveValues],
        BandLr => &[Shows::Levels],
        ExcessPp3 | ExcessBp4 => &[Shows::Directions],
    }
}

fn tables_of_strata(criterion: &Criterion) -> &'static [Shows] {
    use Metric::*;

    match criterion.metric {
        _ if criterion.judge == Judge::AcrossGenes => &[],
        NPathogenic | NBenign | Coverage | Sensitivity | Specificity | Auc => &[Shows::Strata],
        _ => &[],
    }
}

/// A sentence on the met criteria that would not be met across genes, if there are any.
pub fn unmet_across_genes(judgements: &[Judgement]) -> Option<String> {
    let unmet: Vec<String> = judgements
        .iter()
        .filter(|judgement| judgement.unmet_across_genes.is_some())
        .map(|judgement| requirement(&judgement.criterion))
        .collect();

    let context = json!({"count": unmet.len(), "criteria": unmet});
    (!unmet.is_empty()).then(|| fixed::say("criteria_unmet_across_genes", context))
}

/// Whether a criterion is judged without the interval that its metric has.
pub(super) fn ignores_chance(criterion: &Criterion) -> bool {
    criterion.judge == Judge::Estimate && !criterion.metric.is_count()
}

/// A row for each criterion. `detail` gives what stands below its requirement.
pub(super) fn table<'a>(
    judgements: impl Iterator<Item = &'a Judgement>,
    detail: impl Fn(&Criterion) -> String,
) -> Table {
    let rows = judgements.map(|judgement| {
        let criterion = &judgement.criterion;
        let requirement = Cell::from(requirement(criterion)).detail(detail(criterion));
        row![
            requirement,
            variants(criterion),
            result(judgement),
            coverage(judgement),
            verdict(judgement)
        ]
    });
    Table::titled("criteria_columns").with_rows(rows)
}

/// What some verdicts are on.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Judged {
    /// The criteria of one study.
    Criteria,
    /// The margins of a re-evaluation.
    Margins,
}

/// A sentence that counts some verdicts.
pub(super) fn outcome(judged: Judged, verdicts: &[Verdict]) -> String {
    let count = |wanted: Verdict| {
        verdicts
            .iter()
            .filter(|verdict| **verdict == wanted)
            .count()
    };
    let context = json!({
        "judged": judged,
        "total": verdicts.len(),
        "not_met": count(Verdict::NotMet),
        "inconclusive": count(Verdict::Inconclusive),
    });
    fixed::say("outcome", context)
}

/// The colour of the worst of some verdicts.
pub(super) fn worst_tone(verdicts: &[Verdict]) -> Tone {
    verdicts
        .iter()
        .max()
        .map_or(Tone::Plain, |worst| tone(*worst))
}

/// The positions of the `most` that a reader must see first, in their own order: failures before
/// passes.
pub(super) fn foremost(verdicts: &[Verdict], most: usize) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..verdicts.len()).collect();
    positions.sort_by_key(|position| Reverse(verdicts[*position]));
    positions.truncate(most);
    positions.sort_unstable();
    positions
}
