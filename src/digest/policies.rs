//! Policies: their rules before a run, and what a change would do after one.

use super::{Digest, cells};
use crate::model::acmg::Crossing;
use crate::model::dataset::Account;
use crate::model::results::Results;
use crate::model::settings::Plan;
use crate::report::codes::answer_word;
use crate::report::{format, policy_words};

/// The genes and ranges by which a row names a rule.
const MOST_NAMED: usize = 3;

/// Each rule, with the variants that take it. It shows no performance.
pub fn rules(digest: &mut Digest, plan: &Plan, accounts: &[Account]) {
    for (position, policy) in plan.policies.iter().enumerate() {
        let standing = if position == 0 {
            "in use"
        } else {
            "a candidate"
        };
        digest.heading(format!("Policy {} ({standing})", policy.name));

        let covers = || accounts.iter().filter_map(|it| it.policies.get(position));
        for (index, rule) in policy.rules.iter().enumerate() {
            let variants: usize = covers().map(|cover| cover.by_rule[index]).sum();
            digest.line(format!(
                "  Rule {}, taken by {}",
                policy_words::numbered(policy, index, MOST_NAMED),
                format::count(variants)
            ));

            for (points, conditions) in policy_words::levels(rule, &plan.predictors) {
                digest.line(format!("    {}: {conditions}", format::level(points)));
            }
        }
    }
}

/// The changes of class under each policy, and the answer on each candidate.
pub fn changes(digest: &mut Digest, results: &Results) {
    classes(digest, results);
    candidates(digest, results);
}

fn classes(digest: &mut Digest, results: &Results) {
    let rows = results.policy_classes().iter().map(|classes| {
        let counts = &classes.from_applied;
        let [rise, fall] = [Crossing::Enters, Crossing::Leaves].map(|it| counts.crossing(it));

        let mut row = cells![classes.policy, classes.dataset];
        row.extend([counts.total(), rise, fall, counts.changed() - rise - fall].map(format::count));
        row
    });

    let rows: Vec<Vec<String>> = rows.collect();
    if !rows.is_empty() {
        digest.line("Variants whose class would change from that of their codes as applied:");
        let heading = cells![
            "Policy",
            "Dataset",
            "Checked",
            "To LP or P",
            "Out of LP or P",
            "Other"
        ];
        digest.cut_table(heading, rows, 2..6);
        digest.gap();
    }
}

fn candidates(digest: &mut Digest, results: &Results) {
    let Some(all @ [first, ..]) = results.candidates.as_deref() else {
        return;
    };
    let rows = all
        .iter()
        .map(|it| cells![it.candidate, it.dataset, answer_word(it.answer)]);

    digest.line(format!("Should we change from {}?", first.in_use));
    digest.cut_table(
        cells!["Candidate", "Dataset", "Answer"],
        rows.collect(),
        0..0,
    );
    digest.gap();
}
