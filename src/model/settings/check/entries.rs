//! Whether an entry of a policy can hold, and points the way that its points do.

use super::fault::Faults;
use super::rules::check_in_range;
use crate::diagnostic::{quote, quote_all, suggest};
use crate::model::policy::{Condition, Entry, ValueTest};
use crate::model::rule::Rule;
use crate::model::settings::{Plan, Predictor};
use crate::model::strength::{Code, LEVELS};
use crate::model::value::Value;

/// Checks the entry at `key`, and each of its conditions.
pub fn check(key: &str, entry: &Entry, plan: &Plan, faults: &mut Faults) {
    if !LEVELS.contains(&entry.points) {
        let message = format!("{} points is not a level of evidence", entry.points);
        let hint = "use 1, 2, 3, 4 or 8; negative for BP4";
        faults.add(&format!("{key}.points"), message, hint);
    }

    for (list, conditions) in [("all", &entry.all), ("any", &entry.any)] {
        for condition in conditions {
            let key = format!("{key}.{list}.{}", condition.predictor);
            check_condition(&key, condition, plan, faults);
        }
    }

    check_can_hold(key, entry, faults);
    if let Some(code) = Code::of(entry.points) {
        check_direction(key, entry, code, plan, faults);
    }
}

fn check_condition(key: &str, condition: &Condition, plan: &Plan, faults: &mut Faults) {
    let name = &condition.predictor;
    let Some(predictor) = plan.predictor(name) else {
        return faults.require_known(key, "predictor", name, &plan.predictor_names());
    };

    match (&condition.test, &predictor.rule) {
        (ValueTest::Score(cutoff), Rule::Score { .. }) => {
            if let Some(range) = predictor.range {
                check_in_range(key, *cutoff, range, faults);
            }
        }
        (ValueTest::Categories(words), Rule::Categories { .. }) => {
            check_categories(key, words, predictor, faults);
        }
        (ValueTest::Score(_), rule) => {
            let message = format!("{} has categories, not scores", quote(name));
            let hint = format!("list some of {}", quote_all(rule.words()));
            faults.add(key, message, hint);
        }
        (ValueTest::Categories(_), _) => {
            let message = format!("{} has scores, not categories", quote(name));
            faults.add(key, message, "write one rule, such as \">= 0.5\"");
        }
    }
}

fn check_categories(key: &str, words: &[String], predictor: &Predictor, faults: &mut Faults) {
    if words.is_empty() {
        let message = "the condition can never hold, as it lists no category";
        faults.add(key, message, "list at least one");
    }

    for word in words {
        if predictor.rule.category(word).is_none() {
            let name = quote(&predictor.name);
            let message = format!("predictor {name} has no category {}", quote(word));
            faults.add(key, message, suggest(word, predictor.rule.words()));
        }
    }
}

fn check_can_hold(key: &str, entry: &Entry, faults: &mut Faults) {
    if entry.conditions().next().is_none() {
        let hint = "add one, such as all = { REVEL = \">= 0.7\" }";
        return faults.add(key, "the entry has no condition", hint);
    }
    if entry.any.is_empty() {
        return;
    }

    let fits_all = |one: &&Condition| !entry.all.iter().any(|other| excludes(one, other));
    let possible = entry.any.iter().filter(fits_all).count();
    if entry.at_least == 0 {
        let message = "with at_least = 0, the conditions of any count for nothing";
        faults.add(&format!("{key}.at_least"), message, "use 1 or more");
    } else if entry.at_least > possible {
        let message = format!(
            "the entry can never hold: it needs {} of any, and at most {possible} can hold",
            entry.at_least
        );
        faults.add(key, message, "lower at_least, or mend the conditions");
    }
}

fn excludes(one: &Condition, other: &Condition) -> bool {
    match (&one.test, &other.test) {
        (ValueTest::Score(left), ValueTest::Score(right)) => {
            one.predictor == other.predictor && !left.overlaps(*right)
        }
        _ => false,
    }
}

/// A reversed condition may narrow an entry, as a low SpliceAI does, but never earn its points.
fn check_direction(key: &str, entry: &Entry, code: Code, plan: &Plan, faults: &mut Faults) {
    let is_reversed = |condition: &&Condition| {
        let predictor = plan.predictor(&condition.predictor);
        predictor.is_some_and(|it| points_against(&condition.test, &it.rule, code))
    };
    let hint = match code {
        Code::Pp3 => {
            "positive points are PP3, for damaging values: turn the rule or the sign round"
        }
        Code::Bp4 => {
            "negative points are BP4, for harmless values: turn the rule or the sign round"
        }
    };
    let message = |condition: &Condition| {
        let name = quote(&condition.predictor);
        format!(
            "the condition on {name} points against {:+} points",
            entry.points
        )
    };

    for condition in entry.any.iter().filter(is_reversed) {
        let key = format!("{key}.any.{}", condition.predictor);
        faults.add(&key, message(condition), hint);
    }
    if let ([first, ..], []) = (&entry.all[..], &entry.any[..])
        && entry.all.iter().all(|condition| is_reversed(&condition))
    {
        faults.add(key, message(first), hint);
    }
}

fn points_against(test: &ValueTest, rule: &Rule, code: Code) -> bool {
    match test {
        ValueTest::Score(cutoff) => rule
            .direction()
            .is_some_and(|damaging| (cutoff.direction == damaging) != (code == Code::Pp3)),
        ValueTest::Categories(words) => {
            let categories = words.iter().filter_map(|word| rule.category(word));
            let calls: Vec<_> = categories
                .map(|it| rule.call(Value::Category(it)))
                .collect();
            calls.contains(&code.misleads().right_call())
                && !calls.contains(&code.supports().right_call())
        }
    }
}
