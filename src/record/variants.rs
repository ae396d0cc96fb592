//! A dataset's normalised variants, as the record keeps them.
//!
//! Reading checks all that later code relies on, as a folder may have been edited along with its
//! checksums.

use std::error::Error;
use std::io::{self, Read, Write};

use csv::StringRecord;

use super::codes::{self, CodePart};
use crate::diagnostic::quote;
use crate::limits;
use crate::model::acmg::VariantCodes;
use crate::model::dataset::{Account, Dataset, FactorBuilder, StepNumber, Texts};
use crate::model::rule::Rule;
use crate::model::settings::Plan;
use crate::model::spelling::name_of;
use crate::model::value::{Value, Values};
use crate::model::variant::{Mismatch, NamePart, Names};
use crate::model::{ByLabel, Label};
use crate::report::tables::{DataTable, Datum, Formulas};

/// Strata, predictors and shown columns go by position, so that no name of the user's can clash.
#[derive(Clone, Copy)]
enum StoredColumn {
    Variant,
    Label,
    ExcludedAtStep,
    UnmatchedJoins,
    Gene,
    Stratum(usize),
    Value(usize),
    Shown(usize),
    Codes(CodePart),
    Mismatch(usize),
    Written,
    Name(NamePart),
}

const FIXED_COLUMNS: [StoredColumn; 5] = [
    StoredColumn::Variant,
    StoredColumn::Label,
    StoredColumn::ExcludedAtStep,
    StoredColumn::UnmatchedJoins,
    StoredColumn::Gene,
];

impl StoredColumn {
    fn all(account: &Account, predictors: usize) -> impl Iterator<Item = Self> {
        let names = [Self::Written]
            .into_iter()
            .chain(NamePart::ALL.map(Self::Name));
        let codes = CodePart::ALL.into_iter().map(Self::Codes);
        FIXED_COLUMNS
            .into_iter()
            .chain((0..account.strata.len()).map(Self::Stratum))
            .chain((0..predictors).map(Self::Value))
            .chain((0..account.show.len()).map(Self::Shown))
            .chain(codes.filter(|_| account.codes.is_some()))
            .chain((0..joins_with_reasons(account)).map(Self::Mismatch))
            .chain(names.filter(|_| account.has_names))
    }

    fn name(self) -> String {
        match self {
            Self::Variant => "variant".into(),
            Self::Label => "label".into(),
            Self::ExcludedAtStep => "excluded_at_step".into(),
            Self::UnmatchedJoins => "unmatched_joins".into(),
            Self::Gene => "gene".into(),
            Self::Stratum(position) => format!("stratum_{}", position + 1),
            Self::Value(position) => format!("value_{}", position + 1),
            Self::Shown(position) => format!("shown_{}", position + 1),
            Self::Codes(part) => part.name().into(),
            Self::Mismatch(position) => format!("mismatch_{}", position + 1),
            Self::Written => "written".into(),
            Self::Name(part) => format!("name_{}", name_of(part)),
        }
    }

    #[inline]
    fn cell(self, dataset: &Dataset, variant: usize) -> Datum<'_> {
        match self {
            Self::Variant => dataset.ids.get(variant).into(),
            Self::Label => dataset.labels[variant].name().into(),
            Self::ExcludedAtStep => dataset.exclusions[variant].map(f64::from).into(),
            Self::UnmatchedJoins => dataset.unmatched.get(variant).into(),
            Self::Gene => match &dataset.genes {
                Some(genes) => genes.get(variant).into(),
                None => Datum::Empty,
            },
            Self::Stratum(position) => dataset.strata[position].get(variant).into(),
            Self::Value(position) => dataset.values[position].get(variant).stored().into(),
            Self::Shown(position) => dataset.shown[position].get(variant).into(),
            Self::Codes(part) => match &dataset.codes {
                Some(codes) => part.cell(codes[variant]),
                None => Datum::Empty,
            },
            Self::Mismatch(position) => dataset.mismatches[position][variant]
                .map_or("", Mismatch::spelling)
                .into(),
            Self::Written => dataset.written.get(variant).into(),
            Self::Name(part) => dataset.names.part(variant, part).into(),
        }
    }
}

fn joins_with_reasons(account: &Account) -> usize {
    if account.knows_only_text() {
        0
    } else {
        account.joins.len()
    }
}

fn header(account: &Account, predictors: usize) -> Vec<String> {
    StoredColumn::all(account, predictors)
        .map(StoredColumn::name)
        .collect()
}

/// Writes a dataset's variants as CSV.
pub fn write(dataset: &Dataset, out: &mut dyn Write) -> io::Result<()> {
    let account = &dataset.account;
    let predictors = dataset.values.len();
    let columns: Vec<StoredColumn> = StoredColumn::all(account, predictors).collect();
    let header = header(account, predictors);

    let table = DataTable::on_demand("variants", header, dataset.size(), |variant, visit| {
        for column in &columns {
            visit(column.cell(dataset, variant));
        }
    });
    table.write_csv(out, Formulas::Kept)
}

/// Reads the variants of the dataset that `account` describes.
pub fn read(file: impl Read, plan: &Plan, account: Account) -> Result<Dataset, Box<dyn Error>> {
    let mut reader = csv::Reader::from_reader(file);
    if *reader.headers()? != header(&account, plan.predictors.len()) {
        return Err("its columns are not those of the settings".into());
    }

    let mut builder = DatasetBuilder::new(plan, account);
    let mut row = StringRecord::new();
    while reader.read_record(&mut row)? {
        let line = builder.labels.len() + 2;
        builder
            .push(&row)
            .map_err(|cell| format!("{} on line {line} is not valid", quote(cell)))?;
        limits::VARIANTS
            .check(builder.labels.len())
            .map_err(|_| "it has too many variants")?;
    }

    let dataset = builder.finish();
    if !(flow_adds_up(&dataset) && fits_plan(&dataset, plan) && codes::fit(&dataset, plan)) {
        return Err("its variants do not agree with the recorded flow".into());
    }
    Ok(dataset)
}

struct DatasetBuilder<'a> {
    plan: &'a Plan,
    account: Account,
    ids: Texts,
    labels: Vec<Label>,
    exclusions: Vec<Option<StepNumber>>,
    unmatched: FactorBuilder,
    genes: FactorBuilder,
    strata: Vec<FactorBuilder>,
    values: Vec<Values>,
    shown: Vec<Texts>,
    codes: Option<Vec<VariantCodes>>,
    mismatches: Vec<Vec<Option<Mismatch>>>,
    written: Texts,
    names: Names,
}

impl<'a> DatasetBuilder<'a> {
    fn new(plan: &'a Plan, account: Account) -> Self {
        Self {
            plan,
            ids: Texts::default(),
            labels: Vec::new(),
            exclusions: Vec::new(),
            unmatched: FactorBuilder::default(),
            genes: FactorBuilder::default(),
            strata: account
                .strata
                .iter()
                .map(|_| FactorBuilder::default())
                .collect(),
            values: plan
                .predictors
                .iter()
                .map(|predictor| predictor.rule.no_values())
                .collect(),
            shown: vec![Texts::default(); account.show.len()],
            codes: account.codes.map(|_| Vec::new()),
            mismatches: vec![Vec::new(); joins_with_reasons(&account)],
            written: Texts::default(),
            names: Names::default(),
            account,
        }
    }

    /// Adds a variant, or gives the cell that is not valid. The reader has checked the row's
    /// length.
    fn push<'r>(&mut self, row: &'r StringRecord) -> Result<(), &'r str> {
        let mut cells = row.iter();
        let [id, label, step, unmatched, gene] =
            FIXED_COLUMNS.map(|_| cells.next().unwrap_or_default());

        self.ids.push(id);
        self.labels.push(
            Label::ALL
                .into_iter()
                .find(|known| known.name() == label)
                .ok_or(label)?,
        );
        self.exclusions.push(self.exclusion(step)?);
        self.unmatched.push(unmatched);
        self.genes.push(gene);

        for (stratum, level) in self.strata.iter_mut().zip(&mut cells) {
            stratum.push(level);
        }
        for ((values, predictor), cell) in self
            .values
            .iter_mut()
            .zip(&self.plan.predictors)
            .zip(&mut cells)
        {
            values.push(value(&predictor.rule, cell).ok_or(cell)?);
        }
        for (column, cell) in self.shown.iter_mut().zip(&mut cells) {
            column.push(cell);
        }
        if let Some(column) = &mut self.codes {
            let parts = CodePart::ALL.map(|_| cells.next().unwrap_or_default());
            column.push(codes::read(parts)?);
        }
        self.push_matching(cells)
    }

    /// Adds why the joins lack the variant, and its names.
    fn push_matching<'r>(
        &mut self,
        mut cells: impl Iterator<Item = &'r str>,
    ) -> Result<(), &'r str> {
        for (join, cell) in self.mismatches.iter_mut().zip(&mut cells) {
            let mut known = Mismatch::ALL.into_iter();
            let mismatch = known.find(|mismatch| mismatch.spelling() == cell);
            if mismatch.is_none() && !cell.is_empty() {
                return Err(cell);
            }
            join.push(mismatch);
        }

        self.written.push(cells.next().unwrap_or_default());
        if self.account.has_names {
            self.names
                .push_parts(NamePart::ALL.map(|_| cells.next().unwrap_or_default()));
        }
        Ok(())
    }

    fn exclusion<'r>(&self, cell: &'r str) -> Result<Option<StepNumber>, &'r str> {
        match cell.parse::<StepNumber>() {
            _ if cell.is_empty() => Ok(None),
            Ok(step) if usize::from(step) < self.account.flow.len() => Ok(Some(step)),
            _ => Err(cell),
        }
    }

    fn finish(self) -> Dataset {
        Dataset {
            ids: self.ids,
            labels: self.labels,
            exclusions: self.exclusions,
            genes: self.account.has_genes.then(|| self.genes.finish()),
            strata: self.strata.into_iter().map(FactorBuilder::finish).collect(),
            shown: self.shown,
            mismatches: self.mismatches,
            written: self.written,
            names: self.names,
            unread: Vec::new(),
            codes: self.codes,
            values: self.values,
            unmatched: self.unmatched.finish(),
            labels_left_over: Vec::new(),
            account: self.account,
        }
    }
}

fn value(rule: &Rule, cell: &str) -> Option<Value> {
    if cell.is_empty() {
        Some(Value::Missing)
    } else {
        rule.stored_value(cell.parse().ok()?)
    }
}

/// Whether the flow's counts follow from one another, and end in the variants that were read.
fn flow_adds_up(dataset: &Dataset) -> bool {
    let flow = &dataset.account.flow;
    // Checked first, so that no sum below can overflow.
    let mut counts = flow
        .iter()
        .flat_map(|step| [step.removed, step.remaining])
        .flat_map(ByLabel::into_array);
    if flow.is_empty() || counts.any(|count| count > limits::CELLS.most) {
        return false;
    }

    let steps_follow = flow.iter().zip(&flow[1..]).all(|(before, step)| {
        before.remaining == ByLabel::from_fn(|label| step.remaining[label] + step.removed[label])
    });
    steps_follow
        && dataset.account.kept() == ByLabel::from_fn(|label| dataset.analysed(label).count())
}

fn fits_plan(dataset: &Dataset, plan: &Plan) -> bool {
    let account = &dataset.account;
    let has_both_classes = account.kept().classes().fewest() > 0;
    let strata: usize = dataset
        .strata
        .iter()
        .map(|factor| factor.levels.len())
        .sum();

    plan.dataset(&account.dataset)
        .is_some_and(|planned| planned.watch_list || has_both_classes)
        && account.scores.len() == plan.predictors.len()
        && limits::STRATA.check(strata).is_ok()
}
