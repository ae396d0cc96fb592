//! The ways in which the library reads a host's files.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{EntryKind, Host, Meter, Stream, Task};
use crate::checksum::Hashing;
use crate::diagnostic::Problem;
use crate::limits::Limit;

impl Host<'_> {
    /// Whether a path leads to anything.
    pub(crate) fn exists(self, path: &Path) -> bool {
        self.files.kind(path).is_ok()
    }

    /// Whether a path leads to something of this kind.
    pub(crate) fn is(self, kind: EntryKind, path: &Path) -> bool {
        self.files.kind(path).is_ok_and(|found| found == kind)
    }

    /// Opens a file that is to be read more than once, as a pipe cannot be.
    pub(crate) fn open_ordinary(self, path: &Path) -> io::Result<Box<dyn Stream>> {
        match self.files.kind(path)? {
            EntryKind::File => self.files.open(path),
            _ => Err(io::Error::other("it is not an ordinary file")),
        }
    }

    /// The rest of an open file, from `start`, with its progress shown.
    pub(crate) fn metered(
        self,
        path: &Path,
        mut stream: Box<dyn Stream>,
        start: u64,
    ) -> io::Result<Metered> {
        let bytes = stream.seek(SeekFrom::End(0))?;
        stream.seek(SeekFrom::Start(start))?;

        let meter = self.progress.start(Task::Read {
            file: &base_name(path),
            bytes,
        });
        Ok(Metered {
            stream,
            meter,
            size: bytes,
            offset: start,
            furthest: start,
        })
    }

    /// A small file, whole.
    pub(crate) fn read_bytes(self, path: &Path, limit: Limit) -> Result<Vec<u8>, Problem> {
        let mut bytes = Vec::new();
        self.files
            .open(path)
            .and_then(|stream| stream.take(limit.most as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| Problem::file("read", path, error))?;

        limit
            .check(bytes.len())
            .map_err(|problem| problem.at(path))?;
        Ok(bytes)
    }

    /// A small text file, whole.
    pub(crate) fn read_text(self, path: &Path, limit: Limit) -> Result<String, Problem> {
        decode(&self.read_bytes(path, limit)?, path)
    }

    /// The checksum of a file of any size.
    pub(crate) fn checksum(self, path: &Path) -> io::Result<String> {
        let mut stream = BufReader::with_capacity(1 << 17, self.open_ordinary(path)?);
        let mut hashing = Hashing::new(io::sink());
        io::copy(&mut stream, &mut hashing)?;
        Ok(hashing.finish())
    }
}

/// A file that reports how far it has been read.
pub struct Metered {
    stream: Box<dyn Stream>,
    meter: Box<dyn Meter>,
    size: u64,
    offset: u64,
    furthest: u64,
}

impl Metered {
    /// The bytes in the whole file.
    pub fn size(&self) -> u64 {
        self.size
    }
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.stream.read(buffer)?;
        self.offset += read as u64;

        if self.offset > self.furthest {
            self.meter.advance(self.offset - self.furthest);
            self.furthest = self.offset;
        }
        Ok(read)
    }
}

impl Seek for Metered {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        self.offset = self.stream.seek(target)?;
        Ok(self.offset)
    }
}

/// Text in UTF-8, or in the encoding that a byte-order mark names. `path` is for the message.
pub fn decode(bytes: &[u8], path: &Path) -> Result<String, Problem> {
    io::read_to_string(DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes))
        .map_err(|error| Problem::file("read", path, error).hint("save it as UTF-8 text"))
}

/// The last part of a path: all that a record keeps, since folders may name people.
pub fn base_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());

    // The page takes Windows paths, which WebAssembly's `Path` does not split.
    let name = name.to_string_lossy();
    name.rsplit('\\').next().unwrap_or_default().into()
}
