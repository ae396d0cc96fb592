//! Where each classifier is cheapest, at each configured prevalence (Aguirre et al., figure 4).

use serde_json::json;

use super::named::NamedSpace;
use super::order;
use crate::model::results::{CostModel, CostSpace, Partition};
use crate::report::figure::theme::Stroke;
use crate::report::figure::triangle::{self, Region, Triangle};
use crate::report::figure::values::Tip;
use crate::report::fixed::{say, term};
use crate::report::format;
use crate::report::writer::Writer;

/// Two pages of triangles.
const MOST_PREVALENCES: usize = 12;
/// Of more than that, so many are drawn. The sweep shows what lies between them.
const SAMPLED_PREVALENCES: usize = 6;

/// Adds the figure, with a triangle for each space and prevalence.
pub fn write(writer: &mut Writer<'_>, spaces: &[NamedSpace<'_>]) {
    let Some(first) = spaces.first() else { return };
    let mut triangles = Vec::new();
    for named in spaces {
        let partitions = drawn(named.space).into_iter();
        triangles.extend(partitions.map(|partition| panel(*named, partition)));
    }

    let partitions = drawn(first.space).into_iter();
    let prevalences: Vec<String> = partitions
        .map(|partition| format::exact_percent(partition.prevalence))
        .collect();
    let context = json!({
        "prevalence": format::listed(&prevalences, MOST_PREVALENCES),
        "most": super::curves::MOST_CURVES,
        "classifiers": first.space.classifiers.len(),
        "never_silent": spaces.iter().any(|it| it.space.leading_model == CostModel::Misc),
        "shown": prevalences.len(),
        "total": configured(first.space).len(),
    });

    let axes = [term("cost_axis_miss"), term("cost_axis_false_alarm")];
    let parts = triangle::draw(&triangles, axes, term("cost_key_trivial"));
    writer.figure("cost-triangle", "cost_triangle_caption", context, parts);
}

fn configured(space: &CostSpace) -> Vec<&Partition> {
    let all = space.partitions.iter();
    all.filter(|partition| partition.model == CostModel::MiscNoa)
        .collect()
}

/// By rising prevalence. Of too many: the first configured, of which the finding speaks, and others
/// evenly from the lowest to the highest.
fn drawn(space: &CostSpace) -> Vec<&Partition> {
    let by_prevalence =
        |left: &&Partition, right: &&Partition| left.prevalence.total_cmp(&right.prevalence);

    let mut all = configured(space);
    if all.len() > MOST_PREVALENCES {
        let first = all.remove(0);
        all.sort_by(by_prevalence);
        let steps = SAMPLED_PREVALENCES - 2;
        let spread = (0..=steps).map(|step| all[step * (all.len() - 1) / steps]);
        all = spread.chain([first]).collect();
    }
    all.sort_by(by_prevalence);
    all
}

fn panel(named: NamedSpace<'_>, partition: &Partition) -> Triangle {
    let title = named.title_at(partition.prevalence);
    let mut regions = Vec::new();
    let mut drawn_with_another: Vec<&String> = Vec::new();

    for position in order::by_share(partition) {
        let share = &partition.shares[position];
        let name = &named.space.classifiers[position].name;
        if share.corners.is_empty() || drawn_with_another.contains(&name) {
            continue;
        }

        // Classifiers that tie have one region, and each is credited with an equal part of it.
        drawn_with_another.extend(&share.tied_with);
        let names: Vec<&String> = std::iter::once(name).chain(&share.tied_with).collect();
        let whole_share = format::percent(share.share.unwrap_or(0.0) * names.len() as f64);
        let is_tied = names.len() > 1;
        let detail = say(
            "cost_region_share",
            json!({"share": whole_share, "tied": is_tied}),
        );

        let limits = share.interval.filter(|_| !is_tied);
        let interval = limits.map(|limits| format::range(limits, format::percent));
        let tip = Tip::about(format!("{}: {title}", format::listed(&names, 8)))
            .with(term("cost_axis_share"), &detail)
            .with_any(term("tip_interval"), interval);
        regions.push(Region {
            name: format::listed(&names, 2),
            detail,
            colour: Stroke::series(position).colour,
            corners: share.corners.clone(),
            tip,
        });
    }

    let hatched = format::percent(partition.trivial_share);
    Triangle {
        title,
        note: say("cost_hatched_share", json!({"share": hatched})),
        regions,
        hatched: partition.trivial_regions.clone(),
    }
}
