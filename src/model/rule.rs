//! How a predictor's value becomes a call or evidence points.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Call;
use super::number::{SPACERS, is_grouped, unwidened};
use super::value::{Category, Value, Values};
use crate::diagnostic::{Problem, quote};

/// One end of a range of scores. A predictor's is the damaging end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// As for REVEL.
    High,
    /// As for SIFT.
    Low,
}

impl Direction {
    /// Turns a score so that higher is more damaging, and back again. Never gives −0.
    pub fn orient(self, score: f64) -> f64 {
        match self {
            Direction::High => score + 0.0,
            Direction::Low => 0.0 - score,
        }
    }

    /// The other end.
    pub fn opposite(self) -> Self {
        match self {
            Direction::High => Direction::Low,
            Direction::Low => Direction::High,
        }
    }

    /// The name in the catalogue.
    pub fn name(self) -> &'static str {
        match self {
            Direction::High => "high",
            Direction::Low => "low",
        }
    }
}

/// The lowest and the highest of some scores.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct ScoreRange {
    /// The lowest score.
    pub low: f64,
    /// The highest score.
    pub high: f64,
}

impl ScoreRange {
    /// Whether a score is in the range, ends included.
    pub fn contains(self, score: f64) -> bool {
        (self.low..=self.high).contains(&score)
    }
}

impl From<[f64; 2]> for ScoreRange {
    fn from([low, high]: [f64; 2]) -> Self {
        Self { low, high }
    }
}

impl From<ScoreRange> for [f64; 2] {
    fn from(range: ScoreRange) -> Self {
        [range.low, range.high]
    }
}

/// A test of a number against a finite limit, such as `>= 0.5`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Cutoff {
    /// The side of the limit on which the test holds.
    pub direction: Direction,
    /// Whether it holds at the limit itself.
    pub inclusive: bool,
    /// Where it turns.
    pub limit: f64,
}

impl Cutoff {
    /// Whether a number passes the test.
    pub fn holds(self, value: f64) -> bool {
        let value = self.direction.orient(value);
        let limit = self.direction.orient(self.limit);
        value > limit || (self.inclusive && value == limit)
    }

    /// The cut-off that holds for every other number.
    pub fn negated(self) -> Self {
        Self {
            direction: self.direction.opposite(),
            inclusive: !self.inclusive,
            limit: self.limit,
        }
    }

    /// Whether some number satisfies both.
    pub fn overlaps(self, other: Self) -> bool {
        if self.direction == other.direction {
            true
        } else if self.limit == other.limit {
            self.inclusive && other.inclusive
        } else {
            self.holds(other.limit)
        }
    }

    /// As a config writes it.
    pub fn sign(self) -> &'static str {
        match (self.direction, self.inclusive) {
            (Direction::High, false) => ">",
            (Direction::High, true) => ">=",
            (Direction::Low, false) => "<",
            (Direction::Low, true) => "<=",
        }
    }

    /// With the limit exactly as it is written.
    fn read(text: &str) -> Result<Self, Problem> {
        let plain = text.replace('≥', ">=").replace('≤', "<=").replace('−', "-");
        let (direction, rest) = match plain.trim().split_at_checked(1) {
            Some((">", rest)) => (Direction::High, rest),
            Some(("<", rest)) => (Direction::Low, rest),
            _ => return Err(not_a_rule(text)),
        };

        let number = rest.strip_prefix('=').unwrap_or(rest).trim();
        if could_be_thousands_or_decimal(number) {
            return Err(doubtful_comma(text, number));
        }

        Ok(Self {
            direction,
            inclusive: rest.starts_with('='),
            limit: read_limit(number).ok_or_else(|| not_a_rule(text))?,
        })
    }
}

/// "1,200" could be 1200 or 1.2.
fn could_be_thousands_or_decimal(number: &str) -> bool {
    is_grouped(number, &[',']) && number.matches([',', '.']).count() == 1
}

/// A finite number with either decimal mark, whose thousands may be set apart. Never −0.
fn read_limit(number: &str) -> Option<f64> {
    let separators: &[char] = if is_grouped(number, &[',']) {
        &[',']
    } else if is_grouped(number, &['.']) && number.contains(',') {
        &['.']
    } else if is_grouped(number, &SPACERS) {
        &SPACERS
    } else {
        &[]
    };

    let plain = number.replace(separators, "").replace(',', ".");
    let limit: f64 = plain.parse().ok()?;
    limit.is_finite().then_some(limit + 0.0)
}

fn not_a_rule(text: &str) -> Problem {
    const HINT: &str = "write one of >, >=, < or <= and a number, such as \">= 0.5\"; \
                        categories go in a list, such as [\"D\"]";
    Problem::new(format!("{} is not a rule", quote(text))).hint(HINT)
}

fn doubtful_comma(text: &str, number: &str) -> Problem {
    let message = format!(
        "the comma in {} could be a decimal mark or set thousands apart",
        quote(text)
    );
    let [whole, decimal] = ["", "."].map(|mark| quote(&number.replace(',', mark)));
    Problem::new(message).hint(format!("write {whole} or {decimal}"))
}

impl FromStr for Cutoff {
    type Err = Problem;

    /// A limit that was copied from a cell is read as that cell is.
    fn from_str(text: &str) -> Result<Self, Problem> {
        let cutoff = Self::read(text)?;
        let limit = unwidened(cutoff.limit);
        Ok(Self { limit, ..cutoff })
    }
}

impl Display for Cutoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.sign(), self.limit)
    }
}

impl TryFrom<String> for Cutoff {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::read(&text).map_err(|problem| problem.message().into())
    }
}

impl From<Cutoff> for String {
    fn from(cutoff: Cutoff) -> String {
        cutoff.to_string()
    }
}

/// How a predictor's value becomes a call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    /// For a predictor that gives numbers.
    Score {
        /// The scores that are called pathogenic.
        pathogenic: Cutoff,
        /// The scores that are called benign. `None` is all the rest.
        benign: Option<Cutoff>,
    },
    /// For a predictor that gives words.
    Categories {
        /// The words that are called pathogenic.
        pathogenic: Vec<String>,
        /// The words that give no call.
        no_call: Vec<String>,
        /// The words that are called benign.
        benign: Vec<String>,
    },
}

impl Rule {
    /// The call on a value. One of the kind that the rule does not read gets none.
    pub fn call(&self, value: Value) -> Call {
        match (self, value) {
            (Rule::Score { pathogenic, benign }, Value::Score(score)) => {
                if pathogenic.holds(score) {
                    Call::Pathogenic
                } else if benign.is_none_or(|benign| benign.holds(score)) {
                    Call::Benign
                } else {
                    Call::NoCall
                }
            }
            (
                Rule::Categories {
                    pathogenic,
                    no_call,
                    ..
                },
                Value::Category(Category(position)),
            ) => {
                let position = usize::from(position);
                if position < pathogenic.len() {
                    Call::Pathogenic
                } else if position < pathogenic.len() + no_call.len() {
                    Call::NoCall
                } else {
                    Call::Benign
                }
            }
            _ => Call::NoCall,
        }
    }

    /// The damaging end of the scores. `None` for categories.
    pub fn direction(&self) -> Option<Direction> {
        match self {
            Rule::Score { pathogenic, .. } => Some(pathogenic.direction),
            Rule::Categories { .. } => None,
        }
    }

    /// The categories, most damaging first; none for a score.
    pub fn words(&self) -> Vec<&str> {
        match self {
            Rule::Score { .. } => Vec::new(),
            Rule::Categories {
                pathogenic,
                no_call,
                benign,
            } => pathogenic
                .iter()
                .chain(no_call)
                .chain(benign)
                .map(String::as_str)
                .collect(),
        }
    }

    /// The word for a category, if the rule has so many.
    pub fn word(&self, Category(position): Category) -> Option<&str> {
        let Rule::Categories {
            pathogenic,
            no_call,
            benign,
        } = self
        else {
            return None;
        };
        let mut words = pathogenic.iter().chain(no_call).chain(benign);
        words.nth(position.into()).map(String::as_str)
    }

    /// The scores at which the call changes.
    pub fn thresholds(&self) -> Vec<f64> {
        match self {
            Rule::Score {
                pathogenic,
                benign: Some(benign),
            } if benign.limit != pathogenic.limit => {
                vec![pathogenic.limit, benign.limit]
            }
            Rule::Score { pathogenic, .. } => vec![pathogenic.limit],
            Rule::Categories { .. } => Vec::new(),
        }
    }

    /// An empty column for the kind of value that the rule reads.
    pub fn no_values(&self) -> Values {
        match self {
            Rule::Score { .. } => Values::Scores(Vec::new()),
            Rule::Categories { .. } => Values::Categories(Vec::new()),
        }
    }

    /// Undoes [`Value::stored`]. `None` for a number that stands for no value under this rule.
    pub fn stored_value(&self, number: f64) -> Option<Value> {
        if let Rule::Score { .. } = self {
            return number.is_finite().then_some(Value::Score(number));
        }

        let category = Category(number as u16);
        let is_listed = f64::from(category.0) == number && self.word(category).is_some();
        is_listed.then_some(Value::Category(category))
    }
}

/// The scores that reach a level of evidence.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    /// Positive for PP3, and negative for BP4.
    pub points: i8,
    /// What a score must pass.
    pub rule: Cutoff,
}

/// The points of the strongest band that a score reaches, else 0.
pub fn points(bands: &[Band], score: f64) -> i8 {
    let reached = bands.iter().filter(|band| band.rule.holds(score));
    reached
        .map(|band| band.points)
        .max_by_key(|points| points.unsigned_abs())
        .unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rule(text: &str) -> Cutoff {
        text.parse().unwrap()
    }

    #[test]
    fn spellings_of_one_rule_agree() {
        for text in ["<=-1.5", " <= -1.50 ", "≤ −1,5", "<= -15e-1"] {
            assert_eq!(
                rule(text),
                Cutoff {
                    direction: Direction::Low,
                    inclusive: true,
                    limit: -1.5
                }
            );
        }
    }

    #[test]
    fn what_is_not_a_rule_is_refused() {
        for text in [
            "",
            "0.5",
            "=> 0.5",
            ">= nan",
            "> inf",
            ">= 0.5 and < 1",
            ">= 1,000",
            "> 10,000",
            "> 10,500",
            "<= -1,200",
            "> 1 20",
        ] {
            assert!(text.parse::<Cutoff>().is_err(), "{text}");
        }
    }

    #[test]
    fn thousands_are_read_where_they_can_be_nothing_else() {
        for text in ["> 1,200.5", "> 1.200,5", "> 1 200,5", "> 1'200.5"] {
            assert_eq!(rule(text).limit, 1200.5, "{text}");
        }
        assert_eq!(rule("> 1,200,000").limit, 1_200_000.0);
        assert_eq!(rule("> 1.200").limit, 1.2);
        assert_eq!(rule("> 0,644").limit, 0.644);
    }

    #[test]
    fn a_widened_limit_is_shortened_when_typed_and_kept_when_stored() {
        let text = ">= 0.7730000019073486";
        let stored = Cutoff::try_from(text.to_owned()).unwrap();
        assert_eq!(
            [rule(text).limit, stored.limit],
            [0.773, 0.7730000019073486]
        );
    }

    #[test]
    fn rules_that_share_only_their_limit_overlap() {
        assert!(rule(">= 0.5").overlaps(rule("<= 0.5")));
        assert!(rule("> 0.4").overlaps(rule("< 0.5")));
        assert!(!rule(">= 0.5").overlaps(rule("< 0.5")));
        assert!(!rule("<= 0.05").overlaps(rule("> 0.2")));
    }

    #[test]
    fn between_two_thresholds_there_is_no_call() {
        let two = Rule::Score {
            pathogenic: rule("> 0.564"),
            benign: Some(rule("< 0.34")),
        };
        let calls = [0.565, 0.564, 0.34, 0.339].map(|score| two.call(Value::Score(score)));
        assert_eq!(
            calls,
            [Call::Pathogenic, Call::NoCall, Call::NoCall, Call::Benign]
        );
        assert_eq!(two.call(Value::Missing), Call::NoCall);
    }

    #[test]
    fn only_a_listed_position_is_a_stored_category() {
        let words = |word: &str| vec![word.to_owned()];
        let rule = Rule::Categories {
            pathogenic: words("D"),
            no_call: words("P"),
            benign: words("T"),
        };

        let calls = [0.0, 1.0, 2.0].map(|number| rule.call(rule.stored_value(number).unwrap()));
        assert_eq!(calls, [Call::Pathogenic, Call::NoCall, Call::Benign]);
        for number in [-1.0, 0.5, 3.0, 65_536.0, f64::NAN] {
            assert_eq!(rule.stored_value(number), None, "{number}");
        }
    }
}
