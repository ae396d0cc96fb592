//! The record can grow: in this build, which has one analysis more than any release, the frozen
//! folders still verify, render and compare.

use std::fs;
use std::path::Path;

use crate::{
    Date, Format, Host, MemoryFiles, Output, Recomputation, Recomputed, Sink, Verification,
};

/// Each frozen folder of a format, under its own name.
fn frozen(format: u32) -> MemoryFiles {
    let files = MemoryFiles::new();
    let frozen = format!(
        "{}/tests/frozen/format-{format}",
        env!("CARGO_MANIFEST_DIR")
    );
    copy(Path::new(&frozen), &files, Path::new(""));
    files
}

/// The folders of format 1, and a new run of their study in `new`.
fn old_and_new() -> MemoryFiles {
    let files = frozen(1);

    let config = text(&files, "run/config.toml");
    files.insert("config.toml", config.replace("templates = \"house\"", ""));
    files.insert(
        "data.csv",
        "id,class,gene,site,score,word\na,P,G1,x,0.95,D\ne,B,G1,x,0.1,T\n",
    );
    crate::run(
        Host::new(&files),
        Path::new("config.toml"),
        html(&files.folder("new")),
    )
    .unwrap();
    files
}

fn copy(from: &Path, files: &MemoryFiles, to: &Path) {
    if from.is_file() {
        return files.insert(to, fs::read(from).unwrap());
    }
    for entry in fs::read_dir(from).unwrap() {
        let name = entry.unwrap().file_name();
        copy(&from.join(&name), files, &to.join(&name));
    }
}

fn text(files: &MemoryFiles, path: &str) -> String {
    String::from_utf8(files.get(path).unwrap().to_vec()).unwrap()
}

fn html(sink: &dyn Sink) -> Output<'_> {
    Output {
        sink,
        formats: &[Format::Html],
        today: Date::constant(2027, 1, 15),
    }
}

/// The real analyses that the folders of format 1 lack too.
const NEWER_THAN_FORMAT_1: [&str; 6] = [
    "across_genes",
    "earlier_coverage",
    "labellings",
    "classes",
    "candidates",
    "rivals",
];

/// What `verify` says of the made-up analysis in a folder, which must pass and agree in all else.
fn made_up_in(files: &MemoryFiles, folder: &str) -> Option<Recomputed> {
    let verification = crate::verify(Host::new(files), Path::new(folder)).unwrap();
    assert!(verification.passes(), "{folder}: {verification:?}");
    let Verification::Checked {
        recomputation: Recomputation::Done(parts),
        ..
    } = verification
    else {
        panic!("{folder} was not recomputed");
    };

    let (made_up, others): (Vec<_>, Vec<_>) = parts
        .into_iter()
        .partition(|part| part.name.ends_with("made_up"));
    for part in others {
        let is_newer = NEWER_THAN_FORMAT_1
            .iter()
            .any(|name| part.name.ends_with(name));
        assert!(
            is_newer || part.outcome != Recomputed::Absent,
            "{folder}: {part:?}"
        );
    }
    made_up.into_iter().next().map(|part| part.outcome)
}

#[test]
fn a_new_run_has_the_analysis_and_its_table() {
    let files = old_and_new();

    assert_eq!(made_up_in(&files, "new"), Some(Recomputed::Agrees));
    // Two predictors and their consensus.
    assert_eq!(text(&files, "new/tables/made_up.csv"), "classifiers\n3\n");
}

#[test]
fn in_an_older_folder_it_is_absent_and_no_damage() {
    let files = old_and_new();

    assert_eq!(made_up_in(&files, "run"), Some(Recomputed::Absent));
    assert_eq!(made_up_in(&files, "comparison"), Some(Recomputed::Absent));
    assert_eq!(made_up_in(&files, "cost"), None);
}

#[test]
fn an_older_folder_renders_without_it() {
    let files = old_and_new();
    assert!(text(&files, "new/report.html").contains("made_up"));

    for folder in ["run", "comparison", "cost"] {
        let sink = files.folder(format!("{folder}-again"));
        crate::render(Host::new(&files), Path::new(folder), None, html(&sink)).unwrap();
        assert!(!text(&files, &format!("{folder}-again/report.html")).contains("made_up"));
    }
}

#[test]
fn an_older_run_compares_with_a_new_one() {
    let files = old_and_new();

    let compared = crate::compare(
        Host::new(&files),
        &["run", "new"],
        &[],
        html(&files.folder("review")),
    );

    assert_eq!(compared.unwrap().comparison.paired[0].paired.total(), 2);
    assert_eq!(made_up_in(&files, "review"), Some(Recomputed::Agrees));
}

#[test]
fn a_folder_of_format_2_verifies_and_renders_without_it() {
    let files = frozen(2);

    for folder in ["run", "no-policy", "comparison", "cost"] {
        let expected = (folder != "cost").then_some(Recomputed::Absent);
        assert_eq!(made_up_in(&files, folder), expected);

        let sink = files.folder(format!("{folder}-again"));
        crate::render(Host::new(&files), Path::new(folder), None, html(&sink)).unwrap();
        assert!(!text(&files, &format!("{folder}-again/report.html")).contains("made_up"));
    }
}

#[test]
fn a_run_of_format_2_compares_with_a_new_one() {
    let files = frozen(2);
    let (host, config) = (Host::new(&files), Path::new("inputs/no-policy.toml"));
    crate::run(host, config, html(&files.folder("new"))).unwrap();

    let review = files.folder("review");
    let compared = crate::compare(host, &["no-policy", "new"], &[], html(&review));

    assert_eq!(compared.unwrap().changes, 0);
    assert_eq!(made_up_in(&files, "review"), Some(Recomputed::Agrees));
}
