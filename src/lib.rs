//! Shows how well missense predictors work on a laboratory's own variants.
//!
//! | Call | What it does |
//! |---|---|
//! | [`plan`] | Says how many variants a study needs, before there is any data |
//! | [`draft`], [`draft_for`] | Drafts a config from the columns of some files |
//! | [`preview`], [`sheets`], [`label_of`], [`config_text`], [`stored_config`] | Show files as they are read, for a form |
//! | [`panel_policy`] | Writes the rules of ClinGen's expert panels as a policy |
//! | [`check`] | Reads a config and its data, and says what is out of reach. Shows no performance |
//! | [`run`] | Runs a study, and writes its documents, tables and record |
//! | [`compare`] | Sets a new run against its baseline |
//! | [`verify`] | Checks a folder's files, and computes its results again |
//! | [`render`] | Writes a folder's documents again |
//! | [`zip_record`] | Zips a folder. The three calls above read a zip as they do its folder |
//! | [`cost`] | Compares predictors by cost, from published figures alone |
//! | [`selftest`] | Runs known answers through this build |
//!
//! The library touches no disk, clock or terminal. Each call reads through a [`Host`], writes to a
//! [`Sink`], and gives back what it found, or all the [`Problems`] that stopped it. [`digest`]
//! puts what it found into words.
//!
//! # A study, wholly in memory
//!
//! ```
//! use std::path::Path;
//!
//! use predval::model::metric::Metric;
//! use predval::{Date, Format, Host, MemoryFiles, Output};
//!
//! let files = MemoryFiles::new();
//! files.insert(
//!     "simulated.csv",
//!     "variant,class,REVEL\na,P,0.9\nb,P,0.8\nc,P,0.7\nd,P,0.2\ne,B,0.1\nf,B,0.3\n",
//! );
//! files.insert(
//!     "config.toml",
//!     r#"
//!     [[dataset]]
//!     name = "ours"
//!     path = "simulated.csv"
//!     variant = "variant"
//!     label = "class"
//!     simulated = true
//!
//!     [[predictor]]
//!     name = "REVEL"
//!     column = "REVEL"
//!     pathogenic = ">= 0.5"
//!     "#,
//! );
//!
//! let host = Host::new(&files);
//! let output = Output {
//!     sink: &files.folder("run"),
//!     formats: &[Format::Html],
//!     today: Date::new(2027, 1, 15)?,
//! };
//! let outcome = predval::run(host, Path::new("config.toml"), output)?;
//!
//! // Three of the four pathogenic variants score 0.5 or more.
//! let revel = outcome.results.performance("ours", "REVEL").unwrap();
//! assert_eq!(revel.get(Metric::Sensitivity).value, Some(0.75));
//!
//! assert!(files.get("run/report.html").is_some());
//! assert!(predval::verify(host, Path::new("run"))?.passes());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! Both are on by default. `pdf` adds Typst, and with it [`Format::Pdf`]. `cli` adds the `predval`
//! program.
//!
//! Until version 1.0 this interface may change with any release. Configs, commands and run folders
//! will not.

#![warn(missing_docs, clippy::print_stdout, clippy::print_stderr)]
#![cfg_attr(not(test), warn(clippy::disallowed_methods, clippy::disallowed_types))]

mod api;
mod checksum;
mod diagnostic;
pub mod digest;
mod host;
mod input;
mod limits;
pub mod model;
mod record;
mod report;

// Open for the program, and for the simulations and benchmarks beside the source, and no part of
// the interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod stats;
#[doc(hidden)]
pub mod study;

pub use api::{
    CheckOutcome, CompareOutcome, CostOutcome, RenderOutcome, RunOutcome, SelftestOutcome,
};
pub use api::{EXAMPLE, Output, PartRead, PlanOutcome, Question};
pub use api::{PanelPolicy, panel_policy};
pub use api::{check, compare, cost, draft, draft_for, plan, render, run, selftest};
pub use api::{config_text, label_of, preview, sheets, stored_config};
pub use diagnostic::{Place, Problem, Problems, Result};
pub use host::{Entry, EntryKind, Files, Fill, Host, MemoryFiles, MemoryFolder, Sink, Stream};
pub use host::{Meter, Progress, Silent, Task};
pub use input::catalogue;
pub use input::config::schema;
pub use input::draft::{Draft, DraftFile, Fit, LeftOut, TriedJoin};
pub use input::preview::{Preview, PreviewColumn};
pub use jiff::civil::Date;
pub use record::{Integrity, Part, Recomputation, Recomputed, Verification, Written};
pub use record::{verify, zip_record};
pub use report::render::Format;
pub use study::compare::Rename;
pub use study::planning::{BandShares, Bound, Expectation, Expected, StudyDesign};
pub use study::planning::{Forecast, Goal, MOST_IN_CLASS, Outlook, Sizing, VariantCount};
pub use study::planning::{OutOfReach, Prospects, Remedy};
