//! A run folder inside a zip, read where it lies. The zip's own path stands for the folder.

mod archive;
mod names;
mod write;

use std::collections::BTreeSet;
use std::io::{self, ErrorKind, SeekFrom};
use std::path::{Path, PathBuf};

pub use write::zip_record;

use self::archive::{Archive, ZipEntry};
use self::names::MemberName;
use crate::diagnostic::Problem;
use crate::host::{Entry, EntryKind, Files, Host, Stream, packing_damage};

/// The one run folder in a zip, as files to read.
pub struct ZippedFolder<'a> {
    outer: &'a dyn Files,
    path: PathBuf,
    archive: Archive,
    /// The folders that enclose the record.
    root: MemberName,
}

impl<'a> ZippedFolder<'a> {
    /// Reads the zip's list of files, and finds the record among them.
    pub fn open(host: Host<'a>, path: &Path) -> Result<Self, Problem> {
        let archive = Archive::read(host, path)?;
        let root = names::record_among(archive.members.keys()).map_err(|none| none.at(path))?;

        Ok(Self {
            outer: host.files,
            path: path.into(),
            archive,
            root,
        })
    }

    /// Whether every program would find the same files in it.
    pub fn is_consistent(&self) -> bool {
        self.archive.is_consistent
    }

    /// What the zip holds beside the run folder, by its path from there: `../signed.pdf`.
    pub fn outside(&self) -> BTreeSet<String> {
        let shown = self.archive.members.keys().filter(|name| !name.is_litter());
        shown
            .filter_map(|name| name.branch_off(&self.root))
            .collect()
    }

    fn name_of(&self, path: &Path) -> io::Result<MemberName> {
        let inside = path.strip_prefix(&self.path).map_err(|_| not_there())?;
        Ok(self.root.join(inside))
    }

    /// The member of this name, if there is one, and then all that are inside it.
    fn members_at<'s>(
        &'s self,
        name: &'s MemberName,
    ) -> impl Iterator<Item = (&'s MemberName, &'s ZipEntry)> {
        let from_there = self.archive.members.range(name..);
        from_there.take_while(move |(other, _)| other.is_within(name))
    }
}

impl Files for ZippedFolder<'_> {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        let member = self.archive.members.get(&self.name_of(path)?);
        let packed = member.ok_or_else(not_there)?.packed;
        let packed = packed.ok_or_else(packing_damage)?;

        let mut zip = self.outer.open(&self.path)?;
        zip.seek(SeekFrom::Start(packed.start))?;
        Ok(Box::new(packed.unpack(zip)))
    }

    fn kind(&self, path: &Path) -> io::Result<EntryKind> {
        let name = self.name_of(path)?;
        let (first, member) = self.members_at(&name).next().ok_or_else(not_there)?;
        Ok(if *first == name {
            member.kind
        } else {
            EntryKind::Folder
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let folder = self.name_of(folder)?;
        let entries: BTreeSet<Entry> = self
            .members_at(&folder)
            .filter(|(name, _)| !name.is_litter())
            .filter_map(|(name, member)| name.entry_in(&folder, member.kind))
            .collect();
        Ok(entries.into_iter().collect())
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        self.outer.resolve(path)
    }
}

fn not_there() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "the zip holds no such file")
}
