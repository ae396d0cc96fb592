//! Drafts a config, and checks it as its reader will.

use std::path::Path;

use super::check;
use crate::diagnostic::Result;
use crate::host::Host;
use crate::input::config::Config;
use crate::input::draft::{Checked, Draft, DraftFile, Drafter};

/// Drafts a config from the columns of some files, as `predval init` does. It writes nothing.
///
/// - `files` are VCFs, delimited tables or workbooks, which may be gzipped or zipped. Those that
///   hold classifications become datasets, and those that hold only scores are joined to them.
/// - `sheet` is the sheet to read in each workbook. With `None`, it is the one whose header is most
///   like that of a table of variants.
/// - `folder` is where the config will be saved. Paths to files near it are relative to it.
///
/// Columns are recognised by their names and by the values in their first rows. These are guesses,
/// so the draft should be read even if [`Draft::lines_to_fill_in`] is 0. Each join is tried and the
/// draft is checked, which reads every file as [`check`](crate::check) does.
///
/// # Errors
///
/// If there is no file, one cannot be read or is empty, or a workbook's sheet cannot be chosen. The
/// problems of all the files are given together.
///
/// # Example
///
/// ```
/// use std::path::Path;
///
/// use predval::{Host, MemoryFiles};
///
/// let files = MemoryFiles::new();
/// files.insert(
///     "variants.csv",
///     "chrom,pos,ref,alt,classification,REVEL\n\
///      1,100,A,G,Pathogenic,0.9\n\
///      1,200,C,T,Benign,0.1\n",
/// );
///
/// let draft = predval::draft(Host::new(&files), &["variants.csv"], None, Path::new(""))?;
/// assert_eq!(draft.presets, ["revel"]);
/// assert_eq!(draft.lines_to_fill_in(), 0);
/// assert!(draft.text.contains(r#"label = "classification""#));
/// # Ok::<(), predval::Problems>(())
/// ```
pub fn draft(
    host: Host<'_>,
    files: &[impl AsRef<Path>],
    sheet: Option<&str>,
    folder: &Path,
) -> Result<Draft> {
    let with_sheet = |path: &Path| DraftFile {
        path: path.into(),
        sheet: sheet.map(String::from),
    };
    let files: Vec<DraftFile> = files.iter().map(|path| with_sheet(path.as_ref())).collect();
    draft_for(host, &files, folder, &[])
}

/// As [`draft`], with a sheet for each file, and for only some `predictors`. With none, it is for
/// all that the files hold.
///
/// Each is named as in the [`catalogue`](crate::catalogue), or by its column, in any case.
///
/// # Errors
///
/// As for [`draft`], or if a name is neither a predictor's nor a column's.
pub fn draft_for(
    host: Host<'_>,
    files: &[DraftFile],
    folder: &Path,
    predictors: &[&str],
) -> Result<Draft> {
    let check = |config: Config| {
        let outcome = check::of_config(host, config)?;
        Ok(Checked {
            accounts: outcome.accounts,
            warnings: outcome.warnings,
        })
    };

    Ok(Drafter::new(host, files, folder, predictors)?.draft(check))
}
