//! The table that answers "what does this score mean here?": a row for each level of evidence.

use serde_json::json;

use super::focus::Focus;
use super::frequencies::pathogenic_cell;
use super::shortfalls::{misleading_directions, weak_levels};
use crate::model::results::{BandResult, BandVerdict, BandedStratum, Evidence};
use crate::model::strength::{Code, FEWEST_IN_CLASS};
use crate::report::document::{Cell, Table, Tone};
use crate::report::fixed::{say, term};
use crate::report::format;

/// The levels of a predictor, or of one rule of a policy.
pub(super) struct LevelTable<'a> {
    /// Whose they are.
    pub focus: &'a Focus<'a>,
    /// The rule's position, for a policy.
    pub rule: Option<usize>,
}

impl LevelTable<'_> {
    /// `levels` gives each row's points and the values that earn them, under `values_title`.
    pub fn of(&self, values_title: String, levels: Vec<(i8, String)>) -> Table {
        let prevalence = self.focus.study.plan.benchmark.prevalence;
        let titles = [
            Some(values_title),
            Some(self.evidence_title().into()),
            prevalence.map(|_| term("summary_pathogenic_column").into()),
            Some(term("summary_verdict_column").into()),
        ];

        let rows = levels.into_iter().map(|(points, values)| {
            let band = self.band(points);
            let ratio = band.map(|band| band.lr.clone()).unwrap_or_default();
            let cells = [
                Some(values.into()),
                Some(evidence_cell(points)),
                prevalence.map(|prevalence| pathogenic_cell(&ratio, prevalence)),
                Some(self.verdict_cell(points, band)),
            ];
            cells.into_iter().flatten().collect()
        });
        let table = Table::default().with_words(titles.into_iter().flatten());
        table.with_rows(rows)
    }

    fn evidence_title(&self) -> &'static str {
        let focus = self.focus;
        let is_published = focus.study.plan.has_published_levels(focus.classifier);
        term(match (focus.policy(), focus.other_policy_in_use()) {
            (Some(_), None) => "summary_given_column",
            (None, _) if is_published => "summary_published_column",
            _ => "summary_tested_column",
        })
    }

    fn tested<'e>(&self, evidence: &'e Evidence) -> Option<&'e BandedStratum> {
        match self.rule {
            Some(position) => evidence.rules.get(position)?.levels.as_ref(),
            None => evidence.strata.first(),
        }
    }

    fn band(&self, points: i8) -> Option<&BandResult> {
        let tested = self.tested(self.focus.evidence()?)?;
        tested.bands.iter().find(|band| band.points == points)
    }

    fn verdict_cell(&self, points: i8, band: Option<&BandResult>) -> Cell {
        let variants = band.map_or(0, |band| band.counts.total());
        let verdict = band.and_then(|band| band.verdict);
        let tested = self.focus.evidence().and_then(|it| self.tested(it));
        let is_small = tested.is_none_or(|it| it.scored.fewest() < FEWEST_IN_CLASS);

        let (block, tone) = match verdict {
            _ if points == 0 => ("summary_nothing_claimed", Tone::Plain),
            _ if self.focus.is_tuned() => ("summary_not_judged", Tone::Plain),
            _ if variants == 0 => ("summary_not_tested", Tone::Doubtful),
            Some(BandVerdict::Contradicted) => ("summary_band_contradicted", Tone::Bad),
            Some(BandVerdict::Confirmed) => ("summary_band_confirmed", Tone::Good),
            _ if is_small => ("summary_band_too_few", Tone::Doubtful),
            _ => ("summary_band_inconclusive", Tone::Doubtful),
        };

        let is_doubted = tone != Tone::Bad && self.falls_short_elsewhere(points, verdict);
        let context = json!({"variants": variants, "doubted": is_doubted});
        Cell::from(term(block))
            .tone(if is_doubted { Tone::Doubtful } else { tone })
            .detail(say("summary_band_basis", context))
    }

    /// Whether the summary's caution bears on a level whose own `verdict` does not show it.
    fn falls_short_elsewhere(&self, points: i8, verdict: Option<BandVerdict>) -> bool {
        let Some(code) = Code::of(points) else {
            return false;
        };
        let falls_short = |part: &BandedStratum| {
            weak_levels(part).contains(&points)
                || misleading_directions(part).contains(&code.supports().label())
        };

        // What fails over all of a policy's rules may be the fault of another.
        self.focus.all_evidence().any(|evidence| {
            let is_cleared = evidence.rules.len() > 1 && verdict == Some(BandVerdict::Confirmed);
            self.tested(evidence).is_some_and(falls_short)
                || (!is_cleared && evidence.strata.iter().any(falls_short))
        })
    }
}

fn evidence_cell(points: i8) -> Cell {
    match Code::of(points) {
        None => term("summary_level_none").into(),
        Some(code) => Cell::from(format::capitalised(format::strength(points)))
            .detail(say("summary_level_side", json!({"code": code}))),
    }
}
