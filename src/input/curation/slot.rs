//! Where the cells are kept of each column that the config names.

/// One of a dataset's sheets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SheetId {
    /// The rows of all the dataset's own files.
    Own,
    /// The rows of a joined file, by its position among the joins.
    Joined(usize),
}

/// Where one column's cells are kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    /// The sheet of the files that have the column.
    pub sheet: SheetId,
    /// The position among that sheet's slots.
    pub index: usize,
}

/// Where one predictor's cells are kept.
#[derive(Clone, Copy, Debug)]
pub enum ScoreSlots {
    /// The column that the config names.
    One(Slot),
    /// SpliceAI's four delta scores, all in one sheet.
    Deltas([Slot; 4]),
}

impl ScoreSlots {
    /// The slot that stands for them all in a message.
    pub fn first(self) -> Slot {
        match self {
            Self::One(slot) | Self::Deltas([slot, ..]) => slot,
        }
    }
}

/// The slot of every column that one dataset needs.
#[derive(Debug)]
pub struct Slots {
    /// `None` if no column gives the label.
    pub label: Option<Slot>,
    /// `None` if no column gives the ACMG codes.
    pub codes: Option<Slot>,
    /// `None` if no column gives the gene.
    pub gene: Option<Slot>,
    /// In the recipe's order.
    pub strata: Vec<Slot>,
    /// In the recipe's order.
    pub show: Vec<Slot>,
    /// `None` unless the config names the column of consequences.
    pub consequence: Option<Slot>,
    /// In the plan's order.
    pub predictors: Vec<ScoreSlots>,
    /// In the recipe's order.
    pub filters: Vec<Slot>,
    /// One for each join.
    pub amino_acids: Vec<AminoAcidSlots>,
}

/// The amino-acid change on each side of a join; empty if it matches without one.
#[derive(Debug, Default)]
pub struct AminoAcidSlots {
    /// All in one sheet: the dataset's own, or one joined earlier.
    pub here: Vec<Slot>,
    /// In the joined file.
    pub there: Vec<Slot>,
}
