//! What follows a code and changes its weight: a strength, or points.
//!
//! Text here is in capitals, with plain spaces and hyphens.

use super::codes::Codes;
use super::fault::CodeFlaw;
use crate::model::Class;

/// How much a code counts, whatever its direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CodeWeight {
    /// From 1 to 4, or 8.
    Points(i8),
    /// Enough to make a variant benign.
    StandAlone,
}

impl CodeWeight {
    /// On a code for `class`. Benign points are negative.
    pub fn points(self, class: Class) -> i8 {
        let size = match self {
            Self::Points(size) => size,
            Self::StandAlone => Codes::STRONGEST,
        };
        match class {
            Class::Pathogenic => size,
            Class::Benign => -size,
        }
    }
}

/// The usual weight of PP and BP codes.
pub const SUPPORTING: CodeWeight = CodeWeight::Points(1);
/// That of PM codes.
pub const MODERATE: CodeWeight = CodeWeight::Points(2);
/// That of PS and BS codes.
pub const STRONG: CodeWeight = CodeWeight::Points(4);
/// That of PVS1.
pub const VERY_STRONG: CodeWeight = CodeWeight::Points(Codes::STRONGEST);

/// A space stands for any gap, or none.
const WORDS: [(&str, CodeWeight); 14] = [
    ("SUPPORTING", SUPPORTING),
    ("SUPPORTIVE", SUPPORTING),
    ("SUPPORT", SUPPORTING),
    ("SUPP", SUPPORTING),
    ("SUP", SUPPORTING),
    ("MODERATE", MODERATE),
    ("MOD", MODERATE),
    ("STRONG", STRONG),
    ("STR", STRONG),
    ("VERY STRONG", VERY_STRONG),
    ("VERY STR", VERY_STRONG),
    ("V STRONG", VERY_STRONG),
    ("V STR", VERY_STRONG),
    ("STAND ALONE", CodeWeight::StandAlone),
];

/// These count only where a mark ties them to the code: "PM2 PM 1" may be two codes.
const SHORT_FORMS: [(&str, CodeWeight); 8] = [
    ("P", SUPPORTING),
    ("PP", SUPPORTING),
    ("M", MODERATE),
    ("PM", MODERATE),
    ("S", STRONG),
    ("PS", STRONG),
    ("VS", VERY_STRONG),
    ("PVS", VERY_STRONG),
];
const BENIGN_SHORT_FORMS: [(&str, CodeWeight); 4] = [
    ("BP", SUPPORTING),
    ("BS", STRONG),
    ("BA", CodeWeight::StandAlone),
    ("SA", CodeWeight::StandAlone),
];

const UNITS: [&str; 4] = ["POINTS", "POINT", "PTS", "PT"];
const DENIALS: [&str; 7] = ["NOT", "NOTMET", "UNMET", "NO", "NA", "N/A", "FALSE"];
const GAPS: [char; 3] = [' ', '_', '-'];
const TIES: [char; 4] = ['_', '-', ':', '='];
const BRACKETS: [(char, char); 2] = [('(', ')'), ('[', ']')];

/// A weight, and the text after it.
type Found<'a> = Option<(CodeWeight, &'a str)>;

/// The qualifier at the start of `text`, which follows a code for `class`, if there is one.
pub fn qualifier(text: &str, class: Class) -> Result<Found<'_>, CodeFlaw> {
    let after_gap = text.trim_start_matches(|mark| mark == ' ' || TIES.contains(&mark));
    for (open, close) in BRACKETS {
        if let Some(inside) = after_gap.strip_prefix(open) {
            let (inside, rest) = inside.split_once(close).ok_or(CodeFlaw::UnknownStrength)?;
            return match unbracketed(&format!(":{inside}"), class)? {
                Some((weight, left)) if left.trim_matches([' ', '.']).is_empty() => {
                    Ok(Some((weight, rest)))
                }
                _ => Err(CodeFlaw::UnknownStrength),
            };
        }
    }
    unbracketed(text, class)
}

/// Whether `text` starts with a strength in words.
pub fn starts_with_strength(text: &str) -> bool {
    named(text, &WORDS).is_some()
}

fn unbracketed(text: &str, class: Class) -> Result<Found<'_>, CodeFlaw> {
    let body = text.trim_start_matches(|mark| mark == ' ' || TIES.contains(&mark));
    let gap = &text[..text.len() - body.len()];

    if DENIALS.iter().any(|word| after_word(body, word).is_some()) {
        return Err(CodeFlaw::NotMet);
    }
    let unsigned = body.strip_prefix('+').unwrap_or(body);
    if unsigned.starts_with(|digit: char| digit.is_ascii_digit()) {
        return points(gap, body, class).map(Some);
    }

    let short = || match class {
        _ if !gap.contains(TIES) => None,
        Class::Pathogenic => named(body, &SHORT_FORMS),
        Class::Benign => named(body, &SHORT_FORMS).or_else(|| named(body, &BENIGN_SHORT_FORMS)),
    };
    Ok(named(body, &WORDS).or_else(short))
}

/// `body` starts with the number or its plus. A minus ends the `gap` before it.
fn points<'a>(gap: &str, body: &'a str, class: Class) -> Result<(CodeWeight, &'a str), CodeFlaw> {
    let (direction, gap, body) = match (body.strip_prefix('+'), gap.strip_suffix('-')) {
        (Some(body), _) => (Some(Class::Pathogenic), gap, body),
        (None, Some(gap)) => (Some(Class::Benign), gap, body),
        (None, None) => (None, gap, body),
    };
    let rest = body.trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == '.');
    let number = body[..body.len() - rest.len()].trim_end_matches('.');
    let size = number.strip_suffix(".0").unwrap_or(number).parse().ok();
    let size = size.filter(|size| (1..=Codes::STRONGEST).contains(size));

    // "PM1+2" may be PM1 and PM2, and "PM3 (2)" two cases.
    let mut units = UNITS.iter();
    let after_unit = units.find_map(|unit| after_word(rest.trim_start_matches(GAPS), unit));
    if after_unit.is_none() && (direction.is_none() || gap.is_empty()) {
        return Err(CodeFlaw::BareNumber);
    }

    let size = size.ok_or(CodeFlaw::OddPoints)?;
    if (5..Codes::STRONGEST).contains(&size) {
        return Err(CodeFlaw::MayBeTotal);
    }
    if direction.is_some_and(|direction| direction != class) {
        return Err(CodeFlaw::WrongSign);
    }
    Ok((CodeWeight::Points(size), after_unit.unwrap_or(rest)))
}

fn named<'a>(text: &'a str, names: &[(&str, CodeWeight)]) -> Found<'a> {
    let mut names = names.iter();
    names.find_map(|(name, weight)| Some((*weight, after_word(text, name)?)))
}

/// The text after `word`, if it starts with the whole of that.
pub fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let rest = match word.split_once(' ') {
        Some((first, second)) => {
            let after_first = text.strip_prefix(first)?.trim_start_matches(GAPS);
            after_first.strip_prefix(second)?
        }
        None => text.strip_prefix(word)?,
    };
    (!rest.starts_with(char::is_alphanumeric)).then_some(rest)
}
