//! Documents get sent on, so they hold no filter's word, no variant that did not pass a filter, no
//! comment and no folder. Everything private here has SECRET in it.

use crate::lab::*;
use crate::run_folder::sha256;

const CONFIG: &str = "
# SECRET comment
[report]
templates = '../SECRET-house'

[[dataset]]
name = 'd'
path = '../SECRET-data/data.csv'    # SECRET remark
variant = ['id']
label = 'class'
gene = 'gene'
strata = ['clinic']
show = ['patient', 'note']
labels = { pathogenic = ['P'], benign = ['B'], unlabelled = ['VUS'] }
join = [{ path = '../SECRET-data/scores.csv' }]
exclude = [{ path = '../SECRET-data/training.csv' }]
filter = [
  { column = 'depth', keep = ['>= 20'] },
  { column = 'patient', drop = ['SECRET-1', 'SECRET-2'], reason = 'Consent withdrawn' },
  { column = 'study code', keep = ['open', 'SECRET-trial'], missing = 'drop' },
  { column = 'gene', keep_file = '../SECRET-data/panel.txt', reason = 'Off the panel' },
]

[[predictor]]
name = 'T'
column = 'score'
pathogenic = '>= 0.5'
";

/// `wrong` is misclassified, and a patient who withdrew has it too.
const DATA: &str = "id,class,gene,clinic,patient,note,depth,study code
right,P,G1,north,PT-1,,30,open
wrong,P,G1,north,PT-2,,30,open
wrong,P,G1,SECRET-clinic,SECRET-1,SECRET note,30,open
benign,B,G1,north,PT-3,,30,open
later,B,G1,north,PT-4,,30,open
trained,B,G1,north,PT-5,,30,open
uncertain,VUS,G1,north,PT-6,Sister of SECRET-2.,30,open
SECRET-withdrawn,P,SECRET-gene,SECRET-clinic,SECRET-2,,30,open
SECRET-shallow,B,G1,north,SECRET-3,,5,open
SECRET-closed,B,G1,north,SECRET-4,,30,SECRET-code
SECRET-uncoded,B,G1,north,SECRET-5,,30,
SECRET-off-panel,B,2-Sep,north,SECRET-6,,30,open
";

const SCORES: &str = "id,score
right,0.9
wrong,0.1
benign,0.2
later,0.3
trained,0.1
uncertain,0.4
fresh,0.9
SECRET-withdrawn,0.1
";

const CONFIG_FILE: &str = "SECRET-study/config.toml";
const DATA_FILE: &str = "SECRET-data/data.csv";

fn private_study() -> Lab {
    let lab = Lab::new();
    lab.write(CONFIG_FILE, CONFIG)
        .write(DATA_FILE, DATA)
        .write("SECRET-data/scores.csv", SCORES)
        .write("SECRET-data/training.csv", "id\ntrained\nSECRET-closed\n")
        .write("SECRET-data/panel.txt", "G1\nSECRET-gene\n")
        .write(
            "SECRET-house/wording/ours.txt",
            "{# SECRET #}\n{% block scope_text %}Ours.{% endblock %}",
        );
    lab
}

fn write(lab: &Lab, command: &[&str], out: &str, format: &str) {
    lab.predval(&[command, &["--out", out, "--format", format]].concat())
        .exits(0);
}

/// Writes a run, a later one with other filters and scores, their comparison, and both again.
fn review_cycle(format: &str) -> Lab {
    let lab = private_study();
    write(&lab, &["run", CONFIG_FILE], "SECRET-old", format);

    lab.replace(CONFIG_FILE, "'SECRET-2']", "'SECRET-2', 'PT-4']");
    lab.replace(CONFIG_FILE, "'>= 20'", "'>= 4'");
    lab.replace("SECRET-data/scores.csv", "uncertain,0.4", "uncertain,0.6");
    lab.replace(DATA_FILE, "SECRET-3", "PT-7");
    lab.replace(
        DATA_FILE,
        "right,",
        "fresh,P,G1,north,PT-8,,30,open\nright,",
    );
    write(&lab, &["run", CONFIG_FILE], "SECRET-new", "html");

    let compare = ["compare", "SECRET-old", "SECRET-new"];
    write(&lab, &compare, "SECRET-review", format);
    write(&lab, &["render", "SECRET-old"], "SECRET-again", format);
    lab
}

#[track_caller]
fn assert_lacks(text: &str, words: &[&str]) {
    let text = text.to_lowercase();
    for word in words {
        if let Some(start) = text.find(&word.to_lowercase()) {
            let context: String = text[start..].chars().take(200).collect();
            panic!("{word:?} is there: {context}");
        }
    }
}

/// The source of a folder's web pages and figures.
fn pages(lab: &Lab, folder: &str) -> String {
    let files = lab.files(folder).into_iter();
    files
        .filter(|file| file.ends_with(".html") || file.ends_with(".svg"))
        .map(|file| lab.text(&format!("{folder}/{file}")))
        .collect()
}

#[test]
fn a_report_gives_a_word_filters_column_reason_and_count_and_the_folder_keeps_the_rest() {
    let lab = private_study();
    write(&lab, &["run", CONFIG_FILE], "out", "html");

    assert_lacks(&pages(&lab, "out"), &["SECRET", "2-Sep"]);
    assert_has(
        &lab.words("out/report.html"),
        &[
            "2 removed: Consent withdrawn (filter on patient)",
            "1 removed: study code is not among the filter's words",
            "1 removed: Off the panel (filter on gene)",
            "1 removed: depth is not >= 20",
            "keep by study code (words withheld); drop if missing",
            "look like dates",
            "benign 0.100 PT-2",
            "d trained benign On an exclusion list PT-5",
            "PT-6 withheld",
            "5 variants that did not pass every filter are not named",
            &format!("its SHA-256 is {}", sha256(&lab.bytes(CONFIG_FILE))),
        ],
    );

    assert_eq!(lab.bytes("out/config.toml"), lab.bytes(CONFIG_FILE));
    assert_has(&lab.text("out/results.json"), &["SECRET-trial", "2-Sep"]);
    assert_has(&lab.text("out/tables/variants.csv"), &["SECRET-withdrawn"]);
    lab.predval(&["verify", "out"]).exits(0);
}

#[test]
fn a_reevaluation_says_changed_and_only_counts_what_either_run_filters_out() {
    let lab = review_cycle("html");

    assert_lacks(&pages(&lab, "SECRET-again"), &["SECRET"]);
    assert_lacks(
        &pages(&lab, "SECRET-review"),
        &["SECRET", "PT-4", "PT-7", ">later<"],
    );
    assert_has(
        &lab.words("SECRET-review/report.html"),
        &[
            "keep depth >= 20; drop by patient (changed); keep by study code (words withheld)",
            "keep depth >= 4; drop by patient (changed)",
            "2 variants were added, 1 removed",
            "d fresh added – pathogenic PT-8",
            "2 variants that one run filters out are counted",
            "0.600 PT-6 withheld",
            "record/2/config.toml",
        ],
    );

    let table = |name: &str| lab.text(&format!("SECRET-review/tables/{name}.csv"));
    assert_has(&table("cohort_changes"), &["later,removed", "PT-4", "PT-7"]);
    assert_has(&table("setting_changes"), &["SECRET-2 or PT-4"]);
    lab.predval(&["verify", "SECRET-review"]).exits(0);
}

#[test]
fn a_patient_who_left_the_file_too_is_not_named_from_the_baseline_of_a_renamed_dataset() {
    let data = "id,class,score,patient\na,P,0.9,PT-1\nb,B,0.1,PT-2\n";
    let lab = Lab::with(
        &config("variant = ['id']\nshow = ['patient']\n#", ""),
        format!("{data}SECRET-variant,B,0.2,SECRET-1\ngone,B,0.2,PT-3\n"),
    );
    lab.run_into("old").exits(0);
    lab.write("data.csv", data);
    lab.replace(
        "config.toml",
        "#",
        "filter = [{ column = 'patient', drop = 'secret-1' }]",
    );
    lab.replace("config.toml", "'d'", "'e'");
    lab.run_into("new").exits(0);

    for (out, runs, rename) in [
        ("on", ["old", "new"], "d=e"),
        ("back", ["new", "old"], "e=d"),
    ] {
        write(
            &lab,
            &["compare", runs[0], runs[1], "--rename", rename],
            out,
            "html",
        );

        assert_lacks(&pages(&lab, out), &["SECRET"]);
        let words = lab.words(&format!("{out}/report.html"));
        assert_has(&words, &["drop by patient (changed)", "PT-3"]);
    }
}

#[test]
fn a_gene_that_looks_like_a_date_is_quoted_if_its_variant_stays() {
    let dataset = "variant = ['id']\ngene = 'gene'\nfilter = [{ column = 'id', drop = [7003] }]";
    let data = "id,class,score,gene\n1,P,0.9,1-Mar\n2,B,0.1,G\n7003,B,0.1,2-Sep\n";
    let lab = Lab::with(&config(dataset, ""), data);
    lab.run().exits(0).says(&["1-Mar", "2-Sep"]);

    let words = lab.words("out/report.html");
    assert_has(&words, &["dates: 1-Mar and 1 name"]);
    assert_lacks(&words, &["2-Sep", " 7003"]);
}

/// A PDF's text, its attachments, and every stream in it.
#[cfg(feature = "pdf")]
fn all_of_pdf(lab: &Lab, name: &str) -> String {
    use std::io::Read;

    let bytes = lab.bytes(name);
    let mut all = bytes.clone();
    for start in memchr::memmem::find_iter(&bytes, b"stream\n") {
        let mut stream = flate2::read::ZlibDecoder::new(&bytes[start + b"stream\n".len()..]);
        // A stream that is not compressed is there already.
        stream.read_to_end(&mut all).ok();
    }

    let text = lab.command("pdftotext").args(["-raw", name, "-"]).output();
    Outcome::from(text.unwrap()).exits(0).stdout + &String::from_utf8_lossy(&all)
}

#[cfg(feature = "pdf")]
#[test]
#[ignore = "needs pdftotext"]
fn nothing_private_is_in_a_pdf_or_its_attachments() {
    let lab = review_cycle("pdf");

    for folder in ["SECRET-old", "SECRET-again", "SECRET-review"] {
        let [report, summary] =
            ["report", "summary"].map(|name| all_of_pdf(&lab, &format!("{folder}/{name}.pdf")));
        assert_lacks(&report, &["SECRET", "2-Sep", "PT-7"]);
        assert_lacks(&summary, &["SECRET", "2-Sep", "PT-"]);
        assert_has(
            &report,
            &[
                "PT-6",
                "\"stated\": \"Consent withdrawn (filter on patient)\"",
                "\"drop by patient (words withheld)\"",
            ],
        );
    }
    for folder in ["SECRET-old", "SECRET-review"] {
        lab.predval(&["verify", folder]).exits(0);
    }
}

#[test]
fn the_rows_that_only_the_html_lists_are_as_private() {
    let lab = private_study();
    let (mut data, mut scores) = (String::from(DATA), String::from(SCORES));
    for id in 0..40 {
        data += &format!(
            "missed{id},P,G1,north,PT-9,Aunt of SECRET-2,30,open\n\
             unsure{id},VUS,G1,north,PT-9,Aunt of SECRET-2,30,open\n\
             SECRET-shallow{id},P,G1,north,PT-9,,5,open\n"
        );
        scores += &format!("missed{id},0.1\nunsure{id},0.1\nSECRET-shallow{id},0.1\n");
    }
    lab.write(DATA_FILE, data);
    lab.write("SECRET-data/scores.csv", scores);
    write(&lab, &["run", CONFIG_FILE], "out", "html");

    assert_has(&lab.words("out/report.html"), &["missed39", "unsure39"]);
    assert_lacks(&pages(&lab, "out"), &["SECRET"]);
}
