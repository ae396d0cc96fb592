//! Whether each rule of a policy can apply to some variant.

use foldhash::HashMap;

use super::entries;
use super::fault::Faults;
use crate::diagnostic::quote;
use crate::model::policy::{Grant, Policy, PolicyRule, Residues, gene_symbols};
use crate::model::settings::Plan;
use crate::model::strength::LEVELS;

/// Checks each policy's datasets and rules.
pub fn check(plan: &Plan, faults: &mut Faults) {
    let datasets: Vec<&str> = plan.datasets.iter().map(|it| it.name.as_str()).collect();

    for (index, policy) in plan.policies.iter().enumerate() {
        let key = format!("policy[{index}]");
        for name in &policy.tuned_on {
            faults.require_known(&format!("{key}.tuned_on"), "dataset", name, &datasets);
        }
        if policy.rules.is_empty() {
            let message = format!("policy {} has no rule", quote(&policy.name));
            faults.add(
                &key,
                message,
                "add a [[policy.rule]] with bands or evidence",
            );
        }

        for (index, rule) in policy.rules.iter().enumerate() {
            check_rule(&format!("{key}.rule[{index}]"), rule, plan, faults);
        }
        check_none_is_hidden(&key, policy, faults);
    }
}

fn check_rule(key: &str, rule: &PolicyRule, plan: &Plan, faults: &mut Faults) {
    for gene in &rule.genes {
        if !gene_symbols(gene).eq([gene.as_str()]) {
            let message = format!("{} is not the symbol of one gene", quote(gene));
            let hint = "give each gene its own quotes, as in [\"BRCA1\", \"BRCA2\"]";
            faults.add(&format!("{key}.genes"), message, hint);
        }
    }

    if let Some(most) = rule.strongest
        && !(most > 0 && LEVELS.contains(&most))
    {
        let message = format!("{most} is not a strength");
        let hint = "use 1 (supporting), 2 (moderate), 3, 4 (strong) or 8; it caps both directions";
        faults.add(&format!("{key}.strongest"), message, hint);
    }

    match &rule.grant {
        Grant::Bands(name) => check_bands(&format!("{key}.bands"), name, plan, faults),
        Grant::Evidence(all) => {
            for (index, entry) in all.iter().enumerate() {
                entries::check(&format!("{key}.evidence[{index}]"), entry, plan, faults);
            }
        }
    }
}

fn check_bands(key: &str, name: &str, plan: &Plan, faults: &mut Faults) {
    faults.require_known(key, "predictor", name, &plan.predictor_names());

    if plan.predictor(name).is_some_and(|it| it.bands().is_empty()) {
        let message = format!("predictor {} has no bands", quote(name));
        let hint = "give it bands or a preset that has some, or write evidence = [...] here";
        faults.add(key, message, hint);
    }
}

fn check_none_is_hidden(key: &str, policy: &Policy, faults: &mut Faults) {
    const HINT: &str = "a variant takes the first rule that covers it: \
                        move this one up, or remove it";

    let mut covered = Covered::default();
    for (index, rule) in policy.rules.iter().enumerate() {
        if covered.hides(rule) {
            let message = format!(
                "rule {} of policy {} can never apply, as earlier rules cover all that it does",
                index + 1,
                quote(&policy.name)
            );
            faults.add(&format!("{key}.rule[{index}]"), message, HINT);
        }
        covered.add(rule);
    }
}

/// The residues that the rules so far cover.
#[derive(Default)]
struct Covered {
    in_every_gene: Vec<Residues>,
    /// By symbol, in capitals.
    by_gene: HashMap<String, Vec<Residues>>,
}

impl Covered {
    fn hides(&self, rule: &PolicyRule) -> bool {
        let hides_in = |own: &[Residues]| {
            let mut covered = [own, &self.in_every_gene].concat();
            covered.sort();
            ranges(rule).iter().all(|range| range.is_within(&covered))
        };
        let own = |gene: &String| self.by_gene.get(&gene.to_uppercase());

        hides_in(&[])
            || !rule.genes.is_empty()
                && (rule.genes.iter()).all(|gene| own(gene).is_some_and(|own| hides_in(own)))
    }

    fn add(&mut self, rule: &PolicyRule) {
        if rule.genes.is_empty() {
            self.in_every_gene.extend(ranges(rule));
        }
        for gene in &rule.genes {
            let own = self.by_gene.entry(gene.to_uppercase()).or_default();
            own.extend(ranges(rule));
        }
    }
}

fn ranges(rule: &PolicyRule) -> &[Residues] {
    match &rule.residues[..] {
        [] => &[Residues::ALL],
        listed => listed,
    }
}
