//! A warning, and a list of them in the making.

use serde_json::Value;

use crate::report::fixed;

/// From most to least pressing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// The config or the data may be wrong.
    Doubt,
    /// The results may flatter.
    Bias,
    /// Worth recording, but not worth a line in the terminal.
    Limit,
}

/// One thing that a reader must know.
#[derive(Debug)]
pub struct Warning {
    /// How pressing it is.
    pub weight: Weight,
    block: &'static str,
    context: Value,
}

impl Warning {
    /// In words, from `templates/fixed/warnings.txt`.
    pub fn text(&self) -> String {
        fixed::say(self.block, self.context.clone())
    }

    /// The same, with any advice on the config, which is for the terminal and not for a document.
    pub fn with_advice(&self) -> String {
        let mut context = self.context.clone();
        context["advise"] = true.into();
        fixed::say(self.block, context)
    }
}

/// The warnings found so far.
#[derive(Default)]
pub struct Warnings(Vec<Warning>);

impl Warnings {
    /// Adds the warning that `block` words.
    pub fn add(&mut self, weight: Weight, block: &'static str, context: Value) {
        self.0.push(Warning {
            weight,
            block,
            context,
        });
    }

    /// By weight, and within a weight in the order added.
    pub fn sorted(mut self) -> Vec<Warning> {
        self.0.sort_by_key(|warning| warning.weight);
        self.0
    }
}
