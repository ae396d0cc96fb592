//! An order for variants that have no names.

use std::cmp::Ordering;

use rayon::prelude::*;

use crate::model::dataset::{Dataset, Factor, Texts};
use crate::model::value::Values;

/// Rows with no names have no order of their own, and resampling needs one that the file's order
/// cannot change.
pub fn sorted_by_content(dataset: Dataset) -> Dataset {
    let mut order: Vec<usize> = (0..dataset.size()).collect();
    order.par_sort_by(|left, right| compare(&dataset, *left, *right));

    let reorder_factor = |factor: &Factor| factor.reordered(&order);
    let reorder_texts = |texts: &Texts| order.iter().map(|variant| texts.get(*variant)).collect();
    let reorder_values = |values: &Values| values.reordered(&order);
    Dataset {
        ids: reorder_texts(&dataset.ids),
        shown: dataset.shown.iter().map(reorder_texts).collect(),
        labels: reordered(&dataset.labels, &order),
        exclusions: reordered(&dataset.exclusions, &order),
        genes: dataset.genes.as_ref().map(reorder_factor),
        strata: dataset.strata.iter().map(reorder_factor).collect(),
        codes: dataset.codes.as_ref().map(|codes| reordered(codes, &order)),
        values: dataset.values.iter().map(reorder_values).collect(),
        ..dataset
    }
}

fn compare(dataset: &Dataset, left: usize, right: usize) -> Ordering {
    let codes = |variant: usize| dataset.codes.as_ref().map(|codes| codes[variant]);
    dataset.labels[left]
        .cmp(&dataset.labels[right])
        .then(dataset.exclusions[left].cmp(&dataset.exclusions[right]))
        .then_with(|| content(dataset, left).cmp(content(dataset, right)))
        .then_with(|| codes(left).cmp(&codes(right)))
}

/// A variant's values, gene and strata, as numbers that can be compared.
fn content(dataset: &Dataset, variant: usize) -> impl Iterator<Item = u64> {
    let values = dataset
        .values
        .iter()
        .map(move |values| values.get(variant).bits());
    let factors = dataset.genes.iter().chain(&dataset.strata);
    let levels = factors.map(move |factor| factor.codes[variant].map_or(u64::MAX, u64::from));
    values.chain(levels)
}

fn reordered<T: Copy>(column: &[T], order: &[usize]) -> Vec<T> {
    order.iter().map(|variant| column[*variant]).collect()
}
