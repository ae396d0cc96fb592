//! Whether each criterion asks for something that the study measures.

use super::fault::Faults;
use crate::diagnostic::quote;
use crate::model::metric::Metric;
use crate::model::settings::{Criterion, Judge, Plan, WHOLE};
use crate::model::spelling::name_of;
use crate::model::strength::Code;

/// Checks each criterion, but for its stratum, which only the data can show.
pub fn check(plan: &Plan, faults: &mut Faults) {
    let datasets = plan.labelled_names();

    for (index, criterion) in plan.criteria.iter().enumerate() {
        let key = format!("criterion[{index}]");
        faults.require_known(
            &format!("{key}.dataset"),
            "labelled dataset",
            &criterion.dataset,
            &datasets,
        );
        check_limit(&key, criterion, faults);
        check_metric(&format!("{key}.metric"), criterion, plan, faults);
        check_classifier(&key, criterion, plan, faults);
        check_judge(&format!("{key}.judge"), criterion, faults);
    }
}

fn check_limit(key: &str, criterion: &Criterion, faults: &mut Faults) {
    let (limit_key, limit) = match (criterion.at_least, criterion.at_most) {
        (Some(limit), None) => (format!("{key}.at_least"), limit),
        (None, Some(limit)) => (format!("{key}.at_most"), limit),
        _ => {
            let message = "a criterion needs exactly one limit";
            faults.add(key, message, "give either at_least or at_most");
            return;
        }
    };

    if criterion.metric.excess_of().is_some() && criterion.at_least.is_some() {
        let message = format!("less {} is better", criterion.metric.name());
        faults.add(
            &limit_key,
            message,
            "write at_most = 0 to ask that the evidence holds",
        );
    }

    let range = criterion.metric.range();
    if !limit.is_finite() || !range.contains(&limit) {
        let message = format!("{} cannot be {limit}", criterion.metric.name());
        let (low, high) = range.into_inner();
        let hint = format!("its values run from {low} to {high}; write 80% as 0.8");
        faults.add(&limit_key, message, hint);
    }
}

/// Whether the keys that the metric depends on are given.
fn check_metric(key: &str, criterion: &Criterion, plan: &Plan, faults: &mut Faults) {
    let judges_a_band = criterion.metric == Metric::BandLr;
    if criterion.points.is_some() != judges_a_band {
        let message = "points and metric = \"band_lr\" go together";
        faults.add(key, message, "give both to judge a band, or neither");
    }

    let is_predictive_value = matches!(criterion.metric, Metric::Ppv | Metric::Npv);
    if is_predictive_value && plan.benchmark.prevalence.is_none() {
        let message = "a predictive value needs a stated prevalence";
        faults.add(key, message, "set prevalence under [benchmark]");
    }
}

/// Whether the metric has the interval that is to judge it.
fn check_judge(key: &str, criterion: &Criterion, faults: &mut Faults) {
    if criterion.judge != Judge::AcrossGenes {
        return;
    }

    if !Metric::ACROSS_GENES.contains(&criterion.metric) {
        let message = format!("{} has no interval across genes", criterion.metric.name());
        let hint = "only sensitivity, specificity and their strict forms do; remove judge";
        faults.add(key, message, hint);
    } else if !criterion.stratum.trim().eq_ignore_ascii_case(WHOLE) {
        let message = "only a whole dataset has an interval across genes";
        faults.add(key, message, "remove stratum or judge");
    }
}

/// Whether the classifier exists, and has the metric.
fn check_classifier(key: &str, criterion: &Criterion, plan: &Plan, faults: &mut Faults) {
    let metric = criterion.metric;
    let Some(name) = &criterion.classifier else {
        if !metric.is_class_count() {
            let message = format!("a criterion on {} needs a classifier", metric.name());
            faults.add(key, message, "add classifier = \"...\"");
        }
        return;
    };

    let classifier_key = format!("{key}.classifier");
    faults.require_known(&classifier_key, "classifier", name, &plan.classifiers());
    if plan.position(name).is_none() {
        return;
    }

    let has_scores = plan
        .predictor(name)
        .is_some_and(|it| it.rule.direction().is_some());
    let has_points = plan.policy(name).is_some() && metric != Metric::Auc;
    if has_scores || has_points {
        check_levels(key, criterion, name, plan, faults);
    } else if metric.needs_scores() {
        let metric = metric.name();
        let message = format!("{} has no scores, so it has no {metric}", quote(name));
        let hint = "choose a metric of its calls, such as sensitivity";
        faults.add(&format!("{key}.metric"), message, hint);
    }
}

/// Whether the classifier gives the level, or the direction, that the criterion is on.
fn check_levels(key: &str, criterion: &Criterion, name: &str, plan: &Plan, faults: &mut Faults) {
    let levels = plan.levels(name);
    let how_to_add = match plan.policy(name) {
        Some(_) => "give the policy a rule with such evidence",
        None => "give the predictor a preset or bands",
    };

    if let Some(points) = criterion.points
        && !levels.contains(&points)
    {
        let message = format!("{} has no band of {points} points", quote(name));
        let hint = if levels.is_empty() {
            how_to_add.into()
        } else {
            format!("choose from {levels:?}")
        };
        faults.add(&format!("{key}.points"), message, hint);
    }

    if let Some(code) = criterion.metric.excess_of()
        && !levels.iter().any(|points| Code::of(*points) == Some(code))
    {
        let code = name_of(code).to_uppercase();
        let message = format!("{} has no band that gives {code}", quote(name));
        faults.add(&format!("{key}.metric"), message, how_to_add);
    }
}
