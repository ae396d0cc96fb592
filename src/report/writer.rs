//! Builds a document's sections, numbering its tables and figures.

use serde_json::{Value, json};

use super::document::{Block, Chapter, Figure, Role, Tone};
use super::figure::Drawing;
use super::links::{Backing, Places};
pub use super::listing::{Listing, MOST_ROWS};
use super::look_up::{LookUps, Numbering};
pub use super::rich::Shows;
use super::section::Section;
use super::{Wording, dashes, fixed};
use crate::model::settings::{ReportSettings, Topic};

/// One document, as far as it is written. Whatever an override has emptied is left out.
///
/// Methods that take a `block` say that wording block, with the values in `context`.
pub struct Writer<'a> {
    /// For the sentences that a section puts together itself.
    pub wording: &'a Wording<'a>,
    report: &'a ReportSettings,
    sections: Vec<Chapter>,
    numbering: Numbering,
    /// `None` in a document that has no annex for them.
    look_ups: Option<LookUps>,
    places: Places,
    /// What the next table shows, if verdicts link to it.
    backing: Option<Backing>,
}

impl<'a> Writer<'a> {
    /// An empty document. `report` holds the laboratory's commentary.
    pub fn new(wording: &'a Wording<'a>, report: &'a ReportSettings) -> Self {
        Self {
            wording,
            report,
            sections: Vec::new(),
            numbering: Numbering::default(),
            look_ups: None,
            places: Places::default(),
            backing: None,
        }
    }

    /// Sets aside whatever is [looked up](Self::look_up), until [`Self::look_up_annex`].
    pub fn with_look_ups(self) -> Self {
        Self {
            look_ups: Some(LookUps::default()),
            ..self
        }
    }

    /// Moves all that `write` adds to the annex of look-up tables, if the document has one. The
    /// section then ends by pointing to it, under the name that the fixed block `topic` gives.
    pub fn look_up(&mut self, topic: &str, write: impl FnOnce(&mut Self)) {
        let Some(mut look_ups) = self.look_ups.take() else {
            return write(self);
        };

        let start = self.current().blocks.len();
        std::mem::swap(&mut self.numbering, &mut look_ups.numbering);
        write(self);
        std::mem::swap(&mut self.numbering, &mut look_ups.numbering);

        let section = self.current();
        let blocks = section.blocks.split_off(start);
        look_ups.add(section, fixed::term(topic), blocks);
        self.look_ups = Some(look_ups);
    }

    /// The same, unless what `write` adds `is_central` to the story.
    pub fn look_up_unless(&mut self, is_central: bool, topic: &str, write: impl FnOnce(&mut Self)) {
        if is_central {
            write(self)
        } else {
            self.look_up(topic, write)
        }
    }

    /// Adds the annex with all that was set aside.
    pub fn look_up_annex(&mut self) {
        self.section(Section::LookUp);
        if let Some(look_ups) = self.look_ups.take() {
            self.current().blocks = look_ups.into_blocks();
        }
    }

    fn current(&mut self) -> &mut Chapter {
        self.sections
            .last_mut()
            .expect("a document starts with a section")
    }

    /// Starts a section, to which all else is added until the next.
    pub fn section(&mut self, section: Section) {
        if let Some(pointer) = self.look_ups.as_mut().and_then(LookUps::take_pointer) {
            self.paragraph(Role::Note, pointer);
        }

        self.places.add_section(section);
        self.sections.push(Chapter {
            number: section.number(),
            title: self.wording.plain(section.title_block()),
            is_cover: section.is_cover(),
            is_sparse: false,
            blocks: Vec::new(),
        });
    }

    /// Lets the contents share the page of the cover that is being written.
    pub fn mark_sparse(&mut self) {
        self.current().is_sparse = true;
    }

    /// Adds a block with no number or caption. A table is followed by the reasons for its dashes.
    pub fn push(&mut self, mut block: Block) {
        let footnotes = match &mut block {
            Block::Table(table) => dashes::explain(table),
            _ => String::new(),
        };
        self.current().blocks.push(block);
        self.paragraph(Role::Footnote, footnotes);
    }

    /// Adds a title within the section.
    pub fn heading(&mut self, block: &str) {
        let text = self.wording.plain(block);
        if !text.is_empty() {
            self.push(Block::Heading { text });
        }
    }

    /// Adds text that is already worded.
    pub fn paragraph(&mut self, role: Role, text: String) {
        if !text.is_empty() {
            self.push(Block::Paragraph { role, text });
        }
    }

    /// Adds the answer with which a section opens.
    pub fn finding(&mut self, sentences: &[String]) {
        self.paragraph(Role::Finding, sentences.join(" ").trim().into());
    }

    /// Adds ordinary text.
    pub fn text(&mut self, block: &str, context: Value) {
        self.paragraph(Role::Body, self.wording.say(block, context));
    }

    /// Adds small print.
    pub fn note(&mut self, block: &str, context: Value) {
        self.paragraph(Role::Note, self.wording.say(block, context));
    }

    /// Adds text in a box.
    pub fn callout(&mut self, tone: Tone, title: &str, text: String) {
        self.push(Block::Callout {
            tone,
            title: title.into(),
            text,
        });
    }

    /// Adds bulleted items.
    pub fn list(&mut self, mut items: Vec<String>) {
        items.retain(|item| !item.is_empty());
        if !items.is_empty() {
            self.push(Block::List { items });
        }
    }

    /// Adds names, each with its value.
    pub fn facts<'n>(&mut self, rows: impl IntoIterator<Item = (&'n str, String)>) {
        let rows = rows
            .into_iter()
            .map(|(name, value)| (name.into(), value))
            .collect();
        self.push(Block::Facts { rows });
    }

    /// Says what the next table `shows`, so that verdicts can link to it. `throughout` has the names
    /// that hold for all its rows, and stand in none.
    pub fn backing(&mut self, shows: Shows, throughout: &[&str]) {
        self.backing = Some(Backing::new(shows, throughout));
    }

    /// Adds a numbered table, unless it has no rows. One that is cut says so in its caption.
    pub fn table(&mut self, listing: Listing<'_>) {
        let backing = self.backing.take();
        if let Some(mut table) = listing.finish(self.wording) {
            table.label = fixed::say(
                "table_label",
                json!({"number": self.numbering.next_table()}),
            );
            if let Some(backing) = backing {
                self.places.add_backing(backing, &table);
            }
            self.push(Block::Table(table));
        }
    }

    /// Adds a numbered figure in one or more `parts`, between which a page may end. `name` goes
    /// into its file's name.
    pub fn figure(
        &mut self,
        name: &str,
        block: &str,
        context: Value,
        parts: impl IntoIterator<Item = Drawing>,
    ) {
        let caption = self.wording.say(block, context);
        let mut number = String::new();
        for (Drawing { svg, values }, part) in parts.into_iter().zip(1_usize..) {
            let is_continued = part > 1;
            if !is_continued {
                number = self.numbering.next_figure();
            }

            let stem = format!("{number:0>2}-{name}");
            let label = fixed::say(
                "figure_label",
                json!({"number": number, "continued": is_continued}),
            );
            self.push(Block::Figure(Figure {
                name: if is_continued {
                    format!("{stem}-{part}")
                } else {
                    stem
                },
                alt: format!("{label}. {caption} {}", self.wording.plain("figure_alt")),
                label,
                caption: caption.clone(),
                svg,
                values,
            }));
        }
    }

    /// Adds the laboratory's own comment on a topic, if it has one.
    pub fn commentary(&mut self, topic: Topic) {
        let comment = self
            .report
            .commentary
            .get(&topic)
            .map_or("", |comment| comment.trim());
        if !comment.is_empty() {
            self.callout(
                Tone::Plain,
                &self.wording.plain("commentary_title"),
                comment.into(),
            );
        }
    }

    /// The sections written, to measure: their links lead nowhere yet.
    pub fn finish(self) -> Vec<Chapter> {
        self.sections
    }

    /// The sections of a whole document, with their links.
    pub fn into_linked(mut self) -> Vec<Chapter> {
        self.places.settle(&mut self.sections);
        self.sections
    }
}
