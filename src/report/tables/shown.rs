//! The laboratory's own columns, which end every table that lists variants.

use std::collections::HashSet;

use super::data_table::DataTable;
use super::datum::Datum;
use crate::model::dataset::{Dataset, Texts};

/// Follows a name that the table already has, so that no two columns share one.
const CLASH_SUFFIX: &str = "_shown";

impl<'a> DataTable<'a> {
    /// Adds the laboratory's columns after the table's own. `cells` gives a row's, one for each of
    /// `names`.
    pub(super) fn with_shown<Cells: Iterator<Item = &'a str>>(
        self,
        names: &[impl AsRef<str>],
        cells: impl Fn(usize) -> Cells + Sync + 'a,
    ) -> Self {
        if names.is_empty() {
            return self;
        }

        let header = header_with(&self.header, names);
        Self::on_demand(self.name, header, self.row_count, move |row, visit| {
            self.visit_row(row, &mut *visit);
            for cell in cells(row) {
                visit(Datum::from((!cell.is_empty()).then_some(cell)));
            }
        })
    }
}

fn header_with(own: &[String], shown: &[impl AsRef<str>]) -> Vec<String> {
    let shown_names = shown.iter().map(|name| name.as_ref().to_owned());
    let mut taken: HashSet<String> = own.iter().cloned().chain(shown_names.clone()).collect();

    let mut header = own.to_vec();
    for mut name in shown_names {
        if own.contains(&name) {
            while !taken.insert(name.clone()) {
                name.push_str(CLASH_SUFFIX);
            }
        }
        header.push(name);
    }
    header
}

/// The columns that any of a study's datasets shows.
pub(super) struct ShownColumns<'a> {
    /// In the order in which the config first names them.
    pub names: Vec<&'a str>,
    /// By dataset, then name.
    columns: Vec<Vec<Option<&'a Texts>>>,
}

impl<'a> ShownColumns<'a> {
    /// Lines up the datasets' columns by name.
    pub fn of(datasets: &'a [Dataset]) -> Self {
        let names = Dataset::shown_names(datasets);
        let columns_of = |dataset: &'a Dataset| {
            let columns = names.iter().map(|name| dataset.shown_column(name));
            columns.collect()
        };

        Self {
            columns: datasets.iter().map(columns_of).collect(),
            names,
        }
    }

    /// The header of a table that has columns of its own on both sides of these.
    pub fn between(&self, first: &[&str], last: &[&str]) -> Vec<String> {
        let own: Vec<String> = first
            .iter()
            .chain(last)
            .map(|name| (*name).into())
            .collect();
        let mut header = header_with(&own, &self.names);
        header[first.len()..].rotate_left(last.len());
        header
    }

    /// One variant's cells.
    pub fn cells(&self, place: VariantPlace) -> impl Iterator<Item = Datum<'a>> {
        self.columns[place.dataset].iter().map(move |column| {
            let cell = column.map(|cells| cells.get(place.variant));
            cell.filter(|cell| !cell.is_empty()).into()
        })
    }

    /// Adds them to a table. `listed` says which variant each row is of, if a dataset has it.
    pub fn add_to(
        self,
        table: DataTable<'a>,
        listed: impl Fn(usize) -> Option<VariantPlace> + Sync + 'a,
    ) -> DataTable<'a> {
        let Self { names, columns } = self;
        let width = names.len();

        table.with_shown(&names, move |row| {
            let place = listed(row);
            let cell = |column: usize| {
                let VariantPlace { dataset, variant } = place?;
                Some(columns[dataset][column]?.get(variant))
            };
            let cells = (0..width).map(|column| cell(column).unwrap_or_default());
            cells.collect::<Vec<_>>().into_iter()
        })
    }
}

/// Where one variant is in a study.
#[derive(Clone, Copy)]
pub(super) struct VariantPlace {
    /// Its dataset's position in the plan.
    pub dataset: usize,
    /// Its position in that dataset.
    pub variant: usize,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_that_the_table_has_is_changed() {
        let own = ["variant", "gene"].map(String::from);

        assert_eq!(
            header_with(&own, &["Gene", "gene", "gene_shown"])[2..],
            ["Gene", "gene_shown_shown", "gene_shown"]
        );
    }
}
