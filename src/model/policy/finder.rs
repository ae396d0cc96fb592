//! Which of a policy's rules covers a variant.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::Policy;
use super::symbols::{RuleGenes, gene_symbols};
use crate::model::dataset::Factor;
use crate::model::variant::{NamePart, Names};

/// Why it cannot be told which rule covers a variant.
#[derive(Clone, Debug, PartialEq)]
pub enum Lack {
    /// The policy has rules by gene, and the variant has no gene.
    Gene,
    /// It has several, for which the policy has different rules, and its name does not choose.
    OneGene,
    /// Its gene may be meant for another, which has other rules.
    Spelling {
        /// As the column or the name has it.
        written: String,
        /// The other gene.
        meant: String,
    },
    /// Its name has this gene, which would give it another rule than its column's does.
    Agreement(String),
    /// The rule at this position is for some residues, and the variant has no protein change.
    Residue(usize),
}

/// Finds the rule of each variant of one dataset, in time that does not grow with the rules of
/// other genes.
pub struct RuleFinder<'a> {
    policy: &'a Policy,
    /// `None` without a gene column. A variant's gene is then that of its name.
    genes: Option<&'a Factor>,
    /// `None` unless some are HGVS names.
    names: Option<&'a Names>,
    /// Lists of the positions of the rules for a gene, in order. The first is for any other gene.
    shortlists: Vec<Vec<usize>>,
    /// The position of the list for each gene that a rule names, by its symbol in capitals.
    shortlist_of_gene: HashMap<String, usize>,
    /// The same for each level of the gene column.
    shortlist_of_level: Vec<Result<usize, Lack>>,
    /// The same for each gene of the names. Where they all agree with the column, none is needed.
    shortlist_of_named: OnceLock<HashMap<&'a str, Result<usize, Lack>>>,
    rule_genes: RuleGenes,
}

const OTHER_GENES: usize = 0;

impl<'a> RuleFinder<'a> {
    /// For the variants that have these genes and names.
    pub fn new(policy: &'a Policy, genes: Option<&'a Factor>, names: &'a Names) -> Self {
        let mut finder = Self {
            policy,
            genes,
            names: names.has_changes().then_some(names),
            shortlists: vec![Vec::new()],
            shortlist_of_gene: HashMap::default(),
            shortlist_of_level: Vec::new(),
            shortlist_of_named: OnceLock::new(),
            rule_genes: RuleGenes::default(),
        };
        for (position, rule) in policy.rules.iter().enumerate() {
            finder.add_rule(position, &rule.genes);
        }

        let levels = genes.iter().flat_map(|genes| &genes.levels);
        finder.shortlist_of_level = levels.map(|cell| finder.shortlist_of(cell)).collect();
        finder
    }

    fn add_rule(&mut self, position: usize, genes: &[String]) {
        if genes.is_empty() {
            for shortlist in &mut self.shortlists {
                shortlist.push(position);
            }
        }

        for gene in genes {
            let symbol = gene.to_uppercase();
            self.rule_genes.add(&symbol);
            let known = self.shortlist_of_gene.entry(symbol);
            let own = *known.or_insert_with(|| {
                self.shortlists.push(self.shortlists[OTHER_GENES].clone());
                self.shortlists.len() - 1
            });
            self.shortlists[own].push(position);
        }
    }

    /// The position of the first rule that covers a variant, if any does.
    pub fn rule_of(&self, variant: usize) -> Result<Option<usize>, Lack> {
        if self.shortlist_of_gene.is_empty() {
            return self.first_rule(OTHER_GENES, variant);
        }
        let named = self.named_gene(variant);
        let by_name = || self.first_rule(self.shortlist_of_named(named)?, variant);
        let Some(genes) = self.genes else {
            return by_name();
        };

        let level = genes.codes[variant].ok_or(Lack::Gene)? as usize;
        let cell = &genes.levels[level];
        let by_column = || self.first_rule(self.shortlist_of_level[level].clone()?, variant);
        if cell.eq_ignore_ascii_case(named) || !is_symbol(named) {
            return by_column();
        }
        // Where genes overlap, the name says in which of them the variant was classified.
        if gene_symbols(cell).any(|symbol| symbol.eq_ignore_ascii_case(named)) {
            return by_name();
        }

        match by_column()? {
            rule if by_name() == Ok(rule) => Ok(rule),
            _ => Err(Lack::Agreement(named.into())),
        }
    }

    fn first_rule(&self, shortlist: usize, variant: usize) -> Result<Option<usize>, Lack> {
        let mut residue = None;
        for &position in &self.shortlists[shortlist] {
            let ranges = &self.policy.rules[position].residues;
            if ranges.is_empty() {
                return Ok(Some(position));
            }

            residue = residue.or_else(|| self.names?.residue(variant));
            let residue = residue.ok_or(Lack::Residue(position))?;
            if ranges.iter().any(|range| range.contains(residue)) {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    /// The gene that a variant's column or name gives it, which may be several or none.
    pub fn gene(&self, variant: usize) -> &'a str {
        match self.genes {
            Some(genes) => genes.get(variant),
            None => self.named_gene(variant),
        }
    }

    /// The genes in a cell that some rule names, in capitals.
    pub fn named_in(&self, cell: &str) -> Vec<String> {
        let mut symbols = self.rule_genes.read(cell).symbols;
        symbols.retain(|symbol| self.shortlist_of_gene.contains_key(symbol));
        symbols
    }

    fn named_gene(&self, variant: usize) -> &'a str {
        self.names
            .map_or("", |names| names.part(variant, NamePart::Gene))
    }

    fn shortlist_of_named(&self, named: &str) -> Result<usize, Lack> {
        let all = self.shortlist_of_named.get_or_init(|| {
            let mut all = HashMap::default();
            for variant in 0..self.names.map_or(0, Names::count) {
                let gene = self.named_gene(variant);
                all.entry(gene).or_insert_with(|| self.shortlist_of(gene));
            }
            all
        });
        all.get(named).cloned().unwrap_or(Err(Lack::Gene))
    }

    fn shortlist_of(&self, cell: &str) -> Result<usize, Lack> {
        if self.shortlist_of_gene.is_empty() {
            return Ok(OTHER_GENES);
        }
        let reading = self.rule_genes.read(cell);
        reading.symbols.first().ok_or(Lack::Gene)?;

        let of_symbol = |symbol: &String| self.shortlist_of_gene.get(symbol).copied();
        let mut named = reading.symbols.iter().filter_map(of_symbol);
        let first = named.next().unwrap_or(OTHER_GENES);
        let differs = |other: usize| self.shortlists[other] != self.shortlists[first];
        if named.any(differs) {
            return Err(Lack::OneGene);
        }

        let mut doubts = reading.doubts.into_iter();
        match doubts.find(|gene| differs(of_symbol(gene).unwrap_or(OTHER_GENES))) {
            None => Ok(first),
            Some(meant) => Err(Lack::Spelling {
                written: cell.into(),
                meant,
            }),
        }
    }
}

/// An annotator may give a gene's ID alone, which contradicts no symbol.
fn is_symbol(gene: &str) -> bool {
    gene.starts_with(char::is_alphabetic) && !gene.starts_with("ENSG") && !gene.starts_with("HGNC:")
}
