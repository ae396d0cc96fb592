//! How many variants stand behind a figure, for its legend or a panel's note.

use serde_json::json;

use super::study::Validation;
use crate::model::ByClass;
use crate::model::results::Curves;
use crate::report::fixed::say;
use crate::report::format;

/// The variants of each class that a predictor scores.
pub(super) fn scored_variants(curves: &Curves) -> ByClass<usize> {
    ByClass::from_fn(|class| curves.histogram.iter().map(|bin| bin[class]).sum())
}

/// All of a dataset's variants, such as "120 pathogenic, 80 benign".
pub(super) fn of_dataset(study: Validation<'_>, dataset: &str) -> String {
    let mut classifiers = study.plan.classifiers().into_iter();
    let any = classifiers.find_map(|classifier| study.results.performance(dataset, classifier));
    worded(&Vec::from_iter(any.map(|it| it.counts.sizes())))
}

/// Those that one predictor scores in a dataset.
pub(super) fn of_predictor(study: Validation<'_>, dataset: &str, predictor: &str) -> String {
    let datasets = study.results.discrimination.iter();
    let curves = datasets
        .filter(|it| it.dataset == dataset)
        .flat_map(|it| &it.curves);
    of_scored(curves.filter(|it| it.predictor == predictor))
}

/// Those behind some curves: from the fewest to the most, where they differ.
pub(super) fn of_scored<'a>(curves: impl IntoIterator<Item = &'a Curves>) -> String {
    worded(&Vec::from_iter(curves.into_iter().map(scored_variants)))
}

/// Empty if there are no `sizes`.
fn worded(sizes: &[ByClass<usize>]) -> String {
    if sizes.is_empty() {
        return String::new();
    }

    let ByClass { pathogenic, benign } = ByClass::from_fn(|class| {
        let counts = || sizes.iter().map(|size| size[class]);
        let mut ends = Vec::from_iter(counts().min().into_iter().chain(counts().max()));
        ends.dedup();
        Vec::from_iter(ends.into_iter().map(format::count)).join("–")
    });
    let context = json!({"pathogenic": pathogenic, "benign": benign});
    say("key_class_sizes", context)
}
