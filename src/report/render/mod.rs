//! A document to PDF or HTML bytes. The templates only style it, so the two cannot drift apart.

#[cfg(feature = "pdf")]
mod columns;
mod css;
#[cfg(feature = "pdf")]
mod glyphs;
pub mod html;
#[cfg(feature = "pdf")]
mod pages;
#[cfg_attr(not(feature = "pdf"), path = "no_pdf.rs")]
pub mod pdf;
mod rich;
mod rows;
#[cfg(feature = "pdf")]
mod runs;
mod screen_tables;
mod screen_words;
#[cfg(feature = "pdf")]
mod typst_problems;

/// A kind of file that a document can be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// To sign and file.
    Pdf,
    /// To read on a screen.
    Html,
}

impl Format {
    /// Both formats. Asking for a PDF is an error without the `pdf` feature.
    pub const ALL: [Format; 2] = [Format::Pdf, Format::Html];

    /// The ending of a file's name, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Format::Pdf => "pdf",
            Format::Html => "html",
        }
    }
}

/// A file that a PDF carries inside it.
#[cfg_attr(not(feature = "pdf"), expect(dead_code))]
pub struct Attachment<'a> {
    /// The name that it is saved under.
    pub name: &'static str,
    /// Such as `application/json`.
    pub mime: &'static str,
    /// What a PDF reader shows beside its name.
    pub description: &'static str,
    /// Its contents.
    pub bytes: &'a [u8],
}

/// A typeset document.
pub struct Pdf {
    /// The file.
    pub bytes: Vec<u8>,
    /// How many pages it has.
    pub pages: usize,
    /// What the user should know of it.
    pub warnings: Vec<String>,
}
