//! The simulated example study.

macro_rules! embedded {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../../", $path)))),*] };
}

/// The path and text of each file of a simulated study, whose config is `config.toml`.
pub const EXAMPLE: [(&str, &str); 7] = embedded![
    "config.toml",
    "examples/next-release.toml",
    "examples/data/open.csv",
    "examples/data/clinical.csv",
    "examples/data/reported.csv",
    "examples/data/training-variants.csv",
    "examples/data/revel-next.csv"
];
