//! Counts the variants that take each rule of a policy, and refuses those that lack the gene or
//! residue by which it chooses.

use std::path::Path;

use foldhash::HashSet;
use rayon::prelude::*;

use super::groups::VariantGroups;
use super::pool::Pool;
use super::values::VariantUse;
use crate::diagnostic::{Place, Problem, Problems, Result, gather, quote};
use crate::host::base_name;
use crate::model::policy::{Lack, Policy, PolicyCover, RuleFinder};
use crate::model::variant::{Mismatch, NamePart};

/// More such variants than this are counted, not listed.
const LISTED: usize = 10;

/// The variants that curation keeps of one dataset, unlabelled ones too: their class may change.
pub struct KeptVariants<'a> {
    /// The dataset's name.
    pub dataset: &'a str,
    /// Their rows and names.
    pub pool: &'a Pool,
    /// Their IDs and genes.
    pub groups: &'a VariantGroups,
    /// One for each of the pool's variants, kept or not.
    pub uses: &'a [VariantUse],
}

impl KeptVariants<'_> {
    /// How they fall among each policy's rules.
    pub fn place(&self, policies: &[Policy]) -> Result<Vec<PolicyCover>> {
        let covers: Vec<Result<PolicyCover>> =
            policies.par_iter().map(|it| self.cover(it)).collect();
        gather(covers)
    }

    fn cover(&self, policy: &Policy) -> Result<PolicyCover> {
        let finder = RuleFinder::new(policy, self.groups.genes.as_ref(), &self.pool.names);
        let mut cover = PolicyCover {
            by_rule: vec![0; policy.rules.len()],
            ..PolicyCover::default()
        };
        let mut genes = HashSet::default();
        let mut problems = Problems::default();

        let kept = (0..self.uses.len()).filter(|variant| self.uses[*variant] != VariantUse::Listed);
        for variant in kept {
            genes.insert(finder.gene(variant));
            match finder.rule_of(variant) {
                Ok(Some(rule)) => cover.by_rule[rule] += 1,
                Ok(None) => cover.uncovered += 1,
                Err(Lack::Gene) if self.has_no_genes() => return Err(no_genes(self.dataset).into()),
                Err(lack) => problems.push_within(LISTED, || {
                    let row = self.pool.chosen_rows(variant).next().unwrap_or_default();
                    let (name, gene) = (self.groups.ids.get(variant), finder.gene(variant));
                    let problem = unplaced(name, gene, policy, &lack);
                    let problem = match lack {
                        Lack::Gene | Lack::Residue(_) => self.with_failed_joins(problem, variant),
                        _ => problem,
                    };
                    problem.at(self.pool.own.row_place(row))
                }),
            }
        }
        problems.stop()?;

        let named = genes.into_iter().flat_map(|cell| finder.named_in(cell));
        cover.genes_met = named.collect();
        Ok(cover)
    }

    /// Adds each joined file that has no row for a variant, and might have given what it lacks.
    fn with_failed_joins(&self, problem: Problem, variant: usize) -> Problem {
        let mut message = problem.message().to_owned();
        let mut hint = None;
        for (join, joined) in self.pool.joined.iter().enumerate() {
            let (Err(why), Some(file)) =
                (self.pool.outcome(variant, join), joined.sheet.files.first())
            else {
                continue;
            };
            let name = quote(&base_name(Path::new(&file.header.file)));
            message += &format!(
                "; the joined file {name} has no row for it ({})",
                why.spelling()
            );
            hint = hint.or(Some(match why {
                Mismatch::OtherTranscript => "set transcript to the one that its name is on",
                _ => "correct its name, or add it to that file",
            }));
        }

        match hint.zip(problem.fix()) {
            Some((hint, own)) => Problem::new(message).hint(format!("{hint}; or {own}")),
            None => problem,
        }
    }

    fn has_no_genes(&self) -> bool {
        let names = &self.pool.names;
        self.groups.genes.is_none() && !(names.has_changes() && names.any_has(NamePart::Gene))
    }
}

fn no_genes(dataset: &str) -> Problem {
    Problem::new("a policy has rules by gene, and the dataset has no genes")
        .at(Place::dataset(dataset))
        .hint("name its column of genes with gene = \"...\"")
}

fn unplaced(variant: &str, gene: &str, policy: &Policy, lack: &Lack) -> Problem {
    let (variant, policy) = (quote(variant), quote(&policy.name));
    match lack {
        Lack::Gene => Problem::new(format!(
            "the variant {variant} has no gene, and a policy has rules by gene"
        ))
        .hint("fill in its gene"),
        Lack::OneGene => Problem::new(format!(
            "the variant {variant} is in the genes {}, for which policy {policy} has different \
             rules",
            quote(gene)
        ))
        .hint("keep the one gene in which it was classified"),
        Lack::Spelling { written, meant } => Problem::new(format!(
            "the gene {} of the variant {variant} may mean {meant}, for which policy {policy} has \
             other rules",
            quote(written)
        ))
        .hint("write the symbol of its one gene; if that is as written, give the gene a rule"),
        Lack::Agreement(named) => Problem::new(format!(
            "the variant {variant} has the gene {} in its column and {} by its name, for which \
             policy {policy} has different rules",
            quote(gene),
            quote(named)
        ))
        .hint("correct the one that is wrong; if they are one gene, list both in its rules"),
        Lack::Residue(rule) => Problem::new(format!(
            "the variant {variant} has no protein change, and rule {} of policy {policy} needs \
             its residue",
            rule + 1
        ))
        .hint("give its protein change, in a column that variant = { p = \"...\" } names"),
    }
}
