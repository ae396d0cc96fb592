//! One change to a config.

use predval::Problem;
use serde::Deserialize;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Value};
use tsify::Tsify;

use super::removal;
use super::setting::{KeyStep, Setting};

/// What a form asks of a config.
#[derive(Debug, Deserialize, Tsify)]
#[serde(tag = "action", rename_all = "camelCase")]
pub enum Edit {
    /// Gives a key a value, and makes any table that the way to it lacks.
    Set { path: Vec<KeyStep>, value: Setting },
    /// Adds to a list, and makes the list if there is none.
    Add {
        path: Vec<KeyStep>,
        value: Setting,
        /// The position that it takes. By default, the last.
        #[tsify(optional)]
        at: Option<usize>,
    },
    /// Takes out a key, or an entry of a list, if it is there.
    Remove { path: Vec<KeyStep> },
    /// Adds lines of TOML at the end.
    Extend { text: String },
}

impl Edit {
    /// The text after this change.
    pub fn applied_to(&self, config: &str) -> Result<String, Problem> {
        let mut document: DocumentMut = config.parse().map_err(|_| cannot_edit())?;

        match self {
            Self::Set { path, value } => set(reach(&mut document, path)?, value.to_value()),
            Self::Add { path, value, at } => {
                add(reach(&mut document, path)?, value.to_value(), *at)
            }
            Self::Remove { path } => return removal::without(config, path).ok_or_else(cannot_edit),
            Self::Extend { text } => {
                return Ok(format!("{}\n\n{}", config.trim_end(), text.trim_start()));
            }
        }
        Ok(document.to_string())
    }
}

fn cannot_edit() -> Problem {
    Problem::new("the form cannot make this change").hint("make it in the config's text")
}

/// The item at the end of a path, which is empty if the config lacks it.
fn reach<'a>(document: &'a mut DocumentMut, path: &[KeyStep]) -> Result<&'a mut Item, Problem> {
    let mut item = document.as_item_mut();
    for (depth, step) in path.iter().enumerate() {
        let next = match step {
            KeyStep::Position(position) => item.get_mut(*position),
            KeyStep::Name(name) => {
                if depth == 1 && item.is_none() {
                    *item = toml_edit::table();
                } else if !item.is_table_like() {
                    set(item, InlineTable::new().into());
                }
                tidy(item);
                item.get_mut(name)
            }
        };
        item = next.ok_or_else(cannot_edit)?;
    }
    Ok(item)
}

/// The space before an inline table's closing brace would stay before a new entry's comma.
fn tidy(item: &mut Item) {
    let last = item
        .as_inline_table_mut()
        .and_then(|it| it.iter_mut().last());
    if let Some((_, value)) = last
        && value.decor().suffix().and_then(|it| it.as_str()) == Some(" ")
    {
        let prefix = value.decor().prefix().cloned();
        value.decor_mut().clear();
        value.decor_mut().set_prefix(prefix.unwrap_or_default());
    }
}

/// Keeps the comment beside the old value.
fn set(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    if let Some(array) = value.as_array_mut() {
        spread(array);
    }
    *item = Item::Value(value);
}

/// Gives a line to each table of a list, as problems are told by line.
fn spread(array: &mut Array) {
    let mut tables = array
        .iter_mut()
        .filter(|it| it.is_inline_table())
        .peekable();
    if tables.peek().is_none() {
        return;
    }

    for table in tables {
        let before = table.decor().prefix().and_then(|it| it.as_str());
        if !before.is_some_and(|space| space.contains('\n')) {
            table.decor_mut().set_prefix("\n  ");
        }
    }
    if !array
        .trailing()
        .as_str()
        .is_some_and(|it| it.contains('\n'))
    {
        array.set_trailing("\n");
        array.set_trailing_comma(true);
    }
}

fn add(list: &mut Item, value: Value, at: Option<usize>) {
    if list.is_none() && value.is_inline_table() {
        *list = ArrayOfTables::new().into();
    }

    let within = |length: usize| at.unwrap_or(length).min(length);
    match (list, value) {
        (Item::ArrayOfTables(tables), Value::InlineTable(table)) => {
            tables.insert(within(tables.len()), table.into_table());
        }
        (Item::Value(Value::Array(array)), value) => {
            array.insert(within(array.len()), value);
            spread(array);
        }
        (other, value) => set(other, Array::from_iter([value]).into()),
    }
}
