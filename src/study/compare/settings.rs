//! What differs between two plans. Every field is compared: by name here where it has a spelling of
//! its own, and otherwise as the plan's JSON has it.
//!
//! Run folders store every key and value that is spelt here, and `verify` compares them. So they
//! are data, not wording: they belong in no template, and none of them may change.

use std::collections::BTreeSet;
use std::iter;

use serde_json::json;

use super::described::{Described, spelt_bands};
use super::policies::{self, PolicyVersion};
use crate::model::OldNew;
use crate::model::results::{Comparison, SettingChange, Subject};
use crate::model::rule::Rule;
use crate::model::settings::{Consensus, Criterion, DatasetPlan, Plan, Predictor, WHOLE};

/// The key of a rename.
pub(super) const NAME: &str = "name";
/// The key of a retirement.
pub(super) const RETIRED: &str = "retired";
/// The key of a policy that takes the place of the one in use.
pub(super) const IN_USE: &str = "in use";

/// In place of a key, for a subject that only one plan has.
const WHOLE_SUBJECT: &str = "";
const VERSION: &str = "version";
const PATHOGENIC: &str = "pathogenic";
const BENIGN: &str = "benign";
const NO_CALL: &str = "no_call";
const BANDS: &str = "bands";
const LIMIT: &str = "limit";
const REASON: &str = "reason";

impl SettingChange {
    /// Whether its whole subject is in one run only.
    pub(crate) fn is_one_sided(&self) -> bool {
        self.setting == WHOLE_SUBJECT
    }

    /// Whether it gives a classifier a new name, under which another may have taken its place.
    pub(crate) fn is_replacement(&self) -> bool {
        [NAME, IN_USE].contains(&self.setting.as_str()) && self.subject != Subject::Dataset
    }

    /// Whether it says that its subject was dropped on purpose.
    pub(crate) fn is_retirement(&self) -> bool {
        self.setting == RETIRED
    }

    /// Whether it is of a predictor's evidence bands.
    pub(crate) fn is_of_bands(&self) -> bool {
        self.subject == Subject::Predictor && self.setting == BANDS
    }

    /// Whether it is of a predictor's version.
    pub(crate) fn is_of_version(&self) -> bool {
        self.subject == Subject::Predictor && self.setting == VERSION
    }

    /// Whether it is of the rule that makes calls of a predictor's values.
    pub(crate) fn is_of_rule(&self) -> bool {
        self.subject == Subject::Predictor
            && [PATHOGENIC, BENIGN, NO_CALL].contains(&self.setting.as_str())
    }

    /// Whether it is of what one of a policy's rules gives, or of their order.
    pub(crate) fn is_of_policy_rules(&self) -> bool {
        self.subject == Subject::Policy && policies::decides_points(&self.setting)
    }

    /// Its key in `[classification]`, if it is of one.
    pub(crate) fn of_classification(&self) -> Option<&str> {
        let key = self.setting.strip_prefix("classification.");
        key.filter(|_| self.subject == Subject::Analysis)
    }

    /// Whether it is of a margin or a criterion, which could turn a failure into a pass.
    pub(crate) fn is_of_requirement(&self) -> bool {
        match self.subject {
            // A baseline has no use for margins, so most are first set for the update.
            Subject::Margin => self.old.is_some(),
            Subject::Criterion => self.setting != REASON,
            _ => false,
        }
    }
}

impl Comparison {
    /// Whether any variant, or a whole dataset, is in one run only.
    pub(crate) fn leaves_variants_out(&self) -> bool {
        let mut changes = self.setting_changes.iter();
        let mut datasets = self.paired.iter();

        changes.any(|change| change.subject == Subject::Dataset && change.is_one_sided())
            || datasets.any(|paired| paired.added + paired.removed > 0)
    }

    /// The baseline's name for a classifier that has another now.
    pub(crate) fn replaced_by(&self, classifier: &str) -> Option<&str> {
        // A change of the policy in use comes after any rename, and overrides it.
        let mut changes = self.setting_changes.iter().rev();
        let change = changes.find(|change| change.is_replacement() && change.name == classifier)?;
        change.old.as_deref()
    }
}

/// In the new plan's order, and then whatever only the old plan has.
pub(super) fn changes(plans: OldNew<&Plan>) -> Vec<SettingChange> {
    let described = plans.map(describe);

    let mut changes = Vec::new();
    for new in &described.new {
        match described.old.iter().find(|old| old.is_twin_of(new)) {
            Some(old) => add_changed_keys(OldNew { old, new }, &mut changes),
            None => changes.push(new.change(WHOLE_SUBJECT, None, Some(presence(new)))),
        }
    }

    for new in &plans.new.policies {
        if let Some(old) = plans.old.policy(&new.name) {
            changes.extend(policies::reordered(OldNew { old, new }));
        }
    }

    for old in &described.old {
        if !described.new.iter().any(|new| new.is_twin_of(old)) {
            changes.push(old.change(WHOLE_SUBJECT, Some(presence(old)), None));
        }
    }
    changes
}

fn add_changed_keys(OldNew { old, new }: OldNew<&Described>, changes: &mut Vec<SettingChange>) {
    let mut seen = BTreeSet::new();
    for (key, _) in new.settings.iter().chain(&old.settings) {
        let change = new.change(key, old.value(key), new.value(key));
        if seen.insert(key) && change.old != change.new {
            changes.push(change);
        }
    }
}

/// What stands for a subject where the other plan lacks it. A criterion shows its limit.
fn presence(described: &Described) -> String {
    described.value(LIMIT).unwrap_or_else(|| "present".into())
}

fn describe(plan: &Plan) -> Vec<Described> {
    let mut parts = Vec::new();
    let predictors = plan.predictors.iter();
    parts.extend(predictors.map(|predictor| describe_predictor(predictor, plan)));
    parts.extend(plan.consensus.iter().map(describe_consensus));
    parts.extend(plan.policies.iter().map(|policy| {
        let predictors = &plan.predictors;
        PolicyVersion { policy, predictors }.describe()
    }));
    parts.extend(plan.datasets.iter().map(describe_dataset));
    parts.extend(describe_criteria(&plan.criteria));
    parts.push(Described::new(Subject::Margin, "").with_fields(&plan.reevaluation.margin, &[]));
    parts.push(describe_analyses(plan));
    parts
}

fn describe_predictor(predictor: &Predictor, plan: &Plan) -> Described {
    let described = Described::new(Subject::Predictor, &predictor.name)
        .with_stated(VERSION, predictor.version.as_ref())
        .with_list("column", &columns(predictor, plan));
    with_rule(described, &predictor.rule)
        .with_list(BANDS, &spelt_bands(predictor))
        .with_fields(
            predictor,
            &[NAME, VERSION, "columns", "rule", "evidence.bands"],
        )
}

/// The one column, or each dataset's where they differ.
fn columns(predictor: &Predictor, plan: &Plan) -> Vec<String> {
    let distinct: BTreeSet<&String> = predictor.columns.iter().collect();
    if distinct.len() == 1 {
        return distinct.into_iter().cloned().collect();
    }

    let mut columns: Vec<String> = iter::zip(&plan.datasets, &predictor.columns)
        .map(|(dataset, column)| format!("{}: {column}", dataset.name))
        .collect();
    columns.sort();
    columns
}

fn with_rule(predictor: Described, rule: &Rule) -> Described {
    match rule {
        Rule::Score { pathogenic, benign } => predictor
            .with(PATHOGENIC, pathogenic)
            .with_stated(BENIGN, *benign),
        Rule::Categories {
            pathogenic,
            no_call,
            benign,
        } => predictor
            .with_list(PATHOGENIC, pathogenic)
            .with_list(BENIGN, benign)
            .with_list(NO_CALL, no_call),
    }
}

fn describe_consensus(consensus: &Consensus) -> Described {
    let mut members = consensus.members.clone();
    members.sort();

    Described::new(Subject::Consensus, &consensus.name)
        .with("members", members.join(", "))
        .with_fields(consensus, &[NAME, "members"])
}

fn describe_dataset(dataset: &DatasetPlan) -> Described {
    let mut described =
        Described::new(Subject::Dataset, &dataset.name).with_fields(dataset, &[NAME, "reading"]);
    for choice in &dataset.reading {
        described = described.with(&choice.key, &choice.value);
    }
    described
}

/// Criteria that limit the same thing are one subject, with several limits.
fn describe_criteria(criteria: &[Criterion]) -> Vec<Described> {
    let mut subjects: Vec<Described> = Vec::new();
    for criterion in criteria.iter().map(describe_criterion) {
        match subjects.iter_mut().find(|seen| seen.is_twin_of(&criterion)) {
            Some(twin) => twin.settings.extend(criterion.settings),
            None => subjects.push(criterion),
        }
    }
    subjects
}

fn describe_criterion(criterion: &Criterion) -> Described {
    const IN_NAME_OR_LIMIT: [&str; 7] = [
        "classifier",
        "metric",
        "points",
        "dataset",
        "stratum",
        "at_least",
        "at_most",
    ];

    let bound = match criterion.at_least {
        Some(_) => "at least",
        None => "at most",
    };

    Described::new(Subject::Criterion, &criterion_name(criterion))
        .with(LIMIT, format!("{bound} {}", criterion.limit()))
        .with_fields(criterion, &IN_NAME_OR_LIMIT)
}

/// A criterion has no name of its own, so it goes by what it limits: `REVEL auc on clinical`.
fn criterion_name(criterion: &Criterion) -> String {
    let parts = [
        criterion.classifier.clone(),
        Some(criterion.metric.name()),
        criterion.points.map(|points| format!("{points:+}")),
        Some(format!("on {}", criterion.dataset)),
        (criterion.stratum != WHOLE).then(|| format!("({})", criterion.stratum)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn describe_analyses(plan: &Plan) -> Described {
    let subjects = [
        "datasets",
        "predictors",
        "consensus",
        "policies",
        "criteria",
        "reevaluation.margin",
        "classification",
    ];

    // The plan's JSON leaves these out at their defaults, which a reader needs to see.
    let classification = json!({"classification": plan.classification});
    Described::new(Subject::Analysis, "")
        .with_fields(plan, &subjects)
        .with_fields(&classification, &[])
}
