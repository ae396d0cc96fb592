//! Running text as markup.

use minijinja::{HtmlEscape, Value};

use crate::report::rich::formula::Expression;
use crate::report::rich::{TextMark, TextRun, has_marks, runs};

/// The filter `rich` of the HTML's templates. A user's text stays text.
pub fn rich(text: &str) -> Value {
    Value::from_safe_string(if has_marks(text) {
        runs(text).iter().map(markup).collect()
    } else {
        HtmlEscape(text).to_string()
    })
}

fn markup(run: &TextRun<'_>) -> String {
    let words = HtmlEscape(run.text);
    match &run.mark {
        Some(TextMark::Link(anchor)) => {
            format!("<a class=\"mention\" href=\"#{anchor}\">{words}</a>")
        }
        Some(TextMark::Formula(notation)) => {
            let formula = mathml(&Expression::read(notation));
            format!("<math displaystyle=\"true\" alttext=\"{words}\">{formula}</math>")
        }
        // The style sheet shows the letter, so it is not among a table's words to search or save.
        Some(TextMark::Sign(letter)) => format!("<sup data-sign=\"{letter}\"></sup>"),
        _ => words.to_string(),
    }
}

fn mathml(term: &Expression) -> String {
    let leaf = |tag: &str, attributes: &str, text: &str| {
        format!("<{tag}{attributes}>{}</{tag}>", HtmlEscape(text))
    };
    let branch = |tag: &str, terms: &[Expression]| {
        let inside: String = terms.iter().map(mathml).collect();
        format!("<{tag}>{inside}</{tag}>")
    };

    match term {
        Expression::Variable(letter) => leaf("mi", "", letter),
        Expression::Name(name) => leaf("mi", " mathvariant=\"normal\"", name),
        Expression::Number(digits) => leaf("mn", "", digits),
        Expression::Operator(sign) => leaf("mo", "", sign),
        Expression::Punctuation(sign) if sign == "/" => {
            leaf("mo", " lspace=\"0\" rspace=\"0\"", sign)
        }
        Expression::Punctuation(sign) => leaf("mo", " stretchy=\"false\"", sign),
        Expression::Times => "<mspace width=\"0.17em\"></mspace>".into(),
        Expression::Row(terms) => branch("mrow", terms),
        Expression::Fraction(parts) => branch("mfrac", &parts[..]),
        Expression::Below(parts) => branch("msub", &parts[..]),
        Expression::Above(parts) => branch("msup", &parts[..]),
    }
}
