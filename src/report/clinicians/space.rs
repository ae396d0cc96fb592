//! How much the summary may say, and whether that fits on its two pages.

use serde_json::json;

use crate::model::settings::{Paper, ReportSettings};
use crate::report::document::{Block, Cell, Table};
use crate::report::figure::icons;
use crate::report::{fixed, fonts, format};

/// The most that the summary shows of each thing. No space leaves out a failure or a caution.
#[derive(Clone, Copy)]
pub(super) struct PageSpace {
    /// Whether it gives the rates of right and wrong calls.
    pub has_rates: bool,
    /// Whether the rates are drawn as well as written.
    pub has_picture: bool,
    /// Whether it speaks of consensus rules that it does not describe.
    pub has_agreement: bool,
    /// A policy's rules.
    pub rules: usize,
    /// The genes in one list.
    pub genes: usize,
    /// The characters of the intended use.
    pub longest_use: usize,
    /// Those of the laboratory's conclusion, action or decision.
    longest_statement: usize,
}

impl PageSpace {
    const AMPLE: Self = Self {
        has_rates: true,
        has_picture: true,
        has_agreement: true,
        rules: 10,
        genes: 200,
        longest_use: 600,
        longest_statement: 2000,
    };

    const SAVINGS: [fn(&mut PageSpace); 17] = [
        |_| {},
        |space| space.has_picture = false,
        |space| space.has_agreement = false,
        |space| space.rules = 8,
        |space| space.rules = 6,
        |space| space.rules = 5,
        |space| space.rules = 4,
        |space| space.rules = 3,
        |space| space.rules = 2,
        |space| space.longest_use = 200,
        |space| space.rules = 1,
        |space| space.genes = 20,
        |space| space.longest_statement = 600,
        |space| space.has_rates = false,
        |space| space.longest_statement = 300,
        |space| (space.longest_statement, space.longest_use, space.genes) = (150, 90, 8),
        |space| space.rules = 0,
    ];

    /// The first of ever tighter spaces in which the summary `fits`, or else the tightest.
    pub fn widest(fits: impl Fn(Self) -> bool) -> Self {
        let mut space = Self::AMPLE;
        for save in Self::SAVINGS {
            save(&mut space);
            if fits(space) {
                break;
            }
        }
        space
    }

    /// The laboratory's own words, if it has any. Words that are cut say so, as the rest may
    /// reverse them.
    pub fn statement(self, words: &Option<String>) -> Option<String> {
        let whole = format::brief(words.as_deref()?, usize::MAX);
        let text = format::brief(&whole, self.longest_statement);

        let context = json!({"text": text, "is_cut": text != whole});
        (!whole.is_empty()).then(|| fixed::say("summary_statement", context))
    }
}

// In points, as `templates/layout/page.typ` sets a summary that needs a second page.
const WIDTH: f64 = 481.0;
const TEXT_SIZE: f64 = 10.64;
const LINE_PITCH: f64 = 1.29;
const PAGES: usize = 2;

/// Whether some blocks, below the laboratory's name and the title, keep to two pages.
pub(super) fn fits(title: &str, blocks: &[Block], report: &ReportSettings) -> bool {
    const BESIDE_LOGO: f64 = WIDTH - 124.0;
    /// The lines that a page's end may move along with the one that does not fit.
    const SPARE: f64 = 2.0 * LINE_PITCH * TEXT_SIZE;

    let page = match report.paper {
        Paper::A4 => 724.0,
        Paper::Letter => 674.0,
    };

    let laboratory = report.laboratory.as_deref().unwrap_or_default();
    let mut used = height(laboratory, 10.5, BESIDE_LOGO) + height(title, 17.0, BESIDE_LOGO) + 10.0;
    let mut pages = 1;
    // No page ends in a list, a table or a box, nor after a heading.
    for group in blocks.split_inclusive(|block| !matches!(block, Block::Heading { .. })) {
        let needed: f64 = group.iter().map(block_height).sum();
        if used + needed > page {
            let can_break = matches!(group, [Block::Paragraph { .. }]);
            used = if can_break { used - page + SPARE } else { 0.0 };
            pages += 1;
        }
        used += needed;
    }
    pages < PAGES || (pages == PAGES && used <= page)
}

fn block_height(block: &Block) -> f64 {
    let running = |text: &str, indent: f64| height(text, TEXT_SIZE, WIDTH - indent);

    match block {
        Block::Heading { .. } => 17.0,
        Block::Paragraph { text, .. } => 4.6 + running(text, 0.0),
        Block::Callout { title, text, .. } => 17.0 + running(&format!("{title} {text}"), 16.0),
        Block::List { items } => 3.0 + items.iter().map(|it| 2.0 + running(it, 9.0)).sum::<f64>(),
        Block::Facts { rows } => rows.iter().map(|(_, it)| 2.0 + running(it, 94.0)).sum(),
        Block::Table(table) => table_height(table),
        Block::Figure(_) => 17.0 + icons::HEIGHT,
        Block::Signatures { .. } => 0.0,
    }
}

/// Only a first cell is ever long. It then takes half of the width, and the others wrap too.
fn table_height(table: &Table) -> f64 {
    const TITLES_AND_MARGINS: f64 = 27.0;
    const CELL_SIZE: f64 = 0.894 * TEXT_SIZE;
    const CELL_LINE: f64 = 10.3;
    const PADDING: f64 = 2.4;

    let first_lines = |row: &Vec<Cell>| lines(&row[0].text, CELL_SIZE, WIDTH / 2.2);
    let is_crowded = table.rows.iter().any(|row| first_lines(row) > 1.0);
    let crowding = f64::from(is_crowded);
    let row = |row: &Vec<Cell>| PADDING + CELL_LINE * first_lines(row).max(2.0 + crowding);

    let caption = height(&format!("{}. {}", table.label, table.caption), 8.5, WIDTH);
    let rows: f64 = table.rows.iter().map(row).sum();
    TITLES_AND_MARGINS + caption + CELL_LINE * crowding + rows
}

fn height(text: &str, size: f64, width: f64) -> f64 {
    lines(text, size, width) * size * LINE_PITCH
}

/// Text is measured in the wider weight, which more than allows for the ragged ends of lines.
fn lines(text: &str, size: f64, width: f64) -> f64 {
    const NARROWER: f64 = 0.98;

    let of_paragraph = |text: &str| {
        (NARROWER * fonts::width(text, size) / width)
            .ceil()
            .max(1.0)
    };
    text.split('\n').map(of_paragraph).sum()
}
