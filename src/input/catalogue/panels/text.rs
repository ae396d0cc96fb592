//! Writes the panels' rules as TOML, in which all else is a comment.

use std::ptr;

use super::guidance::{Guidance, PANELS, PanelTool, has_rule};
use super::request::{Citation, GeneRequest};
use crate::diagnostic::quote_all;
use crate::model::policy::Policy;

const POLICY_NAME: &str = "ClinGen expert panels";
const WIDTH: usize = 100;

const HOW_TO_ADOPT: &str = "Add this to the end of your config. The first policy there is \
    reported as the one in use, so if this is only a candidate, put your present rule above it.";

const PREDICTORS_NEEDED: &str = "The rules need a [[predictor]] of each of these names, with your \
    column. A missing value fails its condition.";

const OTHER_GENES: &str = "Variants of any other gene are unscored, unless a last rule with no \
    genes covers them, such as:";

/// One policy for all the genes that have a rule, and the reason for each that has none.
pub fn policy(request: &GeneRequest) -> String {
    let citations = request.citations();
    let (policy, comments) = commented_policy(&citations);

    // The blank line ends the last line of a config that this is appended to.
    let mut parts = vec![String::new(), credit()];
    parts.extend(citations.iter().filter_map(why_no_rule));
    if !request.unknown.is_empty() {
        let genes = quote_all(&request.unknown);
        parts.push(comment(&format!("No specification is known for {genes}.")));
    }

    if !policy.rules.is_empty() {
        parts.push(comment(HOW_TO_ADOPT) + &predictors_needed(&policy));
        parts.push(policy.to_commented_toml(&comments));
        parts.push(other_genes(request));
    }
    parts.join("\n")
}

/// The genes that have a specification, in comments.
pub fn known_genes() -> String {
    let (with, without): (Vec<&str>, Vec<&str>) =
        PANELS.genes().into_iter().partition(|gene| has_rule(gene));
    let listed = |title: &str, genes: &[&str]| {
        comment(&format!("{} genes {title}:", genes.len())) + &comment(&genes.join(" "))
    };

    let parts = [
        credit(),
        listed("have a rule, which `predval policy GENE...` prints", &with),
        listed(
            "have a specification and no rule, and it says why",
            &without,
        ),
    ];
    parts.join("\n")
}

fn credit() -> String {
    comment(&format!(
        "PP3 and BP4 for missense variants, by ClinGen's Variant Curation Expert Panels. This is \
         a model-made transcription of their registry as it stood on {}. Before you adopt a rule, \
         check it against the current specification at https://cspec.genome.network",
        PANELS.registry_date
    ))
}

/// With the comment that stands above each rule.
fn commented_policy(citations: &[Citation]) -> (Policy, Vec<String>) {
    let (mut rules, mut comments) = (Vec::new(), Vec::new());
    for alike in citations.chunk_by(|one, other| ptr::eq(one.guidance, other.guidance)) {
        let mut heading = Some(heading(alike));
        for citation in alike {
            for rule in &citation.guidance.rule {
                rules.push(rule.for_genes(&citation.genes, &citation.source));
                comments.push(heading.take().unwrap_or_default());
            }
        }
    }

    let policy = Policy {
        name: POLICY_NAME.into(),
        tuned_on: Vec::new(),
        rules,
    };
    (policy, comments)
}

/// For some citations of one guidance.
fn heading(alike: &[Citation]) -> String {
    let guidance = alike[0].guidance;
    let genes: Vec<&str> = alike.iter().flat_map(|it| it.genes.clone()).collect();

    let title = comment(&format!("{}: {}.", genes.join(", "), panel_name(guidance)));
    let notes = guidance.notes.iter().map(|note| item(note));
    title + &notes.collect::<String>()
}

fn why_no_rule(citation: &Citation) -> Option<String> {
    let why = citation.guidance.no_rule.as_ref()?;
    let title = format!(
        "No rule for {}: {}, of {}.",
        citation.genes.join(", "),
        citation.source,
        panel_name(citation.guidance)
    );
    Some(comment(&title) + &item(why))
}

fn other_genes(request: &GeneRequest) -> String {
    let example = comment(OTHER_GENES) + "# [[policy.rule]]\n# bands = \"REVEL\"\n";
    match request.without_rule().join(", ") {
        genes if genes.is_empty() => example,
        genes => {
            let caution =
                format!("That would cover {genes} too, in place of the panel's own rule.");
            example + &comment(&caution)
        }
    }
}

fn panel_name(guidance: &Guidance) -> String {
    format!("the {} expert panel", guidance.panel)
}

fn predictors_needed(policy: &Policy) -> String {
    let names = policy.predictors();
    if names.is_empty() {
        return String::new();
    }

    let needed = (PANELS.tool.iter()).filter(|tool| names.contains(&tool.name.as_str()));
    format!("#\n{}", comment(PREDICTORS_NEEDED)) + &needed.map(tool_lines).collect::<String>()
}

fn tool_lines(tool: &PanelTool) -> String {
    let preset = match &tool.preset {
        Some(key) => format!("preset = \"{key}\""),
        None => "with no preset".into(),
    };
    let meaning = tool.meaning.as_ref().map(|text| format!(": {text}"));
    let title = format!(
        "name = \"{}\", {preset}{}",
        tool.name,
        meaning.unwrap_or_default()
    );

    let settings = tool.settings.iter().map(|line| format!("#     {line}\n"));
    item(&title) + &settings.collect::<String>()
}

fn comment(text: &str) -> String {
    wrapped(text, "#", "#")
}

fn item(text: &str) -> String {
    wrapped(text, "# -", "#  ")
}

/// Whole lines, of which the first starts with `first` and the others with `later`.
fn wrapped(text: &str, first: &str, later: &str) -> String {
    let mut lines = String::new();
    let mut line = first.to_owned();
    for word in text.split(' ') {
        if line.len() + 1 + word.len() > WIDTH {
            lines += &format!("{line}\n");
            line = later.into();
        }
        line += &format!(" {word}");
    }
    format!("{lines}{line}\n")
}
