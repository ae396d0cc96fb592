//! What the commands print beside a digest. Nothing here decides anything.

mod draft;
mod plan;
mod presets;

use std::path::Path;

pub use draft::draft;
pub use plan::plan;
pub use presets::presets;

use super::console;
use crate::digest::{self, cells};
use crate::{PanelPolicy, Written};

/// The policy, and apart from it what it lacks, since the output may go straight into a config.
pub fn panel_policy(policy: &PanelPolicy) {
    console::print_bytes(policy.text.as_bytes());
    console::warn(&policy.warnings);
}

/// Where a folder went, and what is in it.
pub fn written(written: &Written, folder: &Path) {
    console::show(&digest::written(written));

    console::print(format!("\nWritten to {}", folder.display()));
    console::table(
        written
            .documents
            .iter()
            .map(|name| cells![folder.join(name).display()]),
    );
    console::print(format!("Checksum: {}", written.checksum));
}
