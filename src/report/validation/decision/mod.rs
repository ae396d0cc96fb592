//! The page that is signed: what was tested, against what, and with what result.

mod behind;
mod failures;
mod room;
mod tested;

use serde_json::json;

use self::failures::ContradictedEvidence;
use self::room::Room;
use super::study::Validation;
use super::{alternatives, benchmark, classes, consensus, cost, evidence};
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
    page.write(writer, page.widest_room());
}

impl DecisionPage<'_> {
    /// The first room in which all of it fits on one page.
    fn widest_room(&self) -> Room {
        /// Past this, the laboratory's own words need a second page whatever is left out.
        const HOPELESS: f64 = 1.15;

        let mut tightest = (Room::AMPLE, 0.0);
        for room in Room::tightening() {
            let mut trial = Writer::new(self.edition.wording, self.study.report);
            self.write(&mut trial, room);
            let share = room::share_of_page(&trial.finish()[0].blocks, self.study.report);
            if share <= 1.0 {
                return room;
            }
            tightest = (room, share);
        }

        match tightest {
            (room, share) if share < HOPELESS => room,
            _ => Room::AMPLE,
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

        let findings = main_findings(wording, study, room);
        if findings.iter().any(|finding| !finding.is_empty()) {
            writer.heading("findings_heading");
            writer.list(findings);
        }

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

/// The sentences with which the later sections open, for the foremost datasets.
fn main_findings(wording: &Wording<'_>, study: Validation<'_>, room: Room) -> Vec<String> {
    type Finding = fn(&Wording<'_>, Validation<'_>, &str) -> Option<String>;
    /// Where the laboratory names no more datasets than this.
    const USUAL_DATASETS: usize = 2;

    let mut datasets = study.foremost_datasets();
    let named = datasets.iter().filter(|name| study.is_named(name)).count();
    datasets.truncate(named.max(USUAL_DATASETS).min(room.main_datasets));
    let on_first = |most: usize, finding: Finding| {
        let sentence = |dataset: &&str| finding(wording, study, dataset);
        let first = datasets.iter().take(most);
        first.filter_map(sentence).collect::<Vec<_>>()
    };

    let mut findings = policy_findings(study, room);
    findings.extend(on_first(room.main_datasets, benchmark::finding));
    if !datasets.is_empty() {
        findings.extend(benchmark::gap_finding(wording, study));
    }
    if are_bands_in_question(study) {
        let of_bands: Finding = |wording, study, dataset| {
            evidence::bands_finding(wording, study, dataset)
                .map(|it| behind::bands(study, dataset, it))
        };
        findings.push(on_first(room.main_datasets, of_bands).join(" "));
    }
    findings.extend(calibration_findings(wording, study, &datasets));
    let choices = datasets.iter().take(room.choice_datasets);
    findings.extend(choices.filter_map(|dataset| consensus::finding(study, dataset)));

    let has_rivals = study.plan.classifiers().len() > 1;
    if has_rivals {
        findings.extend(on_first(room.choice_datasets, cost::finding));
    }
    findings
}

/// Whether the policy in use holds, whose class it changes, and whether to change it. No room leaves these out.
fn policy_findings(study: Validation<'_>, room: Room) -> Vec<String> {
    let datasets = study
        .foremost_datasets()
        .into_iter()
        .take(room.main_datasets.max(1));

    let mut findings: Vec<String> = datasets
        .filter_map(|dataset| {
            Some(behind::policy(
                study,
                dataset,
                evidence::policy_finding(study, dataset)?,
            ))
        })
        .collect();
    findings.extend(classes::finding(study).map(|it| behind::classes(study, it)));
    findings.extend(behind::alternatives(
        study,
        alternatives::findings(study, room.candidates),
    ));
    findings
}

/// Beside a policy, a predictor's own bands are not what the laboratory applies.
fn are_bands_in_question(study: Validation<'_>) -> bool {
    let mut predictors = study.plan.predictors.iter();
    study.plan.policies.is_empty()
        || predictors.any(|it| study.is_in_question(&it.name) && !it.bands().is_empty())
}

/// The first few, by the order of the datasets and with the predictors in question first.
fn calibration_findings(
    wording: &Wording<'_>,
    study: Validation<'_>,
    datasets: &[&str],
) -> Vec<String> {
    const MOST_CALIBRATIONS: usize = 2;

    let mut calibrations = Vec::new();
    for dataset in datasets {
        let all = study.results.calibration.iter();
        calibrations.extend(all.filter(|calibration| calibration.dataset == *dataset));
    }
    calibrations.sort_by_key(|calibration| !study.is_in_question(&calibration.predictor));

    let first = calibrations.into_iter().take(MOST_CALIBRATIONS);
    first
        .filter_map(|calibration| {
            evidence::calibration_finding(wording, study, calibration)
                .map(|it| behind::calibration(calibration, it))
        })
        .collect()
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
