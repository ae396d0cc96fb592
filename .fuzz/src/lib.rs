//! What the fuzz targets share. Any error is a fine outcome; a panic or a hang is not.

use std::path::Path;

use predval::{Date, Format, Host, MemoryFiles, Output, Sink};

/// How far a study is taken.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// It is only read.
    Check,
    /// It is run too, and what it writes must pass `verify`.
    Run,
}

impl Depth {
    /// A run takes a hundred times as long as a check, so only one input in so many gets it.
    pub fn run_one_in(many: usize, bytes: &[u8]) -> Self {
        let sum: usize = bytes.iter().map(|byte| usize::from(*byte)).sum();
        if sum.is_multiple_of(many) {
            Depth::Run
        } else {
            Depth::Check
        }
    }
}

/// Writes to `sink`, without the time that a PDF takes.
pub fn html(sink: &dyn Sink) -> Output<'_> {
    Output {
        sink,
        formats: &[Format::Html],
        today: Date::constant(2027, 1, 15),
    }
}

/// Copies a folder from `tests/frozen`, such as `format-1/run`.
pub fn copy_frozen(name: &str, files: &MemoryFiles, to: &str) {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/frozen");
    copy(&frozen.join(name), files, Path::new(to));
}

fn copy(from: &Path, files: &MemoryFiles, to: &Path) {
    if from.is_file() {
        return files.insert(to, std::fs::read(from).unwrap());
    }
    for entry in std::fs::read_dir(from).unwrap() {
        let name = entry.unwrap().file_name();
        copy(&from.join(&name), files, &to.join(&name));
    }
}

/// Some bytes, with `text` in place of `length` of them. `start` wraps around.
pub fn patched(bytes: &[u8], start: u32, length: u8, text: &[u8]) -> Vec<u8> {
    let start = start as usize % bytes.len();
    let end = bytes.len().min(start + usize::from(length));
    [&bytes[..start], text, &bytes[end..]].concat()
}

/// Tries a config, whose one file of variants is named `data`.
pub fn try_study(config: &[u8], data: &[u8], depth: Depth) {
    try_files(config, &[("data", data)], depth);
}

/// Tries a config, with each file that it names.
pub fn try_files(config: &[u8], named: &[(&str, &[u8])], depth: Depth) {
    let files = MemoryFiles::new();
    files.insert("config.toml", config);
    for (name, data) in named {
        files.insert(*name, *data);
    }

    let (host, config) = (Host::new(&files), Path::new("config.toml"));

    if predval::check(host, config).is_ok()
        && depth == Depth::Run
        && predval::run(host, config, html(&files.folder("out"))).is_ok()
    {
        assert!(predval::verify(host, Path::new("out")).unwrap().passes());
    }
}

/// One dataset in `data`, with the columns `class`, `gene` and `score`.
pub const CONFIG: &[u8] = b"
[[dataset]]
name = 'd'
path = 'data'
label = 'class'
gene = 'gene'
several_scores = 'mean'
filter = [{ column = 'score', drop = ['< -5'], missing = 'keep' }]

[[predictor]]
name = 'T'
column = 'score'
pathogenic = '>= 0.5'
";
