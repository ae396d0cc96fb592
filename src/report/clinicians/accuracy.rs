//! How often it is right: of a hundred variants, how many get the right call, the wrong or none.

use serde_json::json;

use super::focus::{Focus, shortened};
use super::frequencies;
use super::space::PageSpace;
use crate::model::Class;
use crate::model::results::Confusion;
use crate::report::document::{Block, Cell, Figure, Table};
use crate::report::figure::icons::{self, IconArray};
use crate::report::fixed::{say, term};
use crate::report::format;
use crate::report::writer::Writer;
use crate::stats::proportion::Proportion;

/// Adds the heading, what was tested, and what becomes of a hundred variants of each class.
pub(super) fn write(writer: &mut Writer<'_>, focus: &Focus<'_>, space: PageSpace) {
    if !space.has_rates {
        tested(writer, focus);
        return;
    }

    let counts = focus.performance.counts;
    writer.heading("summary_accuracy_heading");
    tested(writer, focus);

    let columns = match focus.policy() {
        Some(_) => "summary_policy_rates_columns",
        None => "summary_rates_columns",
    };
    let rows = Class::ALL.map(|class| row(class, outcomes(counts, class)));
    writer.push(Block::Table(Table {
        caption: what_is_right(focus),
        ..Table::titled(columns).with_rows(rows)
    }));

    if space.has_picture && counts.sizes().fewest() > 0 {
        let arrays = Class::ALL.map(|class| icon_array(outcomes(counts, class)));
        writer.push(Block::Figure(Figure {
            name: "summary-icons".into(),
            label: String::new(),
            caption: term("summary_icons_caption").into(),
            alt: term("summary_icons_alt").into(),
            svg: icons::draw(arrays),
            values: String::new(),
        }));
    }
}

fn tested(writer: &mut Writer<'_>, focus: &Focus<'_>) {
    let sizes = focus.performance.counts.sizes();
    let context = json!({
        "classifier": focus.short_name,
        "pathogenic": sizes.pathogenic,
        "benign": sizes.benign,
        "dataset": shortened(focus.dataset),
    });
    writer.text("summary_tested", context);
}

fn what_is_right(focus: &Focus<'_>) -> String {
    let counts = focus.performance.counts;
    let rule = focus.predictor().map(|predictor| &predictor.rule);
    let scores = rule.filter(|it| it.direction().is_some()).map(format::rule);
    let context = json!({
        "policy": focus.policy().is_some(),
        "is_off": Class::ALL.into_iter().any(|class| is_off_a_hundred(outcomes(counts, class))),
        "scores": scores.map(|it| json!({"damaging": it.pathogenic, "tolerated": it.benign})),
    });
    say("summary_what_is_right", context)
}

/// The shares of a class with the right call, the wrong call and no call.
fn outcomes(counts: Confusion, class: Class) -> [Proportion; 3] {
    let variants = match class {
        Class::Pathogenic => [counts.tp, counts.fn_, counts.no_call_pathogenic],
        Class::Benign => [counts.tn, counts.fp, counts.no_call_benign],
    };
    variants.map(|variants| Proportion::new(variants, counts.sizes()[class]))
}

fn row(class: Class, outcomes: [Proportion; 3]) -> Vec<Cell> {
    let cell = |share: Proportion| match share.value().zip(share.wilson()) {
        Some((value, interval)) => frequencies::cell(value, interval),
        None => term("summary_unknown").into(),
    };

    let name = format::capitalised(format::label(class.label()));
    let mut cells = vec![Cell::from(name)];
    cells.extend(outcomes.map(cell));
    cells
}

/// Rounded as the table's figures are.
fn in_hundred(share: Proportion) -> usize {
    (100.0 * share.value().unwrap_or(0.0)).round_ties_even() as usize
}

fn is_off_a_hundred(outcomes: [Proportion; 3]) -> bool {
    let sum: usize = outcomes.into_iter().map(in_hundred).sum();
    outcomes[0].total > 0 && sum != 100
}

fn icon_array([right, wrong, silent]: [Proportion; 3]) -> IconArray {
    let right = in_hundred(right);
    let wrong = match silent.value() {
        Some(0.0) => 100 - right,
        _ => in_hundred(wrong).min(100 - right),
    };
    IconArray { right, wrong }
}
