//! What the clinicians' summary says, against the report's results.

mod agreement;
mod space;
mod update;

use crate::lab::*;

/// Rules for the predictor "T": one for the gene G, and a capped one for the rest.
const POLICY: &str = "[[policy]]\nname = 'Ours'
    [[policy.rule]]\ngenes = ['G']
    evidence = [{ points = 1, all = { T = '>= 0.7', U = '>= 0.5' } }]
    [[policy.rule]]\nbands = 'T'\nstrongest = 2\n";
const PREVALENCE: &str = "[benchmark]\nprevalence = 0.1\n";

/// The pathogenic and benign variants at each of REVEL's levels: strong, moderate, supporting,
/// none, and supporting for benign.
type Levels = [[usize; 2]; 5];
const SCORES: [&str; 5] = ["0.95", "0.8", "0.71", "0.4", "0.2"];
const HOLDS: Levels = [[30, 0], [90, 3], [60, 7], [15, 70], [5, 120]];
const FAILS: Levels = [[30, 0], [90, 3], [60, 60], [15, 17], [5, 120]];

/// The same variants in the genes G and H.
fn variants(levels: Levels) -> String {
    let mut rows = Vec::new();
    for gene in ["G", "H"] {
        for (score, counts) in SCORES.iter().zip(levels) {
            for (class, count) in ["P", "B"].iter().zip(counts) {
                rows.extend(vec![format!("{gene},{class},{score},0.9"); count]);
            }
        }
    }
    let rows = rows.iter().enumerate();
    rows.fold("id,gene,class,score,u\n".into(), |text, (id, row)| {
        format!("{text}v{id},{row}\n")
    })
}

/// "T" has REVEL's published bands, and "U" none.
fn study(levels: Levels, rest: &str) -> Lab {
    let rest = format!(
        "preset = 'revel'\nversion = '1'
        [[predictor]]\nname = 'U'\ncolumn = 'u'\npathogenic = '>= 0.5'\n{rest}"
    );
    let config = config("gene = 'gene'\nvariant = ['id']", &rest);
    Lab::with(&config, variants(levels))
}

fn summary(lab: &Lab) -> String {
    lab.words("out/summary.html")
}

/// All that stands before the first heading.
fn top(lab: &Lab) -> String {
    let words = summary(lab);
    words.split_once("One piece of evidence").unwrap().0.into()
}

fn criterion(dataset: &str, classifier: &str, metric: &str, at_least: f64) -> String {
    format!(
        "[[criterion]]\ndataset = '{dataset}'\nclassifier = '{classifier}'
        metric = '{metric}'\nat_least = {at_least}\n"
    )
}

#[track_caller]
fn assert_lacks(text: &str, words: &[&str]) {
    for word in words {
        assert!(!text.contains(word), "{word:?} is in:\n{text}");
    }
}

const OF_T: &str = "[summary]\nclassifier = 'T'\n";

#[test]
fn only_the_policy_in_use_is_called_the_laboratorys() {
    let candidate = "[[policy]]\nname = 'Next'\nrule = [{ bands = 'T' }]\n";
    for (named, is_in_use) in [("Ours", true), ("Next", false), ("T", false)] {
        let choice = format!("[summary]\nclassifier = '{named}'");
        let lab = study(HOLDS, &format!("{POLICY}{candidate}{choice}"));
        lab.run().exits(0);

        let words = summary(&lab);
        for claim in ["is the laboratory's rule", "Evidence given"] {
            assert_eq!(words.contains(claim), is_in_use, "{named}: {claim}");
        }
        let denial = "Not the laboratory's rule. The laboratory gives evidence by Ours";
        assert_eq!(top(&lab).contains(denial), !is_in_use);
    }
}

#[test]
fn a_policy_is_described_rule_by_rule() {
    let lab = study(HOLDS, POLICY);
    lab.run().exits(0);
    let words = summary(&lab);
    assert_has(
        &words,
        &[
            "G. By T and U.",
            "T ≥ 0.700 and U ≥ 0.500 Supporting for pathogenic",
            "All other variants. By T, and never more than moderate.",
            "≥ 0.773 Moderate for pathogenic",
            "supporting is 1, moderate is 2.",
        ],
    );
    assert_lacks(&words, &["0.932", "Strong", "no rule covers", "not shown"]);

    lab.replace(
        "config.toml",
        "bands = 'T'\nstrongest = 2",
        "genes = ['H']\nevidence = []",
    );
    lab.run_into("partial").exits(0);
    assert_has(
        &lab.words("partial/summary.html"),
        &[
            "no rule covers gets no evidence",
            "H: no evidence, whatever",
        ],
    );
}

#[test]
fn a_policy_has_no_verdict_where_it_was_tuned() {
    for levels in [HOLDS, FAILS] {
        let lab = study(
            levels,
            &POLICY.replace("'Ours'", "'Ours'\ntuned_on = ['d']"),
        );
        lab.run().exits(0);

        assert_has(&top(&lab), &["chosen on the same variants"]);
        assert_has(&summary(&lab), &["Not judged"]);
        assert_lacks(
            &summary(&lab),
            &["Yes", " No 120", "was weaker", "wrong way"],
        );
    }
}

#[test]
fn published_bands_are_left_out_where_the_predictors_rule_disagrees() {
    for (rule, are_shown) in [
        ("'>= 0.644'", true),
        ("'> 0.644'", false),
        ("'>= 0.29'", false),
        ("'>= 0.5'\nbenign = '<= 0.29'", true),
        ("'>= 0.5'\nbenign = '< 0.2'", false),
    ] {
        let lab = study(HOLDS, OF_T);
        lab.replace("config.toml", "'>= 0.5'", rule);
        lab.run().exits(0);

        let words = summary(&lab);
        assert_eq!(words.contains("Published evidence"), are_shown, "{rule}");
        assert_eq!(words.contains("0.773"), are_shown);
        assert_eq!(words.contains("are left out"), !are_shown);
        assert_lacks(&words, &["laboratory uses", "laboratory's rule"]);
    }
}

#[test]
fn what_fails_on_another_dataset_is_at_the_top() {
    let other = "[[dataset]]\nname = 'e'\npath = 'e.csv'\nlabel = 'class'\ngene = 'gene'
        [summary]\ndataset = 'd'\n";
    let required = criterion("e", "Ours", "strict_specificity", 0.2);
    let lab = study(HOLDS, &format!("{POLICY}{other}{required}"));

    lab.write("e.csv", variants(HOLDS))
        .run_into("sound")
        .exits(0);
    assert_lacks(
        &lab.words("sound/summary.html"),
        &["Caution", "see caution"],
    );

    lab.replace("config.toml", "at_least = 0.2", "at_least = 0.9");
    lab.write("e.csv", variants(FAILS)).run().exits(3);
    assert_has(
        &top(&lab),
        &[
            "Ours did not meet",
            "recognising benign variants, in the dataset \"e\"",
            "\"All other variants\" in the dataset \"e\", evidence rated \"supporting\" \
             for pathogenic fell short.",
        ],
    );
    assert_has(&summary(&lab), &["Yes see caution"]);
}

#[test]
fn another_classifiers_failure_is_not_laid_on_the_one_described() {
    let lab = study(HOLDS, &(criterion("d", "U", "auc", 0.9) + POLICY));
    lab.run().exits(3);

    assert_has(&top(&lab), &["requirements for U were not all"]);
    assert_lacks(
        &summary(&lab),
        &["Ours did not meet", "that Ours meets", "AUC"],
    );
}

#[test]
fn a_class_with_no_score_gives_no_predictive_value() {
    let data = "class,score,u\n".to_owned() + &"P,,\nB,0.9,0.9\nB,0.1,0.1\n".repeat(30);
    let both = "[[consensus]]\nname = 'Both'\nmembers = ['T', 'U']\n";
    let policy = "[[policy]]\nname = 'Ours'\nrule = [{ bands = 'T' }]\n";
    for named in ["T", "U", "Both", "Ours"] {
        let choice = format!("[summary]\nclassifier = '{named}'");
        let lab = study(HOLDS, &format!("{both}{policy}{PREVALENCE}{choice}"));
        lab.replace("config.toml", "gene = 'gene'\nvariant = ['id']", "");
        lab.write("data.csv", &data).run().exits(0);

        let words = summary(&lab);
        let meaning = words.split_once("How often is it right").unwrap().0;
        assert_lacks(meaning, &["range", "to 100", "really are"]);
        assert_eq!(meaning.contains("Not known"), named != "Both");
    }
}

#[test]
fn blank_words_of_the_laboratory_get_no_box() {
    let report = "[report]\nfitness = ' '\n[report.commentary]\nsummary = ' '";
    let lab = study(HOLDS, &format!("{POLICY}{report}"));
    lab.run().exits(0);

    assert_has(&top(&lab), &["None is stated"]);
    let html = lab.text("out/summary.html");
    assert_eq!(html.matches("<p class=\"callout").count(), 2);
}

#[test]
fn overrides_can_use_the_values_of_the_first_release() {
    let lab = study(
        HOLDS,
        &format!("{PREVALENCE}{OF_T}[report]\ntemplates = 'house'"),
    );
    lab.write(
        "house/wording/ours.txt",
        "{% block summary_purpose %}
        {{ classifier }} v{{ version }}{% if members %}!{% endif %}.
        {% endblock %}
        {% block summary_meaning %}
        {{ count }}/{{ out_of }}: {{ damaging.right }}, {{ tolerated.right }}.
        {% endblock %}",
    );
    lab.run().exits(0);

    // Of 1,000 variants, 90 true and 45 false alarms, and 855 true and 10 false reassurances.
    assert_has(&summary(&lab), &["T v1.", "10/100: 67, 99."]);
}

#[test]
fn no_word_of_it_is_in_a_picture() {
    let lab = study(HOLDS, &format!("{POLICY}{PREVALENCE}"));
    lab.run().exits(0);

    let html = lab.text("out/summary.html");
    assert!(html.contains("<svg") && !html.contains("<text"));
}

#[test]
fn rounding_is_explained_only_where_a_row_misses_a_hundred() {
    // Thirds make 33, 33 and 33. A half and two quarters make 50, 25 and 25.
    for (right, is_explained) in [(20, true), (40, false)] {
        let groups = [
            (right, "P", "0.9"),
            (20, "P", "0.1"),
            (20, "P", ""),
            (60, "B", "0.1"),
        ];
        let lab = Lab::with(&config("", ""), cohort(&groups));

        lab.run().exits(0);

        assert_eq!(summary(&lab).contains("may not add up"), is_explained);
    }
}
