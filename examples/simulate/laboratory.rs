//! The imagined laboratory: the gene that it has a rule for, and the ACMG codes that it applied.

use predval::stats::resample::below;
use rand_chacha::ChaCha8Rng;

use crate::variant::{CLINPRED, REVEL, Variant, normal, side};

/// SIM001, which has a rule of its own in `config.toml`.
const PANEL_GENE: usize = 0;

/// Codes other than PP3 and BP4, with their points.
type Bundle = (&'static str, i8);

/// Each gives a class with no help from a predictor.
const DECISIVE: [Bundle; 11] = [
    ("PS2 PM2_Supporting PP2", 6),
    ("PS2 PS4_Moderate PM2_Supporting", 7),
    ("PS3 PM1 PM2_Supporting PP4", 8),
    ("PS2 PS3 PM2_Supporting", 9),
    ("PS2 PS3 PM1 PM2_Supporting", 11),
    ("PS2_VeryStrong PS4 PM2_Supporting", 13),
    ("BP2 BP5", -2),
    ("BS2", -4),
    ("BS1 BP5", -5),
    ("BS1 BS2", -8),
    ("BS1 BS2 BP5", -9),
];

/// Each leaves a variant uncertain, unless PP3 or BP4 decides.
const INDECISIVE: [Bundle; 5] = [
    ("PM2_Supporting", 1),
    ("PM2_Supporting PP2", 2),
    ("PM1 PM2_Supporting", 3),
    ("PM1 PM2_Supporting PP4", 4),
    ("PM2_Supporting PM3 PM5", 5),
];

/// Moves `count` of the variants on one `side` into the panel's gene. They tend to be those with a
/// high REVEL score, whatever their class, which is why that gene needs a stricter rule.
pub fn fill_panel_gene(rng: &mut ChaCha8Rng, variants: &mut [Variant], side: i8, count: usize) {
    let candidates = variants.iter_mut().filter(|variant| variant.side() == side);
    let mut ranked: Vec<(f64, &mut Variant)> = candidates
        .map(|variant| (variant.scores[REVEL] + 0.5 * normal(rng), variant))
        .collect();

    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, variant) in ranked.into_iter().take(count) {
        variant.gene = PANEL_GENE;
    }
}

/// Gives a classified variant codes that reach its class, with its PP3 or BP4 and without.
pub fn justify(rng: &mut ChaCha8Rng, variant: &mut Variant) {
    let points = policy_points(variant);
    let fits = |(_, other): &&Bundle| {
        class_of(other + points) == variant.classification
            && side(class_of(*other)) == variant.side()
    };

    let fitting: Vec<&Bundle> = DECISIVE.iter().filter(fits).collect();
    variant.codes = with_prediction(fitting[below(rng, fitting.len())].0, points);
}

/// Gives a variant weak codes, and whichever class they reach with its PP3 or BP4.
pub fn classify(rng: &mut ChaCha8Rng, variant: &mut Variant) {
    let points = policy_points(variant);
    let (codes, other) = INDECISIVE[below(rng, INDECISIVE.len())];

    variant.classification = class_of(other + points);
    variant.codes = with_prediction(codes, points);
}

/// The policy in use in `config.toml`, written out again so that predval has no part in its data.
fn policy_points(variant: &Variant) -> i8 {
    let (revel, clinpred) = (variant.scores[REVEL], variant.scores[CLINPRED]);
    if variant.gene == PANEL_GENE {
        return i8::from(revel >= 0.75 && clinpred >= 0.5) - i8::from(revel <= 0.4);
    }

    let passed = |tests: [bool; 2]| tests.map(i8::from).iter().sum::<i8>();
    passed([revel >= 0.644, revel >= 0.773]) - passed([revel <= 0.29, revel <= 0.183])
}

fn with_prediction(codes: &str, points: i8) -> String {
    let prediction = match points {
        2 => " PP3_Moderate",
        1 => " PP3",
        -1 => " BP4",
        -2 => " BP4_Moderate",
        _ => "",
    };
    format!("{codes}{prediction}")
}

/// By the points of Tavtigian et al. 2020.
fn class_of(points: i8) -> &'static str {
    match points {
        10.. => "Pathogenic",
        6..=9 => "Likely pathogenic",
        0..=5 => "Uncertain significance",
        -6..=-1 => "Likely benign",
        _ => "Benign",
    }
}
