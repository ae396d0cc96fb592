//! The diagram of how one dataset's rows became its variants.

use serde_json::json;

use super::origins::{marked_name, removal};
use crate::model::dataset::{Account, FlowStep, Identity};
use crate::model::settings::DatasetPlan;
use crate::model::{ByLabel, Label};
use crate::report::figure::Drawing;
use crate::report::figure::flow::{self, Node, StepNodes};
use crate::report::fixed::say;
use crate::report::format;
use crate::report::writer::Writer;

/// Adds the diagram, in as many parts as its steps need.
pub(super) fn figure(writer: &mut Writer<'_>, dataset: &DatasetPlan, account: &Account) {
    let Some((start, steps)) = account.flow.split_first() else {
        return;
    };

    let context = json!({
        "dataset": marked_name(dataset),
        "rows_as_variants": account.identity == Identity::Rows,
    });
    writer.figure("flow", "flow_caption", context, draw(dataset, start, steps));
}

fn draw(dataset: &DatasetPlan, start: &FlowStep, steps: &[FlowStep]) -> Vec<Drawing> {
    let end_title = if dataset.watch_list {
        "datasets_flow_followed"
    } else {
        "datasets_flow_analysed"
    };

    let read = remaining_node(dataset, start, "datasets_flow_read");
    let Some((last, earlier)) = steps.split_last() else {
        let end = remaining_node(dataset, start, end_title);
        return vec![flow::straight(&read, &end)];
    };

    let nodes_of = |step: &FlowStep, title: &str| StepNodes {
        removed: removed_node(dataset, step),
        remaining: remaining_node(dataset, step, title),
    };
    let mut nodes: Vec<_> = earlier
        .iter()
        .map(|step| nodes_of(step, "datasets_flow_remain"))
        .collect();
    nodes.push(nodes_of(last, end_title));
    flow::draw(&read, &nodes)
}

fn removed_node(dataset: &DatasetPlan, step: &FlowStep) -> Node {
    Node {
        title: removal(step),
        detail: by_label(dataset, step.removed),
    }
}

/// The rows that go on from a step. `title` is a fixed block.
fn remaining_node(dataset: &DatasetPlan, step: &FlowStep, title: &str) -> Node {
    Node {
        title: say(title, json!({"count": step.remaining.total()})),
        detail: by_label(dataset, step.remaining),
    }
}

/// The count of each label. A zero is shown only for a class of a measured dataset.
fn by_label(dataset: &DatasetPlan, counts: ByLabel<usize>) -> String {
    let mut parts = Vec::new();
    for (label, &count) in counts.iter() {
        let is_measured = label != Label::Unlabelled && !dataset.watch_list;
        if count > 0 || is_measured {
            let context = json!({"count": count, "label": format::label(label)});
            parts.push(say("datasets_flow_label", context));
        }
    }
    parts.join(", ")
}
