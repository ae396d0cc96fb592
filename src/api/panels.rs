//! The expert panels' rules, as a policy to check and adopt.

use crate::diagnostic::{Problem, Problems, Result};
use crate::input::catalogue::panels::{self, GeneRequest};

/// What [`panel_policy`] found.
#[derive(Clone, Debug)]
pub struct PanelPolicy {
    /// TOML to add to a config. It is all comments if no gene has a rule.
    pub text: String,
    /// Which of the genes the policy does not cover.
    pub warnings: Vec<String>,
}

/// Writes the PP3 and BP4 rules of ClinGen's expert panels for missense variants as one
/// `[[policy]]`, as `predval policy` does. They are a model-made transcription.
///
/// Each of `genes` is a symbol in any case, or several with commas between them. With none, the
/// text lists the genes that are known.
///
/// # Errors
///
/// If no specification is known for any of the genes.
///
/// # Example
///
/// ```
/// let policy = predval::panel_policy(&["myh7"])?;
/// assert!(policy.text.contains(r#"{ points = 1, all = { REVEL = ">= 0.7" } }"#));
/// # Ok::<(), predval::Problems>(())
/// ```
pub fn panel_policy(genes: &[impl AsRef<str>]) -> Result<PanelPolicy> {
    let request = GeneRequest::of(genes);
    if !request.has_known_gene() {
        let mut problems = Problems::default();
        for problem in request.problems() {
            problems.push(problem);
        }
        problems.stop()?;

        return Ok(PanelPolicy {
            text: panels::known_genes(),
            warnings: Vec::new(),
        });
    }

    let mut warnings: Vec<String> = request.problems().map(as_warning).collect();
    let without_rule = request.without_rule().join(", ");
    if !without_rule.is_empty() {
        warnings.push(format!(
            "There is no rule for {without_rule}. A comment in the output says why."
        ));
    }
    Ok(PanelPolicy {
        text: panels::policy(&request),
        warnings,
    })
}

fn as_warning(problem: Problem) -> String {
    let fix = problem.fix().unwrap_or_default();
    format!("{}: {fix}.", problem.message())
}
