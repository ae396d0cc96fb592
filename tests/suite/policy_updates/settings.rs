//! What differs between two versions of a policy.

use super::*;

fn changed_settings(lab: &Lab) -> Vec<String> {
    lines(
        &rows_with(lab, "setting_changes", "subject", "policy"),
        "setting old new",
    )
}

fn is_unchanged(lab: &Lab, policy: &str) -> bool {
    let differences = rows_with(lab, "differences", "classifier", policy);
    find(&differences, &[("metric", "strict_sensitivity")])["verdict"] == "unchanged"
}

#[test]
fn an_inserted_rule_is_the_only_change() {
    let lab = baseline(SOP);
    let rule = "[[policy.rule]]\ngenes = ['g3']\nevidence = []\n[[policy.rule]]";
    lab.replace("config.toml", "[[policy.rule]]", rule);
    compare(&lab, &[]).exits(0);
    assert_eq!(changed_settings(&lab), ["rule for G3: evidence  none"]);
}

#[test]
fn an_entry_and_a_cap_are_named_by_their_rule() {
    let lab = baseline(SOP);
    lab.replace("config.toml", "REVEL = '>= 0.9'", "REVEL = '>= 0.8'");
    lab.replace(
        "config.toml",
        "bands = 'REVEL'",
        "bands = 'REVEL'\nstrongest = 2",
    );
    compare(&lab, &[]).exits(0);

    assert_eq!(
        changed_settings(&lab),
        [
            "rule for G2: +1 at least 1 of (REVEL >= 0.9, Splice >= 0.2) \
             at least 1 of (REVEL >= 0.8, Splice >= 0.2)",
            "rule for any gene: strongest  2",
        ]
    );
    assert_has(&page_one(&lab), &["The rule changed for SOP."]);
}

#[test]
fn a_rule_changes_with_the_bands_that_it_takes_and_not_with_the_threshold() {
    for (old, new, is_change) in [
        ("'>= 0.773'", "'>= 0.8'", true),
        (
            "preset = 'revel'",
            "preset = 'revel'\npathogenic = '>= 0.51'",
            false,
        ),
    ] {
        let lab = baseline(&format!("{MARGINS}{SOP}"));
        lab.replace("config.toml", old, new);
        compare(&lab, &[]).exits(0);

        assert_eq!(changed_settings(&lab).len(), usize::from(is_change));
        assert_eq!(is_unchanged(&lab, "SOP"), !is_change);
    }
}

#[test]
fn only_the_order_of_rules_that_share_a_gene_matters() {
    let policy = |rules: [&str; 2]| {
        let rules = rules.join(", ");
        format!("{MARGINS}[[policy]]\nname = 'SOP'\nrule = [{rules}, {{ bands = 'REVEL' }}]")
    };
    let first = "{ genes = ['G2', 'G3'], evidence = [] }";

    for (second, changes) in [
        ("{ genes = ['G4'], bands = 'REVEL' }", &[][..]),
        (
            "{ genes = ['G2', 'G4'], bands = 'REVEL' }",
            &["order of rules for G2 G2, G3, then G2, G4, then any gene \
               G2, G4, then G2, G3, then any gene"],
        ),
    ] {
        let lab = baseline(&policy([first, second]));
        lab.write("config.toml", STUDY.to_owned() + &policy([second, first]));
        compare(&lab, &[]).exits(0);

        assert_eq!(changed_settings(&lab), changes);
        assert_eq!(is_unchanged(&lab, "SOP"), changes.is_empty());
    }
}

#[test]
fn renames_reach_into_a_policy() {
    let tuned = SUPPORTING.replace("rule =", "tuned_on = ['d']\nrule =");
    let lab = baseline(&format!("{MARGINS}{SOP}{tuned}"));
    let config = lab.text("config.toml").replace("REVEL", "R2");
    lab.write(
        "config.toml",
        config.replace("'d'", "'e'").replace("Supporting", "Weak"),
    );

    let renames = ["REVEL=R2", "d=e", "Supporting=Weak"].map(|names| ["--rename", names]);
    compare(&lab, renames.as_flattened()).exits(0);
    assert_eq!(changed_settings(&lab), ["name Supporting Weak"]);
    assert!(is_unchanged(&lab, "SOP"));
}

#[test]
fn a_policy_in_use_under_a_new_name_keeps_its_criteria_and_trend() {
    let criterion = "[[criterion]]\ndataset = 'd'\nclassifier = 'SOP'\n\
                     metric = 'strict_sensitivity'\nat_least = 0.8\n";
    let lab = baseline(&format!("{MARGINS}{SOP}{criterion}"));
    lab.write(
        "config.toml",
        lab.text("config.toml").replace("'SOP'", "'SOP 2'"),
    );
    lab.run_into("new").exits(0);
    lab.predval(&[
        "compare", "old", "old", "new", "--out", "out", "--format", "html",
    ])
    .exits(0);

    assert_eq!(
        lines(&lab.table("setting_changes"), "setting old new"),
        ["in use SOP SOP 2"]
    );
    assert!(is_unchanged(&lab, "SOP 2"));
    let trend = rows_with(&lab, "trend", "classifier", "SOP 2");
    assert_eq!(
        trend
            .iter()
            .filter(|row| row["metric"] == "coverage")
            .count(),
        3
    );
}
