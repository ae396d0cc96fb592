//! What the columns of one file appear to be.

use std::path::Path;

use super::changes::ChangeColumns;
use super::codes::CodeGuess;
use super::labels::LabelGuess;
use super::look_alikes::{self, LookAlike};
use super::naming::Naming;
use super::scores::{self, PresetColumns};
use super::words::has_word;
use super::{names, sites};
use crate::diagnostic::Result;
use crate::host::{Host, base_name};
use crate::input::catalogue::Preset;
use crate::input::curation::Survey;
use crate::input::format::{Layout, Syntax};
use crate::input::recipe::DataFile;
use crate::model::Label;

/// A file, and the part that each of its columns could play in a study.
///
/// Where several columns fit, the first is taken, and a comment names the rest.
#[derive(Debug)]
pub struct Recognised {
    /// As the caller gave it. Only a workbook has a sheet.
    pub file: DataFile,
    /// The columns and values from which the rest was guessed.
    pub survey: Survey,
    /// The ways in which a row may say what variant it is about, the likeliest first.
    pub namings: Vec<Naming>,
    /// Its columns of c. and p. names.
    pub changes: ChangeColumns,
    /// Where the classifications may be.
    pub labels: LabelGuess,
    /// The columns that hold ACMG codes.
    pub codes: Vec<CodeGuess>,
    /// The columns that may hold the gene.
    pub genes: Vec<String>,
    /// The catalogue's predictors that have a column here.
    pub predictors: Vec<PresetColumns>,
    /// Other columns that look like scores.
    pub look_alikes: Vec<LookAlike>,
}

impl Recognised {
    /// Reads the first rows of a file, and guesses from them.
    pub fn of(host: Host<'_>, mut file: DataFile) -> Result<Self> {
        let survey = Survey::of(host, &file, &names::of_a_header())?;
        if !matches!(survey.header.syntax, Syntax::Workbook(_)) {
            file.sheet = None;
        }

        let predictors = scores::find(&survey, &file.path);
        let score_columns = predictors.iter().flat_map(|found| found.columns.clone());
        let labels = LabelGuess::of(&survey, &score_columns.collect::<Vec<_>>());

        let gene_columns = gene_columns(&survey);
        let changes = ChangeColumns::of(&survey, &gene_columns);
        let genes = survey.names(&gene_columns);
        let mut namings = Naming::all(&survey, &changes, genes.first().map(String::as_str));
        let declared = survey.header.build.or(annovars_build(&file.path));
        for naming in namings.iter_mut().filter(|naming| naming.has_sites) {
            naming.build = naming.build.or(declared);
        }

        Ok(Self {
            look_alikes: look_alikes::find(&survey, &predictors),
            codes: CodeGuess::all(&survey),
            file,
            survey,
            namings,
            changes,
            labels,
            genes,
            predictors,
        })
    }

    /// Its name, without the folder.
    pub fn name(&self) -> String {
        base_name(&self.file.path)
    }

    /// The columns that may hold a predictor's values, if any.
    pub fn columns_of(&self, preset: &Preset) -> Vec<String> {
        let mut predictors = self.predictors.iter();
        let found = predictors.find(|predictor| predictor.preset.key == preset.key);
        found.map_or(Vec::new(), |found| self.survey.names(&found.columns))
    }

    /// Whether some known predictor has a column in both files.
    pub fn shares_a_predictor(&self, other: &Self) -> bool {
        self.predictors
            .iter()
            .any(|predictor| !other.columns_of(predictor.preset).is_empty())
    }

    /// Whether some known predictor has a column here.
    pub fn has_scores(&self) -> bool {
        !self.predictors.is_empty()
    }

    /// Its other columns of numbers, which may be scores.
    pub fn other_numbers(&self) -> impl Iterator<Item = &String> {
        let numeric = self.look_alikes.iter().filter(|other| other.is_numeric);
        numeric.map(|other| &other.column)
    }

    /// Whether some column may hold classifications.
    pub fn has_labels(&self) -> bool {
        !self.labels.columns.is_empty()
    }

    /// Whether all its variants are classified as uncertain, or not at all.
    pub fn has_no_class(&self) -> bool {
        let Some(name) = self.labels.columns.first() else {
            return false;
        };
        let columns = self.survey.filled_columns(&[name]);
        let mut labels = columns.iter().flat_map(|&it| self.survey.labels(it));

        self.labels.is_clear
            && self.survey.is_whole
            && labels.all(|label| label == Some(Label::Unlabelled))
    }

    /// Whether a config that used this name would find a column here, even an empty one.
    pub fn has_column(&self, name: &str) -> bool {
        !self.survey.header.matches(name).is_empty()
    }

    /// Whether it is an ordinary table, and not a VCF or the output of VEP or OpenCRAVAT.
    pub fn is_plain(&self) -> bool {
        self.survey.header.layout == Layout::Plain
    }
}

/// Those with a known name or, failing that, with a name such as `Gene (HGNC)` and symbols in them.
fn gene_columns(survey: &Survey) -> Vec<usize> {
    let known = survey.filled_columns(&names::GENES);
    if !known.is_empty() {
        return known;
    }

    let is_symbol = |text: &String| {
        text.starts_with(|letter: char| letter.is_ascii_uppercase())
            && !text.starts_with("ENSG")
            && !text.contains([' ', ':', '_'])
    };
    let holds_symbols = |&column: &usize| {
        let sample = &survey.samples[column];
        has_word(
            &survey.folded_name(column),
            &["gene", "gen", "gène", "genes"],
        ) && 2 * sample.iter().filter(|text| is_symbol(text)).count() > sample.len()
    };
    survey.columns().filter(holds_symbols).collect()
}

/// ANNOVAR puts the build in the name of its output.
fn annovars_build(path: &Path) -> Option<&'static str> {
    let name = base_name(path).to_lowercase();
    let (before, _) = name.split_once("_multianno")?;
    sites::build_named(before.rsplit('.').next()?)
}
