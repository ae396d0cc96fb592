//! The folders of 0.2.0. `inputs` has the simulated files and the configs that they were made from.

use super::{Frozen, copy_of, verifies_and_renders};
use crate::lab::*;

const RUN: Frozen = Frozen {
    format: 2,
    name: "run",
    checksum: "817b232a51ec8e26b210717410d1d57fa0bb963dd6ec60107380d50e1e90c56a",
    fingerprint: "e493bf8a5b83793ffe8bbde42155b726361b69e4b9bb24df3c6d75f5a818b6c5",
};
const NO_POLICY: Frozen = Frozen {
    format: 2,
    name: "no-policy",
    checksum: "e1bcd8eefbbe240b4cd50568b66358566f0bd7897927d7dde2f960a837b134f0",
    fingerprint: "5dc81c4acceeb1569524dfdb6c61c127a802baab9a0666357d941373a672d67c",
};
const COMPARISON: Frozen = Frozen {
    format: 2,
    name: "comparison",
    checksum: "dcfca994d0149bb3beee2934e709e8c2e9e7b16a6d87886529a2c8d9a4087c5a",
    fingerprint: "e778e7f1b50bce2ba679c1195a126d0902b91f8eb58499f1c3ae1f3f135bceb8",
};
const COST: Frozen = Frozen {
    format: 2,
    name: "cost",
    checksum: "96a352f4ea3ff68c3c4458b67c010de6550820834c3e13a84b97302c5bf8bb16",
    fingerprint: "330101dd291554f6e54c8abb1db7ed404af72cad8fa75691148d7284632ed8b4",
};

/// The name and checksum of each folder that has no record.
const WITHOUT_RECORD: [(&str, &str); 2] = [
    (
        "selftest",
        "f68e0347d5f2c24fd841dc335352cbb4308f62b87a6631ba085c7171456b8ec5",
    ),
    (
        "render",
        "00e2dbe12b5b3d534a3c7c3a37b6ddcf8720d43efeaacce0910638fb7b5608f0",
    ),
];

fn path(name: &str) -> String {
    let path = project("tests/frozen/format-2").join(name);
    path.to_str().unwrap().into()
}

#[test]
fn each_verifies_and_renders_with_its_own_checksum_and_fingerprint() {
    for frozen in [RUN, NO_POLICY, COMPARISON, COST] {
        verifies_and_renders(&frozen);
    }
}

#[test]
fn those_without_a_record_are_intact() {
    for (name, checksum) in WITHOUT_RECORD {
        let verified = Lab::new().predval(&["verify", &path(name)]).exits(0);
        verified.prints(&["Files: intact", "nothing to recompute", checksum]);
    }
}

#[test]
fn the_same_inputs_keep_their_fingerprints() {
    for (config, frozen) in [("config.toml", RUN), ("no-policy.toml", NO_POLICY)] {
        Lab::new()
            .predval(&["check", &path(&format!("inputs/{config}"))])
            .exits(0)
            .prints(&[frozen.fingerprint]);
    }
}

#[test]
fn the_run_compares_with_a_new_one_as_it_did() {
    let lab = copy_of(&RUN);
    let html = ["--format", "html"];
    let next = path("inputs/next.toml");
    // One criterion is inconclusive, as the classes are small.
    lab.predval(&[&["run", &next, "--out", "new"], &html[..]].concat())
        .exits(3);

    let compare = [
        "compare",
        "run",
        "new",
        "--rename=Both=Pair",
        "--out",
        "out",
    ];
    lab.predval(&[&compare[..], &html].concat()).exits(3);

    for (table, columns) in [
        ("changes", "dataset classifier variant old_call new_call"),
        ("reclassification", "dataset variant old_class new_class"),
    ] {
        let stored = read_table(path(&format!("comparison/tables/{table}.csv")).as_ref());
        assert!(!stored.is_empty());
        assert_eq!(lines(&lab.table(table), columns), lines(&stored, columns));
    }
    assert_has(
        &lab.words("out/report.html"),
        &[RUN.checksum, RUN.fingerprint],
    );
    lab.predval(&["verify", "out"]).exits(0);
}

#[test]
fn a_filters_word_stays_out_of_a_document_that_is_written_again() {
    let lab = copy_of(&RUN);
    assert_has(&lab.text("run/config.toml"), &["\"withdrawn\""]);

    lab.predval(&["render", "run", "--out", "again", "--format", "html"])
        .exits(0);

    let words = lab.words("again/report.html");
    assert_has(&words, &["No consent", "Uncapped", "Our comment."]);
    assert!(!words.contains("withdrawn"));
}
