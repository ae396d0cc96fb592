//! The laboratory's own PP3/BP4 rule.

mod alternatives;
mod bad_input;
mod genes;
mod properties;
mod verdicts;

use crate::lab::*;

const STUDY: &str = "
[[dataset]]
name = 'd'
path = 'data.csv'
label = 'class'
variant = { gene = 'gene', p = 'p' }
gene = 'gene'
[[predictor]]
name = 'R'
column = 'r'
preset = 'revel'
";
const LOW_IS_DAMAGING: &str = "[[predictor]]
name = 'S'
column = 's'
pathogenic = '<= 0.05'
";
const OF_WORDS: &str = "[[predictor]]
name = 'W'
column = 'w'
pathogenic = ['Damaging']
no_call = ['Unsure']
benign = ['Tolerated']
";

const HEADER: &str = "gene,p,class,r,s,w\n";

/// A study of R, and of S and W if some row has a value for them.
fn study_of(rows: &str, more: &str) -> Lab {
    let mut config = STUDY.to_owned();
    for (column, predictor) in [(4, LOW_IS_DAMAGING), (5, OF_WORDS)] {
        if rows
            .lines()
            .any(|row| row.split(',').nth(column) != Some(""))
        {
            config += predictor;
        }
    }
    Lab::with(&(config + more), format!("{HEADER}{rows}"))
}

/// A study of `rows` with a policy "SOP" that has these rules.
fn with_rules(rules: &str, rows: &str) -> Lab {
    study_of(
        rows,
        &format!("[[policy]]\nname = 'SOP'\nrule = [\n{rules}\n]\n"),
    )
}

/// The same, with each variant's whole name in the column "p".
fn by_whole_names(rules: &str, rows: &str) -> Lab {
    let lab = with_rules(rules, rows);
    lab.replace(
        "config.toml",
        "{ gene = 'gene', p = 'p' }",
        "{ name = 'p' }",
    );
    lab
}

fn page_one(lab: &Lab) -> String {
    lab.words("out/report.html")
        .split("Signature and date")
        .next()
        .unwrap()
        .into()
}

/// Each variant's rule and points, in the order of their residues, with "-" for none.
fn awards(lab: &Lab) -> Vec<String> {
    lab.run().exits(0);
    let mut variants = lab.table("variants");
    variants.sort_by_key(|row| {
        let (_, change) = row["variant"].split_once("p.").unwrap();
        change
            .trim_matches(char::is_alphabetic)
            .parse::<u32>()
            .unwrap()
    });

    let shown = |cell: &str| {
        if cell.is_empty() {
            "-".to_owned()
        } else {
            cell.to_owned()
        }
    };
    let award = |row: &Row| format!("{} {}", shown(&row["SOP_rule"]), shown(&row["SOP_points"]));
    variants.iter().map(award).collect()
}

#[test]
fn a_variant_takes_the_first_rule_that_covers_its_gene_and_residue() {
    let lab = with_rules(
        "{ genes = ['AB1'], residues = ['10-20', 30], evidence = [{ points = 4, all = { R = '>= 0.5' } }] },
         { genes = ['ab1', 'CD2'], evidence = [] },
         { genes = 'EF3', bands = 'R', strongest = 2 },",
        "AB1,A9V,P,0.9,,\nAB1,A10V,P,0.9,,\nAb1,A20V,B,0.4,,\nAB1,A21V,B,,,\nAB1,A30V,P,,0.01,\n\
         CD2,A31V,P,0.9,,\nEF3,A32V,P,0.99,,\nEF3,A33V,B,0.001,,\nEF3,A34V,B,0.644,,\nGH4,A35V,B,0.9,,\n",
    );

    assert_eq!(
        awards(&lab),
        [
            "2 0", "1 4", "1 0", "2 0", "1 -", "2 0", "3 2", "3 -2", "3 1", "- -"
        ]
    );
    let metrics = lab.table("metrics");
    let metric = |name| {
        number(
            find(&metrics, &[("classifier", "SOP"), ("metric", name)]),
            "estimate",
        )
    };
    let counts = [
        "tp",
        "fn",
        "tn",
        "fp",
        "no_call_pathogenic",
        "no_call_benign",
        "scored",
    ];
    assert_eq!(counts.map(metric), [2.0, 0.0, 1.0, 1.0, 3.0, 3.0, 0.8]);
    assert_eq!(
        lines(
            &lab.table("policy_rules"),
            "rule pathogenic benign unscored pathogenic_given_pp3"
        ),
        ["1 2 1 1 1", "2 2 1 0 0", "3 1 2 0 1"]
    );
    assert_has(
        &lab.words("out/report.html"),
        &[
            "AB1, residues 10–20 and 30",
            "The rest of ab1 and CD2",
            "No rule of policy SOP covers 1 variant",
        ],
    );
    lab.predval(&["verify", "out"]).exits(0);
}

#[test]
fn the_strongest_entry_counts_and_both_signs_give_nothing() {
    let lab = with_rules(
        "{ evidence = [
           { points = 1, at_least = 2, any = { R = '>= 0.7', S = '<= 0.05', W = ['damaging', 'Unsure'] } },
           { points = 2, all = { R = '> 0.9', S = '< 0.01' } },
           { points = -1, all = { R = '<= 0.8' }, any = { W = 'Tolerated', S = '> 0.5' } },
         ] }",
        "G,A2V,P,0.7,0.05,\nG,A3V,P,0.7,,\nG,A4V,P,,0.01,Unsure\nG,A5V,P,0.9,0.001,\nG,A6V,P,0.95,0.001,\n\
         G,A7V,B,0.8,0.6,\nG,A8V,B,,0.6,Tolerated\nG,A9V,B,0.75,0.01,Tolerated\nG,A10V,B,,,\n",
    );

    assert_eq!(
        awards(&lab),
        [
            "1 1", "1 0", "1 1", "1 1", "1 2", "1 -1", "1 0", "1 0", "1 -"
        ]
    );
    assert_eq!(lines(&lab.table("policy_rules"), "both_signs"), ["1"]);
    assert_has(
        &lab.words("out/report.html"),
        &["hold for 0 pathogenic and 1 benign"],
    );
}

#[test]
fn a_reversed_condition_may_narrow_an_entry() {
    let lab = with_rules(
        "{ evidence = [{ points = 1, all = { R = '>= 0.7', S = '> 0.05' } }] }",
        "G,A2V,P,0.8,0.5,\nG,A3V,B,0.8,0.01,\n",
    );

    assert_eq!(awards(&lab), ["1 1", "1 0"]);
}

const BY_GENE: &str = "{ genes = ['AB1'], evidence = [] }, { bands = 'R' }";

#[test]
fn without_a_gene_column_the_gene_is_that_of_the_name() {
    let lab = with_rules(BY_GENE, "AB1,A2V,P,0.7,,\nCD2,A3V,B,0.7,,\n");
    lab.replace("config.toml", "\ngene = 'gene'", "");

    assert_eq!(awards(&lab), ["1 0", "2 1"]);
}

#[test]
fn of_overlapping_genes_the_name_chooses_and_nothing_else_does() {
    let rules = format!("{{ genes = ['CD2'], bands = 'R' }}, {BY_GENE}");
    let rows = "AB1;CD2,CD2:p.A2V,P,0.7,,\nAB1|XY9,XY9:p.A3V,B,0.7,,\nAB1,AB1:p.A4V,B,0.7,,\n";
    assert_eq!(awards(&by_whole_names(&rules, rows)), ["1 1", "3 1", "2 0"]);

    by_whole_names(
        &rules,
        &format!("{rows}AB1;CD2,NP_000001.1:p.A5V,P,0.7,,\n"),
    )
    .refuses(&["data.csv", "line 5", "AB1 + CD2", "different rules"]);
}

#[test]
fn a_rule_or_gene_with_no_variant_is_warned_of_before_any_result() {
    let rows = "AB1,A2V,P,0.7,,\nCD2,A3V,B,0.7,,\n";
    let idle = "{ genes = ['AB1', 'CD22'], evidence = [] }, { genes = ['XY9'], evidence = [] }, { bands = 'R' }";
    with_rules(idle, rows)
        .predval(&["check"])
        .exits(0)
        .says(&["rule 2 (XY9) covers no variant", "names CD22"])
        .prints(&[
            "Rule 3 (All other variants), taken by 1",
            "PP3 supporting: R ≥",
        ]);

    let lab = with_rules(BY_GENE, rows);
    lab.run().exits(0);
    let words = lab.words("out/report.html");
    assert!(!words.contains("no variant, and so") && !words.contains("No rule of"));
}

#[test]
fn only_the_variants_whose_rule_has_a_threshold_can_be_near_it() {
    // The scores span 0 to 1, so "near" is within 0.02.
    let lab = with_rules(
        "{ genes = ['AB1'], evidence = [{ points = 1, all = { R = '>= 0.7' } }] },
         { bands = 'R', strongest = 1 }",
        "AB1,A2V,P,0.72,,\nAB1,A3V,B,0.65,,\nAB1,A4V,P,1,,\nCD2,A5V,B,0.7,,\nCD2,A6V,B,0.65,,\nCD2,A7V,B,0,,\n",
    );
    lab.run().exits(0);

    let mut rows = lab.table("borderline");
    rows.retain(|row| row["policy"] == "SOP");
    assert_eq!(
        lines(&rows, "threshold pathogenic benign scored"),
        ["0.29 0 0 3", "0.644 0 1 3", "0.7 1 0 3"]
    );
}

#[test]
fn a_residue_that_chooses_the_rule_is_in_the_fingerprint() {
    let fingerprint = |change: &str| {
        let lab = with_rules("{ residues = '1-9', bands = 'R' }", "");
        let site = "chrom = 'c', pos = 'pos', ref = 'ref', alt = 'alt', gene = 'gene', p";
        lab.replace("config.toml", "gene = 'gene', p", site);
        let rows = format!("1,100,C,T,G,{change},P,0.9,,\n1,200,C,T,G,A3V,B,0.1,,\n");
        lab.write("data.csv", format!("c,pos,ref,alt,{HEADER}{rows}"));
        lab.run().exits(0);
        let results: serde_json::Value =
            serde_json::from_str(&lab.text("out/results.json")).unwrap();
        results["fingerprint"].to_string()
    };

    assert_ne!(fingerprint("A2V"), fingerprint("A20V"));
    assert_eq!(fingerprint("A2V"), fingerprint("p.Ala2Val"));
}
