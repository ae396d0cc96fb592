//! The laboratory's own words, fitted into a sentence or a cell.

use serde_json::json;

use crate::report::fixed::{say, term};
use crate::report::rich::plain;

/// What stands for a field that the config leaves out.
pub fn not_stated() -> &'static str {
    term("not_stated")
}

/// A field of the config, or that it is not stated.
pub fn stated(field: &Option<impl ToString>) -> String {
    field
        .as_ref()
        .map_or_else(|| not_stated().into(), ToString::to_string)
}

/// With a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// "a, b and c", or after `most` items, "a, b and 5 more".
pub fn listed<T: AsRef<str>>(items: &[T], most: usize) -> String {
    // "1 more" would take as much room as the item.
    let shown = if items.len() <= most.saturating_add(1) {
        items.len()
    } else {
        most
    };
    let mut parts: Vec<String> = items[..shown]
        .iter()
        .map(|item| item.as_ref().into())
        .collect();
    if shown < items.len() {
        parts.push(say("list_more", json!({"more": items.len() - shown})));
    }

    match parts.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {} {last}", rest.join(", "), term("list_and"))
        }
        _ => parts.concat(),
    }
}

/// On one line, and cut to about `most` characters.
pub fn brief(text: &str, most: usize) -> String {
    /// A shorter text is a name, which has no room to lose a whole word.
    const SENTENCE: usize = 60;
    const LONGEST_WORD: usize = 20;

    let text = plain(text).split_whitespace().collect::<Vec<_>>().join(" ");
    let Some((end, _)) = text.char_indices().nth(most) else {
        return text;
    };

    let kept = match text[..end].rsplit_once(' ') {
        Some((whole_words, broken)) if most > SENTENCE && broken.len() < LONGEST_WORD => {
            whole_words
        }
        _ => &text[..end],
    };
    format!("{kept}…")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_cut_only_where_that_saves_room() {
        let letters = ["a", "b", "c", "d"];
        let lists = [0, 1, 3, 4].map(|count| listed(&letters[..count], 2));
        assert_eq!(lists, ["", "a", "a, b and c", "a, b and 2 more"]);
    }
}
