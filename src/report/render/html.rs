//! One HTML file that makes no outside request.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde::Serialize;

pub use super::css::check_style;
use super::rich::rich;
use super::screen_tables::ScreenTables;
use super::screen_words;
use crate::diagnostic::{Problem, Result};
use crate::report::document::Document;
use crate::report::fonts;
use crate::report::look::{HTML_STYLE, Logo, Look};

/// The text of a file in `templates/layout/`.
macro_rules! layout {
    ($file:literal) => {
        include_str!(concat!("../../../templates/layout/", $file))
    };
}

/// The ending of each name is what turns escaping on.
const TEMPLATES: &[(&str, &str)] = &[
    ("page.html", layout!("page.html")),
    ("table.html", layout!("table.html")),
    ("figure.html", layout!("figure.html")),
];

/// A later one wins.
const STYLE_SHEETS: &[&str] = &[
    layout!("page.css"),
    layout!("tables.css"),
    layout!("print.css"),
    layout!("figures.css"),
    layout!("rich.css"),
];

/// They run in this order, in one scope.
const SCRIPTS: &[&str] = &[
    layout!("page.js"),
    layout!("cells.js"),
    layout!("sorting.js"),
    layout!("export.js"),
    layout!("tables.js"),
    layout!("scores.js"),
    layout!("print.js"),
    layout!("figures.js"),
];

/// Small enough to send by email. A longer page gives up some of its whole lists.
const MOST_BYTES: usize = 4_900_000;

/// All that the template reads.
#[derive(Serialize)]
struct Page<'a> {
    document: &'a Document,
    tables: ScreenTables<'a>,
    /// For the scripts, as JSON.
    words: String,
    /// The CSS that no laboratory can override.
    layout: &'a [&'a str],
    /// The CSS that one can.
    style: &'a str,
    scripts: &'a [&'a str],
    /// Each of [`fonts::WEB_FACES`], in base64.
    fonts: Vec<String>,
    /// As a `data:` URL.
    logo: Option<String>,
}

/// A document as a web page, with its fonts, logo and figures inside it.
pub fn render(document: &Document, look: &Look) -> Result<Vec<u8>> {
    check_style(&look.overrides)?;

    let mut page = Page {
        document,
        tables: ScreenTables::new(document),
        words: screen_words::as_json(),
        layout: STYLE_SHEETS,
        style: look.overrides.style(HTML_STYLE),
        scripts: SCRIPTS,
        fonts: fonts::WEB_FACES
            .iter()
            .map(|face| STANDARD.encode(face))
            .collect(),
        logo: look.logo.as_ref().map(data_url),
    };

    let failed = |error| Problem::new(format!("cannot write the HTML report: {error}"));
    let mut html = fill(&page).map_err(failed)?;
    if html.len() > MOST_BYTES {
        page.tables.shorten(html.len() - MOST_BYTES);
        html = fill(&page).map_err(failed)?;
    }
    Ok(html.into_bytes())
}

fn fill(page: &Page<'_>) -> std::result::Result<String, minijinja::Error> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.add_filter("number", number);
    environment.add_filter("rich", rich);
    for (name, source) in TEMPLATES {
        environment.add_template(name, source)?;
    }

    environment.get_template("page.html")?.render(Serde(page))
}

/// The "E2" of "Table E2".
fn number(label: &str) -> String {
    label.split_whitespace().nth(1).unwrap_or_default().into()
}

fn data_url(logo: &Logo) -> String {
    let base64 = STANDARD.encode(&logo.bytes);
    format!("data:{};base64,{base64}", logo.mime())
}
