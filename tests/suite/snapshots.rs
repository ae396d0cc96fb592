//! The words of each document and the drawing of each kind of figure.
//!
//! A snapshot guards a look, never a number: those are tested against hand calculations and other
//! programs. After a change that is meant, run the tests with `INSTA_UPDATE=always` and read the
//! difference.

use std::sync::LazyLock;

use crate::lab::*;

/// The example and its next release, and a small study that draws every warning it can, each
/// through every command.
static WRITTEN: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let lab = crate::example::demo("html");
    let html = |arguments: &[&str]| lab.predval(&[arguments, &["--format", "html"]].concat());

    html(&["run", "demo/examples/next-release.toml", "--out", "next"]).exits(0);
    html(&["compare", "out", "next", "--out", "review"]).exits(0);

    lab.write("small.toml", SMALL_STUDY)
        .write("training.csv", "id\nv3\n");
    lab.write("small.csv", small_cohort(0));
    html(&["run", "small.toml", "--out", "small"]).exits(3);
    lab.write("small.csv", small_cohort(1));
    lab.replace("small.toml", ">= 0.5", ">= 0.6");
    html(&["run", "small.toml", "--out", "small-next"]).exits(3);
    html(&[
        "compare",
        "small",
        "small",
        "small-next",
        "--out",
        "small-review",
    ])
    .exits(3);

    lab.write(
        "figures.csv",
        "name,sensitivity,specificity,coverage\nA,0.9,0.6,1\nB,0.7,0.9,0.8\n",
    );
    html(&["cost", "figures.csv", "--out", "cost"]).exits(0);
    lab.write("answers.toml", KNOWN_ANSWER);
    html(&["selftest", "--answers", "answers.toml", "--out", "selftest"]).exits(3);

    let folders = ["out", "review", "small", "small-review", "cost", "selftest"];
    let paths = folders.iter().flat_map(|folder| {
        lab.files(folder)
            .into_iter()
            .map(move |file| format!("{folder}/{file}"))
    });
    paths
        .filter(|path| path.ends_with(".html") || path.ends_with(".svg"))
        .map(|path| (path.clone(), lab.text(&path)))
        .collect()
});

const SMALL_STUDY: &str = "
[report]
date = 2027-01-15

[[dataset]]
name = 'small'
path = 'small.csv'
variant = ['id']
label = 'class'
gene = 'gene'
strata = ['panel']
simulated = true
labels_used_predictors = true
filter = [{ column = 'panel', drop = ['pilot'] }, { column = 'af', keep = ['< 0.5'], missing = 'drop' }]
exclude = [{ path = 'training.csv' }]

[[predictor]]
name = 'Score'
preset = 'revel'
column = 'score'
pathogenic = '>= 0.5'

[[predictor]]
name = 'Word'
column = 'word'
pathogenic = ['D']
no_call = ['P']
benign = ['T']

[[consensus]]
name = 'Both'
members = ['Score', 'Word']

[calibration]
predictors = ['Score']
resamples = 100

[[criterion]]
dataset = 'small'
classifier = 'Score'
metric = 'strict_sensitivity'
at_least = 0.7

[[criterion]]
dataset = 'small'
classifier = 'Word'
metric = 'strict_specificity'
at_least = 0.95

[reevaluation]
margin = { sensitivity = 0.02, auc = 0.02 }

[summary]
classifier = 'Score'
";

const KNOWN_ANSWER: &str = "
[[case]]
name = 'A count that is right, and one that is wrong'
source = 'Table 1 of Gunning et al.'
inputs = ['config.toml']
expect = [
    ['metrics', ['open', 'all', 'SIFT', 'tp'], 'estimate', 2302, 0],
    ['metrics', ['open', 'all', 'SIFT', 'fn'], 'estimate', 0, 0],
]
";

/// 160 simulated variants, of which `release` moves some scores, with a repeat, a conflict and a
/// nameless row.
fn small_cohort(release: usize) -> String {
    let mut table = String::from("id,class,gene,panel,af,score,word\n");
    for id in 0..160 {
        let (class, lowest) = [("P", 35), ("B", 2)][id % 2];
        let class = if id % 23 == 0 { "VUS" } else { class };
        let panel = if id % 31 == 5 {
            "pilot"
        } else {
            ["heart", "eye", "eye"][id % 3]
        };
        let frequency = if id == 7 { "" } else { "0.001" };
        let hundredths = lowest + (id * 37 + release * (id % 4) * 5) % 61;
        let word = ["D", "T", "D", "T", "P", "D", "D"][id % 14 / 2 * (id % 2)];
        table += &format!(
            "v{id},{class},G{},{panel},{frequency},0.{hundredths:02},{word}\n",
            id % 9
        );
    }
    table + "v1,P,G1,eye,0.001,0.39,D\nv2,P,G2,eye,0.001,,\n,B,G1,eye,0.001,0.1,T\n"
}

/// A line for each heading, paragraph, item and row, without the figures.
fn text_of(html: &str) -> String {
    let body = html
        .split_once("<body")
        .unwrap()
        .1
        .rsplit_once("<script>")
        .unwrap()
        .0;
    let mut text = String::new();
    let mut in_figure = false;
    for (tag, words) in body.split('<').filter_map(|part| part.split_once('>')) {
        match tag.split(' ').next().unwrap() {
            "svg" => in_figure = true,
            "/svg" => in_figure = false,
            "td" | "th" | "dd" => text += " | ",
            "h1" | "h2" | "h3" => text += "\n# ",
            "p" | "li" | "tr" | "dt" | "div" | "caption" | "figcaption" => text += "\n",
            _ => text += " ",
        }
        if !in_figure {
            text += &words.replace('\n', " ");
        }
    }

    let lines = text
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    unescaped(
        &lines
            .filter(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join("\n"),
    )
}

#[test]
fn each_document_keeps_its_words() {
    let mut settings = insta::Settings::clone_current();
    settings.set_omit_expression(true);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_snapshot_path("snapshots/documents");
    // What changes with the code or the day.
    settings.add_filter(r"predval \S+ \(source \w+\)", "predval [version]");
    settings.add_filter(r"(Revision) \d+\.\d+\.\d+ · \S+", "$1 [version] · [date]");
    settings.add_filter(r"\b[0-9a-f]{64}\b", "[hash]");

    let documents: Vec<_> = WRITTEN
        .iter()
        .filter(|(path, _)| path.ends_with(".html"))
        .collect();
    assert_eq!(documents.len(), 10);
    for (path, html) in documents {
        let name = path
            .trim_end_matches(".html")
            .replace("out/", "example/")
            .replace('/', "-");
        settings.bind(|| insta::assert_snapshot!(name, text_of(html)));
    }
}

#[test]
fn each_kind_of_figure_keeps_its_drawing() {
    let mut settings = insta::Settings::clone_current();
    settings.set_omit_expression(true);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_snapshot_path("snapshots/figures");

    // Files are named "03-roc.svg". The smallest of each name stands for its kind.
    let mut figures: Vec<(&str, &String)> = WRITTEN
        .iter()
        .filter_map(|(path, svg)| {
            let (_, name) = path
                .rsplit_once('/')?
                .1
                .strip_suffix(".svg")?
                .split_once('-')?;
            let is_continuation = name.ends_with(|letter: char| letter.is_ascii_digit());
            (!is_continuation).then_some((name, svg))
        })
        .collect();
    figures.sort_by_key(|(name, svg)| (*name, svg.len()));
    figures.dedup_by_key(|(name, _)| *name);

    assert_eq!(figures.len(), 20);
    for (name, svg) in figures {
        settings.bind(|| insta::assert_snapshot!(name, svg.replace("><", ">\n<")));
    }
}
