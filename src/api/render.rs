//! A stored folder to its documents, again.

use std::path::Path;

use super::{Output, load};
use crate::checksum;
use crate::diagnostic::{Problem, Result};
use crate::host::{Host, Task};
use crate::model::provenance::{Input, InputRole, Provenance};
use crate::record::{
    self, Contents, Folder, FolderWriter, Kind, MANIFEST, Press, RESULTS, Rendered, Written,
};

/// What [`render`] wrote.
#[derive(Clone, Debug)]
pub struct RenderOutcome {
    /// Whether the documents are the same as the originals. If not, every page says so.
    pub is_original: bool,
    /// The folder.
    pub written: Written,
}

/// Writes the documents of a stored folder, or a zip of one, again: with its own templates, or those
/// in the folder `templates`.
///
/// They show the results as they were stored, even if a method has changed since, and bear the
/// original's date.
pub fn render(
    host: Host<'_>,
    folder: &Path,
    templates: Option<&Path>,
    output: Output<'_>,
) -> Result<RenderOutcome> {
    let checking = host.progress.start(Task::Verify);
    let folder = Folder::open_intact(host, folder)?;
    let overrides = templates
        .map(|templates| load::overrides(host, templates))
        .transpose()?;
    let contents = stored_contents(&folder)?;
    drop(checking);

    let _writing = host.progress.start(Task::Write);

    let mut look = contents.look().clone();
    let mut is_restyled = false;
    if let Some(overrides) = overrides {
        is_restyled = overrides.files != look.overrides.files;
        look.overrides = overrides;
    }

    let provenance = &folder.manifest.provenance;
    let press = Press {
        provenance,
        look: &look,
        formats: output.formats,
        differs_from: None,
    };
    let mut rendered = press.render(&*contents)?;
    let is_original = is_original(&rendered, &folder, is_restyled);
    if !is_original {
        rendered = Press {
            differs_from: Some(&folder.checksum),
            ..press
        }
        .render(&*contents)?;
    }

    let provenance = provenance_of_copy(&folder);
    let written = FolderWriter::new(output.sink).seal(rendered, Kind::Render, provenance)?;
    Ok(RenderOutcome {
        is_original,
        written,
    })
}

fn provenance_of_copy(original: &Folder<'_>) -> Provenance {
    let checksum = original.checksum.clone();
    let source = Input::new(InputRole::RenderedRun, MANIFEST.into(), checksum);
    Provenance::new(original.manifest.provenance.date, vec![source])
}

/// A folder's record with its stored results, unless recomputation shows those to be wrong.
fn stored_contents(folder: &Folder<'_>) -> Result<Box<dyn Contents>> {
    let Some(mut contents) = record::recompute(folder)? else {
        let problem = Problem::new("this folder has no record to render").at(&folder.path);
        return Err(problem
            .hint("name a folder that run, compare or cost wrote")
            .into());
    };

    if let Some(part) = record::compare_results(folder, &*contents)?
        .iter()
        .find(|part| part.differs())
    {
        let why = format!(
            "its {} results differ from recomputation; `predval verify` says where",
            part.name
        );
        return Err(folder.damaged(RESULTS, why).into());
    }
    contents.adopt_results(folder)?;
    Ok(contents)
}

fn is_original(rendered: &Rendered, folder: &Folder<'_>, is_restyled: bool) -> bool {
    rendered
        .files()
        .all(|file| match folder.manifest.files.get(&file.name) {
            Some(original) => *original == checksum::of(&file.bytes),
            // A format that the run did not write is faithful if the same code and templates made
            // it.
            None => folder.is_from_this_build() && !is_restyled,
        })
}
