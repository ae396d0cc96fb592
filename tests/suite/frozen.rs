//! The folders that released versions wrote still open, whole. They are never written again.

mod format_2;

use crate::lab::*;
use crate::run_folder::sha256;

/// A folder, with the checksum and fingerprint that were printed when it was written.
struct Frozen {
    format: u32,
    name: &'static str,
    checksum: &'static str,
    fingerprint: &'static str,
}

const RUN: Frozen = Frozen {
    format: 1,
    name: "run",
    checksum: "2d9db5862d6339cec7627629e9021f53dcfe96825d07d87fbdfdc151c74f845c",
    fingerprint: "bf27d808b92257566a8652169c7aa5ed1350736afe1faaac58ddb3eff8b97a2d",
};
const COMPARISON: Frozen = Frozen {
    format: 1,
    name: "comparison",
    checksum: "00c9bab9b683df23bcef9e95c50d419594b739e6c85946b859225a477995ddc3",
    fingerprint: "d92f38c7da9620d7adeb6f6ed8310705c619bb5b9f71cc099310f28d5281b618",
};
const COST: Frozen = Frozen {
    format: 1,
    name: "cost",
    checksum: "0bb7fd2bf7d22b987d7db72fbfa606b2fe0d0e979cebba47a7d83a9fbd76040f",
    fingerprint: "e4f86b5636a715796e0dbaf0338627949003616a24ff76598ef8b323ac9f8682",
};

/// A lab with a copy of the folder, under its own name.
fn copy_of(frozen: &Frozen) -> Lab {
    let lab = Lab::new();
    let original = project(&format!(
        "tests/frozen/format-{}/{}",
        frozen.format, frozen.name
    ));
    for file in lab.files(original.to_str().unwrap()) {
        lab.write(
            &format!("{}/{file}", frozen.name),
            std::fs::read(original.join(&file)).unwrap(),
        );
    }
    lab
}

fn verifies_and_renders(frozen: &Frozen) {
    let lab = copy_of(frozen);

    let verified = lab.predval(&["verify", frozen.name]).exits(0);
    verified.prints(&["Files: intact", "Recomputation: agrees", frozen.checksum]);

    lab.predval(&["render", frozen.name, "--out", "again"])
        .exits(0);
    assert_has(
        &lab.words("again/report.html"),
        &[frozen.fingerprint, frozen.checksum],
    );

    // Migration happens in memory.
    lab.predval(&["verify", frozen.name])
        .exits(0)
        .prints(&[frozen.checksum]);
}

#[test]
fn each_verifies_and_renders_with_its_own_checksum_and_fingerprint() {
    for frozen in [RUN, COMPARISON, COST] {
        verifies_and_renders(&frozen);
    }
}

#[test]
fn the_old_run_says_which_methods_changed_and_withdraws_its_thresholds() {
    let lab = copy_of(&RUN);

    let verified = lab.predval(&["verify", "run"]).exits(0);
    let has_changed = |analysis: &str| {
        let mut lines = verified.stdout.lines();
        lines.any(|line| line.contains(analysis) && line.contains("method has changed"))
    };
    for analysis in [
        "calibration",
        "evidence",
        "criteria",
        "matching",
        "consensus",
        "cost",
    ] {
        assert!(has_changed(analysis), "{analysis}: {}", verified.stdout);
    }
    assert!(!has_changed("benchmark"));

    lab.predval(&["render", "run", "--out", "again", "--format", "html"])
        .exits(0);
    let words = lab.words("again/report.html");
    assert_has(&words, &["Do not use these thresholds"]);
    assert!(!words.contains("predval's own rule"));
}

#[test]
fn damage_to_an_old_folder_is_still_found() {
    for (file, old, new, finding) in [
        (
            "manifest.json",
            "simulated: variants",
            "simulated: transcripts",
            "NOT INTACT",
        ),
        (
            "manifest.json",
            "\"format\": 1",
            "\"format\": 2",
            "NOT INTACT",
        ),
        ("results.json", "\"tp\": ", "\"tp\": 1", "DIFFERS"),
        ("results.json", "always benign", "never call", "DIFFERS"),
        ("record/variants-1.csv", "0.95", "0.96", "DIFFERS"),
    ] {
        let lab = copy_of(&RUN);
        let path = format!("run/{file}");
        let before = sha256(&lab.bytes(&path));
        lab.replace(&path, old, new);
        if file != "manifest.json" {
            lab.replace("run/manifest.json", &before, &sha256(&lab.bytes(&path)));
        }

        lab.predval(&["verify", "run"]).exits(3).prints(&[finding]);
    }
}

/// Puts beside the frozen run the config and data that it was made from.
fn restore_inputs(lab: &Lab) {
    let mut data = String::from("id,class,gene,site,score,word\n");
    for row in read_table(&lab.path("run/record/variants-1.csv")) {
        let class = row["label"].replace("unlabelled", "VUS");
        let word = row["value_2"].replace('0', "D").replace('1', "T");
        let cells = [
            &row["variant"],
            &class,
            &row["gene"],
            &row["stratum_1"],
            &row["value_1"],
            &word,
        ];
        data += &(cells.map(String::as_str).join(",") + "\n");
    }

    lab.write("data.csv", data)
        .write("config.toml", lab.text("run/config.toml"));
    lab.replace("config.toml", "\"house\"", "\"run/record/templates\"");
}

#[test]
fn the_old_run_compares_with_a_new_one() {
    let lab = copy_of(&RUN);
    restore_inputs(&lab);
    lab.replace("data.csv", "0.95", "0.05");
    lab.run_into("new").exits(0);

    lab.predval(&["compare", "run", "new", "--out", "out", "--format", "html"])
        .exits(0);

    let changes = lines(
        &lab.table("changes"),
        "classifier variant old_call new_call",
    );
    assert_eq!(
        changes,
        ["Score a pathogenic benign", "Both a pathogenic no_call"]
    );
    assert!(lab.table("setting_changes").is_empty());
    assert_has(
        &lab.words("out/report.html"),
        &[RUN.checksum, RUN.fingerprint],
    );
    lab.predval(&["verify", "out"]).exits(0);
}

#[test]
fn one_study_has_one_fingerprint_in_both_formats() {
    let lab = copy_of(&RUN);
    restore_inputs(&lab);

    lab.predval(&["check"]).exits(0).prints(&[RUN.fingerprint]);
}

#[test]
fn a_new_folder_stores_codes_where_an_old_one_has_english() {
    let lab = copy_of(&RUN);
    restore_inputs(&lab);
    lab.run().exits(0);

    let stored = |folder: &str| {
        ["manifest.json", "results.json", "record/datasets.json"]
            .map(|file| lab.text(&format!("{folder}/{file}")))
            .concat()
    };
    for english in [
        "simulated: variants",
        "Rows read",
        "always benign",
        "too few",
    ] {
        assert!(
            stored("run").contains(english) && !stored("out").contains(english),
            "{english}"
        );
    }
}
