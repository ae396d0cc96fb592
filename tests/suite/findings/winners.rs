//! A winner is named only for a clear lead.

use super::*;

const SCENARIO: &str = "[[cost.scenario]]\nname = 'S'\nprevalence = 0.5\n\
                        false_negative = 1\nfalse_positive = 1\nno_call = 1";
const WINS: [&str; 4] = [
    "T has clearly the highest strict MCC",
    "That is clearly the highest.",
    "That is clearly the highest specificity",
    "T has a clear lead in cost",
];

fn leads(lab: &Lab, columns: &str) -> Vec<String> {
    lab.run().exits(0);
    lines(&lab.table("leads"), columns)
}

/// The annexes explain how the highest would be found, and so may use the word.
fn story(words: &str) -> &str {
    words.rsplit_once("A Misclassified and excluded").unwrap().0
}

#[test]
fn a_far_better_tool_wins_every_contest() {
    let lab = two_tools(300, [2.5, 1.0], 0.5, SCENARIO);

    assert_eq!(leads(&lab, "leader clear"), ["T true"; 6]);
    let words = lab.words("out/report.html");
    assert_has(&words, &WINS);
    assert_lacks(&words, &["No lead in cost is clear"]);
}

#[test]
fn equal_tools_and_copies_are_level_in_every_contest() {
    for likeness in [0.5, 1.0] {
        let lab = two_tools(100, [1.8, 1.8], likeness, SCENARIO);

        assert_eq!(leads(&lab, "clear"), ["false"; 6]);
        let words = lab.words("out/report.html");
        assert_eq!(page_one(&lab).matches("is level with").count(), 2);
        assert_has(&words, &["clear lead in AUC", "No clear lead level:"]);
        assert_has(&words, &["No lead in cost is clear"]);
        assert_lacks(story(&words), &["highest", "is the cheapest"]);
    }
}

#[test]
fn three_variants_that_all_go_one_way_make_no_winner() {
    let data = repeated(&[(100, "P,0.9,0.9"), (97, "B,0.1,0.1"), (3, "B,0.1,0.95")]);

    let lab = Lab::with(&with_u(SCENARIO), data);

    assert_eq!(leads(&lab, "leader level_with"), ["T U"; 6]);
}

#[test]
fn a_tool_that_is_never_cheapest_is_not_named_as_level() {
    // T makes 10 errors in each class and U 11, on other variants, so either may be left with no
    // share. W makes all of those and 30 more.
    let data = repeated(&[
        (49, "P,1,1,1"),
        (10, "P,0,1,0"),
        (11, "P,1,0,0"),
        (30, "P,1,1,0"),
        (49, "B,0,0,0"),
        (10, "B,1,0,1"),
        (11, "B,0,1,1"),
        (30, "B,0,0,1"),
    ]);
    let third = "[[predictor]]\nname = 'W'\ncolumn = 'w'\npathogenic = '>= 0.5'";
    let lab = Lab::with(&with_u(third), data.replacen(",u", ",u,w", 1));

    assert!(leads(&lab, "level_with").iter().any(|it| it.contains('W')));
    assert_has(&page_one(&lab), &["lead in cost: T is level with U."]);
    let words = lab.words("out/report.html");
    assert_has(&words, &["level: T and U"]);
    assert_lacks(&words, &["level: T, U and W"]);
}

#[test]
fn many_level_rivals_are_counted_and_not_named() {
    // Nine copies of T tie with it in every resample.
    let copy =
        |n| format!("[[predictor]]\nname = 'T{n}'\ncolumn = 'score'\npathogenic = '>= 0.5'\n");
    let copies: String = (1..=9).map(copy).collect();
    let rows = "P,0.9\nP,0.8\nP,0.1\nB,0.1\nB,0.2\nB,0.9\n".repeat(20);
    let lab = Lab::with(&config("", &copies), format!("class,score\n{rows}"));

    lab.run().exits(0);

    let words = lab.words("out/report.html");
    assert_has(&words, &["is level with at least 9 of the others"]);
}

#[test]
fn a_matched_lead_allows_for_the_thresholds() {
    // U's threshold falls below 40 benign variants only because 6, not 5, of 50 score low.
    let data = repeated(&[
        (44, "P,0.9,0.9"),
        (1, "P,0.9,0.2"),
        (5, "P,0.2,0.2"),
        (40, "B,0.3,0.3"),
        (60, "B,0.1,0.1"),
    ]);
    let lab = Lab::with(&with_u(""), data);

    assert!(leads(&lab, "contest clear").contains(&"matching false".into()));
    assert_eq!(lines(&lab.table("matching"), "specificity"), ["1", "0.6"]);
}

#[test]
fn predictors_that_share_no_variant_are_not_called_level_in_auc() {
    let data = repeated(&[
        (30, "P,0.9,"),
        (30, "B,0.1,"),
        (30, "P,,0.4"),
        (30, "B,,0.4"),
    ]);
    let lab = Lab::with(&with_u(""), data);

    lab.run().exits(0);

    let words = lab.words("out/report.html");
    assert_has(
        &words,
        &["No test could be made of whether T is ahead of U"],
    );
    assert_lacks(
        &words,
        &["clear lead in AUC", "That is clearly the highest."],
    );
}

#[test]
fn without_resamples_no_classifier_is_the_cheapest() {
    let lab = two_tools(
        300,
        [2.5, 1.0],
        0.5,
        &format!("[cost]\nresamples = 0\n{SCENARIO}"),
    );

    lab.run().exits(0);

    let words = lab.words("out/report.html");
    assert_has(&words, &["no lead in cost was tested", "Not tested"]);
    assert_lacks(&words, &["is the cheapest"]);
}

#[test]
fn published_figures_name_no_winner_and_say_why() {
    let lab = Lab::new();
    lab.write(
        "figures.csv",
        "name,sensitivity,specificity\nA,0.9,0.9\nB,0.7,0.7\n",
    );

    lab.predval(&["cost", "figures.csv", "--out", "out", "--format", "html"])
        .exits(0);

    let words = lab.words("out/report.html");
    assert_has(&words, &["no sampling interval", "A costs least in 100%"]);
    assert_lacks(&words, &["is the cheapest"]);
}

#[test]
fn an_old_override_names_no_winner_among_equals() {
    let lab = two_tools(100, [1.8, 1.8], 0.5, "[report]\ntemplates = 'house'");
    let blocks = "{% block benchmark_finding %}Ours.{% if best %} {{ best }} is highest.{% endif %}\
                  {% endblock %}{% block matching_finding %}{{ predictor }} keeps \
                  {{ 'a' if alone else 'the highest' }} specificity.{% endblock %}";

    lab.write("house/wording/ours.txt", blocks).run().exits(0);

    let words = lab.words("out/report.html");
    assert_has(
        &words,
        &[
            "Ours. No classifier has a clear lead",
            "keeps a specificity.",
        ],
    );
    assert_lacks(story(&words), &["highest"]);
}
