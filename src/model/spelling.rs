//! How tables and the fingerprint spell each code, and when two typed words are one.
//!
//! These spellings are part of the format, though some read as English. Scripts match on them,
//! `verify` checks old tables against them, and one study must keep one fingerprint in every
//! release. So they never change. What a reader sees is worded apart from them, in `templates/`,
//! and may be mended freely.

use serde::Serialize;

use super::dataset::{FilterGrounds, FilterTest, Reason, ScopeEvidence};
use super::results::{TrivialPolicy, Undefined};
use super::rule::{Cutoff, Rule};
use super::settings::Action;
use super::value::Category;
use super::variant::{Mismatch, NameFault};

/// The serialised name of a variant without fields, so that tables and JSON cannot disagree.
pub fn name_of(value: impl Serialize) -> String {
    match serde_json::to_value(value) {
        Ok(serde_json::Value::String(name)) => name,
        _ => String::new(),
    }
}

/// One spelling of a word: lower case, with single spaces for spaces and underscores.
pub fn fold_word(text: &str) -> String {
    let words = text
        .split(|letter: char| letter.is_whitespace() || letter == '_')
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}

/// As [`fold_word`], and a spreadsheet's "5.0" or "5,0" is 5.
pub fn fold_label(text: &str) -> String {
    let word = fold_word(text);
    match word.split_once(['.', ',']) {
        Some((whole, zeros))
            if whole.parse::<i64>().is_ok() && zeros.bytes().all(|digit| digit == b'0') =>
        {
            whole.into()
        }
        _ => word,
    }
}

impl Reason {
    /// The spelling in tables and the fingerprint, which never changes.
    pub fn spelling(&self) -> String {
        match self {
            Reason::Read => "Rows read".into(),
            Reason::Unidentified => "The variant is not named".into(),
            Reason::Symbolic => "A symbolic allele".into(),
            Reason::OtherBuild => "On another genome build".into(),
            Reason::Transcript => "Not the chosen transcript".into(),
            Reason::Ambiguous => "The name fits several variants".into(),
            Reason::Scope { evidence } => format!("Not missense, by {}", evidence.spelling()),
            Reason::Filter {
                grounds,
                no_value_in: None,
                ..
            } => grounds.spelling(),
            Reason::Filter {
                grounds,
                no_value_in: Some(column),
                ..
            } => {
                format!("{} (no value in {column})", grounds.spelling())
            }
            Reason::MultiAllelic => "At a position with several variants".into(),
            Reason::Exclude {
                stated: Some(reason),
            } => reason.clone(),
            Reason::Exclude { stated: None } => "On an exclusion list".into(),
            Reason::Conflict => "Labelled both pathogenic and benign".into(),
            Reason::Repeats => "A further row of the same variant".into(),
            Reason::Unlabelled => "Not classified as pathogenic or benign".into(),
            Reason::Circular => "The label rests on PP3 or BP4".into(),
            Reason::CompleteCases => "Not called by every predictor".into(),
        }
    }
}

impl Rule {
    /// The category that a word stands for, in any letter case.
    pub fn category(&self, word: &str) -> Option<Category> {
        let folded = fold_label(word);
        let mut words = self.words().into_iter();
        let position = words.position(|known| fold_label(known) == folded)?;
        Some(Category(position as u16))
    }
}

impl ScopeEvidence {
    fn spelling(&self) -> &str {
        match self {
            Self::Column(column) => column,
            Self::Name => "its name",
            Self::Alleles => "its alleles",
        }
    }
}

impl Mismatch {
    /// The spelling in tables, which never changes.
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Absent => "the file has no such variant",
            Self::Unreadable => "its name cannot be read",
            Self::NoSharedKind => "it has no kind of name that the file has",
            Self::ReferenceDiffers => "the file has another reference base at this position",
            Self::OtherTranscript => "the file has this name only on another transcript",
            Self::Unconfirmed => "the file lacks its transcript, and no protein change confirms it",
            Self::GeneIsShifted => "many of this gene's names are on another transcript",
            Self::ProteinDiffers => "the protein changes disagree",
            Self::Ambiguous => "the name fits several positions or variants",
        }
    }
}

impl NameFault {
    /// The spelling in tables, which never changes.
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Empty => "the name is empty",
            Self::Unreadable => "the name cannot be read",
            Self::Several => "the cell names several changes, genes or transcripts",
            Self::Contradicted => "the cell disagrees with the row's others",
            Self::NoGene => "the name has no gene or transcript",
        }
    }
}

impl FilterGrounds {
    fn spelling(&self) -> String {
        match self {
            FilterGrounds::Stated(reason) => reason.clone(),
            FilterGrounds::Test {
                column,
                action: Action::Keep,
                test,
            } => format!("{column} is not {}", test.spelling()),
            FilterGrounds::Test {
                column,
                action: Action::Drop,
                test,
            } => format!("{column} is {}", test.spelling()),
        }
    }
}

impl FilterTest {
    /// The spelling in tables and the fingerprint, which never changes.
    pub fn spelling(&self) -> String {
        match self {
            FilterTest::Cutoffs(cutoffs) => cutoffs
                .iter()
                .map(Cutoff::to_string)
                .collect::<Vec<_>>()
                .join(" and "),
            FilterTest::Dates(rules) => rules.join(" and "),
            FilterTest::Stars(fewest) => format!("{fewest} or more stars"),
            FilterTest::Words(words) => words.join(" or "),
            FilterTest::List => "in the laboratory's list".into(),
        }
    }
}

impl Undefined {
    /// The spelling in tables, which never changes.
    pub fn spelling(self) -> &'static str {
        match self {
            Undefined::NoVariant => "there is no variant",
            Undefined::ClassAbsent => "the class is absent",
            Undefined::NoCallInClass => "no variant of the class has a call",
            Undefined::OneCallNeverMade => "one of the two calls is never made",
            Undefined::CallNeverMade => "the call is never made, or a class is absent",
            Undefined::NoScoreInClass => "no variant of a class has a score",
            Undefined::TooFewInClass => "a class has too few variants for an interval",
            Undefined::AucWithoutVariance => {
                "the scores split the classes perfectly or not at all, so the variance is zero"
            }
            Undefined::TooFewGenes => "there are too few genes for an interval",
            Undefined::NoSharedScores => "no variant of a class has both scores",
            Undefined::DifferenceWithoutVariance => "the difference has no variance",
            Undefined::DatasetValue => "one dataset's value or interval is undefined or infinite",
            Undefined::EmptyBand => "the band, or a class, has no scored variant",
            Undefined::LevelNotReached => "more than 5% of resamples never reach the level",
            Undefined::NoMatchedThreshold => {
                "there are too few scored variants, or the target is undefined"
            }
            Undefined::NoBestMember => "no member has a strict MCC",
            Undefined::NotSupported => "the level is not supported",
            Undefined::NotMeasured => "the study does not measure it",
            Undefined::NoPairs => "no variant can be paired",
            Undefined::PairedAuc => {
                "the difference has no variance, or a class has no variant with both scores"
            }
        }
    }
}

impl TrivialPolicy {
    /// The spelling in tables, which never changes.
    pub fn spelling(self) -> &'static str {
        match self {
            TrivialPolicy::AlwaysPathogenic => "always pathogenic",
            TrivialPolicy::AlwaysBenign => "always benign",
            TrivialPolicy::NeverCall => "never call",
        }
    }
}
