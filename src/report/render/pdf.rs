//! PDF/A-3a with PDF/UA-1, through Typst.
//!
//! The document goes in as data, and Typst sees no file but those handed to it.

use jiff::civil::{Date, date};
use serde_json::{Value, json};
use typst::World;
use typst::foundations::{Bytes, Datetime, Dict, Smart};
use typst::text::Font;
use typst_as_lib::TypstEngine;
use typst_layout::PagedDocument;
use typst_pdf::{PdfOptions, PdfStandard, PdfStandards, Timestamp};

use super::pages::{Galley, PageFlow, Slice, paginate};
use super::typst_problems::{self, failed};
use super::{Attachment, Pdf, glyphs, runs};
use crate::diagnostic::{Problem, Result};
use crate::model::settings::Paper;
use crate::report::document::{Control, Document, DocumentName};
use crate::report::fonts;
use crate::report::look::{Logo, Look, TYPST_STYLE};

/// The first imports the others.
const LAYOUT: [(&str, &str); 3] = [
    (
        "page.typ",
        include_str!("../../../templates/layout/page.typ"),
    ),
    (
        "blocks.typ",
        include_str!("../../../templates/layout/blocks.typ"),
    ),
    (
        "rich.typ",
        include_str!("../../../templates/layout/rich.typ"),
    ),
];
/// The file from which the layout reads what goes on each page.
const PAGES: &str = "pages.json";

/// Whether Typst can read some bytes as a font.
pub fn is_font(bytes: &[u8]) -> bool {
    Font::new(Bytes::new(bytes.to_vec()), 0).is_some()
}

/// Sets an empty document, so that a fault in the logo, fonts or style is found before any result.
pub fn try_look(look: &Look) -> Result<()> {
    let blank = Document {
        name: DocumentName::Report,
        kind: "-".into(),
        title: "-".into(),
        laboratory: None,
        control: Control {
            identity: "-".into(),
            date: date(2000, 1, 1),
            fingerprint: "-".into(),
            marks: Vec::new(),
        },
        paper: Paper::default(),
        sections: Vec::new(),
    };

    render(&blank, look, &[])?;
    Ok(())
}

/// Typesets a document, which carries the attachments inside it.
pub fn render(document: &Document, look: &Look, attachments: &[Attachment<'_>]) -> Result<Pdf> {
    let fonts = all_fonts(look);
    let flow = PageFlow::of(document);
    let mut data = as_data(document, &flow);
    let notices = Vec::from_iter(glyphs::replace_missing(&mut data, &fonts));
    let setter = Setter {
        inputs: inputs(data, &notices, look, attachments)?,
        fonts,
        look,
        attachments,
    };

    let pages = setter.plan(&flow)?;
    let (bytes, paged, typst_warnings) = setter.with_world(Some(&pages), |world| {
        let located = |errors: &[_]| typst_problems::located(errors, world, &look.overrides);
        let compiled = typst::compile::<PagedDocument>(world);
        let paged = compiled.output.map_err(|errors| located(&errors))?;
        let bytes =
            typst_pdf::pdf(&paged, &options(document)?).map_err(|errors| located(&errors))?;
        Ok((bytes, paged, compiled.warnings))
    })?;

    let mut warnings = notices;
    for warning in &typst_warnings {
        warnings.push(format!("Typst: {}", warning.message));
    }
    Ok(Pdf {
        bytes,
        pages: paged.pages().len(),
        warnings,
    })
}

/// The embedded faces, then the laboratory's.
fn all_fonts(look: &Look) -> Vec<Font> {
    let embedded = fonts::FACES.into_iter().map(Bytes::new);
    let added = look.fonts.iter().cloned().map(Bytes::new);
    embedded.chain(added).flat_map(Font::iter).collect()
}

/// The document as data, with its sections as the flow has them.
fn as_data(document: &Document, flow: &PageFlow) -> Value {
    let mut data = json!({
        "kind": document.kind,
        "title": document.title,
        "laboratory": document.laboratory,
        "control": document.control,
        "paper": document.paper,
        "has_cover": document.sections.first().is_some_and(|first| first.is_cover),
        "fitted": flow.fitted,
        "fitted_contents": flow.fitted_contents,
        "items": flow.items,
    });
    runs::spell_out(&mut data);
    data
}

/// All that Typst is given for one document.
struct Setter<'a> {
    inputs: Dict,
    fonts: Vec<Font>,
    look: &'a Look,
    attachments: &'a [Attachment<'a>],
}

impl Setter<'_> {
    /// What goes on each page. Where nothing can be measured, Typst ends the pages itself.
    fn plan(&self, flow: &PageFlow) -> Result<Vec<Vec<Slice>>> {
        if flow.items.is_empty() {
            return Ok(Vec::new());
        }

        // Any error comes again when the pages are set, and is then located.
        let set = self.with_world(None, |world| Ok(typst::compile(world).output.ok()))?;
        Ok(
            match set.and_then(|set| Galley::read(&set, &flow.breakings)) {
                Some(galley) => paginate(&galley.pieces, galley.page),
                None => vec![(0..flow.items.len()).map(Slice::whole).collect()],
            },
        )
    }

    /// A Typst that has the layout, the style, the attachments, the logo and the `pages`, and no
    /// other file. The pages are a file, as other inputs would cost Typst all that it has cached.
    fn with_world<T>(
        &self,
        pages: Option<&[Vec<Slice>]>,
        work: impl FnOnce(&dyn World) -> Result<T>,
    ) -> Result<T> {
        let pages = json!(pages).to_string();
        let style = (TYPST_STYLE, self.look.overrides.style(TYPST_STYLE));
        let attached = self.attachments.iter().map(|file| (file.name, file.bytes));
        let logo = self.look.logo.as_ref();
        let logo = logo.map(|logo| (logo.file_name(), logo.bytes.as_slice()));

        let engine = TypstEngine::builder()
            .fonts(self.fonts.clone())
            .with_static_source_file_resolver(LAYOUT.into_iter().chain([style]))
            .with_static_file_resolver(attached.chain(logo).chain([(PAGES, pages.as_bytes())]))
            .build();
        let world = engine.world_builder(LAYOUT[0].0);
        work(
            &world
                .with_inputs(self.inputs.clone())
                .build()
                .map_err(failed)?,
        )
    }
}

/// What the layout reads as `sys.inputs`.
fn inputs(
    document: Value,
    notices: &[String],
    look: &Look,
    attachments: &[Attachment<'_>],
) -> Result<Dict, Problem> {
    let attachments: Vec<Value> = attachments
        .iter()
        .map(|file| json!({"name": file.name, "mime": file.mime, "description": file.description}))
        .collect();

    let inputs = json!({
        "document": document,
        "logo": look.logo.as_ref().map(Logo::file_name),
        "notices": notices,
        "attachments": attachments,
    });
    serde_json::from_value(inputs).map_err(failed)
}

fn options(document: &Document) -> Result<PdfOptions, Problem> {
    let control = &document.control;
    // Without its own ident, every report of one title would share an ID.
    let ident = format!(
        "{} {} {}",
        document.kind, control.identity, control.fingerprint
    );
    let standards = PdfStandards::new(&[PdfStandard::A_3a, PdfStandard::Ua_1])
        .map_err(|error| failed(error.message()))?;

    Ok(PdfOptions {
        ident: Smart::Custom(ident),
        timestamp: midnight(control.date),
        standards,
        ..PdfOptions::default()
    })
}

/// The document's date stands in for the clock.
fn midnight(date: Date) -> Option<Timestamp> {
    let year = date.year().into();
    Datetime::from_ymd_hms(year, date.month() as u8, date.day() as u8, 0, 0, 0)
        .map(Timestamp::new_utc)
}
