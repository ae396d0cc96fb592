//! What a draft found, and what it left out.

use std::collections::BTreeMap;

use super::{Digest, cells};
use crate::diagnostic::quote_all;
use crate::report::format;
use crate::{Draft, Fit, LeftOut, TriedJoin};

/// The config lists them all.
const MOST_COLUMNS_FOR_A_REASON: usize = 8;

/// The predictors, the column of codes, the joins, and the columns left out.
pub fn draft(draft: &Draft) -> Digest {
    let presets = if draft.presets.is_empty() {
        "none recognised".into()
    } else {
        draft.presets.join(", ")
    };

    let mut digest = Digest::default();
    digest.line(format!("Presets: {presets}"));
    if !draft.codes.is_empty() {
        digest.line(format!("ACMG codes: {}", quote_all(&draft.codes)));
    }
    joins(&mut digest, &draft.joins);
    left_out(&mut digest, &draft.left_out);
    digest
}

fn joins(digest: &mut Digest, joins: &[TriedJoin]) {
    let Some(first) = joins.first() else {
        return;
    };
    let has_several_datasets = joins.iter().any(|join| join.dataset != first.dataset);

    digest.heading("Joins");
    digest.table(joins.iter().map(|join| match has_several_datasets {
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

fn left_out(digest: &mut Digest, left_out: &[LeftOut]) {
    if left_out.is_empty() {
        return;
    }
    let mut by_reason: BTreeMap<(&str, &str), Vec<&str>> = BTreeMap::new();
    for entry in left_out {
        let columns = by_reason.entry((&entry.file, &entry.reason)).or_default();
        columns.push(&entry.column);
    }

    digest.heading("Columns that look like scores, and were left out");
    for ((file, reason), columns) in by_reason {
        let (named, others) = columns.split_at(columns.len().min(MOST_COLUMNS_FOR_A_REASON));
        let more = match others.len() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        digest.line(format!("  {}{more} in {file}: {reason}", named.join(", ")));
    }
}
