//! Links the numbers of sections that a laboratory has typed in its own wording.
//!
//! "Section 5" may as well be in one of the laboratory's procedures. It is taken for ours only where
//! the block that it overrides cites that very section, and no other text is named beside it.

use std::collections::BTreeMap;

use super::blocks::{self, BlockSource};
use super::fixed::{term, terms};
use super::rich::plain;

/// A template with those numbers as links, or `None` if it has none. `pairs` has each of its blocks,
/// with the default.
pub fn linked<'a>(
    source: &str,
    pairs: impl Iterator<Item = (&'a BlockSource<'a>, &'a BlockSource<'a>)>,
) -> Option<String> {
    let sections = blocks::sections();
    let mut links: BTreeMap<usize, (usize, &str)> = BTreeMap::new();

    for (block, default) in pairs {
        for (name, link) in &sections {
            if default.body.contains(&format!("{{{{ sections.{name} }}}}")) {
                let number = plain(link);
                for offset in mentions(block.body, &number) {
                    links.insert(block.start + offset, (number.len(), link));
                }
            }
        }
    }

    let mut linked = source.to_owned();
    for (start, (length, link)) in links.iter().rev() {
        linked.replace_range(*start..start + length, link);
    }
    (!links.is_empty()).then_some(linked)
}

/// Where a number follows a word for a section, and nothing around says that it is someone else's.
fn mentions(body: &str, number: &str) -> Vec<usize> {
    let is_ours = |offset: &usize| {
        let (before, after) = (&body[..*offset], &body[offset + number.len()..]);
        follows_noun(before) && ends_there(after) && !names_another_text(after)
    };
    let offsets = body.match_indices(number).map(|(offset, _)| offset);
    offsets.filter(is_ours).collect()
}

/// After a name that has a digit or ends in a capital, as in "SOP-12, section 5", it is that text's.
fn follows_noun(before: &str) -> bool {
    let mut words = before.split_whitespace().rev();
    let noun = words.next().unwrap_or_default().trim_start_matches('(');
    let earlier = words.next().unwrap_or_default().trim_end_matches(',');

    before.ends_with(char::is_whitespace)
        && terms("section_nouns").contains(&noun.to_lowercase().as_str())
        && !earlier.ends_with(|letter: char| letter.is_ascii_digit() || letter.is_uppercase())
}

/// Not so in "section 5.2", "section 51" or "Annex B1".
fn ends_there(after: &str) -> bool {
    let rest = after.strip_prefix(['.', '-', '–']).unwrap_or(after);
    !rest.starts_with(char::is_alphanumeric)
}

fn names_another_text(after: &str) -> bool {
    let words: Vec<&str> = after.split_whitespace().take(3).collect();
    let goes_on = |word: &&str| terms("section_of_words").contains(word);
    words.first().is_some_and(goes_on) && !words[1..].join(" ").starts_with(term("this_report"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_ours_unless_the_text_gives_it_to_another() {
        for ours in [
            "See section 5.",
            "(Section\n5)",
            "section 5 of this report",
            "section 5 has",
        ] {
            assert_eq!(mentions(ours, "5").len(), 1, "{ours}");
        }
        for theirs in [
            "section 5.2",
            "section 51",
            "section 15",
            "subsection 5",
            "table 5",
            "section 5 of GEN-12",
            "GEN-12, section 5",
            "our SOP (section 5)",
        ] {
            assert!(mentions(theirs, "5").is_empty(), "{theirs}");
        }
    }
}
