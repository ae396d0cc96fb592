//! A value from a form, and the way to it in a config.

use predval::model::rule::Cutoff;
use serde::Deserialize;
use toml_edit::{Datetime, InlineTable, Value};
use tsify::Tsify;

/// One step of the way to a value.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(untagged)]
pub enum KeyStep {
    /// Into a list.
    Position(usize),
    /// Into a table.
    Name(String),
}

/// A value as it was typed or chosen.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Setting {
    Text(String),
    /// If it is no number it is written as text, for the check to refuse.
    Number(String),
    /// Likewise.
    Date(String),
    Flag(bool),
    List(Vec<Setting>),
    Table(Vec<(String, Setting)>),
}

impl Setting {
    /// As TOML, on one line.
    pub fn to_value(&self) -> Value {
        match self {
            Self::Text(text) => text.into(),
            Self::Number(typed) => number(typed).unwrap_or_else(|| typed.into()),
            Self::Date(typed) => typed.parse::<Datetime>().map_or(typed.into(), Value::from),
            Self::Flag(flag) => (*flag).into(),
            Self::List(items) => items.iter().map(Self::to_value).collect(),
            Self::Table(entries) => {
                let entries = entries.iter().map(|(key, it)| (key, it.to_value()));
                entries.collect::<InlineTable>().into()
            }
        }
    }
}

fn number(typed: &str) -> Option<Value> {
    if let Ok(whole) = typed.trim().parse::<i64>() {
        return Some(whole.into());
    }

    // Read as a rule's limit is, so with either decimal mark.
    let percent = typed.trim_end().strip_suffix('%');
    let rule: Cutoff = format!(">= {}", percent.unwrap_or(typed)).parse().ok()?;

    // Dividing by 100 would not always give the nearest number.
    let exponent = if percent.is_some() { -2 } else { 0 };
    let number: f64 = format!("{}e{exponent}", rule.limit).parse().ok()?;
    Some(number.into())
}
