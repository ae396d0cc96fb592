//! Finds which of a dataset's files holds each column that the config names.

use super::naming::has_all;
use super::slot::{AminoAcidSlots, ScoreSlots, SheetId, Slot, Slots};
use super::values::{find_column, find_deltas};
use crate::diagnostic::{Problem, Problems, quote};
use crate::host::base_name;
use crate::input::format::{Header, OpenFile};
use crate::input::recipe::{Filter, Recipe};

/// For a column that is not found, so that the search can go on to find the other faults.
const STAND_IN: Slot = Slot {
    sheet: SheetId::Own,
    index: 0,
};

/// An open file, with the columns that have been claimed from it so far.
pub struct ClaimedFile {
    /// Its header has been read, and its rows have not.
    pub file: OpenFile,
    /// The column for each slot of the sheet. `None` leaves the slot's cells empty.
    pub columns: Vec<Option<usize>>,
}

/// Gives each column a slot, and tells the files which of their columns fill it.
pub struct ColumnFinder<'a> {
    recipe: &'a Recipe,
    own: &'a mut [ClaimedFile],
    joined: &'a mut [ClaimedFile],
    problems: &'a mut Problems,
}

/// What to do when several files have a column.
#[derive(Clone, Copy, PartialEq)]
enum Clash {
    /// A score or label from the wrong file is a wrong result.
    Refuse,
    PreferFirst,
}

/// A file in which a column is looked for.
struct SearchedFile<'a> {
    sheet: SheetId,
    /// Without its folder.
    name: String,
    header: &'a Header,
}

impl<'a> ColumnFinder<'a> {
    /// `own` and `joined` are the recipe's files and joins, in order.
    pub fn new(
        recipe: &'a Recipe,
        own: &'a mut [ClaimedFile],
        joined: &'a mut [ClaimedFile],
        problems: &'a mut Problems,
    ) -> Self {
        Self {
            recipe,
            own,
            joined,
            problems,
        }
    }

    /// A slot for every column. They must not be used if any problem was noted.
    pub fn claim_all(mut self, score_columns: &[&str]) -> Slots {
        let recipe = self.recipe;
        let lacks_label = |file: usize| recipe.files[file].label.is_none();

        Slots {
            label: recipe
                .label
                .as_ref()
                .map(|name| self.find(name, Clash::Refuse, lacks_label)),
            codes: recipe.codes.as_ref().map(|name| self.find_codes(name)),
            gene: recipe
                .gene
                .as_ref()
                .map(|name| self.find(name, Clash::PreferFirst, every_file)),
            strata: self.find_each(&recipe.strata),
            show: self.find_each(&recipe.show),
            consequence: recipe
                .consequence
                .as_ref()
                .map(|name| self.find(name, Clash::PreferFirst, every_file)),
            predictors: score_columns
                .iter()
                .map(|name| self.find_scores(name))
                .collect(),
            filters: recipe
                .filters
                .iter()
                .map(|filter| self.find_filtered(filter))
                .collect(),
            amino_acids: (0..recipe.joins.len())
                .map(|join| self.find_amino_acids(join))
                .collect(),
        }
    }

    fn find_scores(&mut self, name: &str) -> ScoreSlots {
        let files = self.searched_files();
        let headers: Vec<_> = files.iter().map(|it| (&*it.name, it.header)).collect();
        let deltas = find_deltas(name, &headers);

        let deltas = self.problems.keep(deltas);
        let mut find = |name: &str| self.find(name, Clash::Refuse, every_file);
        match deltas {
            Some(Some(names)) => ScoreSlots::Deltas(names.map(|name| find(&name))),
            Some(None) => ScoreSlots::One(find(name)),
            None => ScoreSlots::One(STAND_IN),
        }
    }

    /// A file that is all of one class, such as common variants from gnomAD, need have no codes.
    fn find_codes(&mut self, name: &str) -> Slot {
        let has_column = |source: &ClaimedFile| !source.file.header.matches(name).is_empty();
        let have_column: Vec<bool> = self.own.iter().map(has_column).collect();

        let files = &self.recipe.files;
        let is_needed_in = |file: usize| {
            have_column[file] || files[file].label.is_none() || !have_column.contains(&true)
        };
        self.find(name, Clash::Refuse, is_needed_in)
    }

    fn find_each(&mut self, names: &[String]) -> Vec<Slot> {
        let find = |name: &String| self.find(name, Clash::PreferFirst, every_file);
        names.iter().map(find).collect()
    }

    /// Only the files that a filter can apply to need its column.
    fn find_filtered(&mut self, filter: &Filter) -> Slot {
        let files = &self.recipe.files;
        let applies_to = |file: usize| {
            let labels = files[file].label.zip(filter.class);
            filter.file.is_none_or(|only| only == file)
                && labels.is_none_or(|(label, class)| label == class)
        };
        self.find(&filter.column, Clash::PreferFirst, applies_to)
    }

    fn find_amino_acids(&mut self, join: usize) -> AminoAcidSlots {
        let Some(columns) = &self.recipe.joins[join].amino_acids else {
            return AminoAcidSlots::default();
        };

        let has_change = |source: &ClaimedFile| has_all(&source.file.header, &columns.here);
        let holder = match self.joined[..join].iter().position(has_change) {
            Some(earlier) if !has_change(&self.own[0]) => SheetId::Joined(earlier),
            _ => SheetId::Own,
        };

        let mut claim_each = |sheet: SheetId, names: &[String]| {
            let slots = names.iter().map(|name| self.claim(sheet, name, every_file));
            slots.collect()
        };
        AminoAcidSlots {
            here: claim_each(holder, &columns.here),
            there: claim_each(SheetId::Joined(join), &columns.there),
        }
    }

    /// A name may start with its file's, as in `scores.vcf:REVEL`. `is_needed_in` tells which of
    /// the dataset's own files must have the column.
    fn find(&mut self, name: &str, clash: Clash, is_needed_in: impl Fn(usize) -> bool) -> Slot {
        let files = self.searched_files();
        for file in &files {
            let rest = name.strip_prefix(&file.name);
            if let Some(bare) = rest.and_then(|rest| rest.strip_prefix(':')) {
                return self.claim(file.sheet, bare, is_needed_in);
            }
        }

        match holder(&files, name, clash) {
            Ok(sheet) => self.claim(sheet, name, is_needed_in),
            Err(problem) => {
                self.problems.push(problem);
                STAND_IN
            }
        }
    }

    fn searched_files(&self) -> Vec<SearchedFile<'_>> {
        let own = self
            .own
            .iter()
            .enumerate()
            .map(|(file, source)| SearchedFile {
                sheet: SheetId::Own,
                name: base_name(&self.recipe.files[file].file.path),
                header: &source.file.header,
            });
        let joined = self
            .joined
            .iter()
            .enumerate()
            .map(|(join, source)| SearchedFile {
                sheet: SheetId::Joined(join),
                name: base_name(&self.recipe.joins[join].file.path),
                header: &source.file.header,
            });

        own.chain(joined).collect()
    }

    /// Adds a slot to a sheet, to be filled from the column of this name.
    fn claim(&mut self, sheet: SheetId, name: &str, is_needed_in: impl Fn(usize) -> bool) -> Slot {
        let sources = match sheet {
            SheetId::Own => &mut *self.own,
            SheetId::Joined(join) => &mut self.joined[join..=join],
        };
        let index = sources[0].columns.len();

        for (file, source) in sources.iter_mut().enumerate() {
            let column = if sheet != SheetId::Own || is_needed_in(file) {
                self.problems.keep(find_column(&source.file.header, name))
            } else {
                None
            };
            source.columns.push(column);
        }
        Slot { sheet, index }
    }
}

fn every_file(_: usize) -> bool {
    true
}

/// The sheet whose files have a column of this name.
fn holder(files: &[SearchedFile<'_>], name: &str, clash: Clash) -> Result<SheetId, Problem> {
    let mut holders: Vec<&SearchedFile<'_>> = files
        .iter()
        .filter(|file| !file.header.matches(name).is_empty())
        .collect();
    holders.dedup_by_key(|file| file.sheet);

    match holders[..] {
        [] => {
            let others: Vec<&Header> = files[1..].iter().map(|file| file.header).collect();
            Err(files[0].header.lacks(name, &others))
        }
        [first, second, ..] if clash == Clash::Refuse => Err(ambiguous(name, first, second)),
        [first, ..] => Ok(first.sheet),
    }
}

fn ambiguous(name: &str, first: &SearchedFile<'_>, second: &SearchedFile<'_>) -> Problem {
    let in_file = |file: &SearchedFile<'_>| quote(&format!("{}:{name}", file.name));
    let message = format!(
        "both this file and {} have a column named {}",
        second.name,
        quote(name)
    );
    let hint = format!("say which, as {} or {}", in_file(first), in_file(second));
    Problem::new(message).at(&first.header.file).hint(hint)
}
