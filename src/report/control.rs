//! Document control: what identifies a document, who signs it, and how it was made.

use serde_json::json;

use super::document::{Block, Cell, Control, Document, DocumentName, Table, Tone, row};
use super::fixed::{self, say, term};
use super::writer::{Listing, Writer};
use super::{Wording, codes, format, rich};
use crate::diagnostic::Result;
use crate::model::Version;
use crate::model::provenance::{Input, InputRole, Provenance, Software};
use crate::model::settings::{ReportSettings, Status};

/// The circumstances in which documents are rendered.
#[derive(Clone, Copy)]
pub struct Edition<'a> {
    /// That of the folder whose results they show.
    pub provenance: &'a Provenance,
    /// The sentences, with the laboratory's overrides.
    pub wording: &'a Wording<'a>,
    /// The checksum of the folder whose documents these differ from.
    pub differs_from: Option<&'a str>,
}

/// What a document is, and of which study.
pub(super) struct Masthead<'a> {
    /// Which of the folder's documents it is.
    pub name: DocumentName,
    /// The wording block that names the kind of document.
    pub kind: &'a str,
    /// May be empty, if an override has made it so.
    pub title: String,
    /// The laboratory's own control fields.
    pub report: &'a ReportSettings,
    /// Follows the study's ID, so that each kind of document has its own.
    pub id_suffix: &'a str,
    /// Of the plan and variants.
    pub fingerprint: &'a str,
    /// Whether any of the data is.
    pub simulated: bool,
}

impl Edition<'_> {
    /// Finishes a document, or stops with the mistakes that its wording had.
    pub(super) fn document(&self, masthead: Masthead<'_>, writer: Writer<'_>) -> Result<Document> {
        let kind = rich::plain(&self.wording.plain(masthead.kind));
        // PDF/UA needs a title, whatever an override has made of it.
        let title = [&masthead.title, &kind]
            .into_iter()
            .find(|title| !title.is_empty());
        let title = rich::plain(title.map_or(env!("CARGO_PKG_NAME"), String::as_str));
        self.wording.finish()?;

        Ok(Document {
            name: masthead.name,
            kind,
            title,
            laboratory: masthead.report.laboratory.clone(),
            control: self.control(&masthead),
            paper: masthead.report.paper,
            sections: writer.into_linked(),
        })
    }

    fn control(&self, masthead: &Masthead<'_>) -> Control {
        let report = masthead.report;
        let identity = json!({
            "id": report.id.as_ref().map(|id| format!("{id}{}", masthead.id_suffix)),
            "revision": format::stated(&report.revision),
            "date": self.provenance.date,
        });

        let marks = [
            (report.status == Status::Draft, "mark_draft"),
            (masthead.simulated, "mark_simulated"),
            (self.differs_from.is_some(), "mark_rerendered"),
        ];
        Control {
            identity: fixed::say("control_identity", identity),
            date: self.provenance.date,
            fingerprint: fixed::say(
                "control_fingerprint",
                json!({"fingerprint": masthead.fingerprint}),
            ),
            marks: marks
                .into_iter()
                .filter(|(applies, _)| *applies)
                .map(|(_, block)| term(block).into())
                .collect(),
        }
    }

    /// Says which original these documents differ from, if they do.
    pub(super) fn mark_if_rerendered(&self, writer: &mut Writer<'_>) {
        if let Some(checksum) = self.differs_from {
            let context = json!({"checksum": checksum, "software": Software::this().to_string()});
            writer.callout(
                Tone::Doubtful,
                term("rerendered_title"),
                self.wording.say("rerendered", context),
            );
        }
    }

    /// Every block and style file that the laboratory has replaced, or the word for none.
    pub(super) fn overrides(&self) -> String {
        let overridden = self.wording.overridden();
        if overridden.is_empty() {
            term("none").into()
        } else {
            overridden.join("; ")
        }
    }
}

/// For a document that no config controls: it could never be made final, and its signatories write
/// their own names.
pub(super) fn without_config(id: &str, edition: Edition<'_>) -> ReportSettings {
    ReportSettings {
        status: Status::Final,
        id: Some(id.into()),
        revision: Some(edition.provenance.software.version.clone()),
        author: Some(String::new()),
        reviewer: Some(String::new()),
        authoriser: Some(String::new()),
        ..ReportSettings::default()
    }
}

/// Adds the table of every file that some runs read. In a comparison, each run has its side.
pub(super) fn inputs(writer: &mut Writer<'_>, runs: &[(Option<Version>, &Provenance)]) {
    let mut rows = Vec::new();
    for (side, provenance) in runs {
        for input in provenance.inputs.iter().flat_map(parts_of) {
            let role = codes::input_role(&input.role);
            let detail = match side {
                None => role,
                Some(Version::Old) => format!("{}, {role}", term("side_old")),
                Some(Version::New) => format!("{}, {role}", term("side_new")),
            };
            rows.push(row![Cell::from(&input.file).detail(detail), &input.sha256]);
        }
    }

    let table = Table::titled("inputs_columns").with_rows(rows);
    writer.table(Listing::new("inputs_caption", table).whole_in("manifest.json"));
}

/// An input for each checksum, named after the part of its file that was read.
fn parts_of(input: &Input) -> Vec<Input> {
    let Input { file, reading, .. } = input;
    let part = |name, sha256: &str| Input::new(input.role.clone(), name, sha256.into());

    match (&reading.indexed, &reading.sheet) {
        (Some(indexed), _) => {
            let rows = say("input_rows", json!({"file": file, "bytes": indexed.bytes}));
            let index = say("input_index", json!({"file": file, "index": indexed.index}));
            vec![
                part(rows, &indexed.rows_sha256),
                part(index, &indexed.index_sha256),
            ]
        }
        (None, Some(sheet)) => {
            let name = say("input_sheet", json!({"file": file, "sheet": sheet}));
            vec![part(name, &input.sha256)]
        }
        (None, None) => vec![input.clone()],
    }
}

/// Says what documents leave out, and that the folder has a run's whole config as `file`.
pub(super) fn whole_config(writer: &mut Writer<'_>, file: &str, provenance: &Provenance) {
    let mut inputs = provenance.inputs.iter();
    if let Some(config) = inputs.find(|input| input.role == InputRole::Config) {
        writer.text(
            "whole_config",
            json!({"file": file, "checksum": config.sha256}),
        );
    }
}

/// Adds room for the author, the reviewer and the authoriser to sign.
pub(super) fn signatures(writer: &mut Writer<'_>, report: &ReportSettings) {
    let signatories = [
        ("role_author", &report.author),
        ("role_reviewer", &report.reviewer),
        ("role_authoriser", &report.authoriser),
    ];
    let rows = signatories.map(|(role, name)| (term(role).into(), format::stated(name)));
    writer.push(Block::Signatures { rows: rows.into() });
}

/// A clause of ISO 15189 that a document gives evidence for. Each field names a block.
pub(super) struct Clause {
    /// Its number and title.
    pub title: &'static str,
    /// What the document shows.
    pub evidence: &'static str,
    /// The sections that show it.
    pub sections: &'static str,
}

/// Adds the table that leads an assessor from each clause to its evidence.
pub(super) fn clause_index(writer: &mut Writer<'_>, clauses: &[Clause]) {
    let wording = writer.wording;
    let rows = clauses.iter().map(|clause| {
        row![
            term(clause.title),
            wording.plain(clause.evidence),
            term(clause.sections)
        ]
    });
    writer.table(Listing::new(
        "clauses_caption",
        Table::titled("clauses_columns").with_rows(rows),
    ));
}
