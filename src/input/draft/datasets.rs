//! Drafts each `[[dataset]]`, with its joins.

use super::assumed::NO_LABELS;
use super::classes::ClassWords;
use super::code_choice::CodeChoice;
use super::findings::CheckFindings;
use super::grouping::{DraftJoin, Grouping};
use super::naming::Naming;
use super::outcome::Fit;
use super::paths::ConfigFolder;
use super::recognise::Recognised;
use super::sites::has_rows_on_both_builds;
use super::text::{DraftText, also_found, fill_in, quoted_list, setting};
use super::words::has_word;
use crate::input::config::FILL_IN;

/// Words of a heading that show a laboratory's own number for a row.
const ID_WORDS: [&str; 8] = [
    "id", "sample", "patient", "case", "family", "specimen", "proband", "mrn",
];

/// Writes one dataset of a config.
pub struct DatasetWriter<'a> {
    /// The config so far.
    pub text: &'a mut DraftText,
    /// The dataset's files.
    pub grouping: &'a Grouping<'a>,
    /// Where the config will be.
    pub folder: &'a ConfigFolder<'a>,
    /// What earlier drafts have shown.
    pub findings: &'a CheckFindings,
}

impl DatasetWriter<'_> {
    /// Adds the dataset, and then its joins.
    pub fn write(mut self) {
        self.text.start_table("dataset");
        self.text.set("name", &self.grouping.name);
        self.write_files();
        self.write_build();
        self.text.explained(
            "# source = \"\"",
            "where the variants and their labels came from",
        );

        self.write_own_variant();
        self.write_labels();
        if self.grouping.is_watch_list {
            let comment = match self.grouping.main_file().has_labels() {
                true => "none is pathogenic or benign, so they are followed and not tested",
                false => "no classifications were found, so they are followed and not tested",
            };
            self.text.explained("watch_list = true", comment);
        }
        CodeChoice::of(self.grouping).write(self.text);
        self.text.explained(
            "# labels_used_predictors = false",
            "true if a predictor helped to decide the labels",
        );
        self.write_gene();
        self.write_show();
        write_usual_choices(self.text);

        for join in &self.grouping.joins {
            self.write_join(join);
        }
    }

    fn write_files(&mut self) {
        let files = &self.grouping.variant_files;
        if let [file] = files[..] {
            self.write_path(file);
        } else {
            let comment = "the class of each file: \"pathogenic\" or \"benign\"";
            self.text.explained("files = [", comment);
            for file in files {
                let (path, given) = self.paths(file);
                let line = format!("  {{ {path}, label = {} }},", fill_in());
                self.text.assuming(&line, "", &format!("{{ {given} }},"));
            }
            self.text.line("]");
        }
        self.write_how_to_open(files);
    }

    fn write_path(&mut self, file: &Recognised) {
        let (path, given) = self.paths(file);
        self.text.assuming(&path, "", &given);
    }

    /// The setting for a config in its folder, and for one where the caller is.
    fn paths(&self, file: &Recognised) -> (String, String) {
        let path = &file.file.path;
        (
            setting("path", &self.folder.path_to(path)),
            setting("path", &path.to_string_lossy()),
        )
    }

    fn write_how_to_open(&mut self, files: &[&Recognised]) {
        if let Some(sheet) = files.iter().find_map(|file| file.file.sheet.as_ref()) {
            self.text.set("sheet", sheet);
        }
        if files.iter().any(|file| self.findings.is_garbled(file)) {
            self.text.assuming(
                &setting("encoding", FILL_IN),
                "the file is not UTF-8; Excel in western Europe writes \"windows-1252\"",
                &setting("encoding", "windows-1252"),
            );
        }
    }

    fn write_build(&mut self) {
        let Some(build) = self.grouping.build() else {
            return self.text.line("# build = \"GRCh38\"");
        };

        let line = setting("build", build);
        let mut joins = self.grouping.joins.iter();
        if !has_rows_on_both_builds(&self.grouping.main_file().survey) {
            self.text.line(&line);
        } else if joins.any(|join| join.fit.share() > 0.0) {
            let comment = "the file has rows on two builds, and only these count";
            self.text.explained(&line, comment);
        } else {
            let comment = "the file has rows on two builds: \"GRCh37\" or \"GRCh38\"";
            self.text
                .assuming(&setting("build", FILL_IN), comment, &line);
        }
    }

    fn write_own_variant(&mut self) {
        match self.grouping.naming {
            Some(naming) => self.write_variant(naming),
            None if self.grouping.joins.is_empty() => self.text.explained(
                "# variant = { gene = \"Gene\", c = \"cDNA\" }",
                "without it each row is a variant, and runs cannot be compared",
            ),
            None => self.text.explained(
                &setting("variant", FILL_IN),
                "the columns that identify a variant, as { gene = \"Gene\", c = \"cDNA\" }",
            ),
        }
    }

    fn write_variant(&mut self, naming: &Naming) {
        match &naming.variant {
            Some(columns) => self.text.line(&format!("variant = {columns}")),
            None => self
                .text
                .comment("The file's format says which variant each row is."),
        }
        if naming.lacks_gene {
            let comment = "no column gives the gene: name it, if the file is all of one gene";
            self.text.explained(&setting("for_gene", FILL_IN), comment);
        }
    }

    fn write_labels(&mut self) {
        let file = self.grouping.main_file();
        let candidates = &file.labels.columns;
        let blank = setting("label", FILL_IN);

        match candidates.first() {
            Some(column) if file.labels.is_clear => {
                let words = class_words(file, &candidates[..1]);
                let line = setting("label", &self.grouping.column_name(file, column));
                let assumed = if words.is_complete() {
                    &line
                } else {
                    NO_LABELS
                };
                self.text.assuming(&line, &also_found(candidates), assumed);
                words.write(self.text);
            }
            Some(_) => {
                let name = |column: &String| self.grouping.column_name(file, column);
                let choices = quoted_list(&candidates.iter().map(name).collect::<Vec<_>>());
                let comment = format!("the classifications to test against: one of {choices}");
                self.text.assuming(&blank, &comment, NO_LABELS);
                class_words(file, candidates).write(self.text);
            }
            None if self.grouping.is_watch_list => {}
            // Each file is to be given a label for all its rows.
            None if self.grouping.variant_files.len() > 1 => self.text.assuming("", "", NO_LABELS),
            None => self.text.assuming(
                &blank,
                "the column of classifications; or run init with your sheet of them too",
                NO_LABELS,
            ),
        }
    }

    fn write_gene(&mut self) {
        if let Some(file) = self.grouping.file_of_genes() {
            let column = self.grouping.column_name(file, &file.genes[0]);
            let line = setting("gene", &column);
            self.text.explained(&line, &also_found(&file.genes));
        }
    }

    /// A sheet's own names of a variant. An ID may identify a patient, so it is only offered.
    fn write_show(&mut self) {
        const MOST_IDS: usize = 3;

        let file = self.grouping.main_file();
        if !file.is_plain() || file.survey.offers_names() {
            return;
        }
        let is_usable = |name: &String| self.grouping.can_use(file, name);

        let names = file.changes.familiar().map(|column| column.name.clone());
        let names: Vec<String> = names.filter(is_usable).collect();
        if !names.is_empty() {
            let line = format!("show = {}", quoted_list(&names));
            self.text
                .explained(&line, "carried into every list of variants");
        }

        let columns = file.survey.names(&Vec::from_iter(file.survey.columns()));
        let ids = columns.into_iter().filter(|name| has_word(name, &ID_WORDS));
        let ids: Vec<String> = ids.filter(is_usable).take(MOST_IDS).collect();
        if !ids.is_empty() {
            let line = format!("# show = {}", quoted_list(&[ids, names].concat()));
            let comment = "an ID may identify a patient, and reports get sent on";
            self.text.explained(&line, comment);
        }
    }

    fn write_join(&mut self, join: &DraftJoin<'_>) {
        self.text.start_table("dataset.join");
        self.write_path(join.file);
        self.write_how_to_open(&[join.file]);

        if let Fit::Failed(why) = &join.fit {
            self.text.comment(&format!("This cannot be joined: {why}."));
            if let Some(tried) = join.naming.and_then(|naming| naming.variant.as_ref()) {
                self.text.comment(&format!("variant = {tried}"));
            }
            let comment = "columns that match the dataset's; or use another file";
            self.text.explained(&setting("variant", FILL_IN), comment);
        } else if let Some(naming) = join.naming {
            if let Some(build) = naming.build {
                self.text.set("build", build);
            }
            self.write_variant(naming);
            if self.grouping.may_be_chance(join) {
                let comment =
                    "as few match as would on another build; if it is the same, delete this line";
                self.text
                    .assuming(&setting("min_matched", FILL_IN), comment, "");
            }
        } else {
            let comment = "the columns that identify a variant";
            self.text.explained(&setting("variant", FILL_IN), comment);
        }
    }
}

fn class_words(file: &Recognised, names: &[String]) -> ClassWords {
    ClassWords::of(&file.survey, &file.survey.filled_columns(names))
}

/// The choices that no file can settle, written out so that the laboratory sees them.
fn write_usual_choices(text: &mut DraftText) {
    text.explained("strata = []", "columns by which to break the results down");

    text.explained(
        "transcript = [\"mane\", \"canonical\"]",
        "in order of preference; an entry may be a file of transcript IDs",
    );
    text.explained(
        "transcript_fallback = false",
        "true takes a score that only another transcript has",
    );
    text.explained(
        "several_scores = \"most-damaging\"",
        "or \"least-damaging\", \"mean\", \"no-call\": match your practice",
    );

    text.explained(
        "multi_allelic = \"keep\"",
        "\"drop\" removes positions with several variants",
    );
    text.explained(
        "complete_cases = false",
        "true keeps only variants that every predictor calls",
    );
}
