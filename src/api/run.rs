//! A config and its files to a run folder.

use std::path::Path;

use super::inputs::Inputs;
use super::{Output, load};
use crate::diagnostic::Result;
use crate::host::{Host, Task};
use crate::input::config::Config;
use crate::model::provenance::Provenance;
use crate::model::results::Results;
use crate::model::settings::Settings;
use crate::record::{self, StudyContents, Written};
use crate::report::warnings;
use crate::study::Study;

/// What [`run`] found and wrote.
#[derive(Clone, Debug)]
pub struct RunOutcome {
    /// The config, with every default filled in.
    pub settings: Settings,
    /// Every result, as `results.json` has it.
    pub results: Results,
    /// What a user must know before relying on them.
    pub warnings: Vec<String>,
    /// The folder.
    pub written: Written,
}

impl RunOutcome {
    /// Whether every criterion is met.
    pub fn passes(&self) -> bool {
        self.results.passes()
    }
}

/// Runs the study that a config describes, and writes its documents, tables and record.
///
/// Paths in the config are relative to it. A criterion that is not met is a result, and no error.
pub fn run(host: Host<'_>, config: &Path, output: Output<'_>) -> Result<RunOutcome> {
    let (path, config) = (config, Config::load(host, config)?);
    let gathering = host.progress.start(Task::Gather);
    let (record, inputs) = rayon::join(
        || load::study(host, &config),
        || Inputs::hash_ahead(host, &config),
    );
    let record = record?;
    drop(gathering);

    // The cohorts are as large as the data, and are gone before rendering needs the room.
    let results = host.during(Task::Analyse, || -> Result<Results> {
        let study = Study::new(&record.settings.plan, &record.datasets);
        config.refuse(study.faults())?;
        Ok(study.results())
    })?;

    let writing = host.progress.start(Task::Write);
    let Settings { report, plan } = &config.settings;
    let inputs = inputs?.finish(host, &config, path)?;
    let provenance = Provenance::new(report.date.unwrap_or(output.today), inputs);
    let contents = StudyContents { record, results };
    let written = record::publish(&contents, provenance, output.formats, output.sink)?;
    drop(writing);

    let warnings = warnings::pressing(&warnings::all(plan, &contents.results));
    Ok(RunOutcome {
        settings: config.settings,
        results: contents.results,
        warnings,
        written,
    })
}
