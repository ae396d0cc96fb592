//! The table `[[dataset]]` and those inside it, as typed.

use schemars::JsonSchema;
use serde::Deserialize;

use super::filter::FilterForm;
use super::text::Text;
use crate::input::recipe::{AminoAcidColumns, MultiAllelic, SeveralScores, VariantColumns};
use crate::model::Label;
use crate::model::dataset::VariantTypes;
use crate::model::settings::one_or_many;

/// One set of variants, and how to read it.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct DatasetForm {
    /// What the report, and other tables of this config, call it.
    pub name: Text,
    /// The file, relative to the config. On Windows, put it in single quotes.
    pub path: Option<String>,
    /// In place of `path`: several files, such as one for each class.
    #[serde(default)]
    pub files: Vec<FileForm>,
    /// The worksheet, where a workbook has several that fit.
    pub sheet: Option<String>,
    /// Such as "windows-1252". UTF-8 and files with a byte-order mark need none.
    pub encoding: Option<String>,
    /// The genome build, such as "GRCh38". "hg19" and "hg38" are understood.
    pub build: Option<Text>,
    /// Where the variants and their labels came from.
    pub source: Option<String>,
    /// The columns that identify a variant. A VCF, or an annotator's or ClinVar's table, needs
    /// none. In any other file without them, each row is a variant.
    pub variant: Option<VariantColumns>,
    /// The gene of all the changes, where no column gives it.
    pub for_gene: Option<String>,
    /// Which variants count. By default, those that the files show not to be missense are removed.
    #[serde(default)]
    pub variant_types: VariantTypes,
    /// The column of consequences, in place of any that is found by its values.
    pub consequence: Option<String>,
    /// The column of classifications. Not needed if each file has a label, or for a watch list.
    pub label: Option<String>,
    /// Your own words or numbers for each class, in place of ClinVar's. List each that you use.
    pub labels: Option<LabelsForm>,
    /// Whether any predictor helped to decide the labels.
    pub labels_used_predictors: Option<bool>,
    /// The column of the ACMG codes applied to each variant, such as "PS3, PM2_Supporting, PP3".
    pub codes: Option<String>,
    /// Keep the labels that need their PP3 or BP4. By default, `codes` sets them aside.
    #[serde(default)]
    pub keep_circular: bool,
    /// The column of genes, for the circularity checks and calibration by gene.
    pub gene: Option<String>,
    /// Columns by which to break the results down.
    #[serde(default, deserialize_with = "one_or_many")]
    pub strata: Vec<String>,
    /// Your own columns, such as an ID, to carry into every list of variants.
    #[serde(default, deserialize_with = "one_or_many")]
    pub show: Vec<String>,
    /// In order of preference: "mane", "canonical" or a file of transcript IDs.
    #[serde(default = "usual_transcripts", deserialize_with = "one_or_many")]
    pub transcript: Vec<String>,
    /// Take a score that only another transcript has.
    #[serde(default)]
    pub transcript_fallback: bool,
    /// What to do when different scores remain for one variant. Without it, the run stops and asks.
    pub several_scores: Option<SeveralScores>,
    /// What to do with a position that has several variants.
    #[serde(default)]
    pub multi_allelic: MultiAllelic,
    /// Keep only variants that every predictor calls.
    #[serde(default)]
    pub complete_cases: bool,
    /// Says on every page that the data is simulated.
    #[serde(default)]
    pub simulated: bool,
    /// Score and store the variants for `predval compare` alone. They need no labels.
    #[serde(default)]
    pub watch_list: bool,
    /// Tests that keep or drop rows, applied in order.
    #[serde(default)]
    pub filter: Vec<FilterForm>,
    /// Files of variants to leave out, such as a predictor's training set.
    #[serde(default)]
    pub exclude: Vec<ExcludeForm>,
    /// Other files, whose columns are added to the dataset's.
    #[serde(default)]
    pub join: Vec<JoinForm>,
}

fn usual_transcripts() -> Vec<String> {
    vec!["mane".into(), "canonical".into()]
}

/// One of the dataset's files.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct FileForm {
    /// The keys that say where it is.
    #[serde(flatten)]
    pub location: LocationForm,
    /// The class of every row in the file.
    pub label: Option<Label>,
}

/// Where a file is, and how to open it.
#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct LocationForm {
    /// The file, relative to the config. On Windows, put it in single quotes.
    pub path: String,
    /// The worksheet, where a workbook has several that fit.
    pub sheet: Option<String>,
    /// Such as "windows-1252". UTF-8 and files with a byte-order mark need none.
    pub encoding: Option<String>,
    /// This file's genome build, which overrules its header and must be the dataset's.
    pub build: Option<Text>,
}

/// Your own words or numbers for each class, in place of ClinVar's.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct LabelsForm {
    /// The classifications that count as pathogenic, such as `["4", "5"]`.
    #[serde(deserialize_with = "one_or_many")]
    pub pathogenic: Vec<Text>,
    /// The classifications that count as benign, such as `["1", "2"]`.
    #[serde(deserialize_with = "one_or_many")]
    pub benign: Vec<Text>,
    /// The classifications that stay outside every metric, such as `["3"]`.
    #[serde(deserialize_with = "one_or_many")]
    pub unlabelled: Vec<Text>,
}

/// Variants to leave out, such as a predictor's training set.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct ExcludeForm {
    /// The keys that say where the list is.
    #[serde(flatten)]
    pub location: LocationForm,
    /// The columns that identify a variant, if they differ from the dataset's.
    pub variant: Option<VariantColumns>,
    /// The gene of all the file's changes, where no column gives it.
    pub for_gene: Option<String>,
    /// Why they are left out. Shown in the flow of variants.
    pub reason: Option<String>,
}

/// Scores or labels held in another file, of any size.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct JoinForm {
    /// The keys that say where the file is.
    #[serde(flatten)]
    pub location: LocationForm,
    /// The columns that identify a variant, if they differ from the dataset's.
    pub variant: Option<VariantColumns>,
    /// The gene of all the file's changes, where no column gives it.
    pub for_gene: Option<String>,
    /// The columns of the amino-acid change on each side, if that must agree too.
    pub amino_acids: Option<AminoAcidColumns>,
    /// The run stops when a smaller share of variants match. The default is 0.1.
    pub min_matched: Option<f64>,
}
