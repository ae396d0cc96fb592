//! The cost space's tables.

use serde_json::json;

use super::named::{NamedSpace, model_name};
use super::{contenders, order};
use crate::model::metric::Metric;
use crate::model::results::{Contender, CostModel, CostSpace, Lead, Partition, Share};
use crate::report::document::{Cell, Table, row};
use crate::report::fixed::{self, term};
use crate::report::format;
use crate::report::writer::{Listing, Writer};

const WHOLE_TABLE: &str = "tables/cost.csv";

/// Each classifier's shares at the first prevalence, beside its rank by the usual measures.
pub fn ranking(writer: &mut Writer<'_>, named: NamedSpace<'_>) {
    const MOST_CLASSIFIERS: usize = 20;

    let space = named.space;
    let Some(leading) = space.first(space.leading_model) else {
        return;
    };
    let Some(table) = ranking_table(named, leading) else {
        return;
    };

    let context = json!({
        "dataset": named.name(),
        "prevalence": named.prevalence(),
        "resampled": leading.shares.iter().any(|share| share.interval.is_some()),
    });
    writer.table(
        Listing::new("cost_ranking_caption", table)
            .context(context)
            .whole_in(WHOLE_TABLE)
            .at_most(MOST_CLASSIFIERS),
    );
}

fn ranking_table(named: NamedSpace<'_>, leading: &Partition) -> Option<Table> {
    let space = named.space;
    let misc = space.first(CostModel::Misc)?;
    let misc_noa = space.first(CostModel::MiscNoa)?;
    let all = &space.classifiers;
    let has_auc = all.iter().any(|classifier| classifier.auc.is_some());

    let (no_auc, no_mcc) = match named.dataset {
        Some(_) => (format::absent("dash_no_auc"), term("undefined").into()),
        None => {
            let not_stated = Cell::from(format::DASH).detail(format::not_stated());
            (not_stated.clone(), not_stated)
        }
    };

    let rows = order::by_share(leading).into_iter().map(|position| {
        let classifier = &all[position];
        let mut row = row![
            &classifier.name,
            share_cell(&misc_noa.shares[position]),
            share_cell(&misc.shares[position]),
            format::percent(classifier.coverage)
        ];
        if has_auc {
            row.push(ranked_cell(classifier, all, |it| it.auc).unwrap_or(no_auc.clone()));
        }
        row.push(ranked_cell(classifier, all, |it| it.mcc).unwrap_or(no_mcc.clone()));
        row
    });

    let mut table = Table::titled("cost_ranking_columns");
    if has_auc {
        table = table.with_numbers([format::heading(Metric::Auc)]);
    }
    Some(
        table
            .with_numbers([format::heading(Metric::Mcc)])
            .with_rows(rows),
    )
}

fn share_cell(share: &Share) -> Cell {
    let mut details: Vec<String> = share
        .interval
        .iter()
        .map(|limits| format::range(*limits, format::percent))
        .collect();
    if !share.tied_with.is_empty() {
        details.push(term("tied").into());
    }
    Cell::from(format::maybe(share.share, format::percent)).detail(details.join(", "))
}

/// A classifier's value of a measure, above its rank by that among `all`.
fn ranked_cell(
    classifier: &Contender,
    all: &[Contender],
    measure: fn(&Contender) -> Option<f64>,
) -> Option<Cell> {
    let value = measure(classifier)?;
    let better = all
        .iter()
        .filter_map(measure)
        .filter(|other| *other > value)
        .count();
    let rank = fixed::say("cost_rank", json!({"rank": better + 1}));
    Some(Cell::from(format::rate(value)).detail(rank))
}

/// Who shares the space, at each configured prevalence.
pub fn prevalences(writer: &mut Writer<'_>, spaces: &[NamedSpace<'_>]) {
    const MOST_PARTITIONS: usize = 24;

    let has_leads = spaces.iter().any(|named| has_tested_leads(named.space));
    let mut rows = Vec::new();
    for named @ NamedSpace { space, .. } in spaces {
        for partition in &space.partitions {
            let mut row = row![
                named.name(),
                format::capitalised(model_name(partition.model)),
                format::exact_percent(partition.prevalence),
                format::percent(partition.trivial_share),
                winners(space, partition)
            ];
            let lead = contenders::lead(space, partition);
            row.extend(has_leads.then(|| lead_cell(lead.as_ref())));
            rows.push(row);
        }
    }

    let table = Table::titled("cost_prevalences_columns")
        .with_words(has_leads.then(|| term("cost_lead_column")))
        .with_rows(rows);
    writer.table(
        Listing::new("cost_prevalences_caption", table)
            .whole_in(WHOLE_TABLE)
            .at_most(MOST_PARTITIONS),
    );
}

/// The classifiers that have a share, each with it, largest first.
fn winners(space: &CostSpace, partition: &Partition) -> String {
    const MOST_WINNERS: usize = 6;

    let winners = order::by_share(partition)
        .into_iter()
        .filter_map(|position| {
            let share = format::percent(order::won(&partition.shares[position])?);
            let name = &space.classifiers[position].name;
            Some(format!("{name}\u{a0}({share})"))
        });
    format::listed(&winners.collect::<Vec<_>>(), MOST_WINNERS)
}

/// Whether a space has rivals, and resamples by which to tell them apart.
pub fn has_tested_leads(space: &CostSpace) -> bool {
    let mut partitions = space.partitions.iter();
    space.classifiers.len() > 1 && partitions.any(|partition| partition.lead.is_some())
}

/// The clear winner of a contest, or those that are level.
pub fn lead_cell(lead: Option<&Lead>) -> Cell {
    match lead {
        None => term("lead_untested").into(),
        Some(lead) if lead.is_clear() => Cell::from(&lead.leader),
        Some(lead) if lead.is_tuned => {
            let why = fixed::say("lead_tuned", json!({"leader": lead.leader}));
            Cell::from(term("lead_unclear")).detail(why)
        }
        Some(lead) => {
            let names: Vec<&String> = [&lead.leader].into_iter().chain(&lead.level_with).collect();
            let level = fixed::say("lead_level", json!({"names": names}));
            Cell::from(term("lead_unclear")).detail(level)
        }
    }
}
