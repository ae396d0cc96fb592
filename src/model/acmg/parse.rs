//! Reads a cell of ACMG codes as laboratories write them. It never guesses.

use super::codes::Codes;
use super::fault::{CodeFault, CodeFlaw};
use super::qualifier::{
    CodeWeight, MODERATE, STRONG, SUPPORTING, VERY_STRONG, after_word, qualifier,
    starts_with_strength,
};
use super::total::{CodePoints, may_end_in_total};
use crate::model::Class;

/// The codes that share their letters, and so their direction and usual strength.
struct Family {
    letters: &'static str,
    /// They are numbered from 1 to this.
    last: u8,
    usual: CodeWeight,
}

const FAMILIES: [Family; 7] = [
    Family::new("PVS", 1, VERY_STRONG),
    Family::new("PS", 4, STRONG),
    Family::new("PM", 6, MODERATE),
    Family::new("PP", 5, SUPPORTING),
    Family::new("BA", 1, CodeWeight::StandAlone),
    Family::new("BS", 4, STRONG),
    Family::new("BP", 7, SUPPORTING),
];

/// No qualifier reaches across one of these.
const SEPARATORS: [char; 6] = [',', ';', '&', '|', '\n', '\r'];
/// What else may stand between two codes. Quotes come with a list that a script wrote.
const SPACERS: [char; 5] = [' ', '+', '.', '\'', '"'];

impl Family {
    const fn new(letters: &'static str, last: u8, usual: CodeWeight) -> Self {
        Self {
            letters,
            last,
            usual,
        }
    }

    fn class(&self) -> Class {
        if self.letters.starts_with('P') {
            Class::Pathogenic
        } else {
            Class::Benign
        }
    }
}

/// One code, as applied.
struct AppliedCode<'a> {
    /// Such as "PM2".
    name: &'a str,
    stands_alone: bool,
    points: CodePoints,
}

/// The codes of a cell, or all that is wrong with it. `None` if it names no code.
pub fn read_codes(cell: &str) -> Result<Option<Codes>, Vec<CodeFault>> {
    let plain: String = cell.chars().filter_map(plain_character).collect();
    let mut reading = CellReading::default();
    for piece in without_brackets(&plain).split(SEPARATORS) {
        // A VCF has underscores for the spaces after its commas.
        reading.add_piece(piece.trim_matches([' ', '_']));
    }
    if reading.faults.is_empty() && may_end_in_total(&reading.points) {
        reading.refuse(reading.last_written, CodeFlaw::MayBeTotal);
    }

    if reading.faults.is_empty() {
        Ok((!reading.names.is_empty()).then_some(reading.codes))
    } else {
        Err(reading.faults)
    }
}

/// Undoes what word processors and web pages do to spaces, dashes and quotes.
fn plain_character(character: char) -> Option<char> {
    match character {
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{2018}'..='\u{201f}' => Some('"'),
        '\n' | '\r' => Some(character),
        _ if character.is_whitespace() => Some(' '),
        _ => Some(character),
    }
}

/// Only a pair around the whole list is idle: around one code among others, it may mean doubt.
fn without_brackets(cell: &str) -> &str {
    let cell = cell.trim();
    let pairs = [('[', ']'), ('(', ')'), ('{', '}')];
    let mut insides = pairs
        .iter()
        .filter_map(|(open, close)| cell.strip_prefix(*open)?.strip_suffix(*close));
    insides.next().unwrap_or(cell)
}

#[derive(Default)]
struct CellReading<'a> {
    codes: Codes,
    names: Vec<String>,
    points: Vec<CodePoints>,
    last_written: &'a str,
    faults: Vec<CodeFault>,
}

impl<'a> CellReading<'a> {
    /// Reads the codes between two separators, as far as the first that cannot be read.
    fn add_piece(&mut self, piece: &'a str) {
        // Capitals of ASCII leave every position as it was.
        let capitals = piece.to_ascii_uppercase();
        let mut rest = skip_spacers(&capitals);
        let mut last_start = None;

        while !rest.is_empty() {
            let start = piece.len() - rest.len();
            match next_code(rest) {
                Ok((code, after)) => {
                    self.add(&code);
                    self.last_written = &piece[start..piece.len() - after.len()];
                    rest = skip_spacers(after);
                    last_start = Some(start);
                }
                // In "PM2 weak", the stray word is meant as a strength.
                Err(CodeFlaw::UnknownCode) if last_start.is_some() && !looks_like_code(rest) => {
                    let start = last_start.unwrap_or(start);
                    return self.refuse(&piece[start..], CodeFlaw::UnknownStrength);
                }
                Err(flaw) => return self.refuse(&piece[start..], flaw),
            }
        }
    }

    fn add(&mut self, code: &AppliedCode<'_>) {
        if self.names.iter().any(|name| name == code.name) {
            return self.refuse(code.name, CodeFlaw::Repeated);
        }
        self.names.push(code.name.into());
        self.points.push(code.points);

        let points = code.points.as_read;
        self.codes.stand_alone |= code.stands_alone;
        match code.name {
            "PP3" => self.codes.pp3 = points,
            "BP4" => self.codes.bp4 = points,
            _ => self.codes.other += i16::from(points),
        }
        if code.name == "PM1" {
            self.codes.pm1 = points;
        }
    }

    fn refuse(&mut self, text: &str, flaw: CodeFlaw) {
        /// A cell with more faults than this holds something other than codes.
        const MOST: usize = 3;

        let fault = CodeFault {
            text: text.into(),
            flaw,
        };
        if self.faults.len() < MOST && !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }
}

fn skip_spacers(text: &str) -> &str {
    let text = text.trim_start_matches(SPACERS);
    after_word(text, "AND").map_or(text, |rest| rest.trim_start_matches(SPACERS))
}

/// The code at the start of `text` with its qualifiers, and the text after them.
fn next_code(text: &str) -> Result<(AppliedCode<'_>, &str), CodeFlaw> {
    let Some((family, mut rest)) = code_name(text) else {
        return Err(match starts_with_strength(text) {
            true => CodeFlaw::BareStrength,
            false => CodeFlaw::UnknownCode,
        });
    };
    let name = &text[..text.len() - rest.len()];
    let class = family.class();

    let mut stated = None;
    let mut without_number = family.usual;
    while let Some((weight, after)) = qualifier(rest, class)? {
        if stated.replace(weight).is_some_and(|first| first != weight) {
            return Err(CodeFlaw::TwoStrengths);
        }
        if !rest[..rest.len() - after.len()].contains(|digit: char| digit.is_ascii_digit()) {
            without_number = weight;
        }
        rest = after;
    }
    check_end(rest)?;
    // "Moderate+" is a name for three points.
    if stated.is_some() && (rest == "+" || rest.starts_with("++")) {
        return Err(CodeFlaw::UnknownStrength);
    }

    let weight = stated.unwrap_or(family.usual);
    if weight == CodeWeight::StandAlone && (class == Class::Pathogenic || name == "BP4") {
        return Err(CodeFlaw::CannotStandAlone);
    }

    let qualifiers = &text[name.len()..text.len() - rest.len()];
    let [as_read, without_number] = [weight, without_number].map(|it| it.points(class));
    let code = AppliedCode {
        name,
        stands_alone: weight == CodeWeight::StandAlone,
        points: CodePoints::new(as_read, without_number, qualifiers),
    };
    Ok((code, rest))
}

/// The family of the code that starts `text`, and the text after its number.
fn code_name(text: &str) -> Option<(&'static Family, &str)> {
    FAMILIES.iter().find_map(|family| {
        let numbered = text.strip_prefix(family.letters)?;
        let rest = numbered.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let number: u8 = numbered[..numbered.len() - rest.len()].parse().ok()?;

        let is_known = (1..=family.last).contains(&number) && !numbered.starts_with('0');
        is_known.then_some((family, rest))
    })
}

/// Letters and then a digit.
fn looks_like_code(text: &str) -> bool {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    rest.len() < text.len() && rest.starts_with(|digit: char| digit.is_ascii_digit())
}

/// A code ends where a spacer or its piece does.
fn check_end(rest: &str) -> Result<(), CodeFlaw> {
    let next = rest.trim_start_matches([' ', '/', '_', '-', ':']);
    let is_spaced = rest.trim_start().len() == next.len() && rest.starts_with(SPACERS);

    if rest.is_empty() || is_spaced {
        Ok(())
    } else if code_name(next).is_some() {
        Err(CodeFlaw::Unseparated)
    } else {
        Err(CodeFlaw::UnknownStrength)
    }
}
