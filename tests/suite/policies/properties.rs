//! What holds of any policy, on seeded random studies.

use predval::stats::resample::{below, shuffle, stream};
use rand_chacha::ChaCha8Rng;

use super::*;

const STUDIES: u64 = 4;
const GENES: usize = 6;

/// A tenth of the scores are missing, and a tenth lie on the edge of one of REVEL's bands.
fn random_rows(rng: &mut ChaCha8Rng) -> String {
    const EDGES: [&str; 7] = ["0.003", "0.016", "0.183", "0.29", "0.644", "0.773", "0.932"];

    let mut rows = String::new();
    for residue in 2..300 {
        let [r, s] = [0; 2].map(|_| match below(rng, 10) {
            0 => String::new(),
            1 => EDGES[below(rng, EDGES.len())].into(),
            _ => format!("0.{:03}", below(rng, 1000)),
        });
        let (gene, class) = (below(rng, GENES + 1), ["P", "B"][below(rng, 2)]);
        rows += &format!("G{gene},A{residue}V,{class},{r},{s},\n");
    }
    rows
}

#[test]
fn a_policy_of_one_predictors_bands_is_that_predictors_points() {
    for seed in 0..STUDIES {
        let lab = with_rules("{ bands = 'R' }", &random_rows(&mut stream(seed, 0)));
        lab.write(
            "config.toml",
            lab.text("config.toml") + "[calibration]\nprior = 0.1\n",
        );
        lab.run().exits(0);

        let variants = lab.table("variants");
        assert_eq!(lines(&variants, "SOP_points"), lines(&variants, "R_points"));

        let (own, of_predictor): (Vec<Row>, Vec<Row>) = lab
            .table("bands")
            .into_iter()
            .partition(|row| row["predictor"] == "SOP");
        let columns = "points pathogenic benign lr lower upper verdict target";
        assert_eq!(lines(&own, columns), lines(&of_predictor, columns));
    }
}

/// One gene's rules, whose own order matters: some of its residues, and then the rest.
fn random_rules(gene: usize, rng: &mut ChaCha8Rng) -> String {
    let [first, high, low] = [1 + below(rng, 150), 50 + below(rng, 50), below(rng, 60)];
    format!(
        "{{ genes = ['G{gene}'], residues = ['{first}-{}'], bands = 'R', strongest = {} }},
         {{ genes = ['G{gene}'], evidence = [{{ points = 2, any = {{ R = '>= 0.{high}', S = '< 0.1' }} }},
                                             {{ points = -1, all = {{ R = '<= 0.{low:02}' }} }}] }},",
        first + 100,
        1 + below(rng, 4),
    )
}

#[test]
fn the_order_of_rules_for_different_genes_makes_no_difference() {
    for seed in 0..STUDIES {
        let rng = &mut stream(seed, 1);
        let rows = random_rows(rng);
        let mut by_gene: Vec<String> = (0..GENES).map(|gene| random_rules(gene, rng)).collect();

        let results = |by_gene: &[String]| {
            let lab = with_rules(&(by_gene.concat() + "{ bands = 'R' }"), &rows);
            lab.run().exits(0);
            let points = lines(&lab.table("variants"), "variant SOP_points SOP_call");
            (points, lab.table("metrics"), lab.table("wrong_direction"))
        };
        let in_order = results(&by_gene);
        shuffle(rng, &mut by_gene);
        assert_eq!(results(&by_gene), in_order);
    }
}
