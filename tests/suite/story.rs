//! What the main part of a report holds, and in whose words.

use crate::lab::*;

/// A study with all that has a name in the code: strata, missing calls, genes and several scores.
fn coded_study() -> Lab {
    let mut rows = "id,class,gene,site,score,word\n".to_owned();
    for variant in 0..240 {
        let (class, lead) = [("P", 450), ("B", 0)][variant % 2];
        let score = (variant * 37 % 550 + lead) as f64 / 1000.0;
        let (site, word) = (
            ["north", "south"][variant / 2 % 2],
            ["D", "T", ""][variant % 3],
        );
        rows += &format!(
            "v{variant},{class},G{},{site},{score},{word}\n",
            variant / 2 % 9
        );
    }
    rows += "v0,P,G0,north,0.99,D\n";

    let dataset =
        "variant = 'id'\ngene = 'gene'\nstrata = ['site']\nseveral_scores = 'most-damaging'";
    let rest = "preset = 'revel'
        [[predictor]]\nname = 'W'\ncolumn = 'word'\npathogenic = ['D']\nbenign = ['T']
        [[consensus]]\nname = 'Both'\nmembers = ['T', 'W']
        [calibration]\npredictors = ['T']
        [[criterion]]\ndataset = 'd'\nclassifier = 'T'\nmetric = 'strict_sensitivity'
        at_least = 0.999\nstratum = 'site=north'";
    Lab::with(&config(dataset, rest), rows)
}

/// Words such as `misc_noa` and `site=north`, outside the provenance annex, the names of files and
/// the policies to copy.
fn keys_from_the_code(lab: &Lab, file: &str) -> Vec<String> {
    let html = lab.text(file);
    let mut parts = html.split("<pre");
    let mut kept = parts.next().unwrap().to_owned();
    kept.extend(parts.map(|part| part.split_once("</pre>").unwrap().1));

    let sections: Vec<&str> = kept.split("<section").collect();
    let is_provenance = |section: &str| section.contains("Provenance</h2>");
    let (last, earlier) = sections.split_last().unwrap();
    let mut outside: Vec<&str> = earlier
        .iter()
        .copied()
        .filter(|it| !is_provenance(it))
        .collect();
    outside.push(if is_provenance(last) {
        "><script>"
    } else {
        last
    });
    lab.write("outside.html", outside.join("<section"));

    let is_key = |word: &&str| {
        let joins_letters = |sign: char| {
            let (before, after) = word.split_once(sign).unwrap_or_default();
            before.ends_with(char::is_lowercase) && after.starts_with(char::is_alphabetic)
        };
        let is_file = word.contains(".csv") || word.contains(".json");
        !is_file && (joins_letters('_') || joins_letters('=') || word.starts_with("misc,"))
    };
    let words = lab.words("outside.html");
    words.split(' ').filter(is_key).map(String::from).collect()
}

#[test]
fn no_document_shows_a_key_from_the_code() {
    let lab = coded_study();
    lab.run().exits(3);
    lab.replace("config.toml", "strata =", "complete_cases = true\nstrata =");
    lab.run_into("next").exits(3);
    lab.predval(&[
        "compare", "out", "next", "--out", "review", "--format", "html",
    ])
    .exits(3);

    for file in ["out/report.html", "next/report.html", "review/report.html"] {
        assert_eq!(keys_from_the_code(&lab, file), [""; 0], "{file}");
    }
    assert_has(&lab.words("out/report.html"), &["site: north"]);

    lab.write(
        "seeded.html",
        lab.text("out/report.html")
            .replace("site: north", "site=north"),
    );
    assert!(!keys_from_the_code(&lab, "seeded.html").is_empty());
}

#[test]
fn each_table_that_leaves_the_story_is_in_the_annex_and_is_pointed_to() {
    let lab = coded_study();
    lab.run().exits(3);

    let words = lab.words("out/report.html");
    let (story, annex) = words.rsplit_once("E Further tables and figures").unwrap();
    assert_has(
        story,
        &["Annex E has", "strata (Table E", "Calls on the d dataset"],
    );
    assert!(!story.contains("Performance within the strata"));
    assert_has(
        annex,
        &["For section 5: Benchmark", "Performance within the strata"],
    );
}

const FINAL: &str = "version = '1'
[[criterion]]\ndataset = 'd'\nmetric = 'n_benign'\nat_least = 1
[report]\nstatus = 'final'\nid = 'V-1'\nintended_use = 'Triage'
laboratory = 'North Lab'\nfitness = 'Fit for triage.'\n";

fn final_study() -> Lab {
    let data = cohort(&[(3, "P", "0.9"), (3, "B", "0.1")]);
    Lab::with(&config("variant = 'id'\nsource = 'Referrals'", FINAL), data)
}

#[test]
fn a_final_report_names_its_laboratory_and_has_a_conclusion() {
    final_study().run().exits(0);

    for key in ["laboratory", "fitness"] {
        let lab = final_study();
        lab.replace("config.toml", &format!("\n{key} ="), "\n# ");
        lab.refuses(&[&format!("a final report needs [report] {key}")]);
    }
}

#[test]
fn a_re_evaluation_is_a_draft_until_it_has_a_decision() {
    let is_draft = |more: &str| {
        let lab = final_study();
        lab.write("config.toml", lab.text("config.toml") + more);
        lab.run().exits(0);
        lab.predval(&[
            "compare", "out", "out", "--out", "review", "--format", "html",
        ])
        .exits(0);
        ["report", "summary"]
            .map(|name| lab.words(&format!("review/{name}.html")).contains("DRAFT"))
    };

    assert_eq!(is_draft(""), [true; 2]);
    assert_eq!(is_draft("change_decision = 'Adopt it.'"), [false; 2]);
}
