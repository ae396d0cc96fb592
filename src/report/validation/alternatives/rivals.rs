//! Each other predictor against the summary's classifier, at that one's sensitivity.

use serde_json::json;

use super::answers;
use crate::model::results::{Answer, FEWEST_TO_RESAMPLE, RivalResult};
use crate::report::document::{Cell, Table, row};
use crate::report::fixed::say;
use crate::report::format;
use crate::report::validation::study::Validation;
use crate::report::writer::{Listing, Shows, Writer};

/// Adds the answers, and the table that they rest on.
pub fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    for dataset in study.foremost_datasets() {
        writer.finding(&Vec::from_iter(finding(study, dataset)));
    }

    let results = study.rivals();
    let table = Table::titled("rivals_columns").with_rows(results.iter().map(rival_row));
    let listing = Listing::new("rivals_caption", table);
    let context = json!({"in_use": results[0].in_use});
    writer.backing(Shows::Alternatives, &[]);
    writer.table(listing.context(context).whole_in("tables/rivals.csv"));
    writer.note("rivals_method", json!({"fewest": FEWEST_TO_RESAMPLE}));
}

/// Which predictors do better and worse on a dataset, and what the others could be hiding.
pub fn finding(study: Validation<'_>, dataset: &str) -> Option<String> {
    let results = || study.rivals().iter().filter(|it| it.dataset == dataset);
    let with = |answer: Answer| results().filter(move |result| result.answer == answer);
    let names = |answer: Answer| with(answer).map(|it| &it.rival).collect::<Vec<_>>();

    let unclear = with(Answer::NoClearDifference).filter_map(|it| it.difference.interval());
    let (fewer, more) = unclear.fold((0.0_f64, 0.0_f64), |(fewer, more), limits| {
        (fewer.max(-limits.lower), more.max(limits.upper))
    });

    let context = json!({
        "dataset": dataset,
        "in_use": results().next()?.in_use,
        "better": names(Answer::Better),
        "worse": names(Answer::Worse),
        "unclear": names(Answer::NoClearDifference),
        "too_few": names(Answer::TooFew),
        "hidden_gain": answers::in_100(fewer),
        "hidden_loss": answers::in_100(more),
    });
    Some(say("rivals_answer", context))
}

fn rival_row(result: &RivalResult) -> Vec<Cell> {
    let out_of = |count: String, total: usize| {
        Cell::from(count).detail(say("rivals_out_of", json!({"total": total})))
    };
    let rival_alarms = format::tied_count(result.rival_false_alarms);

    row![
        &result.dataset,
        &result.rival,
        out_of(format::count(result.caught), result.compared.pathogenic),
        out_of(format::count(result.false_alarms), result.compared.benign),
        out_of(rival_alarms, result.compared.benign),
        format::cell(&result.difference, format::change),
        answers::cell(result.answer),
    ]
}
