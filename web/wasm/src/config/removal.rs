//! Takes a setting out of a config, with its own comments and no others.
//!
//! To `toml_edit`, all the comments above a line belong to it, though they may head a whole section
//! or end the table before. So whole lines are cut from the text instead.

use std::ops::Range;

use toml_edit::{Document, DocumentMut, Item, Table};

use super::setting::KeyStep;

/// The config without what is at `path`. `None` if it is not TOML.
pub fn without(config: &str, path: &[KeyStep]) -> Option<String> {
    let document = Document::parse(config).ok()?;
    let (last, above) = path.split_last()?;
    let (Some(parent), Some(item)) = (find(&document, above), find(&document, path)) else {
        return Some(config.into());
    };

    let is_inline = parent.is_value();
    let is_last_key = parent.as_inline_table().is_some_and(|it| it.len() == 1);
    if is_last_key && matches!(above.last(), Some(KeyStep::Name(_))) {
        without(config, above)
    } else if is_inline {
        without_inline(config, above, last)
    } else {
        Some(without_lines(config, extents(config, item)))
    }
}

fn find<'a>(document: &'a Document<&str>, path: &[KeyStep]) -> Option<&'a Item> {
    let step_into = |item: &'a Item, step: &KeyStep| match step {
        KeyStep::Position(position) => item.get(*position),
        KeyStep::Name(name) => item.get(name),
    };
    path.iter().try_fold(document.as_item(), step_into)
}

fn without_inline(config: &str, above: &[KeyStep], last: &KeyStep) -> Option<String> {
    let mut document: DocumentMut = config.parse().ok()?;
    let parent = above
        .iter()
        .try_fold(document.as_item_mut(), |item, step| match step {
            KeyStep::Position(position) => item.get_mut(*position),
            KeyStep::Name(name) => item.get_mut(name),
        })?;

    match last {
        KeyStep::Position(position) => _ = parent.as_array_mut()?.remove(*position),
        KeyStep::Name(name) => _ = parent.as_inline_table_mut()?.remove(name),
    }
    Some(document.to_string())
}

/// The stretches of text that state an item.
fn extents(config: &str, item: &Item) -> Vec<Range<usize>> {
    match item {
        Item::None => Vec::new(),
        Item::Value(value) => Vec::from_iter(value.span()),
        Item::Table(table) => table_extents(config, table),
        Item::ArrayOfTables(tables) => {
            let of_each = tables.iter().map(|table| table_extents(config, table));
            of_each.flatten().collect()
        }
    }
}

/// From the comments that touch its header to its last value, and then the tables within it.
fn table_extents(config: &str, table: &Table) -> Vec<Range<usize>> {
    let items = table.iter().map(|(_, item)| item);
    let mut all: Vec<Range<usize>> = items.flat_map(|item| extents(config, item)).collect();

    if let Some(header) = table.span().filter(|_| !table.is_implicit()) {
        let values = table.get_values().into_iter();
        let ends = values.filter_map(|(_, value)| Some(value.span()?.end));
        all.push(heading_start(config, header.start)..ends.max().unwrap_or(header.end));
    }
    all
}

/// Takes in the comments just above a header, and one blank line above them.
fn heading_start(config: &str, header: usize) -> usize {
    let mut start = line_start(config, header);
    for line in config[..start].split_inclusive('\n').rev() {
        if line.trim().is_empty() {
            return start - line.len();
        } else if line.trim_start().starts_with('#') {
            start -= line.len();
        } else {
            break;
        }
    }

    // With no blank line above them, they may as well be about the table before.
    line_start(config, header)
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |end| end + 1)
}

/// The text without any line that one of the `extents` touches.
fn without_lines(text: &str, extents: Vec<Range<usize>>) -> String {
    let mut kept = String::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let end = start + line.len();
        if !extents.iter().any(|it| it.start < end && start < it.end) {
            kept += line;
        }
        start = end;
    }
    kept
}
