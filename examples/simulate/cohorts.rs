//! Variants with scores: those that give the paper's counts, and others.

use predval::stats::resample::{below, shuffle};
use predval::stats::{bisect, normal_p};
use rand_chacha::ChaCha8Rng;

use crate::design::{CLINICAL, Design, Tool};
use crate::variant::{Variant, normal, score};

const CLASSIFICATIONS: [[&str; 2]; 2] = [
    ["Pathogenic", "Likely pathogenic"],
    ["Benign", "Likely benign"],
];
const GAVIN: usize = 4;

/// Makes variants, each with a number of its own.
pub struct Simulation {
    /// Of all that is drawn.
    pub rng: ChaCha8Rng,
    /// The variants made so far.
    pub made: usize,
}

impl Simulation {
    /// The pathogenic and then the benign variants of one of the paper's datasets.
    pub fn dataset(&mut self, design: &Design) -> Vec<Variant> {
        [0, 1].map(|class| self.class(design, class)).concat()
    }

    /// Variants outside the paper's counts, with scores centred on `lean`.
    pub fn others(
        &mut self,
        count: usize,
        classification: &'static str,
        lean: f64,
    ) -> Vec<Variant> {
        let one = |_: usize| {
            let gene = below(&mut self.rng, CLINICAL.genes);
            let shared = lean + 0.9 * normal(&mut self.rng);
            Variant {
                scores: [0, 1, 2, 3].map(|tool| score(tool, shared + 0.6 * normal(&mut self.rng))),
                gavin: shared > -0.3,
                ..self.variant(gene, "Diagnostic", classification)
            }
        };
        (0..count).map(one).collect()
    }

    fn variant(&mut self, gene: usize, source: &'static str, class: &'static str) -> Variant {
        self.made += 1;
        Variant {
            number: self.made,
            gene,
            source,
            consequence: "missense_variant",
            classification: class,
            ..Variant::default()
        }
    }

    fn class(&mut self, design: &Design, class: usize) -> Vec<Variant> {
        let mut variants = Vec::new();
        for (source, counts) in design.sources {
            for _ in 0..counts[class] {
                let gene = self.gene(design, class);
                let classification = CLASSIFICATIONS[class][below(&mut self.rng, 2)];
                variants.push(self.variant(gene, source, classification));
            }
        }

        let rng = &mut self.rng;
        let gene_ease: Vec<f64> = (0..design.genes).map(|_| 0.5 * normal(rng)).collect();
        let ease: Vec<f64> = (variants.iter())
            .map(|variant| gene_ease[variant.gene] + normal(rng))
            .collect();
        let right = self.outcomes(design, class, &ease);

        for (index, tool) in design.tools[..GAVIN].iter().enumerate() {
            let mut order = self.by_ease(&ease);
            order.sort_by_key(|variant| !right[index][*variant]);
            for (place, variant) in order.into_iter().enumerate() {
                let hidden = hidden_score(tool, class, place, design.size(class));
                variants[variant].scores[index] = score(index, hidden);
            }
        }
        for (variant, is_right) in variants.iter_mut().zip(&right[GAVIN]) {
            variant.gavin = *is_right == (class == 0);
        }
        variants
    }

    /// The classes favour opposite ends of the list of genes, so the gene alone says a little.
    fn gene(&mut self, design: &Design, class: usize) -> usize {
        let [first, second, choice] = [0; 3].map(|_| below(&mut self.rng, design.genes));
        match (choice % 3, class) {
            (0, _) => first,
            (_, 0) => first.min(second),
            _ => first.max(second),
        }
    }

    /// Variants from easiest to hardest, as one tool sees them.
    fn by_ease(&mut self, ease: &[f64]) -> Vec<usize> {
        let seen = ease.iter().map(|ease| ease + 0.8 * normal(&mut self.rng));
        let mut order: Vec<(usize, f64)> = seen.enumerate().collect();
        order.sort_by(|a, b| b.1.total_cmp(&a.1));
        order.into_iter().map(|entry| entry.0).collect()
    }

    /// For each tool, whether it is right about each variant of a class.
    fn outcomes(&mut self, design: &Design, class: usize, ease: &[f64]) -> Vec<Vec<bool>> {
        let mut right = vec![vec![false; ease.len()]; design.tools.len()];
        for (pair, both) in design.both_right.iter().map(|both| both[class]).enumerate() {
            let (first, second, mut order) = (2 * pair, 2 * pair + 1, self.by_ease(ease));
            let [only_first, only_second] =
                [first, second].map(|tool| design.tools[tool].right[class] - both);
            let either = both + only_first + only_second;

            shuffle(&mut self.rng, &mut order[both..either]);
            for (place, variant) in order.into_iter().enumerate().take(either) {
                right[first][variant] = place < both + only_first;
                right[second][variant] = place < both || place >= both + only_first;
            }
        }

        let easiest = self.by_ease(ease).into_iter();
        for variant in easiest.take(design.tools[GAVIN].right[class]) {
            right[GAVIN][variant] = true;
        }
        right
    }
}

/// How far beyond the threshold the variant at a place in the order of ease lies: evenly spaced
/// normal quantiles, shifted so that exactly the right number get the right call.
fn hidden_score(tool: &Tool, class: usize, place: usize, size: usize) -> f64 {
    /// Only false alarms within this distance of the threshold are crowded.
    const NEAR: f64 = 0.3;

    let quantile = |place: f64| normal_quantile(place / size as f64);
    let lead = quantile(tool.right[class] as f64) - quantile(place as f64 + 0.5);
    match class {
        0 => tool.spread * lead,
        _ if (0.0..NEAR).contains(&-lead) => NEAR * libm::pow(-lead / NEAR, tool.crowding),
        _ => -lead,
    }
}

fn normal_quantile(p: f64) -> f64 {
    let share_below = |z: f64| match normal_p(z) / 2.0 {
        tail if z < 0.0 => tail,
        tail => 1.0 - tail,
    };
    bisect(-9.0, 9.0, |z| share_below(z) >= p)
}
