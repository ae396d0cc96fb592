//! What each command prints. Nothing here decides anything.

mod check;
mod comparison;
mod draft;
mod goals;
mod headlines;
mod plan;
mod policies;
mod presets;
mod proof;
mod prospects;

use std::path::Path;

pub use check::check;
pub use comparison::comparison;
pub use draft::draft;
pub use headlines::{cost, run};
pub use plan::plan;
pub use presets::presets;
pub use proof::{selftest, verification};

use super::console::{self, cells};
use crate::{PanelPolicy, Written};

/// The policy, and apart from it what it lacks, since the output may go straight into a config.
pub fn panel_policy(policy: &PanelPolicy) {
    console::print_bytes(policy.text.as_bytes());
    console::warn(&policy.warnings);
}

/// Where a folder went, and what is in it.
pub fn written(written: &Written, folder: &Path) {
    console::warn(&written.warnings);
    if !written.summary_needs.is_empty() {
        console::note(format!(
            "note: the clinicians' summary was skipped, as there is more \
             than one choice. Set {} under [summary].",
            written.summary_needs.join(" and ")
        ));
    }

    console::print(format!("\nWritten to {}", folder.display()));
    console::table(
        written
            .documents
            .iter()
            .map(|name| cells![folder.join(name).display()]),
    );
    console::print(format!("Checksum: {}", written.checksum));
}
