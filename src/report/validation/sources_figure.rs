//! The predictors against the kinds of data that they draw on, with the tools inside each
//! meta-predictor (Gunning et al., figures 2 and S1).

use serde_json::json;

use crate::input::catalogue;
use crate::model::settings::{DataKind, Plan, Predictor};
use crate::report::figure::matrix::{Matrix, MatrixRow, Stated};
use crate::report::fixed::{say, term};
use crate::report::writer::Writer;

/// With more rows than this, the figure is looked up.
const MOST_ROWS_IN_STORY: usize = 12;

/// Each kind of data, with the block that titles its column.
pub(super) const DATA_KINDS: [(DataKind, &str); 5] = [
    (DataKind::Conservation, "predictors_conservation"),
    (DataKind::GeneticVariation, "predictors_genetic_variation"),
    (DataKind::FunctionalNucleotide, "predictors_nucleotide"),
    (DataKind::FunctionalProtein, "predictors_protein"),
    (DataKind::AminoAcidProperties, "predictors_amino_acids"),
];

/// Adds the figure, with a row for each predictor of which anything is stated.
pub(super) fn write(writer: &mut Writer<'_>, plan: &Plan) {
    let mut rows: Vec<MatrixRow> = plan.predictors.iter().map(|it| row(plan, it)).collect();
    rows.retain(|row| {
        !row.remark.is_empty() || row.answers.iter().any(|answer| *answer != Stated::Nothing)
    });

    let mut inputs = plan.predictors.iter().flat_map(|it| &it.features.inputs);
    let context = json!({"shared": inputs.any(|input| in_study(plan, input).is_some())});
    let is_central = rows.len() <= MOST_ROWS_IN_STORY;
    let matrix = Matrix {
        questions: DATA_KINDS.map(|(_, title)| term(title)).into(),
        remarks_title: term("matrix_inputs"),
        rows,
    };
    writer.look_up_unless(is_central, "look_up_sources", |writer| {
        writer.figure("sources", "sources_figure_caption", context, matrix.draw())
    });
}

fn row(plan: &Plan, Predictor { name, features, .. }: &Predictor) -> MatrixRow {
    let answer = |(kind, _)| {
        if features.draws_on.contains(&kind) {
            Stated::Yes
        } else if features.lacks.contains(&kind) {
            Stated::No
        } else {
            Stated::Nothing
        }
    };
    let inputs = features.inputs.iter().map(|input| input_name(plan, input));

    MatrixRow {
        label: name.clone(),
        answers: DATA_KINDS.map(answer).into(),
        remark: Vec::from_iter(inputs).join(", "),
    }
}

/// The study's predictor that an input is, by its name or by its preset.
fn in_study<'a>(plan: &'a Plan, input: &str) -> Option<&'a Predictor> {
    let mut predictors = plan.predictors.iter();
    predictors.find(|it| it.name == input || it.preset.as_deref() == Some(input))
}

/// The name that the study gives an input or, failing that, the catalogue.
fn input_name(plan: &Plan, input: &str) -> String {
    match (in_study(plan, input), catalogue::preset(input)) {
        (Some(predictor), _) => say("matrix_input_in_study", json!({"name": predictor.name})),
        (None, Some(preset)) => preset.name.clone(),
        (None, None) => input.into(),
    }
}
