//! How far do the main figures depend on setting aside the labels that lean on the predictor?

use rayon::prelude::*;

use crate::model::acmg::{Applied, StatedLabel, VariantCodes};
use crate::model::dataset::{Dataset, Step};
use crate::model::metric::Metric;
use crate::model::results::{Evidence, Labelling, LabellingResult, Labellings, MainFigures};
use crate::model::settings::{ClassificationSettings, Plan};
use crate::model::{ByClass, Call, Class, Label};
use crate::study::cohort::{Classifier, Cohort};
use crate::study::performance;

/// The version of this method, which a record keeps beside its numbers.
pub const METHOD: u32 = 1;

const RATES: [Metric; 2] = [Metric::StrictSensitivity, Metric::StrictSpecificity];

/// The question of one dataset.
pub struct Relabelling<'a> {
    /// Its classifiers, and how points give a class.
    pub plan: &'a Plan,
    /// A labelled dataset.
    pub dataset: &'a Dataset,
    /// Its cohort, as every other analysis has it.
    pub measured: &'a Cohort,
    /// Judges the evidence that each classifier gives a cohort.
    pub judge: fn(&Cohort, &Plan) -> Vec<Evidence>,
}

impl Relabelling<'_> {
    /// `None` if the dataset has no codes.
    pub fn run(&self) -> Option<Labellings> {
        let codes = self.dataset.codes.as_ref()?;
        let eligible = self.eligible();
        let measured = match self.dataset.account.circular_kept() {
            0 => Labelling::SetAside,
            _ => Labelling::AsStated,
        };

        // One at a time, as each cohort holds every predictor's ranks.
        let under = |labelling: Labelling| {
            let label =
                |variant: &usize| label(codes[*variant], labelling, self.plan.classification);
            let members = ByClass::from_fn(|class| {
                let of_class = eligible.iter().filter(|it| label(it) == class.label());
                of_class.copied().collect::<Vec<_>>()
            });

            if self.are_measured(&members) {
                self.figures(labelling, self.measured)
            } else {
                self.figures(labelling, &Cohort::of(self.plan, self.dataset, members))
            }
        };
        Some(Labellings {
            dataset: self.dataset.name().into(),
            measured,
            each: Labelling::ALL.map(under).into(),
        })
    }

    /// The variants that would be measured if they had a label.
    fn eligible(&self) -> Vec<usize> {
        let dataset = self.dataset;
        let mut steps = dataset.account.flow.iter();
        let needs_every_call = steps.any(|step| step.step() == Step::CompleteCases);

        let is_complete = |variant: usize| {
            let mut predictors = self.plan.predictors.iter().zip(&dataset.values);
            predictors.all(|(it, values)| it.rule.call(values.get(variant)) != Call::NoCall)
        };
        (0..dataset.size())
            .filter(|variant| dataset.is_followed(*variant))
            .filter(|variant| !needs_every_call || is_complete(*variant))
            .collect()
    }

    fn are_measured(&self, members: &ByClass<Vec<usize>>) -> bool {
        let is_measured = |(class, variants): (Class, &Vec<usize>)| {
            (self.dataset.analysed(class.label())).eq(variants.iter().copied())
        };
        members.iter().all(is_measured)
    }

    fn figures(&self, labelling: Labelling, cohort: &Cohort) -> LabellingResult {
        let evidence = (self.judge)(cohort, self.plan);
        let classifiers = cohort.classifiers.par_iter();
        LabellingResult {
            labelling,
            sizes: cohort.sizes,
            classifiers: classifiers
                .map(|classifier| main_figures(cohort, classifier, &evidence))
                .collect(),
        }
    }
}

fn label(codes: VariantCodes, labelling: Labelling, settings: ClassificationSettings) -> Label {
    match (labelling, codes.stated, codes.applied) {
        (Labelling::WithUncertain, StatedLabel::Uncertain, Applied::Known(known)) => {
            known.class_by_others(settings).label()
        }
        _ if labelling != Labelling::AsStated && codes.leans_on_predictor(settings) => {
            Label::Unlabelled
        }
        _ => codes.stated.class().map_or(Label::Unlabelled, Class::label),
    }
}

fn main_figures(cohort: &Cohort, classifier: &Classifier, evidence: &[Evidence]) -> MainFigures {
    let counts = cohort.confusion(classifier, cohort.whole());
    let mut metrics = performance::proportions(counts, &RATES);
    if let Some(scores) = &classifier.scores {
        let of_scores = performance::of_scores(&scores.ranked).into_iter();
        metrics.extend(of_scores.filter(|(metric, _)| *metric == Metric::Auc));
    }

    let own = evidence.iter().find(|it| it.predictor == classifier.name);
    MainFigures {
        classifier: classifier.name.clone(),
        counts,
        metrics,
        directions: own.map_or(Vec::new(), |own| own.directions().to_vec()),
    }
}
