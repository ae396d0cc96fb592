//! The page that is signed: what changed, whether it is acceptable, and who decided.

use serde_json::json;

use super::look_back::LookBack;
use super::page_room::PageRoom;
use super::review::{Compared, Review, ReviewedRun};
use super::{class_words, classes, differences, findings, overview, reasons, verdicts};
use crate::model::metric::Metric;
use crate::model::results::{Comparison, Difference, Verdict};
use crate::model::settings::Margins;
use crate::report::Wording;
use crate::report::control::{self, Edition};
use crate::report::criteria::{self, Judged};
use crate::report::document::{Block, Cell, Role, Table, Tone, row};
use crate::report::fixed::{self, term};
use crate::report::format::{self, stated};
use crate::report::links;
use crate::report::section::Section;
use crate::report::validation::share_of_page;
use crate::report::writer::{Shows, Writer};

const MOST_LEVELS: usize = 2;
const FINGERPRINT_DIGITS: usize = 12;

/// The metrics whose change is shown even where no margin binds it.
const HEADLINES: [Metric; 3] = [Metric::Sensitivity, Metric::Specificity, Metric::Auc];

/// Adds the section.
pub(super) fn write(
    writer: &mut Writer<'_>,
    review: Review<'_>,
    look_back: &LookBack<'_>,
    edition: Edition<'_>,
) {
    let report = &review.newest().report;
    let room = PageRoom::widest(|room| {
        let mut trial = Writer::new(edition.wording, report);
        write_in(&mut trial, review, look_back, edition, room);
        share_of_page(&trial.finish()[0].blocks, report)
    });
    write_in(writer, review, look_back, edition, room);
}

fn write_in(
    writer: &mut Writer<'_>,
    review: Review<'_>,
    look_back: &LookBack<'_>,
    edition: Edition<'_>,
    room: PageRoom,
) {
    writer.section(Section::ReviewDecision);
    edition.mark_if_rerendered(writer);
    runs(writer, review);
    let class_review = review.comparison().classes.as_ref();
    if let Some(class_review) = class_review.filter(|it| classes::is_prominent(it)) {
        classes::headline(writer, review, class_review, room.variants);
    }
    outcome(writer, review.comparison());
    gaps(writer, review.comparison());
    changed_requirements(writer, review.comparison(), room.requirements);

    writer.heading("findings_heading");
    main_findings(writer, review, look_back, room.findings);
    foremost_verdicts(writer, review, room.rows);

    writer.heading("change_decision_heading");
    decision(writer, review);
    control::signatures(writer, &review.newest().report);
    writer.paragraph(Role::Note, writer.wording.plain("evidence_only"));
}

fn runs(writer: &mut Writer<'_>, review: Review<'_>) {
    let identities = review.last_two().map(identity);
    let what_differs = overview::in_brief(writer.wording, review);
    writer.facts([
        (term("review_fact_baseline"), identities.old),
        (term("review_fact_new_run"), identities.new),
        (term("review_fact_differences"), what_differs),
    ]);
}

fn identity(run: ReviewedRun<'_>) -> String {
    let report = &run.settings.report;
    let context = json!({
        "id": report.id,
        "revision": stated(&report.revision),
        "date": run.origin.provenance.date,
        "fingerprint": &run.fingerprint[..FINGERPRINT_DIGITS],
    });
    fixed::say("review_run_identity", context)
}

fn criterion_verdicts(comparison: &Comparison) -> Vec<Verdict> {
    let criteria = comparison.criteria.iter();
    criteria.map(|criterion| criterion.new.verdict).collect()
}

fn outcome(writer: &mut Writer<'_>, comparison: &Comparison) {
    let on_margins: Vec<Verdict> = comparison.margin_verdicts().collect();
    let on_criteria = criterion_verdicts(comparison);
    let unjudged = reasons::unjudged(comparison);
    let as_verdict = Vec::from_iter(unjudged.as_ref().map(|_| Verdict::Inconclusive));
    let tone = criteria::worst_tone(&[on_margins.as_slice(), &on_criteria, &as_verdict].concat());

    // Margins may be set, and yet bind nothing that was compared.
    let is_idle = on_margins.is_empty() && comparison.margins != Margins::default();
    let (of_margins, basis) = if is_idle {
        (term("review_no_margin_checked").into(), String::new())
    } else {
        let outcome = criteria::outcome(Judged::Margins, &on_margins);
        (outcome, basis(writer.wording, comparison, &on_margins))
    };

    let title = class_words::joined([
        unjudged.unwrap_or_default(),
        of_margins,
        criteria::outcome(Judged::Criteria, &on_criteria),
    ]);
    let text = class_words::joined([basis, reasons::unbound(comparison)]);
    writer.callout(tone, &title, text);
}

fn basis(wording: &Wording<'_>, comparison: &Comparison, on_margins: &[Verdict]) -> String {
    let is_unchanged = |verdict: &&Verdict| **verdict == Verdict::Unchanged;
    let context = json!({
        "margins": on_margins.len(),
        "unchanged": on_margins.iter().filter(is_unchanged).count(),
        "incomplete": !comparison.gaps.is_empty(),
        "undecided": comparison.differences().filter(|(.., each)| each.is_undecided()).count(),
    });
    wording.say("reevaluation_basis", context)
}

fn gaps(writer: &mut Writer<'_>, comparison: &Comparison) {
    if let Some(text) = reasons::gaps(comparison) {
        writer.callout(Tone::Doubtful, term("review_incomplete_title"), text);
    }
}

/// Whoever signs must see that the update was held to other requirements than the baseline.
fn changed_requirements(writer: &mut Writer<'_>, comparison: &Comparison, most: usize) {
    let changes: Vec<String> = comparison
        .setting_changes
        .iter()
        .filter(|change| change.is_of_requirement())
        .map(differences::described)
        .collect();

    if !changes.is_empty() {
        let text = format!("{}.", format::listed(&changes, most));
        writer.callout(Tone::Doubtful, term("review_requirements_differ"), text);
    }
}

fn main_findings(
    writer: &mut Writer<'_>,
    review: Review<'_>,
    look_back: &LookBack<'_>,
    most: usize,
) {
    let wording = writer.wording;
    let mut items = reasons::failed_levels(review.comparison(), |_| true);
    items.truncate(MOST_LEVELS);

    if most > 0 {
        let room_taken = items.len() + usize::from(review.is_incomplete());
        let left = most.saturating_sub(room_taken).max(1);
        items.extend(findings::on_performance(wording, review, left));
    }
    items.push(look_back.finding(wording));

    let class_review = review.comparison().classes.as_ref();
    let lesser = class_review.filter(|it| !classes::is_prominent(it));
    items.extend(lesser.map(class_words::in_full));
    items.extend(overview::one_sided(wording, review));
    writer.list(items);
}

/// The margins and the criteria, each cut to the rows that a reader must see first.
fn foremost_verdicts(writer: &mut Writer<'_>, review: Review<'_>, most: usize) {
    let comparison = review.comparison();
    let changes = notable_changes(review);

    for table in [
        changes_table(&changes, most),
        criteria_table(comparison, most),
    ] {
        if !table.rows.is_empty() {
            writer.push(Block::Table(table));
        }
    }
    if changes.len() > most || comparison.criteria.len() > most {
        writer.note("reevaluation_cut", json!({"shown": most}));
    }
}

/// The metrics that were judged, the levels that failed, and the headlines of each classifier that
/// changed.
fn notable_changes(review: Review<'_>) -> Vec<(Compared<'_>, &Difference)> {
    let mut changes = Vec::new();
    for compared in review.compared() {
        for difference in &compared.results.differences {
            let is_notable = match difference.verdict {
                verdict if difference.level.is_some() => verdict == Some(Verdict::NotMet),
                Some(verdict) => verdict != Verdict::Unchanged,
                None => compared.results.has_changed() && HEADLINES.contains(&difference.metric),
            };
            if is_notable {
                changes.push((compared, difference));
            }
        }
    }
    changes
}

fn changes_table(changes: &[(Compared<'_>, &Difference)], most: usize) -> Table {
    // A change that no margin binds is as pressing as one that meets its margin.
    let verdicts: Vec<Verdict> = changes
        .iter()
        .map(|(_, difference)| difference.verdict.unwrap_or(Verdict::Met))
        .collect();

    let rows = criteria::foremost(&verdicts, most)
        .into_iter()
        .map(|position| changes[position])
        .map(|(compared, difference)| change_row(compared, difference));
    Table::titled("review_changes_columns").with_rows(rows)
}

fn change_row(compared: Compared<'_>, difference: &Difference) -> Vec<Cell> {
    let metric = reasons::measure(difference);
    let subject = format!("{}: {metric}", compared.classifier);

    let mut cells = row![subject, compared.dataset];
    cells.extend(verdicts::change_cells(difference));
    cells.extend(verdicts::margin_cells(difference));

    let row = Shows::Margins.row(&[&compared.label(), &format::capitalised(&metric)]);
    let verdict = cells.pop().map(|verdict| links::behind(verdict, vec![row]));
    cells.extend(verdict);
    cells
}

fn criteria_table(comparison: &Comparison, most: usize) -> Table {
    let positions = criteria::foremost(&criterion_verdicts(comparison), most).into_iter();
    verdicts::criteria_table(positions.map(|position| &comparison.criteria[position]))
}

fn decision(writer: &mut Writer<'_>, review: Review<'_>) {
    let report = &review.newest().report;

    let mut facts = vec![(
        term("review_fact_decision"),
        stated(&report.change_decision),
    )];
    if !review.comparison().passes() {
        facts.push((term("fact_action"), stated(&report.action)));
    }
    facts.push((term("fact_review_due"), stated(&report.review_date)));
    writer.facts(facts);
}
