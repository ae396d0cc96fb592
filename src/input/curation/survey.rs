//! A first look at a file, for drafting a config or filling in a form.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::cell::{self, Comma};
use super::consulted::Consulted;
use super::label::Vocabulary;
use super::naming::is_annotators;
use super::values::find_column;
use crate::diagnostic::Result;
use crate::host::Host;
use crate::input::format::{Header, INFO_GROUP, Layout, OpenFile, Row, fold_name};
use crate::input::recipe::DataFile;
use crate::model::Label;

const MOST_ROWS: usize = 20_000;
const FIRST_ROWS: usize = 6;
const MOST_CELLS_IN_A_SAMPLE: usize = 300;

/// A file's columns, and some of what each one holds.
#[derive(Debug)]
pub struct Survey {
    /// Its columns, and what kind of file it is.
    pub header: Header,
    /// For each column, its first distinct cells that hold a value.
    pub samples: Vec<BTreeSet<String>>,
    /// The first few rows, with a cell for each of [`columns`](Self::columns).
    pub first_rows: Vec<Vec<String>>,
    /// Whether the file ended among the rows that were read.
    pub is_whole: bool,
    /// For each column, the cells with a value from which its sample was taken.
    cells: Vec<usize>,
    /// The positions of the columns that were read.
    read: Vec<usize>,
}

impl Survey {
    /// Reads the first rows of a file. `expected` are names that show which row is the header.
    pub fn of(host: Host<'_>, file: &DataFile, expected: &[&str]) -> Result<Self> {
        let OpenFile { header, rows } = OpenFile::open(host, file, expected)?;
        let columns = readable_columns(&header);

        let mut samples = vec![BTreeSet::new(); header.columns.len()];
        let mut cells = vec![0; header.columns.len()];
        let mut first_rows = Vec::new();
        let mut rows_seen = 0;
        let scanned = rows.scan(&header, &columns, None, &mut |_, row| {
            sample_row(row, &columns, &mut samples, &mut cells);
            if rows_seen < FIRST_ROWS {
                first_rows.push(columns.iter().map(|&it| row.cell(it).into()).collect());
            }
            rows_seen += 1;
            match rows_seen {
                MOST_ROWS => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        });

        // A fault in a few rows may be in columns that the study will not use; `check` reports
        // those that matter.
        if rows_seen == 0 {
            scanned?;
        }
        Ok(Self {
            header,
            samples,
            first_rows,
            is_whole: rows_seen < MOST_ROWS,
            cells,
            read: columns,
        })
    }

    /// The position of every column that was read.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = usize> + use<'_> {
        self.read.iter().copied()
    }

    /// The columns of these names that hold a value, in the order of the names.
    pub fn filled_columns(&self, names: &[impl AsRef<str>]) -> Vec<usize> {
        let mut columns = Vec::new();
        for name in names {
            for column in self.header.matches(name.as_ref()) {
                if !self.samples[column].is_empty() && !columns.contains(&column) {
                    columns.push(column);
                }
            }
        }
        columns
    }

    /// Whether each value of a column is on two rows or more, on average.
    pub fn repeats(&self, column: usize) -> bool {
        self.cells[column] >= 2 * self.samples[column].len()
    }

    /// The column that a predictor's `column` of this name would read.
    pub fn score_column(&self, name: &str) -> Option<usize> {
        find_column(&self.header, name).ok()
    }

    /// Whether it is an annotator's file, whose names are read with no word in the config.
    pub fn offers_names(&self) -> bool {
        is_annotators(Consulted::new(&self.header, &[]))
    }

    /// What a config should call each of these columns.
    pub fn names(&self, columns: &[usize]) -> Vec<String> {
        columns
            .iter()
            .map(|&column| self.header.shortest_name(column))
            .collect()
    }

    /// A column's name without its group and case, for comparing with known words.
    pub fn folded_name(&self, column: usize) -> String {
        fold_name(&self.header.columns[column].name)
    }

    /// The numbers in a column's sample, or `None` if it holds other text.
    pub fn numbers(&self, column: usize) -> Option<Vec<f64>> {
        let sample = &self.samples[column];
        let comma = Comma::of(&self.header, sample.iter().map(String::as_str));

        let mut numbers = Vec::new();
        let mut numeric_cells = 0;
        let mut in_cell = Vec::new();
        for text in sample {
            if cell::numbers(text, comma, &mut in_cell).is_ok() {
                numbers.extend(in_cell.iter().filter(|number| !number.is_nan()));
                numeric_cells += 1;
            }
        }

        // A few typing errors are for `check` to locate, and no reason to overlook the column.
        let is_mostly_numeric = 2 * numeric_cells > sample.len();
        is_mostly_numeric.then_some(numbers)
    }

    /// The label that ClinVar's words give each cell of a column's sample; `None` for other text.
    pub fn labels(&self, column: usize) -> impl Iterator<Item = Option<Label>> {
        let clinvar = Vocabulary::default();
        self.samples[column]
            .iter()
            .map(move |text| Some(clinvar.read(text).ok()?.label()))
    }
}

/// One scan can follow only one of a VCF's annotations: VEP's if it is there, or else the first.
fn readable_columns(header: &Header) -> Vec<usize> {
    let columns = 0..header.columns.len();
    if header.layout != Layout::Vcf {
        return columns.collect();
    }

    let annotation_of = |column: usize| {
        let group = header.columns[column].group.as_deref();
        group.filter(|&group| group != INFO_GROUP)
    };
    let mut annotations = columns.clone().filter_map(annotation_of);
    let first = annotations.clone().next();
    let followed = annotations.find(|&key| key == "CSQ").or(first);

    columns
        .filter(|&column| annotation_of(column).is_none_or(|key| Some(key) == followed))
        .collect()
}

fn sample_row(
    row: &dyn Row,
    columns: &[usize],
    samples: &mut [BTreeSet<String>],
    cells: &mut [usize],
) {
    for &column in columns {
        let sample = &mut samples[column];
        if sample.len() >= MOST_CELLS_IN_A_SAMPLE {
            continue;
        }

        let text = row.cell(column);
        if cell::parts(&text).any(|part| !part.is_empty()) && !cell::is_missing(text.trim()) {
            sample.insert(text.trim().to_owned());
            cells[column] += 1;
        }
    }
}
