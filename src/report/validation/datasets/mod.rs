//! Where the variants came from, what was left out, and whether the test is circular.

mod circularity;
mod flow;
mod labellings;
mod origins;

use serde_json::json;

use super::study::Validation;
use crate::model::settings::Topic;
use crate::report::Wording;
use crate::report::section::Section;
use crate::report::writer::Writer;

/// Adds the section on the datasets.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    let accounts = &study.results.datasets;
    writer.section(Section::Datasets);
    writer.finding(&[finding(writer.wording, study)]);

    origins::origins_table(writer, study.plan, accounts);
    writer.look_up("look_up_labels", |writer| {
        origins::labels_table(writer, accounts)
    });
    writer.look_up("look_up_reading", |writer| {
        origins::reading_table(writer, accounts)
    });
    for (dataset, account) in study.plan.datasets.iter().zip(accounts) {
        let is_foremost = study.first_datasets().next() == Some(&dataset.name);
        writer.look_up_unless(is_foremost, "look_up_flow", |writer| {
            flow::figure(writer, dataset, account)
        });
    }

    labellings::write(writer, study);
    circularity::write(writer, study);
    writer.commentary(Topic::Datasets);
}

fn finding(wording: &Wording<'_>, study: Validation<'_>) -> String {
    let datasets = study.measured_datasets();
    let mut read = 0;
    let mut analysed = 0;
    for account in datasets
        .iter()
        .filter_map(|name| study.results.account(name))
    {
        read += account
            .flow
            .first()
            .map_or(0, |start| start.remaining.total());
        analysed += account.kept().total();
    }

    let context = json!({
        "read": read,
        "analysed": analysed,
        "datasets": datasets.len(),
        "watch_lists": study.results.datasets.len() - datasets.len(),
    });
    wording.say("datasets_finding", context)
}
