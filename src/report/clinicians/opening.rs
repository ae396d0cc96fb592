//! What the classifier is, and what it is for.

use serde_json::json;

use super::focus::{Focus, shortened};
use super::space::PageSpace;
use crate::model::settings::Predictor;
use crate::report::document::Tone;
use crate::report::fixed::{self, term};
use crate::report::format;
use crate::report::writer::Writer;

const MOST_MEMBERS: usize = 5;
const LONGEST_MEMBER_LIST: usize = 200;

/// Adds what stands between the laboratory's conclusion and the first heading.
pub(super) fn write(writer: &mut Writer<'_>, focus: &Focus<'_>, space: PageSpace) {
    purpose(writer, focus);
    if let Some(text) = &focus.study.report.intended_use {
        let text = format::brief(text, space.longest_use);
        writer.text("summary_intended_use", json!({"text": text}));
    }

    let text = writer.wording.plain("summary_one_piece");
    writer.callout(Tone::Plain, term("summary_one_piece_title"), text);
}

fn purpose(writer: &mut Writer<'_>, focus: &Focus<'_>) {
    let inputs: Vec<String> = focus.inputs().into_iter().map(with_version).collect();
    let members = format::brief(&format::listed(&inputs, MOST_MEMBERS), LONGEST_MEMBER_LIST);
    let version = focus.predictor().and_then(|it| it.version.as_deref());
    let context = json!({
        "classifier": focus.short_name,
        "version": version.map(shortened),
        "members": focus.predictor().is_none().then_some(members),
    });

    // A laboratory's own wording may say that it uses what is described.
    let block = match (focus.policy(), focus.other_policy_in_use()) {
        (_, Some(_)) => "summary_unused_purpose",
        (Some(_), None) => "summary_policy_purpose",
        (None, None) => "summary_purpose",
    };
    writer.text(block, context);
}

fn with_version(predictor: &Predictor) -> String {
    let context = json!({
        "name": shortened(&predictor.name),
        "version": predictor.version.as_deref().map(shortened),
    });
    fixed::say("summary_program", context)
}
