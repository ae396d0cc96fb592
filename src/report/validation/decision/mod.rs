//! The page that is signed: what was tested, against what, and with what result.

mod behind;
mod failures;
mod findings;
mod room;
mod tested;

use serde_json::json;

use self::failures::ContradictedEvidence;
use self::room::Room;
pub use self::room::share_of_page;
use super::study::Validation;
use crate::model::results::Judgement;
use crate::report::control::{self, Edition};
use crate::report::criteria::{self, Judged};
use crate::report::document::{Block, Role};
use crate::report::fixed::{say, term};
use crate::report::format::stated;
use crate::report::reading::TypeCheck;
use crate::report::section::Section;
use crate::report::writer::Writer;
use crate::report::{Wording, warnings};

/// What takes less of the page in the smallest type leaves room for the contents in the usual type.
const SPARSE: f64 = 0.68;

/// The page, with what is the same however much room it has.
struct DecisionPage<'a> {
    study: Validation<'a>,
    edition: Edition<'a>,
    contradicted: ContradictedEvidence<'a>,
    warnings: Vec<String>,
}

/// Adds the page that is signed.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>, edition: Edition<'_>) {
    let warnings = warnings::all(study.plan, study.results);
    let page = DecisionPage {
        study,
        edition,
        contradicted: ContradictedEvidence::of(study),
        warnings: warnings.iter().map(|warning| warning.text()).collect(),
    };

    let (room, share) = page.widest_room();
    page.write(writer, room);
    if share < SPARSE {
        writer.mark_sparse();
    }
}

impl DecisionPage<'_> {
    /// The first room in which all of it fits on one page, and the share of the page that it takes.
    fn widest_room(&self) -> (Room, f64) {
        /// Past this, the laboratory's own words need a second page whatever is left out.
        const HOPELESS: f64 = 1.15;

        let mut tightest = (Room::AMPLE, 0.0);
        for room in Room::tightening() {
            let mut trial = Writer::new(self.edition.wording, self.study.report);
            self.write(&mut trial, room);
            let share = share_of_page(&trial.finish()[0].blocks, self.study.report);
            if share <= 1.0 {
                return (room, share);
            }
            tightest = (room, share);
        }

        match tightest {
            (room, share) if share < HOPELESS => (room, share),
            (_, share) => (Room::AMPLE, share),
        }
    }

    fn write(&self, writer: &mut Writer<'_>, room: Room) {
        let (study, wording) = (self.study, writer.wording);
        writer.section(Section::Decision);
        self.edition.mark_if_rerendered(writer);

        tested::write(writer, study, room);
        let untabled = outcome(writer, study, room);
        writer.list(failures::sentences(
            study,
            &untabled,
            &self.contradicted,
            room,
        ));

        findings::write(writer, study, room);

        writer.heading("limits_heading");
        writer.list(main_limits(wording, study, &self.warnings, room));

        writer.heading("statement_heading");
        statement(writer, study);
        control::signatures(writer, study.report);
        writer.paragraph(Role::Note, wording.plain("evidence_only"));
    }
}

/// The count of the verdicts, above the criteria that a reader must see first. Gives the others.
fn outcome<'a>(writer: &mut Writer<'_>, study: Validation<'a>, room: Room) -> Vec<&'a Judgement> {
    let verdicts = study.verdicts();
    let total = verdicts.len();
    let mut basis = say("outcome_basis", json!({"total": total}));
    if total > room.criteria {
        basis = format!("{basis} {}", term("criteria_elsewhere"));
    }
    if let Some(caveat) = criteria::unmet_across_genes(&study.results.criteria) {
        basis = format!("{basis} {caveat}");
    }
    let outcome = criteria::outcome(Judged::Criteria, &verdicts);
    writer.callout(criteria::worst_tone(&verdicts), &outcome, basis);

    let foremost = criteria::foremost(&verdicts, room.criteria);
    let judgement = |position: &usize| &study.results.criteria[*position];
    let table = criteria::table(foremost.iter().map(judgement), |_| String::new());
    if !table.rows.is_empty() {
        writer.push(Block::Table(table));
    }

    let others = (0..total).filter(|position| !foremost.contains(position));
    others.map(|position| judgement(&position)).collect()
}

/// The first few warnings, and where to read the rest.
fn main_limits(
    wording: &Wording<'_>,
    study: Validation<'_>,
    warnings: &[String],
    room: Room,
) -> Vec<String> {
    let mut limits: Vec<String> = warnings.iter().take(room.limits).cloned().collect();

    let datasets = study.measured_datasets().into_iter();
    let accounts = datasets.filter_map(|name| study.results.account(name));
    let context = json!({
        "check": accounts.map(TypeCheck::of).max(),
        "more": warnings.len() - limits.len(),
        "simulated": study.plan.simulated(),
    });
    limits.push(wording.say("limits_pointer", context));
    limits
}

/// What the laboratory concludes, in its own words.
fn statement(writer: &mut Writer<'_>, study: Validation<'_>) {
    let report = study.report;

    let mut facts = vec![(term("decision_fact_fitness"), stated(&report.fitness))];
    if !study.results.passes() {
        facts.push((term("fact_action"), stated(&report.action)));
    }
    facts.push((term("fact_review_due"), stated(&report.review_date)));
    writer.facts(facts);
}
