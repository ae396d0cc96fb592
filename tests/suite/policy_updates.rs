//! `predval compare` on policies: they are classifiers, and their points give classes.

mod causes;
mod classes;
mod lists;
mod settings;
mod verdicts;

use crate::lab::*;

const MARGINS: &str =
    "[reevaluation]\nmargin = { sensitivity = 0.05, specificity = 0.05, auc = 0.02 }\n";

/// A labelled dataset, and a watch list with codes.
const STUDY: &str = "
[[dataset]]
name = 'd'
path = 'data.csv'
variant = ['id']
label = 'class'
gene = 'gene'

[[dataset]]
name = 'reported'
path = 'reported.csv'
variant = ['id']
label = 'class'
gene = 'gene'
watch_list = true
codes = 'codes'
show = ['Lab ID']

[[predictor]]
name = 'REVEL'
preset = 'revel'
column = 'score'
bands = [
  { points = 1, rule = '>= 0.644' },
  { points = 2, rule = '>= 0.773' },
  { points = 4, rule = '>= 0.932' },
  { points = -1, rule = '<= 0.29' },
  { points = -2, rule = '<= 0.183' },
]

[[predictor]]
name = 'Splice'
column = 'splice'
pathogenic = '>= 0.2'
";

const SOP: &str = "
[[policy]]
name = 'SOP'

[[policy.rule]]
genes = ['G2']
evidence = [{ points = 1, any = { REVEL = '>= 0.9', Splice = '>= 0.2' } }]

[[policy.rule]]
bands = 'REVEL'
";

const SUPPORTING: &str = "
[[policy]]
name = 'Supporting'
rule = [{ bands = 'REVEL', strongest = 1 }]
";

/// Beside PP3 and BP4, the codes are worth 4, 5, 8, 0, 5 (2 of them PM1), and then 4 each.
const REPORTED: &str = "id,Lab ID,gene,class,codes,score,splice
rises,L-1,G1,VUS,PS3 PP3,0.7,0
falls,L-2,G1,LP,PS3 PP1 PP3,0.7,0
firms,L-3,G1,LP,PS3 PS4 PP3,0.7,0
eases,L-4,G1,VUS,PM2_Supporting BP1,0.5,0
capped,L-5,G1,VUS,PM1 PM2 PP1,0.5,0
spliced,L-6,G2,VUS,PS3 PP1,0.5,0.1
uncoded,L-7,G1,VUS,,0.7,0
disagrees,L-8,G1,LP,PS3,0.7,0
unscored,L-9,G1,VUS,PS3,,0
";

/// 200 pathogenic variants from 0.6 up and 200 benign from 0.1 up, all in G1, and the reported
/// ones, run into "old".
fn baseline(rest: &str) -> Lab {
    let class = |name: &'static str, from: u32| {
        (0..200).map(move |i| format!("{name}{i},G1,{name},0.{},0\n", from + 2 * i))
    };
    let data: String = class("P", 600).chain(class("B", 100)).collect();

    let config = format!("{STUDY}{rest}");
    let lab = Lab::with(&config, format!("id,gene,class,score,splice\n{data}"));
    lab.write("reported.csv", REPORTED);
    lab.run_into("old").exits(0);
    lab
}

/// Runs the files as they are now into "old", in place of the baseline.
fn rebase(lab: &Lab) {
    std::fs::remove_dir_all(lab.path("old")).unwrap();
    lab.run_into("old").exits(0);
}

/// Gives one of the reported variants another REVEL score.
fn rescore(lab: &Lab, variant: &str, score: &str) {
    let text = lab.text("reported.csv");
    let line = text.lines().find(|line| line.starts_with(variant)).unwrap();
    let mut cells: Vec<&str> = line.split(',').collect();
    cells[5] = score;
    lab.replace("reported.csv", line, &cells.join(","));
}

fn compare(lab: &Lab, more: &[&str]) -> Outcome {
    lab.run_into("new").exits(0);
    let arguments = ["compare", "old", "new", "--out", "out", "--format", "html"];
    lab.predval(&[&arguments, more].concat())
}

/// The rows of a table that have this cell.
fn rows_with(lab: &Lab, table: &str, column: &str, text: &str) -> Vec<Row> {
    let mut rows = lab.table(table);
    rows.retain(|row| row[column] == text);
    rows
}

fn page_one(lab: &Lab) -> String {
    let words = lab.words("out/report.html");
    words.split("Signature and date").next().unwrap().into()
}

fn reclassified(lab: &Lab) -> Vec<String> {
    let columns = "policy variant old_total new_total old_class new_class to_review";
    lines(&lab.table("reclassification"), columns)
}
