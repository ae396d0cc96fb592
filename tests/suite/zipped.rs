//! A zip gives the verdict of its folder, however it was made, or is refused with a reason.

use std::io::{Cursor, Write};
use std::path::Path;

use predval::{Host, MemoryFiles};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::lab::*;
use crate::run_folder::study;

type Members = Vec<(String, Vec<u8>)>;

/// Where a field starts in an entry of a zip's list.
const FLAGS: usize = 8;
const METHOD: usize = 10;
const CRC: usize = 16;
const SIZE: usize = 24;
/// The same, in the header before a file's bytes.
const HEADER_CRC: usize = 14;
const HEADER_NAME: usize = 30;

/// A lab with a run in `out`.
fn finished() -> Lab {
    let lab = study();
    lab.run().exits(0);
    lab
}

fn members(lab: &Lab, prefix: &str) -> Members {
    let member = |name| (format!("{prefix}{name}"), lab.bytes(&format!("out/{name}")));
    lab.files("out").into_iter().map(member).collect()
}

fn with(mut members: Members, names: &[&str]) -> Members {
    members.extend(names.iter().map(|name| ((*name).into(), Vec::new())));
    members
}

fn packed(members: &Members, method: CompressionMethod) -> Vec<u8> {
    let options = SimpleFileOptions::default().compression_method(method);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn zipped(members: &Members) -> Vec<u8> {
    packed(members, CompressionMethod::Deflated)
}

/// Where the parts of one file start in a zip.
struct Offsets {
    header: usize,
    data: usize,
    listing: usize,
}

fn offsets(zip: &[u8], name: &str) -> Offsets {
    let mut archive = ZipArchive::new(Cursor::new(zip)).unwrap();
    let file = archive.by_name(name).unwrap();
    Offsets {
        header: file.header_start() as usize,
        data: file.data_start().unwrap() as usize,
        listing: file.central_header_start() as usize,
    }
}

fn patched(zip: &[u8], start: usize, bytes: &[u8]) -> Vec<u8> {
    [&zip[..start], bytes, &zip[start + bytes.len()..]].concat()
}

fn verify(lab: &Lab, zip: impl AsRef<[u8]>) -> Outcome {
    lab.write("out.zip", zip).predval(&["verify", "out.zip"])
}

fn in_memory(members: impl IntoIterator<Item = (String, Vec<u8>)>) -> MemoryFiles {
    let files = MemoryFiles::new();
    for (name, bytes) in members {
        files.insert(name, bytes);
    }
    files
}

#[test]
fn every_layout_verifies_in_the_words_of_its_folder() {
    let lab = finished();
    lab.write("out/signed.pdf", "signed")
        .write("out/reissue/manifest.json", "{}");
    let expected = lab.predval(&["verify", "out"]).exits(0).stdout;
    let litter = ["__MACOSX/a/manifest.json", "a/.DS_Store", ".DS_Store"];
    let backslashes = members(&lab, "a/b/")
        .into_iter()
        .map(|(name, bytes)| (name.replace('/', "\\"), bytes));

    for zip in [
        zipped(&members(&lab, "")),
        zipped(&members(&lab, "./")),
        zipped(&members(&lab, "record/Prüfung 2027/")),
        zipped(&with(members(&lab, "a/"), &["a/", "a/tables/"])),
        zipped(&with(members(&lab, "a/"), &litter)),
        zipped(&with(backslashes.collect(), &["a\\", "a\\b\\record\\"])),
        packed(&members(&lab, ""), CompressionMethod::Stored),
    ] {
        assert_eq!(verify(&lab, zip).exits(0).stdout, expected);
    }
}

#[test]
fn a_file_beside_the_folder_is_an_extra() {
    let lab = finished();
    let zip = zipped(&with(members(&lab, "a/b/"), &["report.pdf", "a/c/d.txt"]));

    verify(&lab, zip)
        .exits(0)
        .prints(&["extra  ../../report.pdf", "extra  ../c\n"]);
}

#[test]
fn it_renders_and_compares_as_its_folder_does() {
    let lab = finished();
    lab.write("out.zip", zipped(&members(&lab, "a/")));

    for (run, again, review) in [("out", "a1", "r1"), ("out.zip", "a2", "r2")] {
        lab.predval(&["render", run, "--out", again, "--format", "html"])
            .exits(0)
            .prints(&["the same as the originals"]);
        lab.predval(&["compare", run, run, "--out", review, "--format", "html"])
            .exits(0);
    }

    assert_eq!(lab.text("a1/manifest.json"), lab.text("a2/manifest.json"));
    assert_eq!(lab.text("r1/manifest.json"), lab.text("r2/manifest.json"));
}

#[test]
fn a_changed_or_lost_file_fails_in_the_words_of_its_folder() {
    let lab = finished();
    lab.replace("out/record/variants-1.csv", "0.4", "0.7");

    for lost in ["summary.html", "manifest.json"] {
        std::fs::remove_file(lab.path(&format!("out/{lost}"))).unwrap();
        let expected = lab.predval(&["verify", "out"]).exits(3).stdout;

        let found = verify(&lab, zipped(&members(&lab, "record/"))).exits(3);
        assert_eq!(found.stdout, expected);
        lab.predval(&["render", "out.zip", "--out", "again"])
            .exits(1)
            .says(&["damaged", lost]);
    }
}

#[test]
fn a_file_that_does_not_unpack_is_damage() {
    let lab = finished();
    let zip = zipped(&members(&lab, ""));

    for (name, finding) in [
        ("report.html", "changed  report.html"),
        ("record/variants-1.csv", "changed  record/variants-1.csv"),
        ("manifest.json", "manifest.json is missing or damaged"),
    ] {
        let at = offsets(&zip, name);
        for (start, bytes) in [
            (at.data, &b"\xff\xff"[..]),
            (at.data + 20, b"damage"),
            (at.header, b"??"),
            (at.listing + CRC, b"????"),
            (at.listing + SIZE, &[9, 0, 0, 0]),
        ] {
            verify(&lab, patched(&zip, start, bytes))
                .exits(3)
                .prints(&["NOT INTACT", finding]);
        }
    }
}

#[test]
fn a_header_that_disagrees_with_the_list_is_damage() {
    let lab = finished();
    let zip = zipped(&with(members(&lab, ""), &["signed.html"]));
    let header = offsets(&zip, "signed.html").header;

    for (field, bytes) in [(HEADER_NAME, "report"), (HEADER_CRC, "????")] {
        verify(&lab, patched(&zip, header + field, bytes.as_bytes()))
            .exits(3)
            .prints(&["changed  out.zip"]);
    }
}

#[test]
fn two_files_of_one_name_are_refused() {
    let lab = finished();
    let adding = |name| zipped(&with(members(&lab, "a/"), &[name]));

    for name in [
        "a\\report.html",
        "./a//report.html",
        "A/Report.HTML",
        "a/report.html.",
        "a/report.html/",
        "a/report.html/inside",
        "a/tables",
    ] {
        verify(&lab, adding(name)).exits(1).says(&["two files"]);
    }
    verify(&lab, adding("b/../a/report.html"))
        .exits(1)
        .says(&["unsafe name"]);

    let mut zip = adding("a/signed.html");
    let places: Vec<usize> = memchr::memmem::find_iter(&zip, "a/signed.html").collect();
    for start in places {
        zip = patched(&zip, start, b"a/report.html");
    }
    verify(&lab, zip).exits(1).says(&["two files"]);
}

#[test]
fn what_is_not_one_readable_record_is_refused() {
    let lab = finished();
    let zip = zipped(&members(&lab, ""));
    let listing = offsets(&zip, "report.html").listing;
    let stored = packed(&members(&lab, ""), CompressionMethod::Stored);
    let end_of_workbook = ZipArchive::new(Cursor::new(&stored)).unwrap();
    let end_of_workbook = end_of_workbook.central_directory_start() as usize;
    let two = [members(&lab, "old/"), members(&lab, "new/")].concat();

    for (bytes, words) in [
        (Vec::new(), "not a run folder, or a zip"),
        (lab.bytes("out/report.html"), "not a run folder, or a zip"),
        (zipped(&Vec::new()), "holds no run folder"),
        (lab.bytes("out/tables.xlsx"), "holds no run folder"),
        (zipped(&two), "several run folders: \"new\", \"old\""),
        (zip[..zip.len() / 2].to_vec(), "cut short"),
        (stored[..end_of_workbook].to_vec(), "cut short"),
        (patched(&zip, listing + FLAGS, &[1]), "encrypted"),
        (patched(&zip, listing + METHOD, &[14]), "other than Deflate"),
    ] {
        verify(&lab, bytes).exits(1).says(&[words, "out.zip"]);
    }
}

#[test]
fn a_zip_that_would_swell_is_refused_unread() {
    let lab = finished();
    let zip = zipped(&members(&lab, ""));
    let size = offsets(&zip, "results.json").listing + SIZE;

    for (bytes, words) in [
        (4_000_000_000_u32, "bytes in an unpacked zip"),
        (500_000_000, "for each byte of a zip"),
    ] {
        verify(&lab, patched(&zip, size, &bytes.to_le_bytes()))
            .exits(1)
            .says(&["limit", words]);
    }
}

#[test]
fn the_library_zips_a_folder_to_the_same_bytes_and_reads_them_in_memory() {
    let lab = finished();
    let zip_of = |folder: &str| {
        let files = in_memory(members(&lab, &format!("{folder}/")));
        predval::zip_record(Host::new(&files), Path::new(folder)).unwrap()
    };

    let zip = zip_of("run");

    assert_eq!(zip, zip_of("elsewhere/copy"));
    let archive = ZipArchive::new(Cursor::new(&zip)).unwrap();
    let names: Vec<_> = archive.file_names().map(Result::unwrap).collect();
    assert_eq!(names, lab.files("out"));

    let files = in_memory([("run.zip".into(), zip)]);
    let verification = predval::verify(Host::new(&files), Path::new("run.zip"));
    assert!(verification.unwrap().passes());
    assert!(predval::zip_record(Host::new(&files), Path::new("absent")).is_err());
}

/// The zip holds a manifest alone, so that each try is quick.
#[test]
fn no_damaged_byte_panics_or_passes_with_other_contents() {
    let lab = finished();
    lab.predval(&["render", "out", "--out", "again", "--format", "html"])
        .exits(0);
    let manifest = lab.bytes("again/manifest.json");
    let zip = zipped(&vec![("a/manifest.json".into(), manifest.clone())]);

    for position in 0..zip.len() {
        for byte in [0, 0xff, zip[position] ^ 1] {
            let files = in_memory([("run.zip".into(), patched(&zip, position, &[byte]))]);
            let verification = predval::verify(Host::new(&files), Path::new("run.zip"));
            if let Ok(predval::Verification::Checked { checksum, .. }) = verification {
                assert_eq!(checksum, crate::run_folder::sha256(&manifest));
            }
        }
    }
}
