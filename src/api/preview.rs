//! What a form needs to know of some files, so that it has no reading rule of its own.

use std::path::Path;

use encoding_rs::Encoding;

use crate::diagnostic::Result;
use crate::host::{self, Host};
use crate::input::curation::Vocabulary;
use crate::input::format;
use crate::input::preview::Preview;
use crate::input::recipe::{DataFile, LabelWord};
use crate::limits;
use crate::model::{ByLabel, Label};
use crate::record::{CONFIG, Folder};

/// Reads the top of a file of variants, in any format that a study takes.
///
/// `sheet` and `encoding` are as in a config. `columns` are those that it names, if any: they show
/// which row is the header.
///
/// # Example
///
/// ```
/// use std::path::Path;
///
/// let files = predval::MemoryFiles::new();
/// files.insert("ours.csv", "Our variants\n\nGene;Class\nMYH7;5\nTP53;5\n");
///
/// let host = predval::Host::new(&files);
/// let preview = predval::preview(host, Path::new("ours.csv"), None, None, &[])?;
/// assert_eq!(preview.rows, [["MYH7", "5"], ["TP53", "5"]]);
/// assert_eq!(preview.columns[1].name, "Class");
/// assert_eq!(preview.columns[1].values, ["5"]);
/// # Ok::<(), predval::Problems>(())
/// ```
pub fn preview(
    host: Host<'_>,
    path: &Path,
    sheet: Option<&str>,
    encoding: Option<&str>,
    columns: &[&str],
) -> Result<Preview> {
    let file = DataFile {
        sheet: sheet.map(String::from),
        encoding: encoding.and_then(|label| Encoding::for_label(label.as_bytes())),
        ..DataFile::at(path)
    };
    Preview::of(host, &file, columns)
}

/// The names of a workbook's sheets. Any other file has none.
pub fn sheets(host: Host<'_>, path: &Path) -> Result<Vec<String>> {
    format::sheet_names(host, &DataFile::at(path))
}

/// The label that a cell gives in a dataset with these `labels`, or `None` if it would be refused.
///
/// # Example
///
/// ```
/// use predval::model::{ByLabel, Label};
///
/// let mut labels: ByLabel<Vec<String>> = ByLabel::default();
/// assert_eq!(predval::label_of(&labels, "Likely_benign"), Some(Label::Benign));
/// assert_eq!(predval::label_of(&labels, "Class 5"), None);
///
/// labels.pathogenic.push("class 5".into());
/// assert_eq!(predval::label_of(&labels, "Class 5"), Some(Label::Pathogenic));
/// assert_eq!(predval::label_of(&labels, "Likely_benign"), None);
/// ```
pub fn label_of(labels: &ByLabel<Vec<String>>, cell: &str) -> Option<Label> {
    let mut words = Vec::new();
    for (label, of_label) in labels.iter() {
        let listed = of_label.iter().cloned();
        words.extend(listed.map(|word| LabelWord { word, label }));
    }

    Some(Vocabulary::new(&words).read(cell).ok()?.label())
}

/// The text of a config, whether or not it is fit to run.
pub fn config_text(host: Host<'_>, path: &Path) -> Result<String> {
    Ok(host.read_text(path, limits::TEXT_FILE)?)
}

/// The text of the config that a study's record was made from. `record` is a folder or its zip.
pub fn stored_config(host: Host<'_>, record: &Path) -> Result<String> {
    let folder = Folder::open_intact(host, record)?;
    Ok(host::decode(&folder.read(CONFIG)?, record)?)
}
