//! A document's tables as the HTML shows them: whole, as far as the size of the file allows.

use serde::Serialize;

use super::rows;
use crate::report::document::{Block, Cell, Document, FinderRule, Table, TableColumn};
use crate::report::listing::MOST_ROWS;

/// A table that the PDF cuts scrolls in a box of its own if it has more rows than this.
const MOST_UNBOXED: usize = 25;

/// What `table.html` reads.
#[derive(Serialize)]
pub struct ScreenTable<'a> {
    label: &'a str,
    caption: &'a str,
    columns: &'a [TableColumn],
    /// Markup, which is empty if there are no rows.
    bodies: String,
    /// If there are any, they take the place of the notes that follow it.
    footnotes: &'a str,
    /// The position of the column of verdicts.
    verdict: Option<usize>,
    is_long: bool,
    /// The position of the rule that it shows, among those of a summary.
    rule: Option<usize>,
    /// As JSON, if the field for a score stands above it.
    finder: Option<String>,
    #[serde(skip)]
    source: &'a Table,
    #[serde(skip)]
    is_lengthened: bool,
}

/// By section and block: none for a block of another kind, and several if a table has sequels.
#[derive(Serialize)]
pub struct ScreenTables<'a>(Vec<Vec<Vec<ScreenTable<'a>>>>);

impl<'a> ScreenTables<'a> {
    /// With every row that is at hand.
    pub fn new(document: &'a Document) -> Self {
        let of_block = |block: &'a Block| match block {
            Block::Table(table) => {
                let tables = std::iter::once(table).chain(&table.screen.sequels);
                tables.map(ScreenTable::whole).collect()
            }
            _ => Vec::new(),
        };

        let sections = document.sections.iter();
        let sections = sections.map(|section| section.blocks.iter().map(of_block).collect());
        Self(sections.collect())
    }

    /// Cuts the largest tables back to the PDF's rows, until so many bytes are saved.
    pub fn shorten(&mut self, bytes: usize) {
        let all = self.0.iter_mut().flatten().flatten();
        let mut lengthened: Vec<_> = all.filter(|table| table.is_lengthened).collect();
        lengthened.sort_by_key(|table| table.bodies.len());

        let mut saved = 0;
        while saved < bytes
            && let Some(table) = lengthened.pop()
        {
            let short = ScreenTable::short(table.source);
            saved += table.bodies.len().saturating_sub(short.bodies.len());
            *table = short;
        }
    }
}

impl<'a> ScreenTable<'a> {
    fn whole(table: &'a Table) -> Self {
        let Some(whole) = &table.screen.whole else {
            return Self::short(table);
        };

        let rows = table.rows.iter().take(whole.shared_rows).chain(&whole.rows);
        let rows: Vec<&[Cell]> = rows.map(Vec::as_slice).collect();
        let caption = table.caption.strip_suffix(&whole.cut_note);
        Self {
            caption: caption.unwrap_or(&table.caption).trim_end(),
            is_long: rows.len() > MOST_UNBOXED,
            footnotes: &whole.footnotes,
            is_lengthened: true,
            ..Self::with_rows(table, &whole.columns, &rows)
        }
    }

    fn short(table: &'a Table) -> Self {
        let rows: Vec<&[Cell]> = table.rows.iter().map(Vec::as_slice).collect();
        Self::with_rows(table, &table.columns, &rows)
    }

    fn with_rows(table: &'a Table, columns: &'a [TableColumn], rows: &[&[Cell]]) -> Self {
        let verdict = rows::verdict_column(rows);
        let bodies = (!rows.is_empty()).then(|| rows::bodies(columns, rows, verdict));

        Self {
            label: &table.label,
            caption: &table.caption,
            columns,
            bodies: bodies.unwrap_or_default(),
            footnotes: "",
            verdict,
            is_long: rows.len() > MOST_ROWS,
            rule: table.screen.rule,
            finder: as_json(&table.screen.finder),
            source: table,
            is_lengthened: false,
        }
    }
}

fn as_json(rules: &[FinderRule]) -> Option<String> {
    (!rules.is_empty()).then(|| serde_json::json!(rules).to_string())
}
