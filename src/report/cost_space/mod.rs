//! The cost space's finding, figures and tables, for the validation report and for `predval cost`.

mod contenders;
mod curves;
mod named;
mod order;
mod rankings;
mod tables;
mod triangles;

use serde_json::json;

pub(super) use self::curves::drawn_together;
pub(super) use self::named::NamedSpace;
pub use self::named::model_name as cost_model_name;
pub(super) use self::tables::{has_tested_leads, lead_cell};
use super::figure::theme::SeriesStrokes;
use super::fixed::say;
use super::writer::Writer;
use super::{Wording, format};
use crate::model::results::CostModel;

/// Whether any classifier leads, and the largest share.
pub(super) fn finding(wording: &Wording<'_>, named: NamedSpace<'_>) -> Option<String> {
    let NamedSpace { space, dataset } = named;
    let partition = space.first(space.leading_model)?;
    let leader = *order::by_share(partition).first()?;
    let share = &partition.shares[leader];

    let context = json!({
        "dataset": dataset,
        "classifier": space.classifiers[leader].name,
        "share": format::percent(share.share?),
        "tied": share.tied_with,
        "interval": share.interval.map(|limits| format::range(limits, format::percent)),
        "alone": space.classifiers.len() == 1,
        "prevalence": format::exact_percent(partition.prevalence),
        "trivial": format::percent(partition.trivial_share),
        "silence": space.leading_model == CostModel::MiscNoa,
    });
    let standing = json!({
        "dataset": dataset,
        "prevalence": context["prevalence"],
        "lead": contenders::lead(space, partition),
    });

    let description = wording.say("cost_finding", context);
    if space.classifiers.len() == 1 {
        return Some(description);
    }
    Some(format!("{} {description}", say("cost_lead", standing)))
}

/// Adds what the section is about, and the story's figures for some of the spaces.
pub(super) fn write_story(writer: &mut Writer<'_>, spaces: &[NamedSpace<'_>]) {
    writer.text("cost_introduction", json!({}));
    write_main_figures(writer, spaces);
}

fn write_main_figures(writer: &mut Writer<'_>, spaces: &[NamedSpace<'_>]) {
    rankings::write(writer, spaces);
    triangles::write(writer, spaces);
}

/// Adds what is only looked up: the figures that the story left `untold`, and more of `all` the
/// spaces.
pub(super) fn write_look_ups(
    writer: &mut Writer<'_>,
    all: &[NamedSpace<'_>],
    untold: &[NamedSpace<'_>],
    strokes: &SeriesStrokes,
) {
    let Some(first) = all.first() else { return };
    let context = json!({
        "prevalence": first.prevalence(),
        "most": curves::MOST_CURVES,
        "classifiers": first.space.classifiers.len(),
    });

    writer.look_up("look_up_cost_datasets", |writer| {
        write_main_figures(writer, untold)
    });
    writer.look_up("look_up_cost_shares", |writer| {
        for named in all {
            tables::ranking(writer, *named);
        }
        tables::prevalences(writer, all);
    });
    writer.look_up("look_up_cost_lines", |writer| {
        let parts = curves::lines(all, strokes);
        writer.figure("cost-lines", "cost_lines_caption", context.clone(), parts);
    });

    // A classifier with no rival has all of the space, at any prevalence.
    if first.space.classifiers.len() > 1 {
        writer.look_up("look_up_cost_sweep", |writer| {
            let parts = curves::sweeps(all, strokes);
            writer.figure("cost-prevalence", "cost_sweep_caption", context, parts);
        });
    }
}
