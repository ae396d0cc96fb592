//! Formulas, from the notation that `templates/fixed/formulas.txt` explains.

use std::iter::Peekable;
use std::str::Chars;

use serde::Serialize;

use super::marks::{TextMark, marked};

/// Signs that have room on either side.
const SPACED: &str = "=+−×≥≤<>";

/// A formula, or a part of one. `templates/layout/page.typ` reads it as data.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", content = "of", rename_all = "snake_case")]
pub enum Expression {
    /// One letter, in italics.
    Variable(String),
    /// An upright name.
    Name(String),
    /// Digits, as they are typed.
    Number(String),
    /// A sign with room on either side.
    Operator(String),
    /// A bracket, comma or slash.
    Punctuation(String),
    /// The thin space between two factors.
    Times,
    /// Terms side by side.
    Row(Vec<Expression>),
    /// The top and the bottom.
    Fraction(Box<[Expression; 2]>),
    /// A term and its subscript.
    Below(Box<[Expression; 2]>),
    /// A term and its power.
    Above(Box<[Expression; 2]>),
}

/// A formula for a sentence: its words are the formula on one line.
pub fn in_text(notation: &str) -> String {
    let words = Expression::read(notation).on_one_line();
    marked(&TextMark::Formula(notation.into()), &words)
}

impl Expression {
    /// Any text is some formula: a group that is left open ends with it.
    pub fn read(notation: &str) -> Self {
        row(&mut notation.chars().peekable())
    }

    /// As it would be typed, or read aloud.
    pub fn on_one_line(&self) -> String {
        match self {
            Self::Variable(text) | Self::Name(text) | Self::Number(text) => text.clone(),
            Self::Punctuation(sign) => sign.replace(',', ", "),
            Self::Operator(sign) => format!(" {sign} "),
            Self::Times => "·".into(),
            Self::Row(terms) => terms.iter().map(Self::on_one_line).collect(),
            Self::Fraction(parts) => format!("{} / {}", parts[0].grouped(), parts[1].grouped()),
            Self::Below(parts) => parts[0].on_one_line() + &parts[1].on_one_line(),
            Self::Above(parts) => format!("{}^{}", parts[0].on_one_line(), parts[1].grouped()),
        }
    }

    fn grouped(&self) -> String {
        match self {
            Self::Row(_) | Self::Fraction(_) => format!("({})", self.on_one_line()),
            _ => self.on_one_line(),
        }
    }

    /// Whether it can stand beside `bracket`'s outer side in a product.
    fn is_factor(&self, bracket: &str) -> bool {
        match self {
            Self::Operator(_) => false,
            Self::Punctuation(sign) => sign == bracket,
            _ => true,
        }
    }
}

type Letters<'a> = Peekable<Chars<'a>>;

/// Up to the brace that closes it.
fn row(letters: &mut Letters<'_>) -> Expression {
    let mut terms: Vec<Expression> = Vec::new();
    loop {
        let is_apart = !taken_while(letters, char::is_whitespace).is_empty();
        let Some(term) = scripted(letters) else {
            break;
        };
        if is_apart && term.is_factor("(") && terms.last().is_some_and(|it| it.is_factor(")")) {
            terms.push(Expression::Times);
        }
        terms.push(term);
    }

    match <[Expression; 1]>::try_from(terms) {
        Ok([only]) => only,
        Err(terms) => Expression::Row(terms),
    }
}

/// An atom, with whatever is set below, above or under it.
fn scripted(letters: &mut Letters<'_>) -> Option<Expression> {
    let mut term = atom(letters)?;
    while let Some(sign) = letters.next_if(|letter| "_^÷".contains(*letter)) {
        let parts = Box::new([term, atom(letters)?]);
        term = match sign {
            '_' => Expression::Below(parts),
            '^' => Expression::Above(parts),
            _ => Expression::Fraction(parts),
        };
    }
    Some(term)
}

fn atom(letters: &mut Letters<'_>) -> Option<Expression> {
    Some(match letters.next()? {
        '}' => return None,
        '{' => row(letters),
        '"' => Expression::Name(letters.take_while(|letter| *letter != '"').collect()),
        first if first.is_numeric() => {
            let rest = taken_while(letters, |letter| letter.is_numeric() || letter == '.');
            Expression::Number(format!("{first}{rest}"))
        }
        first if first.is_alphabetic() => match taken_while(letters, char::is_alphabetic) {
            rest if rest.is_empty() => Expression::Variable(first.into()),
            rest => Expression::Name(format!("{first}{rest}")),
        },
        sign if SPACED.contains(sign) => Expression::Operator(sign.into()),
        sign => Expression::Punctuation(sign.into()),
    })
}

fn taken_while(letters: &mut Letters<'_>, is_wanted: fn(char) -> bool) -> String {
    std::iter::from_fn(|| letters.next_if(|letter| is_wanted(*letter))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_on_one_line_keeps_its_grouping() {
        let cases = [
            ("se = TP÷{TP + FN}", "se = TP / (TP + FN)"),
            ("C^{k/8}", "C^(k/8)"),
            ("c_1 (1 − ρ) a_\"B\"", "c1·(1 − ρ)·aB"),
            ("Beta(x + ½, n)", "Beta(x + ½, n)"),
        ];
        for (notation, line) in cases {
            assert_eq!(Expression::read(notation).on_one_line(), line);
        }
    }

    #[test]
    fn only_a_lone_letter_is_a_variable() {
        assert_eq!(Expression::read("ρ"), Expression::Variable("ρ".into()));
        assert_eq!(Expression::read("TP"), Expression::Name("TP".into()));
        assert_eq!(Expression::read("\"P\""), Expression::Name("P".into()));
    }
}
