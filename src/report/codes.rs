//! The stored codes, in a reader's words. `templates/fixed/codes.txt` has the words.

use serde_json::json;

use super::fixed;
use crate::model::acmg::AcmgClass;
use crate::model::dataset::Reason;
use crate::model::provenance::InputRole;
use crate::model::results::{Answer, TrivialPolicy, Undefined};
use crate::model::spelling::name_of;

/// Why rows left the flow.
pub fn reason(reason: &Reason) -> String {
    fixed::say("flow_reason", json!({"reason": reason}))
}

/// One of the five classes, within a sentence.
pub fn class(class: AcmgClass) -> &'static str {
    fixed::term(&format!("acmg_{}", class.name()))
}

/// Why a value or its interval cannot be computed.
pub fn undefined(why: Undefined) -> &'static str {
    fixed::term(&format!("undefined_{}", name_of(why)))
}

/// A way of calling variants that needs no predictor.
pub fn trivial_policy(policy: TrivialPolicy) -> &'static str {
    fixed::term(&format!("trivial_{}", name_of(policy)))
}

/// What a file was read for.
pub fn input_role(role: &InputRole) -> String {
    fixed::say("input_role", json!({"input": role}))
}

/// A stratum's name, which is stored as `Source=DDD`.
pub fn stratum(name: &str) -> String {
    name.replacen('=', ": ", 1)
}

/// A setting that differs between two runs, which is stored by its key.
pub fn setting(key: &str) -> String {
    fixed::say("setting_name", json!({"key": key}))
}

/// The answer to "Should we change?", in a few words.
pub fn answer_word(answer: Answer) -> String {
    fixed::say("answer_word", json!({"answer": answer}))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_has_words() {
        let mut words: Vec<&str> = Undefined::ALL.map(undefined).into();
        words.extend(TrivialPolicy::ALL.map(trivial_policy));
        words.extend(AcmgClass::ALL.map(class));

        assert!(words.iter().all(|words| !words.is_empty()));
    }
}
