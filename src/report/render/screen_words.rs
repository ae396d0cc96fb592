//! The words of the controls that the HTML's scripts build.

use std::collections::BTreeMap;

use crate::report::fixed::term;

const BLOCKS: &[&str] = &[
    "screen_skip",
    "screen_to_contents",
    "screen_search",
    "screen_search_in",
    "screen_this_table",
    "screen_copy",
    "screen_save",
    "screen_unsort",
    "screen_sort_hint",
    "screen_previous",
    "screen_next",
    "screen_rows",
    "screen_page",
    "screen_found",
    "screen_copied",
    "screen_not_copied",
    "screen_lower",
    "screen_upper",
    "screen_part",
    "screen_note",
    "screen_finder",
    "screen_score",
    "screen_score_of",
    "screen_gene",
    "screen_residue",
    "screen_needs_gene",
    "screen_needs_one_gene",
    "screen_near_gene",
    "screen_needs_residue",
    "screen_needs_score",
    "screen_bad_score",
    "screen_out_of_range",
    "screen_other_gene",
    "screen_uncovered",
    "screen_gives_none",
    "screen_needs_more",
    "screen_read_table",
    "screen_ask",
    "screen_row_found",
];

/// Each block's text, by its name.
pub fn as_json() -> String {
    let words: BTreeMap<&str, &str> = BLOCKS.iter().map(|name| (*name, term(name))).collect();
    serde_json::json!(words).to_string()
}
