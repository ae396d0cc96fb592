//! Real variants and their right answers, which may not be shipped. `PREDVAL_REFERENCE` names their
//! folder.

mod inputs;

use std::path::PathBuf;

use crate::lab::*;

fn reference(name: &str) -> String {
    let folder = std::env::var_os("PREDVAL_REFERENCE").expect("set PREDVAL_REFERENCE");
    PathBuf::from(folder)
        .join(name)
        .canonicalize()
        .unwrap()
        .to_str()
        .unwrap()
        .into()
}

fn run(lab: &Lab, study: &str, out: &str) {
    lab.predval(&[
        "run",
        &reference(&format!("data/{study}.toml")),
        "--out",
        out,
        "--format",
        "html",
    ])
    .exits(0);
}

/// Every filled cell of every expected table.
fn assert_agrees(lab: &Lab, study: &str) {
    const KEYS: &str = "dataset stratum classifier metric first second predictor target consensus class model \
                        prevalence points direction old_call new_call policy old_class new_class";
    let (mut checked, mut wrong) = (0, Vec::new());
    for file in std::fs::read_dir(reference(&format!("reference/{study}")))
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let obtained = lab.table(name);
        for expected in read_table(&file) {
            let filled = expected
                .iter()
                .map(|(column, text)| (&column[..], &text[..]))
                .filter(|cell| !cell.1.is_empty());
            let (key, values): (Vec<_>, Vec<_>) =
                filled.partition(|cell| KEYS.split(' ').any(|key| key == cell.0));
            let row = find(&obtained, &key);
            for (column, text) in values {
                let within = match (name, column) {
                    ("calibration", "threshold") => 0.005,

                    _ => 1e-6,
                };
                let numbers = text
                    .parse::<f64>()
                    .ok()
                    .zip(row[column].parse::<f64>().ok());
                let is_close = |(expected, own): (f64, f64)| {
                    (expected - own).abs() <= within * expected.abs().max(1.0)
                };
                if text != row[column] && !numbers.is_some_and(is_close) {
                    wrong.push(format!(
                        "{name} {key:?} {column}: {} in place of {text}",
                        row[column]
                    ));
                }
                checked += 1;
            }
        }
    }
    assert!(
        checked > 0 && wrong.is_empty(),
        "{} of {checked} differ:\n{}",
        wrong.len(),
        wrong.join("\n")
    );
}

macro_rules! studies {
    ($($test:ident: $study:literal),*) => {$(
        #[test]
        #[ignore = "needs PREDVAL_REFERENCE"]
        fn $test() {
            let lab = Lab::new();
            run(&lab, $study, "out");
            assert_agrees(&lab, $study);
            lab.predval(&["verify", "out"]).exits(0);
        }
    )*};
}

studies!(
    open_against_clinical: "open-vs-clinical",
    two_years_of_clinvar: "clinvar",
    a_vep_annotated_vcf: "cardiomyopathy",
    one_vep_table_for_each_class: "former-vus",
    published_bands: "evidence",
    local_calibration: "calibration",
    a_sheet_of_hgvs_names: "enigma",
    verdicts_at_a_laboratorys_size: "verdicts",
    every_form_of_rule: "policy",
    the_expert_panels_classes: "expert-panels"
);

#[test]
#[ignore = "needs PREDVAL_REFERENCE"]
fn the_windows_bounds_are_those_of_pejavers_program() {
    let config = std::fs::read_to_string(reference("data/calibration.toml")).unwrap();
    let data = format!("'{}'", reference("data/clinvar2019.csv"));
    let lab = Lab::new();
    lab.write("config.toml", config + "resamples = 2000\n")
        .replace("config.toml", "\"clinvar2019.csv\"", &data);
    lab.run().exits(0);

    let levels = lab.table("calibration");
    for (predictor, points, bound) in [
        ("REVEL", "-1", 0.26),
        ("REVEL", "1", 0.709),
        ("BayesDel", "-1", -0.2),
        ("BayesDel", "1", 0.15),
    ] {
        let level = find(&levels, &[("predictor", predictor), ("points", points)]);
        assert!(
            (number(level, "window_bound") - bound).abs() <= 0.03,
            "{level:?}"
        );
    }
}

#[test]
#[ignore = "needs PREDVAL_REFERENCE"]
fn vest3_to_vest4() {
    let lab = Lab::new();
    run(&lab, "vest3", "old");
    run(&lab, "vest4", "new");
    lab.predval(&["compare", "old", "new", "--out", "out", "--format", "html"])
        .exits(0);
    assert_agrees(&lab, "vest3-to-vest4");
    let words = lab.words("out/report.html");
    assert_has(
        words.split("Signature and date").next().unwrap(),
        &["2.8", "4.7", "no clear change"],
    );
}

#[test]
#[ignore = "needs PREDVAL_REFERENCE"]
fn the_cost_shares_of_aguirre() {
    let lab = Lab::new();
    lab.predval(&[
        "cost",
        &reference("data/published-predictors.csv"),
        "--out",
        "out",
    ])
    .exits(0);
    let shares = lab.table("cost");
    let shares = shares.iter().filter(|row| number(row, "share") > 0.0);
    let shares: Vec<String> = shares
        .map(|row| {
            format!(
                "{} {} {:.6}",
                row["model"],
                row["classifier"],
                number(row, "share")
            )
        })
        .collect();
    let expected = [
        "misc CADD 0.040404",
        "misc VEST 0.959596",
        "misc_noa CADD 0.208123",
        "misc_noa MutPred 0.067799",
        "misc_noa VEST 0.724078",
    ];
    assert_eq!(shares, expected);
}

#[test]
#[ignore = "needs PREDVAL_REFERENCE"]
fn the_catalogue_holds_the_published_bands() {
    let mut published: Vec<(String, i8, String)> =
        (read_table(reference("reference/published-bands.csv").as_ref()).iter())
            .map(|row| {
                let rule: predval::model::rule::Cutoff = row["rule"].parse().unwrap();
                (
                    row["preset"].clone(),
                    row["points"].parse().unwrap(),
                    rule.to_string(),
                )
            })
            .collect();
    let mut own: Vec<_> = (predval::catalogue::presets().iter())
        .flat_map(|preset| {
            preset
                .bands
                .iter()
                .map(|band| (preset.key.clone(), band.points, band.rule.to_string()))
        })
        .collect();
    published.sort();
    own.sort();
    assert_eq!(own, published);
}

#[test]
#[ignore = "needs PREDVAL_REFERENCE"]
fn awkward_inputs_have_their_stated_outcomes() {
    let all: toml::Table = std::fs::read_to_string(reference("cases.toml"))
        .unwrap()
        .parse()
        .unwrap();
    for case in all["case"].as_array().unwrap() {
        println!("{}", case["name"]);
        let entries = |key: &str| {
            case.get(key)
                .and_then(toml::Value::as_table)
                .cloned()
                .unwrap_or_default()
        };
        let words = |key: &str| {
            case.get(key).map(|list| {
                list.as_array()
                    .unwrap()
                    .iter()
                    .map(|word| word.as_str().unwrap())
                    .collect::<Vec<_>>()
            })
        };
        let (lab, file) = (
            Lab::new(),
            case.get("file")
                .map_or("data.csv", |file| file.as_str().unwrap()),
        );
        let mut study: toml::Table = config("", "").replace("data.csv", file).parse().unwrap();
        for key in ["dataset", "predictor"] {
            study[key][0].as_table_mut().unwrap().extend(entries(key));
        }
        lab.write("config.toml", study.to_string())
            .write(file, case["data"].as_str().unwrap());
        for (name, text) in entries("files") {
            lab.write(&name, text.as_str().unwrap());
        }
        if let Some(words) = words("error") {
            lab.refuses(&words);
            continue;
        }
        lab.run()
            .exits(0)
            .says(&words("warning").unwrap_or_default());
        for (metric, value) in entries("expect") {
            assert_eq!(
                lab.metric(&metric),
                value.to_string().parse::<f64>().unwrap(),
                "{metric}"
            );
        }
    }
}

#[test]
#[ignore = "needs PREDVAL_REFERENCE"]
fn init_finds_the_presets_of_each_annotator() {
    for (file, presets) in [
        (
            "annovar.hg38_multianno.txt",
            "sift polyphen2-hvar revel vest4 cadd-phred",
        ),
        // PolyPhen-2 scores none of its variants on the canonical transcript.
        (
            "dbnsfp_raw_multitranscript.txt",
            "sift revel vest4 cadd-phred",
        ),
        ("vep_default_small.txt", "sift polyphen2-hvar"),
        ("vep_csq_alphamissense_vembrane.vcf", "alphamissense"),
        ("snpsift_dbnsfp_small.vcf", "polyphen2-hdiv"),
        ("opencravat_text_revel.tsv", "revel"),
        ("opencravat_excelreporter.xlsx", "vest4"),
    ] {
        let lab = Lab::new();
        lab.predval(&["init", &reference(&format!("data/formats/{file}"))])
            .exits(0);
        let draft: toml::Table = lab.text("config.toml").parse().unwrap();
        let found: Vec<_> = draft["predictor"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|own| own.get("preset")?.as_str())
            .collect();
        assert!(
            presets.split(' ').all(|preset| found.contains(&preset)),
            "{file}: {found:?}"
        );
    }
}

#[test]
#[ignore = "needs PREDVAL_REFERENCE"]
fn drafts_for_labelled_files_run_unedited() {
    for file in ["clinical.csv", "cardiomyopathy.vcf.gz"] {
        let lab = Lab::new();
        lab.predval(&["init", &reference(&format!("data/{file}"))])
            .exits(0);
        lab.run().exits(0).prints(&["REVEL"]);
        assert!(
            lab.text("out/tables/metrics.csv")
                .contains("SIFT + PolyPhen-2")
        );
    }
}
