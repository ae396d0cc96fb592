//! The folder is whole, private and provable.

use sha2::{Digest, Sha256};

use crate::lab::*;

pub fn study() -> Lab {
    let data = "id,class,score,patient\na,P,0.9,Ada Lovelace\nb,P,0.4,x\nc,P,0.8,x\nd,B,0.1,x\ne,B,0.6,x\n";
    Lab::with(
        &config("variant = ['id']", "[report]\ndate = 2027-01-15"),
        data,
    )
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// Changes a file, and its checksum to match.
pub fn forge(lab: &Lab, name: &str, old: &str, new: &str) {
    let before = sha256(&lab.bytes(name));
    lab.replace(name, old, new);
    lab.replace("out/manifest.json", &before, &sha256(&lab.bytes(name)));
}

#[test]
fn a_change_to_any_file_fails_verify() {
    let lab = study();
    let written = lab.predval(&["run", "--out", "out"]).exits(0);
    std::fs::remove_file(lab.path("data.csv")).unwrap();
    let checksum = sha256(&lab.bytes("out/manifest.json"));
    written.prints(&[&checksum]);
    lab.write("out/signed.pdf", "");
    lab.predval(&["verify", "out"])
        .exits(0)
        .prints(&["intact", "agrees", "signed.pdf", &checksum]);
    for file in lab.files("out").iter().filter(|file| *file != "signed.pdf") {
        let (name, original) = (format!("out/{file}"), lab.bytes(&format!("out/{file}")));
        lab.write(&name, [&original[..], b" "].concat())
            .predval(&["verify", "out"])
            .exits(3)
            .prints(&["NOT INTACT", file]);
        lab.write(&name, original);
    }
    std::fs::remove_file(lab.path("out/summary.html")).unwrap();
    lab.predval(&["verify", "out"])
        .exits(3)
        .prints(&["missing", "summary.html"]);
}

#[test]
fn a_changed_number_with_a_matching_checksum_fails_recomputation() {
    for (name, old, new) in [
        ("out/results.json", "0.6666666666666666", "0.6666667"),
        ("out/tables/metrics.csv", "0.6666666666666666", "0.9"),
        ("out/record/variants-1.csv", "0.4", "0.7"),
        ("out/record/settings.json", ">= 0.5", ">= 0.3"),
        ("out/report.html", "0.667", "0.967"),
    ] {
        let lab = study();
        lab.run().exits(0);
        forge(&lab, name, old, new);
        lab.predval(&["verify", "out"])
            .exits(3)
            .prints(&["Files: intact", "Recomputation: DIFFERS"]);
    }
}

#[test]
fn no_unnamed_column_or_path_reaches_the_folder() {
    let lab = study();
    lab.predval(&[
        "run",
        lab.path("config.toml").to_str().unwrap(),
        "--out",
        "out",
        "--format",
        "html",
    ])
    .exits(0);
    for file in lab.files("out") {
        let text = String::from_utf8_lossy(&lab.bytes(&format!("out/{file}"))).into_owned();
        assert!(
            !text.contains("Lovelace") && !text.contains(lab.path("").to_str().unwrap()),
            "{file}"
        );
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    for command in ["predictors", "schema", "run"] {
        let (lab, (reader, writer)) = (study(), std::io::pipe().unwrap());
        drop(reader);
        let status = lab
            .binary()
            .arg(command)
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .status()
            .unwrap();
        assert_eq!(status.code(), Some(0), "{command}");
    }
}

#[test]
fn a_newer_or_damaged_folder_gets_a_clear_message() {
    let lab = study();
    lab.run().exits(0);
    lab.predval(&["verify", "."])
        .exits(1)
        .says(&["not a run folder"]);
    forge(&lab, "out/record/variants-1.csv", "pathogenic", "other");
    lab.predval(&["render", "out", "--out", "again"])
        .exits(1)
        .says(&["damaged", "variants-1.csv"]);
    lab.replace("out/manifest.json", "\"format\": 2", "\"format\": 3");
    lab.predval(&["verify", "out"])
        .exits(1)
        .says(&["format 3", "newer"]);
}
