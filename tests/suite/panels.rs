//! The expert panels' rules, and the other policies that predval writes.

mod calibrated;
mod drafted;
mod reference;

use std::path::Path;

use predval::model::policy::Policy;
use predval::{Host, MemoryFiles};

use crate::lab::{Lab, assert_has};

const DATASET: &str = "[[dataset]]\nname = 'd'\npath = 'data.csv'\nlabel = 'class'\n\
                       variant = { gene = 'gene', p = 'p' }\ngene = 'gene'\n";

fn printed(genes: &[&str]) -> String {
    predval::panel_policy(genes).unwrap().text
}

/// The genes of the listing: those with a rule, and then those without.
fn listed_genes() -> [Vec<String>; 2] {
    let listing = printed(&[]);
    let paragraphs: Vec<&str> = listing.split("\n\n").collect();
    [1, 2].map(|paragraph| {
        let lines = paragraphs[paragraph].lines().skip(1);
        let words = lines.flat_map(|line| line.split(' ').skip(1));
        words.map(String::from).collect()
    })
}

/// The predictors that a policy's comments ask for, each with a column of its own name.
fn predictors_asked_for(policy: &str) -> String {
    let mut tables = String::new();
    for line in policy.lines() {
        if let Some(rest) = line.strip_prefix("# - name = ") {
            let (name, rest) = rest.split_once(", ").unwrap();
            tables += &format!("[[predictor]]\nname = {name}\ncolumn = {name}\n");
            if rest.starts_with("preset") {
                tables += &format!("{}\n", rest.split(':').next().unwrap());
            }
        } else if let Some(setting) = line.strip_prefix("#     ") {
            tables += &format!("{setting}\n");
        }
    }
    tables
}

/// Checks a config that has what is printed for some genes, and the predictors that it asks for.
fn loaded(genes: &[&str]) -> Policy {
    let policy = printed(genes);
    let mut data =
        "gene,p,class,REVEL,BayesDel noAF,SpliceAI,CADD,AlphaMissense,Align-GVGD,HCI prior\n"
            .to_owned();
    for gene in genes {
        data += &format!("{gene},p.Ala20Thr,P,0.9,0.4,0.3,30,0.9,C65,0.9\n");
        data += &format!("{gene},p.Ala500Thr,B,0.1,-0.4,0,3,0.1,C0,0.01\n");
    }
    let other = "[[predictor]]\nname = 'T'\ncolumn = 'REVEL'\npathogenic = '>= 0.5'\n";

    let files = MemoryFiles::new();
    let predictors = predictors_asked_for(&policy);
    files.insert("data.csv", data);
    files.insert(
        "config.toml",
        [DATASET, other, &predictors, &policy].concat(),
    );

    let outcome = predval::check(Host::new(&files), Path::new("config.toml"));
    let outcome = outcome.unwrap_or_else(|problems| panic!("{genes:?}: {problems}"));
    let [policy] = outcome.settings.plan.policies.try_into().unwrap();
    policy
}

#[test]
fn the_rule_of_each_gene_loads_alone_and_with_all_the_others() {
    let [with_rule, without] = listed_genes();
    assert_eq!([with_rule.len(), without.len()], [120, 11]);

    for gene in &with_rule {
        for rule in loaded(&[gene]).rules {
            assert_eq!(rule.genes, [gene.as_str()]);
            assert_has(&rule.source.unwrap(), &["ClinGen GN", ", version "]);
        }
    }

    let all: Vec<&str> = with_rule.iter().chain(&without).map(|it| &**it).collect();
    let rules = loaded(&all).rules;
    let mut covered: Vec<String> = rules.into_iter().flat_map(|rule| rule.genes).collect();
    covered.sort();
    covered.dedup();
    assert_eq!(covered, with_rule);
}

/// Runs the panels' rules on rows of a gene, a residue, the `columns`, and the points to expect.
#[track_caller]
fn assert_points(genes: &str, columns: &str, rows: &[&str]) {
    let lab = Lab::new();
    let policy = lab.predval(&["policy", genes]).exits(0).stdout;
    let mut data = format!("class,gene,p,{columns},expected\n");
    for (row, class) in rows.iter().zip(["P", "B"].iter().cycle()) {
        let [gene, residue, rest] = row.splitn(3, ',').collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        data += &format!("{class},{gene},p.Ala{residue}Thr,{rest}\n");
    }

    let predictors = predictors_asked_for(&policy);
    let config = format!("{DATASET}show = ['expected']\n{predictors}{policy}");
    lab.write("data.csv", data).write("config.toml", config);
    lab.run().exits(0);

    let variants = lab.table("variants");
    assert_eq!(variants.len(), rows.len());
    for row in &variants {
        let expected = row["expected"].replace("minus ", "-");
        assert_eq!(row["ClinGen expert panels_points"], expected, "{row:?}");
    }
}

#[test]
fn brca1_and_brca2_get_the_points_worked_out_from_their_specifications() {
    let rows = [
        "BRCA1,2,0.28,0.0,1",
        "BRCA1,101,0.279,0.19,0",
        "BRCA1,102,0.9,0.19,0",
        "BRCA1,103,-0.5,0.0,0",
        "BRCA1,104,-0.5,0.2,1",
        "BRCA1,1391,0.15,0.1,minus 1",
        "BRCA1,1424,0.151,0.0,0",
        "BRCA1,1425,0.1,0.0,0",
        "BRCA1,1650,0.1,0.11,0",
        "BRCA1,1700,0.1,,0",
        "BRCA1,1701,,,",
        "BRCA1,1857,-0.5,0.2,1",
        "BRCA1,1858,0.9,0.0,0",
        "BRCA2,9,0.9,0.0,0",
        "BRCA2,10,0.30,0.0,1",
        "BRCA2,40,0.29,0.0,0",
        "BRCA2,2481,0.18,0.1,minus 1",
        "BRCA2,3186,0.181,0.0,0",
        "BRCA2,3187,0.0,0.0,0",
        "MYH7,100,0.9,0.9,",
    ];
    assert_points("brca1,BRCA2", "BayesDel noAF,SpliceAI", &rows);
}

#[test]
fn categories_strict_limits_and_votes_give_the_points_worked_out() {
    let rows = [
        "TP53,11,0.16,C65,0.0,,,,2",
        "TP53,12,0.16,C25,0.0,,,,1",
        "TP53,13,0.16,C15,0.0,,,,0",
        "TP53,14,0.159,C55,0.19,,,,minus 1",
        "TP53,15,-0.008,C0,0.0,,,,minus 2",
        "TP53,16,-0.5,C65,0.0,,,,0",
        "TP53,17,-0.5,C0,0.2,,,,1",
        "PTEN,11,,,,0.7,,,0",
        "PTEN,12,,,,0.701,,,1",
        "PTEN,13,,,,0.5,,,0",
        "BMPR2,11,,,,0.644,25.3,0.1,1",
        "BMPR2,12,,,,0.9,24,0.5,0",
        "BMPR2,13,,,,0.9,22.7,0.169,minus 1",
        "ADA,11,0.9,C65,0.9,0.99,30,0.99,0",
    ];
    let columns = "BayesDel noAF,Align-GVGD,SpliceAI,REVEL,CADD,AlphaMissense";
    assert_points("TP53 PTEN BMPR2 ADA", columns, &rows);
}

#[test]
fn a_specification_that_is_not_plain_is_named_with_the_reason_and_gives_no_rule() {
    for (gene, words) in [
        ("AIPL1", ["GN208, version 1.0", "misprints"]),
        ("RYR1", ["GN012, version 2.0", "GN150, version 2.0; GN179"]),
        ("DICER1", ["GN024, version 1.4", "no threshold"]),
    ] {
        let outcome = Lab::new().predval(&["policy", gene]).exits(0);
        let outcome = outcome.prints(&words).says(&["no rule for", gene]);
        assert!(outcome.stdout.parse::<toml::Table>().unwrap().is_empty());
    }
}

#[test]
fn case_commas_and_repeats_make_no_difference() {
    let plain = printed(&["BRCA1", "MYH7"]);
    assert_eq!(printed(&["myh7, Brca1,", "brca1;MYH7"]), plain);
    assert_has(
        &plain,
        &["model-made", "2026-08-05", "unscored", "not addAF"],
    );
}

#[test]
fn an_unknown_gene_gets_a_suggestion_only_if_one_is_near() {
    let lab = Lab::new();
    let slip = lab.predval(&["policy", "brac1"]).exits(1);
    assert_eq!(slip.says(&["did you mean \"BRCA1\"?"]).stdout, "");

    let other = lab.predval(&["policy", "CFTR\u{1b}\"", "MYH7"]).exits(0);
    let other = other.says(&["CFTR", "lists the known genes"]);
    assert!(!other.stderr.contains("did you mean"));
    assert!(other.stdout.parse::<toml::Table>().unwrap()["policy"].is_array());
}
