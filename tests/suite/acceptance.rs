//! Criteria and their verdicts.

use crate::lab::*;

fn criterion(metric: &str, limit: &str) -> String {
    format!("[[criterion]]\ndataset = 'd'\nclassifier = 'T'\nmetric = '{metric}'\n{limit}\n")
}

/// The exit status and the verdicts, for 20 of 20 pathogenic and 5 of 20 benign variants called
/// rightly.
fn judged(criteria: &str) -> (i32, Vec<String>, Lab) {
    let lab = Lab::with(
        &config("", criteria),
        cohort(&[(20, "P", "0.9"), (5, "B", "0.1"), (15, "B", "0.6")]),
    );
    (
        lab.run().status.unwrap(),
        lines(&lab.table("criteria"), "verdict"),
        lab,
    )
}

#[test]
fn twenty_of_twenty_meets_80_percent_and_is_inconclusive_against_90() {
    // Wilson's lower limit is 20 / (20 + 1.96²) = 0.839, and passes 0.9 at 35 of 35.
    let (status, verdicts, _) = judged(&criterion("sensitivity", "at_least = 0.8"));
    assert_eq!((status, verdicts), (0, vec!["met".to_owned()]));
    let (status, _, lab) = judged(&criterion("sensitivity", "at_least = 0.9"));
    assert_eq!(
        (
            status,
            lines(&lab.table("criteria"), "verdict variants_to_settle")
        ),
        (3, vec!["inconclusive 35".into()])
    );
    assert_has(
        &lab.words("out/report.html"),
        &["Inconclusive", "35 pathogenic variants"],
    );
}

#[test]
fn the_number_to_settle_a_criterion_gives_80_percent_power() {
    let (_, _, lab) = judged(&criterion("specificity", "at_least = 0.3"));

    // ((1.96·√0.21 + 0.842·√0.1875) / 0.05)² = 637.8.
    assert_eq!(
        lines(&lab.table("criteria"), "verdict variants_to_settle"),
        ["inconclusive 638"]
    );
    assert_has(
        &lab.words("out/report.html"),
        &["638 benign variants with a call would have an 80% chance of showing that it is not met"],
    );
}

#[test]
fn each_kind_of_limit_is_judged() {
    for (metric, limit, verdict) in [
        ("specificity", "at_least = 0.5", "not_met"),
        ("specificity", "at_most = 0.5", "met"),
        ("sensitivity", "at_least = 0.9\njudge = 'estimate'", "met"),
        ("n_benign", "at_least = 20", "met"),
        ("n_benign", "at_least = 21", "not_met"),
        ("fp", "at_most = 14", "not_met"),
        // A perfect split has no interval.
        ("auc", "at_least = 0.6", "inconclusive"),
    ] {
        let (status, verdicts, _) = judged(&criterion(metric, limit));
        assert_eq!(
            (status == 0, &verdicts[0][..]),
            (verdict == "met", verdict),
            "{metric} {limit}"
        );
    }
}

#[test]
fn a_criterion_on_a_stratum_sees_only_that_stratum() {
    let data = format!(
        "class,score,site\n{}{}B,0.1,north\n",
        "P,0.9,north\n".repeat(30),
        "P,0.1,south\n".repeat(30)
    );
    let criteria = ["north", "south"].map(|site| {
        criterion(
            "sensitivity",
            &format!("at_least = 0.8\nstratum = 'site={site}'"),
        )
    });
    let lab = Lab::with(&config("strata = ['site']", &criteria.concat()), data);
    lab.run().exits(3);
    assert_eq!(
        lines(&lab.table("criteria"), "estimate verdict"),
        ["1 met", "0 not_met"]
    );
}

#[test]
fn silence_cannot_meet_a_criterion() {
    let data = cohort(&[(40, "P", "0.9"), (60, "P", "."), (100, "B", "0.1")]);
    let sensitivity = criterion("sensitivity", "at_least = 0.8");
    Lab::with(&config("", &sensitivity), &data).refuses(&["silence", "coverage"]);
    let upper_limit = sensitivity.clone() + &criterion("coverage", "at_most = 0.9");
    Lab::with(&config("", &upper_limit), &data).refuses(&["silence"]);
    let lab = Lab::with(
        &config(
            "",
            &(sensitivity + &criterion("coverage", "at_least = 0.9")),
        ),
        &data,
    );
    lab.run().exits(3);
    assert_eq!(
        lines(&lab.table("criteria"), "coverage verdict"),
        ["0.7 met", "0.7 not_met"]
    );
}

#[test]
fn a_final_report_needs_its_identity_and_sources() {
    let data = cohort(&[(20, "P", "0.9"), (20, "B", "0.1")]);
    let lab = Lab::with(&config("", "[report]\nstatus = 'final'"), &data);
    lab.refuses(&["id", "intended_use", "criterion", "version", "source"]);
    let rest = format!(
        "version = '1'\n{}[report]\nstatus = 'final'\nid = 'V-1'\nintended_use = 'PP3'\n\
         laboratory = 'L'\nfitness = 'Fit.'",
        criterion("sensitivity", "at_least = 0.8")
    );
    lab.write("config.toml", config("source = 'Our archive'", &rest));
    lab.predval(&["check"])
        .exits(0)
        .prints(&["not stated", "[report] authoriser"]);
    lab.run().exits(0);
    let words = lab.words("out/report.html");
    assert!(words.contains("V-1") && !words.contains("DRAFT"));
}

#[test]
fn predictive_values_count_silent_variants_at_the_stated_prevalence() {
    let data = cohort(&[
        (6, "P", "0.9"),
        (2, "P", "0.1"),
        (2, "P", ""),
        (1, "B", "0.9"),
        (4, "B", "0.1"),
        (5, "B", ""),
    ]);
    let lab = Lab::with(&config("", "[benchmark]\nprevalence = 0.2"), data);
    lab.run().exits(0);
    // 0.2·0.6 / (0.2·0.6 + 0.8·0.1), and 0.8·0.4 / (0.8·0.4 + 0.2·0.2).
    assert!(
        (lab.metric("ppv") - 0.6).abs() < 1e-12 && (lab.metric("npv") - 8.0 / 9.0).abs() < 1e-12
    );
}

#[test]
fn genes_that_give_the_class_away_are_flagged() {
    let data = format!(
        "class,score,gene\n{}{}",
        "P,0.9,A\nP,0.4,B\n".repeat(3),
        "B,0.1,C\nB,0.6,D\n".repeat(3)
    );
    let lab = Lab::with(&config("gene = 'gene'", ""), data);
    lab.run().exits(0).says(&["gene alone"]);
    assert_eq!(
        find(&lab.table("circularity"), &[("check", "gene_only")])["estimate"],
        "1"
    );
}
