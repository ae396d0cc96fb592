//! Whether it helps when several tools agree.

use serde_json::json;

use super::focus::{Focus, shortened};
use super::frequencies::in_hundred;
use super::space::PageSpace;
use crate::model::Class;
use crate::model::results::{Agreement, Concordance, ConsensusVerdict};
use crate::report::format;
use crate::report::writer::Writer;

const MOST_MEMBERS: usize = 4;
const LONGEST_MEMBER_LIST: usize = 100;

/// Adds what the matched comparison found: of the consensus described, or else of every one.
pub(super) fn write(writer: &mut Writer<'_>, focus: &Focus<'_>, space: PageSpace) {
    let is_consensus = focus.consensus_named(focus.classifier).is_some();
    if !is_consensus && !space.has_agreement {
        return;
    }

    let all = focus.study.results.consensus.iter();
    let tested: Vec<&Agreement> = all
        .filter(|agreement| agreement.dataset == focus.dataset && agreement.matched.is_some())
        .filter(|agreement| !is_consensus || agreement.consensus == focus.classifier)
        .collect();
    let Some(example) = tested.first() else {
        return;
    };

    let named = |class: Class, verdict: ConsensusVerdict| -> Vec<String> {
        let found = tested
            .iter()
            .filter(|it| it.verdict(class) == Some(verdict));
        found.map(|it| shortened(&it.consensus)).collect()
    };
    let gains = Class::ALL.map(|class| named(class, ConsensusVerdict::Gain));
    let losses = Class::ALL.map(|class| named(class, ConsensusVerdict::Loss));
    let too_few = !named(Class::Pathogenic, ConsensusVerdict::TooFew).is_empty();
    let context = json!({
        "rules": tested.len(),
        "first": shortened(&example.consensus),
        "too_few": too_few,
        "gains": {"damaging": gains[0], "tolerated": gains[1]},
        "losses": {"damaging": losses[0], "tolerated": losses[1]},
        "at_most": largest_possible_gain(&tested),
    });

    writer.heading("summary_agreement_heading");
    writer.text("summary_agreement_verdict", context);
    // A laboratory's own form of the example may say that agreement adds little.
    if !too_few && gains.iter().all(Vec::is_empty) {
        show_by_example(writer, focus, example);
    }
}

/// The most wrong calls in a hundred that any rule may yet save, rounded up.
fn largest_possible_gain(tested: &[&Agreement]) -> usize {
    let matched = tested.iter().flat_map(|agreement| &agreement.matched);
    let limits = matched.flat_map(|both| both.iter().filter_map(|(_, calls)| calls.gain.upper));
    // From the three decimals that the report gives, so that its 0.050 is 5 here.
    let largest = limits.fold(0.0, f64::max);
    let in_thousand = (1000.0 * largest).round() as usize;
    in_thousand.div_ceil(10).max(usize::from(largest > 0.0))
}

fn show_by_example(writer: &mut Writer<'_>, focus: &Focus<'_>, example: &Agreement) {
    let members = focus
        .consensus_named(&example.consensus)
        .map(|consensus| format::listed(&consensus.members, MOST_MEMBERS));

    let classes = example.concordance;
    let agreed_wrongly = classes.map(|class| class.false_concordant as f64 / size(class) as f64);
    let discordant = classes.map(|class| class.discordant).total();
    let split = discordant as f64 / classes.map(size).total() as f64;

    let context = json!({
        "members": members.map(|members| format::brief(&members, LONGEST_MEMBER_LIST)),
        "split": in_hundred(split),
        "pathogenic": in_hundred(agreed_wrongly.pathogenic),
        "benign": in_hundred(agreed_wrongly.benign),
    });
    writer.text("summary_agreement", context);
}

fn size(class: Concordance) -> usize {
    class.counts().iter().sum()
}
