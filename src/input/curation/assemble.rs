//! From curated rows to a dataset: merges repeats, reads the values, and applies `complete_cases`.

use rayon::prelude::*;

use super::accounting;
use super::curate::{Curated, CurationNotes, curate};
use super::groups::{self, VariantGroups};
use super::labelling::VariantLabels;
use super::order::sorted_by_content;
use super::placement::KeptVariants;
use super::pool::Pool;
use super::slot::Slots;
use super::values::{self, VariantUse};
use crate::diagnostic::{Place, Problem, Problems, Result, gather, quote};
use crate::host::Host;
use crate::input::recipe::Recipe;
use crate::limits;
use crate::model::dataset::{
    Account, Dataset, Factor, FlowStep, Identity, Reason, Scope, ScoreChoices, Step, StepNumber,
};
use crate::model::settings::{Plan, Predictor};
use crate::model::value::Values;
use crate::model::variant::Names;
use crate::model::{Call, Class, Label};

/// Reads one dataset. `score_columns` names each predictor's column in it.
pub fn assemble(
    host: Host<'_>,
    recipe: &Recipe,
    plan: &Plan,
    score_columns: &[&str],
) -> Result<Dataset> {
    let predictors = &plan.predictors;
    let mut problems = Problems::default();
    let curated = curate(host, recipe, score_columns, &mut problems);
    let Some(mut curated) = problems.keep(curated) else {
        return Err(problems);
    };

    let labelled = VariantLabels::read(&mut curated, recipe, plan.classification, &mut problems);
    let uses = uses(&curated.pool, recipe, &labelled.labels);
    let columns = read_columns(&curated, recipe, predictors, &uses, &mut problems);
    let kept = KeptVariants {
        dataset: &recipe.name,
        pool: &curated.pool,
        groups: &columns.groups,
        uses: &uses,
    };
    let covers = problems.keep(kept.place(&plan.policies));
    problems.stop()?;

    drop_unlabelled(&mut curated.pool, &uses, &labelled.circular);
    if recipe.complete_cases {
        drop_incomplete(&mut curated.pool, predictors, &columns.values);
    }

    let mut dataset = into_dataset(curated, recipe, labelled, columns);
    dataset.account.policies = covers.unwrap_or_default();
    dataset.account.codes = dataset.code_tally(plan.classification);
    check_classes(recipe, &dataset.account)?;
    Ok(match dataset.account.identity {
        Identity::Rows => sorted_by_content(dataset),
        Identity::Genomic | Identity::Named => dataset,
    })
}

fn uses(pool: &Pool, recipe: &Recipe, labels: &[Label]) -> Vec<VariantUse> {
    let use_of = |variant: usize| match labels[variant] {
        _ if !pool.has_live_row(variant) => VariantUse::Listed,
        Label::Unlabelled if !recipe.watch_list => VariantUse::Followed,
        _ => VariantUse::Measured,
    };
    (0..pool.variants()).map(use_of).collect()
}

/// What the cells say of each variant, besides its label.
struct ReadColumns {
    groups: VariantGroups,
    /// One for each predictor.
    values: Vec<Values>,
    /// One for each predictor.
    choices: Vec<ScoreChoices>,
}

/// The result is incomplete if anything was added to `problems`.
fn read_columns(
    Curated { pool, slots, .. }: &Curated,
    recipe: &Recipe,
    predictors: &[Predictor],
    uses: &[VariantUse],
    problems: &mut Problems,
) -> ReadColumns {
    let by_predictor = predictors
        .par_iter()
        .zip(&slots.predictors)
        .map(|(predictor, scores)| {
            values::read(pool, recipe, predictor, *scores, slots.gene, uses)
        });
    let (by_predictor, groups) = rayon::join(
        || by_predictor.collect::<Vec<_>>(),
        || VariantGroups::read(pool, slots),
    );

    let by_predictor = problems.keep(gather(by_predictor)).unwrap_or_default();
    problems.keep(check_strata(recipe, &groups.strata));

    let (values, choices) = by_predictor
        .into_iter()
        .map(|column| (column.values, column.choices))
        .unzip();
    ReadColumns {
        groups,
        values,
        choices,
    }
}

fn check_strata(recipe: &Recipe, strata: &[Factor]) -> Result<(), Problem> {
    const HINT: &str = "strata are columns with few values, such as the source or the panel";

    let levels = strata.iter().map(|factor| factor.levels.len()).sum();
    limits::STRATA
        .check(levels)
        .map_err(|problem| problem.at(Place::dataset(&recipe.name)).hint(HINT))
}

/// A re-evaluation still follows these variants. The `circular` ones have a step of their own.
fn drop_unlabelled(pool: &mut Pool, uses: &[VariantUse], circular: &[usize]) {
    let step = pool.add_step(Reason::Unlabelled);
    let circular_step = pool.add_step(Reason::Circular);
    for variant in circular {
        pool.remove(*variant, circular_step);
    }

    for (variant, used) in uses.iter().enumerate() {
        if *used == VariantUse::Followed {
            pool.remove(variant, step);
        }
    }
}

/// Removes the variants that some predictor gives no call. A re-evaluation still follows them.
fn drop_incomplete(pool: &mut Pool, predictors: &[Predictor], values: &[Values]) {
    let step = pool.add_step(Reason::CompleteCases);
    for variant in 0..pool.variants() {
        let mut calls = predictors
            .iter()
            .zip(values)
            .map(|(predictor, values)| predictor.rule.call(values.get(variant)));
        if pool.has_live_row(variant) && calls.any(|call| call == Call::NoCall) {
            pool.remove(variant, step);
        }
    }
}

fn into_dataset(
    Curated { pool, slots, notes }: Curated,
    recipe: &Recipe,
    VariantLabels { labels, codes, .. }: VariantLabels,
    columns: ReadColumns,
) -> Dataset {
    let flow = ShownFlow::of(&pool);
    let account = account(&pool, &slots, notes, recipe, &columns, flow.steps);
    let has_names = account.has_names;

    let mismatches = accounting::mismatches(&pool);
    let unmatched = accounting::unmatched(&mismatches, pool.variants());
    let unread = accounting::unread_names(&pool, &slots);
    let written = accounting::written_names(&pool);
    let left_over = pool
        .joined
        .into_iter()
        .flat_map(|joined| joined.first_left_over);
    Dataset {
        account,
        ids: columns.groups.ids,
        labels,
        exclusions: flow.exclusions,
        genes: columns.groups.genes,
        strata: columns.groups.strata,
        shown: columns.groups.shown,
        codes,
        values: columns.values,
        unmatched,
        mismatches,
        unread,
        written,
        names: if has_names {
            pool.names
        } else {
            Names::default()
        },
        labels_left_over: left_over.collect(),
    }
}

fn account(
    pool: &Pool,
    slots: &Slots,
    notes: CurationNotes,
    recipe: &Recipe,
    columns: &ReadColumns,
    flow: Vec<FlowStep>,
) -> Account {
    let has_names = accounting::names_say_more(pool, &columns.groups.ids);
    let is_unchecked =
        |variant: &usize| pool.has_live_row(*variant) && !notes.is_type_shown[*variant];

    Account {
        scope: Some(Scope {
            types: recipe.variant_types,
            unchecked: (0..pool.variants()).filter(is_unchecked).count(),
        }),
        has_names,
        policies: Vec::new(),
        unread_names: accounting::faults(pool).count(),
        transcripts: accounting::transcript_rules(pool, slots),
        dataset: recipe.name.clone(),
        identity: pool.identity,
        build: notes.build,
        idle_transcript_list: notes.idle_transcript_list,
        has_genes: columns.groups.genes.is_some(),
        strata: recipe.strata.clone(),
        show: recipe.show.clone(),
        flow,
        label_terms: notes.label_terms,
        scores: columns.choices.clone(),
        joins: notes.joins,
        idle_exclusions: notes.idle_exclusions,
        idle_words: notes.idle_words,
        dated_genes: groups::dated_genes(pool, recipe, slots),
        codes: None,
    }
}

/// The flow without the routine steps that removed nothing.
struct ShownFlow {
    steps: Vec<FlowStep>,
    /// The position in `steps` at which each variant left, if it did.
    exclusions: Vec<Option<StepNumber>>,
}

impl ShownFlow {
    fn of(pool: &Pool) -> Self {
        let mut steps = Vec::new();
        let mut shown_numbers = Vec::new();
        for step in pool.flow() {
            shown_numbers.push(steps.len() as StepNumber);
            if is_always_shown(step.step()) || step.removed.total() > 0 {
                steps.push(step);
            }
        }

        let exclusions = (0..pool.variants())
            .map(|variant| pool.last_fate(pool.rows(variant)))
            .map(|fate| fate.map(|step| shown_numbers[usize::from(step)]))
            .collect();
        Self { steps, exclusions }
    }
}

/// The start, and the steps that the config asks for.
fn is_always_shown(step: Step) -> bool {
    matches!(
        step,
        Step::Read | Step::Filter | Step::MultiAllelic | Step::Exclude | Step::CompleteCases
    )
}

/// Any dataset but a watch list needs variants of both classes.
fn check_classes(recipe: &Recipe, account: &Account) -> Result<()> {
    let kept = account.kept().classes();
    let mut problems = Problems::default();
    for class in Class::ALL {
        if kept[class] == 0 && !recipe.watch_list {
            problems.push(lacks_class(account, class).at(&recipe.files[0].file.path));
        }
    }
    problems.stop()
}

fn lacks_class(account: &Account, class: Class) -> Problem {
    const NONE_WAS_READ: &str = "both classes are needed: check label and labels, or set \
                                 watch_list = true for variants that are only to be followed";

    let removed = |step: &FlowStep| step.removed[class.label()];
    let hint = match account.flow.iter().rfind(|step| removed(step) > 0) {
        Some(step) if step.step() == Step::Circular => format!(
            "the last {} were set aside, as their other codes do not reach that class without \
             PP3 or BP4: add variants that do, or set keep_circular = true and accept figures \
             that flatter the predictor",
            removed(step)
        ),
        Some(step) => format!(
            "the step {} removed the last {}: check that step, or add variants",
            quote(&step.reason.spelling()),
            removed(step)
        ),
        None => NONE_WAS_READ.into(),
    };

    let dataset = quote(&account.dataset);
    Problem::new(format!("dataset {dataset} has no {} variant", class.name())).hint(hint)
}
