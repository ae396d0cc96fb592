//! Changes of class. Each expected class is the sum of the codes, worked by hand.

use super::*;

#[test]
fn a_run_against_itself_changes_no_class() {
    let lab = baseline(SOP);
    compare(&lab, &[]).exits(0).prints(&[
        "No variant to review.",
        "of 6 variants checked, none changes class",
    ]);

    assert!(reclassified(&lab).is_empty());
    let columns = "checked no_codes codes_disagree unscored unpaired codes_from";
    assert_eq!(
        lines(&lab.table("class_coverage"), columns),
        ["6 1 1 1 0 new_run"]
    );
}

#[test]
fn new_scores_give_the_variants_to_review_by_the_laboratorys_ids() {
    let lab = baseline(SOP);
    for (variant, score) in [
        ("rises", "0.8"),
        ("falls", ""),
        ("firms", "0.95"),
        ("eases", "0.2"),
    ] {
        rescore(&lab, variant, score);
    }
    compare(&lab, &[])
        .exits(0)
        .prints(&["2 variants to review."]);

    assert_eq!(
        reclassified(&lab),
        [
            "SOP falls 6 5 likely_pathogenic uncertain true",
            "SOP rises 5 6 uncertain likely_pathogenic true",
            "SOP firms 9 12 likely_pathogenic pathogenic false",
            "SOP eases 0 -1 uncertain likely_benign false",
        ]
    );
    assert_has(
        &lab.text("out/tables/reclassification.csv"),
        &[
            "dataset,policy,variant,old_points,new_points,old_class,new_class,Lab ID,",
            ",1,2,uncertain,likely_pathogenic,L-1,5,6,",
        ],
    );
    let stayed = [("old_class", "uncertain"), ("new_class", "uncertain")];
    assert_eq!(find(&lab.table("class_transitions"), &stayed)["count"], "2");
    assert_eq!(
        lines(&lab.table("changes")[..2], "variant new_class"),
        ["falls uncertain", "rises likely_pathogenic"]
    );

    let page = page_one(&lab);
    let (lead, _) = page.split_once("No margin checks").unwrap();
    assert_has(
        lead,
        &[
            "2 variants to review",
            "falls (L-2) and rises (L-1)",
            "2 more change class",
        ],
    );

    lab.predval(&["verify", "out"]).exits(0);
    lab.predval(&["render", "out", "--out", "again"]).exits(0);
}

#[test]
fn the_cap_holds_in_both_runs() {
    let lab = baseline(SOP);
    rescore(&lab, "capped", "0.8");
    rebase(&lab);
    rescore(&lab, "capped", "0.95");
    compare(&lab, &[])
        .exits(0)
        .prints(&["No variant to review."]);
    assert!(reclassified(&lab).is_empty());
}

#[test]
fn a_new_edge_of_likely_benign_changes_a_class_and_no_points() {
    let lab = baseline(SOP);
    rescore(&lab, "eases", "0.2");
    rebase(&lab);
    lab.write(
        "config.toml",
        lab.text("config.toml") + "[classification]\nlikely_benign = -2",
    );
    compare(&lab, &[]).exits(0);

    assert_eq!(
        reclassified(&lab),
        ["SOP eases -1 -1 likely_benign uncertain false"]
    );
    assert!(lab.table("changes").is_empty());
    assert_eq!(
        lines(&lab.table("setting_changes"), "setting old new"),
        ["classification.likely_benign '-1 '-2"]
    );
}

#[test]
fn the_new_runs_codes_stand_on_both_sides() {
    let lab = baseline(SOP);
    lab.replace("reported.csv", "VUS,PS3 PP3,0.7", "VUS,PM2 PP3,0.8");
    compare(&lab, &[]).exits(0);
    assert!(reclassified(&lab).is_empty());
}

#[test]
fn codes_in_either_run_are_enough() {
    for (is_baseline_coded, source) in [(false, "new_run"), (true, "baseline")] {
        let lab = baseline(SOP);
        let coded = lab.text("config.toml");
        lab.replace("config.toml", "codes = 'codes'", "");
        if !is_baseline_coded {
            rebase(&lab);
            lab.write("config.toml", coded);
        }
        rescore(&lab, "rises", "0.8");

        compare(&lab, &[])
            .exits(0)
            .prints(&["1 variant to review."]);
        assert_eq!(lab.table("class_coverage")[0]["codes_from"], source);
        assert_has(
            &lab.text("out/tables/setting_changes.csv"),
            &["reported,codes"],
        );
    }
}

#[test]
fn what_could_not_be_checked_is_never_called_unchanged() {
    let lab = baseline(SOP);
    rescore(&lab, "uncoded", "0.95");
    rescore(&lab, "disagrees", "0.1");
    lab.replace("reported.csv", "firms,", "other,");
    compare(&lab, &[]).exits(0);

    assert_has(
        &page_one(&lab),
        &[
            "No variant to review among those checked",
            "2 variants whose points changed could not be checked",
            "2 variants that are in only one run",
        ],
    );
}

#[test]
fn a_watch_list_without_codes_is_named() {
    let lab = baseline(SOP);
    let second = "[[dataset]]\nname = 'bare'\npath = 'reported.csv'\nvariant = ['id']\n\
                  gene = 'gene'\nwatch_list = true\n";
    lab.write("config.toml", second.to_owned() + &lab.text("config.toml"));
    rebase(&lab);
    compare(&lab, &[])
        .exits(0)
        .prints(&["among those checked", "Nothing was checked in bare"]);
}

#[test]
fn a_labelled_dataset_without_codes_is_named_if_its_points_moved() {
    let lab = baseline(SOP);
    lab.replace("data.csv", "P0,G1,P,0.600", "P0,G1,P,0.7");
    compare(&lab, &[])
        .exits(0)
        .prints(&["among those checked", "Nothing was checked in d,"]);
}

#[test]
fn a_candidates_changes_are_listed_and_not_to_review() {
    let lab = baseline(&format!("{SUPPORTING}{SOP}"));
    rescore(&lab, "rises", "0.8");
    compare(&lab, &[])
        .exits(0)
        .prints(&["No variant to review."]);
    assert_eq!(
        reclassified(&lab),
        ["SOP rises 5 6 uncertain likely_pathogenic false"]
    );
}

#[test]
fn adopting_last_years_candidate_is_a_change_from_the_policy_that_was_in_use() {
    for (policies, more) in [
        (format!("{SOP}{SUPPORTING}"), &[][..]),
        (SOP.into(), &[]),
        (SOP.into(), &["--retired", "Supporting"]),
    ] {
        let lab = baseline(&format!("{SUPPORTING}{SOP}"));
        rescore(&lab, "rises", "0.8");
        rebase(&lab);
        lab.write("config.toml", format!("{STUDY}{policies}"));

        let outcome = compare(&lab, more).exits(0);
        outcome.prints(&["SOP replaces Supporting", "1 variant to review."]);
        assert_eq!(
            reclassified(&lab),
            ["SOP rises 5 6 uncertain likely_pathogenic true"]
        );
        assert!(!page_one(&lab).contains("not compared"));
        lab.predval(&["verify", "out"]).exits(0);
    }
}

#[test]
fn a_baseline_without_a_policy_says_what_was_not_compared() {
    let lab = baseline(MARGINS);
    lab.write("config.toml", format!("{STUDY}{MARGINS}{SOP}"));
    rescore(&lab, "rises", "0.8");
    compare(&lab, &[])
        .exits(0)
        .prints(&["--rename PREDICTOR=POLICY"]);

    assert!(reclassified(&lab).is_empty());
    let page = page_one(&lab);
    assert_has(
        &page,
        &[
            "Changes of class were not worked out",
            "no policy to set against SOP",
        ],
    );
    assert!(!page.contains("to review"));
}

#[test]
fn a_predictors_bands_can_be_set_against_a_first_policy() {
    let lab = baseline("");
    lab.write("config.toml", format!("{STUDY}{SOP}"));
    rescore(&lab, "rises", "0.8");
    compare(&lab, &["--rename", "REVEL=SOP"]).exits(0);

    assert!(!page_one(&lab).contains("policy SOP"));
    assert_eq!(
        reclassified(&lab),
        ["SOP rises 5 6 uncertain likely_pathogenic true"]
    );
}

#[test]
fn without_policies_the_summarys_bands_are_not_called_practice() {
    let lab = baseline("[summary]\nclassifier = 'REVEL'");
    rescore(&lab, "rises", "0.8");
    compare(&lab, &[]).exits(0);

    assert_eq!(
        reclassified(&lab),
        ["REVEL rises 5 6 uncertain likely_pathogenic true"]
    );
    let page = page_one(&lab);
    assert_has(
        &page,
        &[
            "If the bands of REVEL",
            "may not be the laboratory's practice",
        ],
    );
    assert!(!page.contains("in use"));

    let lab = baseline("[summary]\nclassifier = 'Splice'");
    compare(&lab, &[])
        .exits(0)
        .prints(&["Changes of class were not worked out"]);
}
