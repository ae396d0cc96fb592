//! A run folder: assembled, sealed, read, migrated and verified. `docs/run-folder.md` describes the
//! format.

mod agreement;
mod codes;
mod comparison;
mod contents;
mod filters;
mod folder;
#[cfg(test)]
mod growth;
mod json_file;
mod manifest;
mod migrate;
mod press;
mod publish;
mod published;
mod recompute;
mod rendered;
mod study;
mod variants;
mod verify;
mod writer;
mod zipped;

pub use agreement::{Part, Recomputed, compare_results};
pub use comparison::{ComparisonContents, ComparisonRecord};
pub use contents::{Attached, Contents};
pub use folder::{Folder, Integrity};
pub use json_file::json;
pub use manifest::Kind;
pub use press::Press;
pub use publish::publish;
pub use published::PublishedContents;
pub use recompute::recompute;
pub use rendered::Rendered;
pub use study::{StudyContents, StudyRecord};
pub use verify::{Recomputation, Verification, verify};
pub use writer::{FolderWriter, Written};
pub use zipped::zip_record;

/// The list of a folder's files.
pub const MANIFEST: &str = "manifest.json";
/// Every result, unrounded.
pub const RESULTS: &str = "results.json";
/// The config, as written.
/// The config of a study, as it was written.
pub const CONFIG: &str = "config.toml";
/// Every table, in one workbook.
const WORKBOOK: &str = "tables.xlsx";
/// The folder of all that `verify`, `render` and `compare` need.
const RECORD: &str = "record";

/// Where a folder keeps a table.
fn table_file(name: &str) -> String {
    format!("tables/{name}.csv")
}
