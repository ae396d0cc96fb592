//! Text with marks, as the lists of runs that the PDF's layout reads.

use serde_json::{Value, json};

use crate::report::rich::formula::Term;
use crate::report::rich::{Mark, Run, has_marks, runs};

/// Replaces each string that has marks, anywhere in some data.
pub fn spell_out(data: &mut Value) {
    match data {
        Value::String(text) if has_marks(text) => *data = runs(text).iter().map(as_data).collect(),
        Value::Array(items) => items.iter_mut().for_each(spell_out),
        Value::Object(fields) => fields.values_mut().for_each(spell_out),
        _ => {}
    }
}

fn as_data(Run { text, mark }: &Run<'_>) -> Value {
    match mark {
        Some(Mark::Link(anchor)) => json!({"link": anchor, "text": text}),
        Some(Mark::Formula(notation)) => json!({"formula": Term::read(notation), "text": text}),
        Some(Mark::Sign(letter)) => json!({"sign": letter}),
        _ => json!(text),
    }
}
