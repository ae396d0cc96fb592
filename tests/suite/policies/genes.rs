//! Cells of genes as people type them.

use super::*;

const RULES: &str = "{ genes = ['BRCA1', 'NKX2-5', 'TTN', 'FANCI', 'HLA-A', 'MT-ND1', 'CDKN2B'], \
                     evidence = [] }, { bands = 'R' }";
const PLAIN: &str = "TTN,A2V,P,0.7,,\nCD2,A3V,B,0.7,,\n";

/// With the gene in its column, and with only the names to give it.
fn with_gene(cell: &str) -> [Lab; 2] {
    let labs = [(); 2].map(|()| with_rules(RULES, PLAIN));
    for lab in &labs {
        lab.write(
            "data.csv",
            format!("{HEADER}{PLAIN}\"{cell}\",A4V,B,0.7,,\n"),
        );
    }
    labs[1].replace("config.toml", "\ngene = 'gene'", "");
    labs
}

fn takes(award: &str, cells: &[&str]) {
    for cell in cells {
        for lab in with_gene(cell) {
            assert_eq!(awards(&lab), ["1 0", "2 1", award], "{cell}");
        }
    }
}

#[test]
fn spaces_in_a_rules_gene_make_no_difference() {
    takes("1 0", &["BRCA 1", "brca\u{a0}1", "NKX2 - 5", "BRCA 1;NBR2"]);

    let lab = with_rules(BY_GENE, "AB 1,A2V,P,0.7,,\nCD2,A3V,B,0.7,,\n");
    assert!(!lab.run().exits(0).stderr.contains("AB1"));
}

#[test]
fn real_symbols_are_not_doubted() {
    takes(
        "1 0",
        &["NKX2-5", "HLA-A", "MT-ND1", "BRCA1 (NM_007294.4)", "TTN;F8"],
    );
    takes(
        "2 1",
        &[
            "TTN-AS1", "NKX2-6", "HLA-B", "FANCL", "BRCA2", "BRCA1P1", "SMN1/2",
        ],
    );
}

#[test]
fn a_doubtful_spelling_is_named() {
    for (cell, meant) in [
        ("BRCA-1", "BRCA1"),
        ("BRCA\u{2013}1", "BRCA1"),
        ("BRCA1.", "BRCA1"),
        ("BRCAl", "BRCA1"),
        ("BRCA", "BRCA1"),
        ("BRCA1_HUMAN", "BRCA1"),
        ("BRCA1-201", "BRCA1"),
        ("BRCA1/2", "BRCA2"),
        ("BRCA1 & 2", "BRCA2"),
        ("CDKN2A/B", "CDKN2B"),
        ("NKX2.5", "NKX2-5"),
        ("MTND1", "MT-ND1"),
    ] {
        for lab in with_gene(cell) {
            lab.refuses(&["line 4", &format!("may mean {meant}")]);
        }
    }
}

#[test]
fn a_column_that_contradicts_the_name_stops_only_if_the_rule_would_differ() {
    let rows = "TTN,TTN:p.A2V,P,0.7,,\nCD2,CD3:p.A3V,B,0.7,,\n";
    assert_eq!(awards(&by_whole_names(RULES, rows)), ["1 0", "2 1"]);

    by_whole_names(RULES, &format!("{rows}BRAC1,BRCA1:p.A4V,B,0.7,,\n")).refuses(&[
        "line 4",
        "\"BRAC1\" in its column and \"BRCA1\" by its name",
    ]);
}

#[test]
fn several_genes_are_alike_whatever_stands_between_them() {
    let cells = [";", ",", "|", "&", "/", " ", " + "].map(|mark| format!("NBR2{mark}BRCA1"));
    takes("1 0", &cells.each_ref().map(String::as_str));

    let lab = with_rules(RULES, &format!("{PLAIN}NBR2;BRCA1,A4V,B,0.7,,\n"));
    lab.replace("config.toml", "{ gene = 'gene', p", "{ p");
    assert_eq!(awards(&lab), ["1 0", "2 1", "1 0"]);
}

#[test]
fn a_join_that_would_have_given_the_residue_is_named() {
    let lab = with_rules("{ residues = '1-9', bands = 'R' }", "");
    let join = "gene = 'data.csv:gene'\n[[dataset.join]]\npath = 'names.csv'\n\
                variant = { gene = 'gene', c = 'c', p = 'p' }\n[[predictor]]";
    lab.replace("config.toml", "p = 'p'", "c = 'c'");
    lab.replace("config.toml", "gene = 'gene'\n[[predictor]]", join);
    lab.write(
        "data.csv",
        "gene,c,class,r\nG,c.5C>T,P,0.9\nG,c.8C>T,B,0.1\nG,c.11C>T,B,0.1\n",
    );
    lab.write("names.csv", "gene,c,p\nG,c.5C>T,A2V\nG,c.8C>T,A3V\n");

    lab.refuses(&[
        "line 4",
        "no protein change",
        "\"names.csv\" has no row for it",
    ]);
}
