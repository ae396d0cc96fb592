//! Format readers. Each gives a header and rows of raw cells, and interprets nothing.
//!
//! A file is unpacked (`stream`), and then read as a `vcf`, as `delimited` text or as a `workbook`.
//! The last two only split it into cells, among which `grid` finds the table. A join may
//! read an `indexed` file in part.

mod archive;
mod damage;
mod delimited;
mod escape;
mod genome;
mod grid;
mod header;
mod indexed;
mod lines;
mod positions;
mod rows;
mod stream;
mod vcf;
mod workbook;

pub use escape::unescape;
pub use genome::{GRCH37, GRCH38};
pub use header::{Header, Layout, Syntax, fold_name};
pub use indexed::IndexFile;
pub use positions::{PositionColumns, Positions};
pub use rows::{OpenFile, Row, RowStart};
pub use stream::ENCODING_HINT;
pub use vcf::INFO_GROUP;

use crate::diagnostic::Result;
use crate::host::Host;
use crate::input::recipe::DataFile;
use grid::ExpectedNames;
use lines::Lines;
use rows::SAMPLE_ROWS;
use stream::Unpacked;

impl OpenFile {
    /// Tells a file's format from its content, and reads as far as its header.
    ///
    /// `expected` names columns that the caller will ask for. They show which row is the header.
    pub fn open(host: Host<'_>, file: &DataFile, expected: &[&str]) -> Result<Self> {
        let expected = ExpectedNames::new(expected);
        let open = match stream::open(host, file)? {
            Unpacked::Workbook(bytes) => workbook::open(file, bytes, &expected)?,
            Unpacked::Text(lines, None) => Self::of_text(file, lines, &expected)?,
            Unpacked::Text(lines, Some(indexed)) => {
                indexed.serve(file, Self::of_text(file, lines, &expected)?)
            }
        };

        if let Syntax::Workbook(sheet) = &open.header.syntax {
            file.log.note_sheet(sheet);
        }
        Ok(open)
    }

    fn of_text(file: &DataFile, mut lines: Lines, expected: &ExpectedNames) -> Result<Self> {
        let head = lines
            .head(SAMPLE_ROWS)
            .map_err(|error| damage::unreadable(file, &error))?;
        if vcf::recognises(&head) {
            vcf::open(file, head, lines)
        } else {
            delimited::open(file, head, lines, expected)
        }
    }
}

/// The names of a workbook's sheets. Any other file has none.
pub fn sheet_names(host: Host<'_>, file: &DataFile) -> Result<Vec<String>> {
    match stream::open(host, file)? {
        Unpacked::Workbook(bytes) => {
            workbook::sheet_names(&bytes).map_err(|problem| problem.at(&file.path).into())
        }
        Unpacked::Text(..) => Ok(Vec::new()),
    }
}
