//! The commands and their arguments. The doc comments here are the text of `--help`.

use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{Args, Parser, Subcommand, ValueEnum};

use super::plan::PlanArgs;
use crate::{Format, Rename};

const VERSION: &str = concat!(
    env!("CARGO_PKG_VERSION"),
    " (source ",
    env!("PREDVAL_SOURCE"),
    ")"
);
const USUAL_FORMATS: &str = if cfg!(feature = "pdf") {
    "pdf,html"
} else {
    "html"
};

const EXIT_STATUS: &str = "\
Start here:
  predval demo                 run a simulated study and see its reports
  predval init variants.vcf    draft a config for your own file

Exit status:
  0  done
  1  bad input, or a fault
  2  wrong usage
  3  finished, and the answer is no: a criterion or margin is not met or inconclusive,
     or verify or selftest found a difference";

/// Shows how well missense predictors work on a laboratory's own variants
#[derive(Debug, Parser)]
#[command(name = "predval", version = VERSION, after_help = EXIT_STATUS, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Args)]
pub struct Formats {
    /// The formats of the documents
    #[arg(long, value_delimiter = ',', ignore_case = true, default_value = USUAL_FORMATS)]
    pub format: Vec<Format>,
}

#[derive(Debug, Args)]
pub struct Destination {
    /// A new or empty folder [default: a new folder under runs/]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub formats: Formats,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Run a study, and write its reports, tables and record
    #[command(after_help = "Example:\n  predval run config.toml --out runs/revel-2027")]
    Run {
        #[arg(default_value = "config.toml")]
        config: PathBuf,
        #[command(flatten)]
        destination: Destination,
    },
    /// Write the simulated example study into a folder, and run it
    #[command(after_help = "Example:\n  predval demo my-first-study")]
    Demo {
        /// A new or empty folder
        #[arg(default_value = "predval-demo")]
        dir: PathBuf,
        #[command(flatten)]
        formats: Formats,
    },
    /// Draft a commented config from the columns of your files
    #[command(after_help = "Example:\n  predval init classifications.xlsx annotated.vcf.gz")]
    Init {
        /// Tables, workbooks or VCF files. Labels in one and scores in another are joined
        #[arg(required = true)]
        data: Vec<PathBuf>,
        /// The config to write; it must not exist
        #[arg(long, value_name = "FILE", default_value = "config.toml")]
        out: PathBuf,
        /// The worksheet, where a workbook has several that fit. For one of several workbooks, FILE=NAME
        #[arg(long)]
        sheet: Vec<String>,
        /// Draft only this predictor, by its name, preset or column. May be repeated
        #[arg(long, value_name = "NAME", value_delimiter = ',')]
        predictor: Vec<String>,
    },
    /// Say how many variants a criterion, a margin or a rule's bands need, before there is any data
    Plan(PlanArgs),
    /// Read a config and its data, and show the flow of variants and the fingerprint, but no
    /// performance
    #[command(after_help = "Example:\n  predval check config.toml")]
    Check {
        #[arg(default_value = "config.toml")]
        config: PathBuf,
    },
    /// Re-evaluate: compare a new run with its baseline
    #[command(
        after_help = "Example:\n  predval compare runs/2026 runs/2027 --rename \
         VEST3=VEST4 --out runs/review-2027"
    )]
    Compare {
        /// Run folders or zips of them, oldest first. The last two are compared; more than two add
        /// a trend
        #[arg(required = true, num_args = 2..=100, value_name = "RUN")]
        runs: Vec<PathBuf>,
        /// Pair a dataset or classifier whose name has changed
        #[arg(long, value_name = "OLD=NEW")]
        rename: Vec<Rename>,
        /// A dataset or classifier of the baseline that was dropped on purpose. May be repeated
        #[arg(long, value_name = "NAME")]
        retired: Vec<String>,
        #[command(flatten)]
        destination: Destination,
    },
    /// Check that a folder's files are intact, and that recomputation agrees
    #[command(after_help = "Example:\n  predval verify runs/revel-2027")]
    Verify {
        /// A run folder, or a zip of one
        run: PathBuf,
    },
    /// Write the documents of a stored run again
    #[command(after_help = "Example:\n  predval render runs/revel-2027 --templates \
         house-style --out reissue")]
    Render {
        /// A run folder, or a zip of one
        run: PathBuf,
        /// A new or empty folder
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// Overrides to use in place of the run's own
        #[arg(long, value_name = "DIR")]
        templates: Option<PathBuf>,
        #[command(flatten)]
        formats: Formats,
    },
    /// Compare predictors by cost, from published figures alone
    #[command(
        after_help = "Example:\n  predval cost figures.csv --prevalence 0.5 --prevalence 0.05"
    )]
    Cost {
        /// A table of name, sensitivity, specificity and optionally coverage, or a config of the
        /// program of Aguirre et al.
        file: PathBuf,
        /// The share of variants that are pathogenic; may be repeated [default: the file's rho, or
        /// 0.5]
        #[arg(
            long,
            value_name = "P",
            value_delimiter = ',',
            allow_negative_numbers = true
        )]
        prevalence: Vec<f64>,
        #[command(flatten)]
        destination: Destination,
    },
    /// Run known answers through this installation, and write a record to file
    #[command(after_help = "Example:\n  predval selftest --out records/predval-install")]
    Selftest {
        /// A file of known answers to use in place of the built-in ones
        #[arg(long, value_name = "FILE")]
        answers: Option<PathBuf>,
        #[command(flatten)]
        destination: Destination,
    },
    /// List the presets, with their rules and evidence bands
    #[command(after_help = "Example:\n  predval predictors")]
    Predictors,
    /// Print the PP3 and BP4 rules of ClinGen's expert panels, as a policy to check and adopt
    #[command(after_help = "Example:\n  predval policy BRCA1 BRCA2 >> config.toml")]
    Policy {
        /// Gene symbols, with spaces or commas between them. With none, the known genes are listed
        #[arg(value_name = "GENE")]
        genes: Vec<String>,
    },
    /// Write the default templates, to edit as your own
    #[command(after_help = "Example:\n  predval templates house-style")]
    Templates {
        /// A new or empty folder
        dir: PathBuf,
    },
    /// Print the config's JSON Schema, for completion in editors
    #[command(after_help = "Example:\n  predval schema > predval.schema.json")]
    Schema,
    /// Print completions for a shell
    #[command(after_help = "Example:\n  predval completions bash > \
         ~/.local/share/bash-completion/completions/predval")]
    Completions { shell: clap_complete::Shell },
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &Format::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.extension()))
    }
}
