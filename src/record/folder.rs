//! A stored folder, zipped or not: its manifest, and whether its files still match it.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use rayon::prelude::*;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::manifest::{FORMAT, Manifest};
use super::migrate::{self, Shape};
use super::zipped::ZippedFolder;
use super::{MANIFEST, RECORD};
use crate::diagnostic::{Problem, quote_all};
use crate::host::{EntryKind, Host, base_name};
use crate::model::provenance::Software;
use crate::{checksum, limits};

/// A folder that some release wrote. Its JSON files are read as today's format.
pub struct Folder<'a> {
    host: Host<'a>,
    zipped: Option<ZippedFolder<'a>>,
    /// As the user named it.
    pub path: PathBuf,
    /// What it should hold.
    pub manifest: Manifest,
    /// The hash of the manifest, as stored.
    pub checksum: String,
    manifest_is_intact: bool,
}

/// Why a folder does not open.
pub enum Unopened {
    /// It is not a run folder, or not one that this release can judge.
    Foreign(Problem),
    /// It is a run folder, whose manifest is lost or damaged.
    Damaged(Problem),
}

/// How a folder's files stand against its manifest.
#[derive(Clone, Debug, Default)]
pub struct Integrity {
    /// How many files the manifest lists.
    pub listed: usize,
    /// Those that have other contents now.
    pub changed: Vec<String>,
    /// Those that cannot be read.
    pub missing: Vec<String>,
    /// Files that it does not list, such as a signed copy. They are no fault.
    pub extra: Vec<String>,
}

impl Integrity {
    /// Whether every listed file is as it was written.
    pub fn is_intact(&self) -> bool {
        self.changed.is_empty() && self.missing.is_empty()
    }
}

impl<'a> Folder<'a> {
    /// Reads the manifest, and no other file. `path` is a folder, or a zip of one.
    pub fn open(host: Host<'a>, path: &Path) -> Result<Self, Unopened> {
        let zipped = host
            .is(EntryKind::File, path)
            .then(|| ZippedFolder::open(host, path))
            .transpose()
            .map_err(Unopened::Foreign)?;
        let bytes = read_manifest(through(zipped.as_ref(), host), path)?;

        let file = path.join(MANIFEST);
        let format = format_of(&bytes, path)?;
        let manifest: Manifest = migrate::read(&bytes, Shape::Manifest, format)
            .map_err(|error| Unopened::Damaged(damaged(&file, error)))?;
        if !manifest.files.keys().all(|name| stays_inside(name)) {
            return Err(Unopened::Damaged(damaged(
                &file,
                "it lists a file outside the folder",
            )));
        }

        Ok(Self {
            host,
            zipped,
            path: path.into(),
            manifest,
            checksum: checksum::of(&bytes),
            manifest_is_intact: migrate::manifest_is_intact(&bytes, format),
        })
    }

    /// Opens a folder only if every file is as it was written.
    pub fn open_intact(host: Host<'a>, path: &Path) -> Result<Self, Problem> {
        let folder = Self::open(host, path)
            .map_err(|(Unopened::Foreign(problem) | Unopened::Damaged(problem))| problem)?;

        let integrity = folder.integrity();
        if !integrity.is_intact() {
            let names = quote_all(integrity.changed.iter().chain(&integrity.missing));
            return Err(damaged(
                path,
                format!("it is not intact, as these files are changed or missing: {names}"),
            ));
        }
        Ok(folder)
    }

    /// Where its files are read from.
    pub fn host(&self) -> Host<'_> {
        through(self.zipped.as_ref(), self.host)
    }

    /// Hashes every file that the manifest lists, and looks for others.
    pub fn integrity(&self) -> Integrity {
        let mut integrity = Integrity {
            listed: self.manifest.files.len(),
            ..Integrity::default()
        };
        if !self.manifest_is_intact {
            integrity.changed.push(MANIFEST.into());
        }

        let files = &self.manifest.files;
        let checksums: Vec<io::Result<String>> = files
            .par_iter()
            .map(|(name, _)| self.host().checksum(&self.path.join(name)))
            .collect();
        for ((name, listed), found) in files.iter().zip(checksums) {
            match found {
                Ok(found) if found == *listed => {}
                Ok(_) => integrity.changed.push(name.clone()),
                Err(error) if is_damage(&error) => integrity.changed.push(name.clone()),
                Err(_) => integrity.missing.push(name.clone()),
            }
        }

        if let Some(zipped) = &self.zipped {
            integrity.extra.extend(zipped.outside());
            if integrity.is_intact() && !zipped.is_consistent() {
                integrity.changed.push(base_name(&self.path));
            }
        }
        self.find_extra("", &mut integrity.extra);
        integrity.extra.sort();
        integrity
    }

    fn find_extra(&self, prefix: &str, extra: &mut Vec<String>) {
        for entry in self
            .host()
            .files
            .list(&self.path.join(prefix))
            .unwrap_or_default()
        {
            let name = format!("{prefix}{}", entry.name);
            let inside = format!("{name}/");
            if entry.kind == EntryKind::Folder && self.names(&inside).next().is_some() {
                self.find_extra(&inside, extra);
            } else if name != MANIFEST && !self.has(&name) {
                extra.push(name);
            }
        }
    }

    /// Whether the very build that is running wrote the folder.
    pub fn is_from_this_build(&self) -> bool {
        self.manifest.provenance.software == Software::this()
    }

    /// Whether the manifest lists a file.
    pub fn has(&self, name: &str) -> bool {
        self.manifest.files.contains_key(name)
    }

    /// The listed files whose path starts with `prefix`.
    pub fn names<'s>(&'s self, prefix: &'s str) -> impl Iterator<Item = &'s str> {
        self.manifest
            .files
            .keys()
            .map(String::as_str)
            .filter(move |name| name.starts_with(prefix))
    }

    /// The checksum of a file as it is now. `None` if it cannot be read.
    pub fn checksum_of(&self, name: &str) -> Option<String> {
        self.host().checksum(&self.path.join(name)).ok()
    }

    /// The path of an ordinary file that the manifest lists. Nothing else is ever read.
    pub fn listed(&self, name: &str) -> Result<PathBuf, Problem> {
        let path = self.path.join(name);
        if self.has(name) && self.host().is(EntryKind::File, &path) {
            Ok(path)
        } else {
            Err(damaged(&path, "it is missing"))
        }
    }

    /// A listed file, as stored.
    pub fn read(&self, name: &str) -> Result<Vec<u8>, Problem> {
        self.host()
            .read_bytes(&self.listed(name)?, limits::KEPT_BYTES)
    }

    /// A listed JSON file, in today's format.
    pub(super) fn read_json<T: DeserializeOwned>(
        &self,
        name: &str,
        shape: Shape,
    ) -> Result<T, Problem> {
        migrate::read(&self.read(name)?, shape, self.manifest.format)
            .map_err(|error| self.damaged(name, error))
    }

    /// The problem that one of the folder's files is not as it should be.
    pub fn damaged(&self, name: &str, why: impl Display) -> Problem {
        damaged(&self.path.join(name), why)
    }
}

fn through<'a>(zipped: Option<&'a ZippedFolder<'_>>, host: Host<'a>) -> Host<'a> {
    match zipped {
        Some(files) => Host { files, ..host },
        None => host,
    }
}

/// Whether a file is there, and does not unpack.
fn is_damage(error: &io::Error) -> bool {
    error.kind() == ErrorKind::InvalidData
}

fn read_manifest(host: Host<'_>, path: &Path) -> Result<Vec<u8>, Unopened> {
    let file = path.join(MANIFEST);
    if !host.is(EntryKind::File, &file) {
        return Err(without_manifest(host, path));
    }

    host.read_bytes(&file, limits::WHOLE_FILE)
        .map_err(|problem| match host.checksum(&file) {
            Err(error) if is_damage(&error) => Unopened::Damaged(damaged(&file, error)),
            _ => Unopened::Foreign(problem),
        })
}

fn without_manifest(host: Host<'_>, path: &Path) -> Unopened {
    if host.is(EntryKind::Folder, &path.join(RECORD)) {
        return Unopened::Damaged(damaged(&path.join(MANIFEST), "it is missing"));
    }

    let problem = Problem::new(format!("this is not a run folder: it has no {MANIFEST}"));
    Unopened::Foreign(problem.at(path).hint("name a folder that predval wrote"))
}

/// Read on its own, as a later format may have changed all else.
fn format_of(manifest: &[u8], path: &Path) -> Result<u32, Unopened> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }

    let damage = |why: &dyn Display| Unopened::Damaged(damaged(&path.join(MANIFEST), why));
    let Versioned { format } = serde_json::from_slice(manifest).map_err(|error| damage(&error))?;

    match format {
        0 => Err(damage(&"there is no format 0")),
        1..=FORMAT => Ok(format),
        _ => {
            let message = format!(
                "this folder has format {format}, which is newer than this \
                 release reads (format {FORMAT})"
            );
            Err(Unopened::Foreign(
                Problem::new(message)
                    .at(path)
                    .hint("install a newer predval"),
            ))
        }
    }
}

fn stays_inside(name: &str) -> bool {
    !name.is_empty()
        && Path::new(name)
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
}

fn damaged(path: &Path, why: impl Display) -> Problem {
    Problem::new(format!("the run folder is damaged: {why}"))
        .at(path)
        .hint("restore it from a backup, or run the study again")
}
