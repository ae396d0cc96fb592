//! The input of `predval cost`: a table of published figures, or a config of the program of
//! Aguirre et al.

use std::iter;
use std::ops::ControlFlow;
use std::path::Path;

use super::curation::cell::{self, Comma};
use super::format::OpenFile;
use super::recipe::DataFile;
use crate::diagnostic::{Place, Problem, Problems, Result, gather, quote};
use crate::host::Host;
use crate::limits;
use crate::model::settings::{PublishedFigures, PublishedPredictor};

const NAME: &str = "name";
const SENSITIVITY: &str = "sensitivity";
const SPECIFICITY: &str = "specificity";
const COVERAGE: &str = "coverage";
const AUC: &str = "auc";
const MCC: &str = "mcc";
const COLUMNS: [&str; 6] = [NAME, SENSITIVITY, SPECIFICITY, COVERAGE, AUC, MCC];
/// The columns that may be absent.
const OPTIONAL: [&str; 3] = [COVERAGE, AUC, MCC];

/// Aguirre et al. call the prevalence rho.
const RHO: &str = "rho";
const RHO_SECTION: &str = "[rho]";
const PREDICTORS_SECTION: &str = "[predictors]";

/// Reads either kind of file. The prevalence is the file's own, or empty.
pub fn read(host: Host<'_>, path: &Path) -> Result<PublishedFigures> {
    // What cannot be read as a small text is no config, but may be a table.
    let text = host.read_text(path, limits::TEXT_FILE).unwrap_or_default();
    let is_config = text
        .lines()
        .any(|line| line.trim().eq_ignore_ascii_case(PREDICTORS_SECTION));

    let mut reader = FiguresReader::default();
    if is_config {
        reader.read_config(&text, path);
    } else {
        reader.read_table(host, path)?;
    }
    reader.problems.stop()?;

    if reader.figures.predictors.is_empty() {
        let problem = Problem::new("the file lists no predictor")
            .at(path)
            .hint("give each a row: name, sensitivity, specificity and, if known, coverage");
        return Err(problem.into());
    }
    Ok(reader.figures)
}

/// Gives back a prevalence, unless it leaves a class empty or is no share at all.
pub fn check_prevalence(value: f64) -> Result<f64, Problem> {
    if value > 0.0 && value < 1.0 {
        return Ok(value);
    }

    let message = format!("the prevalence {value} is not between 0 and 1");
    Err(Problem::new(message).hint("write a share, such as 0.1 for 10%"))
}

/// The figures of a file so far, and all that is wrong with them.
#[derive(Default)]
struct FiguresReader {
    figures: PublishedFigures,
    problems: Problems,
}

impl FiguresReader {
    fn read_table(&mut self, host: Host<'_>, path: &Path) -> Result<()> {
        let OpenFile { header, rows } = OpenFile::open(host, &DataFile::at(path), &COLUMNS)?;
        let find = |name| match OPTIONAL.contains(&name) && header.matches(name).is_empty() {
            true => Ok(None),
            false => Ok(Some(header.find(name)?)),
        };
        let columns = gather(COLUMNS.into_iter().map(find))?;
        let present: Vec<usize> = columns.iter().flatten().copied().collect();

        let scanned = rows.scan(&header, &present, None, &mut |start, row| {
            let cells: Vec<_> = columns.iter().map(|it| Some(row.cell((*it)?))).collect();
            let cells = cells.iter().map(|cell| cell.as_ref().map(|it| it.trim()));
            self.add_predictor(cells, &header.line(start.line))
        });
        self.problems.keep(scanned);
        Ok(())
    }

    fn read_config(&mut self, text: &str, path: &Path) {
        let mut section = String::new();
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            if line.is_empty() || line.starts_with(['#', ';']) {
                continue;
            }

            let place = Place::file(path).line(number);
            if line.starts_with('[') {
                section = line.to_lowercase();
            } else if self.read_setting(&section, line, &place).is_break() {
                return;
            }
        }
    }

    /// Reads a line of the form `key=value`.
    fn read_setting(&mut self, section: &str, line: &str, place: &Place) -> ControlFlow<()> {
        const HINT: &str = "write rho=0.5 under [rho], \
                            and NAME=sensitivity,specificity[,coverage] under [predictors]";

        match (section, line.split_once('=')) {
            (RHO_SECTION, Some((key, value))) if key.trim().eq_ignore_ascii_case(RHO) => {
                let prevalence = parse_share(RHO, value.trim()).and_then(check_prevalence);
                self.figures.prevalence = Vec::from_iter(self.keep(prevalence, place));
            }
            (PREDICTORS_SECTION, Some((name, figures)))
                if matches!(figures.split(',').count(), 2 | 3) =>
            {
                let cells = iter::once(name).chain(figures.split(','));
                return self.add_predictor(cells.map(|cell| Some(cell.trim())), place);
            }
            _ => {
                let problem = Problem::new(format!("cannot read {}", quote(line)));
                self.problems.push(problem.at(place.clone()).hint(HINT));
            }
        }
        ControlFlow::Continue(())
    }

    /// From cells in the order of [`COLUMNS`], with `None` for a column that is absent. Breaks once
    /// there are too many predictors.
    fn add_predictor<'a>(
        &mut self,
        mut cells: impl Iterator<Item = Option<&'a str>>,
        place: &Place,
    ) -> ControlFlow<()> {
        let mut next = || cells.next().flatten();
        let name = next().unwrap_or_default();
        self.check_name(name, place);

        let predictor = PublishedPredictor {
            name: name.into(),
            sensitivity: self.figure(SENSITIVITY, next(), place),
            specificity: self.figure(SPECIFICITY, next(), place),
            coverage: self.figure(COVERAGE, next(), place),
            auc: self.if_given(next(), |text| parse_share(AUC, text), place),
            mcc: self.if_given(next(), parse_mcc, place),
        };
        self.figures.predictors.push(predictor);

        let room = limits::CLASSIFIERS.check(self.figures.predictors.len());
        match self.keep(room, place) {
            Some(()) => ControlFlow::Continue(()),
            None => ControlFlow::Break(()),
        }
    }

    fn check_name(&mut self, name: &str, place: &Place) {
        let mut earlier = self.figures.predictors.iter();
        if name.is_empty() || earlier.any(|predictor| predictor.name == name) {
            let problem = Problem::new(format!("the name {} is empty or used twice", quote(name)))
                .at(place.clone())
                .hint("give each predictor its own name");
            self.problems.push(problem);
        }

        self.keep(limits::NAME.check(name.chars().count()), place);
    }

    /// A figure that is not given, as only a coverage can be, is 1.
    fn figure(&mut self, column: &str, text: Option<&str>, place: &Place) -> f64 {
        let share = text.map_or(Ok(1.0), |text| parse_share(column, text));
        self.keep(share, place).unwrap_or_default()
    }

    /// A figure whose cell may be empty.
    fn if_given(
        &mut self,
        text: Option<&str>,
        parse: fn(&str) -> Result<f64, Problem>,
        place: &Place,
    ) -> Option<f64> {
        let text = text.filter(|text| !cell::is_missing(text))?;
        self.keep(parse(text), place)
    }

    /// The value of `result`, or `None` with its problem noted at `place`.
    fn keep<T>(&mut self, result: Result<T, Problem>, place: &Place) -> Option<T> {
        let located = result.map_err(|problem| problem.at(place.clone()));
        self.problems.keep(located)
    }
}

/// A number from 0 to 1, or a percentage. `what` names it in the message.
fn parse_share(what: &str, text: &str) -> Result<f64, Problem> {
    let (number, whole) = match text.strip_suffix('%') {
        Some(percentage) => (percentage.trim(), 100.0),
        None => (text, 1.0),
    };

    if let Some(value) = parse_number(number).filter(|value| (0.0..=whole).contains(value)) {
        return Ok(value / whole);
    }

    let message = format!("the {what} {} is not a number from 0 to 1", quote(text));
    Err(Problem::new(message).hint("write a share, such as 0.926 or 92.6%"))
}

fn parse_mcc(text: &str) -> Result<f64, Problem> {
    // Papers print a true minus sign.
    let value = parse_number(&text.replace('−', "-"));
    value.filter(|value| value.abs() <= 1.0).ok_or_else(|| {
        let message = format!("the {MCC} {} is not a number from -1 to 1", quote(text));
        Problem::new(message).hint("write one number, such as 0.62, or leave the cell empty")
    })
}

/// `None` unless the text is exactly one number.
fn parse_number(text: &str) -> Option<f64> {
    let mut values = Vec::new();
    cell::numbers(text, Comma::Decimal, &mut values).ok()?;
    match values[..] {
        [value] => Some(value),
        _ => None,
    }
}
