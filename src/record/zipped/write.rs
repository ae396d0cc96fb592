//! A folder to the bytes of a zip.

use std::io::{self, Cursor};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::diagnostic::{Problem, Result};
use crate::host::{EntryKind, Host};
use crate::limits;

/// Nothing here depends on the machine or the time.
const OPTIONS: SimpleFileOptions = SimpleFileOptions::DEFAULT
    .compression_method(CompressionMethod::Deflated)
    .last_modified_time(DateTime::DEFAULT)
    .system(System::Unix)
    .unix_permissions(0o644);

/// Zips every file in a folder, with no folder around them. The same files give the same bytes.
///
/// [`verify`](crate::verify), [`compare`](crate::compare) and [`render`](crate::render) take the
/// zip in place of the folder.
pub fn zip_record(host: Host<'_>, folder: &Path) -> Result<Vec<u8>> {
    let mut names = Vec::new();
    find_files(host, folder, "", &mut names)?;
    names.sort();
    let too_large = |problem: Problem| problem.at(folder).hint("keep it as a folder");
    limits::ZIPPED_FILES.check(names.len()).map_err(too_large)?;

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut unpacked = 0;
    for name in &names {
        let path = folder.join(name);
        unpacked +=
            add(host, &path, name, &mut zip).map_err(|error| Problem::file("zip", &path, error))?;
        limits::ZIPPED_BYTES
            .check(unpacked.try_into().unwrap_or(usize::MAX))
            .map_err(too_large)?;
    }

    let bytes = zip.finish();
    let bytes = bytes.map_err(|error| Problem::file("zip", folder, error))?;
    Ok(bytes.into_inner())
}

fn find_files(
    host: Host<'_>,
    folder: &Path,
    prefix: &str,
    names: &mut Vec<String>,
) -> Result<(), Problem> {
    let entries = host.files.list(folder);
    for entry in entries.map_err(|error| Problem::file("read", folder, error))? {
        let name = format!("{prefix}{}", entry.name);
        if entry.kind == EntryKind::Folder {
            find_files(host, &folder.join(&entry.name), &format!("{name}/"), names)?;
        } else {
            names.push(name);
        }
    }
    Ok(())
}

/// Gives the file's size.
fn add(
    host: Host<'_>,
    path: &Path,
    name: &str,
    zip: &mut ZipWriter<Cursor<Vec<u8>>>,
) -> io::Result<u64> {
    let mut file = host.open_ordinary(path)?;
    zip.start_file(name, OPTIONS)?;
    io::copy(&mut file, zip)
}
