//! Each question, put to the library.

use std::path::Path;

use predval::model::provenance::Software;
use predval::{Date, DraftFile, EXAMPLE, Host, Output, Rename, Result, digest};

use crate::config::Outline;
use crate::desk;
use crate::digest::shown;
use crate::files::PageFiles;
use crate::messages::{
    Answer, CellLabels, CheckedStudy, ConfigFile, DraftSource, Drafted, FileColumn, FileTop,
};
use crate::messages::{NewRecord, PanelRules, PreviewSource, Question, Reply, Request, Verified};
use crate::problems::Refusal;
use crate::records::{self, Made};
use crate::vocabulary::Terms;

/// Enough to sort a column of classifications by hand.
const MOST_VALUES_SHOWN: usize = 60;

/// Makes the call that a request asks for.
pub fn carry_out(request: Request) -> Answer {
    let config = match &request.question {
        Question::Check { config } | Question::Run { config, .. } => Some(config.clone()),
        _ => None,
    };
    let files = PageFiles::new(request.files, config.clone());

    match reply(files.host(), request.question) {
        Ok(reply) => Answer::Done(Box::new(reply)),
        Err(problems) => Answer::Refused(Refusal::of(&problems, config.as_ref())),
    }
}

fn reply(host: Host<'_>, question: Question) -> Result<Reply> {
    Ok(match question {
        Question::Terms => Reply::Terms(Terms::new()),
        Question::Example => Reply::Example(example()),
        Question::Open { path } => Reply::Open(predval::config_text(host, Path::new(&path))?),
        Question::Stored { record } => {
            Reply::Stored(predval::stored_config(host, Path::new(&record))?)
        }
        Question::Edit { text, edits } => Reply::Edit(Outline::after(text, &edits)?),
        Question::Sheets { path } => Reply::Sheets(predval::sheets(host, Path::new(&path))?),
        Question::Preview(source) => Reply::Preview(preview(host, &source)?),
        Question::Labels { labels, cells } => {
            let labels = cells.iter().map(|cell| predval::label_of(&labels, cell));
            let labels = labels.collect();
            Reply::Labels(CellLabels { labels })
        }
        Question::Panels { genes } => Reply::Panels(panels(&genes)?),
        Question::Draft { sources } => Reply::Draft(draft(host, sources)?),
        Question::Check { config } => Reply::Check(check(host, &config)?),
        Question::Run { config, today } => Reply::Run(run(host, &config, today)?),
        Question::Compare {
            records,
            renames,
            today,
        } => Reply::Compare(compare(host, &records, &renames, today)?),
        Question::Verify { record } => Reply::Verify(verify(host, &record)?),
        Question::Selftest { today } => Reply::Selftest(selftest(host, today)?),
    })
}

fn example() -> String {
    for (path, text) in EXAMPLE {
        desk::deliver(path, text.as_bytes());
    }
    "config.toml".into()
}

fn preview(host: Host<'_>, source: &PreviewSource) -> Result<FileTop> {
    let named: Vec<&str> = source.columns.iter().map(String::as_str).collect();
    let (sheet, encoding) = (source.sheet.as_deref(), source.encoding.as_deref());
    let preview = predval::preview(host, Path::new(&source.path), sheet, encoding, &named)?;

    let columns = preview.columns.into_iter().map(|column| FileColumn {
        name: column.name,
        values: column.values.into_iter().take(MOST_VALUES_SHOWN).collect(),
    });
    Ok(FileTop {
        sheet: preview.sheet,
        columns: columns.collect(),
        rows: preview.rows,
    })
}

fn panels(genes: &str) -> Result<PanelRules> {
    let genes: Vec<&str> = genes.split_whitespace().collect();
    let policy = predval::panel_policy(&genes)?;
    Ok(PanelRules {
        text: policy.text,
        warnings: policy.warnings,
    })
}

fn draft(host: Host<'_>, sources: Vec<DraftSource>) -> Result<Drafted> {
    let files: Vec<DraftFile> = sources
        .into_iter()
        .map(|DraftSource { path, sheet }| DraftFile {
            path: path.into(),
            sheet,
        })
        .collect();

    let draft = predval::draft_for(host, &files, Path::new(""), &[])?;
    Ok(Drafted {
        findings: shown(digest::draft(&draft)),
        text: draft.text,
        panel_genes: draft.panel_genes,
    })
}

fn check(host: Host<'_>, config: &ConfigFile) -> Result<CheckedStudy> {
    let outcome = predval::check(host, Path::new(&config.path))?;
    let settings = &outcome.settings;
    let unstated = settings.report.unstated(&settings.plan).into_iter();
    let needed = unstated.filter(|field| field.needed_for_final);

    Ok(CheckedStudy {
        flows: shown(digest::flows(&outcome)),
        plan: shown(digest::plan(&outcome)),
        reach: shown(digest::reach(&outcome)),
        needed_for_final: needed.map(|unstated| unstated.field).collect(),
        text: format!("{}\n\n{}", Software::this(), digest::check(&outcome)),
        warnings: outcome.warnings,
        fingerprint: outcome.fingerprint,
    })
}

fn run(host: Host<'_>, config: &ConfigFile, today: Date) -> Result<NewRecord> {
    records::deliver(today, |output: Output<'_>| {
        let outcome = predval::run(host, Path::new(&config.path), output)?;
        Ok(Made {
            passes: outcome.passes(),
            digest: digest::run(&outcome),
            written: outcome.written,
            fingerprint: Some(outcome.results.fingerprint),
        })
    })
}

fn compare(host: Host<'_>, runs: &[String], renames: &[Rename], today: Date) -> Result<NewRecord> {
    records::deliver(today, |output: Output<'_>| {
        let outcome = predval::compare(host, runs, renames, output)?;
        Ok(Made {
            passes: outcome.passes(),
            digest: digest::comparison(&outcome),
            written: outcome.written,
            fingerprint: None,
        })
    })
}

fn selftest(host: Host<'_>, today: Date) -> Result<NewRecord> {
    records::deliver(today, |output: Output<'_>| {
        let outcome = predval::selftest(host, None, output)?;
        Ok(Made {
            passes: outcome.passes(),
            digest: digest::selftest(&outcome.cases),
            written: outcome.written,
            fingerprint: None,
        })
    })
}

fn verify(host: Host<'_>, record: &str) -> Result<Verified> {
    let verification = predval::verify(host, Path::new(record))?;
    Ok(Verified {
        passes: verification.passes(),
        findings: shown(digest::verification(&verification)),
    })
}
