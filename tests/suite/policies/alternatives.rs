//! "Should we change?"

use super::*;

const ON_R: &str = "[{ evidence = [{ points = 1, all = { R = '>= 0.7' } }] }]";
const ON_S: &str = "[{ evidence = [{ points = 1, all = { S = '<= 0.05' } }] }]";

/// So many variants of each class that get PP3 from "neither" tool, "both", or only "R" or "S".
fn study(groups: &[(usize, &str, &str)], more: &str) -> Lab {
    let each = groups
        .iter()
        .flat_map(|group| std::iter::repeat_n(group, group.0));
    let rows = each.zip(2..).map(|((_, class, by), residue)| {
        let r = if matches!(*by, "R" | "both") {
            0.9
        } else {
            0.1
        };
        let s = if matches!(*by, "S" | "both") {
            0.01
        } else {
            0.9
        };
        format!("G,A{residue}V,{class},{r},{s},\n")
    });
    study_of(&rows.collect::<String>(), more)
}

/// Beside 50 pathogenic and 50 benign variants on which the two agree.
fn with_candidate(differing: &[(usize, &str, &str)], candidate_keys: &str) -> Lab {
    let groups = [&[(50, "P", "both"), (50, "B", "neither")], differing].concat();
    let policies = format!(
        "[[policy]]\nname = 'SOP'\nrule = {ON_R}\n[[policy]]\nname = 'New'\n{candidate_keys}\nrule = {ON_S}\n"
    );
    let lab = study(&groups, &policies);
    lab.run().exits(0);
    lab
}

#[test]
fn each_answer_is_given_only_where_it_is_earned() {
    // Alone, n changes all one way have p = 2 / 2^n: 0.031 for six, and 0.063 for five.
    let answer = |differing: &[(usize, &str, &str)]| {
        with_candidate(differing, "").table("candidates")[0]["answer"].clone()
    };

    assert_eq!(answer(&[(6, "P", "S")]), "better");
    assert_eq!(answer(&[(6, "B", "R")]), "better");
    assert_eq!(answer(&[(5, "P", "S")]), "no_clear_difference");
    assert_eq!(answer(&[(6, "P", "R")]), "worse");
    assert_eq!(answer(&[(6, "B", "S")]), "worse");
    assert_eq!(answer(&[(7, "P", "S"), (1, "B", "S")]), "perhaps_better");
    assert_eq!(answer(&[(7, "P", "S"), (6, "B", "S")]), "trade_off");
    // As one of two tests, six have p = 0.063.
    assert_eq!(
        answer(&[(6, "P", "S"), (1, "B", "S")]),
        "no_clear_difference"
    );
}

#[test]
fn a_trade_off_gives_both_sides_on_page_one() {
    let lab = with_candidate(&[(10, "P", "S"), (7, "B", "S")], "");

    assert_has(
        &page_one(&lab),
        &[
            "Should we change to New? On the d dataset it is a trade-off: it rightly gives PP3 to more \
           pathogenic variants (60 against 50), but wrongly gives PP3 to more benign variants (7 against 0).",
        ],
    );
    let rows = lab.table("candidates");
    assert_eq!(
        lines(&rows, "class direction clear"),
        ["pathogenic right gain", "benign wrong loss"]
    );
    // 2 · 2 / 2^10, and 2 / 2^7.
    let p_values: Vec<f64> = rows.iter().map(|row| number(row, "p_adjusted")).collect();
    assert!((p_values[0] - 4.0 / 1024.0).abs() < 1e-12 && (p_values[1] - 1.0 / 64.0).abs() < 1e-12);
}

#[test]
fn no_difference_says_how_large_a_one_could_be_hiding() {
    // With no discordant pair among 50, Tango's limit is 3.84 / 53.84 = 7.1%.
    assert_has(
        &page_one(&with_candidate(&[], "")),
        &[
            "no clear difference: it gives every variant the same points",
            "A gain of up to 8, or a loss of up to 8",
        ],
    );
}

#[test]
fn a_candidate_is_not_judged_where_it_was_tuned() {
    let lab = with_candidate(&[(20, "P", "S")], "tuned_on = ['d']");

    assert_eq!(
        lines(&lab.table("candidates"), "answer clear p_adjusted"),
        ["tuned  "; 2]
    );
    assert_has(
        &page_one(&lab),
        &["The d dataset cannot say, as the thresholds of New were"],
    );
}

#[test]
fn a_level_counts_the_stronger_ones_too() {
    let policies = format!(
        "[[policy]]\nname = 'SOP'\nrule = {ON_R}\n[[policy]]\nname = 'Bands'\nrule = [{{ bands = 'R', strongest = 2 }}]"
    );
    let lab = study(
        &[(30, "P", "R"), (4, "B", "R"), (20, "B", "neither")],
        &policies,
    );
    lab.run().exits(0);

    // The published bands give 0.9 two points, and 0.1 minus two.
    assert_eq!(
        lines(
            &lab.table("candidates"),
            "points class in_use_count candidate_count"
        ),
        [
            "2 pathogenic 0 30",
            "2 benign 0 4",
            "1 pathogenic 30 30",
            "1 benign 4 4",
            "-1 pathogenic 0 0",
            "-1 benign 0 20",
            "-2 pathogenic 0 0",
            "-2 benign 0 20"
        ]
    );
}

fn rival(groups: &[(usize, &str, &str)]) -> Lab {
    let lab = study(groups, "[summary]\nclassifier = 'R'");
    lab.run().exits(0);
    lab
}

#[test]
fn without_policies_each_other_score_is_matched_to_the_summarys_classifier() {
    let outcome = |r_alone: usize, s_alone: usize| {
        let lab = rival(&[
            (80, "P", "both"),
            (20, "P", "neither"),
            (r_alone, "B", "R"),
            (s_alone, "B", "S"),
            (100 - r_alone - s_alone, "B", "neither"),
        ]);
        (
            lines(&lab.table("rivals"), "rival tp in_use_fp rival_fp answer").concat(),
            page_one(&lab),
        )
    };

    let (row, page) = outcome(30, 2);
    assert_eq!(row, "S 80 30 2 better");
    assert_has(
        &page,
        &[
            "Should we change from R?",
            "S raises clearly fewer false alarms",
        ],
    );
    assert_eq!(outcome(2, 30).0, "S 80 2 30 worse");

    let (row, page) = outcome(6, 4);
    assert_eq!(row, "S 80 6 4 no_clear_difference");
    assert_has(
        &page,
        &["no other predictor raises clearly fewer", "could be hiding"],
    );
}

#[test]
fn a_rival_gains_nothing_by_leaving_benign_variants_unscored() {
    let lab = study(
        &[(40, "P", "both"), (30, "B", "neither")],
        "[summary]\nclassifier = 'R'",
    );
    let silent: String = (500..530)
        .map(|residue| format!("G,A{residue}V,B,0.9,,\n"))
        .collect();
    lab.write("data.csv", lab.text("data.csv") + &silent);
    lab.run().exits(0);

    assert_eq!(
        lines(&lab.table("rivals"), "benign in_use_fp rival_fp answer"),
        ["30 0 0 no_clear_difference"]
    );
}

#[test]
fn too_few_variants_give_no_answer() {
    let lab = rival(&[(19, "P", "both"), (40, "B", "R")]);

    assert_eq!(lines(&lab.table("rivals"), "answer"), ["too_few"]);
    assert_has(&page_one(&lab), &["too few to tell"]);
}

#[test]
fn a_copy_of_the_policy_hides_nothing_and_a_silent_one_is_no_trade_off() {
    let answer = |rules: &str| {
        let policies = format!(
            "[[policy]]\nname = 'SOP'\nrule = {ON_R}\n[[policy]]\nname = 'New'\nrule = {rules}"
        );
        let lab = study(
            &[(30, "P", "R"), (10, "B", "R"), (20, "B", "neither")],
            &policies,
        );
        lab.run().exits(0);
        page_one(&lab)
    };

    let copy = answer(ON_R);
    assert!(copy.contains("It would make no difference") && !copy.contains("hiding"));
    let silent = answer("[{ genes = ['XY9'], bands = 'R' }]");
    assert!(
        silent.contains("no variant any evidence, and leaves 60 of 60")
            && !silent.contains("trade-off")
    );
}
