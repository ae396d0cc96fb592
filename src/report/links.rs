//! Settles where each mention leads, once every table and figure has its number.

use std::collections::BTreeMap;

use serde_json::json;

use super::document::{Block, Cell, Chapter, Table};
use super::fixed::{say, terms};
use super::format;
use super::rich::{LinkTarget, Shows, TextMark, TextRun, has_marks, marked, plain, runs};
use super::section::Section;
use crate::model::spelling::name_of;

/// Some words as a link to the first of the `targets` that the document turns out to have.
pub fn mention(text: &str, targets: Vec<LinkTarget>) -> String {
    marked(&TextMark::Mention(targets), text)
}

/// A cell whose verdict, if it has one, is such a link.
pub fn behind(mut cell: Cell, targets: Vec<LinkTarget>) -> Cell {
    if cell.text != format::DASH {
        cell.text = mention(&cell.text, targets);
    }
    cell
}

/// A finding, and then a sentence that names the tables behind it, if the document has any.
pub fn with_pointer(finding: String, targets: Vec<LinkTarget>) -> String {
    /// A page is measured with so many labels in the pointer's place.
    const USUAL_LABELS: usize = 2;

    if finding.is_empty() {
        return finding;
    }
    let label = say("table_label", json!({"number": "00"}));
    let room = pointer(&vec![label; targets.len().min(USUAL_LABELS)]);
    finding + &marked(&TextMark::Pointer(targets), &room)
}

fn pointer(labels: &[String]) -> String {
    format!(" {}", say("table_pointer", json!({"labels": labels})))
}

/// Such as `section-7`.
pub fn section_anchor(number: &str) -> String {
    format!("section-{number}")
}

/// A table that verdicts can link to.
pub struct Backing {
    shows: Shows,
    /// The names that hold for all its rows.
    throughout: Vec<String>,
    label: String,
    /// The names in each row.
    rows: Vec<Vec<String>>,
}

impl Backing {
    /// For a table yet to come, all of which is on the names in `throughout`.
    pub fn new(shows: Shows, throughout: &[&str]) -> Self {
        Self {
            shows,
            throughout: throughout.iter().map(ToString::to_string).collect(),
            label: String::new(),
            rows: Vec::new(),
        }
    }

    fn has_row(&self, names: &[String]) -> bool {
        let is_in = |row: &[String], name| self.throughout.contains(name) || row.contains(name);
        let mut rows = self.rows.iter();
        rows.any(|row| names.iter().all(|name| is_in(row, name)))
    }
}

/// Every place in a document that a link can lead to.
#[derive(Default)]
pub struct Places {
    /// The number of each section, by its name in templates.
    sections: BTreeMap<String, String>,
    /// The anchor of each table and figure, by its label.
    anchors: BTreeMap<String, String>,
    backings: Vec<Backing>,
}

/// Where a link leads.
struct Landing<'a> {
    anchor: String,
    /// `None` for a section.
    label: Option<&'a str>,
}

impl Places {
    /// Takes note of a section.
    pub fn add_section(&mut self, section: Section) {
        self.sections.insert(name_of(section), section.number());
    }

    /// Takes note of the rows of a numbered table.
    pub fn add_backing(&mut self, mut backing: Backing, table: &Table) {
        let names = |row: &Vec<Cell>| {
            let cells = row.iter().zip(&table.columns);
            let words = cells.filter(|(_, column)| !column.numeric);
            words.map(|(cell, _)| plain(&cell.text)).collect()
        };

        backing.label.clone_from(&table.label);
        backing.rows = table.rows.iter().map(names).collect();
        self.backings.push(backing);
    }

    /// Makes each mention a link, or plain words, and leaves no mark where none can be shown.
    pub fn settle(mut self, chapters: &mut [Chapter]) {
        for block in chapters.iter().flat_map(|chapter| &chapter.blocks) {
            let label = block.label().map(String::from);
            self.anchors.extend(label.zip(block.anchor()));
        }

        for chapter in chapters {
            chapter.title = plain(&chapter.title);
            for block in &mut chapter.blocks {
                if let Block::Figure(figure) = block {
                    for text in [&mut figure.alt, &mut figure.svg, &mut figure.values] {
                        *text = plain(text);
                    }
                }
                let own_label = block.label().unwrap_or_default().to_owned();
                for text in block.texts_mut().into_iter().filter(|it| has_marks(it)) {
                    *text = self.linked(text, &own_label);
                }
            }
        }
    }

    /// Nothing links to the table or figure that it stands in, which has `own_label`.
    fn linked(&self, text: &str, own_label: &str) -> String {
        let mut linked = String::new();
        for TextRun { text, mark } in runs(text) {
            match mark {
                Some(TextMark::Mention(targets)) => {
                    let mut found = targets.iter().filter_map(|target| self.find(target));
                    match found.find(|destination| destination.label != Some(own_label)) {
                        Some(destination) => add_link(&mut linked, text, destination),
                        None => linked += text,
                    }
                }
                Some(TextMark::Pointer(targets)) => linked += &self.pointer_to(&targets),
                Some(mark) => linked += &marked(&mark, text),
                None => linked += text,
            }
        }
        linked
    }

    fn pointer_to(&self, targets: &[LinkTarget]) -> String {
        let mut links = Vec::new();
        for destination in targets.iter().filter_map(|target| self.find(target)) {
            let label = destination.label.unwrap_or_default();
            let link = marked(&TextMark::Link(destination.anchor), label);
            if !links.contains(&link) {
                links.push(link);
            }
        }

        if links.is_empty() {
            String::new()
        } else {
            pointer(&links)
        }
    }

    fn find(&self, target: &LinkTarget) -> Option<Landing<'_>> {
        let section = |number: &str| Landing {
            anchor: section_anchor(number),
            label: None,
        };
        let label = match target {
            LinkTarget::Section(name) => return Some(section(self.sections.get(name)?)),
            LinkTarget::Numbered(number) => return Some(section(number)),
            LinkTarget::Labelled(label) => label,
            LinkTarget::Row(shows, names) => {
                let mut backings = self.backings.iter();
                let backing = backings.find(|it| it.shows == *shows && it.has_row(names))?;
                &backing.label
            }
        };

        let (label, anchor) = self.anchors.get_key_value(label)?;
        Some(Landing {
            anchor: anchor.clone(),
            label: Some(label),
        })
    }
}

/// The link on a section's number takes in the word before it, as in "section 7".
fn add_link(linked: &mut String, text: &str, destination: Landing<'_>) {
    let noun = match destination.label {
        None => last_noun(linked),
        Some(_) => linked.len(),
    };
    let words = linked.split_off(noun) + text;
    *linked += &marked(&TextMark::Link(destination.anchor), &words);
}

/// Where a text's last word starts, if that is a word for a section; or else where the text ends.
fn last_noun(text: &str) -> usize {
    let nouns = terms("section_nouns").into_iter();
    let mut forms = nouns.flat_map(|noun| [noun.into(), format::capitalised(noun)]);
    let before = forms.find_map(|noun| text.strip_suffix(&format!("{noun} ")));
    before
        .filter(|before| !before.ends_with(char::is_alphabetic))
        .map_or(text.len(), str::len)
}
