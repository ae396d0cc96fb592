//! A file's columns and first rows, as a study would read them.

use super::curation::Survey;
use super::draft::names_of_a_header;
use super::format::Syntax;
use super::recipe::DataFile;
use crate::diagnostic::Result;
use crate::host::Host;

/// The top of a table of variants.
#[derive(Clone, Debug)]
pub struct Preview {
    /// The sheet that was read, if the file is a workbook.
    pub sheet: Option<String>,
    /// Its columns, with those that stand for keys within a cell.
    pub columns: Vec<PreviewColumn>,
    /// Its first few rows, with a cell for each column.
    pub rows: Vec<Vec<String>>,
}

/// One column of a [`Preview`].
#[derive(Clone, Debug)]
pub struct PreviewColumn {
    /// What a config should call it.
    pub name: String,
    /// The first few hundred different values in it, sorted.
    pub values: Vec<String>,
}

impl Preview {
    /// `expected` are columns that a config names, which show which row is the header.
    pub(crate) fn of(host: Host<'_>, file: &DataFile, expected: &[&str]) -> Result<Self> {
        let expected = [expected, &names_of_a_header()].concat();
        let survey = Survey::of(host, file, &expected)?;

        let columns = survey.columns().map(|column| PreviewColumn {
            name: survey.header.shortest_name(column),
            values: survey.samples[column].iter().cloned().collect(),
        });
        let columns = columns.collect();
        let sheet = match survey.header.syntax {
            Syntax::Workbook(sheet) => Some(sheet),
            Syntax::Delimited(_) => None,
        };
        Ok(Self {
            sheet,
            columns,
            rows: survey.first_rows,
        })
    }
}
