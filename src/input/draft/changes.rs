//! Which columns of a table name its variants, told by what they hold.

use super::words::{has_word, squeezed};
use crate::input::curation::Survey;
use crate::model::variant::{Accession, Build, CodingChange, ProteinChange, VariantName};

/// Words of a heading that show an older numbering, or somebody else's variant.
const OTHER_NAMES: [&str; 9] = [
    "bic", "legacy", "old", "previous", "former", "alias", "other", "second", "trans",
];

/// Parts of a heading that declare a column, whose cells then need no `c.` or `p.`.
const CODING_HEADINGS: [&str; 5] = ["cdna", "hgvsc", "coding", "nucleotide", "cnomen"];
const PROTEIN_HEADINGS: [&str; 5] = ["protein", "hgvsp", "aminoacid", "aachange", "pnomen"];

/// Parts of a heading that declare a column of transcripts.
const TRANSCRIPT_HEADINGS: [&str; 2] = ["transcript", "refseq"];

/// The columns that name variants in words. Where several fit a part, it has the likeliest.
#[derive(Debug, Default)]
pub struct ChangeColumns {
    /// Those with a position in one cell, such as SPDI.
    pub sites: Vec<ChangeColumn>,
    /// The accession of a transcript.
    pub transcript: Option<String>,
    /// Mostly c. names, alone or in a longer name.
    pub coding: Option<ChangeColumn>,
    /// Mostly protein changes, unless the c. names come with their own.
    pub protein: Option<ChangeColumn>,
    /// Names of one kind on some rows, and of another on others.
    pub mixed: Option<ChangeColumn>,
}

/// A column of names, and what most of its cells say besides.
#[derive(Debug)]
pub struct ChangeColumn {
    /// What a config calls it.
    pub name: String,
    /// As `BRCA1:c.28G>A` does.
    pub has_gene: bool,
    /// As `NM_007294.4:c.28G>A` does.
    pub has_transcript: bool,
    /// Whether any cell is a position.
    pub has_sites: bool,
    /// The build that its positions declare, as `NC_000017.11` does.
    pub build: Option<Build>,
}

impl ChangeColumns {
    /// Looks at the sample of every column but `genes`, as a symbol such as C1R reads as a change.
    pub fn of(survey: &Survey, genes: &[usize]) -> Self {
        let mut tallies: Vec<NameCensus> = survey
            .columns()
            .filter(|&column| !survey.samples[column].is_empty() && !genes.contains(&column))
            .filter(|&column| !has_word(&survey.folded_name(column), &OTHER_NAMES))
            .map(|column| NameCensus::of(survey, column))
            .collect();
        // A laboratory's HGVS names have their `c.` and `p.`, and its shorthand has not.
        tallies.sort_by_key(|tally| !tally.is_most(tally.prefixed));

        let of_kind = |kind: NameKind| {
            let tallies = tallies.iter();
            tallies.filter(move |tally| tally.kind() == Some(kind))
        };
        let name = |tally: &NameCensus| tally.name.clone();
        let first = |kind: NameKind| of_kind(kind).next().map(NameCensus::column);

        // Beside such names, ClinVar lists the protein changes of every transcript.
        let coding = of_kind(NameKind::Coding).next();
        let have_protein = coding.is_some_and(|names| 4 * names.with_protein > names.cells);
        Self {
            sites: of_kind(NameKind::Site).map(NameCensus::column).collect(),
            transcript: of_kind(NameKind::Transcript).next().map(name),
            coding: coding.map(NameCensus::column),
            protein: first(NameKind::Protein).filter(|_| !have_protein),
            mixed: first(NameKind::Mixed),
        }
    }

    /// The c. names, or else names of any kind.
    pub fn main(&self) -> Option<&ChangeColumn> {
        self.coding.as_ref().or(self.mixed.as_ref())
    }

    /// The columns by which a person knows a variant.
    pub fn familiar(&self) -> impl Iterator<Item = &ChangeColumn> {
        self.main().into_iter().chain(&self.protein)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum NameKind {
    Site,
    Transcript,
    Coding,
    Protein,
    Mixed,
}

/// How many cells of one column's sample hold each thing.
#[derive(Default)]
struct NameCensus {
    name: String,
    cells: usize,
    accessions: usize,
    /// A name counts as one of these three: the first that it is.
    sites: usize,
    coding: usize,
    protein: usize,

    with_gene: usize,
    with_protein: usize,
    with_transcript: usize,
    prefixed: usize,
    build: Option<Build>,
}

impl NameCensus {
    fn of(survey: &Survey, column: usize) -> Self {
        let mut tally = Self {
            name: survey.header.shortest_name(column),
            cells: survey.samples[column].len(),
            ..Self::default()
        };
        let heading = squeezed(&tally.name);
        let declares = |parts: &[&str]| parts.iter().any(|part| heading.contains(part));
        let is_coding = declares(&CODING_HEADINGS) || heading == "c";
        let is_protein = declares(&PROTEIN_HEADINGS) || heading == "p";

        for text in &survey.samples[column] {
            match VariantName::parse_with_build(text) {
                Ok((name, build)) => {
                    tally.add(&name, text);
                    tally.build = tally.build.or(build);
                }
                Err(_) if Accession::is_typed(text) => tally.accessions += 1,
                Err(_) if is_coding && CodingChange::parse(text).is_some() => tally.coding += 1,
                Err(_) if is_protein && ProteinChange::parse(text).is_some() => tally.protein += 1,
                Err(_) => {}
            }
        }
        tally
    }

    fn add(&mut self, name: &VariantName, text: &str) {
        if name.site.is_some() {
            self.sites += 1;
        } else if name.coding.is_some() {
            self.coding += 1;
        } else if name.protein.is_some() {
            self.protein += 1;
        }

        self.with_protein += usize::from(name.protein.is_some());
        self.with_gene += usize::from(name.gene.is_some());
        self.with_transcript += usize::from(name.transcript.is_some());
        self.prefixed += usize::from(text.contains("c.") || text.contains("p."));
    }

    fn kind(&self) -> Option<NameKind> {
        let names = self.sites + self.coding + self.protein;
        if !self.is_most(names) {
            // Left out, even a few transcripts would be taken for the annotator's own choice.
            let has_transcripts = self.is_most(self.accessions)
                || (self.accessions > 0 && self.is_headed_as_transcripts());
            return has_transcripts.then_some(NameKind::Transcript);
        }

        let kinds = [
            (NameKind::Site, self.sites),
            (NameKind::Coding, self.coding),
            (NameKind::Protein, self.protein),
        ];
        let nearly_all = kinds.into_iter().find(|(_, count)| 10 * count >= 9 * names);
        Some(nearly_all.map_or(NameKind::Mixed, |(kind, _)| kind))
    }

    fn is_headed_as_transcripts(&self) -> bool {
        let heading = squeezed(&self.name);
        TRANSCRIPT_HEADINGS
            .iter()
            .any(|part| heading.contains(part))
    }

    fn is_most(&self, count: usize) -> bool {
        2 * count > self.cells
    }

    fn column(&self) -> ChangeColumn {
        ChangeColumn {
            name: self.name.clone(),
            has_gene: self.is_most(self.with_gene),
            has_transcript: self.is_most(self.with_transcript),
            has_sites: self.sites > 0,
            build: self.build,
        }
    }
}
