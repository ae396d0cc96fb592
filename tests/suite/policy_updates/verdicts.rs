//! Margins on a policy.

use super::*;

fn verdict(lab: &Lab, metric: &str) -> String {
    let cells = [("classifier", "SOP"), ("metric", metric)];
    find(&lab.table("differences"), &cells)["verdict"].clone()
}

#[test]
fn an_unchanged_policy_meets_its_margins_and_has_no_auc() {
    let lab = baseline(&format!("{MARGINS}{SOP}"));
    compare(&lab, &[])
        .exits(0)
        .prints(&["the margin on AUC is not checked"]);

    assert_eq!(verdict(&lab, "sensitivity"), "unchanged");
    assert_eq!(verdict(&lab, "specificity_at_4"), "unchanged");
    let differences = rows_with(&lab, "differences", "classifier", "SOP");
    assert!(differences.iter().all(|row| row["metric"] != "auc"));
}

#[test]
fn stronger_evidence_for_the_same_calls_fails_a_level() {
    let policy = |points: i8| {
        let entry = format!("{{ points = {points}, all = {{ REVEL = '>= 0.46' }} }}");
        format!("{MARGINS}[[policy]]\nname = 'SOP'\nrule = [{{ evidence = [{entry}] }}]")
    };
    let lab = baseline(&policy(1));
    lab.write("config.toml", STUDY.to_owned() + &policy(4));

    // The 20 benign variants from 0.460 to 0.498.
    compare(&lab, &[])
        .exits(3)
        .prints(&["SOP now gives 20 of 200 benign"]);
    assert_eq!(verdict(&lab, "specificity_at_4"), "not_met");
    assert_eq!(verdict(&lab, "specificity_at_1"), "met");
}

#[test]
fn new_scores_are_told_apart_from_new_rules() {
    let lab = baseline(SOP);
    lab.replace("config.toml", "'>= 0.644'", "'>= 0.664'");
    lab.replace("data.csv", "P0,G1,P,0.600", "P0,G1,P,0.7");
    compare(&lab, &[]).exits(0);

    // One variant of 200 is gained by its score, and the ten from 0.644 to 0.662 are lost.
    let effects = lab.table("effects");
    let row = find(
        &effects,
        &[("classifier", "SOP"), ("metric", "strict_sensitivity")],
    );
    let causes = ["cohort", "scores", "rule"];
    assert_eq!(
        causes.map(|cause| (200.0 * number(row, cause)).round()),
        [0.0, 1.0, -10.0]
    );

    let transitions = lab.table("band_transitions");
    let cells = [
        ("classifier", "SOP"),
        ("old_points", "1"),
        ("new_points", "0"),
    ];
    assert_eq!(find(&transitions, &cells)["count"], "10");
}

#[test]
fn a_tuned_policy_gets_no_verdict_and_cannot_pass_a_change() {
    let tuned = SOP.replace("name = 'SOP'", "name = 'SOP'\ntuned_on = ['d']");
    for (before, is_changed, status) in [("", false, 0), ("", true, 3), (SUPPORTING, true, 0)] {
        let lab = baseline(&format!("{MARGINS}{before}{tuned}"));
        if is_changed {
            lab.replace("config.toml", "REVEL = '>= 0.9'", "REVEL = '>= 0.8'");
        }
        compare(&lab, &[]).exits(status);

        let differences = rows_with(&lab, "differences", "classifier", "SOP");
        assert!(differences.iter().all(|row| row["verdict"].is_empty()));
        let page = page_one(&lab);
        assert_has(&page, &["no margin is checked for SOP on d"]);
        assert_eq!(
            page.contains("cannot be shown to be acceptable"),
            status == 3
        );
    }
}

#[test]
fn a_dropped_policy_is_a_gap_until_it_is_retired() {
    for (more, status) in [(&[][..], 3), (&["--retired", "SOP"], 0)] {
        let lab = baseline(&format!("{MARGINS}{SOP}"));
        lab.write("config.toml", format!("{STUDY}{MARGINS}"));
        compare(&lab, more)
            .exits(status)
            .prints(&["policy SOP", "no policy to set against SOP"]);
    }
}
