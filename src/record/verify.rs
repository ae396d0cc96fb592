//! Are a folder's files intact, and does recomputation agree with them?

use std::path::Path;

use super::agreement::{self, Part, Recomputed};
use super::contents::Contents;
use super::folder::{Folder, Integrity, Unopened};
use super::press::Press;
use super::recompute::recompute;
use super::{WORKBOOK, table_file};
use crate::checksum;
use crate::diagnostic::{Problem, Problems, Result, quote_all};
use crate::host::{Host, Task};
use crate::model::provenance::Software;
use crate::report::document::DocumentName;
use crate::report::render::Format;
use crate::report::tables::{self, DataTable};

/// What [`verify`](crate::verify) found.
#[derive(Clone, Debug)]
pub enum Verification {
    /// The manifest is lost or damaged, so nothing else can be judged.
    WithoutManifest(Problem),
    /// The folder was checked against its manifest.
    Checked {
        /// The hash of the manifest, to compare with the one noted when the folder was made.
        checksum: String,
        /// What wrote the folder.
        software: Software,
        /// Whether its files are as they were written.
        integrity: Integrity,
        /// Whether its record gives its results.
        recomputation: Recomputation,
    },
}

/// How a folder's results compare with those that its record gives now.
#[derive(Clone, Debug)]
pub enum Recomputation {
    /// This kind of folder has no record.
    NoRecord,
    /// The record cannot be read.
    Impossible(Problems),
    /// Each analysis, then the tables and the documents, as far as they could be checked.
    Done(Vec<Part>),
}

impl Verification {
    /// Whether the folder is intact, and nothing in it differs.
    pub fn passes(&self) -> bool {
        let Self::Checked {
            integrity,
            recomputation,
            ..
        } = self
        else {
            return false;
        };
        let agrees = match recomputation {
            Recomputation::NoRecord => true,
            Recomputation::Impossible(_) => false,
            Recomputation::Done(parts) => !parts.iter().any(Part::differs),
        };
        integrity.is_intact() && agrees
    }
}

/// Checks that a folder's files are as they were written, and that its record gives its results.
///
/// `path` is the folder, or a zip of it. Damage is a finding. It is an error only if `path` is no
/// run folder, that of a later release, or a zip that cannot be listed or is unsafe to go by.
pub fn verify(host: Host<'_>, path: &Path) -> Result<Verification> {
    let folder = match Folder::open(host, path) {
        Ok(folder) => folder,
        Err(Unopened::Damaged(problem)) => return Ok(Verification::WithoutManifest(problem)),
        Err(Unopened::Foreign(problem)) => return Err(problem.into()),
    };

    let _meter = host.progress.start(Task::Verify);
    Ok(Verification::Checked {
        integrity: folder.integrity(),
        recomputation: check_record(&folder).unwrap_or_else(Recomputation::Impossible),
        software: folder.manifest.provenance.software,
        checksum: folder.checksum,
    })
}

fn check_record(folder: &Folder<'_>) -> Result<Recomputation> {
    let Some(mut contents) = recompute(folder)? else {
        return Ok(Recomputation::NoRecord);
    };
    let mut parts = agreement::compare_results(folder, &*contents)?;

    // Tables and documents are checked against the stored results, unless those are already known
    // to be wrong.
    if parts.iter().any(Part::differs) {
        return Ok(Recomputation::Done(parts));
    }
    contents.adopt_results(folder)?;
    let tables = contents.tables();
    parts.push(Part {
        name: "tables".into(),
        outcome: check_tables(folder, &tables)?,
    });

    // Another build words and draws them differently.
    if folder.is_from_this_build() {
        parts.push(Part {
            name: "documents".into(),
            outcome: check_documents(folder, &*contents, &tables)?,
        });
    }
    Ok(Recomputation::Done(parts))
}

fn check_tables(folder: &Folder<'_>, tables: &[DataTable<'_>]) -> Result<Recomputed, Problem> {
    for table in tables {
        let folder_predates_it =
            !folder.is_from_this_build() && !folder.has(&table_file(table.name));
        if folder_predates_it {
            continue;
        }
        if let Some(difference) = agreement::table_difference(folder, table)? {
            return Ok(Recomputed::Differs(difference));
        }
    }
    Ok(Recomputed::Agrees)
}

/// Renders the documents, figures and workbook again, and compares their bytes.
fn check_documents(
    folder: &Folder<'_>,
    contents: &dyn Contents,
    tables: &[DataTable<'_>],
) -> Result<Recomputed> {
    let provenance = &folder.manifest.provenance;
    let formats: Vec<Format> = Format::ALL
        .into_iter()
        .filter(|format| folder.has(&DocumentName::Report.file(*format)))
        .collect();

    let press = Press {
        provenance,
        look: contents.look(),
        formats: &formats,
        differs_from: None,
    };
    let rendered = press.render(contents)?;
    let workbook = tables::workbook(tables, provenance.date)?;

    let fresh = rendered
        .files()
        .map(|file| (file.name.as_str(), &file.bytes))
        .chain([(WORKBOOK, &workbook)]);
    let unlike: Vec<&str> = fresh
        .filter(|(name, bytes)| folder.checksum_of(name) != Some(checksum::of(bytes)))
        .map(|(name, _)| name)
        .collect();

    let difference =
        (!unlike.is_empty()).then(|| format!("the record does not give {}", quote_all(unlike)));
    Ok(Recomputed::from_difference(difference))
}
