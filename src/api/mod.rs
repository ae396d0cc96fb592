//! The library's calls: the order of steps for each, and what it gives back.

mod check;
mod compare;
mod cost;
mod draft;
mod example;
mod inputs;
mod load;
mod panels;
mod plan;
mod preview;
mod render;
mod run;
mod selftest;

use jiff::civil::Date;

pub use check::{CheckOutcome, PartRead, check};
pub use compare::{CompareOutcome, compare};
pub use cost::{CostOutcome, cost};
pub use draft::{draft, draft_for};
pub use example::EXAMPLE;
pub use panels::{PanelPolicy, panel_policy};
pub use plan::{PlanOutcome, Question, plan};
pub use preview::{config_text, label_of, preview, sheets, stored_config};
pub use render::{RenderOutcome, render};
pub use run::{RunOutcome, run};
pub use selftest::{SelftestOutcome, selftest};

use crate::host::Sink;
use crate::report::render::Format;

/// Where and how a call writes its folder.
#[derive(Clone, Copy)]
pub struct Output<'a> {
    /// Takes the folder's files.
    pub sink: &'a dyn Sink,
    /// The formats of the documents.
    pub formats: &'a [Format],
    /// The date that the folder bears, unless its config states one.
    pub today: Date,
}
