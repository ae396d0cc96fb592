//! Where mentions and verdicts lead.

use super::plain_study;
use crate::example::demo;
use crate::lab::*;

/// The anchor and the words of each link in some HTML.
fn links(html: &str) -> Vec<(&str, &str)> {
    let starts = html.split("<a class=\"mention\" href=\"#").skip(1);
    let insides = starts.map(|rest| rest.split_once("</a>").unwrap().0);
    insides.map(|it| it.split_once("\">").unwrap()).collect()
}

fn element<'a>(html: &'a str, id: &str, close: &str) -> &'a str {
    let from = html.split_once(&format!(" id=\"{id}\"")).expect(id).1;
    from.split_once(close).unwrap().0
}

/// The table that each link of a section leads to, if `is_wanted` takes its words.
fn tables_behind<'a>(html: &'a str, section: &str, is_wanted: fn(&str) -> bool) -> Vec<&'a str> {
    let all = links(element(html, section, "</section>")).into_iter();
    let wanted = all.filter(|(_, words)| is_wanted(words));
    wanted
        .map(|(id, _)| element(html, id, "</figure>"))
        .collect()
}

fn is_verdict(words: &str) -> bool {
    ["Met", "Not met", "Inconclusive"].contains(&words)
}

fn has_mark(text: &str) -> bool {
    text.contains(|letter| ('\u{FDD0}'..='\u{FDEF}').contains(&letter))
}

/// Each "section 7", "Annex B" or "Table E2" that is outside a link, and is no caption's own label.
fn unlinked_mentions(html: &str) -> Vec<String> {
    let main = html.split_once("<main").unwrap().1;
    let mut found = Vec::new();
    for part in main.split_once("</main>").unwrap().0.split('<') {
        let (tag, text) = part.split_once('>').unwrap_or_default();
        let words: Vec<&str> = text.split([' ', '(', ')', ',', '.', ';', ':']).collect();
        let is_mention = |pair: &&[&str]| {
            let number = pair[1].trim_start_matches(|it: char| it.is_ascii_uppercase());
            ["section", "Section", "Annex", "Table", "Figure"].contains(&pair[0])
                && (number.parse::<u8>().is_ok() || (pair[1].len() == 1 && number.is_empty()))
        };
        if !tag.starts_with("a ") && tag != "strong" {
            found.extend(words.windows(2).filter(is_mention).map(|_| text.to_owned()));
        }
    }
    found
}

#[test]
fn every_mention_in_the_example_leads_somewhere_and_no_mark_is_left() {
    let lab = demo("html");
    let next = "demo/examples/next-release.toml";
    let printed = [
        lab.predval(&["run", next, "--out", "next", "--format", "html"]),
        lab.predval(&[
            "compare", "out", "next", "--out", "review", "--format", "html",
        ]),
    ];
    assert!(
        printed
            .iter()
            .all(|it| !has_mark(&it.stdout) && !has_mark(&it.stderr))
    );

    for folder in ["out", "review"] {
        for file in lab.files(folder) {
            let bytes = lab.bytes(&format!("{folder}/{file}"));
            assert!(
                !has_mark(str::from_utf8(&bytes).unwrap_or_default()),
                "{file}"
            );
        }

        let html = lab.text(&format!("{folder}/report.html"));
        for (id, words) in links(&html) {
            assert_eq!(html.matches(&format!(" id=\"{id}\"")).count(), 1, "{id}");
            assert!(is_verdict(words) || words.ends_with(id.split_once('-').unwrap().1));
        }
        // The laboratory's own statements may cite sections too.
        let config = lab.text("demo/config.toml") + &lab.text(next);
        let mut unlinked = unlinked_mentions(&html);
        unlinked.retain(|text| !config.contains(unescaped(text).trim().get(..20).unwrap_or("")));
        assert_eq!(unlinked, [""; 0]);
        assert_eq!(links(&lab.text(&format!("{folder}/summary.html"))), []);
    }

    let review = lab.text("review/report.html");
    let behind = tables_behind(&review, "section-1", is_verdict);
    assert!(behind.iter().any(|table| table.contains("Margin")));
}

#[test]
fn page_one_points_to_the_tables_behind_its_findings() {
    let html = demo("html").text("out/report.html");
    let behind = tables_behind(&html, "section-1", |words| words.starts_with("Table"));

    for words in [
        "Excess",
        "Band ratio",
        "Rise to likely pathogenic",
        "to Uncapped bands",
    ] {
        assert!(behind.iter().any(|table| table.contains(words)), "{words}");
    }
}

#[test]
fn a_verdict_leads_to_the_table_with_its_figure() {
    let criterion = |dataset: &str, metric: &str| {
        format!(
            "[[criterion]]\ndataset = '{dataset}'\nclassifier = 'T'\nmetric = '{metric}'\nat_least = 0.1\n"
        )
    };
    let lab = plain_study(&format!(
        "[[dataset]]\nname = 'e'\npath = 'other.csv'\nlabel = 'class'\n[benchmark]\nprevalence = 0.5\n{}{}{}{}",
        criterion("d", "sensitivity"),
        criterion("e", "sensitivity"),
        criterion("d", "auc"),
        criterion("e", "ppv"),
    ));
    let other = [
        (30, "P", "0.9"),
        (10, "P", "0.2"),
        (20, "B", "0.1"),
        (20, "B", "0.8"),
    ];
    lab.write("other.csv", cohort(&other)).run().exits(0);

    // 50 of 60; 30 of 40; (50·55 + 50·5 + 10·55) / 60²; and 0.75 / (0.75 + 0.5).
    let figures = ["0.833", "0.750", "0.986", "0.600"];
    let html = lab.text("out/report.html");
    for section in ["section-1", "section-2"] {
        let behind = tables_behind(&html, section, is_verdict);
        assert_eq!(behind.len(), figures.len());
        for (table, figure) in behind.into_iter().zip(figures) {
            assert!(
                table.contains(figure) && !table.contains("Criterion"),
                "{table}"
            );
        }
    }
}

#[test]
fn the_laboratorys_mentions_are_text() {
    let theirs = "See section 5, Annex B and Table 2 \u{FDD0}\u{FDE1}\u{FDD1}x\u{FDD2} of ours";
    let lab = plain_study(&format!(
        "rule_source = '{theirs}'\n[report]\nfitness = '{theirs}'\n[report.commentary]\nscope = '{theirs}'"
    ));
    lab.run().exits(0);

    assert!(lab.text("out/report.html").matches(theirs).count() >= 3);
}

#[test]
fn a_typed_number_is_linked_only_where_the_default_cites_that_section() {
    let lab = plain_study("[report]\ntemplates = 'house'");
    let ours = "{% block benchmark_method %}Ours: Annex B; not Annex B of GEN-12.{% endblock %}
        {% block scope_text %}Ours: Annex B, section {{ sections.limits }}, section {{ sections.paired }}.{% endblock %}";
    lab.write("house/wording/ours.txt", ours).run().exits(0);

    let link = |id: &str, words: &str| format!("<a class=\"mention\" href=\"#{id}\">{words}</a>");
    let expected = [
        format!(
            "Ours: {}; not Annex B of GEN-12.",
            link("section-B", "Annex B")
        ),
        format!(
            "Ours: Annex B, {}, section 3.",
            link("section-11", "section 11")
        ),
    ];
    assert_has(&lab.text("out/report.html"), &[&expected[0], &expected[1]]);
    assert_has(
        &lab.words("out/report.html"),
        &["Ours: Annex B; not", "section 11, section 3."],
    );
}
