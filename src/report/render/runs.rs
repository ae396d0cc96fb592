//! Text with marks, as the lists of runs that the PDF's layout reads.

use serde_json::{Value, json};

use crate::report::rich::formula::Expression;
use crate::report::rich::{TextMark, TextRun, has_marks, runs};

/// Replaces each string that has marks, anywhere in some data.
pub fn spell_out(data: &mut Value) {
    match data {
        Value::String(text) if has_marks(text) => *data = runs(text).iter().map(as_data).collect(),
        Value::Array(items) => items.iter_mut().for_each(spell_out),
        Value::Object(fields) => fields.values_mut().for_each(spell_out),
        _ => {}
    }
}

fn as_data(TextRun { text, mark }: &TextRun<'_>) -> Value {
    match mark {
        Some(TextMark::Link(anchor)) => json!({"link": anchor, "text": text}),
        Some(TextMark::Formula(notation)) => {
            json!({"formula": Expression::read(notation), "text": text})
        }
        Some(TextMark::Sign(letter)) => json!({"sign": letter}),
        _ => json!(text),
    }
}
