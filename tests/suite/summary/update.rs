//! What the summary says after an update.

use super::*;

/// Runs the study, changes it, runs it again, and gives the summary of the two.
fn after(lab: &Lab, change: impl Fn(&Lab)) -> String {
    lab.run_into("old").exits(0);
    change(lab);
    lab.run_into("new").exits(0);
    lab.predval(&["compare", "old", "new", "--out", "out", "--format", "html"])
        .exits(0);
    summary(lab)
}

#[test]
fn a_rate_has_one_value_though_variants_were_added() {
    let words = after(&study(HOLDS, OF_T), |lab| {
        let added: String = (0..100).map(|id| format!("w{id},H,P,0.1,0.9\n")).collect();
        lab.write(
            "data.csv",
            variants(HOLDS).replace("P,0.4,", "P,0.6,") + &added,
        );
    });

    // On the variants of both runs it rose from 360 to 390 of 400. Overall it is 390 of 500.
    assert_has(
        &words,
        &["Pathogenic 78 range", "that it gets right rose by"],
    );
    assert_lacks(&words, &["now gets 97", "now gets 98"]);
}

/// Five points of other evidence, so that any PP3 makes them likely pathogenic.
fn reported(scores: [&str; 3]) -> String {
    let rows = scores.iter().enumerate();
    let rows = rows.map(|(id, score)| format!("r{id},H,PS3 PM2_Supporting,{score},0.9\n"));
    format!("id,gene,codes,score,u\n{}", rows.collect::<String>())
}

#[test]
fn it_counts_the_variants_to_review() {
    let watched = "[[dataset]]\nname = 'w'\npath = 'w.csv'\nwatch_list = true
        variant = ['id']\ngene = 'gene'\ncodes = 'codes'\n";
    for (scores, expected) in [
        (
            ["0.7", "0.7", "0.6"],
            "3 variants are to be reviewed, of 3 checked: 2 would rise to likely pathogenic or \
             above, and 1 would fall below it.",
        ),
        (["0.5", "0.6", "0.9"], "none of the 3 variants checked"),
    ] {
        let lab = study(HOLDS, &format!("{POLICY}{watched}"));
        lab.write("w.csv", reported(["0.6", "0.6", "0.7"]));
        let words = after(&lab, |lab| {
            lab.write("w.csv", reported(scores));
        });

        assert_has(&words, &[&format!("Under Ours, {expected}")]);
        assert_lacks(&words, &["not passed"]);
    }
}

#[test]
fn without_codes_it_claims_nothing_of_classes() {
    let words = after(&study(HOLDS, POLICY), |lab| {
        lab.replace("config.toml", "version = '1'", "version = '2'");
        lab.replace("config.toml", "strongest = 2", "strongest = 1");
    });

    assert_has(
        &words,
        &["T moved from version 1 to version 2. The rule has changed."],
    );
    assert_has(&words, &["changes class was not worked out"]);
}

#[test]
fn an_update_that_fails_is_at_the_top() {
    let margin = "[reevaluation]\nmargin = { sensitivity = 0.02 }";
    let lab = study(HOLDS, &format!("{POLICY}{margin}"));
    lab.run_into("old").exits(0);
    lab.write("data.csv", variants(HOLDS).replace("P,0.8,", "P,0.1,"));
    lab.run_into("new").exits(0);
    lab.predval(&["compare", "old", "new", "--out", "out", "--format", "html"])
        .exits(3);

    assert_has(&top(&lab), &["has not passed its review"]);
}
