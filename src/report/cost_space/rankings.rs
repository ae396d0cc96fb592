//! Each classifier's share of the cost space against its AUC and its MCC (Aguirre et al., figures
//! 1b, 3d and S2), and whether those two would pick the same classifier.

use serde_json::{Value, json};

use super::named::{NamedSpace, model_name};
use super::order;
use crate::model::Interval;
use crate::model::metric::Metric;
use crate::model::results::{CostModel, CostSpace, Lead};
use crate::report::document::Role;
use crate::report::figure::ranking::{RankedBar, RankedBars, RankedMeasure, RankedRow};
use crate::report::figure::theme::{GREY, Stroke};
use crate::report::figure::values::Tip;
use crate::report::fixed::{say, term};
use crate::report::format;
use crate::report::writer::Writer;

/// Values nearer than this differ only by rounding.
const ROUNDING: f64 = 1e-9;

/// Something by which to rank classifiers.
#[derive(Clone, Copy)]
enum Yardstick {
    Auc,
    Mcc,
    Share(CostModel),
}

/// Each classifier's value by one yardstick.
struct Standings {
    yardstick: Yardstick,
    values: Vec<Option<f64>>,
    intervals: Vec<Option<Interval>>,
}

impl Standings {
    fn of(space: &CostSpace, yardstick: Yardstick) -> Self {
        let share = |position: usize| match yardstick {
            Yardstick::Share(model) => space.first(model)?.shares.get(position),
            Yardstick::Auc | Yardstick::Mcc => None,
        };
        let value = |position: usize| match yardstick {
            Yardstick::Auc => space.classifiers[position].auc,
            Yardstick::Mcc => space.classifiers[position].mcc,
            Yardstick::Share(_) => share(position)?.share,
        };

        let positions = || 0..space.classifiers.len();
        Self {
            yardstick,
            values: positions().map(value).collect(),
            intervals: positions().map(|it| share(it)?.interval).collect(),
        }
    }

    /// How many classifiers have a value.
    fn rated(&self) -> usize {
        self.values.iter().flatten().count()
    }

    /// The positions of those with the highest value.
    fn best(&self) -> Vec<usize> {
        let highest = self
            .values
            .iter()
            .flatten()
            .fold(f64::MIN, |a, b| a.max(*b));
        let is_best = |position: &usize| self.values[*position] > Some(highest - ROUNDING);
        (0..self.values.len()).filter(is_best).collect()
    }

    fn measure(&self) -> RankedMeasure {
        let (title, detail) = match self.yardstick {
            Yardstick::Auc => (format::heading(Metric::Auc), term("cost_auc_detail")),
            Yardstick::Mcc => (format::heading(Metric::Mcc), term("cost_mcc_detail")),
            Yardstick::Share(model) => (term("cost_share_heading").into(), model_name(model)),
        };
        RankedMeasure {
            title,
            detail: detail.into(),
        }
    }

    /// One for each classifier.
    fn bars(&self, named: NamedSpace<'_>) -> Vec<Option<RankedBar>> {
        let (best, RankedMeasure { title, detail }) = (self.best(), self.measure());
        let bar = |position: usize| {
            let (value, interval) = (self.values[position]?, self.intervals[position]);
            let (number, colour) = match self.yardstick {
                Yardstick::Share(_) => (format::percent(value), Stroke::series(position).colour),
                Yardstick::Auc | Yardstick::Mcc => (format::rate(value), GREY),
            };

            let name = &named.space.classifiers[position].name;
            let limits = interval.map(|limits| format::range(limits, format::percent));
            let tip = Tip::about(format!("{name}: {}", named.name()))
                .with(&format!("{title}, {detail}"), &number)
                .with_any(term("tip_interval"), limits);
            Some(RankedBar {
                value,
                interval,
                number,
                colour,
                is_best: best.contains(&position),
                tip,
            })
        };
        (0..self.values.len()).map(bar).collect()
    }
}

/// Adds the sentences and the figure, for the spaces that have rivals.
pub fn write(writer: &mut Writer<'_>, spaces: &[NamedSpace<'_>]) {
    let mut contested = spaces.to_vec();
    contested.retain(|named| named.space.classifiers.len() > 1);

    let sentences: Vec<String> = contested.iter().filter_map(|it| agreement(*it)).collect();
    writer.paragraph(Role::Body, sentences.join(" "));

    let shares = || {
        let partitions = contested.iter().flat_map(|named| &named.space.partitions);
        partitions.flat_map(|partition| &partition.shares)
    };
    let has_silence = contested
        .iter()
        .any(|named| named.space.leading_model == CostModel::MiscNoa);
    let context = json!({"resampled": shares().any(|share| share.interval.is_some())});
    let parts = contested.iter().flat_map(|named| bars(*named).draw());
    writer.figure("cost-ranking", "cost_bars_caption", context, parts);

    if has_silence {
        writer.note("warn_free_silence", json!({}));
    }
}

/// Whether ranking by AUC, and by MCC, picks a classifier with the largest share.
fn agreement(NamedSpace { space, dataset }: NamedSpace<'_>) -> Option<String> {
    let shares = Standings::of(space, Yardstick::Share(space.leading_model));
    let leaders = shares.best();
    let names = |positions: &[usize]| -> Vec<&String> {
        let named = positions.iter().map(|it| &space.classifiers[*it].name);
        named.collect()
    };

    let choice = |yardstick: Yardstick| {
        let standings = Standings::of(space, yardstick);
        let picks = standings.best();
        let leading = picks.iter().filter(|pick| leaders.contains(pick)).count();
        let share = shares.values[*picks.first()?];
        (standings.rated() > 1).then(|| {
            json!({
                "measure": standings.measure().title,
                "picks": names(&picks),
                "leading": leading,
                "share": share.filter(|share| *share > 0.0).map(format::percent),
                "blind": leaders.iter().all(|leader| standings.values[*leader].is_none()),
            })
        })
    };
    let usual = [Yardstick::Auc, Yardstick::Mcc].into_iter();
    let choices: Vec<Value> = usual.filter_map(choice).collect();

    let lead = space.first(space.leading_model)?.lead.as_ref();
    let context = json!({
        "dataset": dataset,
        "leaders": names(&leaders),
        "share": format::percent(shares.values[*leaders.first()?]?),
        "choices": choices,
        "unclear": dataset.is_some() && !lead.is_some_and(Lead::is_clear),
    });
    (!choices.is_empty()).then(|| say("cost_rankings_agreement", context))
}

/// In the order of the first of the usual measures that any classifier has.
fn bars(named: NamedSpace<'_>) -> RankedBars {
    let space = named.space;
    let mut yardsticks = vec![
        Yardstick::Auc,
        Yardstick::Mcc,
        Yardstick::Share(CostModel::Misc),
    ];
    // Where none is ever silent, the two models give the same shares.
    if space.leading_model == CostModel::MiscNoa {
        yardsticks.insert(2, Yardstick::Share(CostModel::MiscNoa));
    }

    let all = yardsticks.into_iter().map(|it| Standings::of(space, it));
    let columns: Vec<Standings> = all.filter(|standings| standings.rated() > 0).collect();
    let mut bars: Vec<_> = columns.iter().map(|column| column.bars(named)).collect();

    let merits = columns.first().into_iter().flat_map(|first| &first.values);
    let row = |position: usize| RankedRow {
        label: space.classifiers[position].name.clone(),
        bars: bars.iter_mut().map(|it| it[position].take()).collect(),
    };
    let prevalence = space.partitions.first().map(|first| first.prevalence);
    RankedBars {
        title: prevalence.map_or_else(String::new, |it| named.title_at(it)),
        measures: columns.iter().map(Standings::measure).collect(),
        rows: order::ranked(merits.copied())
            .into_iter()
            .map(row)
            .collect(),
    }
}
