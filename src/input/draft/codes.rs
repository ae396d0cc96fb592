//! Which column of a file holds ACMG codes. Some of a variant's codes must never be taken for all,
//! nor a tool's for the laboratory's.

use super::words::{has_word, squeezed};
use crate::input::curation::Survey;
use crate::model::acmg::{Codes, read_codes};

/// Parts of a name that suggest codes.
const CODE_WORDS: [&str; 6] = ["acmg", "code", "criteri", "kriteri", "evidence", "rule"];

/// Words of a name that show codes which were weighed and not applied.
const UNMET_WORDS: [&str; 5] = ["not", "notmet", "unmet", "rejected", "excluded"];

/// Parts of a name that show the codes of a program.
const PROGRAM_WORDS: [&str; 8] = [
    "auto",
    "intervar",
    "varsome",
    "franklin",
    "genebe",
    "exomiser",
    "predicted",
    "suggested",
];

/// A column that mostly holds codes.
#[derive(Debug)]
pub struct CodeGuess {
    /// Its name in its file.
    pub column: String,
    /// Why it cannot be taken without asking, in words that follow "as".
    pub doubt: Option<&'static str>,
}

impl CodeGuess {
    /// Goes by what each column holds. A few faulty cells are for the check to locate.
    pub fn all(survey: &Survey) -> Vec<Self> {
        let guess = |column: usize| Self::of(survey, column);
        survey.columns().filter_map(guess).collect()
    }

    fn of(survey: &Survey, column: usize) -> Option<Self> {
        let name = survey.folded_name(column);
        let sample = &survey.samples[column];
        let with_codes: Vec<&String> = (sample.iter())
            .filter(|cell| codes_named(cell) > 0)
            .collect();
        if 2 * with_codes.len() < sample.len().max(1) || has_word(&name, &UNMET_WORDS) {
            return None;
        }

        // Samples may be numbered PS1, PS2 and so on, but no cell then has two.
        let name_has = |words: &[&str]| words.iter().any(|word| squeezed(&name).contains(word));
        let has_lists = with_codes.iter().any(|cell| codes_named(cell) > 1);
        if !has_lists && !name_has(&CODE_WORDS) {
            return None;
        }

        let read: Vec<Codes> = (with_codes.iter())
            .filter_map(|cell| read_codes(cell).ok()?)
            .collect();
        let is_computational = |codes: &Codes| codes.other == 0 && codes.computational() != 0;
        let doubt = if name_has(&PROGRAM_WORDS) {
            Some("a program may have assigned them")
        } else if 2 * read.len() < sample.len() {
            Some("most of its cells hold other words too")
        } else if read.iter().all(is_computational) || codes_named(&name) > 0 {
            Some("it holds only some of a variant's codes")
        } else {
            None
        };
        Some(Self {
            column: survey.header.shortest_name(column),
            doubt,
        })
    }
}

/// How many words of a text are codes, whatever stands between them.
fn codes_named(text: &str) -> usize {
    /// PVS1, and then no more than a strength such as "VeryStrong".
    const CODE_LENGTHS: std::ops::RangeInclusive<usize> = 3..=14;

    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    words
        .filter(|word| CODE_LENGTHS.contains(&word.len()) && word.starts_with(['P', 'B', 'p', 'b']))
        .filter(|word| matches!(read_codes(word), Ok(Some(_))))
        .count()
}
