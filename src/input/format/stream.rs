//! From a path to unpacked, decoded text, or the bytes of a workbook.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, SeekFrom};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::archive;
use super::damage::unreadable;
use super::indexed::{Feed, IndexFile, IndexedFile};
use super::lines::{BUFFER_BYTES, Lines};
use crate::diagnostic::Problem;
use crate::host::{Host, Stream};
use crate::input::recipe::DataFile;
use crate::limits;

/// What to do about text that holds U+FFFD, the mark of bytes that could not be decoded.
pub const ENCODING_HINT: &str = "the file is not UTF-8: save it as \"CSV UTF-8\", \
                                 or set encoding = \"windows-1252\" (or its own encoding)";

/// Enough of a file's start to tell how it is packed.
const MAGIC_BYTES: u64 = 16;
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
const OLD_EXCEL_MAGIC: &[u8] = b"\xD0\xCF\x11\xE0";

/// What a file holds, once any gzip or zip is undone.
pub enum Unpacked {
    /// As UTF-8, whatever the file's encoding. A bgzip file may have an index too.
    Text(Lines, Option<IndexedFile>),
    /// Whole, since its parts are not read in order.
    Workbook(Vec<u8>),
}

/// Opens a file by its content, whatever its extension.
pub fn open(host: Host<'_>, file: &DataFile) -> Result<Unpacked, Problem> {
    unpack(host, &file.path)
        .and_then(|contents| decode(contents, file))
        .map_err(|error| unreadable(file, &error))
}

/// A file's bytes, before they are known to be text.
struct RawBytes {
    bytes: Box<dyn Read>,
    indexed: Option<IndexedFile>,
}

fn unpack(host: Host<'_>, path: &Path) -> io::Result<RawBytes> {
    let mut stream = host.open_ordinary(path)?;
    let mut magic = Vec::new();
    stream.by_ref().take(MAGIC_BYTES).read_to_end(&mut magic)?;

    let zipped = if magic.starts_with(ZIP_MAGIC) {
        archive::only_file(&mut *stream)?
    } else {
        None
    };
    if is_bgzip(&magic) {
        check_bgzip_end(&mut *stream)?;
    }

    let start = zipped.map_or(0, |zipped| zipped.start);
    let packed = BufReader::with_capacity(BUFFER_BYTES, host.metered(path, stream, start)?);
    if is_bgzip(&magic)
        && let Some(index) = IndexFile::beside(host, path)
    {
        let feed = Feed::new(packed);
        return Ok(RawBytes {
            bytes: Box::new(feed.clone()),
            indexed: Some(IndexedFile { index, feed }),
        });
    }

    let bytes: Box<dyn Read> = match zipped {
        Some(zipped) => Box::new(zipped.unpack(packed)),
        None if magic.starts_with(GZIP_MAGIC) => Box::new(MultiGzDecoder::new(packed)),
        None => Box::new(packed),
    };
    Ok(RawBytes {
        bytes,
        indexed: None,
    })
}

fn decode(contents: RawBytes, file: &DataFile) -> io::Result<Unpacked> {
    let mut bytes = BufReader::with_capacity(BUFFER_BYTES, contents.bytes);
    let start = bytes.fill_buf()?;
    if start.starts_with(ZIP_MAGIC) || start.starts_with(OLD_EXCEL_MAGIC) {
        let past_limit = limits::WORKBOOK.most as u64 + 1;
        let mut workbook = Vec::new();
        bytes.take(past_limit).read_to_end(&mut workbook)?;
        return Ok(Unpacked::Workbook(workbook));
    }

    let text = DecodeReaderBytesBuilder::new()
        .encoding(file.encoding)
        .bom_override(true)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes);
    Ok(Unpacked::Text(Lines::new(text), contents.indexed))
}

/// bgzip marks its blocks with an extra field in gzip's header.
fn is_bgzip(magic: &[u8]) -> bool {
    const EXTRA_FIELD: usize = 12;

    let extra_field = magic.get(EXTRA_FIELD..).unwrap_or_default();
    magic.starts_with(GZIP_MAGIC) && extra_field.starts_with(b"BC")
}

/// A bgzip file cut between two blocks is a valid gzip file; only its missing last block shows the
/// loss.
fn check_bgzip_end(stream: &mut dyn Stream) -> io::Result<()> {
    const LAST_BLOCK_BYTES: usize = 28;
    /// The checksum and the length of no data.
    const EMPTY_TRAILER: [u8; 8] = [0; 8];

    let mut block = [0; LAST_BLOCK_BYTES];
    let is_read = stream
        .seek(SeekFrom::End(-(LAST_BLOCK_BYTES as i64)))
        .and_then(|_| stream.read_exact(&mut block))
        .is_ok();

    if is_read && block.starts_with(GZIP_MAGIC) && block.ends_with(&EMPTY_TRAILER) {
        Ok(())
    } else {
        let why = "bgzip's end-of-file block is missing";
        Err(io::Error::new(ErrorKind::UnexpectedEof, why))
    }
}
