//! What verifying a folder found, and what the self-test did.

use super::{Digest, cells};
use crate::model::provenance::Software;
use crate::model::results::{Case, Check};
use crate::{Integrity, Part, Recomputation, Recomputed, Verification};

/// Whether the files are intact, and how each part recomputes.
pub fn verification(verification: &Verification) -> Digest {
    let mut digest = Digest::default();
    match verification {
        Verification::WithoutManifest(damage) => {
            digest.line(
                "Files: NOT INTACT\n  manifest.json is missing or \
                 damaged\nRecomputation: not possible",
            );
            digest.note(damage);
        }
        Verification::Checked {
            checksum,
            software,
            integrity,
            recomputation,
        } => {
            files(&mut digest, integrity);
            recomputed(&mut digest, recomputation, software);
            digest.line(format!("Checksum: {checksum}"));
            digest.line(
                "Checksums show damage, not forgery. Compare this one with the \
                 value recorded when the folder was made.",
            );
        }
    }
    digest
}

fn files(digest: &mut Digest, integrity: &Integrity) {
    if integrity.is_intact() {
        digest.line(format!(
            "Files: intact (all {} match the manifest)",
            integrity.listed
        ));
    } else {
        digest.line("Files: NOT INTACT");
    }

    let lists = [
        ("changed", &integrity.changed),
        ("missing", &integrity.missing),
        ("extra", &integrity.extra),
    ];
    digest.table(
        lists
            .iter()
            .flat_map(|(state, names)| names.iter().map(move |name| cells![state, name])),
    );
}

fn recomputed(digest: &mut Digest, recomputation: &Recomputation, writer: &Software) {
    match recomputation {
        Recomputation::NoRecord => {
            digest
                .line("Recomputation: nothing to recompute, as this kind of folder has no record");
        }
        Recomputation::Impossible(problems) => {
            digest.line("Recomputation: not possible");
            digest.note(problems);
        }
        Recomputation::Done(parts) => {
            digest.line(format!("Recomputation: {}", overall(parts)));
            digest.table(
                parts
                    .iter()
                    .map(|part| cells![part.name, outcome(&part.outcome, writer)]),
            );
            if *writer != Software::this() {
                digest.line(format!(
                    "  The documents were not rendered again, as {writer} wrote them."
                ));
            }
        }
    }
}

fn overall(parts: &[Part]) -> &'static str {
    if parts.iter().any(Part::differs) {
        "DIFFERS"
    } else if parts
        .iter()
        .any(|part| part.outcome == Recomputed::MethodChanged)
    {
        "agrees, where the method is the same"
    } else {
        "agrees"
    }
}

fn outcome(outcome: &Recomputed, writer: &Software) -> String {
    match outcome {
        Recomputed::Agrees => "agrees".into(),
        Recomputed::Differs(first) => format!("differs: {first}"),
        Recomputed::MethodChanged => {
            format!("its method has changed since {writer}, which can still check it")
        }
        Recomputed::Absent => format!("absent, as {writer} had no such analysis"),
    }
}

/// Each case, and every value that differs from its known answer.
pub fn selftest(cases: &[Case]) -> Digest {
    let mut digest = Digest::default();
    let rows = cases.iter().map(|case| {
        cells![
            if case.agrees() { "agrees" } else { "DIFFERS" },
            case.checks.len(),
            case.name
        ]
    });
    digest.titled_table(Vec::new(), rows, 1..2);

    let (agreeing, differing): (Vec<&Check>, Vec<&Check>) = cases
        .iter()
        .flat_map(|case| &case.checks)
        .partition(|check| check.agrees);
    for check in &differing {
        digest.line(format!(
            "{}: expected {}, obtained {}",
            check.subject, check.expected, check.obtained
        ));
    }
    let total = agreeing.len() + differing.len();
    digest.line(format!(
        "{} of {total} values agree with their known answers",
        agreeing.len()
    ));
    digest
}
