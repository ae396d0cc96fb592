//! Users' text stays text, and the PDFs keep to their standards.

use calamine::{Data, Reader};

use crate::lab::*;

const MARKUP: &str = "=1+1 <i onx=\"y\">*b*_c_ #panic() $x$ {{7*7}} @r &amp;</i>";

/// A study with markup in every field that a user writes.
fn marked_up() -> Lab {
    let fields = "title id revision laboratory purpose intended_use author reviewer authoriser contact fitness action change_decision";
    let topics = "scope predictors datasets benchmark discrimination evidence matching consensus cost limits reevaluation summary";
    let each = |keys: &str| {
        keys.split(' ')
            .map(|key| format!("{key} = 'M'\n"))
            .collect::<String>()
    };
    let config = format!(
        "[report]\n{}[report.commentary]\n{}
        [[dataset]]\nname = 'M'\npath = 'data.csv'\nlabel = 'class'\nsource = 'M'\nbuild = 'M'\nvariant = ['id']
        gene = 'gene'\nstrata = ['M']\nlabels = {{ pathogenic = ['P'], benign = ['M'] }}
        filter = [{{ column = 'gene', drop = ['X'], reason = 'M' }}]
        [[predictor]]\nname = 'M'\nversion = 'M'\ncolumn = 'score'\npathogenic = '>= 0.5'\nrule_source = 'M'
        bands = [{{ points = 1, rule = '> 0.7' }}]\nbands_source = 'M'
        [[predictor]]\nname = '+M'\ncolumn = 'word'\npathogenic = ['M']\nbenign = ['ok']
        [[consensus]]\nname = '-M'\nmembers = ['M', '+M']
        [[cost.scenario]]\nname = 'M'\nprevalence = 0.1\nfalse_negative = 5\nfalse_positive = 1\nno_call = 1
        [[criterion]]\ndataset = 'M'\nclassifier = 'M'\nmetric = 'coverage'\nat_least = 0.1\nreason = 'M'
        [summary]\nclassifier = 'M'",
        each(fields),
        each(topics)
    );
    let data = "id,class,score,gene,M,word\nM1,P,0.9,M,M,M\nM2,P,0.2,M,M,ok\nM3,M,0.1,M,M,ok\nM4,M,0.8,X,M,M\n";
    let cell = |cell: &str| format!("\"{}\"", cell.replace('M', &MARKUP.replace('"', "\"\"")));
    let data: String = data
        .lines()
        .map(|line| line.split(',').map(cell).collect::<Vec<_>>().join(",") + "\n")
        .collect();
    let lab = Lab::with(&config.replace("M'", &format!("{MARKUP}'")), data);
    lab.predval(&["run", "--out", "out"]).exits(0);
    lab.replace("data.csv", "0.9", "0.3");
    lab.run_into("new").exits(0);
    lab.predval(&["compare", "out", "new", "--out", "review"])
        .exits(0);
    lab
}

pub fn pdf_pages(lab: &Lab, name: &str) -> Vec<String> {
    let text = Outcome::from(
        lab.command("pdftotext")
            .args(["-raw", name, "-"])
            .output()
            .unwrap(),
    )
    .exits(0)
    .stdout;
    text.split_terminator('\u{c}')
        .map(|page| page.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn markup_and_formulas_stay_text_in_html_svg_and_spreadsheets() {
    let lab = marked_up();
    for folder in ["out", "review"] {
        assert_has(&lab.words(&format!("{folder}/report.html")), &[MARKUP]);
        for name in lab
            .files(folder)
            .iter()
            .map(|file| format!("{folder}/{file}"))
        {
            if name.ends_with(".html") || name.ends_with(".svg") {
                assert!(
                    !lab.text(&name).contains("<i ") && !lab.text(&name).contains("</i>"),
                    "{name}"
                );
            } else if name.contains("/tables/") {
                let text = lab.text(&name);
                let rows = csv::ReaderBuilder::new()
                    .has_headers(false)
                    .from_reader(text.as_bytes())
                    .into_records();
                let is_inert = |cell: &str| {
                    !cell.starts_with(['=', '+', '-', '@']) || cell.parse::<f64>().is_ok()
                };
                assert!(
                    rows.map(Result::unwrap).all(|row| row.iter().all(is_inert)),
                    "{name}"
                );
            }
        }
    }
    let mut book = calamine::open_workbook_auto(lab.path("out/tables.xlsx")).unwrap();
    assert!(
        book.sheet_names()
            .iter()
            .all(|sheet| book.worksheet_formula(sheet).unwrap().is_empty())
    );
    let criteria = book.worksheet_range("criteria").unwrap();
    assert_eq!(
        [&criteria[(1, 0)], &criteria[(1, 3)]],
        [&Data::String(MARKUP.into()), &Data::Float(0.1)]
    );
    lab.predval(&["verify", "out"]).exits(0);
}

#[test]
fn resampled_and_clustered_intervals_are_withheld_from_tiny_cohorts() {
    for (half, genes, is_given) in [(19, 7, false), (20, 8, true)] {
        let rows = (0..2 * half).map(|id| {
            format!(
                "{},0.{},G{}\n",
                ["P", "B"][id / half],
                id * 7 % 10,
                id % genes
            )
        });
        let lab = Lab::with(
            &config("gene = 'gene'", ""),
            format!("class,score,gene\n{}", rows.collect::<String>()),
        );
        lab.run().exits(0);
        let clustered = find(&lab.table("circularity"), &[("check", "clustered")]).clone();
        assert_eq!(
            [&lab.table("cost")[0], &clustered].map(|row| !row["lower"].is_empty()),
            [is_given; 2]
        );
    }
}

#[cfg(feature = "pdf")]
#[test]
fn a_name_in_any_script_still_gives_a_pdf() {
    let lab = Lab::with(
        &config(
            "",
            "[report]\nlaboratory = \"遺伝子 مختبر 🧬 Лаб \\u0007\\u200d\\ue000\"",
        ),
        "class,score\nP,1\nB,0\n",
    );
    lab.replace("config.toml", "'T'", "'予測 e\u{301}\u{200f}'");
    lab.predval(&["run", "--out", "out"])
        .exits(0)
        .says(&["fonts lack", "fonts = "]);
    assert!(lab.bytes("out/report.pdf").starts_with(b"%PDF"));
    assert_has(&lab.words("out/report.html"), &["遺伝子 مختبر"]);
}

#[test]
#[ignore = "needs pdftotext"]
fn markup_stays_text_in_the_pdf() {
    let lab = marked_up();
    for name in ["out/report.pdf", "out/summary.pdf", "review/report.pdf"] {
        assert_has(&pdf_pages(&lab, name)[0], &[MARKUP]);
    }
}

/// The example's validation report and re-evaluation, each with its summary.
fn cycle() -> Lab {
    let lab = crate::example::demo("pdf");
    lab.predval(&[
        "run",
        "demo/examples/next-release.toml",
        "--out",
        "next",
        "--format",
        "html",
    ])
    .exits(0);
    lab.predval(&["compare", "out", "next", "--out", "review"])
        .exits(0);
    lab
}

#[test]
#[ignore = "needs pdftotext"]
fn every_page_is_controlled_and_page_one_holds_the_decision() {
    let lab = cycle();
    for name in [
        "out/report.pdf",
        "out/summary.pdf",
        "review/report.pdf",
        "review/summary.pdf",
    ] {
        let pages = pdf_pages(&lab, name);
        for (page, number) in pages.iter().zip(1..) {
            let count = format!("Page {number} of {}", pages.len());
            assert_has(
                page,
                &[
                    "EXAMPLE-001",
                    "Revision",
                    "Fingerprint",
                    "DRAFT",
                    "SIMULATED",
                    &count,
                ],
            );
        }
        if name.contains("summary") {
            assert!(pages.len() <= 2);
        } else {
            assert_has(
                &pages[0],
                &[
                    "SOP GEN-12",
                    "clinical",
                    "Met",
                    "Authoriser",
                    "Signature and date",
                ],
            );
        }
    }
}

#[test]
#[ignore = "needs verapdf"]
fn the_pdfs_are_pdf_a_3a_and_pdf_ua_1() {
    let (lab, odd) = (cycle(), marked_up());
    lab.write(
        "figures.csv",
        "name,sensitivity,specificity\n予測,0.9,0.6\nB,0.7,0.9\n",
    )
    .write("odd.pdf", odd.bytes("out/report.pdf"));
    lab.predval(&["cost", "figures.csv", "--out", "cost"])
        .exits(0);
    lab.predval(&["selftest", "--out", "selftest"]).exits(0);
    let files = [
        "out/report",
        "out/summary",
        "review/report",
        "review/summary",
        "cost/report",
        "selftest/report",
        "odd",
    ];
    for standard in ["3a", "ua1"] {
        let mut verapdf = lab.command("verapdf");
        verapdf
            .args(["--format", "text", "-v", "-f", standard])
            .args(files.map(|file| format!("{file}.pdf")));
        let verdicts = Outcome::from(verapdf.output().unwrap()).stdout;
        assert_eq!(
            verdicts
                .lines()
                .filter(|line| line.starts_with("PASS"))
                .count(),
            files.len(),
            "{verdicts}"
        );
    }
}

#[test]
fn a_best_auc_that_loses_on_shared_variants_is_said_to() {
    // T alone scores the many easy variants. On the rest, U is nearly always right and T guesses.
    let shared = (0..40).map(|id| {
        format!(
            "{},0.{},0.{}\n",
            ["P", "B"][id / 20],
            3 + id % 4,
            if id < 19 { 8 } else { 1 + id % 3 }
        )
    });
    let data = format!(
        "class,score,u\n{}{}",
        "P,0.9,\nB,0.1,\n".repeat(400),
        shared.collect::<String>()
    );
    let lab = Lab::with(
        &config(
            "",
            "[[predictor]]\nname = 'U'\ncolumn = 'u'\npathogenic = '> 0.5'",
        ),
        data,
    );
    lab.run().exits(0);
    assert_has(
        &lab.words("out/report.html"),
        &[
            "No predictor has a clear lead in AUC",
            "clearly worse than U",
        ],
    );
}

#[test]
fn the_summary_keeps_to_two_pages_with_the_longest_texts() {
    let lab = crate::example::demo("html");
    let (config, words) = (
        "demo/examples/next-release.toml",
        "Some words of ours. ".repeat(49),
    );
    lab.replace(
        config,
        "[report.commentary]",
        &format!("paper = 'letter'\n[report.commentary]\nsummary = '{words}The very end.'"),
    );
    lab.replace(
        config,
        "intended_use = \"",
        &format!("intended_use = \"{words}"),
    );
    lab.replace(config, "at_least = 0.5", "at_least = 0.99");
    lab.predval(&["run", config, "--out", "next", "--format", "html"])
        .exits(3);
    let outcome = lab
        .predval(&["compare", "out", "next", "--out", "review"])
        .exits(3);
    assert!(
        !outcome.stderr.contains("summary runs to"),
        "{}",
        outcome.stderr
    );
    assert_has(
        &lab.words("review/summary.html"),
        &["The very end.", "did not meet", "≥ 0.773 Moderate"],
    );
}

#[cfg(feature = "pdf")]
#[test]
fn check_finds_a_damaged_logo() {
    let lab = Lab::with(
        &config("", "[report]\nlogo = 'logo.png'"),
        "class,score\nP,1\nB,0\n",
    );
    lab.write("logo.png", b"\x89PNG\r\n\x1a\n")
        .predval(&["check"])
        .exits(1)
        .says(&["[report] logo", "RGB"]);
}
