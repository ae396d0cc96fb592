//! The simulated study, through the whole cycle that the README shows.

use crate::lab::*;

/// Table 1 of Gunning et al. 2021: TP, TN, FP, FN, sensitivity, specificity, MCC, LR+ and 1 / LR−.
const TABLE_1: [(&str, &str, [f64; 9]); 14] = [
    (
        "open",
        "SIFT",
        [2302., 3857., 1878., 443., 0.84, 0.67, 0.48, 2.6, 4.2],
    ),
    (
        "open",
        "PolyPhen-2",
        [2387., 4177., 1558., 358., 0.87, 0.73, 0.56, 3.2, 5.6],
    ),
    (
        "open",
        "REVEL",
        [2394., 5445., 290., 351., 0.87, 0.95, 0.83, 17.2, 7.4],
    ),
    (
        "open",
        "GAVIN",
        [2615., 5611., 124., 130., 0.95, 0.98, 0.93, 44.1, 20.7],
    ),
    (
        "open",
        "ClinPred",
        [2469., 5731., 4., 276., 0.90, 1.00, 0.93, 1289.6, 9.9],
    ),
    (
        "open",
        "SIFT + PolyPhen-2",
        [2240., 3410., 2325., 505., 0.82, 0.59, 0.39, 2.0, 3.2],
    ),
    (
        "open",
        "REVEL + ClinPred",
        [2233., 5442., 293., 512., 0.81, 0.95, 0.78, 15.9, 5.1],
    ),
    (
        "clinical",
        "SIFT",
        [1031., 212., 406., 108., 0.91, 0.34, 0.31, 1.38, 3.62],
    ),
    (
        "clinical",
        "PolyPhen-2",
        [1021., 211., 407., 118., 0.90, 0.34, 0.29, 1.36, 3.30],
    ),
    (
        "clinical",
        "REVEL",
        [983., 370., 248., 156., 0.86, 0.60, 0.48, 2.15, 4.37],
    ),
    (
        "clinical",
        "GAVIN",
        [1100., 157., 461., 39., 0.97, 0.25, 0.33, 1.29, 7.42],
    ),
    (
        "clinical",
        "ClinPred",
        [1107., 167., 451., 32., 0.97, 0.27, 0.36, 1.33, 9.62],
    ),
    (
        "clinical",
        "SIFT + PolyPhen-2",
        [960., 135., 483., 179., 0.84, 0.22, 0.08, 1.08, 1.39],
    ),
    (
        "clinical",
        "REVEL + ClinPred",
        [973., 142., 476., 166., 0.85, 0.23, 0.11, 1.11, 1.58],
    ),
];

/// The demo in "demo", with its run in "out".
pub fn demo(formats: &str) -> Lab {
    let lab = Lab::new();
    lab.predval(&["demo", "demo", "--format", formats])
        .exits(0)
        .prints(&["SIMULATED", "6 of 6 met"]);
    std::fs::rename(lab.path("demo/runs/baseline"), lab.path("out")).unwrap();
    lab
}

#[test]
fn it_gives_table_1_and_the_aucs_of_gunning() {
    let metrics = demo("html").table("metrics");
    let of = |dataset, classifier, metric| {
        let key = [
            ("dataset", dataset),
            ("stratum", "all"),
            ("classifier", classifier),
            ("metric", metric),
        ];
        number(find(&metrics, &key), "estimate")
    };
    for (dataset, classifier, printed) in TABLE_1 {
        let own = |metric| of(dataset, classifier, metric);
        // The paper counts disagreement as an error.
        let counts = [
            own("tp"),
            own("tn"),
            own("fp") + own("no_call_benign"),
            own("fn") + own("no_call_pathogenic"),
        ];
        assert_eq!(counts, printed[..4], "{dataset} {classifier}");
        let rates = [
            "strict_sensitivity",
            "strict_specificity",
            "strict_mcc",
            "strict_lr_positive",
        ]
        .map(own);
        for (index, value) in rates
            .into_iter()
            .chain([1.0 / own("strict_lr_negative")])
            .enumerate()
        {
            let rounding = if index > 2 && dataset == "open" {
                0.05
            } else {
                0.005
            };
            assert!(
                (value - printed[4 + index]).abs() <= rounding,
                "{dataset} {classifier}: {value}"
            );
        }
    }
    for (dataset, classifier, auc) in [
        ("open", "ClinPred", 0.993),
        ("clinical", "REVEL", 0.818),
        ("clinical", "ClinPred", 0.808),
    ] {
        assert!(
            (of(dataset, classifier, "auc") - auc).abs() < 0.005,
            "{dataset} {classifier}"
        );
    }
}

#[test]
fn the_next_release_passes_its_review() {
    let lab = demo("html");
    lab.predval(&[
        "run",
        "demo/examples/next-release.toml",
        "--out",
        "next",
        "--format",
        "html",
    ])
    .exits(0);
    lab.predval(&["compare", "out", "next", "--out", "review"])
        .exits(0);
    lab.predval(&["verify", "review"]).exits(0);
    lab.predval(&["render", "review", "--out", "again"])
        .exits(0)
        .prints(&["same as the originals"]);
    for file in lab
        .files("again")
        .iter()
        .filter(|file| *file != "manifest.json")
    {
        assert_eq!(
            lab.bytes(&format!("again/{file}")),
            lab.bytes(&format!("review/{file}")),
            "{file}"
        );
    }
    for document in [
        "out/report.html",
        "out/summary.html",
        "review/report.html",
        "review/summary.html",
    ] {
        assert_has(
            &lab.words(document),
            &["SIMULATED DATA", "DRAFT", "Fingerprint"],
        );
    }
    let changes = read_table(&lab.path("review/tables/reclassification.csv"));
    let changes = lines(&changes, "dataset policy old_class new_class");
    for crossing in ["uncertain likely_pathogenic", "likely_pathogenic uncertain"] {
        assert!(changes.contains(&format!("reported SOP GEN-12 {crossing}")));
    }

    let summary = lab.words("review/summary.html");
    assert_has(&summary, &["variants are to be reviewed"]);
    assert!(
        ["AUC", "MCC", "likelihood", "interval", ".csv"]
            .iter()
            .all(|jargon| !summary.contains(jargon)),
        "{summary}"
    );
}

#[test]
fn its_codes_are_those_of_its_policy_and_its_findings_are_those_described() {
    let lab = demo("html");

    let changes = lab.table("reclassification");
    assert!(!changes.is_empty());
    assert!(changes.iter().all(|row| row["policy"] == "Uncapped bands"));
    assert!(changes.iter().all(|row| row["lab_id"].starts_with("EGL-")));

    let verdicts = lines(&lab.table("consensus_matched"), "verdict");
    assert!(!verdicts.contains(&"gain".into()));
    assert!(!lab.words("out/summary.html").contains("Caution"));
}

#[test]
fn a_dated_study_gives_the_same_bytes_on_any_threads_and_in_any_time_zone() {
    let lab = Lab::new();
    for (out, threads, zone) in [
        ("one", "1", "Pacific/Kiritimati"),
        ("five", "5", "America/Adak"),
    ] {
        let mut run = lab.binary();
        run.arg("run")
            .arg(project("config.toml"))
            .args(["--out", out])
            .env("RAYON_NUM_THREADS", threads)
            .env("TZ", zone);
        Outcome::from(run.output().unwrap()).exits(0);
    }
    assert_eq!(
        lab.text("one/manifest.json"),
        lab.text("five/manifest.json")
    );
}

#[test]
fn check_shows_the_fingerprint_and_no_performance() {
    let lab = demo("html");
    let checked = lab
        .predval(&["check", "demo/config.toml"])
        .exits(0)
        .prints(&["1,139", "rests on PP3 or BP4"]);
    let fingerprint = checked
        .stdout
        .rsplit("Fingerprint: ")
        .next()
        .unwrap()
        .trim();
    assert_has(&lab.words("out/report.html"), &[fingerprint]);
    assert!(!checked.stdout.contains("0.863") && !checked.stdout.contains("Met"));
    lab.replace(
        "demo/config.toml",
        "Example text: SOP GEN-12 is fit",
        "Another conclusion",
    );
    lab.predval(&["check", "demo/config.toml"])
        .exits(0)
        .prints(&[fingerprint]);
    lab.replace("demo/config.toml", "at_least = 0.5", "at_least = 0.49");
    assert!(
        !lab.predval(&["check", "demo/config.toml"])
            .exits(0)
            .stdout
            .contains(fingerprint)
    );
}

#[test]
fn selftest_passes_and_a_wrong_expected_value_fails_it() {
    let lab = Lab::new();
    lab.predval(&["selftest", "--out", "out"]).exits(0);
    assert!(lab.table("selftest").len() > 100);
    lab.predval(&["verify", "out"]).exits(0);
    lab.write(
        "answers.toml",
        std::fs::read(project("assets/known-answers.toml")).unwrap(),
    );
    lab.replace("answers.toml", "2302", "2303");
    let wrong = lab.predval(&[
        "selftest",
        "--answers",
        "answers.toml",
        "--out",
        "wrong",
        "--format",
        "html",
    ]);
    wrong.exits(3).prints(&["expected 2303, obtained 2302"]);
}

#[test]
fn every_command_has_an_example_and_the_reference_commands_print() {
    let lab = Lab::new();
    for command in
        "run demo cost init check compare verify render selftest predictors templates schema completions".split(' ')
    {
        lab.predval(&[command, "--help"]).exits(0).prints(&[&format!("Example:\n  predval {command}")]);
    }
    lab.predval(&["predictors"])
        .exits(0)
        .prints(&["revel", "+4: >= 0.932"]);
    lab.predval(&["completions", "bash"])
        .exits(0)
        .prints(&["--prevalence"]);
    let schema: serde_json::Value =
        serde_json::from_str(&lab.predval(&["schema"]).exits(0).stdout).unwrap();
    assert_eq!(schema["properties"]["dataset"]["type"], "array");
    lab.predval(&["frobnicate"]).exits(2);
}
