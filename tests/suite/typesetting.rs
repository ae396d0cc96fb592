//! Links, formulas, figures that cannot be computed, and the PDF's pages.

mod dashes;
mod links;
#[cfg(feature = "pdf")]
mod pages;

use crate::lab::*;

const METHODS_OF_EVERY_STUDY: [&str; 3] = ["Wilson's", "Koopman's", "Tavtigian"];

fn plain_study(rest: &str) -> Lab {
    let groups = [
        (50, "P", "0.9"),
        (10, "P", "0.2"),
        (55, "B", "0.1"),
        (5, "B", "0.8"),
    ];
    Lab::with(&config("", rest), cohort(&groups))
}

fn methods(lab: &Lab) -> String {
    let words = lab.words("out/report.html");
    let from_annex = words.rsplit_once("B Methods and references").unwrap().1;
    from_annex.split_once("C Provenance").unwrap().0.into()
}

#[test]
fn formulas_are_mathml_with_their_words() {
    let lab = plain_study("");
    lab.run().exits(0);

    let fraction = "<mfrac><mi mathvariant=\"normal\">TP</mi><mrow>";
    assert_has(
        &lab.text("out/report.html"),
        &[fraction, "<msup><mi>C</mi>"],
    );
    assert_has(
        &methods(&lab),
        &["se = TP / (TP + FN)", "C^(k/8)", "errors only"],
    );
}

#[test]
fn the_annex_gives_only_the_methods_that_the_study_uses() {
    let topics = [
        "Wrong direction",
        "Local calibration",
        "Consensus",
        "Clear leads",
    ];
    let bare = plain_study("");
    let full = plain_study(
        "bands = [{ points = 1, rule = '> 0.7' }]
        [[predictor]]\nname = 'U'\ncolumn = 'score'\npathogenic = '>= 0.85'
        [[consensus]]\nname = 'both'\nmembers = ['T', 'U']
        [calibration]\npredictors = ['T']",
    );
    bare.run().exits(0);
    full.run().exits(0);

    assert_has(&methods(&full), &topics);
    assert_has(&methods(&bare), &METHODS_OF_EVERY_STUDY);
    assert!(topics.iter().all(|topic| !methods(&bare).contains(topic)));
}

#[test]
fn a_folder_of_the_first_release_claims_no_later_method() {
    let (lab, folder) = (Lab::new(), project("tests/frozen/format-1/run"));
    lab.predval(&[
        "render",
        folder.to_str().unwrap(),
        "--out",
        "out",
        "--format",
        "html",
    ])
    .exits(0);

    assert_has(&methods(&lab), &METHODS_OF_EVERY_STUDY);
    for later in [
        "Across genes",
        "Wrong direction",
        "Firth",
        "matched anew",
        "Clear leads",
    ] {
        assert!(!methods(&lab).contains(later), "{later}");
    }
}

#[test]
fn an_override_of_a_method_replaces_its_formula() {
    let lab = plain_study("[report]\ntemplates = 'house'");
    let ours = "{% block methods_mcc %}{{ draws|counted }} draws, as in a^b.{% endblock %}";
    lab.write("house/wording/ours.txt", ours).run().exits(0);

    assert_has(&methods(&lab), &["MCC 4,000 draws, as in a^b. AUC"]);
}
