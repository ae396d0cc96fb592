//! Variants as the text of CSV files.

use predval::stats::resample::{below, shuffle};
use rand_chacha::ChaCha8Rng;

use crate::variant::{REVEL, Variant, logit, normal, to_score};

const SITE: &str = "chrom,pos,ref,alt";

/// Whose file a table is, which decides its columns.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// A public database's.
    Public,
    /// The laboratory's, with its cohorts, IDs and codes.
    Laboratory,
}

/// With their classes and scores, in no order.
pub fn table(rng: &mut ChaCha8Rng, mut variants: Vec<Variant>, origin: Origin) -> String {
    shuffle(rng, &mut variants);
    let own = |cells: String| match origin {
        Origin::Laboratory => cells,
        Origin::Public => String::new(),
    };

    let header = format!(
        "{SITE},gene,{}consequence,classification,SIFT,PolyPhen2,REVEL,GAVIN,ClinPred{}",
        own("source,".into()),
        own(",lab_id,acmg_codes".into())
    );
    let rows = variants.iter().map(|variant| {
        let [sift, polyphen, revel, clinpred] = variant.scores;
        let gavin = if variant.gavin {
            "Pathogenic"
        } else {
            "Benign"
        };
        format!(
            "{},SIM{:03},{}{},{},{sift:.3},{polyphen:.3},{revel:.3},{gavin},{clinpred:.3}{}",
            site(variant),
            variant.gene + 1,
            own(format!("{},", variant.source)),
            variant.consequence,
            variant.classification,
            own(format!(",EGL-{:05},{}", variant.number, variant.codes))
        )
    });
    lines(header, rows)
}

/// Their names alone.
pub fn list(variants: &[Variant]) -> String {
    lines(SITE.into(), variants.iter().map(site))
}

/// An imagined update of REVEL, which drops a few variants. It tells the classes of the `known`
/// ones apart a little better, and moves the `others` by chance alone.
pub fn next_release(rng: &mut ChaCha8Rng, known: &[Variant], others: &[Variant]) -> String {
    let known = known.iter().map(|it| (it, 0.1 * f64::from(it.side())));
    let others = others.iter().map(|it| (it, 0.0));

    let rows = known.chain(others).map(|(variant, insight)| {
        let before = logit(variant.scores[REVEL].clamp(0.001, 0.999));
        let score = to_score(before + insight + 0.22 * normal(rng));
        match below(rng, 700) {
            0 => format!("{},.", site(variant)),
            _ => format!("{},{score:.3}", site(variant)),
        }
    });
    lines(format!("{SITE},REVEL_next"), rows)
}

fn site(Variant { gene, number, .. }: &Variant) -> String {
    const ALLELES: [&str; 6] = ["A,G", "C,T", "G,A", "T,C", "G,C", "C,A"];

    let position = 1_000_000 + 200_000 * (gene / 22) + 7 * number;
    let alleles = ALLELES[number % ALLELES.len()];
    format!("{},{position},{alleles}", 1 + gene % 22)
}

fn lines(header: String, rows: impl Iterator<Item = String>) -> String {
    rows.fold(header + "\n", |text, row| text + &row + "\n")
}
