//! The parts of the simplest policies, which predval proposes.

use super::{Condition, Entry, Grant, PolicyRule, ValueTest};

impl PolicyRule {
    /// For every variant, with no source and no cap.
    pub fn for_all(grant: Grant) -> Self {
        Self {
            genes: Vec::new(),
            residues: Vec::new(),
            source: None,
            grant,
            strongest: None,
        }
    }
}

impl Entry {
    /// Points that one predictor's value earns alone.
    pub fn of_one(points: i8, predictor: &str, test: ValueTest) -> Self {
        let predictor = predictor.into();
        Self {
            points,
            all: vec![Condition { predictor, test }],
            any: Vec::new(),
            at_least: 1,
        }
    }
}
