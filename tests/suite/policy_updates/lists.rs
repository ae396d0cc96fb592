//! The lists of variants in the report.

use super::*;

#[test]
fn a_policys_row_shows_the_score_that_moved() {
    let lab = baseline(SOP);
    lab.replace("reported.csv", "0.5,0.1", "0.5,0.3");
    compare(&lab, &[]).exits(0);

    assert_eq!(
        lines(
            &rows_with(&lab, "changes", "classifier", "SOP"),
            "old_inputs new_inputs"
        ),
        ["REVEL=0.5; Splice=0.1 REVEL=0.5; Splice=0.3"]
    );
    let words = lab.words("out/report.html");
    assert_has(&words, &["6 points (PP3 +1) · Splice: 0.3", "also Splice"]);
    assert!(!words.contains("REVEL: 0.5"));
}

#[test]
fn a_watch_list_is_whole_with_class_before_evidence_before_call() {
    let lab = baseline(SOP);
    let many = |score: &str| -> String {
        let row = |i| format!("w{i},W-{i}.,G1,VUS,PM2_Supporting,{score},0\n");
        (0..400).map(row).collect()
    };
    lab.write("reported.csv", REPORTED.to_owned() + &many("0.4"));
    rebase(&lab);
    lab.write("reported.csv", REPORTED.to_owned() + &many("0.8"));
    rescore(&lab, "rises", "0.8");
    rescore(&lab, "capped", "0.4");
    compare(&lab, &[])
        .exits(0)
        .prints(&["803, in 402 variants"]);

    assert_has(
        &page_one(&lab),
        &["On the watch list reported, 402 of 409 variants changed."],
    );
    let words = lab.words("out/report.html");
    let (_, list) = words
        .split_once("The watch list reported: the 402 of")
        .unwrap();
    assert!((0..400).all(|i| list.matches(&format!("W-{i}.")).count() == 1));

    let places = ["L-1", "W-0.", "W-399.", "L-5"].map(|id| list.find(id).unwrap());
    assert!(places.is_sorted(), "{places:?}");
}

#[test]
fn a_new_gene_is_a_change_though_scores_and_rules_are_not() {
    let lab = baseline(&format!("{MARGINS}{SOP}"));
    lab.replace("data.csv", "P100,G1", "P100,G2");
    compare(&lab, &[]).exits(0);

    assert_has(&page_one(&lab), &["another gene or residue"]);
    let differences = rows_with(&lab, "differences", "classifier", "SOP");
    assert!(differences.iter().all(|row| row["verdict"] != "unchanged"));
}

#[test]
fn a_list_too_long_to_print_is_counted_with_the_file_that_holds_it() {
    for (count, is_cut) in [(1_000, false), (1_001, true)] {
        let lab = baseline(SOP);
        let data = lab.text("data.csv");
        let with_many = |score: &str| {
            let rows = (0..count).map(|i| format!("u{i},G1,VUS,{score},0\n"));
            data.clone() + &rows.collect::<String>()
        };
        lab.write("data.csv", with_many("0.7"));
        rebase(&lab);
        lab.write("data.csv", with_many("0.8"));
        compare(&lab, &[]).exits(0);

        assert_eq!(
            page_one(&lab).contains("changes.csv lists them all"),
            is_cut
        );
        assert_has(&lab.words("out/report.html"), &["u999"]);
    }
}

#[test]
fn a_variant_that_the_new_run_filters_out_is_not_named() {
    let lab = baseline(SOP);
    rescore(&lab, "rises", "0.8");
    let filter = "show = ['Lab ID']\n[[dataset.filter]]\ncolumn = 'Lab ID'\ndrop = ['L-1']";
    lab.replace("config.toml", "show = ['Lab ID']", filter);
    compare(&lab, &[])
        .exits(0)
        .prints(&["No variant to review among those checked"]);
    assert!(!lab.text("out/report.html").contains("L-1"));
}
