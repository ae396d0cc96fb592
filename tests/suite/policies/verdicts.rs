//! Whether a policy holds, and the criteria on it.

use super::*;

const SUPPORTING: &str =
    "evidence = [{ points = 1, all = { R = '>= 0.7' } }, { points = -1, all = { R = '<= 0.2' } }]";

const HOLDS: &str = "
[[criterion]]
dataset = 'd'
classifier = 'SOP'
metric = 'excess_pp3'
at_most = 0
[[criterion]]
dataset = 'd'
classifier = 'SOP'
metric = 'strict_sensitivity'
at_least = 0.5
";

/// So many variants of each gene, class and score of R.
fn rows(groups: &[(usize, &str, &str, &str)]) -> String {
    let each = groups
        .iter()
        .flat_map(|group| std::iter::repeat_n(group, group.0));
    each.zip(2..)
        .map(|((_, gene, class, score), residue)| format!("{gene},A{residue}V,{class},{score},,\n"))
        .collect()
}

/// Of 100 variants in each class, PP3 goes to 80 pathogenic ones and so many benign.
fn gene(name: &str, wrong: usize) -> [(usize, &str, &str, &str); 4] {
    [
        (80, name, "P", "0.9"),
        (20, name, "P", "0.5"),
        (wrong, name, "B", "0.9"),
        (100 - wrong, name, "B", "0.1"),
    ]
}

fn judged(wrong: usize, more: &str) -> Lab {
    let lab = with_rules(&format!("{{ {SUPPORTING} }}"), &rows(&gene("AB1", wrong)));
    lab.write("config.toml", lab.text("config.toml") + more);
    lab
}

#[test]
fn a_policy_that_misleads_less_than_its_strength_allows_holds() {
    // Supporting evidence may go to 0.8 / 2.406 = 33.2% of benign variants.
    let lab = judged(10, HOLDS);
    lab.run().exits(0);

    let directions = lab.table("wrong_direction");
    let pp3 = find(&directions, &[("classifier", "SOP"), ("direction", "pp3")]);
    assert!((number(pp3, "allowed") - 0.332_46).abs() < 1e-5);
    assert_has(
        &page_one(&lab),
        &[
            "Policy in use SOP: 1 rule on R, up to PP3 supporting",
            "the policy in use, SOP, is confirmed",
        ],
    );
}

#[test]
fn one_that_misleads_more_does_not() {
    let lab = judged(60, HOLDS);
    lab.run().exits(3);

    assert_has(
        &page_one(&lab),
        &["SOP, is contradicted: 60% of scored benign variants"],
    );
}

#[test]
fn a_faultless_policy_on_too_few_variants_is_inconclusive_and_says_why() {
    const MARK: &str = "too few variants to confirm";
    let with_each_class_of = |size: usize| {
        let groups = [(size, "AB1", "P", "0.9"), (size, "AB1", "B", "0.1")];
        let lab = with_rules(&format!("{{ {SUPPORTING} }}"), &rows(&groups));
        lab.write("config.toml", lab.text("config.toml") + HOLDS);
        lab
    };

    let small = with_each_class_of(49);
    small.run().exits(3).prints(&[MARK]);
    assert_has(&page_one(&small), &[MARK]);

    let enough = with_each_class_of(50);
    enough.run().exits(0);
    assert!(!page_one(&enough).contains(MARK));
}

#[test]
fn a_rule_that_fails_is_named_though_the_whole_holds() {
    let with_errors_in_first = |wrong: usize| {
        let groups = [
            gene("AB1", wrong),
            gene("CD2", 0),
            gene("EF3", 0),
            gene("GH4", 0),
        ]
        .concat();
        let rules = format!("{{ genes = ['AB1'], {SUPPORTING} }}, {{ {SUPPORTING} }}");
        let lab = with_rules(&rules, &rows(&groups));
        lab.run().exits(0);
        (
            lines(&lab.table("policy_rules"), "pp3_verdict"),
            page_one(&lab),
        )
    };

    let (verdicts, page) = with_errors_in_first(60);
    assert_eq!(verdicts, ["contradicted", "confirmed"]);
    assert_has(
        &page,
        &[
            "SOP, is confirmed as a whole",
            "rule 1 (AB1) is contradicted",
        ],
    );

    let (verdicts, page) = with_errors_in_first(10);
    assert_eq!(verdicts, ["confirmed", "confirmed"]);
    assert!(!page.contains("Taken apart"));
}

#[test]
fn where_a_policy_was_tuned_nothing_of_it_has_a_verdict() {
    let tuned = |wrong: usize| {
        let lab = judged(wrong, HOLDS);
        lab.replace(
            "config.toml",
            "name = 'SOP'",
            "name = 'SOP'\ntuned_on = ['d']",
        );
        lab.run().exits(3).says(&["were found on d"]);
        lab
    };

    for lab in [tuned(10), tuned(60)] {
        for (table, key) in [("bands", "predictor"), ("wrong_direction", "classifier")] {
            let (own, others): (Vec<Row>, Vec<Row>) = lab
                .table(table)
                .into_iter()
                .partition(|row| row[key] == "SOP");
            assert!(!own.is_empty() && own.iter().all(|row| row["verdict"].is_empty()));
            assert!(others.iter().any(|row| !row["verdict"].is_empty()));
        }
        assert_eq!(
            lines(&lab.table("criteria"), "verdict"),
            ["inconclusive"; 2]
        );
        assert_has(
            &page_one(&lab),
            &["carry no verdict", "tuned on these variants"],
        );
    }
}

#[test]
fn a_tuned_policy_wins_no_contest() {
    let is_clear_leader = |tuned_on: &str| {
        // R's own threshold of 0.5 calls every variant pathogenic, and the policy is always right.
        let groups = [(60, "G", "P", "0.9"), (60, "G", "B", "0.6")];
        let rule = "{ evidence = [{ points = 1, all = { R = '> 0.7' } }, { points = -1, all = { R = '< 0.7' } }] }";
        let lab = with_rules(rule, &rows(&groups));
        lab.replace(
            "config.toml",
            "name = 'SOP'",
            &format!("name = 'SOP'\ntuned_on = [{tuned_on}]"),
        );
        lab.run().exits(0);

        let mut leads = lab.table("leads");
        leads.retain(|row| row["leader"] == "SOP");
        assert!(leads.len() >= 2);
        let says_so = lab
            .words("out/report.html")
            .contains("SOP has clearly the highest");
        (leads.iter().any(|row| row["clear"] == "true"), says_so)
    };

    assert_eq!(is_clear_leader(""), (true, true));
    assert_eq!(is_clear_leader("'d'"), (false, false));
}

#[test]
fn for_a_policy_scored_guards_nothing_and_there_is_no_auc() {
    let with_criteria = |classifier: &str, metrics: [&str; 2]| {
        let criterion = |metric| {
            format!("[[criterion]]\ndataset = 'd'\nclassifier = '{classifier}'\n{metric}\n")
        };
        let lab = judged(10, &metrics.map(criterion).concat());
        lab.write("data.csv", lab.text("data.csv") + "AB1,A900V,B,,,\n");
        lab
    };
    let band = "metric = 'band_lr'\npoints = 1\nat_least = 1\njudge = 'estimate'";
    let scored = "metric = 'scored'\nat_least = 0.9";

    with_criteria("SOP", [band, scored]).refuses(&["silence could meet"]);
    with_criteria("SOP", [band, "metric = 'coverage'\nat_least = 0.5"])
        .run()
        .exits(0);
    with_criteria("R", [&band.replace("points = 1", "points = 2"), scored])
        .run()
        .exits(0);
    with_criteria("SOP", ["metric = 'auc'\nat_least = 0.5", scored]).refuses(&["has no auc"]);
    with_criteria("SOP", [&band.replace("points = 1", "points = 2"), scored])
        .refuses(&["no band of 2 points"]);
}
