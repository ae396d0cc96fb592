//! A variant's ACMG codes, as the record keeps them: the sums that decide its class.

use crate::model::acmg::{Applied, Codes, StatedLabel, VariantCodes};
use crate::model::dataset::{Dataset, Step};
use crate::model::settings::Plan;
use crate::model::{Class, Label};
use crate::report::tables::Datum;

/// The points of all 26 other codes at their strongest are within this, either way.
const MOST_OTHER_POINTS: i16 = 26 * Codes::STRONGEST as i16;

/// One of the columns that a dataset with codes adds to its variants.
#[derive(Clone, Copy)]
pub enum CodePart {
    StatedLabel,
    Kind,
    Pp3,
    Bp4,
    Pm1,
    Other,
    StandAlone,
}

impl CodePart {
    /// In the order of the columns.
    pub const ALL: [Self; 7] = [
        Self::StatedLabel,
        Self::Kind,
        Self::Pp3,
        Self::Bp4,
        Self::Pm1,
        Self::Other,
        Self::StandAlone,
    ];

    /// The column's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::StatedLabel => "stated_label",
            Self::Kind => "codes",
            Self::Pp3 => "pp3",
            Self::Bp4 => "bp4",
            Self::Pm1 => "pm1",
            Self::Other => "other_points",
            Self::StandAlone => "stand_alone",
        }
    }

    /// A variant's cell.
    pub fn cell(self, variant: VariantCodes) -> Datum<'static> {
        match (self, variant.applied) {
            (Self::StatedLabel, _) => variant.stated.name().into(),
            (Self::Kind, applied) => applied.kind().into(),
            (Self::Pp3, Applied::Known(codes)) => f64::from(codes.pp3).into(),
            (Self::Bp4, Applied::Known(codes)) => f64::from(codes.bp4).into(),
            (Self::Pm1, Applied::Known(codes)) => f64::from(codes.pm1).into(),
            (Self::Other, Applied::Known(codes)) => f64::from(codes.other).into(),
            (Self::StandAlone, Applied::Known(codes)) => Datum::Boolean(codes.stand_alone),
            _ => Datum::Empty,
        }
    }
}

/// A variant's codes from its cells, or the cell that is not valid.
pub fn read(cells: [&str; CodePart::ALL.len()]) -> Result<VariantCodes, &str> {
    let [label, kind, sums @ ..] = cells;
    let mut labels = StatedLabel::ALL.into_iter();
    let stated = labels.find(|known| known.name() == label).ok_or(label)?;

    let kinds = [
        Applied::Blank,
        Applied::Known(Codes::default()),
        Applied::Differing { leans: false },
        Applied::Differing { leans: true },
    ];
    let applied = match kinds.into_iter().find(|known| known.kind() == kind) {
        Some(Applied::Known(_)) => Applied::Known(read_sums(sums)?),
        Some(applied) if sums.iter().all(|cell| cell.is_empty()) => applied,
        _ => return Err(kind),
    };
    Ok(VariantCodes { applied, stated })
}

fn read_sums([pp3, bp4, pm1, other, stand_alone]: [&str; 5]) -> Result<Codes, &str> {
    let points = |cell: &str, lowest: i8| {
        let points = cell.parse().ok();
        points.filter(|points| (lowest..=lowest + Codes::STRONGEST).contains(points))
    };
    let is_possible = |sum: &i16| (-MOST_OTHER_POINTS..=MOST_OTHER_POINTS).contains(sum);

    Ok(Codes {
        pp3: points(pp3, 0).ok_or(pp3)?,
        bp4: points(bp4, -Codes::STRONGEST).ok_or(bp4)?,
        pm1: points(pm1, 0).ok_or(pm1)?,
        other: other.parse().ok().filter(is_possible).ok_or(other)?,
        stand_alone: stand_alone.parse().map_err(|_| stand_alone)?,
    })
}

/// Whether the codes give the counts that the account has, and the labels that the variants have.
pub fn fit(dataset: &Dataset, plan: &Plan) -> bool {
    let settings = plan.classification;
    let Some(codes) = &dataset.codes else {
        return dataset.account.removed_by(Step::Circular) == 0;
    };

    let mut followed = (0..dataset.size()).filter(|variant| dataset.is_followed(*variant));
    let has_its_label = |variant: usize| {
        let step = dataset.exclusion(variant).map(|step| step.step());
        let stated = codes[variant].stated.class().map(Class::label);
        match step {
            Some(Step::Circular) => {
                codes[variant].leans_on_predictor(settings)
                    && dataset.labels[variant] == Label::Unlabelled
            }
            _ => dataset.labels[variant] == stated.unwrap_or(Label::Unlabelled),
        }
    };

    dataset.account.codes == dataset.code_tally(settings) && followed.all(has_its_label)
}
