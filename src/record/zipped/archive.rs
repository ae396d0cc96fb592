//! A zip's list of files, if it is safe to go by.

use std::collections::BTreeMap;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use zip::ZipArchive;

use super::names::{MemberName, first_collision};
use crate::diagnostic::{Problem, quote};
use crate::host::{EntryKind, Host, PackedFile, Stream};
use crate::limits::{self, Limit};

const MAGIC: &[u8] = b"PK";
const UNPACK_IT: &str = "if you trust it, unpack it yourself and name the folder";

type Zip = ZipArchive<BufReader<Box<dyn Stream>>>;

/// What a zip holds.
pub struct Archive {
    /// Its files, and those folders that it names.
    pub members: BTreeMap<MemberName, ZipEntry>,
    /// Whether its list agrees with the header before each file. Some programs go by those.
    pub is_consistent: bool,
}

/// One file or folder in a zip.
pub struct ZipEntry {
    /// What unpacking would make of it.
    pub kind: EntryKind,
    /// `None` if its header is damaged.
    pub packed: Option<PackedFile>,
}

impl Archive {
    /// Reads the list, and unpacks nothing.
    pub fn read(host: Host<'_>, path: &Path) -> Result<Self, Problem> {
        let unreadable = |error| Problem::file("read", path, error);
        let mut stream = host.files.open(path).map_err(unreadable)?;
        if !starts_as_zip(&mut *stream).map_err(unreadable)? {
            let problem = Problem::new("this is not a run folder, or a zip of one").at(path);
            return Err(problem.hint("name a folder that predval wrote"));
        }

        let zip_size = stream.seek(SeekFrom::End(0)).map_err(unreadable)?;
        Self::list(stream, zip_size).map_err(|problem| problem.at(path))
    }

    fn list(stream: Box<dyn Stream>, zip_size: u64) -> Result<Self, Problem> {
        let mut zip = ZipArchive::new(BufReader::new(stream)).map_err(|_| broken())?;
        // What is left of a zip may end with the list of one inside it, such as the workbook's.
        if zip.offset() != 0 {
            return Err(broken());
        }
        if zip.has_duplicate_names() {
            return Err(repeated("one name"));
        }
        check_sizes(&zip, zip_size)?;

        let members: Vec<(MemberName, ZipEntry)> = (0..zip.len())
            .map(|index| member(&mut zip, index))
            .collect::<Result<_, _>>()?;
        let kinds = members.iter().map(|(name, member)| (name, member.kind));
        if let Some(name) = first_collision(kinds) {
            return Err(repeated(&format!("the name {}", quote(&name.to_string()))));
        }

        Ok(Self {
            members: members.into_iter().collect(),
            is_consistent: zip.validate_header_consistency().is_ok(),
        })
    }
}

fn starts_as_zip(stream: &mut dyn Stream) -> io::Result<bool> {
    let mut start = Vec::new();
    stream.take(MAGIC.len() as u64).read_to_end(&mut start)?;
    Ok(start == MAGIC)
}

/// Goes by the sizes that the zip states, which no file is read beyond.
fn check_sizes(zip: &Zip, zip_size: u64) -> Result<(), Problem> {
    let check = |limit: Limit, count: u64| {
        let checked = limit.check(count.try_into().unwrap_or(usize::MAX));
        checked.map_err(|problem| problem.hint(UNPACK_IT))
    };
    check(limits::ZIPPED_FILES, zip.len() as u64)?;

    let unpacked = (0..zip.len())
        .filter_map(|index| zip.by_index_data(index).ok())
        .fold(0, |sum, entry| entry.size().saturating_add(sum));
    check(limits::ZIPPED_BYTES, unpacked)?;
    if unpacked > limits::ZIP_OF_ANY_RATIO {
        check(limits::ZIP_RATIO, unpacked / zip_size)?;
    }
    Ok(())
}

fn member(zip: &mut Zip, index: usize) -> Result<(MemberName, ZipEntry), Problem> {
    let entry = zip.by_index_data(index).map_err(|_| broken())?;
    let name = MemberName::parse(&entry.name().map_err(|_| broken())?)?;
    if entry.encrypted() {
        let hint = "unpack it with its password, and name the folder";
        return Err(Problem::new("this zip is encrypted").hint(hint));
    }
    if !PackedFile::knows(entry.compression()) {
        let message = "this zip is compressed by a method other than Deflate";
        return Err(Problem::new(message).hint(UNPACK_IT));
    }

    let kind = if entry.is_dir() {
        EntryKind::Folder
    } else if entry.is_symlink() {
        EntryKind::Link
    } else {
        EntryKind::File
    };
    let located = zip.by_index_raw(index).ok();
    let packed = located.and_then(|entry| PackedFile::of(&entry));
    Ok((name, ZipEntry { kind, packed }))
}

fn broken() -> Problem {
    Problem::new("this zip is cut short or damaged: its list of files cannot be read")
        .hint("copy or download it again")
}

fn repeated(name: &str) -> Problem {
    let message = format!("this zip holds two files with {name}, and either might be opened");
    Problem::new(message).hint("zip the run folder again")
}
