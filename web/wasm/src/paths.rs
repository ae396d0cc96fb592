//! Which of the user's files a path in a config means.
//!
//! A browser tells a file's name, and its place within a folder that was added whole, and no more.
//! So `data/scores.csv` is met by a file that was added as `scores.csv`, and never by one that was
//! added as `old/scores.csv`.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use predval::{Entry, EntryKind};

/// The paths under which files were added.
pub struct AddedPaths {
    added: Vec<Vec<String>>,
    /// The path by which each file was first asked for.
    asked_as: Mutex<BTreeMap<usize, Vec<String>>>,
}

impl AddedPaths {
    /// A file is known by its position among `paths`.
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a str>) -> Self {
        Self {
            added: paths.into_iter().map(|it| parts(Path::new(it))).collect(),
            asked_as: Mutex::default(),
        }
    }

    /// The file that was added under the longest end of this path.
    pub fn find(&self, path: &Path) -> Option<usize> {
        let wanted = parts(path);
        let fitting = (0..self.added.len()).filter(|&file| wanted.ends_with(&self.added[file]));
        fitting.max_by_key(|&file| self.added[file].len())
    }

    /// As [`find`](Self::find), but no file may stand for two paths, which on a disk are two files.
    pub fn claim(&self, path: &Path) -> io::Result<usize> {
        let file = self.find(path).ok_or_else(not_added)?;
        let wanted = parts(path);

        let mut asked_as = self.asked_as.lock().unwrap_or_else(PoisonError::into_inner);
        let first = asked_as.entry(file).or_insert_with(|| wanted.clone());
        if *first == wanted {
            return Ok(file);
        }
        Err(io::Error::other(format!(
            "{} has the same name, and the page cannot tell which of them was added. \
             Add the folder that holds both",
            first.join("/")
        )))
    }

    /// What a folder holds. It is found as a file is, by the longest end of its path.
    pub fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let wanted = parts(folder);
        let mut ends = (0..wanted.len()).map(|skipped| self.entries(&wanted[skipped..]));
        ends.find(|entries| !entries.is_empty())
            .ok_or_else(not_added)
    }

    fn entries(&self, folder: &[String]) -> Vec<Entry> {
        let entry_for = |path: &Vec<String>| {
            let (name, below) = path.strip_prefix(folder)?.split_first()?;
            let kind = match below {
                [] => EntryKind::File,
                _ => EntryKind::Folder,
            };
            let name = name.clone();
            Some(Entry { name, kind })
        };

        let entries: BTreeSet<Entry> = self.added.iter().filter_map(entry_for).collect();
        entries.into_iter().collect()
    }
}

/// The names along a path of any system, with each `.` and `..` worked out as far as it can be.
pub fn parts(path: &Path) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    for part in path.to_string_lossy().split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| last != "..") => _ = parts.pop(),
            name => parts.push(name.into()),
        }
    }
    parts
}

fn not_added() -> io::Error {
    let message = "it is not among the files that were added";
    io::Error::new(io::ErrorKind::NotFound, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_finds_the_file_that_was_added_under_its_end() {
        let paths = AddedPaths::new(["scores.csv", "2027/scores.csv", "old/labels.csv"]);
        let find = |path: &str| paths.find(Path::new(path));

        assert_eq!(find("data/scores.csv"), Some(0));
        assert_eq!(find(r"C:\Users\ann\scores.csv"), Some(0));
        assert_eq!(find("study/../2027/scores.csv"), Some(1));
        assert_eq!(find("new/labels.csv"), None);
        assert_eq!(find("labels.csv"), None);
        assert_eq!(find("my-scores.csv"), None);
    }

    #[test]
    fn one_file_never_stands_for_two() {
        let paths = AddedPaths::new(["scores.csv"]);
        let claim = |path: &str| paths.claim(Path::new(path));

        assert_eq!(claim("scores.csv").unwrap(), 0);
        assert_eq!(claim("./scores.csv").unwrap(), 0);
        for other in ["2026/scores.csv", "../scores.csv"] {
            assert!(claim(other).unwrap_err().to_string().contains("same name"));
        }
    }

    #[test]
    fn a_folder_lists_its_files_and_folders() {
        let paths = AddedPaths::new(["run/manifest.json", "run/tables/a.csv", "run/tables/b.csv"]);

        let entries = paths.list(Path::new("records/run")).unwrap();
        let entries: Vec<_> = entries.iter().map(|it| (&*it.name, it.kind)).collect();
        assert_eq!(
            entries,
            [
                ("manifest.json", EntryKind::File),
                ("tables", EntryKind::Folder)
            ]
        );
        assert!(paths.list(Path::new("tables")).is_err());
    }
}
