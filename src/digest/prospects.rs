//! What a check says that each dataset is too small to show.

use super::goals::{self, MOST_NAMED};
use super::{Digest, cells};
use crate::model::strength::FEWEST_IN_CLASS;
use crate::report::format;
use crate::{OutOfReach, Prospects, Remedy};

/// Says nothing of a dataset that is large enough for all.
pub fn prospects(digest: &mut Digest, datasets: &[Prospects]) {
    for of_dataset in datasets {
        let dataset = &of_dataset.dataset;
        if !of_dataset.out_of_reach.is_empty() {
            digest.heading(format!(
                "Out of reach in dataset {dataset}: no result could meet or confirm these"
            ));
            table(digest, &of_dataset.out_of_reach, "the best result needs");
        }

        if !of_dataset.only_by_gain.is_empty() {
            digest.heading(format!(
                "Narrow margins in dataset {dataset}: a predictor that has changed could meet \
                 these only by raising the figure"
            ));
            table(digest, &of_dataset.only_by_gain, "the same figure needs");
        }

        if !of_dataset.strata_without_bands.is_empty() {
            digest.gap();
            digest.line(format!(
                "In dataset {dataset}, bands get no verdict within {}: that needs \
                 {FEWEST_IN_CLASS} variants of each class.",
                format::listed(&of_dataset.strata_without_bands, MOST_NAMED)
            ));
        }
    }

    let has_table = |it: &Prospects| !it.out_of_reach.is_empty() || !it.only_by_gain.is_empty();
    if datasets.iter().any(has_table) {
        digest.gap();
        digest.line("A likely result needs more than these: `predval plan` says how many.");
    }
}

fn table(digest: &mut Digest, goals: &[OutOfReach], needs: &str) {
    // Predictors with other rules still share the bands of one level.
    let mut merged: Vec<(Vec<String>, Vec<String>)> = Vec::new();
    for OutOfReach {
        goal,
        present,
        remedy,
    } in goals
    {
        let row = cells![goals::name(goal), goals::variants(*present), wants(*remedy)];
        let predictors = goals::predictors(goal).unwrap_or_default();
        match merged.iter_mut().find(|(same, _)| *same == row) {
            Some((_, all)) => all.extend_from_slice(predictors),
            None => merged.push((row, predictors.to_vec())),
        }
    }

    let rows = merged.into_iter().map(|(mut row, predictors)| {
        if !predictors.is_empty() {
            row[0] = format!("{}: {}", format::listed(&predictors, 2), row[0]);
        }
        row
    });
    digest.titled_table(cells!["", "there are", needs], rows, 0..0);
}

fn wants(remedy: Remedy) -> String {
    match remedy {
        Remedy::Variants(variants) => goals::variants(variants),
        Remedy::Genes {
            variants,
            present,
            needed,
        } => format!(
            "{} in {needed} genes, not {present}",
            goals::variants(variants)
        ),
        Remedy::Fewer => "fewer".into(),
        Remedy::Nothing => "another limit: no dataset is large enough".into(),
    }
}
