//! One dataset's analysed variants, called and ranked once for every analysis.

use std::ops::Range;

use rayon::prelude::*;

use super::classifier;
use super::policy::{self, Award};
use super::stratum::Stratum;
use crate::model::dataset::{Dataset, Factor};
use crate::model::results::Confusion;
use crate::model::rule::Direction;
use crate::model::settings::Plan;
use crate::model::{ByClass, Call, Class, Label};
use crate::stats::ranked::Ranked;

/// A dataset's analysed variants: the pathogenic ones, then the benign.
///
/// A variant is known by its position in that order.
#[derive(Debug)]
pub struct Cohort {
    /// The dataset's name.
    pub name: String,
    /// The number of variants in each class.
    pub sizes: ByClass<usize>,
    /// In the plan's order.
    pub classifiers: Vec<Classifier>,
    /// Each variant's gene. `None` without a gene column.
    pub genes: Option<Factor>,
    /// The whole cohort first.
    pub strata: Vec<Stratum>,
}

/// What a predictor, consensus or policy says of a cohort.
#[derive(Debug)]
pub struct Classifier {
    /// As the config names it.
    pub name: String,
    /// One for each variant.
    pub calls: Vec<Call>,
    /// `None` unless it is a predictor that gives scores.
    pub scores: Option<Scores>,
    /// One for each variant, if it is a policy.
    pub awards: Option<Vec<Award>>,
}

/// A predictor's scores, turned so that higher is more damaging.
#[derive(Debug)]
pub struct Scores {
    /// The damaging end of the predictor's own scale, by which scores are turned there and back.
    pub direction: Direction,
    /// The turned scores, with pathogenic variants as the positives.
    pub ranked: Ranked,
}

/// A classifier that has scores.
#[derive(Clone, Copy, Debug)]
pub struct Scorer<'a> {
    /// Its position among the plan's predictors, and among every cohort's classifiers.
    pub position: usize,
    /// As the config names it.
    pub name: &'a str,
    /// Its scores of this cohort.
    pub scores: &'a Scores,
}

impl Cohort {
    /// Those of the labelled datasets.
    pub fn all(plan: &Plan, datasets: &[Dataset]) -> Vec<Self> {
        plan.datasets
            .par_iter()
            .zip(datasets)
            .filter(|(planned, _)| !planned.watch_list)
            .map(|(planned, dataset)| Self::new(plan, &planned.name, dataset))
            .collect()
    }

    fn new(plan: &Plan, name: &str, dataset: &Dataset) -> Self {
        let analysed = AnalysedVariants::of(dataset);
        Self {
            name: name.into(),
            sizes: analysed.sizes,
            classifiers: analysed.classifiers(plan),
            genes: analysed.genes(),
            strata: analysed.strata(),
        }
    }

    /// A cohort of some of a dataset's variants, whatever their labels. It has no genes or strata.
    pub fn of(plan: &Plan, dataset: &Dataset, members: ByClass<Vec<usize>>) -> Self {
        let analysed = AnalysedVariants {
            dataset,
            sizes: members.each_ref().map(Vec::len),
            order: members.into_array().concat(),
        };
        Self {
            name: dataset.name().into(),
            sizes: analysed.sizes,
            classifiers: analysed.classifiers(plan),
            genes: None,
            strata: vec![Stratum::whole()],
        }
    }

    /// The class of the variant at a position.
    pub fn class(&self, variant: usize) -> Class {
        if variant < self.sizes.pathogenic {
            Class::Pathogenic
        } else {
            Class::Benign
        }
    }

    /// The positions of one class's variants.
    pub fn variants(&self, class: Class) -> Range<usize> {
        match class {
            Class::Pathogenic => 0..self.sizes.pathogenic,
            Class::Benign => self.sizes.pathogenic..self.sizes.total(),
        }
    }

    /// The classifier of that name.
    pub fn classifier(&self, name: &str) -> Option<&Classifier> {
        self.classifiers
            .iter()
            .find(|classifier| classifier.name == name)
    }

    /// The predictors that have scores, in the plan's order.
    pub fn scorers(&self) -> Vec<Scorer<'_>> {
        let mut scorers = Vec::new();
        for (position, Classifier { name, scores, .. }) in self.classifiers.iter().enumerate() {
            if let Some(scores) = scores {
                scorers.push(Scorer {
                    position,
                    name,
                    scores,
                });
            }
        }
        scorers
    }

    /// The stratum that holds every variant.
    pub fn whole(&self) -> &Stratum {
        &self.strata[0]
    }

    /// The strata other than the whole.
    pub fn parts(&self) -> &[Stratum] {
        &self.strata[1..]
    }

    /// A stratum for each gene that has a variant. Variants with no gene are in none.
    pub fn by_gene(&self) -> Vec<Stratum> {
        match &self.genes {
            Some(genes) => Stratum::for_each_level("gene", genes),
            None => Vec::new(),
        }
    }

    /// Counts the variants of a stratum for which something holds.
    pub fn count(&self, stratum: &Stratum, holds: impl Fn(usize) -> bool) -> ByClass<usize> {
        let mut counts = ByClass::<usize>::default();
        let mut add = |variant: usize| counts[self.class(variant)] += usize::from(holds(variant));
        match &stratum.members {
            None => (0..self.sizes.total()).for_each(add),
            Some(members) => members.iter().for_each(|variant| add(*variant as usize)),
        }
        counts
    }

    /// Counts one classifier's calls on one stratum.
    pub fn confusion(&self, classifier: &Classifier, stratum: &Stratum) -> Confusion {
        let outcome = |variant: usize| (self.class(variant), classifier.calls[variant]);
        match &stratum.members {
            None => Confusion::tally((0..self.sizes.total()).map(outcome)),
            Some(members) => {
                Confusion::tally(members.iter().map(|variant| outcome(*variant as usize)))
            }
        }
    }
}

/// Picks a cohort's columns out of its dataset's.
struct AnalysedVariants<'a> {
    dataset: &'a Dataset,
    /// The position in the dataset of each of the cohort's variants.
    order: Vec<usize>,
    sizes: ByClass<usize>,
}

impl<'a> AnalysedVariants<'a> {
    fn of(dataset: &'a Dataset) -> Self {
        let mut order: Vec<usize> = dataset.analysed(Label::Pathogenic).collect();
        let pathogenic = order.len();
        order.extend(dataset.analysed(Label::Benign));
        let benign = order.len() - pathogenic;

        let sizes = ByClass { pathogenic, benign };
        Self {
            dataset,
            order,
            sizes,
        }
    }

    fn classifiers(&self, plan: &Plan) -> Vec<Classifier> {
        let of_tools = (plan.classifiers().into_par_iter())
            .zip(classifier::tool_calls(plan, &self.dataset.values))
            .enumerate()
            .map(|(position, (name, calls))| Classifier {
                name: name.into(),
                calls: self.pick(&calls),
                scores: self.scores(plan, position),
                awards: None,
            });

        let of_policies = plan.policies.par_iter().map(|policy| {
            let awards = self.pick(&policy::awards(plan, policy, self.dataset));
            Classifier {
                name: policy.name.clone(),
                calls: awards.iter().map(|award| award.call()).collect(),
                scores: None,
                awards: Some(awards),
            }
        });
        of_tools.chain(of_policies).collect()
    }

    fn pick<T: Copy>(&self, column: &[T]) -> Vec<T> {
        self.order.iter().map(|variant| column[*variant]).collect()
    }

    fn scores(&self, plan: &Plan, classifier: usize) -> Option<Scores> {
        let direction = plan.predictors.get(classifier)?.rule.direction()?;
        let scores = self.dataset.values[classifier].scores()?;

        let turned: Vec<f64> = self
            .order
            .iter()
            .map(|variant| direction.orient(scores[*variant]))
            .collect();
        let ranked = Ranked::new(&turned, self.sizes.pathogenic);
        Some(Scores { direction, ranked })
    }

    fn genes(&self) -> Option<Factor> {
        Some(self.dataset.genes.as_ref()?.reordered(&self.order))
    }

    fn strata(&self) -> Vec<Stratum> {
        let mut strata = vec![Stratum::whole()];
        for (column, factor) in self.dataset.account.strata.iter().zip(&self.dataset.strata) {
            let factor = factor.reordered(&self.order);
            strata.extend(Stratum::for_each_level(column, &factor));
            strata.extend(Stratum::not_stated(column, &factor));
        }
        strata
    }
}
