//! Running text as markup.

use minijinja::{HtmlEscape, Value};

use crate::report::rich::formula::Term;
use crate::report::rich::{Mark, Run, has_marks, runs};

/// The filter `rich` of the HTML's templates. A user's text stays text.
pub fn rich(text: &str) -> Value {
    Value::from_safe_string(if has_marks(text) {
        runs(text).iter().map(markup).collect()
    } else {
        HtmlEscape(text).to_string()
    })
}

fn markup(run: &Run<'_>) -> String {
    let words = HtmlEscape(run.text);
    match &run.mark {
        Some(Mark::Link(anchor)) => format!("<a class=\"mention\" href=\"#{anchor}\">{words}</a>"),
        Some(Mark::Formula(notation)) => {
            let formula = mathml(&Term::read(notation));
            format!("<math displaystyle=\"true\" alttext=\"{words}\">{formula}</math>")
        }
        // The style sheet shows the letter, so it is not among a table's words to search or save.
        Some(Mark::Sign(letter)) => format!("<sup data-sign=\"{letter}\"></sup>"),
        _ => words.to_string(),
    }
}

fn mathml(term: &Term) -> String {
    let leaf = |tag: &str, attributes: &str, text: &str| {
        format!("<{tag}{attributes}>{}</{tag}>", HtmlEscape(text))
    };
    let branch = |tag: &str, terms: &[Term]| {
        let inside: String = terms.iter().map(mathml).collect();
        format!("<{tag}>{inside}</{tag}>")
    };

    match term {
        Term::Variable(letter) => leaf("mi", "", letter),
        Term::Name(name) => leaf("mi", " mathvariant=\"normal\"", name),
        Term::Number(digits) => leaf("mn", "", digits),
        Term::Operator(sign) => leaf("mo", "", sign),
        Term::Punctuation(sign) if sign == "/" => leaf("mo", " lspace=\"0\" rspace=\"0\"", sign),
        Term::Punctuation(sign) => leaf("mo", " stretchy=\"false\"", sign),
        Term::Times => "<mspace width=\"0.17em\"></mspace>".into(),
        Term::Row(terms) => branch("mrow", terms),
        Term::Fraction(parts) => branch("mfrac", &parts[..]),
        Term::Below(parts) => branch("msub", &parts[..]),
        Term::Above(parts) => branch("msup", &parts[..]),
    }
}
