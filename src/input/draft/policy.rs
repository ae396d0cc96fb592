//! Drafts a `[[policy]]`. It is commented out, since a report would call it the laboratory's own.

use std::collections::BTreeSet;

use super::grouping::Grouping;
use super::text::{DraftText, setting};
use crate::input::catalogue::{Preset, RuleText, panels};
use crate::model::policy::{Entry, Grant, Policy, PolicyRule, ValueTest, gene_symbols};
use crate::model::rule::Cutoff;

const NAME: &str = "Our PP3 and BP4 rule";

/// The genes of the datasets' first rows that have an expert panel's rule, in alphabetical order.
pub fn panel_genes(groupings: &[Grouping<'_>]) -> Vec<String> {
    let mut genes = BTreeSet::new();
    for file in groupings.iter().filter_map(Grouping::file_of_genes) {
        let columns = file.survey.filled_columns(&file.genes[..1]);
        let cells = (columns.iter()).flat_map(|&column| &file.survey.samples[column]);
        let symbols = cells.flat_map(|cell| gene_symbols(cell));
        genes.extend((symbols.filter(|it| panels::has_rule(it))).map(str::to_uppercase));
    }
    genes.into_iter().collect()
}

/// Adds a proposal from one of the `presets`, with criteria on a `dataset`.
pub fn write(text: &mut DraftText, presets: &[&Preset], panel_genes: &[String], dataset: &str) {
    text.line("");
    text.comment("A policy states your own rule for PP3 and BP4, which no file shows.");
    if panel_genes.is_empty() {
        text.comment("`predval policy GENE...` prints the rules of ClinGen's expert panels.");
    } else {
        text.comment("ClinGen's expert panels have rules for some of your genes. To see them:");
        text.comment(&format!("  predval policy {}", panel_genes.join(" ")));
    }

    let Some(rule) = banded_rule(presets).or_else(|| supporting_rule(presets)) else {
        return;
    };
    text.comment("This one is only a proposal. Make it match your procedure, and then remove the");
    text.comment("first # of each line below, as far as the blank one.");

    let mut proposal = DraftText::default();
    let policy = Policy {
        name: NAME.into(),
        tuned_on: Vec::new(),
        rules: vec![rule],
    };
    proposal.append(&policy.to_toml());
    if matches!(policy.rules[0].grant, Grant::Bands(_)) {
        proposal.explained("# strongest = 2", "if you stop at moderate");
    }
    write_criteria(&mut proposal, dataset);

    for line in proposal.finish().lines() {
        text.line(format!("# {line}").trim_end());
    }
}

/// The published bands of REVEL, or else of the predictor that has the most.
fn banded_rule(presets: &[&Preset]) -> Option<PolicyRule> {
    let banded = presets.iter().filter(|it| it.supporting().is_some());
    let preset = (banded.rev()).max_by_key(|it| (it.key == "revel", it.bands.len()))?;
    Some(PolicyRule::for_all(Grant::Bands(preset.name.clone())))
}

/// Supporting evidence from the first predictor's usual rule. No missense variant is benign for
/// leaving splicing alone.
fn supporting_rule(presets: &[&Preset]) -> Option<PolicyRule> {
    let mut missense = presets.iter().filter(|it| it.key != "spliceai");
    let preset = missense.find(|it| it.pathogenic.is_some())?;
    let pathogenic = value_test(preset.pathogenic.as_ref()?)?;
    let benign = match (&preset.benign, &pathogenic) {
        (Some(benign), _) => value_test(benign)?,
        (None, ValueTest::Score(cutoff)) => ValueTest::Score(cutoff.negated()),
        (None, ValueTest::Categories(_)) => return None,
    };

    let sides = [(1, pathogenic), (-1, benign)];
    let entries = sides.map(|(points, test)| Entry::of_one(points, &preset.name, test));
    Some(PolicyRule::for_all(Grant::Evidence(entries.into())))
}

fn value_test(rule: &RuleText) -> Option<ValueTest> {
    match rule {
        RuleText::Cutoff(text) => text.parse::<Cutoff>().ok().map(ValueTest::Score),
        RuleText::Categories(words) => Some(ValueTest::Categories(words.clone())),
    }
}

/// A rule that gave no PP3 would meet the first criterion, so the second goes with it.
fn write_criteria(text: &mut DraftText, dataset: &str) {
    let start = |text: &mut DraftText| {
        text.start_table("criterion");
        text.set("dataset", dataset);
        text.set("classifier", NAME);
    };

    start(text);
    let comment = "for BP4, add the same pair with excess_bp4 and strict_specificity";
    text.explained(&setting("metric", "excess_pp3"), comment);
    let comment = "benign variants get PP3 no more often than its strengths allow";
    text.explained("at_most = 0", comment);

    start(text);
    text.set("metric", "strict_sensitivity");
    let comment = "the share of pathogenic variants that must get PP3";
    text.explained("at_least = 0.5", comment);
}
