//! The TOML reader's errors, put for someone who does not program.

use super::lines::KeyLines;
use crate::diagnostic::Problem;

/// The error in a config's own terms, with the line as typed and a guess at the slip.
pub fn explain(error: &toml::de::Error, text: &str, lines: &KeyLines) -> Problem {
    let message = error
        .message()
        .trim()
        .replace("unknown variant", "unknown choice")
        .replace("missing field", "missing key")
        .replace("expected f64", "expected a number");
    let Some(span) = error.span() else {
        return Problem::new(message).at(lines.file());
    };

    let line = lines.line_at(span.start);
    let typed = text.lines().nth(line - 1).unwrap_or_default().trim();
    let place = lines.file().line(line as u64).typed(typed);

    let hint = likely_fix(&message, typed);
    Problem::new(message).at(place).hint(hint)
}

fn likely_fix(message: &str, typed: &str) -> &'static str {
    if typed.contains('\\') {
        "put a Windows path in single quotes, or write it with /"
    } else if typed.contains(['“', '”', '‘', '’']) {
        "use plain quotes (\"), not the curly ones of a word processor"
    } else if message.contains("missing key") {
        "add that key to this table"
    } else if message.contains("expected a sequence") && typed.starts_with('[') {
        "this table can repeat, so it takes double brackets, such as [[dataset]]"
    } else if message.ends_with("expected a number") {
        "write a plain number with a decimal point, such as 0.8, and no quotes"
    } else if message.contains("unknown choice") {
        "use one of the choices above"
    } else {
        "text goes in quotes, numbers (with a decimal point) do not, and lists go in [brackets]"
    }
}
