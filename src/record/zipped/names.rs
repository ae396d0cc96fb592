//! The names in a zip: how they are spelt, which collide, and where the record is.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::path::Path;

use crate::diagnostic::{Problem, quote, quote_all};
use crate::host::{Entry, EntryKind};
use crate::record::{MANIFEST, RECORD};

/// What macOS adds to a folder, and to a zip of it.
const LITTER: [&str; 2] = ["__MACOSX", ".DS_Store"];

/// A path in a zip, in parts. In order, a folder comes just before all that it holds.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MemberName(Vec<String>);

impl MemberName {
    /// Some programs on Windows write backslashes.
    pub fn parse(written: &str) -> Result<Self, Problem> {
        let parts = written.split(['/', '\\']);
        let parts: Vec<String> = parts
            .filter(|part| !["", "."].contains(part))
            .map(String::from)
            .collect();

        // Programs differ in where they would unpack such a file.
        if parts.iter().any(|part| part == "..") || written.contains('\0') {
            let message = format!(
                "this zip holds a file with an unsafe name: {}",
                quote(written)
            );
            return Err(Problem::new(message).hint("zip the run folder again"));
        }
        Ok(Self(parts))
    }

    /// The name of something inside this folder.
    pub fn join(&self, path: &Path) -> Self {
        let parts = path.iter().map(|part| part.to_string_lossy().into_owned());
        Self(self.0.iter().cloned().chain(parts).collect())
    }

    /// Whether it is the folder itself, or anywhere inside.
    pub fn is_within(&self, folder: &Self) -> bool {
        self.0.starts_with(&folder.0)
    }

    /// Whether a computer added it, unasked.
    pub fn is_litter(&self) -> bool {
        self.0.iter().any(|part| LITTER.contains(&part.as_str()))
    }

    /// What a folder that it is within shows of it. `kind` is its own.
    pub fn entry_in(&self, folder: &Self, kind: EntryKind) -> Option<Entry> {
        let (name, deeper) = self.0[folder.0.len()..].split_first()?;
        Some(Entry {
            name: name.clone(),
            kind: if deeper.is_empty() {
                kind
            } else {
                EntryKind::Folder
            },
        })
    }

    /// The way from a folder to where this name parts from it. `None` if it does not.
    pub fn branch_off(&self, folder: &Self) -> Option<String> {
        let mut pairs = self.0.iter().zip(&folder.0);
        let shared = pairs.position(|(own, other)| own != other)?;
        Some("../".repeat(folder.0.len() - shared) + &self.0[shared])
    }

    /// As Windows would unpack it: without case, or dots and spaces at the end of a part.
    fn folded(&self) -> Self {
        let fold = |part: &String| part.trim_end_matches(['.', ' ']).to_uppercase();
        let parts = self.0.iter().map(fold).filter(|part| !part.is_empty());
        Self(parts.collect())
    }

    /// The folder that holds it, if it is a manifest.
    fn folder_of_manifest(&self) -> Option<Self> {
        let (name, folder) = self.0.split_last()?;
        (name == MANIFEST).then(|| Self(folder.to_vec()))
    }

    /// The run folder that holds it, if it is part of a record.
    fn folder_of_record(&self) -> Option<Self> {
        let (_, folders) = self.0.split_last()?;
        let depth = folders.iter().rposition(|part| part == RECORD)?;
        Some(Self(folders[..depth].to_vec()))
    }
}

impl Display for MemberName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("/"))
    }
}

/// A file that unpacking could replace with another, or with a folder.
pub fn first_collision<'a>(
    members: impl Iterator<Item = (&'a MemberName, EntryKind)>,
) -> Option<&'a MemberName> {
    let mut folded: Vec<_> = members
        .map(|(name, kind)| (name.folded(), kind == EntryKind::Folder, name))
        .collect();
    folded.sort();

    folded.array_windows().find_map(|[first, (next, ..)]| {
        let (folded, is_folder, name) = first;
        (!is_folder && next.is_within(folded)).then_some(*name)
    })
}

/// The one run folder. Another inside it is an extra, as it would be on a disk.
pub fn record_among<'a>(
    names: impl Iterator<Item = &'a MemberName> + Clone,
) -> Result<MemberName, Problem> {
    let names = names.filter(|name| !name.is_litter());
    let mut folders: BTreeSet<MemberName> = names
        .clone()
        .filter_map(MemberName::folder_of_manifest)
        .collect();
    if folders.is_empty() {
        // One that has lost its manifest is damaged, and not foreign.
        folders = names.filter_map(MemberName::folder_of_record).collect();
    }

    let mut outermost = Vec::from_iter(folders);
    outermost.dedup_by(|later, earlier| later.is_within(earlier));
    match &outermost[..] {
        [only] => Ok(only.clone()),
        [] => {
            let message = format!("this zip holds no run folder: it has no {MANIFEST}");
            Err(Problem::new(message).hint("zip a whole folder that predval wrote"))
        }
        several => {
            let names = quote_all(several.iter().map(MemberName::to_string));
            let message = format!("this zip holds several run folders: {names}");
            Err(Problem::new(message).hint("give each a zip of its own"))
        }
    }
}
