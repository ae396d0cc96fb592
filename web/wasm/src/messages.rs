//! What the page asks, and what it is told.

use predval::model::{ByLabel, Label};
use predval::{Date, Rename};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::config::{Edit, Outline};
use crate::digest::ShownPassage;
use crate::problems::Refusal;
use crate::vocabulary::Terms;

/// One call, with the files that it may read.
#[derive(Deserialize, Tsify)]
pub struct Request {
    pub files: Vec<AddedFile>,
    pub question: Question,
}

/// A file that the user has added.
#[derive(Deserialize, Tsify)]
pub struct AddedFile {
    /// Its name, after that of any folder that was added with it.
    pub path: String,
    pub size: u64,
}

/// A config, as it stands in the page.
#[derive(Clone, Deserialize, Tsify)]
pub struct ConfigFile {
    /// The paths inside it are relative to this.
    pub path: String,
    pub text: String,
}

/// Each call, with its arguments.
#[derive(Deserialize, Tsify)]
#[serde(tag = "call", rename_all = "camelCase")]
pub enum Question {
    /// The choices that a form offers.
    Terms,
    /// Delivers the example's files.
    Example,
    /// The text of a config among the files.
    Open { path: String },
    /// The text of the config in a record.
    Stored { record: String },
    /// Changes a config's text, and reads the result.
    Edit { text: String, edits: Vec<Edit> },
    /// The sheets of a workbook.
    Sheets { path: String },
    /// The top of a file.
    Preview(PreviewSource),
    /// The label that each of some cells gives.
    Labels {
        #[tsify(type = "Record<Label, string[]>")]
        labels: ByLabel<Vec<String>>,
        cells: Vec<String>,
    },
    /// The expert panels' rules.
    Panels { genes: String },
    /// As `predval init`.
    Draft { sources: Vec<DraftSource> },
    /// As `predval check`.
    Check { config: ConfigFile },
    /// As `predval run`.
    Run {
        config: ConfigFile,
        #[tsify(type = "string")]
        today: Date,
    },
    /// As `predval compare`. A rename with no new name is a retirement.
    Compare {
        records: Vec<String>,
        #[tsify(type = "{ old: string; new: string }[]")]
        renames: Vec<Rename>,
        #[tsify(type = "string")]
        today: Date,
    },
    /// As `predval verify`.
    Verify { record: String },
    /// As `predval selftest`.
    Selftest {
        #[tsify(type = "string")]
        today: Date,
    },
}

/// A file, and the sheet that the user chose in it.
#[derive(Deserialize, Tsify)]
pub struct DraftSource {
    pub path: String,
    pub sheet: Option<String>,
}

/// A file, and what a config says of how to read it.
#[derive(Deserialize, Tsify)]
pub struct PreviewSource {
    pub path: String,
    pub sheet: Option<String>,
    pub encoding: Option<String>,
    pub columns: Vec<String>,
}

/// How a call came out.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Answer {
    Done(Box<Reply>),
    Refused(Refusal),
}

/// What each [`Question`] gives.
#[derive(Serialize, Tsify)]
#[serde(tag = "call", content = "value", rename_all = "camelCase")]
pub enum Reply {
    Terms(Terms),
    /// The path of its config.
    Example(String),
    Open(String),
    Stored(String),
    Edit(Outline),
    Sheets(Vec<String>),
    Preview(FileTop),
    Labels(CellLabels),
    Panels(PanelRules),
    Draft(Drafted),
    Check(CheckedStudy),
    Run(NewRecord),
    Compare(NewRecord),
    Verify(Verified),
    Selftest(NewRecord),
}

/// A file's columns and first rows.
#[derive(Serialize, Tsify)]
pub struct FileTop {
    pub sheet: Option<String>,
    pub columns: Vec<FileColumn>,
    pub rows: Vec<Vec<String>>,
}

/// A column, and the first few different values in it.
#[derive(Serialize, Tsify)]
pub struct FileColumn {
    pub name: String,
    pub values: Vec<String>,
}

/// One for each cell. `None` if the cell would be refused.
#[derive(Serialize, Tsify)]
pub struct CellLabels {
    #[tsify(type = "(Label | null)[]")]
    pub labels: Vec<Option<Label>>,
}

/// A policy as TOML, and the genes that it does not cover.
#[derive(Serialize, Tsify)]
pub struct PanelRules {
    pub text: String,
    pub warnings: Vec<String>,
}

/// A config to read and complete.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Drafted {
    pub text: String,
    pub findings: Vec<ShownPassage>,
    /// Those of the files' genes for which an expert panel has a rule.
    pub panel_genes: Vec<String>,
}

/// All that is known of a study before it is run. None of it shows performance.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CheckedStudy {
    pub flows: Vec<ShownPassage>,
    pub plan: Vec<ShownPassage>,
    pub reach: Vec<ShownPassage>,
    pub warnings: Vec<String>,
    /// The fields that a final report needs, and that are not stated.
    pub needed_for_final: Vec<String>,
    pub fingerprint: String,
    /// What `predval check` prints, to file with the approval.
    pub text: String,
}

/// A record that has been delivered: its zip, and each of its documents.
#[derive(Serialize, Tsify)]
pub struct NewRecord {
    pub passes: bool,
    pub findings: Vec<ShownPassage>,
    /// The name under which the zip was delivered.
    pub zip: String,
    pub documents: Vec<String>,
    pub checksum: String,
    /// That of the study, if the record is of one.
    pub fingerprint: Option<String>,
}

/// Whether a record is intact and agrees with its recomputation.
#[derive(Serialize, Tsify)]
pub struct Verified {
    pub passes: bool,
    pub findings: Vec<ShownPassage>,
}
