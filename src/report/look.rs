//! The default templates, and what a laboratory has put in their place: wording, styles, logo and
//! fonts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Place, Problem, Problems, Result, suggest};
use crate::host::{Entry, EntryKind, Host};
use crate::limits;

/// The PDF's style file.
pub const TYPST_STYLE: &str = "style.typ";
/// The HTML's style file.
pub const HTML_STYLE: &str = "style.css";
const WORDING: &str = "wording";

macro_rules! embedded {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../templates/", $name)))),*] };
}

/// The path and text of each template that a laboratory may override.
pub const OPEN: [(&str, &str); 9] = embedded![
    "style.typ",
    "style.css",
    "wording/study.txt",
    "wording/performance.txt",
    "wording/choice.txt",
    "wording/annexes.txt",
    "wording/reevaluation.txt",
    "wording/summary.txt",
    "wording/other.txt"
];

/// The path and text of each template that no override can touch.
pub const FIXED: [(&str, &str); 22] = embedded![
    "fixed/look_up.txt",
    "fixed/figures.txt",
    "fixed/screen.txt",
    "fixed/formulas.txt",
    "fixed/verdicts.txt",
    "fixed/warnings.txt",
    "fixed/codes.txt",
    "fixed/terms.txt",
    "fixed/validation.txt",
    "fixed/reevaluation.txt",
    "fixed/summary.txt",
    "fixed/other.txt",
    "fixed/inputs.txt",
    "fixed/reading.txt",
    "fixed/files.txt",
    "fixed/evidence.txt",
    "fixed/findings.txt",
    "fixed/margins.txt",
    "fixed/planning.txt",
    "fixed/policies.txt",
    "fixed/classes.txt",
    "fixed/class_updates.txt"
];

/// A laboratory's own look: all that rendering needs beyond the document.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    /// Its wording and styles.
    pub overrides: Overrides,
    /// For the first page.
    pub logo: Option<Logo>,
    /// The bytes of each font file, for letters that the built-in font lacks.
    pub fonts: Vec<Vec<u8>>,
}

/// The files of a templates folder that differ from the defaults.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides {
    /// For messages.
    pub folder: PathBuf,
    /// The text of each, by its path in the folder.
    pub files: BTreeMap<String, String>,
}

impl Overrides {
    /// Reads the style files, and any `.txt` file under `wording/`.
    pub fn read(host: Host<'_>, folder: &Path) -> Result<Self> {
        let mut entries = list(host, folder)?;
        if let Some(position) = entries
            .iter()
            .position(|entry| entry.name == WORDING && entry.kind != EntryKind::Link)
        {
            entries.remove(position);
            let wording = list(host, &folder.join(WORDING))?.into_iter();
            entries.extend(wording.map(|entry| Entry {
                name: format!("{WORDING}/{}", entry.name),
                ..entry
            }));
        }

        let mut files = BTreeMap::new();
        let mut problems = Problems::default();
        for entry in entries {
            let text = problems.keep(read_template(host, folder, &entry)).flatten();
            if let Some(text) = text.filter(|text| default_text(&entry.name) != Some(text)) {
                files.insert(entry.name, text);
            }
        }

        problems.stop()?;
        Ok(Self {
            folder: folder.into(),
            files,
        })
    }

    /// The laboratory's version of a style file, or the default.
    pub fn style(&self, name: &str) -> &str {
        self.files
            .get(name)
            .map(String::as_str)
            .or(default_text(name))
            .unwrap_or_default()
    }

    /// A line of the laboratory's file of this name or, if it has none, of the default.
    pub fn place(&self, name: &str, line: usize) -> Place {
        let path = if self.files.contains_key(name) {
            self.folder.join(name)
        } else {
            name.into()
        };
        Place::file(path).line(line as u64)
    }
}

fn default_text(name: &str) -> Option<&'static str> {
    OPEN.into_iter()
        .find(|(path, _)| *path == name)
        .map(|(_, text)| text)
}

/// What a folder holds, in order, without hidden files.
fn list(host: Host<'_>, folder: &Path) -> Result<Vec<Entry>, Problem> {
    let listed = host.files.list(folder);
    let mut entries = listed.map_err(|error| {
        Problem::new(format!("cannot read this templates folder: {error}")).at(folder)
    })?;
    entries.retain(|entry| !entry.name.starts_with('.'));
    entries.sort();

    limits::CHOICES
        .check(entries.len())
        .map_err(|problem| problem.at(folder))?;
    Ok(entries)
}

/// `None` for a file that is plainly not meant as a template, such as a logo.
fn read_template(
    host: Host<'_>,
    folder: &Path,
    Entry { name, kind }: &Entry,
) -> Result<Option<String>, Problem> {
    const TEMPLATE_ENDINGS: [&str; 6] = [".typ", ".css", ".txt", ".html", ".jinja", ".j2"];

    let path = folder.join(name);
    // A link could lead outside the folder.
    if *kind == EntryKind::Link {
        return Err(Problem::new("a template may not be a link")
            .at(&path)
            .hint("put a copy of the file in the folder"));
    }

    let is_wording = Path::new(name).starts_with(WORDING) && name.ends_with(".txt");
    if is_wording || name == TYPST_STYLE || name == HTML_STYLE {
        return Ok(Some(
            host.read_text(&path, limits::TEXT_FILE)?
                .replace("\r\n", "\n"),
        ));
    }
    if TEMPLATE_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
        let problem = Problem::new("this file is not a template that can be overridden").at(&path);
        return Err(problem.hint(suggest(name, OPEN.map(|(path, _)| path))));
    }
    Ok(None)
}

/// A laboratory's logo. SVG is left out, as it can carry scripts and links to other files.
#[derive(Clone, Debug, PartialEq)]
pub struct Logo {
    format: ImageFormat,
    /// The file's contents.
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum ImageFormat {
    Png,
    Jpeg,
}

impl Logo {
    /// Reads an image, which is known by its first bytes and not by its name.
    pub fn read(host: Host<'_>, path: &Path) -> Result<Self, Problem> {
        let bytes = host
            .read_bytes(path, limits::TEXT_FILE)
            .map_err(|problem| problem.hint("use a PNG or JPEG file of at most 4 MB"))?;

        let format = match bytes[..] {
            [0x89, b'P', b'N', b'G', ..] => ImageFormat::Png,
            [0xFF, 0xD8, 0xFF, ..] => ImageFormat::Jpeg,
            _ => {
                let problem = Problem::new("the logo is not a PNG or JPEG image").at(path);
                return Err(problem.hint("export it in one of those formats"));
            }
        };
        Ok(Self { format, bytes })
    }

    /// Its name in a record, and for Typst.
    pub fn file_name(&self) -> &'static str {
        match self.format {
            ImageFormat::Png => "logo.png",
            ImageFormat::Jpeg => "logo.jpg",
        }
    }

    /// Its type, for a browser.
    pub fn mime(&self) -> &'static str {
        match self.format {
            ImageFormat::Png => "image/png",
            ImageFormat::Jpeg => "image/jpeg",
        }
    }
}
