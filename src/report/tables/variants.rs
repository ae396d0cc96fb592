//! The table with a row for each variant, whose columns depend on the study.

use std::collections::BTreeSet;

use super::data_table::DataTable;
use super::datum::Datum;
use super::shown::{ShownColumns, VariantPlace};
use crate::model::Call;
use crate::model::dataset::{Dataset, Factor};
use crate::model::policy::Policy;
use crate::model::rule::{self, Band};
use crate::model::settings::Plan;
use crate::model::value::{Category, Value};
use crate::study::classifier;
use crate::study::policy::{self, Award};

/// `variants.csv`: each dataset's variants in turn.
pub fn table<'a>(plan: &'a Plan, datasets: &'a [Dataset]) -> DataTable<'a> {
    let strata = stratum_names(datasets);
    let columns = columns(plan, datasets, &strata);
    let listings: Vec<ListedDataset<'_>> = datasets
        .iter()
        .map(|dataset| ListedDataset::new(plan, dataset, &strata))
        .collect();

    let header = columns.iter().map(VariantColumn::name).collect();
    let row_count = datasets.iter().map(Dataset::size).sum();
    let table = DataTable::on_demand("variants", header, row_count, move |row, visit| {
        let VariantPlace { dataset, variant } = locate(datasets, row);
        for column in &columns {
            visit(column.cell(&listings[dataset], variant));
        }
    });
    ShownColumns::of(datasets).add_to(table, |row| Some(locate(datasets, row)))
}

/// The names of the strata that any dataset has, sorted.
fn stratum_names(datasets: &[Dataset]) -> Vec<&str> {
    let names: BTreeSet<&str> = datasets
        .iter()
        .flat_map(|dataset| &dataset.account.strata)
        .map(String::as_str)
        .collect();
    names.into_iter().collect()
}

/// A `position` is among the plan's predictors, classifiers or policies, or the names of the
/// strata.
enum VariantColumn<'a> {
    Dataset,
    Variant,
    Label,
    Exclusion,
    Score {
        name: &'a str,
        position: usize,
        words: Vec<&'a str>,
    },
    Call {
        name: &'a str,
        position: usize,
    },
    Points {
        name: &'a str,
        position: usize,
        bands: &'a [Band],
    },
    PolicyPoints {
        name: &'a str,
        position: usize,
    },
    PolicyRule {
        name: &'a str,
        position: usize,
    },
    Gene,
    Stratum {
        name: &'a str,
        position: usize,
    },
}

fn columns<'a>(plan: &'a Plan, datasets: &[Dataset], strata: &[&'a str]) -> Vec<VariantColumn<'a>> {
    let mut columns = vec![
        VariantColumn::Dataset,
        VariantColumn::Variant,
        VariantColumn::Label,
        VariantColumn::Exclusion,
    ];

    for (position, predictor) in plan.predictors.iter().enumerate() {
        columns.push(VariantColumn::Score {
            name: &predictor.name,
            position,
            words: predictor.rule.words(),
        });
    }
    for (position, name) in plan.classifiers().into_iter().enumerate() {
        columns.push(VariantColumn::Call { name, position });
    }

    for (position, predictor) in plan.predictors.iter().enumerate() {
        if predictor.evidence.is_some() {
            columns.push(VariantColumn::Points {
                name: &predictor.name,
                position,
                bands: predictor.bands(),
            });
        }
    }

    for (position, Policy { name, .. }) in plan.policies.iter().enumerate() {
        columns.push(VariantColumn::PolicyPoints { name, position });
        columns.push(VariantColumn::PolicyRule { name, position });
    }

    if datasets.iter().any(|dataset| dataset.genes.is_some()) {
        columns.push(VariantColumn::Gene);
    }
    for (position, name) in strata.iter().enumerate() {
        columns.push(VariantColumn::Stratum { name, position });
    }
    columns
}

impl VariantColumn<'_> {
    fn name(&self) -> String {
        match self {
            Self::Dataset => "dataset".into(),
            Self::Variant => "variant".into(),
            Self::Label => "label".into(),
            Self::Exclusion => "exclusion".into(),
            Self::Score { name, .. } => format!("{name}_score"),
            Self::Call { name, .. } => format!("{name}_call"),
            Self::Points { name, .. } | Self::PolicyPoints { name, .. } => format!("{name}_points"),
            Self::PolicyRule { name, .. } => format!("{name}_rule"),
            Self::Gene => "gene".into(),
            Self::Stratum { name, .. } => format!("{name}_stratum"),
        }
    }

    #[inline]
    fn cell<'c>(&'c self, listed: &'c ListedDataset<'_>, variant: usize) -> Datum<'c> {
        let dataset = listed.dataset;
        match self {
            Self::Dataset => dataset.name().into(),
            Self::Variant => dataset.ids.get(variant).into(),
            Self::Label => dataset.labels[variant].name().into(),
            Self::Exclusion => listed.exclusion(variant).into(),
            Self::Score {
                position, words, ..
            } => score_or_word(dataset.values[*position].get(variant), words),
            Self::Call { position, .. } => listed.calls[*position][variant].name().into(),
            Self::Points {
                position, bands, ..
            } => points(dataset.values[*position].get(variant), bands),
            Self::PolicyPoints { position, .. } => listed.awards[*position][variant]
                .points
                .map(f64::from)
                .into(),
            Self::PolicyRule { position, .. } => {
                let rule = listed.awards[*position][variant].rule;
                rule.map(|rule| f64::from(rule + 1)).into()
            }
            Self::Gene => level(dataset.genes.as_ref(), variant),
            Self::Stratum { position, .. } => level(listed.strata[*position], variant),
        }
    }
}

fn score_or_word<'a>(value: Value, words: &[&'a str]) -> Datum<'a> {
    match value {
        Value::Missing => Datum::Empty,
        Value::Score(score) => Datum::Number(score),
        Value::Category(Category(position)) => Datum::Text(words[usize::from(position)]),
    }
}

fn points(value: Value, bands: &[Band]) -> Datum<'static> {
    let points = value.score().map(|score| rule::points(bands, score));
    points.map(f64::from).into()
}

fn level(factor: Option<&Factor>, variant: usize) -> Datum<'_> {
    factor.map(|factor| factor.get(variant)).into()
}

/// A dataset, with all that is worked out once so that no cell allocates or searches.
struct ListedDataset<'a> {
    dataset: &'a Dataset,
    /// By classifier, then variant.
    calls: Vec<Vec<Call>>,
    /// By policy, then variant.
    awards: Vec<Vec<Award>>,
    /// The spelling of each step of the flow.
    reasons: Vec<String>,
    /// One for each stratum of the table; `None` where this dataset lacks it.
    strata: Vec<Option<&'a Factor>>,
}

impl<'a> ListedDataset<'a> {
    fn new(plan: &Plan, dataset: &'a Dataset, strata: &[&str]) -> Self {
        let account = &dataset.account;
        let factor_named = |name: &&str| {
            let position = account.strata.iter().position(|stratum| stratum == name)?;
            Some(&dataset.strata[position])
        };

        Self {
            dataset,
            calls: classifier::calls(plan, dataset),
            awards: (plan.policies.iter())
                .map(|policy| policy::awards(plan, policy, dataset))
                .collect(),
            reasons: account
                .flow
                .iter()
                .map(|step| step.reason.spelling())
                .collect(),
            strata: strata.iter().map(factor_named).collect(),
        }
    }

    fn exclusion(&self, variant: usize) -> Option<&str> {
        let step = self.dataset.exclusions[variant]?;
        Some(&self.reasons[usize::from(step)])
    }
}

/// The variant that a row of the table is of.
fn locate(datasets: &[Dataset], row: usize) -> VariantPlace {
    let mut variant = row;
    for (position, dataset) in datasets.iter().enumerate() {
        if variant < dataset.size() {
            return VariantPlace {
                dataset: position,
                variant,
            };
        }
        variant -= dataset.size();
    }
    unreachable!("the table has no more rows than its datasets have variants")
}
