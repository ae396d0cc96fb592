//! Tests cells against a list of words.

use std::iter;

use foldhash::{HashMap, HashSet};

use crate::input::curation::cell;
use crate::input::curation::consequence::is_consequence;
use crate::input::curation::decoration::without_review_date;
use crate::input::curation::word_list::gene_symbols;
use crate::model::spelling::fold_label;

/// Whether a cell, or any entry of its list, is one of some words.
pub struct WordTest {
    /// Folded.
    words: HashSet<String>,
    /// Those of them that no cell has had so far.
    unseen: HashSet<String>,
    /// The outcome for each text met, as columns of words have few distinct cells.
    known: HashMap<String, Option<bool>>,
}

impl WordTest {
    /// Met by any of `words`.
    pub fn new(words: &[String]) -> Self {
        let words: HashSet<String> = words.iter().map(|word| fold(word)).collect();
        Self {
            unseen: words.clone(),
            words,
            known: HashMap::default(),
        }
    }

    /// Whether the words are consequences, or dbNSFP's amino acids that stand for them.
    pub fn are_consequences(&self, column: &str) -> bool {
        const AMINO_ACID_COLUMNS: [&str; 2] = ["aaref", "aaalt"];
        const NO_AMINO_ACID: [&str; 2] = ["x", "."];

        let words: Vec<&str> = self.words.iter().map(String::as_str).collect();
        let column = column.to_lowercase();
        if AMINO_ACID_COLUMNS.iter().any(|name| column.ends_with(name)) {
            return words.iter().all(|word| NO_AMINO_ACID.contains(word));
        }
        is_consequence(&words.join(","))
    }

    /// `None` when the cell has no value.
    pub fn is_met(&mut self, text: &str) -> Option<bool> {
        if let Some(outcome) = self.known.get(text) {
            return *outcome;
        }

        let plain = cell::unescaped(text);
        let is_listed = self.lists_any_of(&plain);
        let outcome = (is_listed || !cell::is_missing(&plain)).then_some(is_listed);
        self.known.insert(text.into(), outcome);
        outcome
    }

    /// The positions, among the `words` that it was made from, of those that none of `cells` has.
    pub fn absent_from<'c>(
        &mut self,
        words: &[String],
        cells: impl Iterator<Item = &'c str>,
    ) -> Vec<usize> {
        for text in cells {
            if self.unseen.is_empty() {
                break;
            }
            self.is_met(text);
        }

        let is_absent = |position: &usize| self.unseen.contains(&fold(&words[*position]));
        (0..words.len()).filter(is_absent).collect()
    }

    /// A word may itself hold separators, so the text is tried whole and then in ever finer parts.
    fn lists_any_of(&mut self, text: &str) -> bool {
        let undated = without_review_date(text);
        let entries = undated.split([';', '|']);
        let genes = text.contains(':').then(|| gene_symbols(text));

        let parts = iter::once(text)
            .chain(entries.clone())
            .chain(entries.flat_map(cell::parts))
            .chain(genes.into_iter().flatten());

        let mut lists_any = false;
        for word in parts.map(fold).filter(|part| self.words.contains(part)) {
            self.unseen.remove(&word);
            lists_any = true;
        }
        lists_any
    }
}

/// VEP rewrites the commas of ClinVar's review statuses as `&`.
fn fold(text: &str) -> String {
    fold_label(text).replace('&', ",").replace(", ", ",")
}
