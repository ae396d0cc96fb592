//! Filters on dates, stars and joined columns, and decorated labels.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use crate::lab::*;

/// A filter that meets only the variants "v0", "v1" and so on, with these cells in the column "x".
fn filtered(test: &str, cells: &[&str]) -> Lab {
    let filter = format!("{{ column = 'x', class = 'unlabelled', {test} }}");
    let filter = format!("variant = ['id']\nfilter = [{filter}]");
    let mut data = String::from("id\tclass\tscore\tx\np\tP\t1\t\nb\tB\t0\t\n");
    for (number, cell) in cells.iter().enumerate() {
        data += &format!("v{number}\tVUS\t0\t{cell}\n");
    }
    Lab::with(&config(&filter, ""), data)
}

/// The filter passes each of `kept`, and none of `removed`.
#[track_caller]
fn assert_filters(test: &str, kept: &[&str], removed: &[&str]) {
    let lab = filtered(test, &[kept, removed].concat());
    lab.run().exits(0);

    let variants = lab.table("variants");
    for (number, cell) in kept.iter().chain(removed).enumerate() {
        let row = find(&variants, &[("variant", &format!("v{number}"))]);
        let was_filtered = row.values().any(|text| text.starts_with("x is "));
        assert_eq!(was_filtered, number >= kept.len(), "{cell}: {row:?}");
    }
}

#[test]
fn a_word_that_no_row_has_is_warned_of_by_its_place() {
    let cells = ["research;pilot", "clinical"];
    for (test, warning) in [
        ("drop = ['reserach']", "lists one word, which no row has"),
        ("drop = ['reserach', 'pilto']", "2 words, none of which"),
        ("keep = ['pilot', 'reserach']", "of which the 2nd is in no"),
        (
            "keep = ['reserach', 'pilot', 'clinicla']",
            "3 words, of which the 1st and 3rd are in no row",
        ),
    ] {
        let lab = filtered(test, &cells);
        lab.run().exits(0).says(&["the filter on x", warning]);

        let report = lab.words("out/report.html");
        assert_has(&report, &[warning]);
        assert!(!report.contains("reserach"));
    }
}

#[test]
fn words_that_the_file_has_and_known_consequences_get_no_warning() {
    for (test, cells) in [
        ("drop = ['Research', 'pilot']", ["research;pilot", "other"]),
        ("drop = ['stop_gained']", ["missense_variant", ""]),
        // The first filter removes the only row with the second's word.
        (
            "drop = ['pilot'] }, { column = 'x', drop = ['research']",
            ["research;pilot", "other"],
        ),
    ] {
        let lab = filtered(test, &cells);
        lab.run().exits(0);
        assert!(!lab.words("out/report.html").contains("filter on x lists"));
    }
}

const SINCE_2021: &str = "keep = ['>= 2021-01-01']";

#[test]
fn rules_compare_dates_however_they_are_written() {
    // A spreadsheet's day 44,197 is 1 January 2021.
    assert_filters(
        SINCE_2021,
        &[
            "2021-01-01",
            "2021-01-01T00:00:00Z",
            "Jan 01, 2021",
            "1-Jan-21",
            "44197",
            "2021",
        ],
        &[
            "2020-12-31 23:59",
            "Dec 31, 2020",
            "31 December 2020",
            "44196.99",
            "Dec 2020",
        ],
    );
    assert_filters(
        "drop = ['> 2020-06-30', '<= 2020-12-31'], missing = 'keep'",
        &["2020-06-30 18:00", "2021-01-01", "-"],
        &["2020-07-01", "2020-12-31 18:00"],
    );
    assert_filters(
        &format!("{SINCE_2021}, missing = 'drop'"),
        &["Benign(Last reviewed: Mar 1, 2021)"],
        &["Benign(Last reviewed: Mar 1, 2019)", "Benign"],
    );
}

#[test]
fn a_workbooks_date_cells_are_dates() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    let format = Format::new().set_num_format("dd/mm/yyyy");
    sheet.write_row(0, 0, ["class", "score", "x"]).unwrap();
    for (row, (class, month)) in (1..).zip([("P", 4), ("B", 4), ("P", 2)]) {
        let day = ExcelDateTime::from_ymd(2021, month, 3).unwrap();
        sheet.write_row(row, 0, [class, "1"]).unwrap();
        sheet.write_with_format(row, 2, &day, &format).unwrap();
    }

    let filter = "filter = [{ column = 'x', keep = ['>= 2021-03-10'] }]";
    let lab = Lab::with(&config(filter, ""), book.save_to_buffer().unwrap());
    lab.run().exits(0);
    assert_eq!([lab.metric("tp"), lab.metric("fp")], [1.0, 1.0]);
    assert_has(&lab.words("out/report.html"), &["x is not >= 2021-03-10"]);
}

#[test]
fn the_order_of_day_and_month_is_shown_by_the_column_or_stops_the_run() {
    let since_april = "keep = ['>= 2021-04-01']";
    assert_filters(since_april, &["03/04/2021"], &["04/03/2021", "25/03/2021"]);
    assert_filters(since_april, &["04/03/2021"], &["03/04/2021", "03/25/2021"]);

    filtered(since_april, &["01/01/2021", "03/04/2021"])
        .refuses(&["2021-04-03 or 2021-03-04", "line 5"]);
    filtered(since_april, &["25/03/2021", "03/25/2021"]).refuses(&["in some cells"]);
    filtered(since_april, &["25/03/2021", "2021-03-04"]).refuses(&["swapped day and month"]);
    assert_filters(since_april, &["2021-04-13"], &["25/03/2021", "2021-03-04"]);
}

#[test]
fn doubtful_dates_and_rules_are_refused() {
    filtered(SINCE_2021, &["pending"]).refuses(&["\"pending\" is not a date", "line 4"]);
    filtered(SINCE_2021, &[""]).refuses(&["missing"]);
    filtered(SINCE_2021, &["2020-01-01;2022-01-01"]).refuses(&["both sides"]);
    filtered("keep = ['>= 2021-06-01']", &["2021"]).refuses(&["both sides"]);
    filtered("keep = ['>= 2021']", &["Mar 03, 2023"]).refuses(&["to compare dates"]);
    filtered("keep = ['> 2022-01-01', '< 2021-01-01']", &[]).refuses(&["no date is"]);

    for rule in [
        ">= 03/04/2021",
        ">= 2021-13-01",
        ">= 2021-03",
        "= 2021-01-01",
    ] {
        filtered(&format!("keep = ['{rule}']"), &[]).refuses(&["not a rule for dates"]);
    }
}

#[test]
fn stars_keep_a_review_status_with_so_many_or_more() {
    assert_filters(
        "stars = 2",
        &[
            "criteria provided, multiple submitters, no conflicts",
            "criteria_provided&_multiple_submitters&_no_conflicts",
            "reviewed_by_expert_panel",
            "practice guideline",
        ],
        &[
            "criteria provided, single submitter",
            "criteria_provided,_conflicting_classifications",
            "no assertion criteria provided",
            "-",
        ],
    );

    let lab = filtered("stars = 1", &["no assertion provided"]);
    lab.run().exits(0);
    assert_has(&lab.words("out/report.html"), &["x has fewer than 1 star"]);

    filtered("stars = 2", &["well reviewed"]).refuses(&["unknown review status", "line 4"]);
    filtered("stars = 5", &[]).refuses(&["0 to 4"]);
    filtered("stars = 2, keep = ['a']", &[]).refuses(&["exactly one"]);
}

#[test]
fn a_gene_matches_in_each_of_clinvars_lists() {
    assert_filters(
        "keep = ['MYH7', 'TTN']",
        &[
            "MYH7:4625",
            "MHRT:104564225|MYH7:4625",
            "MHRT|MYH7",
            "MHRT;MYH7",
        ],
        &["MYH7B:57644", "TTN-AS1:100506866", "-"],
    );
}

/// Ten variants, of which the joined file lacks one pathogenic and two benign.
fn joined(filter: &str) -> Lab {
    let dataset =
        format!("variant = ['id']\njoin = [{{ path = 's.csv' }}]\nfilter = [{{ {filter} }}]");
    let labels = "id,class\na,P\nb,P\nc,P\nd,P\ne,P\nf,B\ng,B\nh,B\ni,B\nj,B\nj,B\n";
    let lab = Lab::with(&config(&dataset, ""), labels);

    let mut scores = String::from("id,kind,gene,af,aaalt,score\na,stop_gained,TTN,0.5,X,1\n");
    for id in ["b", "c", "d", "f", "g", "h"] {
        scores += &format!("{id},missense_variant,GCK,0,T,1\n");
    }
    lab.write("s.csv", scores);
    lab
}

/// The variants analysed, and those of them with no call.
#[track_caller]
fn analysed(filter: &str) -> [f64; 2] {
    let lab = joined(filter);
    lab.run().exits(0);
    [
        lab.metric("n_pathogenic") + lab.metric("n_benign"),
        lab.metric("no_call_pathogenic") + lab.metric("no_call_benign"),
    ]
}

#[test]
fn a_filter_on_consequence_keeps_what_the_joined_file_lacks() {
    for filter in [
        "column = 'kind', keep = ['missense_variant']",
        "column = 'kind', keep = ['missense_variant'], missing = 'drop'",
        "column = 'kind', drop = ['stop_gained', 'unknown']",
        "column = 'aaalt', drop = ['X', '.']",
    ] {
        assert_eq!(analysed(filter), [9.0, 3.0], "{filter}");
    }

    let as_asked = "column = 'kind', keep = ['missense_variant'], unmatched = 'drop'";
    assert_eq!(analysed(as_asked), [6.0, 0.0]);
}

#[test]
fn any_other_filter_must_say_what_to_do_with_it() {
    for filter in [
        "column = 'gene', keep = ['GCK']",
        "column = 'gene', drop = ['TTN']",
        "column = 'af', keep = ['< 0.01']",
    ] {
        joined(filter).refuses(&["unmatched = ", "3 variants", "data.csv", "line 6"]);
        for (choice, expected) in [
            ("unmatched = 'keep'", [9.0, 3.0]),
            ("missing = 'keep'", [9.0, 3.0]),
            ("missing = 'drop'", [6.0, 0.0]),
            ("missing = 'keep', unmatched = 'drop'", [6.0, 0.0]),
        ] {
            assert_eq!(analysed(&format!("{filter}, {choice}")), expected);
        }
    }
}

#[test]
fn variants_dropped_for_having_no_row_are_counted() {
    let counts = |choice: &str| {
        let lab = joined(&format!("column = 'gene', keep = ['GCK'], {choice}"));
        lab.run().exits(0);
        lab.predval(&["verify", "out"]).exits(0);

        let results: serde_json::Value =
            serde_json::from_str(&lab.text("out/results.json")).unwrap();
        let flow = results["datasets"][0]["flow"].as_array().unwrap();
        flow.iter().find_map(|step| step.get("unmatched").cloned())
    };

    // The nonsense variant has left by then.
    let expected = serde_json::json!({
        "variants": {"pathogenic": 1, "benign": 2},
        "out_of": {"pathogenic": 4, "benign": 5},
    });
    assert_eq!(counts("unmatched = 'drop'"), Some(expected));
    assert_eq!(counts("unmatched = 'keep'"), None);
}

fn labelled(dataset: &str, cells: &[&str]) -> Lab {
    let mut data = String::from("id\tclass\tscore\n");
    for (number, cell) in cells.iter().enumerate() {
        data += &format!("v{number:02}\t{cell}\t1\n");
    }
    Lab::with(&config(&format!("variant = ['id']\n{dataset}"), ""), data)
}

#[track_caller]
fn assert_labels(dataset: &str, expected: &[(&str, &str)]) {
    let (cells, labels): (Vec<&str>, Vec<&str>) = expected.iter().copied().unzip();
    let lab = labelled(dataset, &cells);
    lab.run().exits(0);
    assert_eq!(lines(&lab.table("variants"), "label"), labels);
}

#[test]
fn counts_dates_and_sources_are_no_part_of_a_label() {
    assert_labels(
        "",
        &[
            (
                "Pathogenic/Likely pathogenic(Last reviewed: Mar 1, 2019)",
                "pathogenic",
            ),
            ("Pathogenic, last reviewed 2019-03-01", "pathogenic"),
            ("Likely pathogenic (1 March 2019)", "pathogenic"),
            ("Pathogenic_(2)|Likely_pathogenic_(1)", "pathogenic"),
            ("clinvar: Benign/Likely_benign", "benign"),
            ("ClinVar:Benign (3); Our lab: LB", "benign"),
            ("ClinVar: Benign; LOVD: Pathogenic", "unlabelled"),
            ("Uncertain_significance(4)|Benign(1)", "unlabelled"),
            ("clinvar: UNK", "unlabelled"),
            ("Conflicting", "unlabelled"),
            ("no interpretation for the single variant", "unlabelled"),
        ],
    );
    assert_labels(
        "labels = { pathogenic = ['DM', 'class (5)'], benign = ['class (1)', 'no, harmless'] }",
        &[
            ("HGMD: DM (2)", "pathogenic"),
            ("Class (5)", "pathogenic"),
            ("Class (1)", "benign"),
            ("No, harmless (Last reviewed: Mar 1, 2019)", "benign"),
        ],
    );
}

#[test]
fn words_that_could_alter_a_label_are_not_passed_over() {
    for cell in [
        "Pathogenic (low penetrance?)",
        "Pathogenic (last reviewed: disputed)",
        "Previously: Pathogenic",
        "VUS: likely pathogenic",
        "Hot VUS: LP",
        "424754:Pathogenic",
        "non-pathogenic",
    ] {
        labelled("", &["P", "B", cell]).refuses(&["unknown label", "line 4"]);
    }
}
