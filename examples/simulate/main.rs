//! Writes the example's simulated data: `cargo run --release --example simulate`.
//!
//! No variant, gene, score or code here is real. The calls are arranged to give the counts in
//! table 1 of Gunning et al. 2021, and the scores to give AUCs near those in its text.

mod cohorts;
mod design;
mod files;
mod laboratory;
mod variant;

use std::path::PathBuf;

use predval::stats::resample::stream;

use cohorts::Simulation;
use design::{CLINICAL, OPEN};
use files::Origin;
use laboratory::{classify, fill_panel_gene, justify};
use variant::Variant;

const SEED: u64 = 2021;

fn main() -> std::io::Result<()> {
    let folder = std::env::args_os().nth(1);
    let folder = folder.map_or_else(|| PathBuf::from("examples/data"), PathBuf::from);
    let mut simulation = Simulation {
        rng: stream(SEED, 0),
        made: 0,
    };

    let mut training = simulation.others(90, "Pathogenic", 2.0);
    training.extend(simulation.others(60, "Benign", -2.0));
    let open = [simulation.dataset(&OPEN), training.clone()].concat();
    let mut clinical = clinical(&mut simulation);
    let reported = undecided(&mut simulation, 400);

    let rng = &mut simulation.rng;
    let next = files::next_release(rng, &[&open[..], &clinical].concat(), &reported);
    let seen_again: Vec<Variant> = clinical.iter().step_by(80).cloned().collect();
    clinical.extend(seen_again);

    std::fs::create_dir_all(&folder)?;
    for (name, text) in [
        ("open", files::table(rng, open, Origin::Public)),
        ("clinical", files::table(rng, clinical, Origin::Laboratory)),
        ("reported", files::table(rng, reported, Origin::Laboratory)),
        ("training-variants", files::list(&training)),
        ("revel-next", next),
    ] {
        std::fs::write(folder.join(format!("{name}.csv")), text)?;
    }
    Ok(())
}

/// The paper's variants, whose labels need no PP3 or BP4, and then some that predval leaves out.
fn clinical(simulation: &mut Simulation) -> Vec<Variant> {
    let mut variants = simulation.dataset(&CLINICAL);
    fill_panel_gene(&mut simulation.rng, &mut variants, 1, 110);
    fill_panel_gene(&mut simulation.rng, &mut variants, -1, 70);

    let splicing = simulation.others(14, "Pathogenic", -0.5).into_iter();
    variants.extend(splicing.map(|variant| Variant {
        consequence: "splice_region_variant",
        ..variant
    }));
    for variant in &mut variants {
        justify(&mut simulation.rng, variant);
    }

    variants.extend(undecided(simulation, 60));
    variants
}

/// Variants that are uncertain, or that only PP3 or BP4 classifies.
fn undecided(simulation: &mut Simulation, count: usize) -> Vec<Variant> {
    let mut variants = simulation.others(count, "Uncertain significance", 0.6);
    fill_panel_gene(&mut simulation.rng, &mut variants, 0, count / 10);
    for variant in &mut variants {
        classify(&mut simulation.rng, variant);
    }
    variants
}
