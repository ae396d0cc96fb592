//! Which of a policy's rules covers a variant.

use foldhash::HashMap;

use super::Policy;
use crate::model::dataset::Factor;
use crate::model::variant::{NamePart, Names};

/// Why it cannot be told which rule covers a variant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lack {
    /// The policy has rules by gene, and the variant has no gene.
    Gene,
    /// It has several, for which the policy has different rules, and its name does not choose.
    OneGene,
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
            let known = self.shortlist_of_gene.entry(gene.to_uppercase());
            let own = *known.or_insert_with(|| {
                self.shortlists.push(self.shortlists[OTHER_GENES].clone());
                self.shortlists.len() - 1
            });
            self.shortlists[own].push(position);
        }
    }

    /// The position of the first rule that covers a variant, if any does.
    pub fn rule_of(&self, variant: usize) -> Result<Option<usize>, Lack> {
        let mut residue = None;
        for &position in &self.shortlists[self.shortlist(variant)?] {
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

    /// Whether some rule names a gene, given in capitals.
    pub fn names(&self, symbol: &str) -> bool {
        self.shortlist_of_gene.contains_key(symbol)
    }

    fn named_gene(&self, variant: usize) -> &'a str {
        self.names
            .map_or("", |names| names.part(variant, NamePart::Gene))
    }

    fn shortlist(&self, variant: usize) -> Result<usize, Lack> {
        if self.shortlist_of_gene.is_empty() {
            return Ok(OTHER_GENES);
        }
        let named = self.named_gene(variant);
        let Some(genes) = self.genes else {
            return self.shortlist_of(named);
        };

        let level = genes.codes[variant].ok_or(Lack::Gene)? as usize;
        let cell = &genes.levels[level];
        // Where genes overlap, the name says in which of them the variant was classified.
        let is_one_of_several = !named.is_empty()
            && cell.len() > named.len()
            && gene_symbols(cell).any(|symbol| symbol.eq_ignore_ascii_case(named));
        if is_one_of_several {
            self.shortlist_of(named)
        } else {
            self.shortlist_of_level[level]
        }
    }

    fn shortlist_of(&self, cell: &str) -> Result<usize, Lack> {
        gene_symbols(cell).next().ok_or(Lack::Gene)?;

        let of_symbol = |symbol: &str| {
            let as_written = self.shortlist_of_gene.get(symbol);
            as_written.or_else(|| self.shortlist_of_gene.get(&symbol.to_uppercase()))
        };
        let mut named = gene_symbols(cell).filter_map(of_symbol);
        let first = named.next().copied().unwrap_or(OTHER_GENES);

        if named.any(|other| self.shortlists[*other] != self.shortlists[first]) {
            return Err(Lack::OneGene);
        }
        Ok(first)
    }
}

/// The symbols in a cell such as `MYH7 + MHRT` or `BRCA1 (NM_007294.4)`.
pub fn gene_symbols(cell: &str) -> impl Iterator<Item = &str> {
    let is_in_symbol = |letter: char| letter.is_alphanumeric() || "-_.@".contains(letter);
    cell.split(move |letter| !is_in_symbol(letter))
        .filter(|symbol| symbol.contains(char::is_alphanumeric))
}
