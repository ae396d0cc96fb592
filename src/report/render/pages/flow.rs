//! The things whose pages are planned, in order, as the layout reads them.

use serde_json::{Value, json};

use super::piece::{Breaking, Rank};
use crate::report::document::{Block, Chapter, Document, Role};
use crate::report::links::section_anchor;
use crate::report::render::columns;

/// With more sections, a document has a list of contents.
const MOST_WITHOUT_CONTENTS: usize = 8;
/// Fewer of a table's rows are not left on a page by themselves.
const FEWEST_ROWS: usize = 3;

/// A document's title, headings and blocks in one list.
#[derive(Default)]
pub struct PageFlow {
    /// Those of a section that is fitted to a page of its own.
    pub fitted: Vec<Value>,
    /// The contents, if they stand on that page too.
    pub fitted_contents: Option<Value>,
    /// All the others.
    pub items: Vec<Value>,
    /// For each of the `items`.
    pub breakings: Vec<Breaking>,
}

impl PageFlow {
    /// Only the first section can be fitted: a cover, or the one section of a summary.
    pub fn of(document: &Document) -> Self {
        let mut flow = Self::default();
        let mut sections = document.sections.as_slice();

        match sections {
            [first, rest @ ..] if first.is_cover || rest.is_empty() => {
                flow.add_section(first, Rank::Section);
                flow = Self {
                    fitted: flow.items,
                    ..Self::default()
                };
                sections = rest;
            }
            _ => flow.add(json!({"kind": "masthead"}), Breaking::Text),
        }
        if document.sections.len() > MOST_WITHOUT_CONTENTS {
            let all = document.sections.iter();
            let entries: Vec<Value> = all.map(title).collect();
            if document.sections[0].is_sparse {
                flow.fitted_contents = Some(entries.into());
            } else {
                let contents = json!({"kind": "contents", "entries": entries});
                flow.add(contents, Breaking::Text);
            }
        }

        for section in sections {
            let is_first_annex = section.number == "A";
            flow.add_section(
                section,
                if is_first_annex {
                    Rank::Annexes
                } else {
                    Rank::Section
                },
            );
        }
        flow
    }

    fn add(&mut self, item: Value, breaking: Breaking) {
        self.items.push(item);
        self.breakings.push(breaking);
    }

    fn add_section(&mut self, section: &Chapter, rank: Rank) {
        let has_title = !section.title.is_empty();
        self.add(title(section), Breaking::Heading(rank));

        for block in &section.blocks {
            let mut item = json!(block);
            item["anchor"] = json!(block.anchor());
            match block {
                // PDF/UA allows no heading level to be skipped.
                Block::Heading { .. } => item["level"] = json!(1 + u8::from(has_title)),
                Block::Table(table) => item["widths"] = json!(columns::widths(table)),
                // Nobody can point at a printed figure.
                Block::Figure(_) => item["values"] = Value::Null,
                _ => {}
            }
            self.add(item, breaking(block));
        }
    }
}

fn title(section: &Chapter) -> Value {
    json!({
        "kind": "section",
        "number": section.number,
        "title": section.title,
        "anchor": section_anchor(&section.number),
    })
}

fn breaking(block: &Block) -> Breaking {
    match block {
        Block::Heading { .. } => Breaking::Heading(Rank::Topic),
        Block::Paragraph { role, .. } if *role == Role::Footnote => Breaking::Footnote,
        Block::Table(_) => Breaking::Rows(FEWEST_ROWS),
        Block::List { .. } | Block::Facts { .. } => Breaking::Rows(1),
        Block::Figure(_) => Breaking::Figure,
        _ => Breaking::Text,
    }
}
