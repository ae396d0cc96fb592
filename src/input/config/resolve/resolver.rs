//! What resolving any table needs: the config's folder, and somewhere to report problems.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Problem, Problems, quote};
use crate::host::{EntryKind, Host};
use crate::input::config::form::FILL_IN;
use crate::input::config::lines::KeyLines;
use crate::model::rule::Cutoff;

/// Reads the values that several tables share, and puts each problem at its key's line.
pub struct Resolver<'a> {
    host: Host<'a>,
    folder: &'a Path,
    lines: &'a KeyLines,
    problems: &'a mut Problems,
}

impl<'a> Resolver<'a> {
    /// For a config whose paths are relative to `folder`.
    pub fn new(
        host: Host<'a>,
        folder: &'a Path,
        lines: &'a KeyLines,
        problems: &'a mut Problems,
    ) -> Self {
        Self {
            host,
            folder,
            lines,
            problems,
        }
    }

    /// Adds a problem at a full key, such as `dataset[0].label`.
    pub fn report(&mut self, key: &str, problem: Problem) {
        self.problems.push(problem.at(self.lines.place(key)));
    }

    /// Reports what is wrong at `key`, and what to change.
    pub fn fault(&mut self, key: &str, message: impl Into<String>, hint: impl Into<String>) {
        self.report(key, Problem::new(message).hint(hint));
    }

    /// A typed path as the host knows it, whether or not anything is there.
    pub fn locate(&self, typed: &str) -> PathBuf {
        self.folder.join(typed)
    }

    /// Whether a located path is a file, and not a folder or nothing.
    pub fn is_file(&self, path: &Path) -> bool {
        self.host.is(EntryKind::File, path)
    }

    /// Locates a path, and reports it if nothing is there.
    pub fn existing_path(&mut self, key: &str, typed: &str) -> PathBuf {
        let path = self.locate(typed);

        if typed.contains(char::is_control) {
            let message = format!("the path {} holds a control character", quote(typed));
            let hint = "in double quotes \\n and \\t are escapes: \
                        put the path in single quotes, or write it with /";
            self.fault(key, message, hint);
        } else if !is_reported_already(typed) && !self.host.exists(&path) {
            let message = format!("there is no file {}", quote(typed));
            let meant = path.display();
            let hint = if path == Path::new(typed) {
                "supply that file, or name another".into()
            } else {
                format!("paths are relative to the config, so this one means {meant}")
            };
            self.fault(key, message, hint);
        }
        path
    }

    /// Reads a rule such as ">= 0.5", or reports why it is none.
    pub fn cutoff(&mut self, key: &str, typed: &str) -> Option<Cutoff> {
        match typed.parse() {
            Ok(cutoff) => Some(cutoff),
            Err(_) if is_reported_already(typed) => None,
            Err(problem) => {
                self.report(key, problem);
                None
            }
        }
    }
}

/// The walk over the keys reports each mark that `init` left.
fn is_reported_already(typed: &str) -> bool {
    typed == FILL_IN
}
