//! Puts a dash where a table's figure cannot be computed, and a note under it on why any is missing.

use serde_json::json;

use super::document::{Cell, Table};
use super::fixed::{say, term};
use super::format::DASH;
use super::rich::{TextMark, has_marks, marked, plain, runs};

/// The notes of one table, each once, in the order that they are first needed.
#[derive(Default)]
struct Footnotes(Vec<String>);

impl Footnotes {
    /// The sign of the note that `block` makes of a reason.
    fn sign_for(&mut self, block: &str, reason: &str) -> String {
        self.sign_of(say(block, json!({"reason": reason})))
    }

    fn sign_of(&mut self, note: String) -> String {
        let known = self.0.iter().position(|known| *known == note);
        sign(known.unwrap_or_else(|| {
            self.0.push(note);
            self.0.len() - 1
        }))
    }

    fn into_text(self) -> String {
        let signed = |(position, note)| format!("{}{note}", sign(position));
        let notes: Vec<String> = self.0.into_iter().enumerate().map(signed).collect();
        notes.join(" ")
    }
}

/// a to z, and then aa.
fn sign(position: usize) -> String {
    let letter = char::from(b'a' + (position % 26) as u8);
    marked(
        &TextMark::Sign(letter.to_string().repeat(1 + position / 26)),
        "",
    )
}

/// Marks each cell that lacks its value or its interval, and gives the notes. They may be empty.
pub fn explain(table: &mut Table) -> String {
    let mut footnotes = Footnotes::default();
    for row in &mut table.rows {
        // Why one figure does not apply says nothing of the others in its row.
        let reasons: Vec<Option<String>> = (row.iter_mut())
            .map(|cell| (cell.text != DASH).then(|| take_reason(cell))?)
            .collect();

        for (position, (cell, column)) in row.iter_mut().zip(&table.columns).enumerate() {
            if column.numeric && cell.text == term("undefined") {
                let sign = footnotes.sign_for("dash_no_value", nearest(&reasons, position));
                cell.text = format!("{DASH}{sign}");
            } else if let Some(reason) = &reasons[position] {
                let sign = footnotes.sign_for("dash_no_interval", reason);
                cell.detail = format!("{}{sign}", term("no_interval"));
            } else if let Some(note) = take_reason(cell) {
                cell.text = format!("{DASH}{}", footnotes.sign_of(note));
            }
        }
    }
    footnotes.into_text()
}

fn take_reason(cell: &mut Cell) -> Option<String> {
    if !has_marks(&cell.detail) {
        return None;
    }

    let reason = runs(&cell.detail)
        .into_iter()
        .find_map(|run| match run.mark {
            Some(TextMark::Reason(reason)) => Some(reason),
            _ => None,
        })?;
    cell.detail = plain(&cell.detail);
    Some(reason)
}

/// A bare number, such as a p-value, stores no reason: it lacks what the estimate beside it does.
fn nearest(reasons: &[Option<String>], position: usize) -> &str {
    let (before, from_here) = reasons.split_at(position);
    let mut known = from_here.iter().chain(before.iter().rev()).flatten();
    known.next().map_or(term("dash_any_reason"), String::as_str)
}
