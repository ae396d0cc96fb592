//! The genes that were asked for, and the specifications that speak of them.

use std::collections::HashSet;

use super::guidance::{Guidance, PANELS, has_rule};
use crate::diagnostic::{Problem, quote, quote_all};

/// Some genes, each once and in the order given.
pub struct GeneRequest {
    /// Those that have a specification.
    known: Vec<&'static str>,
    /// The others, as they were given.
    pub(super) unknown: Vec<String>,
}

/// The genes of a request that have the same specifications.
pub(super) struct Citation {
    /// What those say.
    pub guidance: &'static Guidance,
    /// Names each, with its version.
    pub source: String,
    /// In the order asked for.
    pub genes: Vec<&'static str>,
}

impl GeneRequest {
    /// Each text holds symbols in any case, with commas, semicolons or spaces between them.
    pub fn of(texts: &[impl AsRef<str>]) -> Self {
        let is_separator = |letter: char| letter.is_whitespace() || matches!(letter, ',' | ';');
        let symbols = (texts.iter()).flat_map(|text| text.as_ref().split(is_separator));
        let mut seen = HashSet::new();
        let distinct = symbols.filter(|it| !it.is_empty() && seen.insert(it.to_uppercase()));

        let genes = PANELS.genes();
        let (mut known, mut unknown) = (Vec::new(), Vec::new());
        for symbol in distinct {
            match genes.iter().find(|gene| gene.eq_ignore_ascii_case(symbol)) {
                Some(gene) => known.push(*gene),
                None => unknown.push(symbol.into()),
            }
        }
        Self { known, unknown }
    }

    /// Whether any of the genes has a specification.
    pub fn has_known_gene(&self) -> bool {
        !self.known.is_empty()
    }

    /// One for each gene that has none.
    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        self.unknown.iter().map(|symbol| unknown_gene(symbol))
    }

    /// The genes that have a specification, and no rule.
    pub fn without_rule(&self) -> Vec<&'static str> {
        let lacks_rule = |gene: &&str| !has_rule(gene);
        self.known.iter().copied().filter(lacks_rule).collect()
    }

    /// With each panel's together, so that their notes are given once.
    pub(super) fn citations(&self) -> Vec<Citation> {
        let mut citations: Vec<Citation> = Vec::new();
        for guidance in &PANELS.guidance {
            for &gene in &self.known {
                let Some(source) = guidance.source(gene) else {
                    continue;
                };
                match citations.iter_mut().find(|it| it.source == source) {
                    Some(citation) => citation.genes.push(gene),
                    None => citations.push(Citation {
                        guidance,
                        source,
                        genes: vec![gene],
                    }),
                }
            }
        }
        citations
    }
}

fn unknown_gene(symbol: &str) -> Problem {
    const LIST: &str = "`predval policy` lists the known genes";

    // Any further off is more likely another gene than a slip.
    let capitals = symbol.to_uppercase();
    let mut near = PANELS.genes();
    near.retain(|gene| strsim::osa_distance(&capitals, gene) <= 1);

    let message = format!("no expert panel's rule is known for {}", quote(symbol));
    Problem::new(message).hint(match near[..] {
        [] => format!("check that it is the HGNC symbol; {LIST}"),
        [only] => format!("did you mean {}? If not, {LIST}", quote(only)),
        _ => format!("did you mean one of {}? If not, {LIST}", quote_all(near)),
    })
}
