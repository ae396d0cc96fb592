//! Changes of class under each policy.

use super::*;

const CHANGE: &str = "policy variant old_total new_total old_class new_class";

fn under(lab: &Lab, policy: &str, table: &str, columns: &str) -> Vec<String> {
    let mut rows = lab.table(table);
    rows.retain(|row| row["policy"] == policy);
    lines(&rows, columns)
}

#[test]
fn each_change_is_listed_and_those_across_likely_pathogenic_lead() {
    let lab = study("", POLICIES);
    lab.run().exits(0);

    let table = lab.text("out/tables/reclassification.csv");
    assert!(
        table.starts_with("dataset,policy,variant,old_points,new_points,old_class,new_class,lab,")
    );
    assert_eq!(
        under(
            &lab,
            "SOP",
            "reclassification",
            &format!("{CHANGE} lab by_cap_alone")
        ),
        [
            "SOP p2 6 5 likely_pathogenic uncertain L2 false",
            "SOP p3 6 4 likely_pathogenic uncertain L3 true",
            "SOP u1 2 6 uncertain likely_pathogenic L7 false",
            "SOP b2 -1 0 likely_benign uncertain L12 false",
            "SOP b3 -6 -7 likely_benign benign L13 false",
        ]
    );
    assert_eq!(
        under(
            &lab,
            "SOP",
            "class_transitions",
            "old_class new_class count"
        ),
        [
            "benign benign 1",
            "likely_benign benign 1",
            "likely_benign likely_benign 1",
            "likely_benign uncertain 1",
            "uncertain uncertain 1",
            "uncertain likely_pathogenic 1",
            "likely_pathogenic uncertain 2",
            "likely_pathogenic likely_pathogenic 1",
            "pathogenic pathogenic 1",
        ]
    );
    assert_has(
        &lab.words("out/report.html"),
        &[
            "1 variant would rise to likely pathogenic or above and 2 would fall below it, of 10 \
             checked (3 could not be). Other changes of class: 2.",
            "does not score 1 variant whose class depends on PP3 or BP4",
            "predval classifies no one's variant",
            "by the PM1 cap alone",
            "splicing",
        ],
    );
    assert!(!lab.text("out/results.json").contains("p2\""));
}

#[test]
fn those_left_out_are_counted_and_listed() {
    let lab = study("", POLICIES);
    lab.run().exits(0);

    let counts = "checked no_codes rows_differ codes_disagree unscored unscored_dependent";
    assert_eq!(
        under(&lab, "SOP", "class_coverage", counts),
        ["10 1 0 1 1 1"]
    );
    assert_eq!(
        under(&lab, "SOP", "unscored_classes", CHANGE),
        ["SOP p4 6 5 likely_pathogenic uncertain"]
    );
    assert_eq!(
        lines(
            &lab.table("code_disagreements"),
            "variant stated_label points class lab"
        ),
        ["p5 pathogenic 2 uncertain L5"]
    );
}

#[test]
fn a_candidate_is_set_against_the_policy_in_use() {
    let lab = study("", POLICIES);
    lab.run().exits(0);

    assert_eq!(
        lines(&lab.table("candidate_reclassification"), CHANGE),
        [
            "Mild u1 6 3 likely_pathogenic uncertain",
            "Mild b3 -7 -6 benign likely_benign"
        ]
    );
    assert_has(
        &lab.words("out/report.html"),
        &["With Mild in place of SOP, no variant would rise to likely pathogenic or above and 1"],
    );
}

#[test]
fn a_variant_that_only_one_of_two_policies_scores_has_no_points_from_the_other() {
    let second = "[[predictor]]\nname = 'U'\ncolumn = 'other'\npathogenic = '>= 0.5'\n";
    let policies = POLICIES.replace(
        "rule = [{ evidence = [{ points = 1, all = { T",
        "rule = [{ evidence = [{ points = 2, all = { U",
    );
    let data = "id,class,score,other,codes,lab\np,P,0.5,0.5,PVS1 PS3,\nb,B,0.5,0.5,BA1,\n\
                lost,VUS,0.9,,PM2,\nwon,VUS,,0.9,PS3,\nneither,VUS,,,PS3,\n";
    let lab = Lab::with(&config(CODED, &format!("{second}{policies}")), data);
    lab.run().exits(0);

    assert_eq!(
        lines(
            &lab.table("candidate_reclassification"),
            "variant old_total new_total"
        ),
        ["lost 6 2", "won 4 6"]
    );
    assert_eq!(lab.table("candidate_transitions").len(), 4);
}

#[test]
fn without_the_cap_strong_evidence_stays_beside_pm1() {
    let lab = study(
        "",
        &format!("{POLICIES}\n[classification]\npm1_cap = false"),
    );
    lab.run().exits(0);

    assert_eq!(
        under(&lab, "SOP", "reclassification", "variant"),
        ["p2", "u1", "b2", "b3"]
    );
}

#[test]
fn a_watch_list_needs_no_labels_and_sets_none_aside() {
    let watch = "[[dataset]]\nname = 'w'\npath = 'w.csv'\nwatch_list = true\nvariant = ['id']\n\
                 codes = 'codes'\n";
    let lab = Lab::with(
        &config("variant = ['id']", &format!("{POLICIES}{watch}")),
        DATA,
    );
    lab.write("w.csv", "id,score,codes\nx,0.5,PS3 PM2sup PP3\ny,0.5,BA1\n");
    lab.run().exits(0);

    assert_eq!(
        under(&lab, "SOP", "reclassification", "dataset variant"),
        ["w x"]
    );
    assert!(lab.table("labellings").is_empty());

    lab.replace("config.toml", "codes = 'codes'\n", "");
    lab.replace(
        "config.toml",
        "label = 'class'",
        "label = 'class'\ncodes = 'codes'",
    );
    lab.run_into("uncoded").exits(0);
    assert_has(
        &lab.words("uncoded/report.html"),
        &["watch list w could not be checked"],
    );
}

#[test]
fn the_report_claims_no_more_than_was_checked() {
    let start = "id,class,score,codes,lab\n";
    for (dataset, rest, rows, words) in [
        (
            CODED,
            "",
            "p,P,0.9,PVS1,\nb,B,0.1,BA1,\n",
            "as the study states no policy",
        ),
        (
            "",
            POLICIES,
            "p,P,0.9,PVS1,\nb,B,0.1,BA1,\n",
            "as no dataset gives",
        ),
        (
            CODED,
            POLICIES,
            "p,P,0.9,,\nb,B,0.1,NA,\n",
            "no variant could be checked",
        ),
        (
            CODED,
            POLICIES,
            "p,P,0.9,PVS1 PS3,\nb,B,0.1,,\n",
            "change class, of 1 checked (1 could",
        ),
        (
            CODED,
            POLICIES,
            "p,P,0.9,PVS1,\nb,B,0.1,BA1,\n",
            "would cross the edge",
        ),
    ] {
        let lab = Lab::with(&config(dataset, rest), format!("{start}{rows}"));
        lab.run().exits(0);
        assert_has(&lab.words("out/report.html"), &[words]);
    }
}

#[test]
fn no_list_has_what_a_filter_drops() {
    let lab = study(
        "[[dataset.filter]]\ncolumn = 'lab'\ndrop = ['L7']",
        POLICIES,
    );
    lab.replace("data.csv", "PP3,L2", "PP3,sister of L7");
    lab.run().exits(0);

    let report = lab.words("out/report.html");
    assert!(!report.contains("u1") && !report.contains("L7"));
    assert_has(&report, &["L3"]);
    assert_eq!(
        under(&lab, "SOP", "reclassification", "variant"),
        ["p2", "p3", "b2", "b3"]
    );
}
