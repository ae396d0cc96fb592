//! Decides which files are datasets, and which are joined to them.

use std::path::Path;
use std::{iter, ptr};

use super::naming::Naming;
use super::outcome::Fit;
use super::recognise::Recognised;
use super::sites::is_exhaustive;
use crate::host::base_name;

/// For a dataset that no one file gives a name.
const DEFAULT_NAME: &str = "variants";

/// The files of one dataset, and how they are to be matched.
#[derive(Clone)]
pub struct Grouping<'a> {
    /// Taken from its file's, and made distinct.
    pub name: String,
    /// The files that list its variants: one, or more where each holds a class.
    pub variant_files: Vec<&'a Recognised>,
    /// Whether its variants have no class, where those of another dataset have.
    pub is_watch_list: bool,
    /// How those files identify a variant, if they show it.
    pub naming: Option<&'a Naming>,
    /// The files that add columns to those variants, in the order in which to join them.
    pub joins: Vec<DraftJoin<'a>>,
}

/// A file that is joined to a dataset.
#[derive(Clone)]
pub struct DraftJoin<'a> {
    /// What it holds.
    pub file: &'a Recognised,
    /// How it identifies a variant, if it shows that.
    pub naming: Option<&'a Naming>,
    /// How well that matches.
    pub fit: Fit,
}

impl<'a> Grouping<'a> {
    /// At least one dataset, from at least one file.
    pub fn of(files: &'a [Recognised]) -> Vec<Self> {
        let is_dataset = dataset_test(files);
        let (own, joined): (Vec<_>, Vec<_>) = files.iter().partition(|file| is_dataset(file));
        if !own.iter().any(|file| file.has_labels()) {
            return vec![Self::new(own, &joined)];
        }

        let classified = Vec::from_iter(own.iter().copied().filter(|it| !it.has_no_class()));
        let is_list = |file: &&Recognised| {
            (classified.iter()).any(|sheet| is_list_like(file, sheet, joined.len() > 1))
        };
        let (lists, joined): (Vec<_>, Vec<_>) = joined.iter().copied().partition(is_list);

        let mut groupings: Vec<Self> = Vec::new();
        for (file, number) in own.into_iter().chain(lists).zip(1..) {
            let mut grouping = Self::new(vec![file], &joined);
            grouping.is_watch_list =
                !classified.is_empty() && (file.has_no_class() || !file.has_labels());
            if groupings.iter().any(|other| other.name == grouping.name) {
                grouping.name += &format!("-{number}");
            }
            groupings.push(grouping);
        }
        groupings
    }

    fn new(variant_files: Vec<&'a Recognised>, joined: &[&'a Recognised]) -> Self {
        let untried = |file: &&'a Recognised| DraftJoin {
            file,
            naming: file.namings.first(),
            fit: Fit::Untried,
        };
        let mut joins: Vec<DraftJoin<'a>> = joined.iter().map(untried).collect();
        // A file with both kinds of name gives the dataset the kind that it lacks.
        let has_both = |naming: &Naming| naming.has_sites && naming.has_names;
        joins.sort_by_key(|join| (!join.naming.is_some_and(has_both), join.file.is_plain()));

        Self {
            name: match variant_files[..] {
                [only] => dataset_name(&only.file.path),
                _ => DEFAULT_NAME.into(),
            },
            is_watch_list: false,
            naming: variant_files[0].namings.first(),
            variant_files,
            joins,
        }
    }

    /// The first file of variants, which stands for the others.
    pub fn main_file(&self) -> &'a Recognised {
        self.variant_files[0]
    }

    /// The files in which a column is looked for: the main one, then those joined to it.
    pub fn files(&self) -> impl Iterator<Item = &'a Recognised> + use<'a, '_> {
        iter::once(self.main_file()).chain(self.joins.iter().map(|join| join.file))
    }

    /// The same files, those that hold the most variants first.
    pub fn fullest_files(&self) -> impl Iterator<Item = &'a Recognised> + use<'a> {
        let mut joins = self.joins.clone();
        joins.sort_by(|one, other| other.fit.share().total_cmp(&one.fit.share()));
        iter::once(self.main_file()).chain(joins.into_iter().map(|join| join.file))
    }

    /// The first file whose likeliest column of genes is there for every class.
    pub fn file_of_genes(&self) -> Option<&'a Recognised> {
        self.files().find(|file| {
            let first = file.genes.first();
            first.is_some_and(|column| self.can_use(file, column))
        })
    }

    /// The build that its own file shows, or else the first that a join which may match does.
    pub fn build(&self) -> Option<&'static str> {
        let joined = self.joins.iter().filter(|join| !join.fit.has_failed());
        let namings = iter::once(self.naming).chain(joined.map(|join| join.naming));
        namings.flatten().find_map(|naming| naming.build)
    }

    /// Whether a join's few matches may all be by chance, between files on different builds.
    pub fn may_be_chance(&self, join: &DraftJoin<'_>) -> bool {
        let Some((own, joined)) = self.naming.zip(join.naming) else {
            return false;
        };
        let is_by_position = joined.has_sites && (own.has_sites || !joined.has_names);
        let are_builds_known = own.build.is_some() && joined.build.is_some();

        join.fit.is_poor()
            && is_by_position
            && !are_builds_known
            && is_exhaustive(&join.file.survey)
    }

    /// What the config must call a column of `file`: with the file's name, if another file has one
    /// like it.
    pub fn column_name(&self, file: &Recognised, name: &str) -> String {
        if self.files().filter(|other| other.has_column(name)).count() > 1 {
            format!("{}:{name}", file.name())
        } else {
            name.into()
        }
    }

    /// Whether a column of one of its [`files`](Self::files) is there for every class.
    pub fn can_use(&self, file: &Recognised, column: &str) -> bool {
        let mut classes = self.variant_files.iter();
        !ptr::eq(file, self.main_file()) || classes.all(|class| class.has_column(column))
    }
}

type FileTest<'a> = Box<dyn Fn(&Recognised) -> bool + 'a>;

/// What tells the files that list the variants from those that add to them. Some file passes it.
fn dataset_test(files: &[Recognised]) -> FileTest<'_> {
    let has_own_labels = |file: &Recognised| file.has_labels() && !file.labels.are_copies;
    let tests: [FileTest<'_>; 4] = [
        Box::new(move |file| has_own_labels(file) && is_there_for_labels(file, files)),
        // A sheet whose column of labels was not recognised outranks a copy of ClinVar's.
        Box::new(|file| is_bare_list(file) && files.iter().any(is_annotation)),
        Box::new(has_own_labels),
        Box::new(Recognised::has_labels),
    ];

    let mut tests = tests.into_iter();
    tests
        .find(|test| files.iter().any(test))
        // Files that share a predictor with the first are taken to hold a class each.
        .unwrap_or_else(|| {
            Box::new(|file| ptr::eq(file, &files[0]) || file.shares_a_predictor(&files[0]))
        })
}

/// A sheet that has none of an annotated file's scores is there for its labels, even if that file
/// has ClinVar's.
fn is_there_for_labels(sheet: &Recognised, files: &[Recognised]) -> bool {
    let can_be_joined = sheet.is_plain() && !sheet.namings.is_empty();
    let mut annotated = files
        .iter()
        .filter(|file| !file.is_plain() && file.has_scores());

    !sheet.has_scores() || (can_be_joined && annotated.any(|file| !file.shares_a_predictor(sheet)))
}

/// Whether a file has no labels, and scores that a labelled `sheet` has too. Joined to that, it
/// would add nothing, unless `others` are joined and need its names or positions.
fn is_list_like(file: &Recognised, sheet: &Recognised, others: bool) -> bool {
    let mut presets = file.predictors.iter().map(|found| found.preset);
    let adds_no_score = presets.all(|preset| !sheet.columns_of(preset).is_empty())
        && file.other_numbers().all(|column| sheet.has_column(column));
    let has_both = |file: &Recognised| file.namings.iter().any(|it| it.has_sites && it.has_names);
    let is_bridge = others && has_both(file) && !has_both(sheet);

    !file.has_labels()
        && is_annotation(file)
        && adds_no_score
        && !is_bridge
        && !is_exhaustive(&file.survey)
}

/// A table with neither labels nor anything like a score.
fn is_bare_list(file: &Recognised) -> bool {
    file.is_plain() && !file.has_labels() && !is_annotation(file)
}

fn is_annotation(file: &Recognised) -> bool {
    file.has_scores() || file.other_numbers().next().is_some()
}

/// The file's name, without any of its extensions.
fn dataset_name(path: &Path) -> String {
    let file_name = base_name(path);
    match file_name.split('.').next().unwrap_or_default().trim() {
        "" => DEFAULT_NAME.into(),
        stem => stem.into(),
    }
}
