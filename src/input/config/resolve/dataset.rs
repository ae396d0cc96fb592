//! Resolves each `[[dataset]]`.

use super::files::{FileResolver, variant_columns};
use super::filter::filters;
use super::resolver::Resolver;
use crate::diagnostic::quote;
use crate::input::config::form::{DatasetForm, LabelsForm, Text, stated};
use crate::input::recipe::{LabelWord, Recipe, TranscriptChoice, VariantsFile};
use crate::limits;
use crate::model::ByLabel;
use crate::model::settings::DatasetPlan;
use crate::model::spelling::fold_label;

/// The two forms of each dataset, both in the config's order.
#[derive(Default)]
pub struct ResolvedDatasets {
    /// With paths, for reading.
    pub recipes: Vec<Recipe>,
    /// Without paths, for the record.
    pub plans: Vec<DatasetPlan>,
}

/// Resolves the datasets, and checks that their files exist.
pub fn datasets(resolver: &mut Resolver<'_>, forms: &[DatasetForm]) -> ResolvedDatasets {
    let mut datasets = ResolvedDatasets::default();
    for (index, form) in forms.iter().enumerate() {
        let recipe = recipe(resolver, &format!("dataset[{index}]"), form);
        datasets.plans.push(dataset_plan(form, &recipe));
        datasets.recipes.push(recipe);
    }
    datasets
}

fn recipe(resolver: &mut Resolver<'_>, key: &str, form: &DatasetForm) -> Recipe {
    check_shape(resolver, key, form);

    let mut file_resolver = FileResolver::new(key, form);
    let files = file_resolver.variants(resolver);
    check_label_source(resolver, key, form, &files);
    check_keep_circular(resolver, key, form);
    check_distinct(resolver, &format!("{key}.strata"), &form.strata);
    check_distinct(resolver, &format!("{key}.show"), &form.show);

    Recipe {
        name: form.name.to_string(),
        files,
        variant: variant_columns(resolver, key, &form.variant),
        for_gene: stated(&form.for_gene),
        variant_types: form.variant_types,
        consequence: form.consequence.clone(),
        label: form.label.clone(),
        labels: match &form.labels {
            Some(labels) => label_words(resolver, &format!("{key}.labels"), labels),
            None => Vec::new(),
        },
        codes: form.codes.clone(),
        keep_circular: form.keep_circular,
        gene: form.gene.clone(),
        strata: form.strata.clone(),
        show: form.show.clone(),
        transcript: transcripts(resolver, &format!("{key}.transcript"), &form.transcript),
        transcript_fallback: form.transcript_fallback,
        several_scores: form.several_scores,
        multi_allelic: form.multi_allelic,
        complete_cases: form.complete_cases,
        watch_list: form.watch_list,
        filters: filters(resolver, key, form),
        exclusions: file_resolver.exclusions(resolver),
        joins: file_resolver.joins(resolver),
        build: file_resolver.into_build(),
    }
}

fn dataset_plan(form: &DatasetForm, recipe: &Recipe) -> DatasetPlan {
    DatasetPlan {
        name: recipe.name.clone(),
        source: stated(&form.source),
        build: recipe.build.clone(),
        simulated: form.simulated,
        watch_list: form.watch_list,
        labels_used_predictors: form.labels_used_predictors,
        reading: recipe.choices(),
    }
}

/// Whether the dataset names its files in just one way, and none of its lists is too long.
fn check_shape(resolver: &mut Resolver<'_>, key: &str, form: &DatasetForm) {
    let has_path = form.path.is_some();
    let has_files = !form.files.is_empty();
    if has_path == has_files {
        let message = "a dataset needs either path or files";
        resolver.fault(key, message, "give one of them");
    }

    let lengths = [
        form.files.len(),
        form.strata.len(),
        form.show.len(),
        form.transcript.len(),
        form.filter.len(),
        form.exclude.len(),
        form.join.len(),
    ];
    let longest = lengths.into_iter().max().unwrap_or(0);
    if let Err(problem) = limits::CHOICES.check(longest) {
        resolver.report(key, problem);
    }
}

/// Whether every row can get a label, and the column of labels has some row to serve.
fn check_label_source(
    resolver: &mut Resolver<'_>,
    key: &str,
    form: &DatasetForm,
    files: &[VariantsFile],
) {
    let has_column = form.label.is_some();
    let each_file_is_labelled = files.iter().all(|file| file.label.is_some());

    if !has_column && !each_file_is_labelled && !form.watch_list {
        let hint = "name the column of classifications with label = \"...\", \
                    or give each of its files a label";
        resolver.fault(key, "the dataset has no label", hint);
    }
    if has_column && each_file_is_labelled && !files.is_empty() {
        let message = "the dataset has a label column, and a label for each file too";
        resolver.fault(&format!("{key}.label"), message, "remove one or the other");
    }
}

fn check_keep_circular(resolver: &mut Resolver<'_>, key: &str, form: &DatasetForm) {
    if form.keep_circular && form.codes.is_none() {
        let message = "without a column of ACMG codes, no label is set aside";
        let hint = "name the column with codes = \"...\", or remove this line";
        resolver.fault(&format!("{key}.keep_circular"), message, hint);
    }
}

fn check_distinct(resolver: &mut Resolver<'_>, key: &str, columns: &[String]) {
    // This compares every pair, and a longer list is refused anyway.
    for (index, column) in columns.iter().enumerate().take(limits::CHOICES.most) {
        if columns[..index].contains(column) {
            let message = format!("{} is listed twice", quote(column));
            resolver.fault(key, message, "remove one");
        }
    }
}

fn label_words(resolver: &mut Resolver<'_>, key: &str, form: &LabelsForm) -> Vec<LabelWord> {
    let typed = ByLabel {
        pathogenic: &form.pathogenic,
        benign: &form.benign,
        unlabelled: &form.unlabelled,
    };

    let mut entries: Vec<LabelWord> = Vec::new();
    for (label, words) in typed.iter() {
        if let Err(problem) = limits::CHOICES.check(words.len()) {
            resolver.report(key, problem);
            continue;
        }

        for word in words.iter().map(Text::to_string) {
            let entry = LabelWord { word, label };
            if entries.iter().any(|earlier| contradict(earlier, &entry)) {
                let message = format!("the label {} is given to two classes", quote(&entry.word));
                resolver.fault(key, message, "keep it in one");
            }
            entries.push(entry);
        }
    }
    entries
}

fn contradict(earlier: &LabelWord, later: &LabelWord) -> bool {
    earlier.label != later.label && fold_label(&earlier.word) == fold_label(&later.word)
}

fn transcripts(resolver: &mut Resolver<'_>, key: &str, typed: &[String]) -> Vec<TranscriptChoice> {
    let mut choices = Vec::new();
    for entry in typed {
        choices.push(match entry.to_lowercase().as_str() {
            "mane" => TranscriptChoice::Mane,
            "canonical" => TranscriptChoice::Canonical,
            _ => transcript_list(resolver, key, entry),
        });
    }
    choices
}

fn transcript_list(resolver: &mut Resolver<'_>, key: &str, typed: &str) -> TranscriptChoice {
    let path = resolver.locate(typed);
    if !resolver.is_file(&path) {
        let message = format!("{} is not a choice of transcript", quote(typed));
        let hint = "use \"mane\", \"canonical\" or the path of a file of transcript IDs";
        resolver.fault(key, message, hint);
    }
    TranscriptChoice::Listed(path)
}
