//! Whether combining predictors helps.

use serde_json::json;

use super::study::Validation;
use crate::model::Class;
use crate::model::metric::Metric;
use crate::model::results::{Agreement, ConsensusVerdict, FEWEST_TO_RESAMPLE, MatchedCalls};
use crate::model::settings::Topic;
use crate::report::document::{Cell, Role, Table, Tone, row};
use crate::report::figure::bars::{BarPart, BarRow, Bars};
use crate::report::figure::theme::{Colour, NAVY, RULE, RUST};
use crate::report::fixed::{say, term};
use crate::report::format;
use crate::report::section::Section;
use crate::report::writer::{Listing, Writer};

const AMBER: Colour = Colour(0xee, 0xb9, 0x5c);

/// The block that names each way in which members can fall out, with its colour. They are in the
/// order of [`Concordance::counts`](crate::model::results::Concordance::counts).
const OUTCOMES: [(&str, Colour); 4] = [
    ("consensus_true_concordant", NAVY),
    ("consensus_false_concordant", RUST),
    ("consensus_discordant", AMBER),
    ("consensus_incomplete", RULE),
];

/// Adds the section on consensus rules.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>) {
    let agreements = &study.results.consensus;
    writer.section(Section::Consensus);

    if agreements.is_empty() {
        writer.text("no_consensus", json!({}));
    } else {
        matched_results(writer, study);
        concordance_figure(writer, agreements);
        writer.look_up("look_up_concordance", |writer| {
            concordance_table(writer, agreements)
        });
        writer.look_up("look_up_strict_consensus", |writer| {
            best_member_table(writer, study);
            strict_note(writer, study);
        });
    }
    writer.commentary(Topic::Consensus);
}

fn matched_results(writer: &mut Writer<'_>, study: Validation<'_>) {
    let findings: Vec<String> = study
        .first_datasets()
        .filter_map(|dataset| finding(study, dataset))
        .collect();
    if findings.is_empty() {
        return writer.finding(&[term("consensus_unmatched").into()]);
    }

    writer.finding(&findings);
    matched_table(writer, &study.results.consensus);
    writer.note("consensus_matched_method", json!({}));
}

fn on_dataset<'a>(study: Validation<'a>, dataset: &str) -> Vec<&'a Agreement> {
    let all = study.results.consensus.iter();
    all.filter(|agreement| agreement.dataset == dataset)
        .collect()
}

/// Which rules gain on their members on a dataset, and which lose. No override can word it.
pub(super) fn finding(study: Validation<'_>, dataset: &str) -> Option<String> {
    let agreements = on_dataset(study, dataset);
    let by_verdict = |class: Class| {
        let rules = |verdict: ConsensusVerdict| -> Vec<&String> {
            let found = agreements
                .iter()
                .filter(|it| it.verdict(class) == Some(verdict));
            found.map(|agreement| &agreement.consensus).collect()
        };
        json!({
            "gain": rules(ConsensusVerdict::Gain),
            "loss": rules(ConsensusVerdict::Loss),
            "unclear": rules(ConsensusVerdict::Unclear),
        })
    };

    let context = json!({
        "dataset": dataset,
        "too_few": agreements.first()?.verdict(Class::Pathogenic)? == ConsensusVerdict::TooFew,
        "fewest": FEWEST_TO_RESAMPLE,
        "alarms": by_verdict(Class::Pathogenic),
        "misses": by_verdict(Class::Benign),
    });
    Some(say("consensus_gain_finding", context))
}

fn matched_table(writer: &mut Writer<'_>, agreements: &[Agreement]) {
    let mut rows = Vec::new();
    for agreement in agreements {
        for (class, calls) in agreement.matched.iter().flat_map(|matched| matched.iter()) {
            rows.push(row![
                &agreement.dataset,
                &agreement.consensus,
                format::call(class.right_call()),
                format::count(calls.right_calls),
                format::count(calls.wrong_calls),
                member_cell(calls),
                format::cell(&calls.gain, format::change),
                verdict_cell(calls.verdict()),
            ]);
        }
    }

    let table = Table::titled("consensus_matched_columns").with_rows(rows);
    let listing = Listing::new("consensus_matched_caption", table);
    writer.table(listing.whole_in("tables/consensus_matched.csv"));
}

fn member_cell(calls: &MatchedCalls) -> Cell {
    Cell::from(format::tied_count(calls.member_wrong_calls)).detail(&calls.member)
}

fn verdict_cell(verdict: ConsensusVerdict) -> Cell {
    Cell::from(say("consensus_verdict", json!({"verdict": verdict}))).tone(match verdict {
        ConsensusVerdict::Gain => Tone::Good,
        ConsensusVerdict::Loss => Tone::Bad,
        ConsensusVerdict::Unclear | ConsensusVerdict::TooFew => Tone::Plain,
    })
}

/// What the strict figures show, and why they settle nothing.
fn strict_note(writer: &mut Writer<'_>, study: Validation<'_>) {
    let on_strict_mcc = |dataset: &str| {
        let agreements = on_dataset(study, dataset);
        let rules: Vec<&String> = agreements.iter().map(|it| &it.consensus).collect();
        let better = agreements.iter().filter(|it| it.beats_best_member());
        let better: Vec<&String> = better.map(|it| &it.consensus).collect();

        let context = json!({"dataset": dataset, "rules": rules, "better": better});
        writer.wording.say("consensus_finding", context)
    };

    let mut sentences: Vec<String> = study.first_datasets().map(on_strict_mcc).collect();
    sentences.push(writer.wording.plain("consensus_method"));
    writer.paragraph(Role::Note, sentences.join(" ").trim().into());
}

fn concordance_figure(writer: &mut Writer<'_>, agreements: &[Agreement]) {
    let mut rows = Vec::new();
    for agreement in agreements {
        let label = format!("{}, {}", agreement.consensus, agreement.dataset);
        let classes = agreement.concordance.iter();
        let counts = classes.map(|(_, concordance)| concordance.counts().to_vec());
        rows.push(BarRow {
            label,
            counts: counts.collect(),
        });
    }

    let outcomes = OUTCOMES.map(|(name, colour)| BarPart {
        name: term(name),
        colour,
    });
    let bars = Bars {
        panels: Class::ALL.map(panel_title).to_vec(),
        parts: outcomes.to_vec(),
        rows,
    };
    let parts = bars.draw();
    writer.figure(
        "concordance",
        "concordance_figure_caption",
        json!({}),
        parts,
    );
}

fn panel_title(class: Class) -> String {
    format::heading(match class {
        Class::Pathogenic => Metric::NPathogenic,
        Class::Benign => Metric::NBenign,
    })
}

fn concordance_table(writer: &mut Writer<'_>, agreements: &[Agreement]) {
    let mut rows = Vec::new();
    for agreement in agreements {
        for (class, concordance) in agreement.concordance.iter() {
            let class = format::label(class.label());
            let mut row = row![&agreement.dataset, &agreement.consensus, class];
            row.extend(concordance.counts().map(format::count).map(Cell::from));
            rows.push(row);
        }
    }

    let table = Table::titled("consensus_concordance_columns")
        .with_numbers(OUTCOMES.map(|(name, _)| term(name)))
        .with_rows(rows);
    writer.table(Listing::new("concordance_caption", table).whole_in("tables/concordance.csv"));
}

fn best_member_table(writer: &mut Writer<'_>, study: Validation<'_>) {
    let agreements = study.results.consensus.iter();
    let rows = agreements.filter_map(|agreement| best_member_row(study, agreement));
    let table = Table::titled("consensus_best_member_columns").with_rows(rows);
    writer.table(Listing::new("best_member_caption", table).whole_in("tables/consensus.csv"));
}

fn best_member_row(study: Validation<'_>, agreement: &Agreement) -> Option<Vec<Cell>> {
    let performance = study
        .results
        .performance(&agreement.dataset, &agreement.consensus)?;
    let best_member = Cell::from(format::maybe(agreement.best_strict_mcc, format::rate))
        .detail(agreement.best_member.as_deref().unwrap_or_default());

    Some(row![
        &agreement.dataset,
        &agreement.consensus,
        format::cell(performance.get(Metric::Coverage), format::rate),
        format::cell(performance.get(Metric::Mcc), format::rate),
        format::cell(performance.get(Metric::StrictMcc), format::rate),
        best_member,
        format::cell(&agreement.strict_sensitivity_gain, format::change),
        format::cell(&agreement.strict_specificity_gain, format::change),
    ])
}
