//! Marks inside a string, spelt in Unicode's noncharacters.
//!
//! A mark is an opening, what it means, a divider, the words that it covers, and a close.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::targets::LinkTarget;

const START: char = '\u{FDD0}';
const DIVIDER: char = '\u{FDD1}';
const CLOSE: char = '\u{FDD2}';
/// The first of sixteen, each of which spells half a byte.
const ZERO: u32 = 0xFDE0;

/// Reaches no document, so no user's text can pass for a mark. It differs in each process, or in
/// each build for WebAssembly.
static OPENING: LazyLock<String> = LazyLock::new(|| {
    let seal = RandomState::new().hash_one(START).to_le_bytes();
    format!("{START}{}", spelt(&seal[..4]))
});

/// What some words are, beside words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TextMark {
    /// A link to the first of these that the document has.
    Mention(Vec<LinkTarget>),
    /// Room for a sentence that names each of these that the document has.
    Pointer(Vec<LinkTarget>),
    /// A link to an anchor of the document. The two above end as this, or as plain words.
    Link(String),
    /// A formula, in the notation that [`formula`](super::formula) reads.
    Formula(String),
    /// Why a cell lacks a value or its interval. It covers no words, and ends as a sign.
    Reason(String),
    /// The raised letter that ties a cell to a note. It covers no words.
    Sign(String),
}

/// A stretch of text under one mark, or none.
#[derive(Debug, PartialEq)]
pub struct TextRun<'a> {
    /// Its words.
    pub text: &'a str,
    /// `None` for words that are only words.
    pub mark: Option<TextMark>,
}

/// Some words under a mark, in place of any that they had.
pub fn marked(mark: &TextMark, text: &str) -> String {
    let meaning = serde_json::to_vec(mark).expect("a mark holds only strings and lists");
    let (meaning, text) = (spelt(&meaning), plain(text));
    format!("{}{meaning}{DIVIDER}{text}{CLOSE}", *OPENING)
}

/// Whether any of a text is under a mark.
pub fn has_marks(text: &str) -> bool {
    !text.is_ascii() && text.contains(OPENING.as_str())
}

/// Whether marks are spelt with a character, which then takes no room.
pub fn is_unseen(letter: char) -> bool {
    ('\u{FDD0}'..='\u{FDEF}').contains(&letter)
}

/// A text in its stretches. Of a mark that was cut short, only the words are left.
pub fn runs(text: &str) -> Vec<TextRun<'_>> {
    let unmarked = |text| TextRun { text, mark: None };
    let mut parts = text.split(OPENING.as_str());
    let mut runs = Vec::from_iter(parts.next().map(unmarked));

    for part in parts {
        let whole = part.split_once(DIVIDER).and_then(|(meaning, rest)| {
            let (text, after) = rest.split_once(CLOSE)?;
            let mark = serde_json::from_slice(&read(meaning)?).ok();
            Some([TextRun { text, mark }, unmarked(after)])
        });
        match whole {
            Some(both) => runs.extend(both),
            None => runs.extend(part.split(is_unseen).map(unmarked)),
        }
    }
    runs.retain(|run| run.mark.is_some() || !run.text.is_empty());
    runs
}

/// The words alone.
pub fn plain(text: &str) -> String {
    if has_marks(text) {
        runs(text).iter().map(|run| run.text).collect()
    } else {
        text.into()
    }
}

fn spelt(bytes: &[u8]) -> String {
    let halves = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xF]);
    halves
        .filter_map(|half| char::from_u32(ZERO + u32::from(half)))
        .collect()
}

fn read(spelt: &str) -> Option<Vec<u8>> {
    let half = |letter: char| u8::try_from(u32::from(letter).checked_sub(ZERO)?).ok();
    let halves: Vec<u8> = spelt.chars().map(half).collect::<Option<_>>()?;
    let pairs = halves.chunks_exact(2);
    Some(pairs.map(|pair| pair[0] << 4 | pair[1]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link() -> TextMark {
        TextMark::Link("table-É2".into())
    }

    #[test]
    fn a_mark_is_read_back_with_the_words_around_it() {
        let text = format!("see {}.", marked(&link(), "Table 2"));

        let found: Vec<_> = runs(&text)
            .into_iter()
            .map(|it| (it.text, it.mark))
            .collect();

        assert_eq!(
            found,
            [("see ", None), ("Table 2", Some(link())), (".", None)]
        );
        assert_eq!(plain(&text), "see Table 2.");
    }

    #[test]
    fn a_mark_that_was_cut_leaves_its_words() {
        let text = marked(&link(), "Table 2");
        assert_eq!(plain(&text.replace(CLOSE, " and more")), "Table 2 and more");
    }

    #[test]
    fn text_spelt_like_a_mark_is_text() {
        let forged = marked(&link(), "Table 2").replace(OPENING.as_str(), &START.to_string());

        assert!(!has_marks(&forged));
        assert_eq!(plain(&forged), forged);
    }
}
