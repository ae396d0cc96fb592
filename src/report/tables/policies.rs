//! The tables of a policy's rules, and of the alternatives to what the laboratory uses.

use serde::Serialize;

use super::cost::NAME_SEPARATOR;
use super::data_table::DataTable;
use crate::model::policy::PolicyRule;
use crate::model::results::{CandidateResult, Contrast, Evidence, RivalResult, RuleResult};
use crate::model::settings::Plan;
use crate::model::spelling::name_of;
use crate::model::strength::Code;

/// One rule of a policy, with the analysed variants that take it.
#[derive(Default, Serialize)]
struct RuleRow<'a> {
    dataset: &'a str,
    policy: &'a str,
    rule: usize,
    genes: String,
    residues: String,
    source: Option<&'a str>,
    pathogenic: usize,
    benign: usize,
    unscored: usize,
    /// Those for which entries of both signs hold.
    both_signs: usize,
    pathogenic_given_pp3: usize,
    benign_given_pp3: usize,
    pp3_verdict: Option<String>,
    benign_given_bp4: usize,
    pathogenic_given_bp4: usize,
    bp4_verdict: Option<String>,
}

/// `policy_rules.csv`.
pub fn rules<'a>(plan: &'a Plan, results: &'a [Evidence]) -> DataTable<'a> {
    let mut rows = Vec::new();
    for evidence in results {
        let policy = plan.policy(&evidence.predictor);
        let rules = policy.iter().flat_map(|policy| &policy.rules);
        for ((rule, result), number) in rules.zip(&evidence.rules).zip(1..) {
            rows.push(RuleRow {
                dataset: &evidence.dataset,
                policy: &evidence.predictor,
                rule: number,
                ..rule_row(rule, result)
            });
        }
    }
    DataTable::new("policy_rules", rows)
}

fn rule_row<'a>(rule: &'a PolicyRule, result: &RuleResult) -> RuleRow<'a> {
    let ranges: Vec<String> = rule.residues.iter().map(ToString::to_string).collect();
    let untested = RuleRow {
        genes: rule.genes.join(NAME_SEPARATOR),
        // A spreadsheet would take a bare "2-11" for a date.
        residues: if ranges.is_empty() {
            String::new()
        } else {
            format!("[{}]", ranges.join(NAME_SEPARATOR))
        },
        source: rule.source.as_deref(),
        ..RuleRow::default()
    };
    let Some(levels) = &result.levels else {
        return untested;
    };

    let [pp3, bp4] = Code::BOTH.map(|code| levels.given(code));
    RuleRow {
        pathogenic: levels.sizes().pathogenic,
        benign: levels.sizes().benign,
        unscored: levels.unscored.total(),
        both_signs: result.split.total(),
        pathogenic_given_pp3: pp3.pathogenic,
        benign_given_pp3: pp3.benign,
        pp3_verdict: levels.verdict(Code::Pp3).map(name_of),
        benign_given_bp4: bp4.benign,
        pathogenic_given_bp4: bp4.pathogenic,
        bp4_verdict: levels.verdict(Code::Bp4).map(name_of),
        ..untested
    }
}

/// One level of evidence in one class, from the policy in use and from a candidate.
#[derive(Default, Serialize)]
struct ContrastRow<'a> {
    dataset: &'a str,
    in_use: &'a str,
    candidate: &'a str,
    /// These or stronger.
    points: i8,
    class: &'a str,
    direction: &'a str,
    in_use_count: usize,
    candidate_count: usize,
    difference: Option<f64>,
    lower: Option<f64>,
    upper: Option<f64>,
    p_adjusted: Option<f64>,
    clear: Option<String>,
    /// On the candidate as a whole.
    answer: String,
}

/// `candidates.csv`.
pub fn candidates(results: &[CandidateResult]) -> DataTable<'_> {
    let rows = results.iter().flat_map(|result| {
        let contrasts = result.contrasts.iter();
        contrasts.map(move |contrast| contrast_row(result, contrast))
    });
    DataTable::new("candidates", rows)
}

fn contrast_row<'a>(result: &'a CandidateResult, contrast: &Contrast) -> ContrastRow<'a> {
    ContrastRow {
        dataset: &result.dataset,
        in_use: &result.in_use,
        candidate: &result.candidate,
        points: contrast.points,
        class: contrast.class.name(),
        direction: if contrast.is_right() {
            "right"
        } else {
            "wrong"
        },
        in_use_count: contrast.in_use,
        candidate_count: contrast.candidate,
        difference: contrast.difference.value,
        lower: contrast.difference.lower,
        upper: contrast.difference.upper,
        p_adjusted: contrast.p_adjusted,
        clear: contrast.clear_lean().map(name_of),
        answer: name_of(result.answer),
    }
}

/// One predictor against the summary's classifier, at that one's sensitivity.
#[derive(Default, Serialize)]
struct RivalRow<'a> {
    dataset: &'a str,
    in_use: &'a str,
    rival: &'a str,
    pathogenic: usize,
    benign: usize,
    tp: usize,
    in_use_fp: usize,
    rival_fp: f64,
    difference: Option<f64>,
    lower: Option<f64>,
    upper: Option<f64>,
    answer: String,
}

/// `rivals.csv`.
pub fn rivals(results: &[RivalResult]) -> DataTable<'_> {
    let rows = results.iter().map(|result| RivalRow {
        dataset: &result.dataset,
        in_use: &result.in_use,
        rival: &result.rival,
        pathogenic: result.compared.pathogenic,
        benign: result.compared.benign,
        tp: result.caught,
        in_use_fp: result.false_alarms,
        rival_fp: result.rival_false_alarms,
        difference: result.difference.value,
        lower: result.difference.lower,
        upper: result.difference.upper,
        answer: name_of(result.answer),
    });
    DataTable::new("rivals", rows)
}
