//! Problems in the command line's words, each with the field or file that it concerns.

use std::path::Path;

use predval::{Problem, Problems};
use serde::Serialize;
use tsify::Tsify;

use crate::config::KeyIndex;
use crate::messages::ConfigFile;

/// All that stopped a call.
#[derive(Serialize, Tsify)]
pub struct Refusal {
    pub problems: Vec<ShownProblem>,
    /// How many more there are like these.
    pub unlisted: usize,
}

/// What is wrong, where, and what to change.
#[derive(Serialize, Tsify)]
pub struct ShownProblem {
    pub message: String,
    /// The whole place, in words.
    pub place: Option<String>,
    pub fix: Option<String>,
    /// The setting concerned, such as `dataset[0].label`.
    pub key: Option<String>,
    /// The line of the config, if that is where it is.
    pub line: Option<u64>,
    /// The name of any other file that it is in.
    pub file: Option<String>,
    /// The name of the dataset concerned.
    pub dataset: Option<String>,
}

impl Refusal {
    /// `config` is the one that the call read, if any.
    pub fn of(problems: &Problems, config: Option<&ConfigFile>) -> Self {
        let keys = KeyIndex::of(config.map_or("", |config| &config.text));
        let path = config.map(|config| Path::new(&config.path));

        let listed = problems.listed().iter();
        Self {
            problems: listed.map(|it| ShownProblem::of(it, path, &keys)).collect(),
            unlisted: problems.unlisted(),
        }
    }
}

impl ShownProblem {
    fn of(problem: &Problem, config: Option<&Path>, keys: &KeyIndex) -> Self {
        let place = problem.place().cloned().unwrap_or_default();
        let is_in_config = config.is_some() && place.file.as_deref() == config;
        let line = place.line.filter(|_| is_in_config);
        let other_file = place.file.as_deref().filter(|_| !is_in_config);

        Self {
            message: problem.message().into(),
            place: problem.place().map(ToString::to_string),
            fix: problem.fix().map(String::from),
            // A value of the wrong type is reported by its line alone.
            key: place.key.clone().or_else(|| keys.at_line(line?)),
            line,
            file: other_file.and_then(|file| crate::paths::parts(file).pop()),
            dataset: place.dataset,
        }
    }
}
