//! A dataset's variants with their PP3 and BP4 renewed by a policy. Counts and lists both come
//! from here, so they cannot disagree.

use super::policy;
use crate::model::OldNew;
use crate::model::acmg::{ClassChange, Codes};
use crate::model::dataset::Dataset;
use crate::model::policy::Policy;
use crate::model::settings::{ClassificationSettings, Plan};

/// One policy's points for one dataset that has codes.
pub struct Renewal<'a> {
    /// It may be a watch list.
    pub dataset: &'a Dataset,
    /// The policy in use, or a candidate.
    pub policy: &'a Policy,
    settings: ClassificationSettings,
    /// One for each variant. `None` is unscored.
    points: Vec<Option<i8>>,
}

/// One variant, before and after.
#[derive(Clone, Copy, Debug)]
pub struct Renewed {
    /// Its position in the dataset.
    pub variant: usize,
    /// Its class may be the same.
    pub change: ClassChange,
}

impl<'a> Renewal<'a> {
    /// Works out the points.
    pub fn new(plan: &Plan, dataset: &'a Dataset, policy: &'a Policy) -> Self {
        let awards = policy::awards(plan, policy, dataset);
        Self {
            dataset,
            policy,
            settings: plan.classification,
            points: awards.iter().map(|award| award.points).collect(),
        }
    }

    /// One for each policy, with that in use first. None if the dataset has no codes.
    pub fn each(plan: &'a Plan, dataset: &'a Dataset) -> Vec<Self> {
        let policies = plan.policies.iter().filter(|_| dataset.codes.is_some());
        policies
            .map(|policy| Self::new(plan, dataset, policy))
            .collect()
    }

    /// The variants that it scores, set against their codes as applied.
    pub fn against_applied(&self) -> impl Iterator<Item = Renewed> {
        self.sound().filter_map(|(variant, codes)| {
            let change = codes.reclassified(self.points[variant]?, self.settings);
            Some(Renewed { variant, change })
        })
    }

    /// The variants that either policy scores, set against the one `in_use`. Where one of the two
    /// does not score a variant, it gives no points.
    pub fn against_policy(&self, in_use: &Self) -> impl Iterator<Item = Renewed> {
        self.sound().filter_map(move |(variant, codes)| {
            let (old, new) = (in_use.points[variant], self.points[variant]);
            old.or(new)?;

            let points = OldNew { old, new }.map(Option::unwrap_or_default);
            let change = codes.between(points, self.settings);
            Some(Renewed { variant, change })
        })
    }

    /// The variants that it does not score, each set against what it would be with no points.
    pub fn unscored(&self) -> impl Iterator<Item = Renewed> {
        let unscored = self.sound().filter(|(at, _)| self.points[*at].is_none());
        unscored.map(|(variant, codes)| Renewed {
            variant,
            change: codes.reclassified(0, self.settings),
        })
    }

    fn sound(&self) -> impl Iterator<Item = (usize, Codes)> {
        let with_codes =
            |variant| Some((variant, self.dataset.sound_codes(variant, self.settings)?));
        (0..self.dataset.size()).filter_map(with_codes)
    }
}

/// Those whose class changes: first those that leave likely pathogenic, then those that enter it,
/// then those that enter or leave uncertain from below.
pub fn changes(variants: impl Iterator<Item = Renewed>) -> Vec<Renewed> {
    let mut changes: Vec<Renewed> = variants.filter(|it| it.change.is_change()).collect();
    changes.sort_by_key(|Renewed { change, .. }| {
        let keeps_label = change.old.class.label() == change.new.class.label();
        (change.crossing().is_none(), change.crossing(), keeps_label)
    });
    changes
}
