//! Where each setting of a config is, and the comment beside it.

use std::collections::BTreeMap;

use toml_edit::{Document, Item, Table};

/// The settings that start a line, by keys such as `dataset[0].label`.
#[derive(Default)]
pub struct KeyIndex {
    by_line: BTreeMap<u64, String>,
    /// The comment that ends a setting's line.
    pub comments: BTreeMap<String, String>,
    /// The offset at which each line but the first starts.
    line_starts: Vec<usize>,
}

impl KeyIndex {
    /// It is empty if the text is not TOML.
    pub fn of(config: &str) -> Self {
        let mut index = Self {
            line_starts: config.match_indices('\n').map(|(at, _)| at + 1).collect(),
            ..Self::default()
        };
        if let Ok(document) = Document::parse(config) {
            index.add_table(config, "", document.as_table());
        }
        index
    }

    /// The setting or table that a line is part of.
    pub fn at_line(&self, line: u64) -> Option<String> {
        let (_, key) = self.by_line.range(..=line).next_back()?;
        Some(key.clone())
    }

    fn add_table(&mut self, config: &str, key: &str, table: &Table) {
        if let Some(header) = table.span().filter(|_| !key.is_empty()) {
            self.add(key, header.start);
        }

        for (name, item) in table {
            let key = match key {
                "" => name.to_owned(),
                _ => format!("{key}.{name}"),
            };
            self.add_item(config, key, item);
        }
    }

    fn add_item(&mut self, config: &str, key: String, item: &Item) {
        match item {
            Item::None => {}
            Item::Table(table) => self.add_table(config, &key, table),
            Item::ArrayOfTables(tables) => {
                for (position, table) in tables.iter().enumerate() {
                    self.add_table(config, &format!("{key}[{position}]"), table);
                }
            }
            Item::Value(value) => {
                let span = value.span().unwrap_or_default();
                self.add(&key, span.start);

                let rest_of_line = config[span.end..].lines().next().unwrap_or_default();
                if let Some(comment) = rest_of_line.trim().strip_prefix('#') {
                    self.comments.insert(key, comment.trim().into());
                }
            }
        }
    }

    fn add(&mut self, key: &str, offset: usize) {
        let line = self.line_starts.partition_point(|&start| start <= offset) + 1;
        self.by_line.insert(line as u64, key.into());
    }
}
