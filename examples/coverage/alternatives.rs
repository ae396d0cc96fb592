//! How often "Should we change?" claims a difference: wrongly, and where there is one.

use predval::model::ByClass;
use predval::model::results::{Answer, CandidateResult};
use predval::study::analysis::alternatives::candidates::{self, JointCounts};
use predval::study::analysis::alternatives::rivals;
use predval::study::cohort::{Classifier, Cohort};

use crate::findings::tools::{ScoreShape, Tool, draw_study};
use crate::simulation::{SEED, percent, trials};

const SIZES: [usize; 5] = [100, 200, 500, 1000, 5000];
const STUDIES: u64 = 1000;

const USUAL: Tool = Tool::GOOD.alike(0.5);
/// With an AUC of 0.95.
const BETTER: Tool = USUAL.gap(2.33);

/// Each simulated policy gives these points from these scores outwards.
const BANDS: [(i8, f64); 4] = [(2, 0.8), (1, 0.65), (-2, 0.2), (-1, 0.35)];

/// Prints the table, in Markdown.
pub fn print() {
    println!("| Alternatives, and the truth | 100 variants | 200 | 500 | 1,000 | 5,000 |");
    println!("|---|---|---|---|---|---|");
    row("One policy on an equal tool", &[USUAL; 2], of_policies);
    row("Five policies on equal tools", &[USUAL; 6], of_policies);
    row("One policy on a better tool", &[USUAL, BETTER], of_policies);
    row("One equal predictor", &[USUAL; 2], of_predictors);
    row("Five equal predictors", &[USUAL; 6], of_predictors);
    let piled = [USUAL, USUAL.shaped(ScoreShape::BothEnds)];
    row("One equal, piled at both ends", &piled, of_predictors);
    row("One better predictor", &[USUAL, BETTER], of_predictors);
}

/// Each cell is the percentage of studies in which any alternative is said to differ.
fn row(name: &str, tools: &[Tool], answers: fn(&Cohort) -> Vec<Answer>) {
    let is_claim = |answer: &Answer| !matches!(answer, Answer::NoClearDifference | Answer::TooFew);

    let cells = SIZES.map(|variants| {
        let claims = trials(STUDIES, |rng| {
            answers(&draw_study(tools, variants, rng))
                .iter()
                .any(is_claim)
        });
        let claimed = claims.iter().filter(|claim| **claim).count();
        format!("{:.1}", percent(claimed, claims.len()))
    });
    println!("| {name} | {} |", cells.join(" | "));
}

fn of_predictors(cohort: &Cohort) -> Vec<Answer> {
    let results = rivals::against(&cohort.classifiers[0], cohort, SEED);
    results.iter().map(|result| result.answer).collect()
}

fn of_policies(cohort: &Cohort) -> Vec<Answer> {
    let in_use = &cohort.classifiers[0];
    let against_it = |candidate: &Classifier| {
        let mut joint = JointCounts::new();
        for variant in 0..cohort.sizes.total() {
            let pair = (points(in_use, variant), points(candidate, variant));
            joint.entry(pair).or_default()[cohort.class(variant)] += 1;
        }

        CandidateResult {
            dataset: cohort.name.clone(),
            in_use: in_use.name.clone(),
            candidate: candidate.name.clone(),
            differing: ByClass::default(),
            contrasts: candidates::contrasts(&joint, &BANDS.map(|(points, _)| points)),
            answer: Answer::NoClearDifference,
        }
    };

    let mut results: Vec<CandidateResult> =
        cohort.classifiers[1..].iter().map(against_it).collect();
    candidates::judge(&mut results);
    results.iter().map(|result| result.answer).collect()
}

fn points(tool: &Classifier, variant: usize) -> i8 {
    let ranked = &tool.scores.as_ref().expect("each tool has scores").ranked;
    let score = ranked.levels[ranked.ranks[variant] as usize];

    let reaches = |(points, limit): &(i8, f64)| {
        if *points > 0 {
            score >= *limit
        } else {
            score <= *limit
        }
    };
    BANDS
        .into_iter()
        .find(reaches)
        .map_or(0, |(points, _)| points)
}
