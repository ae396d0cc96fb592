//! Gives the HTML the rules by which it finds the row of a score.

use super::focus::{Focus, shortened};
use super::{rules, stretches};
use crate::model::policy::Policy;
use crate::model::rule::Cutoff;
use crate::model::settings::Predictor;
use crate::report::document::{Block, Cell, Document, FinderRow, FinderRule, Table};
use crate::report::policy_words;
use crate::report::rich::plain;

/// Later rules come without their rows, unless the summary has their tables.
const MOST_WITH_ROWS: usize = 300;
/// The genes and ranges of residues that an answer names.
const MOST_NAMED: usize = 6;

/// Makes a predictor's one table the one to look in. `limits` has those of each row, and is empty
/// if it gives categories.
pub(super) fn add_predictor(table: &mut Table, predictor: &Predictor, limits: Vec<Vec<Cutoff>>) {
    if limits.is_empty() {
        return;
    }

    table.screen.rule = Some(0);
    table.screen.finder = vec![FinderRule {
        programs: vec![shortened(&predictor.name)],
        takes_one_score: true,
        range: predictor.range,
        rows: rows(table, limits),
        ..FinderRule::default()
    }];
}

/// Puts all of a policy's rules above the first of their tables, as two pages may show only some.
pub(super) fn add_policy(document: &mut Document, focus: &Focus<'_>, policy: &Policy) {
    let blocks = document.sections.iter_mut().flat_map(|it| &mut it.blocks);
    let mut tables: Vec<&mut Table> = blocks
        .filter_map(|block| match block {
            Block::Table(table) if table.screen.rule.is_some() => Some(table),
            _ => None,
        })
        .collect();

    let shown: Vec<usize> = tables.iter().filter_map(|it| it.screen.rule).collect();
    let described = |position: usize| {
        let mut rule = without_rows(focus, policy, position);
        if position < MOST_WITH_ROWS || shown.contains(&position) {
            rule.rows = rule_rows(focus, policy, position);
        }
        rule
    };
    if let Some(first) = tables.first_mut() {
        first.screen.finder = (0..policy.rules.len()).map(described).collect();
    }
}

fn without_rows(focus: &Focus<'_>, policy: &Policy, position: usize) -> FinderRule {
    let (plan, rule) = (focus.study.plan, &policy.rules[position]);
    let programs = rule.predictors();
    let covers = policy
        .has_particular_rules()
        .then(|| policy_words::covered(policy, position, MOST_NAMED));

    FinderRule {
        genes: rule.genes.iter().map(|gene| gene.to_uppercase()).collect(),
        residues: rule.residues.clone(),
        covers: covers.unwrap_or_default(),
        takes_one_score: stretches::of_rule(rule, &plan.predictors).is_some(),
        range: programs
            .first()
            .and_then(|name| plan.predictor(name)?.range),
        programs: programs.into_iter().map(shortened).collect(),
        rows: Vec::new(),
    }
}

/// Empty unless one score settles the row.
fn rule_rows(focus: &Focus<'_>, policy: &Policy, position: usize) -> Vec<FinderRow> {
    let rule = &policy.rules[position];
    let Some(stretches) = stretches::of_rule(rule, &focus.study.plan.predictors) else {
        return Vec::new();
    };

    let limits = stretches.iter().map(|stretch| stretch.limits()).collect();
    rows(&rules::table(focus, rule, position), limits)
}

fn rows(table: &Table, limits: Vec<Vec<Cutoff>>) -> Vec<FinderRow> {
    let row = |(cells, limits): (&Vec<Cell>, _)| {
        let titles = table.columns.iter().map(|column| plain(&column.title));
        let facts = titles.zip(cells.iter().map(on_one_line)).collect();
        FinderRow { limits, facts }
    };
    table.rows.iter().zip(limits).map(row).collect()
}

fn on_one_line(cell: &Cell) -> String {
    if cell.detail.is_empty() {
        plain(&cell.text)
    } else {
        plain(&format!("{} ({})", cell.text, cell.detail))
    }
}
