//! From a classification as written to a class.

use super::cell::{is_missing, unescaped};
use super::decoration::{split_source, without_count, without_review_date};
use crate::diagnostic::{Problem, quote, quote_all, suggest};
use crate::input::recipe::LabelWord;
use crate::model::spelling::fold_label;
use crate::model::{ByLabel, Label};

/// What a cell, or several rows together, say of a variant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Assertion {
    /// Nothing: another row may decide.
    Blank,
    /// Pathogenic or likely pathogenic.
    Pathogenic,
    /// Benign or likely benign.
    Benign,
    /// Uncertain or disputed, whatever another row says.
    Uncertain,
    /// Rows of both classes.
    Conflict,
}

impl Assertion {
    /// Unlabelled, unless it asserts just one class.
    pub fn label(self) -> Label {
        match self {
            Assertion::Pathogenic => Label::Pathogenic,
            Assertion::Benign => Label::Benign,
            Assertion::Blank | Assertion::Uncertain | Assertion::Conflict => Label::Unlabelled,
        }
    }

    /// What several say together, in whatever order.
    pub fn combined(assertions: impl IntoIterator<Item = Assertion>) -> Self {
        let mut seen = ByLabel::<bool>::default();
        for assertion in assertions {
            match assertion {
                Assertion::Blank => {}
                Assertion::Conflict => return Assertion::Conflict,
                _ => seen[assertion.label()] = true,
            }
        }

        if seen.pathogenic && seen.benign {
            Assertion::Conflict
        } else if seen.unlabelled {
            Assertion::Uncertain
        } else if seen.pathogenic {
            Assertion::Pathogenic
        } else if seen.benign {
            Assertion::Benign
        } else {
            Assertion::Blank
        }
    }
}

impl From<Label> for Assertion {
    fn from(label: Label) -> Self {
        match label {
            Label::Pathogenic => Assertion::Pathogenic,
            Label::Benign => Assertion::Benign,
            Label::Unlabelled => Assertion::Uncertain,
        }
    }
}

/// The words that mean each class. The default has ClinVar's alone.
#[derive(Debug, Default)]
pub struct Vocabulary {
    /// The laboratory's own, folded.
    words: Vec<LabelWord>,
}

impl Vocabulary {
    /// With the words that a dataset's config lists.
    pub fn new(words: &[LabelWord]) -> Self {
        let folded = words.iter().map(|entry| LabelWord {
            word: fold_label(&entry.word),
            label: entry.label,
        });
        Self {
            words: folded.collect(),
        }
    }

    /// What a cell asserts. It may hold several terms, as in `Pathogenic/Likely_pathogenic`.
    pub fn read(&self, cell: &str) -> Result<Assertion, Problem> {
        let cell = unescaped(cell);
        if let Some(assertion) = self.listed(&cell) {
            return Ok(assertion);
        }
        if is_missing(&cell) {
            return Ok(Assertion::Blank);
        }

        let undated = without_review_date(&cell);
        if let Some(assertion) = self.listed(self.bare(&undated)) {
            return Ok(assertion);
        }

        let assertions = undated
            .split(['/', ',', '|', ';', '&'])
            .map(str::trim)
            .filter(|term| !is_missing(term))
            .map(|term| self.read_term(term))
            .collect::<Result<Vec<_>, _>>()?;

        // Both classes in one cell are ClinVar's record of a dispute, not a clash between the
        // laboratory's rows.
        Ok(match Assertion::combined(assertions) {
            Assertion::Conflict => Assertion::Uncertain,
            assertion => assertion,
        })
    }

    fn read_term(&self, term: &str) -> Result<Assertion, Problem> {
        /// InterVar writes this after "clinvar:" for a variant that ClinVar lacks.
        const NOT_IN_SOURCE: &str = "UNK";

        let bare = self.bare(term);
        match self.listed(term).or_else(|| self.listed(bare)) {
            Some(assertion) => Ok(assertion),
            None if bare != term && (is_missing(bare) || bare == NOT_IN_SOURCE) => {
                Ok(Assertion::Blank)
            }
            None if self.replaces_clinvar() => Err(self.not_listed(term)),
            None => clinvar_term(bare).ok_or_else(|| not_of_clinvar(term)),
        }
    }

    /// Without its count and its source. In `VUS: likely benign`, "VUS" is no source.
    fn bare<'a>(&self, term: &'a str) -> &'a str {
        let is_class = |word: &str| self.listed(word).or_else(|| clinvar_term(word)).is_some();
        let term = without_count(term);
        match split_source(term) {
            Some((source, rest))
                if !is_class(source) && !source.split([' ', '_', '-']).any(is_class) =>
            {
                rest
            }
            _ => term,
        }
    }

    /// What the laboratory says that this text means.
    fn listed(&self, text: &str) -> Option<Assertion> {
        let folded = fold_label(text);
        let entry = self.words.iter().find(|entry| entry.word == folded)?;
        Some(entry.label.into())
    }

    /// A laboratory that names its classes may mean to leave out "likely", so ClinVar's words do
    /// not apply to it.
    fn replaces_clinvar(&self) -> bool {
        self.words
            .iter()
            .any(|entry| entry.label != Label::Unlabelled)
    }

    fn not_listed(&self, term: &str) -> Problem {
        let known = quote_all(self.words.iter().map(|entry| &entry.word));
        let hint =
            format!("correct the cell, or add it to this dataset's labels, which has {known}");
        Problem::new(format!("unknown label {}", quote(term))).hint(hint)
    }
}

const PATHOGENIC: [&str; 4] = ["pathogenic", "likely pathogenic", "p", "lp"];
const BENIGN: [&str; 4] = ["benign", "likely benign", "b", "lb"];
const UNCERTAIN: [&str; 24] = [
    "uncertain significance",
    "uncertain",
    "variant of uncertain significance",
    "unknown",
    "unknown significance",
    "variant of unknown significance",
    "vus",
    "vus high",
    "vus mid",
    "vus low",
    "conflicting",
    "conflicting interpretations",
    "conflicting classifications",
    "conflicting data",
    "conflicting interpretations of pathogenicity",
    "conflicting classifications of pathogenicity",
    "conflicting data from submitters",
    "low penetrance",
    "pathogenic low penetrance",
    "likely pathogenic low penetrance",
    "risk allele",
    "established risk allele",
    "likely risk allele",
    "uncertain risk allele",
];
const NOT_STATED: [&str; 4] = [
    "not provided",
    "not reported",
    "not classified by submitter",
    "untested",
];
/// The starts of ClinVar's ways to say that it has no class for the variant itself.
const UNCLASSIFIED: [&str; 3] = ["no classification", "no interpretation", "no assertion"];
/// ClinVar adds these to a classification, and they say nothing of the class.
const MODIFIERS: [&str; 9] = [
    "risk factor",
    "drug response",
    "association",
    "association not found",
    "protective",
    "affects",
    "confers sensitivity",
    "histocompatibility",
    "other",
];

fn clinvar_term(term: &str) -> Option<Assertion> {
    match fold_label(&term.replace('-', " ")).as_str() {
        term if PATHOGENIC.contains(&term) => Some(Assertion::Pathogenic),
        term if BENIGN.contains(&term) => Some(Assertion::Benign),
        term if UNCERTAIN.contains(&term) => Some(Assertion::Uncertain),
        term if MODIFIERS.contains(&term) => Some(Assertion::Blank),
        term if is_no_class(term) => Some(Assertion::Uncertain),
        _ => None,
    }
}

/// Whether a cell is empty, or says only that the variant has no classification.
pub fn states_no_class(cell: &str) -> bool {
    is_missing(cell) || is_no_class(&fold_label(&cell.replace('-', " ")))
}

fn is_no_class(term: &str) -> bool {
    NOT_STATED.contains(&term) || UNCLASSIFIED.iter().any(|start| term.starts_with(start))
}

fn not_of_clinvar(term: &str) -> Problem {
    const EXAMPLE: &str =
        "labels = { pathogenic = [\"..\"], benign = [\"..\"], unlabelled = [\"..\"] }";
    const SUGGESTED: [&str; 5] = [
        "pathogenic",
        "likely pathogenic",
        "benign",
        "likely benign",
        "uncertain significance",
    ];

    if term.parse::<f64>().is_ok() {
        let message = format!(
            "the label {} is a number, and laboratories number their classes differently",
            quote(term)
        );
        return Problem::new(message).hint(format!("say which numbers are which, with {EXAMPLE}"));
    }

    let suggestion = suggest(term, SUGGESTED);
    let stop = if suggestion.ends_with('?') { "" } else { "." };
    let hint = format!("{suggestion}{stop} To use your own words, set {EXAMPLE}");
    Problem::new(format!("unknown label {}", quote(term))).hint(hint)
}
