//! Reads a name from the columns that the config gives for its parts.

use super::cells::{all_genes, only_gene, with_value};
use super::row_name::{RowKind, RowName};
use crate::input::curation::cell::is_missing;
use crate::input::format::Row;
use crate::model::variant::{
    Accession, Build, CodingChange, Gene, NameFault, ProteinChange, VariantName,
};

/// A position in the header for each part that is stated.
#[derive(Debug, Default)]
pub struct PartColumns {
    /// One cell in any notation.
    pub name: Option<usize>,
    /// The gene.
    pub gene: Option<usize>,
    /// The transcript.
    pub transcript: Option<usize>,
    /// The `c.` name.
    pub coding: Option<usize>,
    /// The `p.` name.
    pub protein: Option<usize>,
}

type ReadName = Result<(VariantName, Option<Build>), NameFault>;
type CellReader = fn(&str) -> ReadName;

impl PartColumns {
    /// Those of changes come first.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        [
            self.name,
            self.coding,
            self.protein,
            self.gene,
            self.transcript,
        ]
        .into_iter()
        .flatten()
    }

    /// Adds what the cells say to `name`, and notes those that cannot be used. `gene_column` is
    /// the dataset's, if the `default_gene` comes from one.
    pub fn read(
        &self,
        row: &dyn Row,
        default_gene: Option<Gene>,
        gene_column: Option<usize>,
        name: &mut RowName,
    ) {
        let mut read = VariantName {
            gene: with_value(row, self.gene, only_gene),
            transcript: with_value(row, self.transcript, Accession::new),
            ..VariantName::default()
        };
        let mut build = None;

        let readers: [(Option<usize>, CellReader); 3] = [
            (self.name, VariantName::parse_with_build),
            (self.coding, read_coding),
            (self.protein, read_protein),
        ];
        for (column, read_cell) in readers {
            let Some(column) = column else { continue };
            let cell = row.cell(column);
            let text = cell.trim();
            if is_missing(text) {
                continue;
            }

            match read_cell(text)
                .and_then(|(part, declared)| add(&mut read, part).map(|()| declared))
            {
                Ok(declared) => build = build.or(declared),
                Err(fault) => name.note_fault(column, fault, text),
            }
        }

        let has_own_gene = !read.lacks_gene();
        read.gene = read.gene.or(default_gene);
        if read.lacks_gene() && !name.kind.has_site() {
            read.gene = with_value(row, self.gene.or(gene_column), all_genes);
        }
        self.finish(row, read, build, has_own_gene, name);
    }

    fn finish(
        &self,
        row: &dyn Row,
        read: VariantName,
        build: Option<Build>,
        has_own_gene: bool,
        name: &mut RowName,
    ) {
        // Cells that contradict each other leave no telling which of them is right.
        let is_contradicted = name
            .faults
            .iter()
            .any(|cell| cell.fault == NameFault::Contradicted);
        let is_usable = !is_contradicted && (read.has_change() || read.site.is_some());
        if !name.kind.has_site() {
            match is_usable {
                true => self.show(row, &read, has_own_gene, name),
                false => return self.keep_as_text(row, name),
            }
        }

        // The position's cells may be empty where there is a name.
        name.faults.retain(|cell| cell.fault != NameFault::Empty);
        if !is_contradicted {
            name.identify(read, build);
        }
    }

    /// A whole name is shown as it is written, and one that comes in parts as HGVS.
    fn show(&self, row: &dyn Row, read: &VariantName, has_own_gene: bool, name: &mut RowName) {
        let is_whole = has_own_gene && self.columns().count() == 1;
        match self.name.filter(|_| is_whole || !read.has_change()) {
            Some(column) => name.shown.push_str(row.cell(column).trim()),
            None => {
                let version = with_value(row, self.transcript, version_of).unwrap_or_default();
                read.write_hgvs(&version, &mut name.shown);
            }
        }
    }

    /// A row whose name cannot be read is still a variant, though no other file can be matched to
    /// it.
    fn keep_as_text(&self, row: &dyn Row, name: &mut RowName) {
        if name
            .faults
            .iter()
            .all(|cell| cell.fault == NameFault::Empty)
        {
            if name.faults.is_empty() {
                let first = self.columns().next().unwrap_or_default();
                name.note_fault(first, NameFault::Empty, "");
            }
            return;
        }

        name.faults.retain(|cell| cell.fault != NameFault::Empty);
        let in_order = [
            self.gene,
            self.transcript,
            self.name,
            self.coding,
            self.protein,
        ];
        let cells: Vec<String> = in_order
            .into_iter()
            .filter_map(|column| with_value(row, column, |text| Some(text.to_owned())))
            .collect();
        name.shown = cells.join(":");
        name.identify(VariantName::of_text(&name.shown), None);
        name.kind = RowKind::Unreadable;
    }
}

fn read_coding(text: &str) -> ReadName {
    match CodingChange::parse(text) {
        None => VariantName::parse_with_build(text),
        coding => Ok((
            VariantName {
                coding,
                ..VariantName::default()
            },
            None,
        )),
    }
}

fn read_protein(text: &str) -> ReadName {
    // After a protein's accession there may be a change at no residue, such as `p.(=)`.
    let change = text.rsplit(':').next().unwrap_or(text);
    let protein = ProteinChange::parse(change);
    if protein.is_none() && !ProteinChange::is_unknown(change) {
        return VariantName::parse_with_build(text);
    }

    let alone = (
        VariantName {
            protein,
            ..VariantName::default()
        },
        None,
    );
    match change.len() == text.len() {
        true => Ok(alone),
        false => Ok(VariantName::parse_with_build(text).unwrap_or(alone)),
    }
}

/// Adds the parts of one cell to those of the others, which must not say otherwise.
fn add(name: &mut VariantName, part: VariantName) -> Result<(), NameFault> {
    fn add_part<T: PartialEq>(known: &mut Option<T>, part: Option<T>) -> Result<(), NameFault> {
        match (&known, part) {
            (Some(known), Some(part)) if *known != part => return Err(NameFault::Contradicted),
            (None, part) => *known = part,
            _ => {}
        }
        Ok(())
    }

    // Beside a transcript, another symbol is a gene's older name.
    if part.sequences().next().is_none() || name.gene.is_none() {
        add_part(&mut name.gene, part.gene)?;
    }
    let proteins = name.protein.as_ref().zip(part.protein.as_ref());
    if !proteins.is_some_and(|(known, part)| known.agrees_with(part)) {
        add_part(&mut name.protein, part.protein)?;
    }

    add_part(&mut name.site, part.site)?;
    add_part(&mut name.transcript, part.transcript)?;
    add_part(&mut name.product, part.product)?;
    add_part(&mut name.coding, part.coding)
}

/// The `.6` of `NM_000546.6(TP53)`.
fn version_of(transcript: &str) -> Option<String> {
    let (_, rest) = transcript.split_once('.')?;
    let digits = rest.split(|letter: char| !letter.is_ascii_digit()).next()?;
    (!digits.is_empty()).then(|| format!(".{digits}"))
}
