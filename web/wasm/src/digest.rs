//! A digest, as the page is sent it.

use predval::digest::{Digest, Passage};
use serde::Serialize;
use tsify::Tsify;

/// One [`Passage`].
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum ShownPassage {
    Heading {
        text: String,
    },
    Line {
        text: String,
    },
    Warning {
        text: String,
    },
    Note {
        text: String,
    },
    Table {
        titles: Vec<String>,
        rows: Vec<Vec<String>>,
        /// The positions of the columns that hold numbers.
        numeric: Vec<usize>,
    },
}

/// The passages of a digest. The page spaces them itself.
pub fn shown(digest: Digest) -> Vec<ShownPassage> {
    let show = |passage: Passage| match passage {
        Passage::Heading(text) => Some(ShownPassage::Heading { text }),
        Passage::Line(text) => Some(ShownPassage::Line { text }),
        Passage::Warning(text) => Some(ShownPassage::Warning { text }),
        Passage::Note(text) => Some(ShownPassage::Note { text }),
        Passage::Columns(table) => Some(ShownPassage::Table {
            titles: table.titles,
            rows: table.rows,
            numeric: table.numeric.collect(),
        }),
        Passage::Gap => None,
    };
    digest.passages.into_iter().filter_map(show).collect()
}
