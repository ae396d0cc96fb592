//! A policy as a config has it. The text may be copied from a PDF, so no string needs a rare glyph.

use super::{Condition, Entry, Grant, Policy, PolicyRule, ValueTest};
use crate::model::rule::Cutoff;

impl Policy {
    /// The `[[policy]]` that loads as this policy.
    pub fn to_toml(&self) -> String {
        self.to_commented_toml(&[])
    }

    /// The same, with each of `comments` above the rule at its position. Each is whole lines.
    pub fn to_commented_toml(&self, comments: &[String]) -> String {
        let mut text = format!("[[policy]]\nname = {}\n", string(&self.name));
        if !self.tuned_on.is_empty() {
            text += &format!("tuned_on = {}\n", list(&self.tuned_on));
        }

        for (position, rule) in self.rules.iter().enumerate() {
            let comment = comments.get(position).map_or("", String::as_str);
            text += &format!("\n{comment}{}", rule_table(rule));
        }
        text
    }
}

fn rule_table(rule: &PolicyRule) -> String {
    let mut lines = vec!["[[policy.rule]]".to_owned()];
    if !rule.genes.is_empty() {
        lines.push(format!("genes = {}", list(&rule.genes)));
    }
    if !rule.residues.is_empty() {
        lines.push(format!("residues = {}", list(&rule.residues)));
    }
    if let Some(source) = &rule.source {
        lines.push(format!("source = {}", string(source)));
    }

    match &rule.grant {
        Grant::Bands(predictor) => lines.push(format!("bands = {}", string(predictor))),
        Grant::Evidence(entries) if entries.is_empty() => lines.push("evidence = []".into()),
        Grant::Evidence(entries) => {
            lines.push("evidence = [".into());
            lines.extend(entries.iter().map(entry_line));
            lines.push("]".into());
        }
    }
    lines.extend(rule.strongest.map(|most| format!("strongest = {most}")));
    lines.join("\n") + "\n"
}

fn entry_line(entry: &Entry) -> String {
    let mut settings = vec![format!("points = {}", entry.points)];
    if !entry.all.is_empty() {
        settings.push(format!("all = {}", conditions(&entry.all)));
    }
    if entry.at_least != 1 {
        settings.push(format!("at_least = {}", entry.at_least));
    }
    if !entry.any.is_empty() {
        settings.push(format!("any = {}", conditions(&entry.any)));
    }
    format!("  {{ {} }},", settings.join(", "))
}

fn conditions(conditions: &[Condition]) -> String {
    let setting = |condition: &Condition| {
        let test = match &condition.test {
            ValueTest::Score(cutoff) => string(&comparison(*cutoff)),
            ValueTest::Categories(words) => list(words),
        };
        format!("{} = {test}", key(&condition.predictor))
    };

    let settings: Vec<String> = conditions.iter().map(setting).collect();
    format!("{{ {} }}", settings.join(", "))
}

/// With every digit of the limit, since rounding would move it.
fn comparison(cutoff: Cutoff) -> String {
    const MOST_CHARACTERS: usize = 26;

    match cutoff.to_string() {
        plain if plain.len() <= MOST_CHARACTERS => plain,
        _ => format!("{} {:e}", cutoff.sign(), cutoff.limit),
    }
}

fn key(name: &str) -> String {
    let is_bare = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-');
    if !name.is_empty() && name.chars().all(is_bare) {
        name.into()
    } else {
        string(name)
    }
}

fn list(items: &[impl ToString]) -> String {
    let items: Vec<String> = items.iter().map(|item| string(&item.to_string())).collect();
    format!("[{}]", items.join(", "))
}

fn string(text: &str) -> String {
    let mut written = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => written.extend(['\\', letter]),
            // A PDF reader copies a run of spaces as one.
            ' ' if written.ends_with(' ') => written += "\\u0020",
            ' '..='~' | 'À'..='ž' => written.push(letter),
            '\u{10000}'.. => written += &format!("\\U{:08X}", u32::from(letter)),
            _ => written += &format!("\\u{:04X}", u32::from(letter)),
        }
    }
    written + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_reads_back_as_a_key_and_as_a_string() {
        for name in [
            "REVEL",
            "v1.2",
            "our \"best\" \\ tool",
            "two  spaces\tand\na line",
            "Müller’s 基因 😀\u{7f}",
        ] {
            let line = format!("{} = {}", key(name), string(name));
            let table: toml::Table = line.parse().unwrap();
            assert_eq!(table[name].as_str(), Some(name));
            assert!(!line.contains("  ") && line.chars().all(|letter| letter <= 'ž'));
        }
    }

    #[test]
    fn a_limit_reads_back_exactly() {
        for limit in [0.1 + 0.2, 0.123_456_789, -7.5, 1e-300, 2.5e40, 0.0] {
            let cutoff = Cutoff {
                limit,
                ..">= 0".parse().unwrap()
            };
            assert_eq!(comparison(cutoff).parse(), Ok(cutoff));
            assert!(comparison(cutoff).len() < 30);
        }
    }
}
