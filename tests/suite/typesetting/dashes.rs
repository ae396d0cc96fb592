//! What stands for a figure that cannot be computed.

use super::plain_study;
use crate::lab::*;

fn report(groups: &[(usize, &str, &str)]) -> Lab {
    let rest = "bands = [{ points = 1, rule = '> 0.7' }]\n[benchmark]\nprevalence = 0.1";
    let lab = Lab::with(&config("", rest), cohort(groups));
    lab.run().exits(0);

    let words = lab.words("out/report.html");
    assert!(!words.contains("undefined"), "{words}");
    lab
}

#[test]
fn a_predictor_that_calls_all_one_way_has_a_dash_and_its_reason() {
    let lab = report(&[(10, "P", "0.9"), (10, "B", "0.6"), (2, "B", "0.95")]);

    let sign = "<sup data-sign=\"a\"></sup>";
    let note = format!("{sign}Cannot be computed, as one of the two calls is never made.");
    assert_has(&lab.text("out/report.html"), &[&format!("–{sign}"), &note]);
}

#[test]
fn a_reason_is_given_once_under_a_table() {
    let lab = report(&[(10, "P", "0.9"), (10, "B", "")]);

    let html = lab.text("out/report.html");
    let notes: Vec<&str> = html.split("<p class=\"footnote\">").skip(1).collect();
    assert!(!notes.is_empty());
    for note in notes {
        let reasons = note.split_once("</p>").unwrap().0.split("</sup>").skip(1);
        let reasons: Vec<&str> = reasons.map(|it| it.split_once('.').unwrap().0).collect();
        assert!((1..reasons.len()).all(|it| !reasons[..it].contains(&reasons[it])));
    }
}

#[test]
fn a_sentence_says_why_it_gives_no_figure() {
    let lab = report(&[(10, "P", "0.9"), (10, "B", "")]);
    let why = "calls 50% of variants. Its specificity cannot be computed, as no benign variant";
    assert_has(&lab.words("out/report.html"), &[why]);

    report(&[(10, "P", ""), (10, "B", "0.1")]);
    report(&[(1, "P", "0.9"), (9, "P", ""), (10, "B", "0.1")]);
}

#[test]
fn a_study_that_lacks_no_figure_has_no_such_note() {
    let lab = plain_study("");
    lab.run().exits(0);
    assert!(!lab.words("out/report.html").contains("be computed"));
}

#[test]
fn a_consensus_has_a_reason_for_lacking_an_auc_and_a_score_needs_none() {
    let reason = "consensus rules and policies give no score";
    let second = "[[predictor]]\nname = 'U'\ncolumn = 'score'\npathogenic = '>= 0.85'\n";
    let scores = plain_study(second);
    let with_consensus = plain_study(&format!(
        "{second}[[consensus]]\nname = 'both'\nmembers = ['T', 'U']"
    ));
    scores.run().exits(0);
    with_consensus.run().exits(0);

    assert!(!scores.words("out/report.html").contains(reason));
    assert_has(&with_consensus.words("out/report.html"), &[reason]);
}
