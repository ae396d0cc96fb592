//! Reads the cells of a name's optional parts.

use std::collections::BTreeSet;

use crate::input::curation::cell::is_missing;
use crate::input::curation::word_list::gene_symbols;
use crate::input::format::Row;
use crate::model::variant::Gene;

/// What `read` makes of a trimmed cell, unless the column is absent or the cell has no value.
pub fn with_value<T>(
    row: &dyn Row,
    column: Option<usize>,
    read: impl FnOnce(&str) -> Option<T>,
) -> Option<T> {
    let cell = row.cell(column?);
    let text = cell.trim();
    if is_missing(text) { None } else { read(text) }
}

/// The gene of a cell that names just one, perhaps several times or as ClinVar's `MYH7:4625`.
pub fn only_gene(cell: &str) -> Option<Gene> {
    let mut symbols = gene_symbols(cell);

    let first = symbols.next()?;
    Gene::new(first).filter(|_| symbols.all(|other| other.eq_ignore_ascii_case(first)))
}

/// All the genes of a cell as one, such as `BRCA1/NBR2`, for a change that has nothing else to
/// be counted along.
pub fn all_genes(cell: &str) -> Option<Gene> {
    let symbols: BTreeSet<String> = gene_symbols(cell).map(str::to_uppercase).collect();
    Gene::new(&Vec::from_iter(symbols).join("/"))
}

/// The change of `ENST00000269305.9:c.524G>A`, or all of a cell with no accession.
pub fn change_in(text: &str) -> &str {
    text.rsplit(':').next().unwrap_or(text)
}
