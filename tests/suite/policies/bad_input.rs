//! Policies that cannot be meant, and variants that a rule cannot place.

use super::*;

const ROWS: &str = "AB1,A2V,P,0.9,0.01,Damaging\nCD2,A3V,B,0.1,,\n";

#[test]
fn each_faulty_rule_is_refused_with_its_cause() {
    let entry = |text: &str| format!("{{ evidence = [{{ {text} }}] }}");
    let cases = [
        (
            entry("points = 1, all = { Q = '>= 0.5' }"),
            "no predictor named \"Q\"",
        ),
        (
            entry("points = 5, all = { R = '>= 0.5' }"),
            "5 points is not a level",
        ),
        (
            entry("points = 0, all = { R = '>= 0.5' }"),
            "0 points is not a level",
        ),
        (entry("points = 1"), "no condition"),
        (entry("points = 1, all = { R = '0.5' }"), "is not a rule"),
        (
            entry("points = 1, all = { R = '>= 70' }"),
            "outside the scores' range",
        ),
        (
            entry("points = 1, all = { R = ['High'] }"),
            "has scores, not categories",
        ),
        (
            entry("points = 1, all = { W = '>= 1' }"),
            "has categories, not scores",
        ),
        (
            entry("points = 1, all = { W = ['Damagin'] }"),
            "no category \"Damagin\"",
        ),
        (entry("points = 1, all = { W = [] }"), "lists no category"),
        (
            entry("points = 1, all = { R = '<= 0.5' }"),
            "points against +1",
        ),
        (
            entry("points = 1, all = { S = '>= 0.5', W = ['Tolerated'] }"),
            "points against +1",
        ),
        (
            entry("points = -1, any = { R = '<= 0.2', S = '<= 0.05' }"),
            "\"S\" points against -1",
        ),
        (
            entry("points = 1, at_least = 2, any = { R = '>= 0.5' }"),
            "can never hold",
        ),
        (
            entry("points = 1, at_least = 0, any = { R = '>= 0.5' }"),
            "count for nothing",
        ),
        (
            entry("points = 1, at_least = 2, all = { R = '>= 0.5', S = '< 0.1' }"),
            "there are none",
        ),
        (
            entry("points = 1, all = { R = '< 0.4' }, any = { R = '>= 0.5' }"),
            "can never hold",
        ),
        ("{ bands = 'S' }".into(), "has no bands"),
        (
            "{ bands = 'R', evidence = [] }".into(),
            "both bands and evidence",
        ),
        ("{ genes = ['AB1'] }".into(), "does not say what evidence"),
        (
            "{ bands = 'R', strongest = -2 }".into(),
            "-2 is not a strength",
        ),
        ("{ genes = [], bands = 'R' }".into(), "lists no genes"),
        (
            "{ genes = ['AB1, CD2'], bands = 'R' }".into(),
            "not the symbol of one gene",
        ),
        (
            "{ residues = ['1391-424'], bands = 'R' }".into(),
            "end before they start",
        ),
        (
            "{ bands = 'R' }, { genes = ['AB1'], bands = 'R' }".into(),
            "rule 2 of policy \"SOP\" can never apply",
        ),
        (String::new(), "has no rule"),
    ];

    for (rules, cause) in cases {
        with_rules(&rules, ROWS).refuses(&["config.toml", cause]);
    }
}

#[test]
fn a_rule_is_hidden_only_if_earlier_ones_cover_all_of_it() {
    let after_two = |last: &str| {
        let earlier = "{ genes = ['AB1', 'CD2'], residues = ['1-10'], bands = 'R' },
                       { genes = ['ab1'], residues = ['11-20'], bands = 'R' }";
        with_rules(&format!("{earlier}, {{ {last}, bands = 'R' }}"), ROWS)
    };

    after_two("genes = ['AB1'], residues = ['5-20']").refuses(&["rule 3", "can never apply"]);
    after_two("genes = ['AB1'], residues = ['5-21']")
        .run()
        .exits(0);
    after_two("genes = ['AB1', 'CD2'], residues = ['5-20']")
        .run()
        .exits(0);
}

#[test]
fn faults_come_together_each_at_its_line_and_without_echoes() {
    let lab = with_rules(
        "{ genes = ['AB1'], residues = ['2_101'], bands = 'R' },
         { genes = ['AB1'], bands = 'RR', strongest = 5 },
         { evidence = [{ points = 1, all = { R = 'high' } }] },",
        ROWS,
    );

    let outcome = lab.run().exits(1).says(&[
        "line 25",
        "not a range of residues",
        "line 26",
        "no predictor named \"RR\"",
        "5 is not a strength",
        "line 27",
        "is not a rule",
    ]);
    assert!(!outcome.stderr.contains("never apply") && !outcome.stderr.contains("no condition"));
}

#[test]
fn a_policy_has_a_name_of_its_own_and_known_datasets() {
    let lab = with_rules("{ bands = 'R' }", ROWS);
    lab.replace("config.toml", "name = 'SOP'", "name = 'R'\ntuned_on = 'e'");

    lab.refuses(&["\"R\" is used twice", "no dataset named \"e\""]);
}

const BY_RESIDUE: &str = "{ genes = ['AB1'], residues = ['1-9'], bands = 'R' }, { bands = 'R' }";

fn named_by_id(rows: &str) -> Lab {
    by_whole_names(BY_RESIDUE, rows)
}

#[test]
fn each_variant_without_the_gene_or_residue_that_its_rule_needs_is_named() {
    let placed = "AB1,AB1:p.A2V,P,0.9,,\nCD2,CD2:c.5C>T,B,0.1,,\n";
    named_by_id(placed).run().exits(0);

    named_by_id(&format!(
        "{placed}AB1,AB1:c.8C>T,VUS,0.5,,\n,EF3:p.A4V,B,0.5,,\n"
    ))
    .refuses(&[
        "line 4",
        "\"AB1:c.8C>T\" has no protein change",
        "rule 1",
        "line 5",
        "has no gene",
    ]);
}

#[test]
fn a_variant_that_is_left_out_needs_neither() {
    let lab =
        named_by_id("AB1,AB1:p.A2V,P,0.9,,Damaging\nCD2,CD2:p.A3V,B,0.1,,\n,v3,B,0.5,,Unsure\n");
    let filter = "\n[[dataset.filter]]\ncolumn = 'w'\ndrop = ['Unsure']\n[[predictor]]\nname = 'R'";
    lab.replace("config.toml", "\n[[predictor]]\nname = 'R'", filter);

    lab.run().exits(0);
}

#[test]
fn a_dataset_with_no_genes_at_all_gets_one_message() {
    let lab = with_rules(BY_RESIDUE, ROWS);
    lab.replace(
        "config.toml",
        "variant = { gene = 'gene', p = 'p' }\ngene = 'gene'",
        "",
    );

    lab.refuses(&["the dataset has no genes", "gene = "]);
}

#[test]
fn thresholds_that_look_swapped_are_warned_of() {
    let warnings = |[supporting, moderate, benign]: [&str; 3]| {
        let rule = format!(
            "{{ evidence = [{{ points = 1, all = {{ R = '{supporting}' }} }},
               {{ points = 2, any = {{ R = '{moderate}' }} }}, {{ points = -1, all = {{ R = '{benign}' }} }}] }}"
        );
        let said = with_rules(&rule, ROWS).predval(&["check"]).exits(0).stderr;
        ["PP3 supporting of rule 1 can never", "both PP3 and BP4"].map(|words| said.contains(words))
    };

    assert_eq!(warnings([">= 0.7", "> 0.7", "< 0.7"]), [false, false]);
    assert_eq!(warnings([">= 0.9", ">= 0.7", "< 0.7"]), [true, false]);
    assert_eq!(warnings([">= 0.7", ">= 0.9", "<= 0.7"]), [false, true]);
}
