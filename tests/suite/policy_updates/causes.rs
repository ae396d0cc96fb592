//! What a re-evaluation says of labels that are set aside, of new settings for classes, and of the
//! classes that were reported.

use super::*;

const SUMMARY: &str = "[summary]\ndataset = 'd'\nclassifier = 'SOP'\n";

/// The reported variants are tested too, so "falls", which needs its PP3, is set aside. "mild" is
/// likely benign by −2 points, or by −1 without its BP4.
fn with_reported_tested() -> Lab {
    let lab = baseline(&format!("{SUMMARY}{SOP}"));
    lab.replace("config.toml", "watch_list = true", "");
    let more = "mild,L-10,G1,LB,BP1 BP4,0.2,0\nsure,L-11,G1,B,BA1,0.1,0\n";
    lab.write("reported.csv", format!("{REPORTED}{more}"));
    rebase(&lab);
    lab
}

fn classify_by(lab: &Lab, settings: &str) {
    let config = lab.text("config.toml");
    lab.write(
        "config.toml",
        format!("{config}[classification]\n{settings}"),
    );
}

fn summary(lab: &Lab) -> String {
    lab.words("out/summary.html")
}

#[test]
fn a_label_that_is_set_aside_is_not_called_uncertain() {
    let lab = with_reported_tested();
    rescore(&lab, "falls", "0.5");
    rescore(&lab, "rises", "0.8");
    compare(&lab, &[]).exits(0);

    assert_has(
        &summary(&lab),
        &["for 2 variants", "including 1 of uncertain"],
    );
    assert_has(&page_one(&lab), &["1 of them unlabelled"]);
    assert_eq!(
        lines(
            &rows_with(&lab, "changes", "classifier", "SOP"),
            "variant label stated_label"
        ),
        ["falls unlabelled pathogenic", "rises unlabelled unlabelled"]
    );
}

#[test]
fn a_list_without_labels_is_uncertain_only_where_its_codes_are() {
    let lab = baseline(&format!("{SUMMARY}{SOP}"));
    lab.replace("reported.csv", "LP,PS3 PP1", ",PS3 PP1");
    lab.replace("reported.csv", "VUS,PS3 PP3", ",PS3 PP3");
    rescore(&lab, "falls", "0.5");
    rescore(&lab, "rises", "0.8");
    compare(&lab, &[]).exits(0);

    assert_has(
        &summary(&lab),
        &["for 2 variants", "including 1 of uncertain"],
    );
}

#[test]
fn a_label_that_is_newly_set_aside_is_not_called_relabelled() {
    let lab = with_reported_tested();
    classify_by(&lab, "likely_benign = -2");
    compare(&lab, &[]).prints(&["0 relabelled, 1 set aside in one run only"]);

    let page = page_one(&lab);
    assert_has(
        &page,
        &[
            "1 unchanged label is newly set aside",
            "total of −2 in place of −1",
        ],
    );
    assert!(!page.contains("relabelled"));
    let changes = || {
        lines(
            &lab.table("cohort_changes"),
            "variant change old_label new_label",
        )
    };
    assert_eq!(changes(), ["mild set_aside benign benign"]);

    std::fs::remove_dir_all(lab.path("out")).unwrap();
    lab.predval(&["compare", "new", "old", "--out", "out", "--format", "html"]);
    assert_eq!(changes(), ["mild restored benign benign"]);
}

#[test]
fn new_settings_for_classes_are_named_as_the_cause() {
    // Beside PM1 and PP1, the 4 points of "capped" give a total of 5 under the cap, and 7 in full.
    for (score, cause) in [
        ("0.7", "alone cause this."),
        ("0.8", "alone cause 1 change of class, 1 of them to review."),
    ] {
        let lab = baseline(&format!("{SUMMARY}{SOP}"));
        lab.replace("reported.csv", "PM1 PM2 PP1,0.5", "PM1 PP1,0.95");
        rebase(&lab);
        classify_by(&lab, "pm1_cap = false");
        rescore(&lab, "rises", score);
        compare(&lab, &[]).exits(0);

        for text in [page_one(&lab), summary(&lab)] {
            assert_has(&text, &["PP3 and PM1 together are no longer capped", cause]);
        }
    }
}

#[test]
fn a_change_back_to_the_reported_class_is_counted_and_shown() {
    let lab = baseline(&format!("{SUMMARY}{SOP}"));
    rescore(&lab, "rises", "0.8");
    rebase(&lab);
    rescore(&lab, "rises", "0.7");
    rescore(&lab, "falls", "0.5");
    compare(&lab, &[]).exits(0);

    for text in [page_one(&lab), summary(&lab)] {
        assert_has(
            &text,
            &["Of the 2 to review, 1 would end in the class that was reported"],
        );
        assert!(!text.contains("settings for classes"));
    }
    assert_has(
        &lab.words("out/report.html"),
        &["Reported, by its codes", "as some expert panels give BP1"],
    );

    let mut rows = lines(
        &lab.table("reclassification"),
        "variant new_class applied_class",
    );
    rows.sort();
    assert_eq!(
        rows,
        [
            "falls uncertain likely_pathogenic",
            "rises uncertain uncertain"
        ]
    );
    let table = lab.text("out/tables/reclassification.csv");
    assert!(table.lines().next().unwrap().ends_with(",applied_class"));
}
