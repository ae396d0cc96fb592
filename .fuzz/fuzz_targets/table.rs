//! Whole files: tables, VCF and its fields, and the annotators' layouts.
#![no_main]

use std::path::Path;

use predval::{Host, MemoryFiles};
use predval_fuzz::{CONFIG, Depth, html, try_study};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    try_study(CONFIG, data, Depth::run_one_in(200, data));

    let files = MemoryFiles::new();
    files.insert("data", data);
    let host = Host::new(&files);
    let _ = predval::draft(host, &["data"], None, Path::new(""));
    let _ = predval::cost(host, Path::new("data"), &[], html(&files.folder("out")));
});
