//! Excel and OpenDocument workbooks.

mod cells;
mod merges;
mod package;
mod worksheet;

use std::io::Cursor;

use calamine::{Reader, SheetVisible};
use csv::ByteRecord;

use super::grid::{self, ExpectedNames, Grid, HeaderRow, Resemblance, TITLE_ROWS};
use super::header::{Syntax, fold_name};
use super::rows::OpenFile;
use crate::diagnostic::{Place, Problem, Result, quote, quote_all, suggest};
use crate::input::recipe::DataFile;
use crate::limits;
use cells::{Book, Cells, Request, damaged};
use package::Package;
use worksheet::Worksheet;

const CHOOSE_HINT: &str = "choose one with sheet = \"...\" (for init, --sheet)";

/// Opens the sheet that the config names, or else the visible one that holds the variants.
pub fn open(file: &DataFile, bytes: Vec<u8>, expected: &ExpectedNames) -> Result<OpenFile> {
    let located = |problem: Problem| problem.at(&file.path);

    let package = Package::of(&bytes);
    let mut book = open_book(&bytes, &package).map_err(located)?;
    let name = match &file.sheet {
        Some(wanted) => named_sheet(&book, wanted),
        None => likeliest_sheet(&mut book, expected),
    };
    let name = name.map_err(located)?;

    let request = Request {
        rows: usize::MAX,
        doubts_zeros: package.awaits_calculation(),
    };
    let cells = Cells::read(&mut book, &name, request).map_err(located)?;
    let merged = merges::areas(&mut book, &package, &name).map_err(located)?;

    let sheet = Worksheet::new(Place::file(&file.path).sheet(&name), cells, &merged);
    grid::open(file, Syntax::Workbook(name), sheet, &[], expected)
}

/// The name of each sheet, hidden or not.
pub fn sheet_names(bytes: &[u8]) -> Result<Vec<String>, Problem> {
    Ok(open_book(bytes, &Package::of(bytes))?.sheet_names())
}

fn open_book<'a>(bytes: &'a [u8], package: &Package<'_>) -> Result<Book<'a>, Problem> {
    limits::WORKBOOK
        .check(package.unpacked_size)
        .map_err(|problem| problem.hint("save the sheet as CSV, which has no such limit"))?;

    if package.text_of("word/document.xml").is_some() {
        let problem = Problem::new("this file is a Word document, which predval does not read");
        return Err(problem.hint("copy its table into a spreadsheet, and save that as .xlsx"));
    }
    calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(damaged)
}

/// The sheet of exactly this name or, failing that, of this name loosely.
fn named_sheet(book: &Book<'_>, wanted: &str) -> Result<String, Problem> {
    let names = book.sheet_names();
    let folded = fold_name(wanted);
    let exact = names.iter().find(|name| *name == wanted);
    let loose = names.iter().find(|name| fold_name(name) == folded);

    exact.or(loose).cloned().ok_or_else(|| {
        Problem::new(format!("there is no sheet named {}", quote(wanted)))
            .hint(suggest(wanted, &names))
    })
}

/// The only visible sheet whose header fits best. If all are empty, the first.
fn likeliest_sheet(book: &mut Book<'_>, expected: &ExpectedNames) -> Result<String, Problem> {
    let (mut visible, mut hidden) = (Vec::new(), Vec::new());
    for sheet in book.sheets_metadata() {
        match sheet.visible {
            SheetVisible::Visible => visible.push(sheet.name.clone()),
            SheetVisible::Hidden | SheetVisible::VeryHidden => hidden.push(sheet.name.clone()),
        }
    }

    let mut best = BestSheets::among(book, &visible, expected);
    if !best.have_names() {
        let best_hidden = BestSheets::among(book, &hidden, expected);
        if best_hidden.resemblance > best.resemblance {
            let names = quote_all(&best_hidden.names);
            let message = format!("only a hidden sheet could hold the variants: {names}");
            return Err(Problem::new(message).hint(format!("unhide it, or {CHOOSE_HINT}")));
        }
    }

    if best.names.len() > 1 {
        let several = quote_all(&best.names);
        let problem = Problem::new(format!("several sheets could hold the variants: {several}"));
        return Err(problem.hint(CHOOSE_HINT));
    }
    let name = best.names.pop().or(visible.first());
    name.cloned()
        .ok_or_else(|| damaged("it has no visible sheet"))
}

/// The sheets whose headers fit best.
struct BestSheets<'a> {
    /// `None` if all are empty.
    resemblance: Option<Resemblance>,
    names: Vec<&'a String>,
}

impl<'a> BestSheets<'a> {
    fn among(book: &mut Book<'_>, names: &'a [String], expected: &ExpectedNames) -> Self {
        let mut best = Self {
            resemblance: None,
            names: Vec::new(),
        };
        for name in names {
            let resemblance = header_resemblance(book, name, expected);
            if resemblance > best.resemblance {
                best.resemblance = resemblance;
                best.names.clear();
            }
            if resemblance.is_some() && resemblance == best.resemblance {
                best.names.push(name);
            }
        }
        best
    }

    /// Whether they have any of the names that are expected.
    fn have_names(&self) -> bool {
        self.resemblance > Some(Resemblance::Names(0))
    }
}

/// `None` for an empty sheet, and for a chart sheet, which has no cells to read.
fn header_resemblance(
    book: &mut Book<'_>,
    name: &str,
    expected: &ExpectedNames,
) -> Option<Resemblance> {
    let request = Request {
        rows: TITLE_ROWS,
        doubts_zeros: false,
    };
    let cells = Cells::read(book, name, request).ok()?;
    let mut sheet = Worksheet::new(Place::file(name), cells, &[]);

    let mut rows = Vec::new();
    let mut record = ByteRecord::new();
    while rows.len() < TITLE_ROWS && sheet.next_row(&mut record).ok()?.is_some() {
        rows.push(record.clone());
    }

    HeaderRow::locate(rows.iter(), expected).map(|header| header.fit.resemblance)
}
