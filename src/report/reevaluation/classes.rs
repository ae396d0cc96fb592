//! How classes moved: the headline for the page that is signed, the figures and the counts.

use std::collections::HashSet;

use serde_json::json;

use super::review::Review;
use super::{class_words, variant_lists};
use crate::model::OldNew;
use crate::model::acmg::Crossing;
use crate::model::results::{ClassReview, ClassUpdate, CodesSource, ReviewBasis};
use crate::model::variant::key_of;
use crate::report::document::{Cell, Table, Tone, row};
use crate::report::figure;
use crate::report::fixed::{say, term};
use crate::report::format;
use crate::report::writer::{Listing, Writer};
use crate::study::compare::Movement;

const MOST_FIGURES: usize = 4;
const LONGEST_ID: usize = 24;

/// Whether the headline has a box of its own. Having no codes or points to compare is no news.
pub(super) fn is_prominent(classes: &ClassReview) -> bool {
    !matches!(classes.basis, ReviewBasis::NoCodes | ReviewBasis::NoPoints)
}

/// Adds the box with which the page that is signed leads. It names about the `most` variants.
pub(super) fn headline(
    writer: &mut Writer<'_>,
    review: Review<'_>,
    classes: &ClassReview,
    most: usize,
) {
    let is_quiet = classes.counts.checked > 0 && classes.counts.to_review() == 0;
    let tone = if is_quiet && !classes.is_partial() {
        Tone::Plain
    } else {
        Tone::Doubtful
    };

    let text = class_words::joined([
        class_words::counts(classes),
        first_to_review(review, most),
        class_words::unchecked(classes),
    ]);
    writer.callout(tone, &class_words::title(classes), text);
}

/// Each with the first of the laboratory's own cells, which is most often its ID.
fn first_to_review(review: Review<'_>, most: usize) -> String {
    let mut seen = HashSet::new();
    let mut variants = review.leading_class_changes();
    variants.retain(|change| change.crossing().is_some() && seen.insert(key_of(&change.variant)));
    if variants.is_empty() || most == 0 {
        return String::new();
    }

    let named = |change: &&Movement| {
        let mut cells = review
            .shown_cells(&change.dataset, &change.shown)
            .into_iter();
        let variant = variant_lists::variant(change);
        let is_hgvs_again = |cell: &str| cell.contains('.') && variant.contains(cell);
        match cells.find(|cell| !cell.is_empty() && !is_hgvs_again(cell)) {
            Some(id) => {
                let context = json!({"variant": variant, "id": format::brief(id, LONGEST_ID)});
                say("class_update_with_id", context)
            }
            None => variant,
        }
    };
    let names: Vec<String> = variants.iter().map(named).collect();
    let context = json!({"variants": format::listed(&names, most)});
    say("class_update_named", context)
}

/// Adds the figures, the counts and the method, if any classes were compared.
pub(super) fn write(writer: &mut Writer<'_>, review: Review<'_>, classes: &ClassReview) {
    let is_leading = |update: &ClassUpdate| classes.classifier() == Some(&update.policy);
    let mut updates = Vec::from_iter(&classes.updates);
    updates.sort_by_key(|update| !is_leading(update));
    if updates.is_empty() {
        return;
    }

    let drawn = (updates.iter()).filter(|it| is_leading(it) && it.counts.changed() > 0);
    for update in drawn.take(MOST_FIGURES) {
        figure(writer, update);
    }

    let rows = updates.iter().map(|it| counts_row(it, is_leading(it)));
    let table = Table::titled("class_update_columns").with_rows(rows);
    writer.table(
        Listing::new("class_update_caption", table).whole_in("tables/class_transitions.csv"),
    );
    method(writer, review, &updates);
}

fn figure(writer: &mut Writer<'_>, update: &ClassUpdate) {
    let titles = OldNew {
        old: term("class_update_old_title"),
        new: term("class_update_new_title"),
    };
    let context = json!({"classifier": update.policy, "dataset": update.dataset});
    let drawing = figure::classes::draw(&update.counts, titles);
    writer.figure("classes", "class_update_figure_caption", context, [drawing]);
}

fn counts_row(update: &ClassUpdate, is_leading: bool) -> Vec<Cell> {
    let counts = &update.counts;
    let [entering, leaving] = [Crossing::Enters, Crossing::Leaves].map(|way| counts.crossing(way));
    let reasons = say("class_update_left_out", json!(update.left_out));

    let mut classifier = Cell::from(&update.policy);
    if !is_leading {
        classifier = classifier.detail(term("class_update_candidate"));
    }
    row![
        classifier,
        &update.dataset,
        format::count(counts.total()),
        format::count(entering),
        format::count(leaving),
        format::count(counts.changed() - entering - leaving),
        Cell::from(format::count(update.left_out.total())).detail(reasons),
    ]
}

fn method(writer: &mut Writer<'_>, review: Review<'_>, updates: &[&ClassUpdate]) {
    let mut from_baseline = Vec::new();
    for update in updates {
        if update.codes_from == CodesSource::Baseline && !from_baseline.contains(&&update.dataset) {
            from_baseline.push(&update.dataset);
        }
    }

    let settings = review
        .last_two()
        .map(|run| run.settings.plan.classification);
    let context = json!({
        "from_baseline": from_baseline,
        "settings_differ": settings.old != settings.new,
    });
    writer.note("class_update_method", context);
}
