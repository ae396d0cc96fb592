use serde_json::json;

use super::*;

const CONFIG: &str = r#"# Our study.

[[dataset]]
name = "ours"
# Ask before changing this.
label = "FILL IN"    # the column of classes
variant = { gene = "Gene" }

[[dataset.join]]
path = "a.vcf"

# ---- Tools

# From the 2026 pipeline.
[[predictor]]
name = "REVEL"
# version = ""
bands = [
  { points = 1, rule = ">= 0.7" },
]

[[predictor]]
name = "SIFT"
"#;

fn edited(edits: serde_json::Value) -> Outline {
    let edits: Vec<Edit> = serde_json::from_value(edits).unwrap();
    Outline::after(CONFIG.into(), &edits).unwrap()
}

fn removed(path: serde_json::Value) -> String {
    edited(json!([{ "action": "remove", "path": path }])).text
}

fn set(path: serde_json::Value, value: serde_json::Value) -> Outline {
    edited(json!([{ "action": "set", "path": path, "value": value }]))
}

#[test]
fn a_new_value_changes_nothing_else() {
    let outline = set(json!(["dataset", 0, "label"]), json!({ "text": "Class" }));

    assert_eq!(outline.text, CONFIG.replace("FILL IN", "Class"));
    assert_eq!(
        outline.comments["dataset[0].label"],
        "the column of classes"
    );
}

#[test]
fn typed_text_stays_text() {
    let typed = "a \"b\" \\ 'c'\n[report]\nstatus = 'final' # d\u{7}";
    let outline = set(json!(["report", "fitness"]), json!({ "text": typed }));

    assert_eq!(outline.values["report"], json!({ "fitness": typed }));
}

#[test]
fn a_number_takes_either_decimal_mark_and_is_never_guessed() {
    let read =
        |typed: &str| set(json!(["a", "b"]), json!({ "number": typed })).values["a"]["b"].take();

    assert_eq!(read("0,8"), json!(0.8));
    assert_eq!(read("0.8"), json!(0.8));
    assert_eq!(read("-2"), json!(-2));
    for typed in ["1,200", "most", "0.8 or so"] {
        assert_eq!(read(typed), json!(typed));
    }
}

#[test]
fn a_key_joins_an_inline_table_and_the_last_takes_the_table_with_it() {
    let outline = set(
        json!(["dataset", 0, "variant", "c"]),
        json!({ "text": "cDNA" }),
    );
    assert_eq!(
        outline.text,
        CONFIG.replace(r#""Gene" }"#, r#""Gene", c = "cDNA" }"#)
    );

    assert_eq!(
        removed(json!(["dataset", 0, "variant", "gene"])),
        CONFIG.replace("variant = { gene = \"Gene\" }\n", "")
    );
}

#[test]
fn a_new_table_follows_its_own_dataset() {
    let filter = json!({ "table": [["column", { "text": "AF" }], ["stars", { "number": "2" }]] });
    let path = json!(["dataset", 0, "filter"]);
    let outline = edited(json!([{ "action": "add", "path": path, "value": filter }]));

    let added = "a.vcf\"\n\n[[dataset.filter]]\ncolumn = \"AF\"\nstars = 2\n";
    assert_eq!(outline.text, CONFIG.replace("a.vcf\"\n", added));
}

#[test]
fn a_table_can_go_before_another() {
    let join = json!({ "table": [["path", { "text": "b.vcf" }]] });
    let path = json!(["dataset", 0, "join"]);
    let outline = edited(json!([{ "action": "add", "path": path, "value": join, "at": 0 }]));

    let both = "b.vcf\"\n\n[[dataset.join]]\npath = \"a.vcf";
    assert_eq!(outline.text, CONFIG.replace("a.vcf", both));
}

#[test]
fn a_table_in_a_list_gets_a_line_of_its_own() {
    let band = json!({ "table": [["points", { "number": "-1" }]] });
    let path = json!(["predictor", 0, "bands"]);
    let outline = edited(json!([{ "action": "add", "path": path, "value": band }]));

    let both = "0.7\" },\n  { points = -1 },";
    assert_eq!(outline.text, CONFIG.replace("0.7\" },", both));
}

#[test]
fn what_is_removed_takes_only_its_own_comments() {
    assert_eq!(
        removed(json!(["dataset", 0, "label"])),
        CONFIG.replace("label = \"FILL IN\"    # the column of classes\n", "")
    );

    let (before, _) = CONFIG.split_once("\n# From the 2026").unwrap();
    assert_eq!(
        removed(json!(["predictor", 0])),
        format!("{before}\n[[predictor]]\nname = \"SIFT\"\n")
    );

    let (_, after) = CONFIG.split_once("a.vcf\"\n").unwrap();
    assert_eq!(
        removed(json!(["dataset", 0])),
        format!("# Our study.\n{after}")
    );
    assert_eq!(removed(json!(["report", "id"])), CONFIG);
}

#[test]
fn a_line_leads_to_its_setting() {
    let keys = KeyIndex::of(CONFIG);

    assert_eq!(keys.at_line(1), None);
    assert_eq!(keys.at_line(6).unwrap(), "dataset[0].label");
    assert_eq!(keys.at_line(9).unwrap(), "dataset[0].join[0]");
    assert_eq!(keys.at_line(19).unwrap(), "predictor[0].bands");
}

#[test]
fn text_that_is_not_toml_is_kept_and_never_edited() {
    let outline = Outline::after("a = ".into(), &[]).unwrap();
    assert_eq!((&*outline.text, outline.values), ("a = ", json!(null)));

    let edit: Edit = serde_json::from_value(json!({ "action": "remove", "path": ["a"] })).unwrap();
    assert!(Outline::after("a = ".into(), &[edit]).is_err());
}
