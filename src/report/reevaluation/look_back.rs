//! Which variants to look at again: changes of class, then of evidence, then of call.

use std::collections::HashMap;

use serde_json::json;

use super::class_words;
use super::reasons::short;
use super::review::Review;
use super::variant_lists::{self, MovedVariant};
use crate::model::Label;
use crate::model::results::PairedDataset;
use crate::report::Wording;
use crate::report::fixed::{say, term};
use crate::report::section::Section;
use crate::report::writer::{Listing, MOST_ROWS, Writer};
use crate::study::compare::{MovedVariants, Movement};

/// Any list up to this long is printed whole.
const LONGEST_LIST: usize = 1_000;
/// So are the variants to review, and the watch lists together, up to this. More are a population
/// and not a laboratory's reports, and a PDF of them would need gigabytes of memory.
const LONGEST_PRESSING: usize = 10_000;
const MOST_WATCH_LISTS: usize = 3;

const CHANGES_FILE: &str = "tables/changes.csv";
const CLASSES_FILE: &str = "tables/reclassification.csv";

/// The variants whose call or points changed, each once for each dataset that has it.
pub(super) struct LookBack<'a> {
    review: Review<'a>,
    /// Largest move first.
    variants: Vec<MovedVariant<'a>>,
    /// The same, each counted once.
    distinct: MovedVariants,
}

impl<'a> LookBack<'a> {
    /// Gathers the movements of each variant.
    pub fn new(review: Review<'a>) -> Self {
        let relied_on = review.relied_on();
        let mut variants: Vec<MovedVariant<'a>> = Vec::new();
        let mut positions = HashMap::new();

        let all = review.reevaluation.movements.iter();
        let is_relied_on = |movement: &&Movement| relied_on == Some(&movement.classifier);
        let others = all.clone().filter(|movement| !is_relied_on(movement));
        for movement in all.filter(is_relied_on).chain(others) {
            let key = (&movement.dataset, &movement.variant);
            match *positions.entry(key).or_insert(variants.len()) {
                known if known < variants.len() => {
                    variants[known].others.push(&movement.classifier)
                }
                _ => variants.push(MovedVariant {
                    foremost: movement,
                    others: Vec::new(),
                }),
            }
        }

        variants.sort_by(|one, other| one.foremost.largest_first(other.foremost));
        Self {
            review,
            variants,
            distinct: review.reevaluation.variants_moved(),
        }
    }

    /// Adds the section.
    pub fn write(&self, writer: &mut Writer<'_>) {
        let classes = self.review.comparison().classes.as_ref();
        let mut sentences = Vec::from_iter(classes.map(class_words::title));
        sentences.push(self.finding(writer.wording));
        sentences.extend(self.for_summary());

        writer.section(Section::LookBack);
        writer.finding(&sentences);
        if self.variants.len() > self.distinct.all {
            writer.note("review_listed_twice", json!({}));
        }

        self.classes(writer);
        for list in self.watch_lists() {
            self.watch_list(writer, list);
        }

        let (unlabelled, labelled) = self.outside_watch_lists();
        self.others(writer, "look_back_unlabelled_caption", &unlabelled);
        self.others(writer, "look_back_labelled_caption", &labelled);
        self.candidates(writer);
    }

    /// Counts the variants that moved for any classifier, and those of each watch list.
    pub fn finding(&self, wording: &Wording<'_>) -> String {
        let (review, moved) = (self.review, self.distinct);
        if moved.all == 0 && review.is_incomplete() {
            return term("review_changes_unknown").into();
        }

        let context = json!({
            "moved": moved.all,
            "unlabelled": moved.unlabelled,
            "incomplete": review.is_incomplete(),
            "partial": review.comparison().leaves_variants_out(),
        });
        class_words::joined([wording.say("look_back_finding", context), self.by_list()])
    }

    /// The counts that the clinicians' summary gives, which are for its classifier alone.
    fn for_summary(&self) -> Option<String> {
        let plan = &self.review.newest().plan;
        let classifier = match plan.classifiers()[..] {
            [only] => only,
            _ => plan.summary_classifier()?,
        };

        let moved = self.review.reevaluation.variants_moved_for(classifier);
        let context = json!({
            "classifier": short(classifier),
            "moved": moved.all,
            "uncertain": moved.uncertain,
        });
        (moved.all > 0).then(|| say("review_moved_for_summary", context))
    }

    fn by_list(&self) -> String {
        let counted = |list: &PairedDataset| {
            let moved = self.of_dataset(list).len();
            json!({"name": short(&list.dataset), "moved": moved, "total": list.in_both()})
        };
        let lists: Vec<_> = self.watch_lists().map(counted).collect();

        let (unlabelled, labelled) = self.outside_watch_lists();
        let is_cut = unlabelled.len().max(labelled.len()) > LONGEST_LIST
            || (self.watch_lists())
                .any(|list| self.of_dataset(list).len() > self.longest_watched());
        let context = json!({
            "lists": lists[..lists.len().min(MOST_WATCH_LISTS)],
            "more": lists.len().saturating_sub(MOST_WATCH_LISTS),
            "whole_in": is_cut.then_some(CHANGES_FILE),
        });
        say("review_watch_lists", context)
    }

    fn watch_lists(&self) -> impl Iterator<Item = &'a PairedDataset> + use<'a> {
        let datasets = self.review.comparison().paired.iter();
        datasets.filter(|dataset| dataset.watch_list)
    }

    /// The most variants of one watch list that are printed whole.
    fn longest_watched(&self) -> usize {
        let lengths = self.watch_lists().map(|list| self.of_dataset(list).len());
        if lengths.sum::<usize>() <= LONGEST_PRESSING {
            LONGEST_PRESSING
        } else {
            LONGEST_LIST
        }
    }

    fn of_dataset(&self, dataset: &PairedDataset) -> Vec<&MovedVariant<'a>> {
        let is_in = |variant: &&MovedVariant<'_>| variant.foremost.dataset == dataset.dataset;
        self.variants.iter().filter(is_in).collect()
    }

    /// The unlabelled variants, and the labelled.
    fn outside_watch_lists(&self) -> (Vec<&MovedVariant<'a>>, Vec<&MovedVariant<'a>>) {
        let lists: Vec<&String> = self.watch_lists().map(|list| &list.dataset).collect();
        (self.variants.iter())
            .filter(|variant| !lists.contains(&&variant.foremost.dataset))
            .partition(|variant| variant.foremost.stated == Label::Unlabelled)
    }

    fn classes(&self, writer: &mut Writer<'_>) {
        let changes = self.review.leading_class_changes().into_iter();
        let (crossing, others): (Vec<_>, Vec<_>) = changes.partition(|it| it.crossing().is_some());

        writer.table(self.class_listing("to_review_caption", &crossing, LONGEST_PRESSING));
        writer.table(self.class_listing("other_classes_caption", &others, LONGEST_LIST));
    }

    fn candidates(&self, writer: &mut Writer<'_>) {
        let mut changes = Vec::from_iter(&self.review.reevaluation.class_changes);
        changes.retain(|change| self.review.class_giver() != Some(&change.classifier));
        writer.table(self.class_listing("candidate_classes_caption", &changes, MOST_ROWS));
    }

    fn class_listing<'c>(&self, caption: &'c str, all: &[&Movement], most: usize) -> Listing<'c> {
        let table = variant_lists::of_classes(self.review, printed(all, most));
        Listing::new(caption, table)
            .context(json!({"classifier": self.review.class_giver()}))
            .whole_in(CLASSES_FILE)
            .out_of(all.len())
            .uncut()
            .on_screen(|| variant_lists::of_classes(self.review, all))
    }

    fn watch_list(&self, writer: &mut Writer<'_>, list: &PairedDataset) {
        let all = self.of_dataset(list);
        let table =
            variant_lists::of_watch_list(self.review, printed(&all, self.longest_watched()));
        let context = json!({"dataset": list.dataset, "moved": all.len(), "total": list.in_both()});

        let listing = Listing::new("watch_list_caption", table).context(context);
        let listing = listing.whole_in(CHANGES_FILE).out_of(all.len()).uncut();
        writer.table(listing.on_screen(|| variant_lists::of_watch_list(self.review, &all)));
    }

    fn others(&self, writer: &mut Writer<'_>, caption: &str, all: &[&MovedVariant<'_>]) {
        let table = variant_lists::of_datasets(self.review, printed(all, LONGEST_LIST));
        let context = json!({"moved": all.len(), "watch_lists": self.watch_lists().count()});

        let listing = Listing::new(caption, table).context(context);
        let listing = listing.whole_in(CHANGES_FILE).out_of(all.len()).uncut();
        writer.table(listing.on_screen(|| variant_lists::of_datasets(self.review, all)));
    }
}

/// All of a list or, if it is longer than the `longest`, only its start.
fn printed<T>(list: &[T], longest: usize) -> &[T] {
    if list.len() <= longest {
        list
    } else {
        &list[..MOST_ROWS]
    }
}
