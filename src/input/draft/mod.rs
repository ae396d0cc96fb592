//! Drafts a commented config from the columns of a laboratory's files.
//!
//! 1. Each file's columns are recognised (`recognise`), and the files are sorted into datasets
//!    (`grouping`).
//! 2. Where the files could be matched in several ways, each is tried (`joins`).
//! 3. The predictors are chosen (`selection`), and the config is written (`datasets`, `predictors`,
//!    `consensus` and `policy`).
//! 4. It is checked, and written again if that gives `findings`.

mod assumed;
mod changes;
mod classes;
mod code_choice;
mod codes;
mod consensus;
mod datasets;
mod findings;
mod grouping;
mod joins;
mod labels;
mod look_alikes;
mod names;
mod naming;
mod outcome;
mod paths;
mod policy;
mod predictors;
mod recognise;
mod scores;
mod selection;
mod sites;
mod text;
mod wanted;
mod words;

use std::path::{Path, PathBuf};

use crate::diagnostic::{Problem, Problems, Result, gather};
use crate::host::Host;
use crate::input::catalogue::Preset;
use crate::input::config::Config;
use crate::input::recipe::DataFile;
use crate::model::dataset::Account;
use code_choice::CodeChoice;
use datasets::DatasetWriter;
use findings::CheckFindings;
use grouping::{DraftJoin, Grouping};
pub use names::of_a_header as names_of_a_header;
pub use outcome::{Draft, Fit, LeftOut, TriedJoin};
use paths::ConfigFolder;
use recognise::Recognised;
use selection::DraftedPredictors;
use text::{DraftText, quoted};
use wanted::RequestedPredictors;

const START: &str = include_str!("../../../assets/draft-start.toml");
/// Its examples have `DATASET` and `CLASSIFIER` in place of names.
const END: &str = include_str!("../../../assets/draft-end.toml");

/// A file to draft a config for.
#[derive(Clone, Debug)]
pub struct DraftFile {
    /// Where the file is.
    pub path: PathBuf,
    /// The sheet to read, if it is a workbook. With `None`, the one that fits best.
    pub sheet: Option<String>,
}

/// What a check says of a config that passes.
#[derive(Default)]
pub struct Checked {
    /// One for each dataset.
    pub accounts: Vec<Account>,
    /// Doubts about the config and the data.
    pub warnings: Vec<String>,
}

/// The files that a config is to be drafted for, each read as far as its first rows.
pub struct Drafter<'a> {
    host: Host<'a>,
    files: Vec<Recognised>,
    folder: ConfigFolder<'a>,
    wanted: RequestedPredictors,
}

impl<'a> Drafter<'a> {
    /// The arguments are those of [`draft_for`](crate::draft_for).
    pub fn new(
        host: Host<'a>,
        files: &[DraftFile],
        folder: &Path,
        predictors: &[&str],
    ) -> Result<Self> {
        if files.is_empty() {
            let problem = Problem::new("a draft needs a file of variants");
            return Err(problem.hint("name at least one").into());
        }

        let files = files.iter().map(|file| DataFile {
            sheet: file.sheet.clone(),
            ..DataFile::at(&file.path)
        });
        let files = gather(files.map(|file| Recognised::of(host, file)))?;
        Ok(Self {
            host,
            wanted: RequestedPredictors::of(predictors, &files)?,
            files,
            folder: ConfigFolder::new(host, folder),
        })
    }

    /// Drafts until `check` passes, or has nothing more to teach.
    ///
    /// A join that offers no choice is first tried by the check, so that its file is read once.
    pub fn draft(&self, check: impl Fn(Config) -> Result<Checked>) -> Draft {
        let check = |text: &str| check(assumed::config(self.host, text)?);

        let mut groupings = Grouping::of(&self.files);
        let mut are_tried = groupings.iter().any(joins::has_choice);
        if are_tried {
            self.try_joins(&mut groupings);
        }

        let mut findings = CheckFindings::default();
        let checked = loop {
            let text = self.write(&groupings, &findings);
            let checked = text.checkable().map(check);
            match &checked {
                Some(Ok(_)) => break checked,
                Some(Err(problems)) if findings.learn(problems, &self.files) => continue,
                _ if are_tried => break checked,
                _ => are_tried = true,
            }

            self.try_joins(&mut groupings);
            if self.write(&groupings, &findings).checkable() == text.checkable() {
                break checked;
            }
        };

        let checked = checked.unwrap_or_else(|| Ok(Checked::default()));
        self.outcome(&mut groupings, &findings, checked)
    }

    fn try_joins(&self, groupings: &mut [Grouping<'_>]) {
        for grouping in groupings {
            *grouping = joins::best_of(self.host, grouping);
        }
    }

    fn write(&self, groupings: &[Grouping<'_>], findings: &CheckFindings) -> DraftText {
        let mut text = DraftText::default();
        text.append(START);
        for grouping in groupings {
            let writer = DatasetWriter {
                text: &mut text,
                grouping,
                folder: &self.folder,
                findings,
            };
            writer.write();
        }

        let selection = DraftedPredictors::of(groupings, &self.wanted, findings);
        let presets = selection.in_use();
        predictors::write(&mut text, &selection, &self.wanted, &groupings[0]);
        consensus::write(&mut text, &presets);

        let labelled = groupings.iter().find(|grouping| !grouping.is_watch_list);
        let dataset = &labelled.unwrap_or(&groupings[0]).name;
        let panel_genes = policy::panel_genes(groupings);
        policy::write(&mut text, &presets, &panel_genes, dataset);

        let end = END
            .replace("DATASET", &quoted(dataset))
            .replace("CLASSIFIER", &quoted(example_classifier(&presets)));
        text.append(&end);
        text
    }

    fn outcome(
        &self,
        groupings: &mut [Grouping<'_>],
        findings: &CheckFindings,
        checked: Result<Checked>,
    ) -> Draft {
        let mut problems = Problems::default();
        let checked = problems.keep(checked).unwrap_or_default();
        take_counts(groupings, &checked.accounts);
        let selection = DraftedPredictors::of(groupings, &self.wanted, findings);

        let of_codes = |grouping: &Grouping<'_>| CodeChoice::of(grouping).warning(&grouping.name);
        let mut warnings = checked.warnings;
        warnings.extend(groupings.iter().filter_map(of_codes));

        Draft {
            text: self.write(groupings, findings).finish(),
            presets: selection.in_use().iter().map(|it| &*it.key).collect(),
            joins: groupings.iter().flat_map(tried_joins).collect(),
            left_out: selection.left_out,
            codes: (groupings.iter())
                .filter_map(|it| CodeChoice::of(it).taken)
                .collect(),
            panel_genes: policy::panel_genes(groupings),
            warnings,
            problems,
        }
    }
}

/// A check that passes has made every join.
fn take_counts(groupings: &mut [Grouping<'_>], accounts: &[Account]) {
    for (grouping, account) in groupings.iter_mut().zip(accounts) {
        for (join, count) in grouping.joins.iter_mut().zip(&account.joins) {
            join.fit = Fit::of(count);
        }
    }
}

fn tried_joins(grouping: &Grouping<'_>) -> Vec<TriedJoin> {
    let tried = |join: &DraftJoin<'_>| TriedJoin {
        dataset: grouping.name.clone(),
        file: join.file.name(),
        fit: join.fit.clone(),
    };
    grouping.joins.iter().map(tried).collect()
}

/// The predictor that the commented examples name: REVEL, unless only others are in use.
fn example_classifier(presets: &[&'static Preset]) -> &'static str {
    let revel = presets.iter().find(|preset| preset.key == "revel");
    revel
        .or(presets.first())
        .map_or("REVEL", |preset| &preset.name)
}
