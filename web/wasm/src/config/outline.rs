//! A config as a form reads it.

use std::collections::BTreeMap;

use predval::Result;
use serde::Serialize;
use serde_json::Value as Json;
use toml_edit::{DocumentMut, Item, TableLike, Value};
use tsify::Tsify;

use super::edit::Edit;
use super::keys::KeyIndex;

/// A config's text, and what it states.
#[derive(Serialize, Tsify)]
pub struct Outline {
    pub text: String,
    /// With dates as text. Null if the text is not TOML, which a check then explains.
    #[tsify(type = "unknown")]
    pub values: Json,
    /// The comment beside each setting that has one, by keys such as `dataset[0].label`.
    #[tsify(type = "Record<string, string>")]
    pub comments: BTreeMap<String, String>,
}

impl Outline {
    /// That of a config once all the `edits` are made.
    pub fn after(mut text: String, edits: &[Edit]) -> Result<Self> {
        for edit in edits {
            text = edit.applied_to(&text)?;
        }

        let document = text.parse::<DocumentMut>();
        Ok(Self {
            values: document.map_or(Json::Null, |it| of_table(it.as_table())),
            comments: KeyIndex::of(&text).comments,
            text,
        })
    }
}

fn of_table(table: &dyn TableLike) -> Json {
    let entries = table.iter().map(|(key, item)| (key, of_item(item)));
    entries.collect()
}

fn of_item(item: &Item) -> Json {
    match item {
        Item::None => Json::Null,
        Item::Value(value) => of_value(value),
        Item::Table(table) => of_table(table),
        Item::ArrayOfTables(tables) => tables.iter().map(|table| of_table(table)).collect(),
    }
}

fn of_value(value: &Value) -> Json {
    match value {
        Value::String(text) => text.value().as_str().into(),
        Value::Integer(number) => (*number.value()).into(),
        Value::Float(number) => (*number.value()).into(),
        Value::Boolean(flag) => (*flag.value()).into(),
        Value::Datetime(date) => date.value().to_string().into(),
        Value::Array(items) => items.iter().map(of_value).collect(),
        Value::InlineTable(table) => of_table(table),
    }
}
