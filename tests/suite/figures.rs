//! The figures: what they draw, the sentences that go with them, and the values of their marks.

use crate::lab::*;

/// `predval cost` on a table, at some prevalences.
fn cost(table: &str, prevalences: &[String]) -> (Lab, Outcome) {
    let lab = Lab::new();
    lab.write("figures.csv", table);
    let mut arguments = vec!["cost", "figures.csv", "--out", "out", "--format", "html"];
    arguments.extend(prevalences.iter().flat_map(|it| ["--prevalence", it]));
    let outcome = lab.predval(&arguments);
    (lab, outcome)
}

/// With these cells for AUC and MCC. A costs less than B while 0.1 + 0.1c < 0.3 − 0.2c, which is
/// two thirds of the space.
fn rivals(of_a: &str, of_b: &str) -> (Lab, Outcome) {
    let rows = format!("A,0.9,0.8,{of_a}\nB,0.7,0.9,{of_b}\n");
    cost(
        &format!("name,sensitivity,specificity,auc,mcc\n{rows}"),
        &[],
    )
}

/// Every part of the figures of one name.
fn drawn(lab: &Lab, name: &str) -> String {
    let mut files = lab.files("out/figures");
    files.retain(|file| file.contains(name));
    let texts = files
        .iter()
        .map(|it| lab.text(&format!("out/figures/{it}")));
    texts.collect()
}

#[test]
fn the_report_says_whether_the_usual_rankings_pick_the_largest_share() {
    for (of_a, of_b, sentences) in [
        (
            "0.9,0.5",
            "0.8,0.6",
            "Ranking by AUC also picks A. \
             Ranking by MCC would pick B instead, whose share is 33.3%.",
        ),
        (
            "0.9,0.7",
            "90%,−0.2",
            "Ranking by AUC cannot separate A and B. Ranking by MCC also picks A.",
        ),
        // One AUC ranks nothing. The MCCs are computed: 0.704 and 0.612.
        (",", "0.8,", "Ranking by MCC also picks A."),
    ] {
        let (lab, outcome) = rivals(of_a, of_b);
        outcome.exits(0);
        let expected = format!("A has the largest share (66.7%). {sentences}");
        assert_has(&lab.words("out/report.html"), &[&expected]);
    }
}

#[test]
fn a_ranking_that_cannot_rate_the_leader_says_so() {
    let table = "name,sensitivity,specificity,auc\nA,0.9,0.9,\nB,0.8,0.8,0.9\nC,0.7,0.7,0.8\n";
    let (lab, _) = cost(table, &[]);
    assert_has(
        &lab.words("out/report.html"),
        &["would pick B instead, which has no share; A has no AUC."],
    );
}

#[test]
fn auc_and_mcc_are_tabulated_and_stored_only_when_given() {
    let (lab, _) = rivals("0.91,", ",-0.25");
    assert_eq!(
        lines(&lab.table("cost"), "classifier auc mcc")[..2],
        ["A 0.91 ", "B  -0.25"]
    );
    assert_has(&drawn(&lab, "cost-ranking"), &[">0.910<", ">−0.250<"]);
    lab.predval(&["verify", "out"]).exits(0);

    let (empty, _) = rivals(",", "NA,");
    let (absent, _) = cost("name,sensitivity,specificity\nA,0.9,0.8\nB,0.7,0.9\n", &[]);
    for file in ["out/record/published.json", "out/results.json"] {
        assert_eq!(empty.text(file), absent.text(file));
    }
    assert!(!absent.text("out/record/published.json").contains("auc"));
}

#[test]
fn an_impossible_auc_or_mcc_is_refused() {
    let (_, outcome) = rivals("1.2,0.5", "0.8,-1.5");
    outcome.exits(1).says(&[
        "the auc",
        "is not a number from 0 to 1",
        "the mcc",
        "is not a number from -1 to 1",
    ]);
}

#[test]
fn each_prevalence_has_a_triangle_unless_there_are_too_many() {
    let table = "name,sensitivity,specificity,coverage\nA,0.9,0.8,0.9\nB,0.7,0.9,1\n";
    let titles = |lab: &Lab| drawn(lab, "triangle").matches(", prevalence ").count();

    let (few, _) = cost(table, &["0.5", "0.001", "0.9"].map(String::from));
    assert_eq!(titles(&few), 3);
    assert!(
        !few.words("out/report.html")
            .contains("prevalences are drawn")
    );

    let mut prevalences = vec!["0.333".to_owned()];
    prevalences.extend((1..100).map(|percent| format!("0.{percent:02}")));
    let (many, _) = cost(table, &prevalences);
    assert_eq!(titles(&many), 6);
    assert_has(&drawn(&many, "triangle"), &["e 1%<", "e 33.3%<", "e 99%<"]);
    assert_has(
        &many.words("out/report.html"),
        &["6 of the 100 prevalences"],
    );
}

/// The manual's example. By hand, A's region is the triangle from the origin to (0.8476, 0) and
/// (0.4002, 0.4002).
#[test]
fn a_pair_loses_most_of_the_space_once_its_missing_calls_are_priced() {
    let table = "name,sensitivity,specificity,coverage\n\
                 A,0.90,0.85,1\nB,0.85,0.90,1\nA and B agree,0.957,0.957,0.82\n";
    let (lab, outcome) = cost(table, &[]);
    let printed = outcome.exits(0).stdout;

    let shares = lab.table("cost");
    let of_pair = |model| {
        let row = find(
            &shares,
            &[("model", model), ("classifier", "A and B agree")],
        );
        number(row, "share")
    };
    assert_eq!(of_pair("misc"), 1.0);
    assert!((of_pair("misc_noa") - 0.3215).abs() < 1e-4);

    for text in [printed, drawn(&lab, "cost")] {
        assert_has(&text, &["errors only", "errors and missing calls"]);
        assert!(!text.contains("misc") && !text.contains("c0"));
    }
}

#[test]
fn data_that_is_not_stated_is_drawn_apart_from_data_that_is_not_used() {
    let more = "[[predictor]]\npreset = 'revel'\nname = 'REVEL'\ncolumn = 'score'\n\
                [[predictor]]\npreset = 'sift'\nname = 'Our SIFT'\ncolumn = 'score'";
    let data = cohort(&[(5, "P", "0.9"), (5, "B", "0.1")]);
    let lab = Lab::with(&config("variant = ['id']", more), &data);
    lab.run().exits(0);

    assert_has(&drawn(&lab, "sources"), &["Our SIFT*", "FATHMM", ">?<"]);
    assert_has(
        &lab.text("out/report.html"),
        &[
            "REVEL\nConservation: Used",
            "REVEL\nFunctional (nucleotide): Not used",
            "REVEL\nGenetic variation: Not stated",
        ],
    );

    let unknown = Lab::with(&config("variant = ['id']", ""), data);
    unknown.run().exits(0);
    assert_eq!(drawn(&unknown, "sources"), "");
}

#[test]
fn a_curve_counts_the_variants_that_it_rests_on_and_knows_its_thresholds() {
    let groups = [
        (3, "P", "0.1"),
        (1, "P", "0.6"),
        (5, "P", ""),
        (2, "B", "0.4"),
    ];
    let text = config("variant = ['id']", "").replace(">= 0.5", "<= 0.5");
    let lab = Lab::with(&text, cohort(&groups));
    lab.run().exits(0);

    assert_eq!(
        lines(&lab.table("curves"), "sensitivity specificity threshold"),
        ["0 1 ", "0.75 1 0.1", "0.75 0 0.4", "1 0 0.6"]
    );
    assert_has(&drawn(&lab, "roc"), &["4 pathogenic, 2 benign"]);
    assert_has(&lab.text("out/report.html"), &["≤\u{a0}0.100|0.750 (3/4)"]);
    assert!(!drawn(&lab, "").contains("data-marks"));
}

#[test]
#[ignore = "needs Chromium, axe-core, and Playwright for Python"]
fn marks_give_the_values_that_the_tables_hold() {
    let lab = crate::example::demo("html");
    let html = |arguments: &[&str]| lab.predval(&[arguments, &["--format", "html"]].concat());
    html(&["run", "demo/examples/next-release.toml", "--out", "next"]).exits(0);
    html(&["compare", "out", "next", "--out", "review"]).exits(0);

    let name = r#"'<img src=x onerror="alert(1)">|;&amp;'"#;
    lab.write(
        "config.toml",
        config("variant = ['id']", "").replace("'T'", name),
    );
    lab.write("data.csv", cohort(&[(5, "P", "0.9"), (5, "B", "0.1")]));
    lab.run_into("awkward").exits(0);

    let mut python = lab.command("python3");
    python
        .arg("-B")
        .arg(project("tests/suite/browser/values.py"));
    Outcome::from(python.args(["out", "review", "awkward"]).output().unwrap())
        .exits(0)
        .prints(&["All checks pass"]);
}
