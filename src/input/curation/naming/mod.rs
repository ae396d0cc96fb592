//! Reads from a row which variant it is about.

mod annotated;
mod cells;
mod find;
mod known;
mod lists;
mod parts;
mod row_name;
mod site;
mod strand;

pub use find::{NamingRequest, has_all};
pub use known::is_annotators;
pub use row_name::{CellFault, Offer, RowKind, RowName};
pub use site::ColumnProblem;
pub use strand::{AlleleStrand, StrandSettler};

use super::marks::RowMarks;
use crate::input::format::{PositionColumns, Positions, Row};
use crate::model::dataset::Identity;
use crate::model::variant::{Gene, NameFault, VariantName};
use annotated::AnnotatedNames;
use parts::PartColumns;
use site::{EMPTY_ALLELE, SiteColumns, is_absent};

/// The columns that identify a variant in one file. With none, each row is a variant.
#[derive(Debug, Default)]
pub struct NameColumns {
    /// The position and alleles, as the config or the format gives them.
    site: Option<SiteColumns>,
    /// The config identifies variants by name, perhaps because this file is on another build. The
    /// position then only tells the file's own variants apart.
    is_site_set_aside: bool,
    names: NameSource,
    /// The gene of a change that comes with none.
    default_gene: Option<DefaultGene>,
}

/// Where a row's other names come from.
#[derive(Debug, Default)]
enum NameSource {
    #[default]
    Nowhere,
    /// Any columns, which are a name if together they read as one, and text if they do not.
    List(Vec<usize>),
    /// The columns that the config gives for each part.
    Stated(PartColumns),
    /// Those that an annotator wrote.
    Annotated(AnnotatedNames),
}

#[derive(Debug)]
enum DefaultGene {
    /// The config's `for_gene`.
    Fixed(Gene),
    /// The dataset's column of genes.
    Column(usize),
}

impl NameColumns {
    /// Whether any column says which variant a row is about.
    pub fn names_variants(&self) -> bool {
        self.site.is_some() || self.has_names()
    }

    /// Whether a row may have a name besides its position.
    pub fn has_names(&self) -> bool {
        !matches!(self.names, NameSource::Nowhere)
    }

    /// Whether the file's positions are matched with those of others, and so must be of their
    /// build.
    pub fn matches_by_position(&self) -> bool {
        !self.is_site_set_aside
    }

    /// Whether a row's names are only ever a supplement to its position.
    pub fn always_has_site(&self) -> bool {
        let is_supplement = matches!(self.names, NameSource::Nowhere | NameSource::Annotated(_));
        self.site.is_some() && !self.is_site_set_aside && is_supplement
    }

    /// Whether the config chose the columns of each part of a name, so that a transcript in them is
    /// the laboratory's own choice.
    pub fn is_stated(&self) -> bool {
        matches!(self.names, NameSource::Stated(_))
    }

    /// Every column that is read. The first is the one at which to report a faulty name.
    pub fn columns(&self) -> Vec<usize> {
        let mut columns = self.site.map(SiteColumns::columns).unwrap_or_default();
        match &self.names {
            NameSource::Nowhere => {}
            NameSource::List(list) => columns.extend(list),
            NameSource::Stated(parts) => columns.extend(parts.columns()),
            NameSource::Annotated(annotation) => columns.extend(annotation.columns()),
        }

        if let Some(DefaultGene::Column(column)) = self.default_gene {
            columns.push(column);
        }
        columns
    }

    /// The columns that the config says hold a change or a whole name.
    pub fn stated_changes(&self) -> impl Iterator<Item = usize> {
        let columns = match &self.names {
            NameSource::Stated(parts) => [parts.name, parts.coding, parts.protein],
            _ => [None; 3],
        };
        columns.into_iter().flatten()
    }

    /// How these columns tell variants apart.
    pub fn identity(&self) -> Identity {
        if self.site.is_some() && !self.is_site_set_aside {
            Identity::Genomic
        } else if self.names_variants() {
            Identity::Named
        } else {
            Identity::Rows
        }
    }

    /// Where a row's place in the genome is, if it has columns of its own and is matched on.
    pub fn position_columns(&self) -> Option<PositionColumns> {
        self.site
            .filter(|_| !self.is_site_set_aside)?
            .position_columns()
    }

    /// A quick test that spares most rows of a large joined file from being read further.
    pub fn is_elsewhere(&self, row: &dyn Row, positions: &Positions) -> bool {
        self.site
            .is_some_and(|site| site.is_elsewhere(row, positions))
    }

    /// Replaces `name` with the row's position, and the names that the config asks for.
    pub fn read(
        &self,
        row: &dyn Row,
        strand: AlleleStrand,
        name: &mut RowName,
    ) -> Result<(), ColumnProblem> {
        name.clear();
        if let Some(site) = self.site {
            site.read(row, strand, name)?;
        }
        if name.kind == RowKind::Symbolic {
            return Ok(());
        }
        if self.is_site_set_aside && name.site.take().is_some() {
            name.kind = RowKind::SetAside;
            name.build = None;
        }

        match &self.names {
            NameSource::List(columns) => self.read_list(columns, row, name),
            NameSource::Stated(parts) => {
                parts.read(row, self.default_gene(row), self.gene_column(), name);
            }
            NameSource::Annotated(annotation) if name.kind == RowKind::Unnamed => {
                annotation.read_identity(row, name);
            }
            NameSource::Annotated(_) | NameSource::Nowhere => {}
        }

        if name.kind == RowKind::Geneless {
            let mut filled = self
                .columns()
                .into_iter()
                .filter(|column| !is_absent(row.cell(*column).trim()));
            let column = filled.next().unwrap_or_default();
            name.note_fault(column, NameFault::NoGene, row.cell(column).trim());
        }
        Ok(())
    }

    /// Adds what an annotator calls the variant on each transcript of the row. Most rows of a file
    /// that is joined by position are spared this.
    pub fn read_annotation(&self, row: &dyn Row, marks: &RowMarks, name: &mut RowName) {
        let NameSource::Annotated(annotation) = &self.names else {
            if let [offer] = &mut name.offers[..] {
                offer.take_marks(marks);
            }
            return;
        };
        if matches!(name.kind, RowKind::Symbolic | RowKind::OtherBuild) {
            return;
        }

        name.offers.clear();
        annotation.read(row, marks, &mut name.offers);
        for offer in name
            .offers
            .iter_mut()
            .filter(|offer| offer.name.gene.is_none())
        {
            offer.name.gene = self.default_gene(row);
        }
        if name.kind == RowKind::Unnamed && self.site.is_none() {
            name.identify_by_offers();
        }
    }

    fn default_gene(&self, row: &dyn Row) -> Option<Gene> {
        match self.default_gene.as_ref()? {
            DefaultGene::Fixed(gene) => Some(gene.clone()),
            DefaultGene::Column(column) => cells::only_gene(&row.cell(*column)),
        }
    }

    fn gene_column(&self) -> Option<usize> {
        match self.default_gene.as_ref()? {
            DefaultGene::Fixed(_) => None,
            DefaultGene::Column(column) => Some(*column),
        }
    }

    /// Leaves the row unnamed if any of the cells has no value.
    fn read_list(&self, columns: &[usize], row: &dyn Row, name: &mut RowName) {
        // With colons, a chromosome's accession and three more cells would read as SPDI.
        let mut together = String::new();
        for (number, column) in columns.iter().enumerate() {
            let cell = row.cell(*column);
            let part = cell.trim();
            if is_absent(part) || (number == 0 && part == EMPTY_ALLELE) {
                name.shown.clear();
                return name.note_fault(*column, NameFault::Empty, "");
            }

            if number > 0 {
                name.shown.push(':');
                together.push('/');
            }
            name.shown.push_str(part);
            together.push_str(part);
        }

        let (mut read, build) = VariantName::parse_with_build(&together)
            .unwrap_or_else(|_| (VariantName::of_text(&name.shown), None));
        let several = || cells::with_value(row, self.gene_column(), cells::all_genes);
        if read.lacks_gene()
            && let Some(gene) = self.default_gene(row).or_else(several)
        {
            name.written.push_str(&name.shown);
            name.shown.insert_str(0, &format!("{}:", gene.as_str()));
            read.gene = Some(gene);
        }
        name.identify(read, build);
    }
}
