//! Whose class each policy would change, by the variants' own ACMG codes.

mod counts;
mod findings;
mod lists;

use serde_json::json;

pub(super) use findings::{candidate_finding, finding};

use super::study::Validation;
use crate::model::OldNew;
use crate::model::results::PolicyClasses;
use crate::model::settings::Topic;
use crate::report::document::Role;
use crate::report::figure;
use crate::report::fixed::{say, term};
use crate::report::section::Section;
use crate::report::writer::{MOST_ROWS, Writer};
use crate::study::renewal::Renewal;

/// So many pairs of a dataset and a policy get a figure and a list. The tables count them all.
const MOST_DETAILED: usize = 6;
/// The rows of each list after the first.
const MOST_LATER_ROWS: usize = 24;

/// Adds the section on changes of class.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    writer.section(Section::Classes);
    match finding(study) {
        Some(finding) => write_changes(writer, study, finding),
        None => writer.finding(&[nothing_to_show(study)]),
    }

    lists::disagreements(writer, study);
    method(writer, study);
    writer.commentary(Topic::Classes);
}

fn write_changes(writer: &mut Writer<'_>, study: Validation<'_>, finding: String) {
    writer.finding(&[finding]);
    let candidates = study.plan.policies.iter().skip(1).take(MOST_DETAILED);
    let sentences = candidates.filter_map(|policy| candidate_finding(study, &policy.name));
    writer.list(sentences.collect());
    counts::changes(writer, study);

    let detailed = detailed(study);
    for (position, classes) in detailed.iter().enumerate() {
        let rows = if position == 0 {
            MOST_ROWS
        } else {
            MOST_LATER_ROWS
        };
        writer.look_up_unless(position == 0, "look_up_classes", |writer| {
            write_one(writer, study, classes, rows)
        });
    }

    writer.look_up("look_up_left_out", |writer| {
        writer.heading("classes_left_out_heading");
        counts::left_out(writer, study);
    });
    lists::unscored(writer, study);
}

/// Those with a change: under the policy in use first, and then under each candidate.
fn detailed(study: Validation<'_>) -> Vec<&PolicyClasses> {
    let by_policy = study.plan.policies.iter().flat_map(|policy| {
        findings::by_concern(study, &policy.name, |classes| Some(&classes.from_applied))
    });
    by_policy
        .filter(|(_, counts)| counts.changed() > 0)
        .map(|(classes, _)| classes)
        .take(MOST_DETAILED)
        .collect()
}

fn write_one(writer: &mut Writer<'_>, study: Validation<'_>, classes: &PolicyClasses, rows: usize) {
    let context = json!({"dataset": classes.dataset, "policy": classes.policy});
    let titles = OldNew {
        old: term("classes_as_applied"),
        new: &say("classes_under_policy", context.clone()),
    };
    let drawing = figure::classes::draw(&classes.from_applied, titles);
    writer.figure("classes", "classes_figure_caption", context, [drawing]);

    let mut datasets = study.datasets.iter();
    if let Some(dataset) = datasets.find(|dataset| dataset.name() == classes.dataset)
        && let Some(policy) = study.plan.policy(&classes.policy)
    {
        lists::changes(
            writer,
            study,
            &Renewal::new(study.plan, dataset, policy),
            rows,
        );
    }
}

fn has_codes(study: Validation<'_>) -> bool {
    let mut accounts = study.results.datasets.iter();
    accounts.any(|account| account.codes.is_some())
}

fn nothing_to_show(study: Validation<'_>) -> String {
    let context = json!({
        "codes": has_codes(study),
        "policy": study.plan.policy_in_use().is_some(),
    });
    say("classes_nothing", context)
}

fn method(writer: &mut Writer<'_>, study: Validation<'_>) {
    if !has_codes(study) {
        return;
    }

    let settings = study.plan.classification;
    let context = json!({
        "likely_benign": lists::points(settings.likely_benign),
        "cap": settings.pm1_cap,
        "policies": study.plan.policies.len(),
    });
    writer.paragraph(Role::Note, say("classes_method", context));
}
