//! How often a consensus's gain or loss, or a named winner, is wrong, and how often one is claimed.

pub mod tools;

use predval::model::Class;
use predval::model::results::{Benchmark, ConsensusVerdict, Lead, Performance, StratumPerformance};
use predval::model::settings::{
    Consensus, ConsensusRule, CostSettings, MatchingSettings, Scenario, WHOLE,
};
use predval::stats::resample::stream;
use predval::study::analysis::{consensus, cost, discrimination, matching};
use predval::study::classifier::combine;
use predval::study::cohort::{Classifier, Cohort};
use rayon::prelude::*;
use tools::ScoreShape::{BothEnds, OneEnd};
use tools::{Tool, draw_study};

use crate::simulation::SEED;

const SIZES: [usize; 5] = [100, 200, 500, 1000, 5000];
const COLUMNS: &str = "100 variants | 200 | 500 | 1,000 | 5,000 |\n|---|---|---|---|---|---|";
const CONSENSUS_STUDIES: u64 = 100;
/// Where errors are likeliest, their rate must be measured more closely.
const BREAK_EVEN_STUDIES: u64 = 500;
const WINNER_STUDIES: u64 = 400;
const COST_STUDIES: u64 = 150;

const GOOD: Tool = Tool::GOOD;
/// Two predictors seldom have independent errors.
const USUAL: Tool = GOOD.alike(0.5);
/// Beside a good tool, one with this gap (AUC 0.78) neither helps nor harms a unanimous rule.
const BREAK_EVEN: f64 = 1.0928;

/// What one verdict claims, against the truth.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    Nothing,
    Right,
    Wrong,
}

/// Prints both tables, in Markdown.
pub fn print() {
    print_consensus();
    println!();
    print_winners();
}

/// The claims of so many studies. Each has its own stream, so threads cannot change the answer.
fn studies<T: Send>(
    count: u64,
    tools: &[Tool],
    variants: usize,
    judge: impl Fn(Cohort) -> T + Sync,
) -> Vec<T> {
    let study = |number| judge(draw_study(tools, variants, &mut stream(SEED + 1, number)));
    (0..count).into_par_iter().map(study).collect()
}

fn percent(claims: &[Claim], counts: impl Fn(Claim) -> bool) -> f64 {
    let counted = claims.iter().filter(|claim| counts(**claim));
    100.0 * counted.count() as f64 / claims.len() as f64
}

fn wrong(claims: &[Claim]) -> f64 {
    percent(claims, |claim| claim == Claim::Wrong)
}

fn answered(claims: &[Claim]) -> f64 {
    percent(claims, |claim| claim != Claim::Nothing)
}

/// Each cell is the percentage of verdicts that are wrong and, in brackets, that claim anything.
fn print_consensus() {
    use ConsensusVerdict::{Gain, Loss, Unclear};

    println!("| Members, and the truth | {COLUMNS}");
    let even = [GOOD, GOOD.gap(BREAK_EVEN)];
    consensus_row("AUC 0.90 and 0.78: neither", &even, Unclear);
    consensus_row("Two independent: a gain", &[GOOD; 2], Gain);
    let piled = [GOOD.shaped(BothEnds), GOOD.shaped(OneEnd)];
    consensus_row("The same, piled at the ends: a gain", &piled, Gain);
    consensus_row("A majority of three independent: a gain", &[GOOD; 3], Gain);
    let copies = [GOOD.alike(1.0).shaped(BothEnds); 2];
    consensus_row("Two copies, piled at both ends: neither", &copies, Unclear);
    consensus_row("AUC 0.90 and 0.60: a loss", &[GOOD, GOOD.gap(0.36)], Loss);
}

fn consensus_row(name: &str, members: &[Tool], truth: ConsensusVerdict) {
    let claim = |verdict| match verdict {
        ConsensusVerdict::Unclear | ConsensusVerdict::TooFew => Claim::Nothing,
        _ if verdict == truth => Claim::Right,
        _ => Claim::Wrong,
    };

    let breaks_even = members.iter().any(|tool| tool.gap == BREAK_EVEN);
    let count = if breaks_even {
        BREAK_EVEN_STUDIES
    } else {
        CONSENSUS_STUDIES
    };
    let cells = SIZES.map(|variants| {
        let judge = |cohort| consensus_verdicts(cohort).map(claim);
        let claims = studies(count, members, variants, judge).concat();
        format!("{:.1} ({:.0})", wrong(&claims), answered(&claims))
    });
    println!("| {name} | {} |", cells.join(" | "));
}

/// On each kind of call, for a majority of all the tools. Of two, that is unanimity.
fn consensus_verdicts(mut cohort: Cohort) -> [ConsensusVerdict; 2] {
    let members = cohort.classifiers.iter();
    let rule = Consensus {
        name: "rule".into(),
        members: members.clone().map(|tool| tool.name.clone()).collect(),
        rule: ConsensusRule::Majority,
    };
    let calls = combine(&rule, &members.map(|tool| &tool.calls).collect::<Vec<_>>());
    cohort.classifiers.push(Classifier {
        name: rule.name.clone(),
        calls,
        scores: None,
        awards: None,
    });

    let agreements = consensus::run(&cohort, &[rule], SEED);
    Class::ALL.map(|class| agreements[0].verdict(class).expect("it has members"))
}

/// Tools that are equally good, so that naming any is wrong.
const EQUALS: [&[Tool]; 5] = [
    &[USUAL; 2],
    &[USUAL.shaped(BothEnds); 2],
    &[USUAL.shaped(OneEnd); 3],
    &[GOOD.alike(0.98); 2],
    &[USUAL.from(-0.4), USUAL.from(0.4)],
];
/// The first has an AUC of 0.90, and the second of 0.85.
const UNEQUAL: &[Tool] = &[USUAL, USUAL.gap(1.47).shaped(BothEnds)];

/// Each cell is the percentage of studies with a wrong winner, for the worst of the sets of tools
/// and, in brackets, with any winner where one tool is truly better.
fn print_winners() {
    println!("| Contest | {COLUMNS}");
    winner_rows(["Strict MCC", "AUC"], WINNER_STUDIES, discrimination_leads);
    winner_rows(
        ["Specificity at sensitivity 0.9", "The same, at 0.8"],
        WINNER_STUDIES,
        matching_leads,
    );
    winner_rows(["Cost share", "Cost scenario"], COST_STUDIES, cost_leads);
}

fn winner_rows(contests: [&str; 2], count: u64, leads: fn(Cohort) -> [Option<Lead>; 2]) {
    let claims = |tools: &[Tool], variants: usize, best: Option<&str>| {
        let claim = |lead: Option<Lead>| match lead.filter(Lead::is_clear) {
            None => Claim::Nothing,
            Some(lead) if Some(lead.leader.as_str()) == best => Claim::Right,
            Some(_) => Claim::Wrong,
        };
        let both = studies(count, tools, variants, |cohort| leads(cohort).map(claim));
        [0, 1].map(|contest| both.iter().map(|study| study[contest]).collect::<Vec<_>>())
    };

    let columns = SIZES.map(|variants| {
        let of_equals = EQUALS.map(|tools| claims(tools, variants, None));
        let of_unequal = claims(UNEQUAL, variants, Some("0"));
        [0, 1].map(|contest| {
            let all = of_equals.iter().chain([&of_unequal]);
            let worst = all.map(|set| wrong(&set[contest])).fold(0.0, f64::max);
            format!("{worst:.1} ({:.0})", answered(&of_unequal[contest]))
        })
    });
    for (contest, name) in contests.into_iter().enumerate() {
        let cells = columns.each_ref().map(|cells| cells[contest].as_str());
        println!("| {name} | {} |", cells.join(" | "));
    }
}

fn discrimination_leads(cohort: Cohort) -> [Option<Lead>; 2] {
    let found = discrimination::run(&cohort, None);
    let tools = cohort.classifiers.iter();
    let mut by_auc = tools.map(|tool| found.auc_lead_of(&tool.name));
    [found.strict_mcc_lead.clone(), by_auc.find(Lead::is_clear)]
}

fn matching_leads(cohort: Cohort) -> [Option<Lead>; 2] {
    const TARGETS: [f64; 2] = [0.9, 0.8];

    let settings = MatchingSettings {
        sensitivity: TARGETS.into(),
        reference: Vec::new(),
    };
    let matches = matching::run(&[cohort], &settings, SEED);
    TARGETS.map(|target| {
        let at_target = matches.iter().filter(|it| it.target == target.to_string());
        at_target.filter_map(|matched| matched.lead.clone()).next()
    })
}

fn cost_leads(cohort: Cohort) -> [Option<Lead>; 2] {
    let settings = CostSettings {
        scenario: vec![Scenario {
            name: "even".into(),
            prevalence: 0.5,
            false_negative: 1.0,
            false_positive: 1.0,
            no_call: 1.0,
        }],
        ..CostSettings::default()
    };
    let space = cost::run(&cohort, &counts_alone(&cohort), &settings, SEED);

    let shares = space.first(space.leading_model);
    let by_share = shares.and_then(|partition| partition.lead.clone());
    [by_share, space.scenarios[0].lead.clone()]
}

/// All that costs need of a benchmark. Its intervals would take most of the time.
fn counts_alone(cohort: &Cohort) -> Benchmark {
    let classifiers = cohort.classifiers.iter().map(|classifier| Performance {
        classifier: classifier.name.clone(),
        counts: cohort.confusion(classifier, cohort.whole()),
        metrics: Default::default(),
    });
    Benchmark {
        dataset: cohort.name.clone(),
        strata: vec![StratumPerformance {
            stratum: WHOLE.into(),
            classifiers: classifiers.collect(),
        }],
    }
}
