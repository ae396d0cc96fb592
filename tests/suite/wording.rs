//! The blocks that the code asks for are those that the templates hold. Many are said only for rare
//! data.

use std::collections::BTreeSet;

use crate::lab::*;

/// Blocks whose name the code makes from a stored code. Unit tests say each of those.
const MADE_FROM_CODES: [&str; 9] = [
    "acmg_",
    "reading_kind",
    "reading_mismatch",
    "reading_rule",
    "metric_",
    "call_",
    "label_",
    "undefined_",
    "trivial_",
];
/// The functions whose first argument is a block's name.
const TAKE_A_BLOCK: [&str; 10] = [
    "term(",
    "terms(",
    "say(",
    ".plain(",
    "titled(",
    "with_columns(",
    "Listing::new(",
    "writer.heading(",
    "writer.text(",
    "writer.note(",
];

/// The text of every file under a folder of the project.
fn texts(folder: &str) -> Vec<String> {
    let folder = project(folder);
    let files = Lab::new().files(folder.to_str().unwrap());
    files
        .iter()
        .map(|file| std::fs::read_to_string(folder.join(file)).unwrap())
        .collect()
}

fn blocks() -> Vec<String> {
    let templates = [texts("templates/wording"), texts("templates/fixed")]
        .concat()
        .concat();
    let names = templates
        .split("{% block ")
        .skip(1)
        .filter_map(|rest| rest.split(' ').next());
    names.map(String::from).collect()
}

/// Without white space, so that a call reads the same however it is wrapped.
fn source() -> String {
    texts("src").concat().split_whitespace().collect()
}

#[test]
fn no_two_blocks_share_a_name() {
    let mut seen = BTreeSet::new();
    let twice: Vec<String> = blocks()
        .into_iter()
        .filter(|name| !seen.insert(name.clone()))
        .collect();
    assert_eq!(twice, [""; 0]);
}

#[test]
fn every_block_is_used() {
    let source = source();
    let templates = texts("templates").concat();
    let is_used = |name: &String| {
        let formula = name.strip_prefix("formula_");
        source.contains(&format!("\"{name}\""))
            || formula.is_some_and(|it| templates.contains(&format!("formulas.{it} ")))
            || MADE_FROM_CODES
                .iter()
                .any(|prefix| name.starts_with(prefix))
    };

    let unused: Vec<String> = blocks().into_iter().filter(|name| !is_used(name)).collect();
    assert_eq!(unused, [""; 0]);
}

#[test]
fn every_block_that_is_asked_for_exists() {
    let (source, blocks) = (source(), blocks());
    let mut asked_for = BTreeSet::new();
    for function in TAKE_A_BLOCK {
        let call = format!("{function}\"");
        asked_for.extend(
            source
                .split(call.as_str())
                .skip(1)
                .filter_map(|rest| rest.split('"').next())
                .map(String::from),
        );
    }

    assert!(asked_for.len() > 200, "{}", asked_for.len());
    let missing: Vec<&String> = asked_for
        .iter()
        .filter(|name| !blocks.contains(name))
        .collect();
    assert_eq!(missing, [""; 0]);
}
