//! The summary's figures, strengths and conclusion, worked out again from `results.json`.

use serde_json::Value;

use super::*;

fn results(lab: &Lab) -> Value {
    serde_json::from_str(&lab.text("out/results.json")).unwrap()
}

fn named<'a>(list: &'a Value, key: &str, name: &str) -> &'a Value {
    let mut items = list.as_array().unwrap().iter();
    items.find(|item| item[key] == name).unwrap()
}

/// The text of each cell after the first, for each row of each table.
fn tables(lab: &Lab) -> Vec<Vec<String>> {
    let html = lab.text("out/summary.html");
    let row = |row: &str| {
        let cells = row.splitn(3, "<td").nth(2).unwrap().split('<');
        let texts = cells.filter_map(|part| Some(part.split_once('>')?.1));
        let words = texts.flat_map(str::split_whitespace);
        words.collect::<Vec<_>>().join(" ")
    };
    let table = |body: &str| {
        let rows = body.split_once("</tbody>").unwrap().0.split("<tr>");
        rows.skip(1).map(row).collect()
    };
    html.split("<tbody>").skip(1).map(table).collect()
}

/// An estimate in a hundred, after it is turned into a `share`.
fn in_hundred(estimate: &Value, share: impl Fn(f64) -> f64) -> String {
    let [value, lower, upper] = ["estimate", "lower", "upper"]
        .map(|key| 100.0 * share(estimate[key].as_f64().unwrap_or(f64::INFINITY)));
    let range = format!("{} to {}", lower.floor(), upper.ceil());
    match value {
        0.0 | 100.0 => range,
        ..0.5 => format!("fewer than 1 range {range}"),
        _ => format!("{value:.0} range {range}"),
    }
}

/// What the row of a level must say, at a prevalence of one in ten.
fn expected_row(band: &Value) -> String {
    let points = band["points"].as_i64().unwrap();
    let side = if points > 0 { "pathogenic" } else { "benign" };
    let evidence = match points.abs() {
        0 => "None".into(),
        1 => format!("Supporting for {side}"),
        2 => format!("Moderate for {side}"),
        4 => format!("Strong for {side}"),
        _ => format!("Very strong for {side}"),
    };

    let count = |class: &str| band["counts"][class].as_u64().unwrap();
    let tested = count("pathogenic") + count("benign");
    if tested == 0 {
        return format!("{evidence} Not known No data 0 tested");
    }

    let pathogenic = in_hundred(&band["lr"], |ratio| 1.0 / (1.0 + 9.0 / ratio));
    let verdict = match band["verdict"].as_str() {
        Some("confirmed") => "Yes",
        Some("contradicted") => "No",
        Some(_) => "Unclear",
        None => "–",
    };
    format!("{evidence} {pathogenic} {verdict} {tested} tested")
}

/// Checks every table and the top of the page, and says whether any evidence is contradicted.
fn check(lab: &Lab, classifier: &str) -> bool {
    let results = results(lab);
    let evidence = named(&results["evidence"], "predictor", classifier);
    let tested: Vec<&Value> = match evidence["rules"].as_array() {
        Some(rules) => rules.iter().map(|rule| &rule["levels"]).collect(),
        None => vec![&evidence["strata"][0]],
    };

    let mut tables = tables(lab);
    let rates = tables.pop().unwrap();
    assert_eq!(tables.len(), tested.len());
    for (rows, levels) in tables.iter().zip(tested) {
        let bands = levels["bands"].as_array().unwrap().iter().rev();
        assert_eq!(rows.len(), bands.len());
        for (row, expected) in rows.iter().zip(bands.map(expected_row)) {
            match row.strip_suffix("see caution") {
                Some(start) => assert!(expected.starts_with(start), "{row}"),
                None => assert_eq!(*row, expected),
            }
        }
    }

    let classifiers = &results["benchmark"][0]["strata"][0]["classifiers"];
    let metrics = &named(classifiers, "classifier", classifier)["metrics"];
    for (row, metric) in rates
        .iter()
        .zip(["strict_sensitivity", "strict_specificity"])
    {
        assert!(
            row.starts_with(&in_hundred(&metrics[metric], |share| share)),
            "{row}"
        );
    }

    let is_met = results["criteria"][0]["verdict"] == "met";
    assert_eq!(top(lab).contains("requirements"), !is_met);
    let is_contradicted = evidence.to_string().contains("contradicted");
    assert_eq!(top(lab).contains("weaker than its name"), is_contradicted);
    assert_lacks(&summary(lab), &["AUC", "MCC", ".csv", "v17", "really are"]);
    is_contradicted
}

fn concluded(fitness: &str) -> String {
    format!("{PREVALENCE}[report]\nfitness = '{fitness}'\naction = 'Stop.'\n")
}

#[test]
fn for_a_rule_that_holds() {
    let required = criterion("d", "Ours", "strict_sensitivity", 0.8);
    let lab = study(HOLDS, &(concluded("Fit for use.") + POLICY + &required));
    lab.run().exits(0);

    assert!(!check(&lab, "Ours"));
    assert_has(&top(&lab), &["conclusion. Fit for use."]);
    assert_lacks(&summary(&lab), &["aution", "Stop."]);
    // 60 pathogenic to 7 benign, of 200 each, make odds of 60 to 63.
    assert_has(
        &summary(&lab),
        &["≥ 0.644 to < 0.773 Supporting for pathogenic 49 range"],
    );
}

#[test]
fn for_a_rule_that_is_contradicted() {
    let required = criterion("d", "Ours", "strict_specificity", 0.8);
    let lab = study(FAILS, &(concluded("Not fit for use.") + POLICY + &required));
    lab.run().exits(3);

    assert!(check(&lab, "Ours"));
    assert_has(
        &top(&lab),
        &[
            "conclusion. Not fit for use.",
            "did not meet",
            "action: Stop.",
        ],
    );
    // As common in one class as in the other, so the score tells nothing.
    assert_has(
        &summary(&lab),
        &["≥ 0.644 to < 0.773 Supporting for pathogenic 10 range"],
    );
}

#[test]
fn for_a_study_with_no_policy() {
    for (levels, status) in [(HOLDS, 0), (FAILS, 3)] {
        let required = criterion("d", "T", "specificity", 0.8);
        let lab = study(levels, &(concluded("As we found.") + OF_T + &required));
        lab.run().exits(status);

        assert_eq!(check(&lab, "T"), status == 3);
        assert_has(
            &summary(&lab),
            &["conclusion. As we found.", "the published ones"],
        );
        assert_lacks(&summary(&lab), &["laboratory uses", "Evidence given"]);
    }
}

#[test]
fn for_a_predictor_with_no_bands() {
    let lab = study(HOLDS, &format!("{PREVALENCE}{OF_T}"));
    lab.replace("config.toml", "preset = 'revel'", "");
    lab.run().exits(0);

    let results = results(&lab);
    let ppv = &results["benchmark"][0]["strata"][0]["classifiers"][0]["metrics"]["ppv"];
    let rows = &tables(&lab)[0];
    assert_eq!(rows[0], format!("Damaging {}", in_hundred(ppv, |it| it)));
    // Of 1,000 variants, 10 pathogenic and 855 benign ones are called tolerated.
    assert!(rows[1].starts_with("Tolerated 1 range"));
}
