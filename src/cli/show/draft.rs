//! What `predval init` prints: what it found, and what is left to do.

use std::path::Path;

use crate::Draft;
use crate::cli::console;
use crate::digest::{self, cells};
use crate::input::config::FILL_IN;

/// What was found, what a check says of it, and the next step.
pub fn draft(draft: &Draft, config: &Path) {
    console::print(format!("Drafted {}", config.display()));
    console::show(&digest::draft(draft));
    if !draft.panel_genes.is_empty() {
        console::print(format!(
            "\nClinGen's expert panels have rules for some of your genes. To see them, run:\n  \
             predval policy {}",
            draft.panel_genes.join(" ")
        ));
    }

    console::warn(&draft.warnings);
    if !draft.problems.is_empty() {
        console::print("\nThe draft does not pass its check yet:");
        console::print(&draft.problems);
    }
    blanks(draft);
    console::print(format!(
        "\n{}, then run: predval check {}",
        to_do(draft),
        config.display()
    ));
}

fn blanks(draft: &Draft) {
    if draft.lines_to_fill_in() > 0 {
        console::print("\nTo fill in");
        let blanks = draft.blanks();
        console::table(blanks.map(|(number, line)| cells![format!("line {number}:"), line]));
    }
}

fn to_do(draft: &Draft) -> String {
    match draft.lines_to_fill_in() {
        0 if draft.problems.is_empty() => "Read its choices".into(),
        0 => "Mend that".into(),
        1 => format!("Complete the line marked \"{FILL_IN}\""),
        lines => format!("Complete the {lines} lines marked \"{FILL_IN}\""),
    }
}
