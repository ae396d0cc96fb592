//! Refuses variants that lack the gene or residue by which a policy chooses their rule.

use super::groups::VariantGroups;
use super::pool::Pool;
use super::values::VariantUse;
use crate::diagnostic::{Place, Problem, Problems, Result, quote};
use crate::model::policy::{Lack, Policy, RuleFinder};
use crate::model::variant::NamePart;

/// More such variants than this are counted, not listed.
const LISTED: usize = 10;

/// Checks the variants that curation keeps, unlabelled ones too: their class may change.
pub fn check(
    pool: &Pool,
    dataset: &str,
    groups: &VariantGroups,
    uses: &[VariantUse],
    policies: &[Policy],
) -> Result<()> {
    let has_no_genes =
        groups.genes.is_none() && !(pool.names.has_changes() && pool.names.any_has(NamePart::Gene));
    let finders: Vec<(&Policy, RuleFinder<'_>)> = (policies.iter())
        .filter(|policy| policy.has_particular_rules())
        .map(|policy| {
            (
                policy,
                RuleFinder::new(policy, groups.genes.as_ref(), &pool.names),
            )
        })
        .collect();

    let mut problems = Problems::default();
    let kept = (0..uses.len()).filter(|variant| uses[*variant] != VariantUse::Listed);
    for variant in kept {
        let mut lacks = (finders.iter())
            .filter_map(|(policy, finder)| Some((policy, finder, finder.rule_of(variant).err()?)));
        let Some((policy, finder, lack)) = lacks.next() else {
            continue;
        };

        if lack == Lack::Gene && has_no_genes {
            return Err(no_genes(dataset, policy).into());
        }
        problems.push_within(LISTED, || {
            let row = pool.chosen_rows(variant).next().unwrap_or_default();
            let (name, gene) = (groups.ids.get(variant), finder.gene(variant));
            unplaced(name, gene, policy, lack).at(pool.own.row_place(row))
        });
    }
    problems.stop()
}

fn no_genes(dataset: &str, policy: &Policy) -> Problem {
    let policy = quote(&policy.name);
    Problem::new(format!(
        "policy {policy} has rules by gene, and the dataset has no genes"
    ))
    .at(Place::dataset(dataset))
    .hint("name its column of genes with gene = \"...\"")
}

fn unplaced(variant: &str, gene: &str, policy: &Policy, lack: Lack) -> Problem {
    let (variant, policy) = (quote(variant), quote(&policy.name));
    match lack {
        Lack::Gene => Problem::new(format!(
            "the variant {variant} has no gene, and policy {policy} has rules by gene"
        ))
        .hint("fill in its gene"),
        Lack::OneGene => Problem::new(format!(
            "the variant {variant} is in the genes {}, for which policy {policy} has different \
             rules",
            quote(gene)
        ))
        .hint("keep the one gene in which it was classified"),
        Lack::Residue(rule) => Problem::new(format!(
            "the variant {variant} has no protein change, and rule {} of policy {policy} needs \
             its residue",
            rule + 1
        ))
        .hint("give its protein change, in a column that variant = { p = \"...\" } names"),
    }
}
