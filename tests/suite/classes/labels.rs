//! Labels that lean on the predictor.

use super::*;

/// One figure of "T": with those labels set aside, with them, and with uncertain variants.
fn each_way(lab: &Lab, metric: &str) -> [f64; 3] {
    let rows = lab.table("labellings");
    ["set_aside", "as_stated", "with_uncertain"].map(|labelling| {
        let key = [
            ("labelling", labelling),
            ("classifier", "T"),
            ("metric", metric),
        ];
        number(find(&rows, &key), "estimate")
    })
}

#[test]
fn they_are_set_aside_in_a_step_of_the_flow() {
    let lab = study("labels_used_predictors = true", "");
    let outcome = lab.run().exits(0);

    assert_eq!(sizes(&lab), [3.0, 2.0]);
    let flow = lines(&lab.table("flow"), "step removed_pathogenic removed_benign");
    assert_eq!(flow.last().unwrap(), "circular 3 1");
    assert_eq!(
        find(&lab.table("variants"), &[("variant", "p2")])["label"],
        "unlabelled"
    );

    assert!(!outcome.stderr.contains("agreement with those labels"));
    outcome.says(&["1 labelled variant has no ACMG codes"]);
    assert_has(
        &lab.words("out/report.html"),
        &[
            "3 pathogenic and 1 benign would not reach",
            "They were set aside",
            "1 uncertain variant",
        ],
    );
}

#[test]
fn the_figures_are_given_each_way_whichever_is_measured() {
    for (setting, measured) in [("", [3.0, 2.0]), ("keep_circular = true", [6.0, 3.0])] {
        let lab = study(setting, POLICIES);
        let outcome = lab.run().exits(0);

        assert_eq!(sizes(&lab), measured);
        assert_eq!(
            outcome.stderr.contains("4 labels that rest"),
            !setting.is_empty()
        );
        assert_eq!(each_way(&lab, "n_pathogenic"), [3.0, 6.0, 3.0]);
        assert_eq!(each_way(&lab, "n_benign"), [2.0, 3.0, 3.0]);
        assert_eq!(each_way(&lab, "fp"), [1.0, 2.0, 2.0]);
        assert_eq!(each_way(&lab, "auc"), [3.0 / 6.0, 9.0 / 15.0, 4.5 / 9.0]);
        lab.predval(&["verify", "out"]).exits(0);
    }
}

#[test]
fn complete_cases_holds_each_way() {
    let lab = study("complete_cases = true", "");
    lab.run().exits(0);

    assert_eq!(each_way(&lab, "n_pathogenic"), [3.0, 5.0, 3.0]);
}

#[test]
fn the_edge_of_likely_benign_decides_what_leans() {
    let lab = study("", "[classification]\nlikely_benign = -2");
    lab.replace("data.csv", "b2,LB,0.5,BP4", "b2,LB,0.5,BP4 BP1");
    lab.run_into("strict")
        .exits(0)
        .prints(&["3 pathogenic and 2 benign"]);

    lab.replace("config.toml", "-2", "-1");
    lab.run().exits(0).prints(&["3 pathogenic and 3 benign"]);

    for wrong in ["0", "-7"] {
        let lab = study("", &format!("[classification]\nlikely_benign = {wrong}"));
        lab.refuses(&["likely_benign", "from -6 to -1"]);
    }
}

#[test]
fn a_class_that_is_all_set_aside_stops_the_run_unless_it_is_kept() {
    let data = "id,class,score,codes,lab\np,P,0.9,PVS1,\nb,LB,0.1,BP4,\n";
    let lab = Lab::with(&config(CODED, POLICIES), data);
    lab.refuses(&["no benign variant", "set aside", "keep_circular = true"]);

    lab.replace("config.toml", "show =", "keep_circular = true\nshow =");
    lab.run().exits(0);
    assert_eq!(each_way(&lab, "n_benign"), [0.0, 1.0, 0.0]);
    lab.predval(&["verify", "out"]).exits(0);
}

#[test]
fn codes_without_pp3_or_bp4_do_not_overrule_the_laboratory() {
    let data = "id,class,score,codes,lab\np,P,0.9,PVS1,\nb,B,0.1,BA1,\n";
    let lab = Lab::with(
        &config(&format!("{CODED}\nlabels_used_predictors = true"), ""),
        data,
    );
    lab.run()
        .exits(0)
        .says(&["agreement with those labels flatters"]);

    let lab = study("labels_used_predictors = false", "");
    lab.run().exits(0).says(&["but 5 labels have PP3 or BP4"]);
}

#[test]
fn a_comparison_follows_them_outside_its_figures() {
    let lab = study("", "");
    lab.run_into("old").exits(0);
    lab.replace("data.csv", "p3,LP,0.95", "p3,LP,0.05");
    lab.run_into("new").exits(0);

    lab.predval(&["compare", "old", "new", "--out", "out", "--format", "html"])
        .exits(0);
    assert_eq!(
        lines(&lab.table("changes"), "variant label"),
        ["p3 unlabelled"]
    );
}
