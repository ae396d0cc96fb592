//! Which of a policy's genes a cell names, and which it may be meant for.

use foldhash::{HashMap, HashSet};

/// The genes that a policy's rules name, in capitals.
#[derive(Default)]
pub struct RuleGenes {
    symbols: HashSet<String>,
    /// By their [`outline`], in the order of the rules.
    by_outline: HashMap<String, Vec<String>>,
}

/// What one cell says, in capitals.
#[derive(Debug, Default)]
pub struct GeneReading {
    /// The symbols in it, whether or not a rule names them.
    pub symbols: Vec<String>,
    /// Other genes that it may be meant for.
    pub doubts: Vec<String>,
}

impl RuleGenes {
    /// Adds a symbol in capitals.
    pub fn add(&mut self, symbol: &str) {
        if self.symbols.insert(symbol.into()) {
            let alike = self.by_outline.entry(outline(symbol)).or_default();
            alike.push(symbol.into());
        }
    }

    /// Spaces within one of these genes make no difference. Any other slip is a doubt.
    pub fn read(&self, cell: &str) -> GeneReading {
        let cell = cell.to_uppercase();
        let mut symbols = Vec::new();
        for entry in cell.split(|letter: char| !is_in_symbol(letter) && !letter.is_whitespace()) {
            match entry.split_whitespace().collect() {
                closed_up if self.symbols.contains(&closed_up) => symbols.push(closed_up),
                _ => symbols.extend(gene_symbols(entry).map(String::from)),
            }
        }

        let is_unknown = |symbol: &&String| !self.symbols.contains(*symbol);
        let mut doubts = Vec::new();
        for symbol in symbols.iter().filter(is_unknown) {
            doubts.extend(self.misspelt_as(symbol).chain(self.within(symbol)));
        }
        for pair in symbols.windows(2) {
            if pair.iter().all(|symbol| is_unknown(&symbol)) {
                doubts.extend(self.misspelt_as(&pair.concat()));
            }
        }
        doubts.extend(self.abbreviated(&symbols));

        GeneReading { symbols, doubts }
    }

    /// Those that differ from `symbol` only in punctuation, or by a letter for a digit like it.
    fn misspelt_as(&self, symbol: &str) -> impl Iterator<Item = String> {
        // FANCI and FANCL are both genes.
        let is_slip = |(one, other): (char, char)| {
            one == other || one.is_ascii_digit() || other.is_ascii_digit()
        };
        let alike = self.by_outline.get(&outline(symbol)).into_iter().flatten();
        alike
            .filter(move |gene| unpunctuated(gene).zip(unpunctuated(symbol)).all(is_slip))
            .cloned()
    }

    /// The gene of `BRCA1_HUMAN`, `BRCA1-201` or `BRCA`. `TTN-AS1` is a gene of its own.
    fn within(&self, symbol: &str) -> impl Iterator<Item = String> {
        let is_number = |text: &str| text.bytes().all(|digit| digit.is_ascii_digit());
        let numbered = symbol.rsplit_once('-').filter(|(_, end)| is_number(end));
        let parts = symbol.split(['_', '.']).chain(numbered.map(|it| it.0));
        let first_of_family = symbol.ends_with(char::is_alphabetic);

        (parts.map(String::from))
            .chain(first_of_family.then(|| format!("{symbol}1")))
            .filter(|gene| self.symbols.contains(gene))
    }

    /// Both genes of `BRCA1/2` or `CDKN2A/B`, if a rule names either.
    fn abbreviated(&self, symbols: &[String]) -> Vec<String> {
        /// A cell with more is a list of something else.
        const MOST_ENDINGS: usize = 8;

        let mut genes = Vec::new();
        let endings = symbols.iter().filter(|symbol| symbol.len() <= 2);
        for ending in endings.take(MOST_ENDINGS) {
            for symbol in symbols {
                let pair = with_ending(symbol, ending).map(|other| [symbol.clone(), other]);
                let is_named = |pair: &[String; 2]| pair.iter().any(|it| self.symbols.contains(it));
                genes.extend(pair.filter(is_named).into_iter().flatten());
            }
        }
        genes
    }
}

/// `symbol` with another `ending`, unless that may be a gene itself, as F8 is.
fn with_ending(symbol: &str, ending: &str) -> Option<String> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let stem = match ending.rfind(|letter| !is_digit(letter)) {
        None => symbol.trim_end_matches(is_digit),
        Some(_) => symbol.get(..symbol.len().checked_sub(ending.len())?)?,
    };

    let is_ending = ending.len() == 1
        || ending.starts_with(is_digit)
        || symbol[stem.len()..].chars().next() == ending.chars().next();
    (is_ending && !stem.is_empty()).then(|| format!("{stem}{ending}"))
}

fn unpunctuated(symbol: &str) -> impl Iterator<Item = char> {
    symbol.chars().filter(|letter| letter.is_alphanumeric())
}

/// What is left of a symbol to a careless eye.
fn outline(symbol: &str) -> String {
    let as_digit = |letter| match letter {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    unpunctuated(symbol).map(as_digit).collect()
}

fn is_in_symbol(letter: char) -> bool {
    letter.is_alphanumeric() || "-_.@".contains(letter)
}

/// The symbols in a cell such as `MYH7 + MHRT` or `BRCA1 (NM_007294.4)`.
pub fn gene_symbols(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(|letter| !is_in_symbol(letter))
        .filter(|symbol| symbol.contains(char::is_alphanumeric))
}
