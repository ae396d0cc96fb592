//! A scratch folder in which the binary is run as a laboratory would run it.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub type Row = BTreeMap<String, String>;

pub struct Lab(tempfile::TempDir);

/// One dataset "d" in data.csv, labelled by "class", and one predictor "T". `dataset` and `rest`
/// add lines.
pub fn config(dataset: &str, rest: &str) -> String {
    format!(
        "[[dataset]]\nname = 'd'\npath = 'data.csv'\nlabel = 'class'\n{dataset}\n\
         [[predictor]]\nname = 'T'\ncolumn = 'score'\npathogenic = '>= 0.5'\n{rest}\n"
    )
}

pub const SITE: &str = "variant = { chrom = 'c', pos = 'p', ref = 'r', alt = 'a' }";

/// A table of `id,class,score`, with so many variants of each class and score.
pub fn cohort(groups: &[(usize, &str, &str)]) -> String {
    let rows = groups
        .iter()
        .flat_map(|(count, class, score)| std::iter::repeat_n((class, score), *count));
    rows.enumerate()
        .fold("id,class,score\n".into(), |text, (id, (class, score))| {
            format!("{text}v{id},{class},{score}\n")
        })
}

pub fn project(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

pub fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

pub fn read_table(path: &Path) -> Vec<Row> {
    let mut reader =
        csv::Reader::from_path(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    reader.deserialize().map(Result::unwrap).collect()
}

/// The one row that has these cells.
pub fn find<'a>(rows: &'a [Row], cells: &[(&str, &str)]) -> &'a Row {
    let found: Vec<&Row> = rows
        .iter()
        .filter(|row| cells.iter().all(|(column, text)| row[*column] == *text))
        .collect();
    assert_eq!(found.len(), 1, "rows with {cells:?}");
    found[0]
}

pub fn number(row: &Row, column: &str) -> f64 {
    row[column]
        .parse()
        .unwrap_or_else(|_| panic!("{column} is no number in {row:?}"))
}

/// Some columns of every row, as "a b c".
pub fn lines(rows: &[Row], columns: &str) -> Vec<String> {
    rows.iter()
        .map(|row| {
            columns
                .split(' ')
                .map(|column| &row[column][..])
                .collect::<Vec<_>>()
                .join(" ")
        })
        .collect()
}

/// Undoes the escapes of an HTML report.
pub fn unescaped(html: &str) -> String {
    let escapes = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#x27;", "'"),
        ("&#x2f;", "/"),
        ("&amp;", "&"),
    ];
    escapes
        .iter()
        .fold(html.to_owned(), |text, (escape, letter)| {
            text.replace(escape, letter)
        })
}

/// Takes out the tags of links and of the signs of notes, which part no words.
fn without_links(html: &str) -> String {
    let mut html = html.to_owned();
    for (opening, close) in [
        ("<a class=\"mention\"", "</a>"),
        ("<sup data-sign", "</sup>"),
    ] {
        let mut parts = html.split(opening);
        let start = parts.next().unwrap().to_owned();
        html = parts.fold(start, |html, part| {
            html + &part.split_once('>').unwrap().1.replacen(close, "", 1)
        });
    }
    html
}

fn with_formulas_on_one_line(html: &str) -> String {
    let mut parts = html.split("<math ");
    let start = parts.next().unwrap().to_owned();
    parts.fold(start, |html, part| {
        let (formula, after) = part.split_once("</math>").unwrap();
        let line = formula.split_once("alttext=\"").unwrap().1;
        html + line.split_once('"').unwrap().0 + after
    })
}

#[track_caller]
pub fn assert_has(text: &str, words: &[&str]) {
    for word in words {
        assert!(
            text.contains(word),
            "{word:?} is not in:\n{}",
            text.chars().take(6000).collect::<String>()
        );
    }
}

impl Lab {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(config: &str, data: impl AsRef<[u8]>) -> Self {
        let lab = Self::new();
        lab.write("config.toml", config).write("data.csv", data);
        lab
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn replace(&self, name: &str, old: &str, new: &str) {
        let text = self.text(name);
        assert_has(&text, &[old]);
        self.write(name, text.replacen(old, new, 1));
    }

    /// Every file under a folder, by its path there.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let mut files = Vec::new();
        for entry in fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if entry.path().is_dir() {
                files.extend(
                    self.files(&format!("{folder}/{name}"))
                        .iter()
                        .map(|inner| format!("{name}/{inner}")),
                );
            } else {
                files.push(name);
            }
        }
        files.sort();
        files
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command
    }

    pub fn binary(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_predval"))
    }

    pub fn predval(&self, arguments: &[&str]) -> Outcome {
        self.binary().args(arguments).output().unwrap().into()
    }

    /// Runs config.toml into `out`, as HTML only.
    pub fn run_into(&self, out: &str) -> Outcome {
        self.predval(&["run", "--out", out, "--format", "html"])
    }

    pub fn run(&self) -> Outcome {
        self.run_into("out")
    }

    /// Runs config.toml, which must be refused with these words and leave no folder.
    #[track_caller]
    pub fn refuses(&self, words: &[&str]) {
        self.run().exits(1).says(words);
        assert!(!self.path("out").exists());
    }

    pub fn table(&self, name: &str) -> Vec<Row> {
        read_table(&self.path(&format!("out/tables/{name}.csv")))
    }

    /// A metric of "T" on all of the dataset.
    pub fn metric(&self, metric: &str) -> f64 {
        number(
            find(
                &self.table("metrics"),
                &[("stratum", "all"), ("classifier", "T"), ("metric", metric)],
            ),
            "estimate",
        )
    }

    /// Runs config.toml, and gives each variant with the score taken for it.
    #[track_caller]
    pub fn scores(&self) -> Vec<String> {
        self.run().exits(0);
        lines(&self.table("variants"), "variant T_score")
    }

    /// The words of an HTML report, without its tags, styles and script.
    pub fn words(&self, name: &str) -> String {
        let html = self.text(name);
        let body = html
            .split_once("<body")
            .unwrap()
            .1
            .rsplit_once("<script>")
            .unwrap()
            .0;
        let body = without_links(&with_formulas_on_one_line(body));
        let text: Vec<&str> = body
            .split('<')
            .filter_map(|part| Some(part.split_once('>')?.1))
            .collect();
        let text = text
            .join(" ")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        unescaped(&text)
    }
}

pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
        Self {
            status: output.status.code(),
            stdout,
            stderr,
        }
    }
}

impl Outcome {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        assert!(
            !self.stderr.contains("panicked") && !self.stderr.contains("Typst:"),
            "{}",
            self.stderr
        );
        self
    }

    /// On standard error.
    #[track_caller]
    pub fn says(self, words: &[&str]) -> Self {
        assert_has(&self.stderr, words);
        self
    }

    #[track_caller]
    pub fn prints(self, words: &[&str]) -> Self {
        assert_has(&self.stdout, words);
        self
    }
}
