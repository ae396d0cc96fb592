//! One file inside a zip archive, read as a stream.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Take};

use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use zip::CompressionMethod;
use zip::read::ZipFile;

/// Where a file is in its archive, and how it is packed.
#[derive(Clone, Copy)]
pub struct PackedFile {
    /// The offset of its packed bytes.
    pub start: u64,
    packed_size: u64,
    size: u64,
    is_deflated: bool,
    crc: u32,
}

impl PackedFile {
    /// Whether files that are packed in this way can be read.
    pub fn knows(method: CompressionMethod) -> bool {
        [CompressionMethod::Deflated, CompressionMethod::Stored].contains(&method)
    }

    /// `None` if it is encrypted, or packed in an unknown way.
    pub fn of(entry: &ZipFile<'_, impl Read>) -> Option<Self> {
        if entry.encrypted() || !Self::knows(entry.compression()) {
            return None;
        }

        Some(Self {
            start: entry.data_start()?,
            packed_size: entry.compressed_size(),
            size: entry.size(),
            is_deflated: entry.compression() == CompressionMethod::Deflated,
            crc: entry.crc32(),
        })
    }

    /// The file's bytes, from an archive that has been read up to [`start`](Self::start).
    pub fn unpack<R: Read>(self, archive: R) -> UnpackedFile<R> {
        let packed = archive.take(self.packed_size);
        let decoder = if self.is_deflated {
            Decoder::Deflated(Box::new(DeflateDecoder::new(packed)))
        } else {
            Decoder::Stored(packed)
        };

        UnpackedFile {
            bytes: CrcReader::new(decoder),
            count: 0,
            stated: self,
        }
    }
}

enum Decoder<R> {
    Stored(Take<R>),
    Deflated(Box<DeflateDecoder<Take<R>>>),
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Stored(bytes) => bytes.read(buffer),
            Self::Deflated(bytes) => bytes.read(buffer).map_err(|error| match error.kind() {
                ErrorKind::InvalidInput | ErrorKind::UnexpectedEof => packing_damage(),
                _ => error,
            }),
        }
    }
}

/// Fails with [`packing_damage`] unless the bytes have the size and checksum that the archive
/// states. It stops as soon as they pass that size.
pub struct UnpackedFile<R> {
    bytes: CrcReader<Decoder<R>>,
    count: u64,
    stated: PackedFile,
}

impl<R: Read> Read for UnpackedFile<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.bytes.read(buffer)?;
        self.count += read as u64;

        let has_ended = read == 0 && !buffer.is_empty();
        let is_whole = self.count == self.stated.size && self.bytes.crc().sum() == self.stated.crc;
        if self.count > self.stated.size || (has_ended && !is_whole) {
            return Err(packing_damage());
        }
        Ok(read)
    }
}

impl<R> Seek for UnpackedFile<R> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        let why = "a zipped file can be read only from its start";
        Err(io::Error::new(ErrorKind::Unsupported, why))
    }
}

/// The error of a file that does not unpack as its archive says. Its kind is `InvalidData`.
pub fn packing_damage() -> io::Error {
    io::Error::new(
        ErrorKind::InvalidData,
        "it does not unpack as it was zipped",
    )
}
