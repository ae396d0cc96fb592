//! How often each kind of interval holds the truth.

use std::f64::consts::SQRT_2;

use predval::model::results::{CostModel, CostSpace, Share};
use predval::model::settings::{
    BenchmarkSettings, CostSettings, PublishedFigures, PublishedPredictor,
};
use predval::model::{ByClass, Class};
use predval::stats::auc::{Auc, PairedAuc};
use predval::stats::clustered::FEWEST_CLUSTERS;
use predval::stats::correlation::{mcc_interval, of_cells};
use predval::stats::paired::Pairs;
use predval::stats::proportion::{Proportion, ratio, unpaired_difference};
use predval::stats::ranked::Ranked;
use predval::stats::{Bounded, Interval, bisect};
use predval::study::analysis::{benchmark, cost};
use predval::study::cohort::Classifier;
use rand_chacha::ChaCha8Rng;

use crate::simulation::{
    SEED, classes, cohort, happens, normal, normal_share_below, percent, trials, uniform,
};

const TRIALS: u64 = 10_000;
/// Fewer, as each study resamples its variants.
const COST_TRIALS: u64 = 2000;
/// The variants in each class, for each column.
const CLASS_SIZES: [usize; 4] = [10, 20, 50, 500];

/// The sensitivity and specificity of three classifiers that trade one for the other.
const HIT_RATES: [ByClass<f64>; 3] = [
    ByClass {
        pathogenic: 0.88,
        benign: 0.85,
    },
    ByClass {
        pathogenic: 0.96,
        benign: 0.6,
    },
    ByClass {
        pathogenic: 0.7,
        benign: 0.95,
    },
];

/// Prints the table, in Markdown.
pub fn print() {
    println!("| Interval, and the truth | 20 variants | 40 | 100 | 1,000 |");
    println!("|---|---|---|---|---|");

    rows_of_calls();
    rows_of_scores();
    rows_of_differences();
    row_of_cost();
}

fn rows_of_calls() {
    for rate in [0.7, 0.9] {
        let name = format!("Wilson: sensitivity {rate}");
        row(&name, rate, TRIALS, |rng, size| {
            hits(rng, size, rate).wilson()
        });
    }

    let name = "Koopman: LR+ 9; also predictive values and bands";
    row(name, 9.0, TRIALS, |rng, size| {
        Some(ratio(hits(rng, size, 0.9), hits(rng, size, 0.1))?.interval)
    });

    let mcc = of_cells(0.9, 1.0, 0.8, 1.0).unwrap_or_default();
    row("MCC 0.70", mcc, TRIALS, |rng, size| {
        mcc_interval(hits(rng, size, 0.9), hits(rng, size, 0.8), SEED)
    });
}

fn rows_of_scores() {
    for area in [0.8, 0.95] {
        let name = format!("DeLong, logit scale: AUC {area}");
        row(&name, area, TRIALS, |rng, size| {
            Some(auc(rng, size, area)?.interval)
        });
    }

    let name = "Obuchowski: AUC 0.8, 5 like variants a gene";
    row(name, 0.8, TRIALS, |rng, size| clustered_auc(rng, size, 0.8));
}

fn rows_of_differences() {
    let name = "Paired DeLong: AUC 0.9 − 0.85";
    row(name, 0.05, TRIALS, |rng, size| {
        let shared = noise(rng, 2 * size);
        PairedAuc::of(&scores(rng, 0.9, &shared), &scores(rng, 0.85, &shared))?.interval
    });

    let name = "Tango: 3% of calls gained, 6% lost";
    row(name, -0.03, TRIALS, |rng, size| {
        let draws = (0..size).map(|_| uniform(rng));
        let pairs = Pairs::count(draws.map(|draw| (draw > 0.03, draw < 0.94)));
        Some(pairs.difference()?.interval)
    });

    let name = "Two datasets: sensitivity 0.9 − 0.7";
    row(name, 0.2, TRIALS, |rng, size| {
        let first = sensitivity(rng, size, 0.9)?;
        Some(unpaired_difference(first, sensitivity(rng, size, 0.7)?))
    });

    let name = "Two datasets: AUC 0.9 − 0.8";
    row(name, 0.1, TRIALS, |rng, size| {
        let first = auc(rng, size, 0.9)?;
        Some(unpaired_difference(first, auc(rng, size, 0.8)?))
    });
}

/// For the share of the first of the three classifiers.
fn row_of_cost() {
    let predictors = HIT_RATES.map(|rates| PublishedPredictor {
        name: String::new(),
        sensitivity: rates.pathogenic,
        specificity: rates.benign,
        coverage: 1.0,
        auc: None,
        mcc: None,
    });
    let true_space = cost::of_published(&PublishedFigures {
        predictors: predictors.into(),
        prevalence: vec![0.5],
    });
    let truth = first_share(&true_space)
        .and_then(|share| share.share)
        .unwrap_or_default();

    let name = format!("Cost share {truth:.2}, of three classifiers");
    row(&name, truth, COST_TRIALS, cost_share);
}

/// `study` gives an interval, if it can, from so many variants in each class.
fn row(
    name: &str,
    truth: f64,
    count: u64,
    study: impl Fn(&mut ChaCha8Rng, usize) -> Option<Interval> + Sync,
) {
    let cells = CLASS_SIZES.map(|size| cell(&trials(count, |rng| study(rng, size)), truth));
    println!("| {name} | {} |", cells.join(" | "));
}

/// The percentage of intervals that hold the truth and, in brackets, that lie wholly above it.
fn cell(studies: &[Option<Interval>], truth: f64) -> String {
    let intervals = || studies.iter().flatten();
    let given = intervals().count();
    if given == 0 {
        return "none given".into();
    }

    let holding = intervals().filter(|interval| (interval.lower..=interval.upper).contains(&truth));
    let flattering = intervals().filter(|interval| interval.lower > truth);
    let held = percent(holding.count(), given);
    let flattered = percent(flattering.count(), given);

    let withheld = 100.0 - percent(given, studies.len());
    if withheld >= 1.0 {
        format!("{held:.1} ({flattered:.1}); none in {withheld:.0}%")
    } else {
        format!("{held:.1} ({flattered:.1})")
    }
}

fn hits(rng: &mut ChaCha8Rng, total: usize, chance: f64) -> Proportion {
    Proportion::new((0..total).filter(|_| happens(rng, chance)).count(), total)
}

fn sensitivity(rng: &mut ChaCha8Rng, class_size: usize, rate: f64) -> Option<Bounded> {
    let caught = hits(rng, class_size, rate);
    Some(Bounded {
        value: caught.value()?,
        interval: caught.wilson()?,
    })
}

fn noise(rng: &mut ChaCha8Rng, count: usize) -> Vec<f64> {
    (0..count).map(|_| normal(rng)).collect()
}

/// Normal scores with this AUC. Half their variance comes from `shared`, one value a variant.
fn scores(rng: &mut ChaCha8Rng, area: f64, shared: &[f64]) -> Ranked {
    let class_size = shared.len() / 2;
    let means = ByClass {
        pathogenic: SQRT_2 * bisect(0.0, 9.0, |z| normal_share_below(z) > area),
        benign: 0.0,
    };

    let scores: Vec<f64> = classes(class_size)
        .zip(shared)
        .map(|(class, shared)| (shared + normal(rng)) / SQRT_2 + means[class])
        .collect();
    Ranked::new(&scores, class_size)
}

fn auc(rng: &mut ChaCha8Rng, class_size: usize, area: f64) -> Option<Bounded> {
    let shared = noise(rng, 2 * class_size);
    let auc = Auc::of(&scores(rng, area, &shared))?;
    Some(Bounded {
        value: auc.area,
        interval: auc.interval()?,
    })
}

/// The variants of a gene share half their variance.
fn clustered_auc(rng: &mut ChaCha8Rng, class_size: usize, area: f64) -> Option<Interval> {
    const VARIANTS_IN_GENE: usize = 5;

    let variants = 2 * class_size;
    if variants / VARIANTS_IN_GENE < FEWEST_CLUSTERS {
        return None;
    }

    let genes: Vec<u32> = (0..variants)
        .map(|variant| (variant / VARIANTS_IN_GENE) as u32)
        .collect();
    let gene_effects = noise(rng, class_size);
    let shared: Vec<f64> = genes
        .iter()
        .map(|gene| gene_effects[*gene as usize])
        .collect();
    Auc::clustered(&scores(rng, area, &shared), &genes)?.interval()
}

fn cost_share(rng: &mut ChaCha8Rng, class_size: usize) -> Option<Interval> {
    let classifiers = HIT_RATES.map(|rates| classifier(rng, class_size, rates));
    let cohort = cohort(class_size, classifiers.into());

    let measured = benchmark::run(&cohort, &BenchmarkSettings::default(), SEED);
    let space = cost::run(&cohort, &measured, &CostSettings::default(), SEED);
    first_share(&space)?.interval
}

fn classifier(rng: &mut ChaCha8Rng, class_size: usize, hit_rates: ByClass<f64>) -> Classifier {
    let calls = classes(class_size)
        .map(|class| {
            if happens(rng, hit_rates[class]) {
                class
            } else {
                class.other()
            }
        })
        .map(Class::right_call);

    Classifier {
        name: String::new(),
        calls: calls.collect(),
        scores: None,
        awards: None,
    }
}

fn first_share(space: &CostSpace) -> Option<&Share> {
    space.first(CostModel::Misc)?.shares.first()
}
