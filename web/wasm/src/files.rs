//! The user's files, read in slices so that none is held whole.

use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use predval::{Entry, EntryKind, Files, Host, Stream};

use crate::desk::{self, PageProgress};
use crate::messages::{AddedFile, ConfigFile};
use crate::paths::{self, AddedPaths};

/// Each read costs the browser a round trip.
const SLICE: usize = 1 << 19;
/// Every check reads such a file again, which past this size takes minutes.
const MOST_GB_UNINDEXED: u32 = 2;
const INDEX_ENDINGS: [&str; 2] = [".tbi", ".csi"];

/// The files of one request.
pub struct PageFiles {
    added: Vec<AddedFile>,
    paths: AddedPaths,
    /// As it stands in the page, in place of any file of its name.
    config: Option<ConfigFile>,
}

impl PageFiles {
    /// The worker knows each of `added` by its position.
    pub fn new(added: Vec<AddedFile>, config: Option<ConfigFile>) -> Self {
        Self {
            paths: AddedPaths::new(added.iter().map(|file| &*file.path)),
            added,
            config,
        }
    }

    /// These files, with progress shown in the page.
    pub fn host(&self) -> Host<'_> {
        Host {
            files: self,
            progress: &PageProgress,
        }
    }

    fn config_at(&self, path: &Path) -> Option<&ConfigFile> {
        let config = self.config.as_ref();
        config.filter(|config| path == Path::new(&config.path))
    }

    fn refuse_if_too_large(&self, file: &AddedFile) -> io::Result<()> {
        let is_added = |path: String| self.paths.find(Path::new(&path)).is_some();
        let has_index = INDEX_ENDINGS
            .iter()
            .any(|ending| is_added(format!("{}{ending}", file.path)));

        if has_index || file.size as f64 <= f64::from(MOST_GB_UNINDEXED) * 1e9 {
            return Ok(());
        }
        Err(io::Error::other(format!(
            "it is larger than the {MOST_GB_UNINDEXED} GB that the page reads without an index. \
             Add its .tbi or .csi index, or use predval's command line"
        )))
    }
}

impl Files for PageFiles {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        if let Some(config) = self.config_at(path) {
            return Ok(Box::new(Cursor::new(config.text.clone())));
        }

        let file = self.paths.claim(path)?;
        self.refuse_if_too_large(&self.added[file])?;
        let slices = Slices {
            file,
            size: self.added[file].size,
            offset: 0,
        };
        Ok(Box::new(BufReader::with_capacity(SLICE, slices)))
    }

    fn kind(&self, path: &Path) -> io::Result<EntryKind> {
        if self.config_at(path).is_some() || self.paths.find(path).is_some() {
            return Ok(EntryKind::File);
        }
        self.list(path).map(|_| EntryKind::Folder)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        self.paths.list(folder)
    }

    /// All share a folder below the root, so that a draft's paths are relative.
    fn resolve(&self, path: &Path) -> PathBuf {
        Path::new("/added").join(paths::parts(path).join("/"))
    }
}

/// One file, as the worker reads it.
struct Slices {
    file: usize,
    size: u64,
    offset: u64,
}

impl Read for Slices {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A browser keeps a file from a page once it has been saved again.
        let bytes = desk::read(self.file, self.offset as f64, buffer.len()).map_err(|_| {
            io::Error::other(
                "it has been changed, moved or locked since it was added. Add it again",
            )
        })?;

        buffer[..bytes.len()].copy_from_slice(&bytes);
        self.offset += bytes.len() as u64;
        Ok(bytes.len())
    }
}

impl Seek for Slices {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let offset = match target {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(distance) => self.size.checked_add_signed(distance),
            SeekFrom::Current(distance) => self.offset.checked_add_signed(distance),
        };

        self.offset = offset.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.offset)
    }
}
