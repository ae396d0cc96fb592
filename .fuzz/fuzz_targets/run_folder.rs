//! A stored run with a patch laid over one of its files, and a checksum made to match.
#![no_main]

use std::path::Path;

use predval::{Host, MemoryFiles};
use predval_fuzz::{copy_frozen, html, patched};
use sha2::{Digest, Sha256};

const RUNS: [&str; 2] = ["format-1/run", "format-2/run"];
const PATCHED: [&str; 4] = [
    "record/settings.json",
    "record/datasets.json",
    "record/variants-1.csv",
    "results.json",
];

fn checksum(bytes: &[u8]) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

libfuzzer_sys::fuzz_target!(|patch: (u8, u8, u32, u8, &[u8])| {
    let (run, file, start, length, text) = patch;
    let files = MemoryFiles::new();
    let frozen = RUNS[usize::from(run) % RUNS.len()];
    copy_frozen(frozen, &files, "original");
    copy_frozen(frozen, &files, "run");

    let path = Path::new("run").join(PATCHED[usize::from(file) % PATCHED.len()]);
    let before = files.get(&path).unwrap();
    let after = patched(&before, start, length, text);

    let manifest = files.get("run/manifest.json").unwrap();
    let manifest = String::from_utf8_lossy(&manifest);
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
