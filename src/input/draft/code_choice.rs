//! Drafts a dataset's `codes`.

use std::ptr;

use super::grouping::Grouping;
use super::text::{DraftText, quoted, setting};

/// Each column of codes in a dataset's files.
pub struct CodeChoice {
    /// As the config must call it. There is one only if nothing speaks against it.
    pub taken: Option<String>,
    /// The others, each with the reason.
    offered: Vec<(String, &'static str)>,
}

impl CodeChoice {
    /// Only the file of the labels is sure to have the codes behind them.
    pub fn of(grouping: &Grouping<'_>) -> Self {
        let (mut fit, mut offered) = (Vec::new(), Vec::new());
        for file in grouping.files() {
            let is_joined = !ptr::eq(file, grouping.main_file());
            let if_joined = is_joined.then_some("it is not in the file of the classifications");

            for guess in &file.codes {
                let column = grouping.column_name(file, &guess.column);
                match guess.doubt.or(if_joined) {
                    Some(doubt) => offered.push((column, doubt)),
                    None => fit.push(column),
                }
            }
        }

        if fit.len() > 1 {
            let doubt = "several columns hold codes, and one must hold all of a variant's";
            offered.splice(..0, fit.drain(..).map(|column| (column, doubt)));
        }
        let taken = fit.pop();
        Self { taken, offered }
    }

    /// Adds the line, and a comment for each column that was passed over.
    pub fn write(&self, text: &mut DraftText) {
        if let Some(column) = &self.taken {
            let comment = "ACMG codes; a label that needs its PP3 or BP4 is set aside";
            text.explained(&setting("codes", column), comment);
        }
        for (column, doubt) in &self.offered {
            let line = format!("# {}", setting("codes", column));
            text.explained(&line, &format!("not taken, as {doubt}"));
        }
    }

    /// That codes were seen and none is read, if so.
    pub fn warning(&self, dataset: &str) -> Option<String> {
        let (column, doubt) = self.offered.first().filter(|_| self.taken.is_none())?;
        Some(format!(
            "The column {} of dataset {} holds ACMG codes, but was not taken, as {doubt}. \
             Until codes is set, labels that rest on PP3 or BP4 flatter the predictors.",
            quoted(column),
            quoted(dataset)
        ))
    }
}
