//! A policy's rules in words, for any document.

use serde_json::json;

use super::fixed::{say, term};
use super::format;
use crate::model::policy::{Condition, Entry, Policy, PolicyRule, ValueTest};
use crate::model::settings::Predictor;

/// The variants that the rule at `position` covers, such as "BRCA1, residues 2–101". It names at
/// most so many genes and ranges.
pub fn covered(policy: &Policy, position: usize, most: usize) -> String {
    let rule = &policy.rules[position];
    let ranges: Vec<String> = (rule.residues.iter())
        .map(|range| range.to_string().replace('-', "–"))
        .collect();

    let earlier = &policy.rules[..position];
    let context = json!({
        "genes": format::listed(&rule.genes, most),
        "residues": format::listed(&ranges, most),
        "is_rest": earlier.iter().any(|earlier| shares_a_gene(earlier, rule)),
    });
    say("policy_covers", context)
}

/// A rule by its number and its variants, such as "2 (BRCA1)".
pub fn numbered(policy: &Policy, position: usize, most: usize) -> String {
    let covers = covered(policy, position, most);
    say(
        "policy_numbered",
        json!({"number": position + 1, "covers": covers}),
    )
}

fn shares_a_gene(one: &PolicyRule, other: &PolicyRule) -> bool {
    let is_in_other = |gene: &String| other.genes.iter().any(|it| it.eq_ignore_ascii_case(gene));
    one.genes.is_empty() || other.genes.is_empty() || one.genes.iter().any(is_in_other)
}

/// Each level that a rule gives once it is capped, from the strongest PP3 to the strongest BP4,
/// with the values that reach it. A stronger level that holds counts instead.
pub fn levels(rule: &PolicyRule, predictors: &[Predictor]) -> Vec<(i8, String)> {
    let entries = rule.capped_entries(predictors);

    let describe = |points: i8| {
        let own = entries.iter().filter(|it| it.points == points);
        let ways: Vec<String> = own.map(conditions).collect();
        (points, ways.join(&format!("; {} ", term("policy_or"))))
    };
    rule.levels(predictors)
        .into_iter()
        .rev()
        .map(describe)
        .collect()
}

/// What an entry asks, such as "BayesDel ≥ 0.280 or SpliceAI ≥ 0.200".
pub fn conditions(entry: &Entry) -> String {
    let in_words = |list: &[Condition]| list.iter().map(condition).collect::<Vec<_>>();
    let context = json!({
        "all": in_words(&entry.all),
        "any": in_words(&entry.any),
        "at_least": entry.at_least,
    });
    say("policy_entry", context)
}

fn condition(Condition { predictor, test }: &Condition) -> String {
    match test {
        ValueTest::Score(cutoff) => format!("{predictor} {}", format::cutoff(*cutoff)),
        ValueTest::Categories(words) => say(
            "policy_categories",
            json!({"predictor": predictor, "words": words}),
        ),
    }
}
