//! Run folders to a re-evaluation.

use std::path::Path;

use super::Output;
use crate::diagnostic::{Problem, Result, gather};
use crate::host::{Host, Task};
use crate::model::provenance::{Origin, Provenance};
use crate::model::results::Comparison;
use crate::model::settings::{Settings, Status};
use crate::record::{
    self, ComparisonContents, ComparisonRecord, Folder, Kind, StudyRecord, Written,
};
use crate::study::compare::Rename;

/// What [`compare`] found and wrote.
#[derive(Clone, Debug)]
pub struct CompareOutcome {
    /// Those of the newest run.
    pub settings: Settings,
    /// Every result, as `results.json` has it.
    pub comparison: Comparison,
    /// How many times a classifier's call or points for a variant changed.
    pub changes: usize,
    /// How many variants those changes are of.
    pub variants_changed: usize,
    /// What a user must know before relying on the results.
    pub warnings: Vec<String>,
    /// The folder.
    pub written: Written,
}

impl CompareOutcome {
    /// Whether every margin and criterion is met.
    pub fn passes(&self) -> bool {
        self.comparison.passes()
    }
}

/// Compares the last of some run folders, given oldest first, with the one before. More than two
/// add a trend.
///
/// The folders may be zipped, and of any release, as every side is computed afresh from its record.
/// `renames` account for whatever the baseline has and the new run lacks.
pub fn compare(
    host: Host<'_>,
    runs: &[impl AsRef<Path>],
    renames: &[Rename],
    output: Output<'_>,
) -> Result<CompareOutcome> {
    let opened = runs.iter().map(|path| open_run(host, path.as_ref()));
    let opened = host.during(Task::Gather, || gather(opened))?;
    let (runs, origins): (Vec<StudyRecord>, Vec<Origin>) = opened.into_iter().unzip();

    let mut warnings = Vec::new();
    if !origins.is_sorted_by_key(|origin| origin.provenance.date) {
        warnings.push(
            "the runs' dates are not in order. They are compared as given, \
         the last as the new one."
                .into(),
        );
    }

    let record = ComparisonRecord {
        runs,
        origins,
        renames: renames.to_vec(),
    };
    let contents = host.during(Task::Analyse, || ComparisonContents::compute(record))?;
    let settings = contents.newest().settings.clone();
    let report = &settings.report;
    if report.status == Status::Final && report.change_decision.is_none() {
        warnings.push(
            "The documents are marked as drafts, as change_decision is not set under [report]."
                .into(),
        );
    }

    let provenance = Provenance::new(report.date.unwrap_or(output.today), Vec::new());
    let written = host.during(Task::Write, || {
        record::publish(&contents, provenance, output.formats, output.sink)
    })?;

    let reevaluation = contents.reevaluation;
    Ok(CompareOutcome {
        settings,
        changes: reevaluation.movements.len(),
        variants_changed: reevaluation.variants_moved().all,
        comparison: reevaluation.comparison,
        warnings,
        written,
    })
}

fn open_run(host: Host<'_>, path: &Path) -> Result<(StudyRecord, Origin)> {
    let folder = Folder::open_intact(host, path)?;
    if folder.manifest.kind != Kind::Validation {
        let problem = Problem::new("this folder does not hold a study").at(path);
        return Err(problem.hint("name folders that `predval run` wrote").into());
    }

    let record = StudyRecord::read(&folder)?;
    Ok((
        record,
        Origin {
            checksum: folder.checksum,
            provenance: folder.manifest.provenance,
        },
    ))
}
