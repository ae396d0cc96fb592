//! Applies one of a dataset's filters.

mod cell_test;
mod dates;
mod numbers;
mod outcome;
mod stars;
mod unmatched;
mod words;

use super::link::LinkStanding;
use super::pool::Pool;
use super::sheet::Sheet;
use super::slot::{SheetId, Slot};
use crate::diagnostic::{Problem, Problems, Result, quote};
use crate::host::Host;
use crate::input::recipe::{Condition, Filter};
use crate::model::dataset::{IdleWords, Reason};
use crate::model::settings::Action;
use cell_test::CellTest;
use unmatched::Unmatched;
pub use words::WordTest;

/// More faulty cells than this for one filter are counted, not listed.
const FAULTS_LISTED: usize = 5;

/// Removes the rows that `filter` rejects. Those with no value are a step of their own in the flow.
///
/// Gives its words that no row has, if there are any.
pub fn apply(
    host: Host<'_>,
    pool: &mut Pool,
    filter: &Filter,
    slot: Slot,
) -> Result<Option<IdleWords>> {
    let mut sieve = Sieve::new(host, pool, filter, slot)?;
    let unmatched = Unmatched::find(pool, slot, |row| meets(filter, pool, row));
    if sieve.if_unmatched.is_none() {
        sieve.problems.keep(unmatched.refuse(pool, filter));
    }

    let reason = |no_value_in, unmatched| Reason::Filter {
        grounds: filter.grounds.clone(),
        no_value_in,
        unmatched,
    };
    let if_unmatched = sieve.if_unmatched.unwrap_or(Action::Keep);
    let dropped = unmatched.count().filter(|_| if_unmatched == Action::Drop);
    let rejected = pool.add_step(reason(None, None));
    let no_value = pool.add_step(reason(Some(filter.column.clone()), dropped));

    let mut undecided = Vec::new();
    for row in 0..pool.fates.len() {
        if !meets(filter, pool, row) {
            continue;
        }
        let ruling = if unmatched.holds(row) {
            RowRuling::NoValue(Some(if_unmatched))
        } else {
            sieve.judge(pool, row)
        };
        match ruling {
            RowRuling::Passes => sieve.drop_rejected_links(pool, row),
            RowRuling::Rejected => pool.fates[row] = Some(rejected),
            RowRuling::NoValue(Some(Action::Keep)) => {}
            RowRuling::NoValue(Some(Action::Drop)) => pool.fates[row] = Some(no_value),
            RowRuling::NoValue(None) => undecided.push(row),
        }
    }

    if !pool.fates.contains(&Some(no_value)) {
        pool.steps.pop();
    }
    if let Some(&first) = undecided.first() {
        let problem = no_choice_for_missing(filter, undecided.len());
        sieve.problems.push(problem.at(pool.own.row_place(first)));
    }

    let idle_words = sieve.idle_words(pool);
    sieve.problems.stop()?;
    Ok(idle_words)
}

/// Whether a row is live, and of the file and the class that the filter is limited to.
fn meets(filter: &Filter, pool: &Pool, row: usize) -> bool {
    let label = pool.assertions[row].label();
    pool.is_live(row)
        && filter.file.is_none_or(|file| file == pool.own.file_of(row))
        && filter.class.is_none_or(|class| class == label)
}

fn no_choice_for_missing(filter: &Filter, rows: usize) -> Problem {
    const FIX: &str = "add missing = \"keep\" or missing = \"drop\" to the filter";
    const OF_NUMBERS: &str = "; a variant with no frequency is usually a rare one, so the choice \
                              shapes the cohort";

    let message = format!(
        "the filter on {} meets {rows} rows with no value, of which this is the first",
        quote(&filter.column)
    );
    let why = match filter.test {
        Condition::Rules(_) => OF_NUMBERS,
        _ => "",
    };
    Problem::new(message).hint(format!("{FIX}{why}"))
}

/// What a filter says of one of the dataset's own rows.
enum RowRuling {
    /// At least one of the cells that speak for the row keeps it.
    Passes,
    Rejected,
    /// No cell has a value. With what the filter does then, if it says.
    NoValue(Option<Action>),
}

/// A filter at work.
struct Sieve<'a> {
    filter: &'a Filter,
    slot: Slot,
    test: CellTest<'a>,
    /// What happens for a cell with no value.
    if_missing: Option<Action>,
    /// What happens for a variant that the column's joined file lacks.
    if_unmatched: Option<Action>,
    /// What each cell that speaks for the last row judged would do with it. `None` is no value.
    actions: Vec<Option<Action>>,
    problems: Problems,
}

impl<'a> Sieve<'a> {
    fn new(host: Host<'_>, pool: &Pool, filter: &'a Filter, slot: Slot) -> Result<Self> {
        let test = CellTest::new(host, &filter.test, pool.sheet(slot), slot)?;

        // An empty cell matches no word and has no star, so only a rule leaves its fate open.
        let if_missing = match test {
            CellTest::Numbers(_) | CellTest::Dates(_) => filter.missing,
            CellTest::Words(_) | CellTest::Stars(_) => {
                filter.missing.or(Some(opposite(filter.action)))
            }
        };

        // Score files leave out what they cannot score, so a missing row shows no consequence.
        let is_on_consequence =
            matches!(&test, CellTest::Words(words) if words.are_consequences(&filter.column));
        let by_default = is_on_consequence.then_some(Action::Keep).or(filter.missing);

        Ok(Self {
            filter,
            slot,
            test,
            if_missing,
            if_unmatched: filter.unmatched.or(by_default),
            actions: Vec::new(),
            problems: Problems::default(),
        })
    }

    fn judge(&mut self, pool: &Pool, row: usize) -> RowRuling {
        self.actions.clear();
        for source in pool.sources(row, self.slot) {
            let action = self.action_for(pool.sheet(self.slot), source);
            self.actions.push(action);
        }

        let keeps = |action: &Option<Action>| action.or(self.if_missing) == Some(Action::Keep);
        if self.actions.is_empty() {
            RowRuling::NoValue(self.filter.unmatched.or(self.if_missing))
        } else if self.actions.iter().all(Option::is_none) {
            RowRuling::NoValue(self.if_missing)
        } else if self.actions.iter().any(keeps) {
            RowRuling::Passes
        } else {
            RowRuling::Rejected
        }
    }

    /// What one cell asks for, unless it has no value. A faulty cell is noted, and meets the test.
    fn action_for(&mut self, sheet: &Sheet, source: usize) -> Option<Action> {
        let text = sheet.cell(source, self.slot);
        match self.test.is_met(text, sheet.file_of(source)) {
            Ok(None) => None,
            Ok(Some(true)) => Some(self.filter.action),
            Ok(Some(false)) => Some(opposite(self.filter.action)),
            Err(problem) => {
                let placed = || problem.at(sheet.place(source, self.slot));
                self.problems.push_within(FAULTS_LISTED, placed);
                Some(self.filter.action)
            }
        }
    }

    /// A misspelt word shapes the cohort, and the flow cannot show it. Rows that earlier steps
    /// removed count too, as they show the spelling to be the file's.
    fn idle_words(&mut self, pool: &Pool) -> Option<IdleWords> {
        let (Condition::Words(words), CellTest::Words(test)) = (&self.filter.test, &mut self.test)
        else {
            return None;
        };
        // Known consequences are spelt rightly, and most cohorts lack some.
        if test.are_consequences(&self.filter.column) {
            return None;
        }

        let positions = test.absent_from(words, pool.sheet(self.slot).cells(self.slot));
        (!positions.is_empty()).then(|| IdleWords {
            column: self.filter.column.clone(),
            words: words.len(),
            positions,
        })
    }

    /// Stops the joined rows that failed from speaking for the row that was last judged.
    fn drop_rejected_links(&self, pool: &mut Pool, row: usize) {
        let SheetId::Joined(join) = self.slot.sheet else {
            return;
        };

        let chosen = pool.joined[join].links[row]
            .iter_mut()
            .filter(|link| link.standing == LinkStanding::Chosen);
        for (link, action) in chosen.zip(&self.actions) {
            if action.or(self.if_missing) == Some(Action::Drop) {
                link.standing = LinkStanding::Filtered;
            }
        }
    }
}

fn opposite(action: Action) -> Action {
    match action {
        Action::Keep => Action::Drop,
        Action::Drop => Action::Keep,
    }
}
