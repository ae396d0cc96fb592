//! The widths of a table's columns on paper, in points.

use serde::Serialize;

use crate::report::document::Table;
use crate::report::fonts;

const TABLE_WIDTH: f64 = 480.0;
// These three follow `templates/layout/page.typ`.
const TEXT_SIZE: f64 = 8.5;
const DETAIL_SIZE: f64 = 7.0;
const PADDING: f64 = 7.0;

/// Added to what a column needs, so that text which just fits does not wrap.
const SLACK: f64 = 0.5;
/// Widths that differ by less are the same but for rounding.
const TOLERANCE: f64 = 0.01;
/// Text that is wider wraps, however much room there is.
const LONGEST_LINE: f64 = 330.0;
/// A title is given this many lines to wrap over, on average.
const TITLE_LINES: f64 = 1.7;

/// More letters than any word has, so that none is broken.
const ANY_WORD: usize = 1000;
/// A word of so few letters is never broken.
const SHORT_WORD: f64 = 3.0;

/// How much of its text a kind of column keeps together.
struct Unbroken {
    /// A cell is kept on one line up to this width.
    cell: f64,
    /// Even in a crowded table, a word is kept whole up to this width.
    word: f64,
}

const IN_NUMBERS: Unbroken = Unbroken {
    cell: 105.0,
    word: 105.0,
};
const IN_WORDS: Unbroken = Unbroken {
    cell: 40.0,
    word: 75.0,
};

/// The room that one column is given.
#[derive(Debug, Serialize)]
pub struct Width {
    /// With its padding.
    pub points: f64,
    /// In letters. Longer words need break points, or they would overprint the next cell.
    pub longest_word: usize,
}

/// Every column gets room for its longest word, and the rest goes where text would wrap.
pub fn widths(table: &Table) -> Vec<Width> {
    let needs: Vec<WidthNeeds> = (0..table.columns.len())
        .map(|column| WidthNeeds::of_column(table, column))
        .collect();
    let total = WidthNeeds::total(&needs);

    let mut widths = Vec::new();
    for column in &needs {
        let points = column.fitted(&total, needs.len());
        let longest_word = if points + TOLERANCE >= column.whole_words {
            ANY_WORD
        } else {
            ((points - PADDING) / TEXT_SIZE).max(SHORT_WORD) as usize
        };
        widths.push(Width {
            points,
            longest_word,
        });
    }
    widths
}

/// The width that a column, or a whole table, needs for each way of setting it, narrowest first.
struct WidthNeeds {
    broken_words: f64,
    whole_words: f64,
    unwrapped: f64,
}

impl WidthNeeds {
    fn of_column(table: &Table, column: usize) -> Self {
        let title = &table.columns[column].title;
        let widest = WidestText::in_column(table, column);
        let unbroken = if table.columns[column].numeric {
            IN_NUMBERS
        } else {
            IN_WORDS
        };

        let whole_words = widest.word.max(widest.cell.min(unbroken.cell));
        let wrapped_title = fonts::width(title, TEXT_SIZE) / TITLE_LINES;
        let unwrapped = widest
            .cell
            .min(LONGEST_LINE)
            .max(whole_words)
            .max(wrapped_title);

        let padded = |width: f64| width + padding(table, column) + SLACK;
        Self {
            broken_words: padded(whole_words.min(unbroken.word)),
            whole_words: padded(whole_words),
            unwrapped: padded(unwrapped),
        }
    }

    fn total(columns: &[Self]) -> Self {
        Self {
            broken_words: columns.iter().map(|column| column.broken_words).sum(),
            whole_words: columns.iter().map(|column| column.whole_words).sum(),
            unwrapped: columns.iter().map(|column| column.unwrapped).sum(),
        }
    }

    /// This column's part of the table's width. It has what the widest way of setting that fits
    /// needs, and a part of the rest in proportion to what the next way would add.
    fn fitted(&self, total: &Self, column_count: usize) -> f64 {
        let between = |fits: fn(&Self) -> f64, too_wide: fn(&Self) -> f64| {
            let spare = TABLE_WIDTH - fits(total);
            fits(self) + (too_wide(self) - fits(self)) * spare / (too_wide(total) - fits(total))
        };

        if total.broken_words > TABLE_WIDTH {
            self.broken_words * TABLE_WIDTH / total.broken_words
        } else if total.whole_words > TABLE_WIDTH {
            between(|needs| needs.broken_words, |needs| needs.whole_words)
        } else if total.unwrapped > TABLE_WIDTH {
            between(|needs| needs.whole_words, |needs| needs.unwrapped)
        } else {
            self.unwrapped + (TABLE_WIDTH - total.unwrapped) / column_count as f64
        }
    }
}

/// Words that follow numbers are set further off, as the two would otherwise meet.
fn padding(table: &Table, column: usize) -> f64 {
    let follows_numbers = column > 0 && table.columns[column - 1].numeric;
    if follows_numbers && !table.columns[column].numeric {
        2.0 * PADDING
    } else {
        PADDING
    }
}

struct WidestText {
    /// In any cell, or in the title.
    word: f64,
    /// A cell's text or detail, on one line.
    cell: f64,
}

impl WidestText {
    fn in_column(table: &Table, column: usize) -> Self {
        let mut widest = Self {
            word: widest_word(&table.columns[column].title, TEXT_SIZE),
            cell: 0.0,
        };
        for cell in table.rows.iter().filter_map(|row| row.get(column)) {
            widest.include(&cell.text, TEXT_SIZE);
            widest.include(&cell.detail, DETAIL_SIZE);
        }
        widest
    }

    fn include(&mut self, text: &str, size: f64) {
        self.word = self.word.max(widest_word(text, size));
        self.cell = self.cell.max(fonts::width(text, size));
    }
}

fn widest_word(text: &str, size: f64) -> f64 {
    // No line breaks at a no-break space.
    text.split_ascii_whitespace()
        .map(|word| fonts::width(word, size))
        .fold(0.0, f64::max)
}
