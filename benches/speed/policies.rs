//! Simulated inputs for a policy of many rules.

use std::fmt::Write;
use std::path::Path;
use std::{fs, io};

use predval::stats::resample::{below, stream};
use rand_distr::{Distribution, StandardNormal};

const GENES: usize = 400;
const RULES: usize = 150;
const PREDICTORS: [&str; 3] = ["P1", "P2", "P3"];

/// Writes `variants.csv`, named by gene and protein change, with `without.toml` and `with.toml`.
pub fn write(folder: &Path, variants: usize) -> io::Result<()> {
    let mut config = "[[dataset]]\nname = 'simulated'\nsimulated = true\npath = 'variants.csv'\n\
                      variant = { gene = 'gene', p = 'p' }\nlabel = 'class'\ngene = 'gene'\n"
        .to_owned();
    for name in PREDICTORS {
        let _ = writeln!(
            config,
            "[[predictor]]\nname = '{name}'\ncolumn = '{name}'\npreset = 'revel'"
        );
    }

    fs::create_dir_all(folder)?;
    fs::write(folder.join("variants.csv"), table(variants))?;
    fs::write(folder.join("without.toml"), &config)?;
    fs::write(folder.join("with.toml"), config + &policy())
}

fn table(variants: usize) -> String {
    let mut rng = stream(6, 0);
    let mut table = format!("gene,p,class,{}", PREDICTORS.join(","));

    for variant in 0..variants {
        let (class, lead) = [("P", 1.0), ("B", -1.0)][below(&mut rng, 2)];
        let (gene, residue) = (variant % GENES, 2 + variant / GENES);
        let _ = write!(table, "\nG{gene},A{residue}V,{class}");

        for _ in PREDICTORS {
            let noise: f64 = StandardNormal.sample(&mut rng);
            let _ = write!(table, ",{:.3}", 1.0 / (1.0 + (-1.4 * (lead + noise)).exp()));
        }
    }
    table
}

/// Two genes to a rule, with ranges in every other one, and bands for all the rest.
fn policy() -> String {
    let mut policy = "[[policy]]\nname = 'Rules'\n".to_owned();
    for rule in 0..RULES - 1 {
        let residues = ["", "residues = ['2-400', '900-1500']"][rule % 2];
        let _ = writeln!(
            policy,
            "[[policy.rule]]\ngenes = ['G{rule}', 'G{}']\n{residues}\nevidence = [\n\
             {{ points = 2, all = {{ P1 = '>= 0.9', P2 = '>= 0.8' }} }},\n\
             {{ points = 1, any = {{ P1 = '>= 0.7', P3 = '>= 0.9' }} }},\n\
             {{ points = -1, all = {{ P1 = '<= 0.3', P3 = '<= 0.5' }} }},\n]",
            rule + RULES
        );
    }
    policy + "[[policy.rule]]\nbands = 'P1'\nstrongest = 2\n"
}
