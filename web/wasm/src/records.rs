//! Writes a record in memory, and delivers it.

use std::path::Path;

use predval::digest::{self, Digest};
use predval::{Date, Format, Host, MemoryFiles, Output, Result, Written};

use crate::desk;
use crate::digest::shown;
use crate::messages::NewRecord;

const FOLDER: &str = "record";
const ZIP: &str = "record.zip";

/// What a call that writes a record has to say.
pub struct Made {
    pub passes: bool,
    pub digest: Digest,
    pub written: Written,
    pub fingerprint: Option<String>,
}

/// Gives `call` a folder to write. If it succeeds, delivers the documents and the folder's zip.
pub fn deliver(today: Date, call: impl FnOnce(Output<'_>) -> Result<Made>) -> Result<NewRecord> {
    let files = MemoryFiles::new();
    let made = call(Output {
        sink: &files.folder(FOLDER),
        formats: &Format::ALL,
        today,
    })?;

    let folder = Path::new(FOLDER);
    desk::deliver(ZIP, &predval::zip_record(Host::new(&files), folder)?);
    for name in &made.written.documents {
        desk::deliver(name, &files.get(folder.join(name)).unwrap_or_default());
    }

    let mut findings = shown(made.digest);
    findings.extend(shown(digest::written(&made.written)));
    Ok(NewRecord {
        passes: made.passes,
        findings,
        zip: ZIP.into(),
        documents: made.written.documents,
        checksum: made.written.checksum,
        fingerprint: made.fingerprint,
    })
}
