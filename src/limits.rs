//! The largest input that predval accepts. `docs/performance.md` lists the same figures.

use crate::diagnostic::Problem;

const MIB: usize = 1 << 20;

/// The most of something that predval takes, with the words that refuse more.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The largest count that passes.
    pub most: usize,
    /// What is counted, as it reads after "more than the limit of 50".
    what: &'static str,
    fix: &'static str,
}

impl Limit {
    const fn new(most: usize, what: &'static str) -> Self {
        let fix = "check that this is the input you meant; \
                   if it is, cut it down or split the study";
        Self { most, what, fix }
    }

    /// The lower limit of the page, since a browser gives WebAssembly at most 4 GiB.
    const fn in_page(self, most: usize) -> Self {
        let fix = "the page takes no more; save the config, and run it with predval's command line";
        if cfg!(target_arch = "wasm32") {
            Self { most, fix, ..self }
        } else {
            self
        }
    }

    /// Refuses a count that is past the limit.
    pub fn check(self, count: usize) -> Result<(), Problem> {
        if count <= self.most {
            Ok(())
        } else {
            Err(self.passed())
        }
    }

    /// The problem of input that is past the limit, with no place yet.
    pub fn passed(self) -> Problem {
        let Self { most, what, fix } = self;
        Problem::new(format!("more than the limit of {most} {what}")).hint(fix)
    }
}

// Files, as they are read.

/// A file that a person writes, and that is read whole.
pub const TEXT_FILE: Limit = Limit::new(4 * MIB, "bytes in a config, template or logo");
/// Any larger file that is read whole. Tables and VCFs stream, and may be of any size.
pub const WHOLE_FILE: Limit = Limit::new(128 * MIB, "bytes in a list or font");
/// That of a whole genome takes a few MiB.
pub const INDEX: Limit = Limit::new(128 * MIB, "bytes in a tabix or CSI index");
/// A workbook is held in memory, and a small file can unpack to a huge one.
pub const WORKBOOK: Limit =
    Limit::new(1024 * MIB, "bytes in an unpacked workbook").in_page(512 * MIB);
/// A run folder in a zip, with all that is zipped beside it.
pub const ZIPPED_BYTES: Limit = Limit::new(3072 * MIB, "bytes in an unpacked zip");
/// Few enough for the plain format, which every program reads.
pub const ZIPPED_FILES: Limit = Limit::new(65_000, "files in a zip");
/// The example unpacks to three times the size of its zip.
pub const ZIP_RATIO: Limit = Limit::new(200, "unpacked bytes for each byte of a zip");
/// Up to so many bytes unpacked, a zip is harmless whatever its ratio.
pub const ZIP_OF_ANY_RATIO: u64 = 64 << 20;
/// Stops a quote that is never closed from taking in the rest of a file.
pub const LINE: Limit = Limit::new(32 * MIB, "bytes in one line or quoted row");
/// All of a file's columns, whether or not the config names them.
pub const COLUMNS: Limit = Limit::new(100_000, "columns");
/// Applies to the cells that are kept.
pub const CELL: Limit = Limit::new(MIB, "bytes in one cell");

// What is kept of them.

/// Each transcript of a variant counts as a row.
pub const ROWS: Limit =
    Limit::new(10_000_000, "rows kept from one dataset's files").in_page(2_000_000);
/// The rows that are kept, times the columns that are wanted.
pub const CELLS: Limit = Limit::new(200_000_000, "cells kept from one file").in_page(30_000_000);
/// The text of those cells. It bounds the files of a run folder too.
pub const KEPT_BYTES: Limit = Limit::new(3072 * MIB, "bytes kept from one file").in_page(512 * MIB);
/// Joins multiply the rows of a variant that is repeated on both sides.
pub const MATCHES: Limit = Limit::new(1_000_000, "pairs of joined rows for one variant");
/// Those of all the variants, with the rows that turn out to be of others.
pub const PAIRS: Limit =
    Limit::new(40_000_000, "pairs of a variant and a row that is like it").in_page(10_000_000);
/// Each is compared with all the others.
pub const NAMESAKES: Limit = Limit::new(
    500,
    "different names with one gene and position or protein change",
);
/// Counted once a variant's rows are merged.
pub const VARIANTS: Limit = Limit::new(5_000_000, "variants in one dataset").in_page(1_000_000);
/// Each value of each column in `strata` is one.
pub const STRATA: Limit = Limit::new(5_000, "strata in one dataset");

// A config.

/// `[[dataset]]` tables, watch lists included.
pub const DATASETS: Limit = Limit::new(50, "datasets");
/// `[[predictor]]` tables.
pub const PREDICTORS: Limit = Limit::new(200, "predictors");
/// `[[consensus]]` tables.
pub const CONSENSUS: Limit = Limit::new(100, "consensus rules");
/// `[[policy]]` tables.
pub const POLICIES: Limit = Limit::new(20, "policies");
/// `[[policy.rule]]` tables, over all the policies.
pub const POLICY_RULES: Limit = Limit::new(2_000, "rules of policies");
/// Room for a rule that lists every protein-coding gene.
pub const POLICY_PARTS: Limit = Limit::new(50_000, "genes, ranges and conditions in policies");
/// Predictors and consensus rules together: also the most predictors that `predval cost` takes.
pub const CLASSIFIERS: Limit = Limit::new(PREDICTORS.most + CONSENSUS.most, "classifiers");
/// `[[criterion]]` tables.
pub const CRITERIA: Limit = Limit::new(1_000, "criteria");
/// Any list that has no limit of its own.
pub const CHOICES: Limit = Limit::new(200, "entries in this list");
/// For the cost space, and for calibration.
pub const RESAMPLES: Limit = Limit::new(100_000, "resamples");
/// Also the title, and other text that stands on every page.
pub const NAME: Limit = Limit::new(200, "characters in a name");
/// Keeps the clinicians' summary within its pages.
pub const SUMMARY_COMMENT: Limit =
    Limit::new(1_000, "characters in the comment on the two-page summary");

// Results, which grow as the product of several counts above.

/// Every classifier is measured in every stratum. A calibrated gene, or a rule, counts as one.
pub const BREAKDOWN: Limit = Limit::new(10_000, "results by stratum (strata times classifiers)");
/// Each takes several pages of a report, and is set against the others.
pub const COHORTS: Limit = Limit::new(20, "datasets with labels");
/// Each has its curves, and is tested against the others.
pub const MEASURED: Limit = Limit::new(
    CLASSIFIERS.most,
    "results by dataset (datasets times classifiers)",
);
/// A gene with too few variants still has its row.
pub const CALIBRATED: Limit = Limit::new(
    100_000,
    "calibrations by gene (genes times calibrated predictors)",
);
/// A threshold that is matched on one dataset is judged on all the others.
pub const CROSSINGS: Limit = Limit::new(
    200_000,
    "results across datasets (datasets squared, times classifiers, times targets)",
);
