//! All that the library knows of the world: files to read, someone to tell of progress, and a place
//! to write.

mod memory;
mod packed;
mod read;

use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

pub use memory::{MemoryFiles, MemoryFolder};
pub(crate) use packed::{PackedFile, packing_damage};
pub(crate) use read::{Metered, base_name, decode};

use crate::diagnostic::Problem;

/// Where a call finds its files, and whom it tells of progress.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    /// Every file that a call reads comes from here.
    pub files: &'a dyn Files,
    /// Hears of the steps that may take long.
    pub progress: &'a dyn Progress,
}

impl<'a> Host<'a> {
    /// A host that shows no progress.
    pub fn new(files: &'a dyn Files) -> Self {
        Self {
            files,
            progress: &Silent,
        }
    }

    /// Does some `work` as one step.
    pub(crate) fn during<T>(self, task: Task<'_>, work: impl FnOnce() -> T) -> T {
        let _meter = self.progress.start(task);
        work()
    }
}

/// Files to read: a disk, or [`MemoryFiles`]. Several threads may read at once.
pub trait Files: Sync {
    /// Opens a file. Large ones are read piece by piece, and never held whole.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>>;

    /// What a path leads to, through any link. It is an error if it leads to nothing.
    fn kind(&self, path: &Path) -> io::Result<EntryKind>;

    /// What a folder holds, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>>;

    /// The one spelling of a path, so that the way from one place to another can be worked out.
    fn resolve(&self, path: &Path) -> PathBuf;
}

/// An open file.
pub trait Stream: Read + Seek + Send {}

impl<T: Read + Seek + Send> Stream for T {}

/// One thing in a folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// Its name there.
    pub name: String,
    /// What it is itself: a link is not followed.
    pub kind: EntryKind,
}

/// What a name in a folder stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntryKind {
    /// An ordinary file.
    File,
    /// A folder.
    Folder,
    /// A symbolic link.
    Link,
    /// Such as a pipe or a device.
    Other,
}

/// Hears of the steps that may take long. Several may go on at once.
pub trait Progress: Sync {
    /// A step begins. It ends when its meter is dropped.
    fn start(&self, task: Task<'_>) -> Box<dyn Meter>;
}

/// A step that may take long.
#[derive(Clone, Copy, Debug)]
pub enum Task<'a> {
    /// Reading a file of variants. Its meter counts bytes, with any that an index skips.
    Read {
        /// The file's name, without its folders.
        file: &'a str,
        /// Its size.
        bytes: u64,
    },
    /// Making datasets, of files or of a record. Like those below, its length is not known, and
    /// its meter never advances.
    Gather,
    /// Running the analyses.
    Analyse,
    /// Making the documents and tables, and writing the folder.
    Write,
    /// Checking a stored folder.
    Verify,
}

/// Follows one [`Task`].
pub trait Meter: Send {
    /// So much more is done.
    fn advance(&mut self, amount: u64);
}

/// Shows no progress.
#[derive(Clone, Copy, Debug)]
pub struct Silent;

impl Progress for Silent {
    fn start(&self, _: Task<'_>) -> Box<dyn Meter> {
        Box::new(Silent)
    }
}

impl Meter for Silent {
    fn advance(&mut self, _: u64) {}
}

/// Writes the contents of one file, piece by piece.
pub type Fill<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

/// Takes the files of one new folder. Several threads may write at once.
///
/// The manifest comes last. If the call fails, whatever was written is to be thrown away.
pub trait Sink: Sync {
    /// Makes the file `name`, such as `tables/metrics.csv`, and calls `fill` once to write it.
    fn write(&self, name: &str, fill: Fill<'_>) -> Result<(), Problem>;
}
