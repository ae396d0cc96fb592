//! The page that is signed leads with what the laboratory names, and drops no failure.

use super::*;

const BANDS: &str = "bands = [{ points = 4, rule = '>= 0.9' }, { points = -2, rule = '<= 0.1' }]\n\
                     bands_source = 'Ours'";

/// `good.csv` bears out both bands, and `bad.csv` contradicts both.
fn study(config: &str) -> Lab {
    let lab = Lab::new();
    let good = [(200, "P", "0.95"), (200, "B", "0.05")];
    let bad = [good, [(200, "P", "0.05"), (200, "B", "0.95")]].concat();
    lab.write("good.csv", cohort(&good))
        .write("bad.csv", cohort(&bad))
        .write("config.toml", config);
    lab
}

fn dataset(name: &str, file: &str) -> String {
    format!("[[dataset]]\nname = '{name}'\npath = '{file}.csv'\nlabel = 'class'\n")
}

fn predictor(name: &str) -> String {
    format!("[[predictor]]\nname = '{name}'\ncolumn = 'score'\npathogenic = '>= 0.5'\n{BANDS}\n")
}

fn criterion(dataset: &str, classifier: &str, at_least: f64) -> String {
    format!(
        "[[criterion]]\ndataset = '{dataset}'\nclassifier = '{classifier}'\n\
         metric = 'strict_sensitivity'\nat_least = {at_least}\n"
    )
}

/// Five datasets, of which the last is made of `last`.
fn five_datasets(last: &str) -> String {
    let first = ["a", "b", "c", "d"].map(|name| dataset(name, "good"));
    first.concat() + &dataset("last", last) + &predictor("T")
}

#[test]
fn it_leads_with_the_summarys_dataset_and_then_those_with_criteria() {
    let named = criterion("last", "T", 0.8) + "[summary]\ndataset = 'd'";
    let lab = study(&(five_datasets("good") + &named));

    lab.run().exits(0);

    let page = page_one(&lab);
    let place = |name: &str| page.find(&format!("On the {name} dataset, T has"));
    assert!(place("d").unwrap() < place("last").unwrap());
    assert_eq!(place("a"), None);
    assert_lacks(&page, &["are contradicted", "not met"]);
}

#[test]
fn bands_are_named_on_a_dataset_that_nothing_else_names() {
    let lab = study(&(five_datasets("bad") + "[summary]\ndataset = 'a'"));

    lab.run().exits(0);

    assert_has(&page_one(&lab), &["On last: T (BP4 moderate, PP3 strong)"]);
}

#[test]
fn a_band_that_fails_in_one_stratum_is_named_with_it() {
    let rows = "P,0.95,x\nB,0.95,x\n".repeat(60) + &"P,0.95,y\nB,0.3,y\n".repeat(3000);
    let lab = Lab::with(
        &config("strata = ['site']", BANDS),
        format!("class,score,site\n{rows}"),
    );

    lab.run().exits(0);

    assert_has(&page_one(&lab), &["T (PP3 strong in site: x)"]);
}

#[test]
fn a_direction_that_fails_only_as_a_whole_is_named() {
    // The bands' ratios are 1.8 and 3.5, where 2.41 and 5.79 are needed: each alone may be chance.
    let bands = "bands = [{ points = 1, rule = '>= 0.6' }, { points = 2, rule = '>= 0.9' }]\n\
                 bands_source = 'Ours'";
    let data = cohort(&[
        (70, "P", "0.7"),
        (60, "P", "0.95"),
        (70, "P", "0.1"),
        (39, "B", "0.7"),
        (17, "B", "0.95"),
        (144, "B", "0.1"),
    ]);
    let lab = Lab::with(&config("", bands), data);

    lab.run().exits(0);

    assert_has(
        &page_one(&lab),
        &["though no one band of it is. On d: T (PP3)."],
    );
}

#[test]
fn criteria_that_overflow_the_table_are_named_below_it() {
    let limits = [0.6, 0.61, 0.62, 0.63, 0.64, 0.65, 0.66, 0.67, 0.68, 0.5];
    let criteria = limits.map(|limit| criterion("last", "T", limit));
    let lab = study(&(five_datasets("bad") + &criteria.concat()));

    lab.run().exits(3);

    let page = page_one(&lab);
    for limit in limits {
        assert_has(&page, &[&format!("sensitivity ≥ {limit}")]);
    }
    assert_has(
        &page,
        &[
            "more criteria are not met",
            "1 more criterion is inconclusive",
        ],
    );
}

#[test]
#[ignore = "needs pdftotext"]
fn it_is_one_page_with_a_logo_long_names_and_any_number_of_failures() {
    let logo = std::fs::read(project("docs/report.png")).unwrap();

    for (datasets, predictors, words) in [(3, 2, 1), (3, 3, 14), (6, 6, 3), (20, 2, 14)] {
        let name = |kind: &str, number: usize| format!("{}{kind}{number}x", "Long ".repeat(words));
        let long = "A name of ours. ".repeat(12);
        let mut config = format!(
            "[report]\nlogo = 'logo.png'\npaper = 'letter'\ntitle = '{long}'\n\
             laboratory = '{long}'\nintended_use = '{long}'\nfitness = '{long}'\n"
        );
        config.extend((0..predictors).map(|tool| predictor(&name("T", tool))));
        for set in (0..datasets).map(|set| name("d", set)) {
            config += &dataset(&set, "bad");
            for tool in (0..predictors).map(|tool| name("T", tool)) {
                config.extend([0.9, 0.5].map(|limit| criterion(&set, &tool, limit)));
            }
        }
        let lab = study(&config);

        lab.write("logo.png", &logo);
        lab.predval(&["run", "--out", "out", "--format", "pdf"])
            .exits(3);

        let page = &crate::documents::pdf_pages(&lab, "out/report.pdf")[0];
        let bands = format!(
            "{} evidence bands are contradicted",
            2 * datasets * predictors
        );
        assert_has(page, &[&bands, "Signature and date"]);
        for set in 0..datasets {
            assert_has(page, &[&format!("d{set}x:")]);
        }
    }
}
