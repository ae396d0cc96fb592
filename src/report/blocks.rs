//! Named minijinja blocks: finding them in a template, and rendering one at a time.

use std::collections::BTreeMap;

use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, UndefinedBehavior};
use serde_json::Value;

use super::format;
use super::rich::{LinkTarget, TextMark, formula, marked};
use super::section::Section;

/// Enough for any sentence, and an end to a loop that would never stop.
const FUEL: u64 = 100_000;

const FORMULAS: &str = include_str!("../../templates/fixed/formulas.txt");

/// One block of a template's source.
pub struct BlockSource<'a> {
    /// The name after `block`.
    pub name: &'a str,
    /// The line of its opening tag, counted from 1.
    pub line: usize,
    /// The offset of its body, in bytes.
    pub start: usize,
    /// What stands between its tags.
    pub body: &'a str,
}

impl BlockSource<'_> {
    /// Whether two blocks say the same, however each is laid out, and whether it names a section or
    /// types its number.
    pub fn says_the_same_as(&self, other: &BlockSource<'_>) -> bool {
        plain_body(self.body) == plain_body(other.body)
    }
}

fn plain_body(body: &str) -> String {
    let mut plain = body.split_whitespace().collect::<Vec<_>>().join(" ");
    if plain.contains("sections.") {
        for (name, number) in Section::numbers() {
            plain = plain.replace(&format!("{{{{ sections.{name} }}}}"), &number);
        }
    }
    plain
}

/// A `{% ... %}` tag.
struct Tag<'a> {
    words: Vec<&'a str>,
    start: usize,
    end: usize,
}

/// The blocks of a template that is known to compile.
pub fn find(source: &str) -> Vec<BlockSource<'_>> {
    let mut found = Vec::new();
    let mut open: Vec<(&str, &Tag<'_>)> = Vec::new();

    let tags = tags(source);
    for tag in &tags {
        match tag.words[..] {
            ["block", name, ..] => open.push((name, tag)),
            ["endblock", ..] => found.extend(open.pop().map(|(name, opening)| BlockSource {
                name,
                line: memchr::memchr_iter(b'\n', &source.as_bytes()[..opening.start]).count() + 1,
                start: opening.end,
                body: &source[opening.end..tag.start],
            })),
            _ => {}
        }
    }
    found
}

/// Every tag that is not inside a comment.
fn tags(source: &str) -> Vec<Tag<'_>> {
    let mut tags = Vec::new();
    let mut offset = 0;
    while let Some(start) = source[offset..].find('{').map(|found| offset + found) {
        let rest = &source[start..];
        offset = start + 1;

        if let Some((comment, _)) = rest
            .strip_prefix("{#")
            .and_then(|rest| rest.split_once("#}"))
        {
            offset = start + comment.len() + "{##}".len();
        } else if let Some((inside, _)) = rest
            .strip_prefix("{%")
            .and_then(|rest| rest.split_once("%}"))
        {
            offset = start + inside.len() + "{%%}".len();
            let words = inside.trim_matches(['-', '+']).split_whitespace().collect();
            tags.push(Tag {
                words,
                start,
                end: offset,
            });
        }
    }
    tags
}

/// An environment with no templates, and all that a block may use beside its own values.
pub fn environment() -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    environment.set_fuel(Some(FUEL));

    for (name, values) in [("sections", sections()), ("formulas", formulas())] {
        environment.add_global(name, minijinja::Value::from(Serde(&values)));
    }
    environment.add_filter("counted", counted);
    environment.add_filter("listed", |items: Vec<String>, most: Option<usize>| {
        format::listed(&items, most.unwrap_or(5))
    });
    environment
}

/// Every section's number as a link to it, by its name.
pub fn sections() -> BTreeMap<String, String> {
    let mut numbers = Section::numbers();
    for (name, number) in &mut numbers {
        *number = marked(
            &TextMark::Mention(vec![LinkTarget::Section(name.clone())]),
            number,
        );
    }
    numbers
}

fn formulas() -> BTreeMap<String, String> {
    let named = |block: BlockSource<'_>| {
        let name = block.name.strip_prefix("formula_")?;
        Some((name.into(), formula::in_text(block.body.trim())))
    };
    find(FORMULAS).into_iter().filter_map(named).collect()
}

/// A count with its noun, if one is given: "1 variant", "1,200 variants".
fn counted(count: usize, one: Option<String>, many: Option<String>) -> String {
    match one {
        None => format::count(count),
        Some(one) if count == 1 => format!("1 {one}"),
        Some(one) => format!("{} {}", format::count(count), many.unwrap_or(one + "s")),
    }
}

/// Adds a template of blocks.
pub fn add(
    environment: &mut Environment<'static>,
    name: &str,
    source: &str,
) -> Result<(), minijinja::Error> {
    // First as it is, for an error at the right line; then wrapped, so that rendering one block
    // runs no other.
    environment.add_template_owned(name.to_owned(), source.to_owned())?;
    environment.add_template_owned(
        name.to_owned(),
        format!("{{% if false %}}{source}{{% endif %}}"),
    )
}

/// One block of a template, on one line.
pub fn render(
    environment: &Environment<'_>,
    template: &str,
    block: &str,
    context: &Value,
) -> Result<String, minijinja::Error> {
    let mut rendered = environment
        .get_template(template)?
        .render_captured(Serde(context))?;
    let text = rendered.with_state_mut(|state| state.render_block(block))?;
    Ok(text.split_ascii_whitespace().collect::<Vec<_>>().join(" "))
}
