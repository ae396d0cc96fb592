//! The tables and figures that a report moves out of its story, and into an annex.

use serde_json::json;

use super::document::{Block, Chapter, Role};
use super::fixed::say;
use super::links::mention;
use super::rich::LinkTarget;
use super::section::Section;

/// The numbers of the tables and figures in one part of a document.
#[derive(Default)]
pub struct Numbering {
    /// The letter of an annex, or empty.
    prefix: String,
    tables: usize,
    figures: usize,
}

impl Numbering {
    /// Such as "3", or "E3".
    pub fn next_table(&mut self) -> String {
        self.tables += 1;
        format!("{}{}", self.prefix, self.tables)
    }

    /// The same for a figure.
    pub fn next_figure(&mut self) -> String {
        self.figures += 1;
        format!("{}{}", self.prefix, self.figures)
    }
}

/// All that has been set aside so far.
pub struct LookUps {
    /// That of the annex.
    pub numbering: Numbering,
    blocks: Vec<Block>,
    /// Each topic of the section in hand, with the label of its first table or figure.
    topics: Vec<(&'static str, Option<String>)>,
    /// The number of the section that the last of the blocks is from.
    last_section: String,
}

impl Default for LookUps {
    fn default() -> Self {
        Self {
            numbering: Numbering {
                prefix: Section::LookUp.number(),
                ..Numbering::default()
            },
            blocks: Vec::new(),
            topics: Vec::new(),
            last_section: String::new(),
        }
    }
}

impl LookUps {
    /// Takes in some blocks of a section. With no table, figure or code among them, they stay.
    pub fn add(&mut self, section: &mut Chapter, topic: &'static str, blocks: Vec<Block>) {
        let label = blocks.iter().find_map(Block::label);
        let is_code = |block: &Block| {
            matches!(
                block,
                Block::Paragraph {
                    role: Role::Code,
                    ..
                }
            )
        };
        if label.is_none() && !blocks.iter().any(is_code) {
            return section.blocks.extend(blocks);
        }

        if self.topics.iter().all(|(known, _)| *known != topic) {
            let link = label.map(|label| mention(label, vec![LinkTarget::Labelled(label.into())]));
            self.topics.push((topic, link));
        }

        if self.last_section != section.number {
            self.last_section.clone_from(&section.number);
            let number = mention(
                &section.number,
                vec![LinkTarget::Numbered(section.number.clone())],
            );
            let context = json!({"number": number, "title": section.title});
            let text = say("look_up_heading", context);
            self.blocks.push(Block::Heading { text });
        }
        self.blocks.extend(blocks);
    }

    /// The sentence with which the section in hand ends, if it set anything aside.
    pub fn take_pointer(&mut self) -> Option<String> {
        let topics = std::mem::take(&mut self.topics);
        (!topics.is_empty()).then(|| say("look_up_pointer", json!({"topics": topics})))
    }

    /// The contents of the annex.
    pub fn into_blocks(self) -> Vec<Block> {
        self.blocks
    }
}
