//! How full the PDF's pages are, and where they end.

use crate::documents::pdf_pages;
use crate::example::demo;
use crate::lab::*;

// In points, as `templates/layout/page.typ` has them.
const TOP_MARGIN: f64 = 56.0;
const BOTTOM_MARGIN: f64 = 62.0;

fn poppler(lab: &Lab, option: &str, name: &str) -> String {
    let output = lab.command("pdftotext").args([option, name, "-"]).output();
    Outcome::from(output.unwrap()).exits(0).stdout
}

/// The share of each page that is above its last word. Every figure has words below it.
fn fullness(lab: &Lab, name: &str) -> Vec<f64> {
    let numbers = |xml: &str, attribute: &str| -> Vec<f64> {
        let starts = xml.split(attribute).skip(1);
        starts
            .map(|it| it.split('"').nth(1).unwrap().parse().unwrap())
            .collect()
    };
    let of_page = |page: &str| {
        let bottom = numbers(page, " height=")[0] - BOTTOM_MARGIN;
        // The footer starts some way below the margin.
        let above_footer = numbers(page, " yMax=")
            .into_iter()
            .filter(|it| *it < bottom + 12.0);
        (above_footer.fold(0.0, f64::max) - TOP_MARGIN) / (bottom - TOP_MARGIN)
    };
    poppler(lab, "-bbox", name)
        .split("<page")
        .skip(1)
        .map(of_page)
        .collect()
}

#[track_caller]
fn assert_well_filled(lab: &Lab, name: &str) {
    let shares = fullness(lab, name);
    assert!(
        shares.iter().all(|it| (0.5..1.01).contains(it)),
        "{shares:.2?}"
    );
}

/// Simulated scores that tell the classes apart a little, each in its own order.
fn many_predictors(count: usize, paper: &str) -> Lab {
    let columns: Vec<String> = (0..count).map(|tool| format!("s{tool}")).collect();
    let mut data = format!("class,{}\n", columns.join(","));
    for variant in 0..200 {
        let score = |tool: usize| 30 * (variant % 2) + (variant * (2 * tool + 3) + tool) % 67;
        let scores: Vec<String> = (0..count).map(|tool| score(tool).to_string()).collect();
        data += &format!("{},{}\n", ["B", "P"][variant % 2], scores.join(","));
    }

    let predictor = |column: &String| {
        format!(
            "[[predictor]]\nname = 'Tool-{column}'\ncolumn = '{column}'\npathogenic = '>= 48'\n"
        )
    };
    let predictors: String = columns.iter().map(predictor).collect();
    let dataset = "[[dataset]]\nname = 'd'\npath = 'data.csv'\nlabel = 'class'\nsimulated = true";
    let lab = Lab::with(
        &format!("[report]\npaper = '{paper}'\n{dataset}\n{predictors}"),
        data,
    );
    lab.predval(&["run", "--out", "out", "--format", "pdf"])
        .exits(0);
    lab
}

#[test]
#[ignore = "needs pdftotext"]
fn no_page_of_the_example_is_half_empty() {
    let lab = demo("pdf");
    assert_well_filled(&lab, "out/report.pdf");

    let pages = pdf_pages(&lab, "out/report.pdf");
    assert_has(&pages[0], &["Signature and date"]);
    assert_has(&pages[1], &["Contents", "Further tables and figures"]);
}

#[test]
#[ignore = "needs pdftotext"]
fn no_page_is_half_empty_with_one_predictor_or_with_65() {
    for (count, paper) in [(1, "a4"), (65, "a4"), (65, "letter")] {
        let lab = many_predictors(count, paper);
        assert_well_filled(&lab, "out/report.pdf");

        let pages = pdf_pages(&lab, "out/report.pdf");
        assert_has(&pages[0], &["Signature and date", "Contents"]);
        assert!(!pages[1].contains("Contents"));

        // A table that goes on has its titles and at least three rows.
        let text = poppler(&lab, "-layout", "out/report.pdf");
        for page in text.split('\u{c}') {
            let is_continued =
                |line: &&str| line.starts_with("Table") && line.contains("continued");
            let rest = page
                .lines()
                .map(str::trim)
                .skip_while(|line| !is_continued(line));
            let table = rest.skip(1).take_while(|line| !line.starts_with("Table"));
            let lines = table.filter(|line| !line.is_empty()).count();
            assert!(lines == 0 || lines > 3, "{page}");
        }
    }
}
