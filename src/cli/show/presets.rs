//! What `predval predictors` prints.

use crate::catalogue::{BandSet, Preset, RuleText};
use crate::cli::console;
use crate::digest::cells;

/// Each preset, with its rules and evidence bands.
pub fn presets(presets: &[Preset]) {
    for preset in presets {
        let mut rows = vec![
            cells!["values", values(preset)],
            cells!["usual rule", usual_rule(preset)],
        ];
        if !preset.columns.is_empty() {
            rows.push(cells!["columns", preset.columns.join(", ")]);
        }
        for (position, set) in preset.band_sets().iter().enumerate() {
            let title = if position == 0 { "bands" } else { "or" };
            rows.push(cells![title, bands(set)]);
            rows.push(cells![
                "",
                format!("{} (band_set = \"{}\")", set.source, set.key)
            ]);
        }
        if preset.features.copies_clinvar {
            rows.push(cells!["caution", "it copies ClinVar's pathogenic classes"]);
        }

        console::print(format!("{} ({})", preset.key, preset.name));
        console::table(rows);
        console::print("");
    }
}

fn bands(set: &BandSet<'_>) -> String {
    let bands: Vec<String> = set
        .bands
        .iter()
        .map(|band| format!("{:+}: {}", band.points, band.rule))
        .collect();
    bands.join("; ")
}

fn values(preset: &Preset) -> String {
    let Some(end) = preset.damaging else {
        return "categories".into();
    };
    let range = preset
        .range
        .map(|range| format!(", from {} to {}", range.low, range.high));
    format!(
        "{} scores are damaging{}",
        end.name(),
        range.unwrap_or_default()
    )
}

fn usual_rule(preset: &Preset) -> String {
    let (Some(pathogenic), Some(source)) = (&preset.pathogenic, &preset.rule_source) else {
        return "none".into();
    };
    let benign = preset
        .benign
        .as_ref()
        .map(|benign| format!("; benign {}", side(benign)));
    format!(
        "pathogenic {}{} ({source})",
        side(pathogenic),
        benign.unwrap_or_default()
    )
}

fn side(rule: &RuleText) -> String {
    match rule {
        RuleText::Cutoff(cutoff) => cutoff.clone(),
        RuleText::Categories(words) => words.join(", "),
    }
}
