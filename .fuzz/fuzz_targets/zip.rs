//! A zip with patches laid over it. It holds little but names, so that most patches hit a header.
#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use predval::{Host, MemoryFiles};
use predval_fuzz::{copy_frozen, patched};

static ZIP: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let files = MemoryFiles::new();
    copy_frozen("format-2/cost/manifest.json", &files, "all/a/manifest.json");
    for name in ["a/results.json", "a/record/published.json", "signed.pdf"] {
        files.insert(Path::new("all").join(name), "{}");
    }
    predval::zip_record(Host::new(&files), Path::new("all")).unwrap()
});

libfuzzer_sys::fuzz_target!(|patches: Vec<(u16, &[u8])>| {
    let zip = patches.iter().fold(ZIP.clone(), |zip, (start, text)| {
        patched(&zip, u32::from(*start), text.len() as u8, text)
    });
    let files = MemoryFiles::new();
    files.insert("run.zip", zip);

    let verification = predval::verify(Host::new(&files), Path::new("run.zip"));
    assert!(!verification.is_ok_and(|verification| verification.passes()));
});
