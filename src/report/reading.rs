//! What a dataset's account says of its variants' types, joins and transcripts, in a reader's
//! words. The terminal and the report say the same. `templates/fixed/reading.txt` has the words.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::fixed::{say, term};
use crate::model::dataset::{Account, JoinCount, Scope, TranscriptRule, VariantTypes};
use crate::model::spelling::name_of;

/// How far a dataset's results are known to be about missense variants. The last is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TypeCheck {
    /// The files show every analysed variant to be missense.
    Whole,
    /// They show it for some, and nothing for the rest.
    Partial,
    /// They show nothing.
    Unchecked,
    /// The config keeps every type.
    AnyType,
}

impl TypeCheck {
    /// Of one dataset.
    pub fn of(account: &Account) -> Self {
        match account.scope {
            Some(Scope {
                types: VariantTypes::Any,
                ..
            }) => Self::AnyType,
            Some(Scope { unchecked: 0, .. }) => Self::Whole,
            Some(Scope { unchecked, .. }) if unchecked < account.kept().total() => Self::Partial,
            _ => Self::Unchecked,
        }
    }
}

/// One thing that is known of how a dataset was read.
pub struct ReadingFact {
    /// What it is about.
    pub topic: String,
    /// A sentence or two.
    pub text: String,
}

/// The variants' type, each join, what chose among transcripts, and the ACMG codes.
pub fn facts(account: &Account) -> Vec<ReadingFact> {
    let mut facts = vec![ReadingFact {
        topic: term("reading_topic_type").into(),
        text: say("reading_type", type_context(account)),
    }];

    for (join, number) in account.joins.iter().zip(1_usize..) {
        facts.push(ReadingFact {
            topic: say(
                "reading_topic_join",
                json!({"number": number, "several": account.joins.len() > 1}),
            ),
            text: say("reading_join", join_context(join)),
        });
    }
    if !account.transcripts.is_empty() {
        facts.push(ReadingFact {
            topic: term("reading_topic_transcript").into(),
            text: say(
                "reading_transcripts",
                json!({"rules": counted("reading_rule", &account.transcripts)}),
            ),
        });
    }
    facts.extend(account.codes.map(|codes| ReadingFact {
        topic: term("reading_topic_codes").into(),
        text: say(
            "reading_codes",
            json!({"codes": codes, "coded": codes.coded()}),
        ),
    }));
    facts
}

/// What a block needs to say how far the variants' type was checked.
pub fn type_context(account: &Account) -> Value {
    json!({
        "dataset": account.dataset,
        "check": TypeCheck::of(account),
        "variants": account.kept().total(),
        "unchecked": account.scope.map(|scope| scope.unchecked),
    })
}

/// What a block needs to say how well a join matched.
pub fn join_context(join: &JoinCount) -> Value {
    json!({
        "matched": join.matched,
        "unmatched": join.unmatched,
        "total": join.matched.saturating_add(join.unmatched),
        "kinds": counted("reading_kind", &join.by_kind),
        "reasons": counted("reading_mismatch", &join.by_reason),
    })
}

/// What chose the transcripts, if there was a choice and the config's `transcript` made none of it.
pub fn rules_in_place_of_config(account: &Account) -> Option<String> {
    use TranscriptRule::{Canonical, Listed, Mane, ManePlusClinical, Unmarked};

    let mut rules: Vec<TranscriptRule> = account.transcripts.keys().copied().collect();
    if rules.is_empty() && account.scores.iter().any(|choices| choices.unmarked > 0) {
        rules.push(Unmarked);
    }

    let is_of_config =
        |rule: &TranscriptRule| matches!(rule, Listed | Mane | ManePlusClinical | Canonical);
    let words: Vec<&str> = rules
        .iter()
        .map(|rule| words_for("reading_rule", rule))
        .collect();
    (!rules.is_empty() && !rules.iter().any(is_of_config)).then(|| words.join(", "))
}

fn counted<Code: Serialize>(prefix: &str, counts: &BTreeMap<Code, usize>) -> Vec<Value> {
    let entry =
        |(code, count)| json!({"code": code, "words": words_for(prefix, code), "count": count});
    counts.iter().map(entry).collect()
}

fn words_for(prefix: &str, code: impl Serialize) -> &'static str {
    term(&format!("{prefix}_{}", name_of(code)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::variant::Mismatch;

    #[test]
    fn every_reason_has_words() {
        for mismatch in Mismatch::ALL {
            assert!(!words_for("reading_mismatch", mismatch).is_empty());
        }
    }
}
