//! The laboratory's own columns go into every list of variants, and nowhere else.

use calamine::{Data, Reader};

use crate::lab::*;

/// T calls `v2` wrongly, and `v5` is left out for having no class. Two patients have `v1`.
const DATA: &str = "id,class,score,Lab ID,label
v1,P,0.9,LAB-9,
v1,P,0.9,LAB-1,
v2,P,0.2,LAB-2,\"=a, \"\"b\"\"\nc\"
v3,B,0.1,007,
v4,B,0.2,,
v5,VUS,0.3,LAB-5,
";

fn showing(columns: &str) -> Lab {
    let dataset = format!("variant = ['id']\nshow = [{columns}]");
    Lab::with(&config(&dataset, ""), DATA)
}

fn header(lab: &Lab, table: &str) -> String {
    let text = lab.text(&format!("out/tables/{table}.csv"));
    text.lines().next().unwrap().into()
}

/// Each variant of a table, with its cell in one column.
fn cells(lab: &Lab, table: &str, column: &str) -> Vec<String> {
    let rows = lab.table(table);
    rows.iter()
        .map(|row| format!("{}={}", row["variant"], row[column]))
        .collect()
}

/// Runs the config into "new", after changing two calls and swapping `v2` for `v6`.
fn compare_with_next_release(lab: &Lab) {
    lab.replace("data.csv", "v3,B,0.1", "v3,B,0.8");
    lab.replace("data.csv", "v5,VUS,0.3", "v5,VUS,0.7");
    lab.replace("data.csv", "v2,P,0.2,LAB-2", "v6,P,0.6,LAB-6");
    lab.run_into("new").exits(0);

    lab.predval(&["compare", "old", "new", "--out", "out", "--format", "html"])
        .exits(0);
    lab.predval(&["verify", "out"]).exits(0);
}

#[test]
fn they_end_the_table_of_variants_and_its_sheet_as_text() {
    let lab = showing("'Lab ID', 'label'");
    lab.run().exits(0);

    assert!(header(&lab, "variants").ends_with("T_call,Lab ID,label_shown"));
    assert_eq!(
        cells(&lab, "variants", "Lab ID"),
        ["v1=LAB-1; LAB-9", "v2=LAB-2", "v3=007", "v4=", "v5=LAB-5"]
    );
    let row = &lab.table("variants")[1];
    assert_eq!(row["label"], "pathogenic");
    assert!(row["label_shown"].starts_with("'=a, \"b\""));

    let mut book = calamine::open_workbook_auto(lab.path("out/tables.xlsx")).unwrap();
    let sheet = book.worksheet_range("variants").unwrap();
    assert_eq!(sheet[(3, 6)], Data::String("007".into()));
    lab.predval(&["verify", "out"]).exits(0);
}

#[test]
fn the_report_lists_them_and_the_summary_does_not() {
    let lab = showing("'Lab ID'");
    lab.run().exits(0);
    lab.predval(&["render", "out", "--out", "again", "--format", "html"])
        .exits(0);

    for report in ["out/report.html", "again/report.html"] {
        assert_has(
            &lab.words(report),
            &["Score Lab ID", "benign 0.200 LAB-2", "or benign LAB-5"],
        );
    }
    let summary = lab.text("out/summary.html");
    assert!(!summary.contains("LAB-") && !summary.contains("Lab ID"));
}

#[test]
fn they_change_no_number_and_no_fingerprint() {
    let results = |columns| {
        let lab = showing(columns);
        lab.run().exits(0);
        let mut results: serde_json::Value =
            serde_json::from_str(&lab.text("out/results.json")).unwrap();
        results["datasets"][0]["show"].take();
        results
    };

    assert_eq!(results("'Lab ID', 'label'"), results(""));
}

#[test]
fn each_dataset_fills_its_own_and_an_unmatched_variant_has_them() {
    let second = "[[dataset]]\nname = 'e'\npath = 'own.csv'\nlabel = 'class'\nvariant = ['id']
                  show = ['Family', 'Lab ID']\njoin = [{ path = 'scores.csv' }]";
    let lab = Lab::with(&config("variant = ['id']\nshow = ['Lab ID']", second), DATA);
    lab.write(
        "own.csv",
        "id,class,Family,Lab ID\nw1,P,F1,L1\nw2,B,F2,L2\nw3,B,F3,L3\n",
    )
    .write("scores.csv", "id,score\nw1,0.9\nw2,0.1\n");
    lab.run().exits(0);

    assert!(header(&lab, "variants").ends_with(",Lab ID,Family"));
    assert_eq!(cells(&lab, "variants", "Family")[4..6], ["v5=", "w1=F1"]);
    assert!(header(&lab, "unmatched").ends_with(",Lab ID,Family"));
    assert_eq!(cells(&lab, "unmatched", "Lab ID"), ["w3=L3"]);
}

#[test]
fn a_comparison_has_them_in_its_tables_and_lists() {
    let lab = showing("'Lab ID'");
    lab.run_into("old").exits(0);
    compare_with_next_release(&lab);

    assert_eq!(cells(&lab, "changes", "Lab ID"), ["v3=007", "v5=LAB-5"]);
    assert_eq!(
        cells(&lab, "cohort_changes", "Lab ID"),
        ["v2=LAB-2", "v6=LAB-6"]
    );
    assert_has(
        &lab.words("out/report.html"),
        &["0.800 007", "0.700 LAB-5", "LAB-2", "LAB-6"],
    );
    assert!(!lab.text("out/summary.html").contains("LAB-"));
}

#[test]
fn a_baseline_without_them_still_gives_a_look_back_list_with_them() {
    let lab = showing("");
    lab.run_into("old").exits(0);
    lab.replace("config.toml", "show = []", "show = ['Lab ID']");
    compare_with_next_release(&lab);

    assert_eq!(cells(&lab, "changes", "Lab ID"), ["v3=007", "v5=LAB-5"]);
    assert_eq!(cells(&lab, "cohort_changes", "Lab ID"), ["v2=", "v6=LAB-6"]);
    assert!(lab.table("setting_changes").is_empty());
}

#[test]
fn many_share_one_column_of_a_document_and_long_cells_are_cut() {
    let names: Vec<String> = (1..=12).map(|number| format!("c{number}")).collect();
    let long = "x".repeat(500);
    let own_cells = format!("{long},{}", names[1..].join("v,") + "v");
    let data = format!(
        "class,score,{}\nP,0.1,{own_cells}\nB,0.1,{own_cells}\n",
        names.join(",")
    );
    let lab = Lab::with(&config(&format!("show = {names:?}"), ""), data);
    lab.run().exits(0);

    let cut = format!("c1: {}… · c2: c2v", &long[..100]);
    assert_has(&lab.words("out/report.html"), &[&cut, "c10: c10v · 2 more"]);
    assert_eq!(lab.table("variants")[0]["c1"], long);
}

mod whole_lists {
    use super::*;

    /// So many benign variants are called wrongly, and each has a note of so many characters.
    fn with_wrong_calls(count: usize, note_length: usize, rest: &str) -> Lab {
        let note = "n".repeat(note_length);
        let mut data = String::from("id,class,score,note\nright,P,0.9,\n");
        data.extend((1..=count).map(|id| format!("wrong{id}x,B,0.8,{note}\n")));

        let lab = Lab::with(&config("variant = ['id']\nshow = ['note']", rest), data);
        lab.run();
        lab
    }

    /// Predictors like T, each with a criterion.
    fn in_question(names: &[&str]) -> String {
        let settings = |name: &&str| {
            format!(
                "[[predictor]]\nname = '{name}'\ncolumn = 'score'\npathogenic = '>= 0.6'\n\
                 [[criterion]]\ndataset = 'd'\nclassifier = '{name}'\nmetric = 'coverage'\n\
                 at_least = 0.1\n"
            )
        };
        names.iter().map(settings).collect()
    }

    #[test]
    fn a_list_is_whole_up_to_twenty_thousand_rows_and_then_says_that_it_is_cut() {
        let words = with_wrong_calls(20_000, 1, "").words("out/report.html");
        assert_has(&words, &["wrong1x", "wrong20000x"]);
        assert!(!words.contains("rows are shown"));

        let words = with_wrong_calls(20_001, 1, "").words("out/report.html");
        assert_has(&words, &["8 of 20,001 rows are shown"]);
        assert_eq!(words.matches("x – benign pathogenic").count(), 8);
    }

    #[test]
    fn every_classifier_in_question_has_a_list() {
        let names = ["A", "B", "C", "D", "E"];
        let words = with_wrong_calls(30, 1, &in_question(&names)).words("out/report.html");
        assert_eq!(words.matches("wrong30x").count(), names.len());
        assert_has(&words, &["Variants of d that E calls wrongly"]);
    }

    #[test]
    fn lists_that_would_make_the_file_too_large_are_cut_and_say_so() {
        let lab = with_wrong_calls(19_000, 60, &in_question(&["A", "B"]));
        assert!(lab.bytes("out/report.html").len() < 5_000_000);

        let words = lab.words("out/report.html");
        assert_eq!(words.matches("wrong19000x").count(), 1);
        assert_eq!(words.matches("8 of 19,000 rows are shown").count(), 1);
    }

    #[test]
    #[ignore = "needs pdftotext"]
    fn the_pdf_keeps_its_short_list_and_says_so() {
        let lab = with_wrong_calls(30, 1, "");
        lab.predval(&["run", "--out", "both"]).exits(0);

        let text = lab
            .command("pdftotext")
            .args(["both/report.pdf", "-"])
            .output();
        let text = Outcome::from(text.unwrap()).stdout.replace('\n', " ");
        assert_has(&text, &["8 of 30 rows"]);
        assert!(!text.contains("wrong30x") && lab.words("both/report.html").contains("wrong30x"));
    }

    #[test]
    fn a_look_back_list_is_whole_where_the_pdf_has_only_its_start() {
        let lab = with_wrong_calls(1_200, 1, "");
        lab.write("data.csv", lab.text("data.csv").replace("0.8", "0.1"));
        lab.run_into("new").exits(0);
        lab.predval(&[
            "compare", "out", "new", "--out", "review", "--format", "html",
        ]);

        let words = lab.words("review/report.html");
        assert!((1..=1_200).all(|id| words.contains(&format!("wrong{id}x"))));
        assert!(!words.contains("rows are shown"));
    }
}
