//! How much the page that is signed may say, and whether that fits on it.

use crate::model::settings::{Paper, ReportSettings};
use crate::report::document::{Block, Cell, Table};
use crate::report::fonts;

/// How finely failures are told apart.
#[derive(Clone, Copy, PartialEq)]
pub enum FailureNaming {
    /// Each by its whole name.
    InFull,
    /// A band by its points, and a criterion by its metric.
    Briefly,
    /// Counted for each dataset and classifier.
    ByClassifier,
    /// Counted for each dataset.
    ByDataset,
}

/// The most that the page shows of each thing. No room leaves out a failure.
#[derive(Clone, Copy)]
pub struct Room {
    /// The datasets with findings on performance and evidence.
    pub main_datasets: usize,
    /// Those with findings on consensus and cost.
    pub choice_datasets: usize,
    /// The candidate policies whose answers are given with their reasons.
    pub candidates: usize,
    /// The predictors in the list of what was tested.
    pub tools: usize,
    /// The datasets in that list.
    pub datasets: usize,
    /// The rows in the table of criteria.
    pub criteria: usize,
    /// The warnings.
    pub limits: usize,
    /// The characters of a name in a list.
    pub longest_name: usize,
    /// How failures are told apart.
    pub naming: FailureNaming,
}

impl Room {
    /// For a study of ordinary size.
    pub const AMPLE: Self = Self {
        main_datasets: 3,
        choice_datasets: 2,
        candidates: 3,
        tools: 7,
        datasets: 4,
        criteria: 7,
        limits: 3,
        longest_name: usize::MAX,
        naming: FailureNaming::InFull,
    };

    /// Ever tighter rooms. What later sections repeat gives way before any failure's name does.
    pub fn tightening() -> impl Iterator<Item = Self> {
        const SAVINGS: [fn(&mut Room); 13] = [
            |_| {},
            |room| room.choice_datasets = 1,
            |room| (room.longest_name, room.tools) = (40, 4),
            |room| room.main_datasets = 2,
            |room| room.naming = FailureNaming::Briefly,
            |room| (room.main_datasets, room.candidates) = (1, 1),
            |room| (room.choice_datasets, room.criteria) = (0, 4),
            |room| room.limits = 1,
            |room| (room.main_datasets, room.candidates) = (0, 0),
            |room| (room.criteria, room.longest_name) = (0, 24),
            |room| room.naming = FailureNaming::ByClassifier,
            |room| room.naming = FailureNaming::ByDataset,
            |room| (room.longest_name, room.tools, room.datasets) = (13, 1, 1),
        ];

        SAVINGS.into_iter().scan(Self::AMPLE, |room, save| {
            save(room);
            Some(*room)
        })
    }

    /// A name, without its middle if it is too long: like names tend to differ at an end.
    pub fn name(self, name: &str) -> String {
        let letters: Vec<char> = name.chars().collect();
        if letters.len() <= self.longest_name {
            return name.into();
        }

        let kept = (self.longest_name - 1) / 2;
        let (start, end) = (&letters[..kept], &letters[letters.len() - kept..]);
        start.iter().chain(&['…']).chain(end).collect()
    }
}

// In points, as `templates/layout/page.typ` sets the page in its smallest type.
const WIDTH: f64 = 481.0;
const TEXT_SIZE: f64 = 7.8;
const LINE_PITCH: f64 = 1.12;

/// About how much of one page some blocks take, below the laboratory's name and the title.
pub fn share_of_page(blocks: &[Block], report: &ReportSettings) -> f64 {
    const BESIDE_LOGO: f64 = WIDTH - 124.0;
    const ABOVE_BLOCKS: f64 = 32.0;
    const LOOSER_LINES: f64 = 1.09;

    let heading = |text: &Option<String>, size| {
        LOOSER_LINES * text_height(text.as_deref().unwrap_or_default(), size, BESIDE_LOGO)
    };
    let masthead = heading(&report.laboratory, 10.5) + heading(&report.title, 17.0);
    let page = match report.paper {
        Paper::A4 => 700.0,
        Paper::Letter => 650.0,
    };
    (masthead + ABOVE_BLOCKS + blocks.iter().map(block_height).sum::<f64>()) / page
}

fn block_height(block: &Block) -> f64 {
    const GAP: f64 = 3.0;
    let running = |text: &str, indent: f64| GAP + text_height(text, TEXT_SIZE, WIDTH - indent);

    match block {
        Block::Heading { .. } => 16.0,
        Block::Paragraph { text, .. } => running(text, 0.0),
        Block::Callout { title, text, .. } => 12.0 + running(&format!("{title} {text}"), 16.0),
        Block::List { items } => items.iter().map(|item| running(item, 8.0)).sum(),
        Block::Facts { rows } => rows.iter().map(|(_, value)| running(value, 94.0)).sum(),
        Block::Table(table) => table_height(table),
        Block::Signatures { rows } => {
            let height = |(role, name): &(String, String)| {
                text_height(&format!("{role}: {name}"), TEXT_SIZE, WIDTH / 3.5)
            };
            50.0 + rows.iter().map(height).fold(0.0, f64::max)
        }
        Block::Figure(_) => 0.0,
    }
}

/// Takes each cell to have a third of the width.
fn table_height(table: &Table) -> f64 {
    const TITLES_AND_MARGINS: f64 = 26.0;
    const PADDING: f64 = 2.5;

    let line = |text: &str| text_height(text, 0.9 * TEXT_SIZE, WIDTH / 3.0);
    let cell = |cell: &Cell| match cell.detail.as_str() {
        "" => line(&cell.text),
        detail => line(&cell.text) + line(detail),
    };
    let row = |row: &Vec<Cell>| PADDING + row.iter().map(cell).fold(0.0, f64::max);
    TITLES_AND_MARGINS + table.rows.iter().map(row).sum::<f64>()
}

/// Breaks lines between words, and within any word that is longer than one.
fn text_height(text: &str, size: f64, width: f64) -> f64 {
    let mut lines = 0.0;
    for paragraph in text.split('\n') {
        let mut used = 0.0;
        for word in paragraph.split_inclusive(' ') {
            let needed = fonts::width(word, size);
            if used > 0.0 && used + needed > width {
                (lines, used) = (lines + 1.0, 0.0);
            }
            lines += ((used + needed) / width).floor();
            used = (used + needed) % width;
        }
        lines += 1.0;
    }
    lines * size * LINE_PITCH
}
