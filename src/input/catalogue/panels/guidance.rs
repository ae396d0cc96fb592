//! What each specification says, as `assets/panels.toml` states it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::model::policy::{Condition, Entry, Grant, PolicyRule, Residues, ValueTest};

/// All that is known of the expert panels.
pub(super) static PANELS: LazyLock<Panels> = LazyLock::new(|| {
    let text = include_str!("../../../../assets/panels.toml");
    toml::from_str(text).expect("the embedded rules are tested")
});

/// The whole of the file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Panels {
    /// The day on which ClinGen's registry was read.
    pub registry_date: String,
    /// Each predictor that some rule names.
    pub tool: Vec<PanelTool>,
    /// Every specification is in one of these.
    pub guidance: Vec<Guidance>,
}

/// A predictor, under the name that `init` would give it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PanelTool {
    /// What the rules call it.
    pub name: String,
    /// The key of its preset, if it has one.
    pub preset: Option<String>,
    /// Which of a tool's scores is meant.
    pub meaning: Option<String>,
    /// The lines that its `[[predictor]]` needs in place of a preset.
    #[serde(default)]
    pub settings: Vec<String>,
}

/// What some of one panel's specifications say alike.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Guidance {
    /// The panel's name, without "Variant Curation Expert Panel".
    pub panel: String,
    /// A gene may be in several.
    pub specifications: Vec<Specification>,
    /// What the rules leave out.
    #[serde(default)]
    pub notes: Vec<String>,
    /// Why there are no rules, if there are none.
    pub no_rule: Option<String>,
    /// Together they cover every residue.
    #[serde(default)]
    pub rule: Vec<PanelRule>,
}

/// One document in the registry.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Specification {
    /// Such as "GN092".
    pub id: String,
    /// Such as "1.2".
    pub version: String,
    /// In capitals.
    pub genes: Vec<String>,
}

/// A rule of a policy, without its genes and source.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PanelRule {
    #[serde(default)]
    residues: Vec<Residues>,
    evidence: Vec<PanelEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PanelEntry {
    points: i8,
    #[serde(default)]
    all: BTreeMap<String, ValueTest>,
    #[serde(default)]
    any: BTreeMap<String, ValueTest>,
    at_least: Option<usize>,
}

/// Whether a panel's rule is known for a gene, in any case.
pub fn has_rule(gene: &str) -> bool {
    let gene = gene.to_uppercase();
    let mut with_rules = PANELS.guidance.iter().filter(|it| it.no_rule.is_none());
    with_rules.any(|guidance| guidance.genes().any(|known| known == gene))
}

impl Panels {
    /// Every gene that has a specification, in alphabetical order.
    pub fn genes(&self) -> Vec<&str> {
        let mut genes: Vec<&str> = self.guidance.iter().flat_map(Guidance::genes).collect();
        genes.sort_unstable();
        genes.dedup();
        genes
    }
}

impl Guidance {
    /// Those of each specification in turn.
    pub fn genes(&self) -> impl Iterator<Item = &str> {
        let genes = self.specifications.iter().flat_map(|it| &it.genes);
        genes.map(String::as_str)
    }

    /// Such as "ClinGen GN092, version 1.2". `None` if no specification here is for the gene.
    pub fn source(&self, gene: &str) -> Option<String> {
        let cited: Vec<String> = (self.specifications.iter())
            .filter(|it| it.genes.iter().any(|known| known == gene))
            .map(|it| format!("{}, version {}", it.id, it.version))
            .collect();
        (!cited.is_empty()).then(|| format!("ClinGen {}", cited.join("; ")))
    }
}

impl PanelRule {
    /// As a policy holds it.
    pub fn for_genes(&self, genes: &[&str], source: &str) -> PolicyRule {
        let entries = self.evidence.iter().map(|entry| Entry {
            points: entry.points,
            all: conditions(&entry.all),
            any: conditions(&entry.any),
            at_least: entry.at_least.unwrap_or(1),
        });

        PolicyRule {
            genes: genes.iter().copied().map(String::from).collect(),
            residues: self.residues.clone(),
            source: Some(source.into()),
            grant: Grant::Evidence(entries.collect()),
            strongest: None,
        }
    }
}

fn conditions(tests: &BTreeMap<String, ValueTest>) -> Vec<Condition> {
    let condition = |(predictor, test): (&String, &ValueTest)| Condition {
        predictor: predictor.clone(),
        test: test.clone(),
    };
    tests.iter().map(condition).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::catalogue::preset;

    #[test]
    fn guidance_has_rules_for_every_residue_or_else_a_reason() {
        for guidance in &PANELS.guidance {
            let covers_all = (guidance.rule.last()).map(|rule| rule.residues.is_empty());
            assert_eq!(covers_all, guidance.no_rule.is_none().then_some(true));
        }
    }

    #[test]
    fn a_gene_on_which_specifications_differ_has_no_rule() {
        for gene in PANELS.genes() {
            let all = PANELS.guidance.iter();
            let count = all.filter(|it| it.source(gene).is_some()).count();
            assert!(count == 1 || !has_rule(gene), "{gene}");
        }
    }

    #[test]
    fn a_tool_has_the_name_that_a_draft_gives_it() {
        for tool in &PANELS.tool {
            match &tool.preset {
                Some(key) => assert_eq!(preset(key).unwrap().name, tool.name),
                None => assert!(!tool.settings.is_empty()),
            }
        }
    }
}
