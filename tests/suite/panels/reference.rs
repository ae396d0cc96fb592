//! The shipped rules against the registry's words, which may not be shipped.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use predval::catalogue;
use predval::model::policy::{Entry, PolicyRule, ValueTest};
use predval::model::rule::{Band, Cutoff};

use super::{listed_genes, loaded, printed};
use crate::lab::{Row, read_table};

/// How the registry cites Pejaver et al. 2022.
const PEJAVER: &str = "36413997";

fn specifications() -> BTreeMap<String, Vec<Row>> {
    let folder = std::env::var_os("PREDVAL_REFERENCE").expect("set PREDVAL_REFERENCE");
    let mut specifications: BTreeMap<String, Vec<Row>> = BTreeMap::new();
    for row in read_table(&PathBuf::from(folder).join("data/panel-rules.csv")) {
        let cited = format!("{}, version {}", row["specification"], row["version"]);
        specifications.entry(cited).or_default().push(row);
    }
    specifications
}

fn numbers_in(text: &str) -> Vec<f64> {
    let plain = text.replace("is zero", "is 0").replace(" -0.", " ~0.");
    let words = plain.split(|letter: char| !letter.is_ascii_digit() && !".~".contains(letter));
    let number = |word: &str| word.trim_end_matches('.').replace('~', "-").parse().ok();
    words.filter_map(number).collect()
}

/// Against the words for the entry's own code and strength. Those of a specification with no
/// missense predictor are in one row, of 0 points.
fn assert_is_stated(entry: &Entry, rows: &[Row]) {
    let is_for_entry = |row: &&Row| [&*entry.points.to_string(), "0"].contains(&&*row["points"]);
    let text = &rows.iter().find(is_for_entry).unwrap()["registry_text"];
    let is_by_reference = |rule: Cutoff| {
        let points = entry.points;
        let bands = &catalogue::preset("revel").unwrap().bands;
        text.starts_with("Follow")
            && text.contains(PEJAVER)
            && bands.contains(&Band { points, rule })
    };

    for condition in entry.conditions() {
        if let ValueTest::Score(cutoff) = condition.test {
            let is_stated = numbers_in(text).contains(&cutoff.limit) || is_by_reference(cutoff);
            assert!(is_stated, "{condition:?} is not in: {text}");
        }
    }
}

fn assert_rules_are_stated(rules: &[PolicyRule], rows: &[Row]) {
    let mut levels = BTreeSet::new();
    for rule in rules {
        for range in &rule.residues {
            let is_in = |row: &Row| row["registry_text"].contains(&format!("aa {range}"));
            assert!(rows.iter().all(is_in), "{range}");
        }
        for entry in rule.entries(&[]) {
            assert_is_stated(&entry, rows);
            levels.insert(entry.points.to_string());
        }
    }

    let is_given = |row: &Row| row["points"] == "0" || levels.contains(&row["points"]);
    assert!(rows.iter().all(is_given), "{rules:?}");
}

#[test]
#[ignore = "needs PREDVAL_REFERENCE"]
fn each_specification_has_a_reason_or_else_rules_whose_thresholds_are_in_its_words() {
    let [with_rule, without] = listed_genes();
    let specifications = specifications();
    let mut genes = BTreeSet::new();
    let mut shipped = BTreeSet::new();

    for (cited, rows) in &specifications {
        for gene in rows[0]["genes"].split(' ') {
            genes.insert(gene);
            let text = printed(&[gene]);
            assert!(text.contains(cited), "{cited}");

            if with_rule.iter().any(|known| known == gene) {
                assert_rules_are_stated(&loaded(&[gene]).rules, rows);
                shipped.insert(cited);
            } else {
                assert!(text.contains(&format!("No rule for {gene}")), "{cited}");
            }
        }
    }

    assert_eq!([specifications.len(), shipped.len()], [119, 106]);
    assert_eq!(genes.len(), with_rule.len() + without.len());
}
