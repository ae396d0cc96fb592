//! Running text as markup.

use minijinja::{HtmlEscape, Value};

/// The filter `rich` of the HTML's templates. A user's text stays text.
pub fn rich(text: &str) -> Value {
    Value::from_safe_string(HtmlEscape(text).to_string())
}
