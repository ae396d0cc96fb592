//! What `predval init` prints: what it found, what it left out, and what is left to do.

use std::collections::BTreeMap;
use std::path::Path;

use crate::cli::console::{self, cells};
use crate::diagnostic::quote_all;
use crate::input::config::FILL_IN;
use crate::report::format;
use crate::{Draft, Fit, LeftOut, TriedJoin};

/// The config lists them all.
const MOST_COLUMNS_FOR_A_REASON: usize = 8;

/// The predictors, the joins, the columns left out, what a check found, and the next step.
pub fn draft(draft: &Draft, config: &Path) {
    let presets = if draft.presets.is_empty() {
        "none recognised".into()
    } else {
        draft.presets.join(", ")
    };
    console::print(format!("Drafted {}", config.display()));
    console::print(format!("Presets: {presets}"));
    if !draft.codes.is_empty() {
        console::print(format!("ACMG codes: {}", quote_all(&draft.codes)));
    }
    joins(&draft.joins);
    left_out(&draft.left_out);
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

fn joins(joins: &[TriedJoin]) {
    let Some(first) = joins.first() else {
        return;
    };
    let has_several_datasets = joins.iter().any(|join| join.dataset != first.dataset);

    console::print("\nJoins");
    console::table(joins.iter().map(|join| match has_several_datasets {
        true => cells![join.dataset, join.file, fit(&join.fit)],
        false => cells![join.file, fit(&join.fit)],
    }));
}

fn fit(fit: &Fit) -> String {
    match fit {
        Fit::Untried => "not tried yet".into(),
        Fit::Failed(why) => format!("cannot be joined: {why}"),
        Fit::Matched { found, sought } => {
            let doubt = match fit.is_poor() {
                true => ". That is few: are both files on one genome build, and of the same genes?",
                false => "",
            };
            format!(
                "matches {} of {} variants ({}){doubt}",
                format::count(*found),
                format::count(*sought),
                format::percent(fit.share())
            )
        }
    }
}

fn left_out(left_out: &[LeftOut]) {
    if left_out.is_empty() {
        return;
    }
    let mut by_reason: BTreeMap<(&str, &str), Vec<&str>> = BTreeMap::new();
    for entry in left_out {
        let columns = by_reason.entry((&entry.file, &entry.reason)).or_default();
        columns.push(&entry.column);
    }

    console::print("\nColumns that look like scores, and were left out");
    for ((file, reason), columns) in by_reason {
        let (named, others) = columns.split_at(columns.len().min(MOST_COLUMNS_FOR_A_REASON));
        let more = match others.len() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        console::print(format!("  {}{more} in {file}: {reason}", named.join(", ")));
    }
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
