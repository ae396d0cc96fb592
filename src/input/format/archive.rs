//! The one file in a zip archive.

use std::io::{self, BufReader, ErrorKind};

use zip::ZipArchive;

use crate::host::{PackedFile, Stream};

/// An archive that holds one of these is a workbook: Excel's, or OpenDocument's.
const WORKBOOK_PARTS: [&str; 2] = ["[Content_Types].xml", "content.xml"];
/// macOS adds this folder to the archives that it makes.
const MACOS_FOLDER: &[u8] = b"__MACOSX";

/// The one file in a zip archive, or `None` if the archive is a workbook.
pub fn only_file(stream: &mut dyn Stream) -> io::Result<Option<PackedFile>> {
    let mut archive = ZipArchive::new(BufReader::new(stream))
        .map_err(|error| io::Error::new(ErrorKind::UnexpectedEof, error))?;
    let holds = |part: &&str| archive.index_for_name(part).is_some();
    if WORKBOOK_PARTS.iter().any(holds) {
        return Ok(None);
    }

    let mut files = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        if entry.is_file() && !entry.name_raw().starts_with(MACOS_FOLDER) {
            files.push(PackedFile::of(&entry));
        }
    }

    match files[..] {
        [Some(file)] => Ok(Some(file)),
        _ => Err(io::Error::other(
            "a zip archive must hold exactly one unencrypted file; \
                 unpack it and name the file you want",
        )),
    }
}
