//! The record of one study: all that `verify`, `render` and `compare` need, without the original
//! inputs.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::contents::{Attached, Contents, Documents};
use super::folder::Folder;
use super::manifest::Kind;
use super::migrate::Shape;
use super::writer::FolderWriter;
use super::{CONFIG, RECORD, RESULTS, filters, json, variants};
use crate::diagnostic::{Problem, Result, gather};
use crate::model::dataset::{Account, Dataset, UnreadName};
use crate::model::results::Results;
use crate::model::settings::{self, Plan, Settings};
use crate::report::look::{Logo, Look, Overrides};
use crate::report::public::WholeStudy;
use crate::report::tables::{self, DataTable};
use crate::report::validation::{self, Validation};
use crate::report::{self, Edition};
use crate::study::Study;
use crate::study::compare::Run;

/// One study's plan and variants, and how its documents look.
#[derive(Debug)]
pub struct StudyRecord {
    /// The config, resolved.
    pub settings: Settings,
    /// One for each dataset of the plan.
    pub datasets: Vec<Dataset>,
    /// The laboratory's templates, logo and fonts.
    pub look: Look,
    /// The config, as written.
    pub config: Vec<u8>,
}

/// Where in a folder one study's record is.
pub(super) struct Shelf {
    folder: String,
    config: String,
}

impl Shelf {
    /// In the study's own folder.
    fn own() -> Self {
        Self {
            folder: RECORD.into(),
            config: CONFIG.into(),
        }
    }

    /// In a comparison's folder, where runs are counted from 1.
    pub(super) fn of_run(number: usize) -> Self {
        let folder = format!("{RECORD}/{number}");
        Self {
            config: format!("{folder}/{CONFIG}"),
            folder,
        }
    }

    fn file(&self, name: &str) -> String {
        format!("{}/{name}", self.folder)
    }

    fn variants(&self, dataset: usize) -> String {
        self.file(&format!("variants-{}.csv", dataset + 1))
    }
}

const SETTINGS: &str = "settings.json";
const DATASETS: &str = "datasets.json";
const LOGO: &str = "logo.";
const FONTS: &str = "fonts/";
const TEMPLATES: &str = "templates/";

/// A dataset apart from its variants.
#[derive(Serialize, Deserialize)]
struct StoredDataset {
    account: Account,
    labels_left_over: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unread: Vec<UnreadName>,
}

impl StudyRecord {
    /// The study as one side of a comparison.
    pub fn as_run(&self) -> Run<'_> {
        Run {
            plan: &self.settings.plan,
            datasets: &self.datasets,
        }
    }

    /// The study with its filters, from which all that documents may say is taken.
    pub(super) fn whole(&self) -> Result<WholeStudy<'_>, Problem> {
        Ok(WholeStudy {
            settings: &self.settings,
            datasets: &self.datasets,
            filters: filters::read(&self.config, &self.settings.plan)?,
        })
    }

    /// Reads and checks the record of a study's own folder.
    pub fn read(folder: &Folder<'_>) -> Result<Self> {
        Self::read_from(folder, &Shelf::own())
    }

    /// Reads and checks a record, wherever in the folder it is.
    pub(super) fn read_from(folder: &Folder<'_>, shelf: &Shelf) -> Result<Self> {
        let settings_file = shelf.file(SETTINGS);
        let settings: Settings = folder.read_json(&settings_file, Shape::Settings)?;
        if let Some(fault) = settings::faults(&settings.plan).first() {
            return Err(folder
                .damaged(&settings_file, format!("{} is not valid", fault.key))
                .into());
        }

        Ok(Self {
            datasets: read_datasets(folder, shelf, &settings.plan)?,
            look: read_look(folder, shelf)?,
            config: folder.read(&shelf.config)?,
            settings,
        })
    }

    /// Writes the record, wherever in the folder it goes.
    pub(super) fn write_to(&self, writer: &FolderWriter<'_>, shelf: &Shelf) -> Result<(), Problem> {
        writer.write(&shelf.config, &self.config)?;
        writer.write(&shelf.file(SETTINGS), &json(&self.settings))?;

        let stored = self.datasets.iter().map(|dataset| StoredDataset {
            account: dataset.account.clone(),
            labels_left_over: dataset.labels_left_over.clone(),
            unread: dataset.unread.clone(),
        });
        writer.write(&shelf.file(DATASETS), &json(&stored.collect::<Vec<_>>()))?;
        for (position, dataset) in self.datasets.iter().enumerate() {
            writer.stream(&shelf.variants(position), |out| {
                variants::write(dataset, out)
            })?;
        }

        write_look(writer, shelf, &self.look)
    }
}

fn read_datasets(folder: &Folder<'_>, shelf: &Shelf, plan: &Plan) -> Result<Vec<Dataset>> {
    let list_file = shelf.file(DATASETS);
    let stored: Vec<StoredDataset> = folder.read_json(&list_file, Shape::Datasets)?;
    let planned_names = plan.datasets.iter().map(|planned| &planned.name);
    if !stored
        .iter()
        .map(|stored| &stored.account.dataset)
        .eq(planned_names)
    {
        return Err(folder
            .damaged(&list_file, "its datasets are not those of the settings")
            .into());
    }

    let datasets = stored
        .into_par_iter()
        .enumerate()
        .map(|(position, stored)| {
            let name = shelf.variants(position);
            let stream = folder
                .host()
                .files
                .open(&folder.listed(&name)?)
                .map_err(|error| folder.damaged(&name, error))?;
            let dataset = variants::read(stream, plan, stored.account)
                .map_err(|why| folder.damaged(&name, why))?;
            Ok(Dataset {
                labels_left_over: stored.labels_left_over,
                unread: stored.unread,
                ..dataset
            })
        });
    gather(datasets.collect::<Vec<_>>())
}

fn read_look(folder: &Folder<'_>, shelf: &Shelf) -> Result<Look, Problem> {
    let templates = shelf.file(TEMPLATES);
    let mut files = BTreeMap::new();
    for name in folder.names(&templates) {
        let text =
            String::from_utf8(folder.read(name)?).map_err(|error| folder.damaged(name, error))?;
        files.insert(name[templates.len()..].to_owned(), text);
    }

    let logo = match folder.names(&shelf.file(LOGO)).next() {
        Some(name) => Some(Logo::read(folder.host(), &folder.listed(name)?)?),
        None => None,
    };
    let fonts = folder
        .names(&shelf.file(FONTS))
        .map(|name| folder.read(name))
        .collect::<Result<_, _>>()?;

    Ok(Look {
        overrides: Overrides {
            folder: folder.path.join(&templates),
            files,
        },
        logo,
        fonts,
    })
}

fn write_look(writer: &FolderWriter<'_>, shelf: &Shelf, look: &Look) -> Result<(), Problem> {
    if let Some(logo) = &look.logo {
        writer.write(&shelf.file(logo.file_name()), &logo.bytes)?;
    }
    for (font, number) in look.fonts.iter().zip(1..) {
        writer.write(&shelf.file(&format!("{FONTS}{number:03}")), font)?;
    }
    for (name, text) in &look.overrides.files {
        writer.write(&shelf.file(&format!("{TEMPLATES}{name}")), text.as_bytes())?;
    }
    Ok(())
}

/// One study, with its results.
pub struct StudyContents {
    /// Its plan and variants.
    pub record: StudyRecord,
    /// What they give.
    pub results: Results,
}

impl StudyContents {
    /// Runs every analysis.
    pub fn compute(record: StudyRecord) -> Self {
        Self {
            results: Study::new(&record.settings.plan, &record.datasets).results(),
            record,
        }
    }
}

impl Contents for StudyContents {
    fn kind(&self) -> Kind {
        Kind::Validation
    }

    fn look(&self) -> &Look {
        &self.record.look
    }

    fn results_shape(&self) -> Shape {
        Shape::StudyResults
    }

    fn results_json(&self) -> Vec<u8> {
        json(&self.results)
    }

    fn adopt_results(&mut self, folder: &Folder<'_>) -> Result<(), Problem> {
        self.results = folder.read_json(RESULTS, self.results_shape())?;
        Ok(())
    }

    fn tables(&self) -> Vec<DataTable<'_>> {
        tables::of_study(
            &self.record.settings.plan,
            &self.record.datasets,
            &self.results,
        )
    }

    fn write_record(&self, writer: &FolderWriter<'_>) -> Result<(), Problem> {
        self.record.write_to(writer, &Shelf::own())
    }

    fn documents(&self, edition: Edition<'_>) -> Result<Documents> {
        let whole = self.record.whole()?;
        let Settings { report, plan } = &whole.public_settings();
        let results = &whole.public_results(self.results.clone());
        let study = Validation {
            report,
            plan,
            datasets: whole.datasets,
            results,
            private_words: &whole.private_words(),
        };

        Ok(Documents {
            report: validation::report(study, edition)?,
            summary: Some(report::summary(study, None, edition)?),
            attached: Attached {
                results: json(results),
                plan: Some(json(plan)),
            },
        })
    }
}
