//! Warnings on one dataset's ACMG codes, and on the labels that lean on the predictor.

use serde_json::json;

use super::list::{Warnings, Weight};
use crate::model::acmg::CodeTally;
use crate::model::dataset::{Account, Step};
use crate::model::settings::DatasetPlan;

/// Adds all those of one dataset.
pub fn add(warnings: &mut Warnings, planned: &DatasetPlan, account: &Account) {
    let Some(codes) = account.codes else {
        return;
    };

    let dataset = &account.dataset;
    if codes.coded() == 0 && codes.uncoded > 0 {
        warnings.add(Weight::Doubt, "warn_no_codes", json!({"dataset": dataset}));
    }
    if codes.differing > 0 {
        let context = json!({"dataset": dataset, "count": codes.differing});
        warnings.add(Weight::Doubt, "warn_differing_codes", context);
    }
    if !planned.watch_list && codes.shows_predictors() {
        labels(warnings, planned, account, codes);
    }
}

fn labels(warnings: &mut Warnings, planned: &DatasetPlan, account: &Account, codes: CodeTally) {
    let stated = planned.labels_used_predictors;
    let denied = match stated {
        Some(false) => codes.helped.total(),
        _ => 0,
    };
    let uncoded_weight = match stated {
        Some(true) => Weight::Bias,
        _ => Weight::Limit,
    };

    for (weight, block, count) in [
        (Weight::Doubt, "warn_predictors_denied", denied),
        (Weight::Bias, "warn_circular_kept", account.circular_kept()),
        (
            uncoded_weight,
            "warn_uncoded_labels",
            codes.labelled_uncoded,
        ),
        (
            Weight::Limit,
            "warn_set_aside",
            account.removed_by(Step::Circular),
        ),
    ] {
        if count > 0 {
            let context = json!({"dataset": account.dataset, "count": count});
            warnings.add(weight, block, context);
        }
    }
}
