//! What differs between two versions of a policy. A rule is known by the variants that it covers,
//! never by its position.
//!
//! As in `settings.rs`, the keys and values are stored, and none of them may change.

use std::collections::{BTreeMap, BTreeSet};

use super::described::{Described, spelt_bands};
use crate::model::OldNew;
use crate::model::policy::{Condition, Entry, Grant, Policy, PolicyRule, Residues, ValueTest};
use crate::model::results::{SettingChange, Subject};
use crate::model::settings::Predictor;

/// Stands for the genes that no rule names. No gene's symbol has a space.
const ANY_GENE: &str = "any gene";
const TUNED_ON: &str = "tuned_on";
const SOURCE: &str = "source";

/// A policy, with the predictors whose bands it may take.
#[derive(Clone, Copy)]
pub(super) struct PolicyVersion<'a> {
    /// As one run has it.
    pub policy: &'a Policy,
    /// Those of the same run.
    pub predictors: &'a [Predictor],
}

/// All that decides the points which one rule gives in a gene.
#[derive(PartialEq)]
struct RuleMeaning {
    residues: BTreeSet<Residues>,
    /// Each entry's points under the cap, and its conditions.
    entries: BTreeSet<(i8, String)>,
}

impl PolicyVersion<'_> {
    /// Each rule's settings, under keys that say which variants it covers.
    pub fn describe(self) -> Described {
        let Policy { name, tuned_on, .. } = self.policy;
        let described = Described::new(Subject::Policy, name)
            .with_list(TUNED_ON, &sorted(tuned_on.iter().cloned()));

        let rules = self.policy.rules.iter();
        rules.fold(described, |described, rule| self.with_rule(described, rule))
    }

    fn with_rule(self, mut described: Described, rule: &PolicyRule) -> Described {
        let scope = scope(rule);
        let key = |part: &str| format!("rule for {scope}: {part}");

        match &rule.grant {
            Grant::Bands(name) => {
                let bands = rule.banded(self.predictors).map(spelt_bands);
                let bands = bands.unwrap_or_default().join(", ");
                described = described.with(&key("bands"), format!("{name} ({bands})"));
            }
            Grant::Evidence(entries) if entries.is_empty() => {
                described = described.with(&key("evidence"), "none");
            }
            Grant::Evidence(entries) => {
                for (points, asked) in sorted(entries.iter().map(|it| (it.points, spelt(it)))) {
                    described = described.with(&key(&format!("{points:+}")), asked);
                }
            }
        }
        described
            .with_stated(&key("strongest"), rule.strongest)
            .with_stated(&key(SOURCE), rule.source.as_ref())
    }

    fn meanings(self) -> Vec<RuleMeaning> {
        let meaning = |rule: &PolicyRule| RuleMeaning {
            residues: rule.residues.iter().copied().collect(),
            entries: (rule.entries(self.predictors).iter())
                .map(|entry| (rule.capped(entry.points), spelt(entry)))
                .collect(),
        };
        self.policy.rules.iter().map(meaning).collect()
    }
}

/// Whether a policy's setting is one that can change the points that it gives.
pub(super) fn decides_points(key: &str) -> bool {
    let is_of_rules = key.starts_with("rule for ") || key.starts_with("order of rules for ");
    is_of_rules && !key.ends_with(SOURCE)
}

/// Whether the two may give other points for the same values. A rule's source, and the order of
/// rules for different genes, make no difference.
pub(super) fn rules_differ(versions: OldNew<PolicyVersion<'_>>) -> bool {
    let meanings = versions.map(PolicyVersion::meanings);
    let by_gene = OldNew::from_fn(|version| {
        let lists = rules_by_gene(versions[version].policy).into_iter();
        let meaning = |position: usize| &meanings[version][position];
        lists
            .map(|(gene, rules)| (gene, rules.into_iter().map(meaning).collect()))
            .collect::<Vec<(String, Vec<&RuleMeaning>)>>()
    });
    by_gene.old != by_gene.new
}

/// A change for each gene whose rules, among those that both versions have, are in another order.
pub(super) fn reordered(policies: OldNew<&Policy>) -> Vec<SettingChange> {
    let scopes = policies.map(|policy| policy.rules.iter().map(scope).collect::<Vec<_>>());
    let by_gene = policies.map(rules_by_gene);
    let subject = Described::new(Subject::Policy, &policies.new.name);

    let mut changes = Vec::new();
    for gene in (by_gene.new.keys()).filter(|gene| by_gene.old.contains_key(*gene)) {
        let all = OldNew::from_fn(|version| {
            let rules = by_gene[version][gene].iter();
            Vec::from_iter(rules.map(|position| scopes[version][*position].as_str()))
        });
        let OldNew { old, new } = all.each_ref().map(|scopes| {
            let mut shared = scopes.clone();
            shared.retain(|scope| all.old.contains(scope) && all.new.contains(scope));
            shared.join(", then ")
        });

        if old != new {
            let key = format!("order of rules for {gene}");
            changes.push(subject.change(&key, Some(old), Some(new)));
        }
    }
    changes
}

/// For each gene in capitals, the positions of the rules that its variants may take, in order.
fn rules_by_gene(policy: &Policy) -> BTreeMap<String, Vec<usize>> {
    let mut by_gene = BTreeMap::from([(ANY_GENE.to_owned(), Vec::new())]);
    for (position, rule) in policy.rules.iter().enumerate() {
        if rule.genes.is_empty() {
            for rules in by_gene.values_mut() {
                rules.push(position);
            }
        }

        for gene in genes(rule) {
            let general = by_gene[ANY_GENE].clone();
            by_gene.entry(gene).or_insert(general).push(position);
        }
    }
    by_gene
}

fn genes(rule: &PolicyRule) -> Vec<String> {
    sorted(rule.genes.iter().map(|gene| gene.to_uppercase()))
}

/// Such as `BRCA1 at 2-101, 1391-1424`. No two rules share one, as the first would hide the second.
fn scope(rule: &PolicyRule) -> String {
    let mut scope = genes(rule).join(", ");
    if scope.is_empty() {
        scope.push_str(ANY_GENE);
    }

    if !rule.residues.is_empty() {
        let ranges = sorted(rule.residues.iter()).into_iter();
        let ranges: Vec<String> = ranges.map(Residues::to_string).collect();
        scope = format!("{scope} at {}", ranges.join(", "));
    }
    scope
}

/// Such as `REVEL >= 0.7 and at least 1 of (CADD >= 25, SIFT in [deleterious])`.
fn spelt(entry: &Entry) -> String {
    let conditions = |list: &[Condition]| sorted(list.iter().map(spelt_condition));

    let mut parts = conditions(&entry.all);
    if !entry.any.is_empty() {
        let choices = conditions(&entry.any).join(", ");
        parts.push(format!("at least {} of ({choices})", entry.at_least));
    }
    parts.join(" and ")
}

fn spelt_condition(Condition { predictor, test }: &Condition) -> String {
    match test {
        ValueTest::Score(cutoff) => format!("{predictor} {cutoff}"),
        ValueTest::Categories(words) => {
            let words = sorted(words.iter().map(String::as_str));
            format!("{predictor} in [{}]", words.join(", "))
        }
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect::<BTreeSet<_>>().into_iter().collect()
}
