//! Reads a policy's ranges and conditions.

use std::collections::{BTreeMap, HashSet};

use super::resolver::Resolver;
use crate::input::catalogue::RuleText;
use crate::input::config::form::{EntryForm, PolicyForm, PolicyRuleForm, Text, stated};
use crate::model::policy::{Condition, Entry, Grant, Policy, PolicyRule, Residues, ValueTest};
use crate::model::rule::Cutoff;
use crate::model::settings::Predictor;

/// Each policy, without the parts that cannot be read, and what the loss of those explains.
pub fn policies(
    resolver: &mut Resolver<'_>,
    forms: &[PolicyForm],
    predictors: &[Predictor],
) -> (Vec<Policy>, Damage) {
    let mut reader = PolicyReader {
        resolver,
        predictors,
        damage: Damage::default(),
    };
    let policies = (forms.iter().enumerate())
        .map(|(index, form)| reader.policy(&format!("policy[{index}]"), form))
        .collect();
    (policies, reader.damage)
}

/// The rules and entries that lost a part, and so would seem to have faults that they do not.
#[derive(Default)]
pub struct Damage {
    keys: HashSet<String>,
}

impl Damage {
    /// Whether a fault at a key may be only an echo of one that is reported already.
    pub fn explains(&self, key: &str) -> bool {
        self.keys.contains(key)
    }
}

struct PolicyReader<'r, 'a> {
    resolver: &'r mut Resolver<'a>,
    predictors: &'r [Predictor],
    damage: Damage,
}

impl PolicyReader<'_, '_> {
    fn policy(&mut self, key: &str, form: &PolicyForm) -> Policy {
        let mut rules = Vec::new();
        let mut is_reach_unknown = false;
        for (index, typed) in form.rule.iter().enumerate() {
            let key = format!("{key}.rule[{index}]");
            let rule = self.rule(&key, typed);

            // A rule that lost its genes or ranges would seem to hide the later ones.
            is_reach_unknown |= (typed.genes.is_some() && rule.genes.is_empty())
                || (typed.residues.as_ref())
                    .is_some_and(|typed| rule.residues.len() < typed.len().max(1));
            if is_reach_unknown {
                self.damage.keys.insert(key);
            }
            rules.push(rule);
        }

        Policy {
            name: form.name.clone(),
            tuned_on: form.tuned_on.clone(),
            rules,
        }
    }

    fn rule(&mut self, key: &str, form: &PolicyRuleForm) -> PolicyRule {
        let genes = self.unless_empty(key, "genes", &form.genes);
        let residues = self.unless_empty(key, "residues", &form.residues);

        PolicyRule {
            genes: genes.iter().map(|gene| gene.trim().into()).collect(),
            residues: self.residues(key, residues),
            source: stated(&form.source),
            grant: self.grant(key, form),
            strongest: form.strongest,
        }
    }

    fn unless_empty<'f, T>(&mut self, rule: &str, name: &str, list: &'f Option<Vec<T>>) -> &'f [T] {
        if list.as_ref().is_some_and(Vec::is_empty) {
            let message = format!("the rule can never apply, as it lists no {name}");
            let hint = format!("list some, or remove the key to cover all {name}");
            self.resolver
                .fault(&format!("{rule}.{name}"), message, hint);
        }
        list.as_deref().unwrap_or_default()
    }

    fn residues(&mut self, rule: &str, typed: &[Text]) -> Vec<Residues> {
        let mut ranges = Vec::new();
        for (index, text) in typed.iter().enumerate() {
            match text.to_string().parse() {
                Ok(range) => ranges.push(range),
                Err(problem) => {
                    let key = format!("{rule}.residues[{index}]");
                    self.resolver.report(&key, problem);
                }
            }
        }
        ranges
    }

    fn grant(&mut self, key: &str, form: &PolicyRuleForm) -> Grant {
        let entries = form.evidence.iter().flatten().enumerate();
        let entries = entries
            .map(|(index, entry)| self.entry(&format!("{key}.evidence[{index}]"), entry))
            .collect();

        match (&form.bands, &form.evidence) {
            (Some(predictor), None) => return Grant::Bands(predictor.clone()),
            (None, Some(_)) => {}
            (Some(_), Some(_)) => {
                let hint = "keep one; to join a predictor's bands to another tool, \
                            write each band as an entry of evidence";
                let message = "the rule has both bands and evidence";
                self.resolver.fault(&format!("{key}.bands"), message, hint);
            }
            (None, None) => {
                let hint = "add bands = \"PREDICTOR\" or evidence = [...]; \
                            evidence = [] gives none";
                let message = "the rule does not say what evidence it gives";
                self.resolver.fault(key, message, hint);
            }
        }
        Grant::Evidence(entries)
    }

    fn entry(&mut self, key: &str, form: &EntryForm) -> Entry {
        if form.at_least.is_some() && form.any.is_empty() {
            let message = "at_least counts the conditions of any, and there are none";
            let hint = "put them in any = { ... }, or remove at_least";
            self.resolver
                .fault(&format!("{key}.at_least"), message, hint);
        }

        let entry = Entry {
            points: form.points,
            all: self.conditions(&format!("{key}.all"), &form.all),
            any: self.conditions(&format!("{key}.any"), &form.any),
            at_least: form.at_least.unwrap_or(1),
        };
        if entry.conditions().count() < form.all.len() + form.any.len() {
            self.damage.keys.insert(key.into());
        }
        entry
    }

    fn conditions(&mut self, key: &str, typed: &BTreeMap<String, RuleText>) -> Vec<Condition> {
        let conditions = typed.iter().filter_map(|(predictor, text)| {
            Some(Condition {
                test: self.test(&format!("{key}.{predictor}"), predictor, text)?,
                predictor: predictor.clone(),
            })
        });
        conditions.collect()
    }

    fn test(&mut self, key: &str, name: &str, typed: &RuleText) -> Option<ValueTest> {
        let mut predictors = self.predictors.iter();
        let has_scores = predictors.any(|it| it.name == name && it.rule.direction().is_some());

        match typed {
            RuleText::Categories(words) => Some(ValueTest::Categories(words.clone())),
            // A list of one may be typed without its brackets.
            RuleText::Cutoff(word) if !has_scores && word.parse::<Cutoff>().is_err() => {
                Some(ValueTest::Categories(vec![word.clone()]))
            }
            RuleText::Cutoff(text) => self.resolver.cutoff(key, text).map(ValueTest::Score),
        }
    }
}
