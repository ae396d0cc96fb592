//! The table of a predictor whose strengths of evidence are not shown: a row for each call.

use serde_json::json;

use super::focus::Focus;
use super::frequencies::pathogenic_cell;
use crate::model::Call;
use crate::model::results::{Confusion, Estimate, Undefined};
use crate::model::rule::{Cutoff, Rule};
use crate::report::document::{Cell, Table};
use crate::report::fixed::{say, term};
use crate::report::format;
use crate::stats::proportion::Proportion;

const LONGEST_CATEGORIES: usize = 120;

/// From damaging to tolerated.
pub(super) fn table(focus: &Focus<'_>, rule: &Rule) -> Table {
    let prevalence = focus.study.plan.benchmark.prevalence;
    let values_title = match rule.direction() {
        Some(_) => say("summary_score_column", json!({"program": focus.short_name})),
        None => term("summary_results_column").into(),
    };
    let titles = [
        Some(values_title),
        Some(term("summary_answer_column").into()),
        prevalence.map(|_| term("summary_pathogenic_column").into()),
    ];

    let values = format::rule(rule);
    let rows = calls(rule).map(|call| {
        let values = format::brief(&values[call], LONGEST_CATEGORIES);
        let context = json!({"call": call, "values": values});
        let ratio = ratio(focus.performance.counts, call);
        let cells = [
            Some(Cell::from(say("summary_answer_values", context.clone()))),
            Some(Cell::from(say("summary_answer", context))),
            prevalence.map(|prevalence| pathogenic_cell(&ratio, prevalence)),
        ];
        cells.into_iter().flatten().collect()
    });

    let table = Table::default().with_words(titles.into_iter().flatten());
    table.with_rows(rows)
}

/// The tests that the scores in each row pass. Empty for categories.
pub(super) fn limits(rule: &Rule) -> Vec<Vec<Cutoff>> {
    let Rule::Score { pathogenic, benign } = *rule else {
        return Vec::new();
    };

    let benign = benign.unwrap_or(pathogenic.negated());
    let of_call = |call: Call| match call {
        Call::Pathogenic => vec![pathogenic],
        Call::NoCall => vec![pathogenic.negated(), benign.negated()],
        Call::Benign => vec![pathogenic.negated(), benign],
    };
    calls(rule).map(of_call).collect()
}

/// Those that a rule can give.
fn calls(rule: &Rule) -> impl Iterator<Item = Call> {
    let values = format::rule(rule);
    let calls = [Call::Pathogenic, Call::NoCall, Call::Benign].into_iter();
    calls.filter(move |call| !values[*call].is_empty())
}

/// Whether each class has a variant with a call. If not, what a call means cannot be told.
pub(super) fn reach_both_classes(counts: Confusion) -> bool {
    counts.tp + counts.fn_ > 0 && counts.tn + counts.fp > 0
}

fn ratio(counts: Confusion, call: Call) -> Estimate {
    if !reach_both_classes(counts) {
        return Estimate::default();
    }

    let (pathogenic, benign) = match call {
        Call::Pathogenic => (counts.tp, counts.fp),
        Call::Benign => (counts.fn_, counts.tn),
        Call::NoCall => (counts.no_call_pathogenic, counts.no_call_benign),
    };
    Estimate::ratio(
        Proportion::new(pathogenic, counts.sizes().pathogenic),
        Proportion::new(benign, counts.sizes().benign),
        Undefined::CallNeverMade,
    )
}
