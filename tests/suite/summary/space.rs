//! Two pages, however much there is to say.

use super::*;

/// A rule for each of so many genes, of which the last, H, has variants; then one for the rest.
fn by_gene(genes: usize) -> String {
    let rule = |gene: String| {
        format!(
            "[[policy.rule]]\ngenes = ['{gene}']\nsource = 'A specification, version 1.2'
            evidence = [
                {{ points = 2, all = {{ T = '>= 0.9', U = '>= 0.5' }} }},
                {{ points = 1, any = {{ T = '>= 0.7', U = '>= 0.95' }} }},
                {{ points = -1, all = {{ T = '<= 0.3' }} }},
            ]\n"
        )
    };
    let names = (1..genes).map(|number| format!("GENE{number:03}"));
    let rules: String = names.chain(["H".into()]).map(rule).collect();
    format!("[[policy]]\nname = 'Ours'\n{rules}[[policy.rule]]\nbands = 'T'\n{PREVALENCE}")
}

#[test]
fn of_many_rules_it_shows_the_foremost_and_names_the_genes_of_the_rest() {
    let lab = study(HOLDS, &by_gene(149));
    let outcome = lab.predval(&["run", "--out", "out"]).exits(0);

    assert_lacks(&outcome.stderr, &["summary runs to"]);
    assert_has(
        &summary(&lab),
        &[
            "There are 150 rules",
            "GENE148. No table here applies",
            "H. By T and U.",
            "All other variants. Not for those whose own rule is not shown.",
        ],
    );
}

#[test]
fn the_longest_words_of_the_laboratory_leave_it_two_pages() {
    let words = "Some words of ours. ".repeat(49);
    let report = format!(
        "[report]\npaper = 'letter'\nintended_use = '{words}'\naction = '{words}'
        fitness = '{words}{words}{words}'\ncommentary.summary = '{words}The very end.'\n"
    );
    let required = criterion("d", "Ours", "strict_specificity", 0.9);
    let lab = study(FAILS, &(by_gene(149) + &report + &required));
    let outcome = lab.predval(&["run", "--out", "out"]).exits(3);

    assert_lacks(&outcome.stderr, &["summary runs to"]);
    assert_has(
        &top(&lab),
        &["Cut short here", "did not meet", "weaker than"],
    );
    assert_has(&summary(&lab), &["The very end.", "All other variants. "]);
}
