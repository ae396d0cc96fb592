//! The codes that `init` finds, and the policy that it proposes.

use std::path::Path;

use predval::model::settings::Plan;
use predval::{Draft, Host, MemoryFiles};

use crate::lab::assert_has;

const CODES: [&str; 4] = ["PS3, PM2, PP3", "PS3; PM3_Strong", "BS1, BP4", "BA1"];

/// Four variants, with the `cells` of each further column.
fn sheet(classes: [&str; 4], columns: &[(&str, [&str; 4])]) -> String {
    let mut rows = vec!["Gene\tProtein\tClassification".to_owned()];
    for (index, (gene, class)) in ["MYH7", "brca1", "RYR1", "CFTR"]
        .iter()
        .zip(classes)
        .enumerate()
    {
        rows.push(format!("{gene}\tp.Ala{}Thr\t{class}", index + 10));
    }
    for (name, cells) in columns {
        for (row, cell) in rows.iter_mut().zip([name].into_iter().chain(cells)) {
            *row += &format!("\t{cell}");
        }
    }
    rows.join("\n")
}

fn classified(columns: &[(&str, [&str; 4])]) -> String {
    sheet(["Pathogenic", "Pathogenic", "Benign", "Benign"], columns)
}

fn scores(name: &str) -> (&str, [&str; 4]) {
    (name, ["0.9", "0.4", "0.6", "0.01"])
}

fn draft(sheets: &[(&str, String)]) -> (MemoryFiles, Draft) {
    let files = MemoryFiles::new();
    for (name, text) in sheets {
        files.insert(name, text.clone());
    }

    let names: Vec<&str> = sheets.iter().map(|(name, _)| *name).collect();
    let draft = predval::draft(Host::new(&files), &names, None, Path::new("")).unwrap();
    (files, draft)
}

fn draft_with(columns: &[(&str, [&str; 4])]) -> Draft {
    let columns = [columns, &[scores("REVEL")]].concat();
    draft(&[("ours.tsv", classified(&columns))]).1
}

fn codes_lines(draft: &Draft) -> Vec<&str> {
    let lines = draft.text.lines().filter(|line| line.contains("codes = "));
    lines
        .map(|line| line.split(" #").next().unwrap().trim())
        .collect()
}

#[track_caller]
fn plan(files: &MemoryFiles, config: &str) -> Plan {
    files.insert("config.toml", config);
    let outcome = predval::check(Host::new(files), Path::new("config.toml"));
    outcome
        .unwrap_or_else(|problems| panic!("{problems}\n{config}"))
        .settings
        .plan
}

/// As the draft's own comment says to.
fn uncommented(config: &str) -> String {
    let (before, rest) = config.split_at(config.find("# [[policy]]").unwrap());
    let (proposal, after) = rest.split_once("\n\n").unwrap();
    let lines: Vec<&str> = proposal.lines().map(|line| &line[1..]).collect();
    format!("{before}{}\n\n{after}", lines.join("\n"))
}

#[test]
fn a_column_of_codes_is_known_by_its_values() {
    let draft = draft_with(&[("Begründung", CODES), ("Codes (Not Met)", CODES)]);
    assert_eq!(codes_lines(&draft), ["codes = \"Begründung\""]);
    assert_eq!(draft.codes, ["Begründung"]);
    assert!(draft.problems.is_empty(), "{}", draft.problems);
}

#[test]
fn a_faulty_cell_is_located_and_does_not_hide_the_column() {
    let draft = draft_with(&[("Why", ["PS3, PM2", "PS3, PM9", "BS1, BP4", "BA1"])]);
    assert_eq!(codes_lines(&draft), ["codes = \"Why\""]);
    assert_has(&draft.problems.to_string(), &["PM9", "line 3"]);
}

#[test]
fn what_only_looks_like_codes_is_left_alone() {
    let samples = ("Sample", ["PS1", "PS2", "PS3", "PS4"]);
    let notes = (
        "Notes",
        ["PS3 and PM2 in doubt", "seen twice", "new", "old"],
    );
    assert!(codes_lines(&draft_with(&[samples, notes])).is_empty());
}

#[test]
fn a_doubtful_column_is_offered_with_a_warning_and_the_draft_still_passes() {
    let prose = [
        "PS3 and PM2 (Li 2019)",
        "PS3 by assay",
        "BS1 in gnomAD",
        "BA1",
    ];
    let pathogenic = ("Pathogenic criteria", ["PS3, PM2", "PS3, PS4", "", ""]);
    for (columns, why) in [
        (&[("VarSome rules", CODES)][..], "a program"),
        (&[("Summary", prose)], "other words"),
        (&[("In silico code", ["PP3", "", "", "BP4"])], "only some"),
        (
            &[pathogenic, ("Benign criteria", ["", "", "BS1", "BA1"])],
            "several",
        ),
    ] {
        let draft = draft_with(columns);
        let offered: Vec<String> = (columns.iter())
            .map(|(name, _)| format!("# codes = \"{name}\""))
            .collect();
        assert_eq!(codes_lines(&draft), offered);
        assert_has(&draft.warnings.concat(), &[columns[0].0, why]);
        assert!(draft.problems.is_empty(), "{}", draft.problems);
    }
}

#[test]
fn a_sheet_of_uncertain_variants_is_a_watch_list_with_its_codes() {
    let codes = ("ACMG", ["PM2, PP3", "PM2", "PM2, BP4", "PM1, PM2"]);
    let (files, draft) = draft(&[
        ("reported.tsv", sheet(["VUS"; 4], &[codes, scores("REVEL")])),
        ("ours.tsv", classified(&[("ACMG", CODES), scores("REVEL")])),
    ]);
    assert_eq!(codes_lines(&draft), ["codes = \"ACMG\""; 2]);

    let plan = plan(&files, &uncommented(&draft.text));
    let are_watched: Vec<bool> = plan.datasets.iter().map(|it| it.watch_list).collect();
    assert_eq!(are_watched, [true, false]);
}

#[test]
fn an_unlabelled_list_is_a_watch_list_unless_it_has_a_new_score() {
    let list = |columns: &[(&str, [&str; 4])]| {
        sheet(["Cardiac"; 4], columns).replace("Classification", "Clinic")
    };
    for (columns, expected) in [
        (&[scores("REVEL")][..], &[false, true][..]),
        (&[scores("REVEL"), scores("AlphaMissense")], &[false]),
    ] {
        let (files, draft) = draft(&[
            ("reported.tsv", list(columns)),
            ("ours.tsv", classified(&[scores("REVEL")])),
        ]);
        assert!(draft.problems.is_empty(), "{}", draft.problems);

        let plan = plan(&files, &draft.text);
        let are_watched: Vec<bool> = plan.datasets.iter().map(|it| it.watch_list).collect();
        assert_eq!(are_watched, expected);
    }
}

#[test]
fn the_proposed_policy_has_no_effect_until_it_is_uncommented_and_then_loads() {
    let words = ("GAVIN", ["Pathogenic", "VOUS", "Benign", "Benign"]);
    for (columns, predictor) in [
        (
            &[scores("SIFT"), scores("REVEL"), scores("am_pathogenicity")][..],
            "REVEL",
        ),
        (
            &[scores("SIFT"), scores("am_pathogenicity")],
            "AlphaMissense",
        ),
        (&[scores("SIFT4G"), scores("SpliceAI")], "SIFT4G"),
        (&[words], "GAVIN"),
    ] {
        let (files, draft) = draft(&[("ours.tsv", classified(columns))]);
        let unedited = plan(&files, &draft.text);
        assert!(unedited.policies.is_empty() && unedited.criteria.is_empty());

        let confirmed = plan(&files, &uncommented(&draft.text));
        assert_eq!(confirmed.policies[0].predictors(), [predictor]);
        assert_eq!(confirmed.criteria.len(), 2);
    }
}

#[test]
fn the_draft_points_to_the_genes_that_have_a_panels_rule() {
    let draft = draft_with(&[]);
    assert_eq!(draft.panel_genes, ["BRCA1", "MYH7"]);
    assert_has(&draft.text, &["predval policy BRCA1 MYH7\n"]);
}
