//! Each candidate policy against the policy in use: a figure, and a table by level.

use serde_json::json;

use super::answers;
use crate::model::results::{CandidateResult, Contrast, Lean};
use crate::report::document::{Cell, Table, Tone, row};
use crate::report::figure::forest::{Forest, ForestRow, Mark};
use crate::report::figure::{Axis, Drawing};
use crate::report::fixed::{say, term};
use crate::report::format;
use crate::report::validation::forest;
use crate::report::validation::study::Validation;
use crate::report::writer::{Listing, Shows, Writer};

/// With more, only their answers are shown.
const MOST_IN_FULL: usize = 6;

/// Adds the answers, and what they rest on.
pub fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    for answer in answers::foremost(study, MOST_IN_FULL) {
        writer.finding(&[answer]);
    }

    let shown = || study.plan.policies.iter().skip(1).take(MOST_IN_FULL);
    let results_of = |candidate: &str| -> Vec<&CandidateResult> {
        let all = study.candidates().iter();
        all.filter(|result| result.candidate == candidate).collect()
    };

    let rows = shown().flat_map(|policy| forest_rows(study, &results_of(&policy.name)));
    let context = json!({"in_use": study.candidates()[0].in_use});
    let parts = draw(study, rows.collect());
    writer.figure("candidates", "candidates_figure_caption", context, parts);

    for policy in shown() {
        let is_central = |result: &&CandidateResult| {
            answers::foremost_result(study, &policy.name)
                .is_some_and(|foremost| foremost.dataset == result.dataset)
        };
        let (central, others): (Vec<_>, Vec<_>) =
            results_of(&policy.name).into_iter().partition(is_central);
        levels_table(writer, &central);
        if !others.is_empty() {
            writer.look_up("look_up_candidates", |writer| levels_table(writer, &others));
        }
    }
    if study.plan.policies.len() > 1 + MOST_IN_FULL {
        answers_table(writer, study.candidates());
    }
    writer.note("candidates_method", json!({}));
}

/// One level's contrast in the right direction, and in the wrong.
fn by_direction(result: &CandidateResult) -> impl Iterator<Item = [&Contrast; 2]> {
    let levels = result
        .contrasts
        .chunk_by(|one, next| one.points == next.points);
    levels.filter_map(|level| {
        let find = |is_right: bool| level.iter().find(|it| it.is_right() == is_right);
        Some([find(true)?, find(false)?])
    })
}

fn forest_rows(study: Validation<'_>, results: &[&CandidateResult]) -> Vec<ForestRow> {
    let first = results[0];
    let is_only = study.plan.policies.len() == 2;

    let row = |[right, wrong]: [&Contrast; 2]| {
        let on_dataset = |like: &&Contrast, dataset: &str| {
            let result = results.iter().find(|result| result.dataset == dataset)?;
            let mut contrasts = result.contrasts.iter();
            let same = contrasts.find(|it| (it.points, it.class) == (like.points, like.class))?;
            Some(&same.difference)
        };

        let level = format::capitalised(&answers::level_or_stronger(first, right.points));
        ForestRow {
            label: if is_only {
                level
            } else {
                format!("{}: {level}", format::brief(&first.candidate, 18))
            },
            ..forest::row(study, &first.candidate, &[right, wrong], on_dataset)
        }
    };
    by_direction(first).map(row).collect()
}

fn draw(study: Validation<'_>, rows: Vec<ForestRow>) -> Vec<Drawing> {
    let limits = |mark: &Mark| {
        mark.interval
            .map_or([mark.value; 2], |it| [it.lower, it.upper])
    };
    let marks = rows
        .iter()
        .flat_map(|row| row.marks.iter().flatten().flatten());
    let values: Vec<f64> = marks.flat_map(limits).chain([0.0]).collect();

    let titles = ["candidates_axis_right", "candidates_axis_wrong"];
    let axes = titles.map(|title| Axis::around(term(title), values.iter().copied()));
    let plot = Forest {
        neutral: Some(0.0),
        ..forest::plot(study, axes.into(), rows)
    };
    plot.draw()
}

fn levels_table(writer: &mut Writer<'_>, results: &[&CandidateResult]) {
    let mut rows = Vec::new();
    for result in results {
        for contrasts in by_direction(result) {
            let level = answers::level_or_stronger(result, contrasts[0].points);
            let mut row = row![&result.dataset, format::capitalised(&level)];
            row.extend(contrasts.into_iter().flat_map(contrast_cells));
            rows.push(row);
        }
    }

    let context = json!({"candidate": results[0].candidate, "in_use": results[0].in_use});
    let table = Table::titled("candidates_columns").with_rows(rows);
    let listing = Listing::new("candidates_caption", table).context(context);
    writer.backing(Shows::Alternatives, &[&results[0].candidate]);
    writer.table(listing.whole_in("tables/candidates.csv"));
}

fn contrast_cells(contrast: &Contrast) -> [Cell; 3] {
    let counts = json!({"in_use": contrast.in_use, "candidate": contrast.candidate});
    let verdict = match contrast.clear_lean() {
        Some(Lean::Gain) => Cell::from(term("candidate_gain")).tone(Tone::Good),
        Some(Lean::Loss) => Cell::from(term("candidate_loss")).tone(Tone::Bad),
        None => term("candidate_unclear").into(),
    };
    [
        Cell::from(say("candidate_counts", counts)).detail(format::label(contrast.class)),
        format::cell(&contrast.difference, format::change),
        verdict,
    ]
}

fn answers_table(writer: &mut Writer<'_>, results: &[CandidateResult]) {
    let rows = results.iter().map(|result| {
        let differing = format::count(result.differing.total());
        row![
            &result.dataset,
            &result.candidate,
            differing,
            answers::cell(result.answer)
        ]
    });
    let table = Table::titled("candidates_answers_columns").with_rows(rows);
    let listing = Listing::new("candidates_answers_caption", table);
    writer.backing(Shows::Alternatives, &[]);
    writer.table(listing.whole_in("tables/candidates.csv"));
}
