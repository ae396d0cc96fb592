//! Chooses the one classifier and dataset that a summary describes.

use crate::model::policy::Policy;
use crate::model::results::{Evidence, Performance};
use crate::model::settings::{Consensus, Predictor};
use crate::report::format;
use crate::report::validation::Validation;

const CLASSIFIER_KEY: &str = "classifier";
const DATASET_KEY: &str = "dataset";

/// Why there is no summary: the study has several classifiers or datasets, and names none.
#[derive(Debug)]
pub struct Unchosen {
    /// The keys under `[summary]` that must be set.
    pub keys: Vec<&'static str>,
}

/// The classifier that a summary describes, on the dataset that stands for practice.
pub(super) struct Focus<'a> {
    /// The whole study, with its other classifiers and datasets.
    pub study: Validation<'a>,
    /// The dataset's name in the results.
    pub dataset: &'a str,
    /// The classifier's name in the results.
    pub classifier: &'a str,
    /// The classifier's name as the summary shows it.
    pub short_name: String,
    /// Over the whole dataset.
    pub performance: &'a Performance,
}

impl<'a> Focus<'a> {
    /// Takes those that `[summary]` names or else the policy in use, and the only ones.
    pub fn choose(study: Validation<'a>) -> Result<Self, Unchosen> {
        let plan = study.plan;
        let datasets = plan.labelled_datasets();
        let datasets: Vec<&str> = datasets.map(|dataset| dataset.name.as_str()).collect();
        let classifier = named_or_only(plan.summary_classifier(), &plan.classifiers());
        let dataset = named_or_only(plan.summary.dataset.as_deref(), &datasets);

        let unchosen = |keys: &[&'static str]| Unchosen { keys: keys.into() };
        match (classifier, dataset) {
            (Some(classifier), Some(dataset)) => {
                Self::new(study, classifier, dataset).ok_or_else(|| unchosen(&[CLASSIFIER_KEY]))
            }
            (None, Some(_)) => Err(unchosen(&[CLASSIFIER_KEY])),
            (Some(_), None) => Err(unchosen(&[DATASET_KEY])),
            (None, None) => Err(unchosen(&[CLASSIFIER_KEY, DATASET_KEY])),
        }
    }

    fn new(study: Validation<'a>, classifier: &'a str, dataset: &'a str) -> Option<Self> {
        Some(Self {
            study,
            dataset,
            classifier,
            short_name: shortened(classifier),
            performance: study.results.performance(dataset, classifier)?,
        })
    }

    /// `None` for a consensus or a policy.
    pub fn predictor(&self) -> Option<&'a Predictor> {
        self.study.plan.predictor(self.classifier)
    }

    /// `None` for a predictor or a consensus.
    pub fn policy(&self) -> Option<&'a Policy> {
        self.study.plan.policy(self.classifier)
    }

    /// The policy in use, if the summary describes something else.
    pub fn other_policy_in_use(&self) -> Option<&'a Policy> {
        let in_use = self.study.plan.policy_in_use();
        in_use.filter(|policy| policy.name != self.classifier)
    }

    /// Whether it is a policy whose thresholds were found on the summary's dataset.
    pub fn is_tuned(&self) -> bool {
        self.policy()
            .is_some_and(|policy| policy.is_tuned_on(self.dataset))
    }

    /// The predictors that it reads: itself, if it is one.
    pub fn inputs(&self) -> Vec<&'a Predictor> {
        let names = match (self.policy(), self.consensus_named(self.classifier)) {
            (Some(policy), _) => policy.predictors(),
            (_, Some(consensus)) => consensus.members.iter().map(String::as_str).collect(),
            _ => vec![self.classifier],
        };
        let known = names.into_iter();
        known
            .filter_map(|name| self.study.plan.predictor(name))
            .collect()
    }

    /// How its levels of evidence fared on the summary's dataset, if it has any.
    pub fn evidence(&self) -> Option<&'a Evidence> {
        self.study.results.evidence(self.dataset, self.classifier)
    }

    /// The same for each dataset.
    pub fn all_evidence(&self) -> impl Iterator<Item = &'a Evidence> {
        let all = self.study.results.evidence.iter();
        all.filter(|evidence| evidence.predictor == self.classifier)
    }

    /// Any consensus of the study, whether or not the summary describes it.
    pub fn consensus_named(&self, name: &str) -> Option<&'a Consensus> {
        let mut all = self.study.plan.consensus.iter();
        all.find(|consensus| consensus.name == name)
    }
}

fn named_or_only<'a>(named: Option<&'a str>, choices: &[&'a str]) -> Option<&'a str> {
    match (named, choices) {
        (Some(name), _) => Some(name),
        (None, [only]) => Some(only),
        (None, _) => None,
    }
}

/// A name or a version, cut to a length that two pages can bear.
pub(super) fn shortened(name: &str) -> String {
    const LONGEST_NAME: usize = 40;

    format::brief(name, LONGEST_NAME)
}

/// A stratum such as `source=DDD`, as the summary shows it.
pub(super) fn group_name(stratum: &str) -> String {
    shortened(&stratum.replacen('=', " ", 1))
}
