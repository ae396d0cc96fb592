//! The record of a comparison: each run's own record, and how they are paired.

use serde::{Deserialize, Serialize};

use super::contents::{Attached, Contents, Documents};
use super::folder::Folder;
use super::manifest::Kind;
use super::migrate::Shape;
use super::study::Shelf;
use super::writer::FolderWriter;
use super::{RESULTS, StudyRecord, json};
use crate::diagnostic::{Problem, Result};
use crate::model::OldNew;
use crate::model::provenance::Origin;
use crate::model::settings::{Settings, Status};
use crate::report::look::Look;
use crate::report::public::{PublicComparison, WholeStudy};
use crate::report::reevaluation::{self, Review};
use crate::report::tables::{self, DataTable};
use crate::report::validation::Validation;
use crate::report::{self, Edition};
use crate::study::compare::{self, Reevaluation, Rename, Run};

const COMPARED_RUNS: &str = "record/comparison.json";

/// Several studies, to be compared.
#[derive(Debug)]
pub struct ComparisonRecord {
    /// Oldest first.
    pub runs: Vec<StudyRecord>,
    /// The folder that each came from.
    pub origins: Vec<Origin>,
    /// The names that changed between them.
    pub renames: Vec<Rename>,
}

#[derive(Serialize, Deserialize)]
struct ComparedRuns {
    runs: Vec<Origin>,
    renames: Vec<Rename>,
}

impl ComparisonRecord {
    /// Reads and checks the record of a comparison's folder.
    pub fn read(folder: &Folder<'_>) -> Result<Self> {
        let compared: ComparedRuns = folder.read_json(COMPARED_RUNS, Shape::ComparedRuns)?;
        if compared.runs.len() < 2 {
            return Err(folder
                .damaged(COMPARED_RUNS, "it lists fewer than two runs")
                .into());
        }

        let runs = (1..=compared.runs.len())
            .map(|number| StudyRecord::read_from(folder, &Shelf::of_run(number)));
        Ok(Self {
            runs: runs.collect::<Result<_>>()?,
            origins: compared.runs,
            renames: compared.renames,
        })
    }
}

/// Two or more studies, and how the last differs from the one before.
pub struct ComparisonContents {
    record: ComparisonRecord,
    /// The differences.
    pub reevaluation: Reevaluation,
}

impl ComparisonContents {
    /// Computes both sides afresh, so that one method is used throughout, and compares them.
    pub fn compute(record: ComparisonRecord) -> Result<Self> {
        let runs: Vec<Run<'_>> = record.runs.iter().map(StudyRecord::as_run).collect();
        let reevaluation = compare::run(&runs, &record.renames)?;
        Ok(Self {
            record,
            reevaluation,
        })
    }

    /// The run under review.
    pub fn newest(&self) -> &StudyRecord {
        self.record
            .runs
            .last()
            .expect("fewer than two runs cannot be compared")
    }
}

impl Contents for ComparisonContents {
    fn kind(&self) -> Kind {
        Kind::Reevaluation
    }

    fn look(&self) -> &Look {
        &self.newest().look
    }

    fn results_shape(&self) -> Shape {
        Shape::ComparisonResults
    }

    fn results_json(&self) -> Vec<u8> {
        json(&self.reevaluation.comparison)
    }

    fn adopt_results(&mut self, folder: &Folder<'_>) -> Result<(), Problem> {
        self.reevaluation.comparison = folder.read_json(RESULTS, self.results_shape())?;
        Ok(())
    }

    fn tables(&self) -> Vec<DataTable<'_>> {
        tables::of_comparison(&self.reevaluation)
    }

    fn write_record(&self, writer: &FolderWriter<'_>) -> Result<(), Problem> {
        let ComparisonRecord {
            runs,
            origins,
            renames,
        } = &self.record;
        writer.write(
            COMPARED_RUNS,
            &json(&ComparedRuns {
                runs: origins.clone(),
                renames: renames.clone(),
            }),
        )?;

        for (run, number) in runs.iter().zip(1..) {
            run.write_to(writer, &Shelf::of_run(number))?;
        }
        Ok(())
    }

    fn documents(&self, edition: Edition<'_>) -> Result<Documents> {
        let runs = self.record.runs.iter().map(StudyRecord::whole);
        let runs = runs.collect::<Result<Vec<_>, _>>()?;
        let [.., old, new] = &runs[..] else {
            unreachable!("fewer than two runs cannot be compared");
        };

        let mut settings: Vec<Settings> = runs.iter().map(WholeStudy::public_settings).collect();
        if let Some(Settings { report, .. }) = settings.last_mut()
            && report.change_decision.is_none()
        {
            // The decision can only be written once the comparison has been read.
            report.status = Status::Draft;
        }

        let public = PublicComparison::new(&self.reevaluation.comparison, OldNew { old, new });
        let review = Review {
            settings: &settings,
            origins: &self.record.origins,
            reevaluation: &self.reevaluation,
            public: &public,
        };

        let Settings { report, plan } = &settings[settings.len() - 1];
        let newest = Validation {
            report,
            plan,
            datasets: new.datasets,
            results: &public.comparison.current,
            private_words: &public.private_words,
        };
        let summary = match report::summary(newest, Some(&self.reevaluation), edition)? {
            Err(unchosen) => reevaluation::notice(review, edition)?.ok_or(unchosen),
            chosen => chosen,
        };
        Ok(Documents {
            report: reevaluation::report(review, edition)?,
            summary: Some(summary),
            attached: Attached {
                results: json(&public.comparison),
                plan: Some(json(plan)),
            },
        })
    }
}
