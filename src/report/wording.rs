//! The documents' sentences: the blocks in `templates/wording/`, which a laboratory can override
//! one by one.

use std::cell::RefCell;
use std::collections::BTreeMap;

use minijinja::Environment;
use serde_json::{Value, json};

use super::blocks::{self, BlockSource};
use super::look::{HTML_STYLE, OPEN, Overrides, TYPST_STYLE};
use super::{fixed, typed_numbers};
use crate::diagnostic::{Problem, Problems, Result, quote, suggest};

/// Marks a laboratory's file among the templates, as it may share a name with a default one.
const LABORATORY_MARK: &str = "laboratory:";

/// The default sentences, with one laboratory's overrides.
pub struct Wording<'a> {
    environment: Environment<'static>,
    overrides: &'a Overrides,
    /// The template that holds each block.
    homes: BTreeMap<String, String>,
    problems: RefCell<Problems>,
}

/// Each default block, by its name.
type Defaults = BTreeMap<&'static str, BlockSource<'static>>;

impl<'a> Wording<'a> {
    /// Checks the overrides as far as that can be done without results.
    pub fn new(overrides: &'a Overrides) -> Result<Self> {
        let environment = blocks::environment();
        let mut wording = Self {
            environment,
            overrides,
            homes: BTreeMap::new(),
            problems: RefCell::default(),
        };

        let mut defaults = Defaults::new();
        for (file, source) in OPEN.into_iter().filter(|(file, _)| file.ends_with(".txt")) {
            wording.add(file, source)?;
            for block in blocks::find(source) {
                wording.homes.insert(block.name.into(), file.into());
                defaults.insert(block.name, block);
            }
        }

        let mut problems = Problems::default();
        for (file, source) in overrides
            .files
            .iter()
            .filter(|(file, _)| file.ends_with(".txt"))
        {
            problems.keep(wording.override_with(file, source, &defaults));
        }
        problems.stop()?;
        Ok(wording)
    }

    fn add(&mut self, template: &str, source: &str) -> Result<(), Problem> {
        blocks::add(&mut self.environment, template, source).map_err(|error| {
            self.locate(template, &error)
                .hint("correct the template's syntax")
        })
    }

    fn override_with(&mut self, file: &str, source: &str, defaults: &Defaults) -> Result<()> {
        let template = format!("{LABORATORY_MARK}{file}");
        self.add(&template, source)?;

        let found = blocks::find(source);
        if found.is_empty() {
            return Ok(self.refuse_loose_text(file, source)?);
        }

        let pairs = found
            .iter()
            .filter_map(|it| Some((it, defaults.get(it.name)?)));
        if let Some(linked) = typed_numbers::linked(source, pairs) {
            self.add(&template, &linked)?;
        }

        let mut problems = Problems::default();
        for block in &found {
            let overridden = self.override_block(block, &template, defaults);
            problems.keep(
                overridden.map_err(|problem| problem.at(self.overrides.place(file, block.line))),
            );
        }
        problems.stop()
    }

    fn refuse_loose_text(&self, file: &str, source: &str) -> Result<(), Problem> {
        let is_remark = |line: &str| line.trim().is_empty() || line.trim_start().starts_with("{#");
        let Some(index) = source.lines().position(|line| !is_remark(line)) else {
            return Ok(());
        };

        Err(
            Problem::new("this text is in no block, so it would never be used")
                .at(self.overrides.place(file, index + 1))
                .hint(
                    "put it between {% block NAME %} and {% endblock %}, with a \
             name from `predval templates`",
                ),
        )
    }

    fn override_block(
        &mut self,
        block: &BlockSource<'_>,
        template: &str,
        defaults: &Defaults,
    ) -> Result<(), Problem> {
        let name = quote(block.name);
        if fixed::has(block.name) {
            let problem = Problem::new(format!(
                "{name} is a verdict, a warning or a label, and cannot be overridden"
            ));
            return Err(problem.hint("remove the block; add your own words as commentary"));
        }
        let Some(default) = defaults.get(block.name) else {
            let problem = Problem::new(format!("there is no wording block named {name}"));
            return Err(problem.hint(suggest(block.name, defaults.keys())));
        };
        if block.says_the_same_as(default) {
            return Ok(());
        }

        let earlier_home = self.homes.insert(block.name.into(), template.into());
        if earlier_home.is_some_and(|home| home.starts_with(LABORATORY_MARK)) {
            return Err(Problem::new(format!("{name} is overridden twice")).hint("keep one"));
        }
        Ok(())
    }

    fn locate(&self, template: &str, error: &minijinja::Error) -> Problem {
        let detail = error
            .detail()
            .map(|detail| format!(": {detail}"))
            .unwrap_or_default();
        let place = self.overrides.place(
            template.trim_start_matches(LABORATORY_MARK),
            error.line().unwrap_or(1),
        );
        Problem::new(format!("mistake in a template: {}{detail}", error.kind())).at(place)
    }

    /// A block's text on one line, whether it is open or [`fixed`]. A mistake is kept for
    /// [`Self::finish`].
    pub fn say(&self, block: &str, context: Value) -> String {
        let Some(home) = self.homes.get(block) else {
            return fixed::say(block, context);
        };

        blocks::render(&self.environment, home, block, &context).unwrap_or_else(|error| {
            let known: Vec<&String> = context
                .as_object()
                .into_iter()
                .flat_map(|fields| fields.keys())
                .collect();
            let hint = format!(
                "the block {block} can use no other file, and only these values: {known:?}"
            );
            self.problems
                .borrow_mut()
                .push(self.locate(home, &error).hint(hint));
            String::new()
        })
    }

    /// The same, unless the block would then give a figure that cannot be computed. The fixed block
    /// `in_part` then says what can be said, and why no more.
    pub fn say_of_figures(&self, block: &str, in_part: &str, mut context: Value) -> String {
        let undefined = fixed::term("undefined");
        let said = self.say(block, context.clone());
        if !said.contains(undefined) || !blank_out(&mut context, undefined) {
            return said;
        }
        fixed::say(in_part, context)
    }

    /// A block that takes no values.
    pub fn plain(&self, block: &str) -> String {
        self.say(block, json!({}))
    }

    /// Stops if any block said so far had a mistake.
    pub fn finish(&self) -> Result<()> {
        self.problems.borrow_mut().stop()
    }

    /// Every block and style file that the laboratory has replaced.
    pub fn overridden(&self) -> Vec<String> {
        let blocks = self.homes.iter().filter_map(|(block, home)| {
            let file = home.strip_prefix(LABORATORY_MARK)?;
            Some(format!("{block} ({file})"))
        });
        let styles = [TYPST_STYLE, HTML_STYLE]
            .into_iter()
            .filter(|name| self.overrides.files.contains_key(*name));
        blocks.chain(styles.map(String::from)).collect()
    }
}

/// Puts null for each figure that is `undefined`, and says whether any was. Names are left alone.
fn blank_out(context: &mut Value, undefined: &str) -> bool {
    const NAMES: [&str; 5] = ["dataset", "classifier", "predictor", "best", "target"];

    let fields = context.as_object_mut().into_iter().flatten();
    let figures = fields.filter(|(key, _)| !NAMES.contains(&key.as_str()));
    let mut was_any = false;
    for (_, figure) in figures {
        let values = match figure {
            Value::Array(values) => values.as_mut_slice(),
            value => std::slice::from_mut(value),
        };
        for value in values.iter_mut().filter(|value| **value == undefined) {
            (*value, was_any) = (Value::Null, true);
        }
    }
    was_any
}
