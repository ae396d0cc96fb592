//! A stored run with a patch laid over one of its files, and a checksum made to match.
#![no_main]

use std::path::Path;

use predval::{Host, MemoryFiles};
use predval_fuzz::html;
use sha2::{Digest, Sha256};

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/frozen/format-1/run");
const PATCHED: [&str; 4] = [
    "record/settings.json",
    "record/datasets.json",
    "record/variants-1.csv",
    "results.json",
];

fn copy(from: &Path, files: &MemoryFiles, to: &Path) {
    if from.is_file() {
        return files.insert(to, std::fs::read(from).unwrap());
    }
    for entry in std::fs::read_dir(from).unwrap() {
        let name = entry.unwrap().file_name();
        copy(&from.join(&name), files, &to.join(&name));
    }
}

fn checksum(bytes: &[u8]) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

libfuzzer_sys::fuzz_target!(|patch: (u8, u32, u8, &[u8])| {
    let (file, start, length, text) = patch;
    let files = MemoryFiles::new();
    copy(Path::new(FROZEN), &files, Path::new("original"));
    copy(Path::new(FROZEN), &files, Path::new("run"));

    let path = Path::new("run").join(PATCHED[usize::from(file) % PATCHED.len()]);
    let before = files.get(&path).unwrap();
    let start = start as usize % before.len();
    let end = before.len().min(start + usize::from(length));
    let after = [&before[..start], text, &before[end..]].concat();

    let manifest = std::fs::read_to_string(Path::new(FROZEN).join("manifest.json")).unwrap();
    files.insert(
        "run/manifest.json",
        manifest.replace(&checksum(&before), &checksum(&after)),
    );
    files.insert(path, after);

    let host = Host::new(&files);
    let _ = predval::verify(host, Path::new("run"));
    let _ = predval::render(host, Path::new("run"), None, html(&files.folder("again")));
    let _ = predval::compare(
        host,
        &["original", "run"],
        &[],
        html(&files.folder("review")),
    );
});
