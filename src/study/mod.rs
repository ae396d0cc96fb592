//! A plan and its datasets to results: the one path for `run`, `verify`, `compare` and `selftest`.
//!
//! [`classifier`] turns values into calls, a [`Cohort`] holds those of one dataset, each module of
//! [`analysis`] asks one question of it, and [`acceptance`] judges the answers.

pub mod acceptance;
pub mod analysis;
pub mod classifier;
pub mod cohort;
pub mod compare;
pub mod planning;
pub mod policy;
pub mod renewal;
pub mod stratum;

mod classes;
mod faults;
mod fingerprint;
mod genes;
mod guard;
mod performance;
mod size;
mod tuning;

use rayon::prelude::*;

use crate::model::dataset::{Account, Dataset};
use crate::model::results::{
    AcrossGenes, Agreement, Benchmark, Calibration, Circularity, CostSpace, DatasetDifference,
    Discrimination, EarlierCoverage, Evidence, Judgement, Labellings, Match, Methods,
    PolicyClasses, PublishedResults, Results,
};
use crate::model::settings::{Fault, Plan, PublishedFigures};
use acceptance::Measured;
use analysis::{
    across_genes, alternatives, bands, benchmark, borderline, calibration, circularity, consensus,
    cost, dataset_difference, discrimination, earlier_coverage, labellings, matching,
    reclassification,
};
use cohort::Cohort;

pub use fingerprint::fingerprint;

/// The version of each analysis's method in this build, by its key in `results.json`.
pub fn methods() -> Methods {
    let methods = [
        ("benchmark", benchmark::METHOD),
        ("across_genes", across_genes::METHOD),
        ("dataset_differences", dataset_difference::METHOD),
        ("discrimination", discrimination::METHOD),
        ("circularity", circularity::METHOD),
        ("evidence", bands::METHOD),
        ("calibration", calibration::METHOD),
        ("matching", matching::METHOD),
        ("consensus", consensus::METHOD),
        ("cost", cost::METHOD),
        ("borderline", borderline::METHOD),
        ("earlier_coverage", earlier_coverage::METHOD),
        ("labellings", labellings::METHOD),
        ("classes", reclassification::METHOD),
        ("candidates", alternatives::METHOD),
        ("rivals", alternatives::METHOD),
        ("criteria", acceptance::METHOD),
        #[cfg(test)]
        ("made_up", analysis::made_up::METHOD),
    ];
    methods.map(|(key, method)| (key.into(), method)).into()
}

/// A plan with its variants called and ranked, ready for any analysis.
pub struct Study<'a> {
    plan: &'a Plan,
    datasets: &'a [Dataset],
    /// One for each labelled dataset.
    cohorts: Vec<Cohort>,
}

impl<'a> Study<'a> {
    /// `datasets` has one for each of the plan's, in its order.
    pub fn new(plan: &'a Plan, datasets: &'a [Dataset]) -> Self {
        Self {
            plan,
            datasets,
            cohorts: Cohort::all(plan, datasets),
        }
    }

    /// What the plan asks of variants that cannot give it. Shows no performance.
    pub fn faults(&self) -> Vec<Fault> {
        faults::all(self.plan, self.datasets, &self.cohorts)
    }

    /// Runs every analysis. Each has a line here, a method below and a line in [`methods`].
    pub fn results(&self) -> Results {
        // Hashing, and parts of several analyses, keep to one thread. So they run side by side.
        let ((fingerprint, circularity, consensus), (benchmark, evidence, cost, matching)) =
            rayon::join(
                || {
                    (
                        fingerprint(self.plan, self.datasets),
                        self.circularity(),
                        self.consensus(),
                    )
                },
                || {
                    let benchmark = self.benchmarks();
                    let (cost, matching) =
                        rayon::join(|| self.cost(&benchmark), || self.matching());
                    (benchmark, self.evidence(), cost, matching)
                },
            );

        let mut results = Results {
            methods: methods(),
            fingerprint,
            criteria: Vec::new(),
            dataset_differences: self.dataset_differences(&benchmark),
            discrimination: self.discrimination(),
            circularity,
            calibration: self.calibration(),
            matching,
            consensus,
            cost,
            borderline: self.on_each_cohort(borderline::run),
            candidates: Some(self.on_each_cohort(alternatives::candidates::run)),
            rivals: Some(self.on_each_cohort(alternatives::rivals::run)),
            earlier_coverage: Some(self.earlier_coverage()),
            labellings: Some(self.labellings()),
            classes: Some(self.classes()),
            #[cfg(test)]
            made_up: Some(self.cohorts.iter().map(analysis::made_up::run).collect()),
            across_genes: Some(self.across_genes()),
            datasets: self.accounts(),
            benchmark,
            evidence,
        };
        results.criteria = self.criteria(&results);
        tuning::mark_leads(&mut results, self.plan);
        results
    }

    /// Every classifier's metrics, for each labelled dataset.
    pub fn benchmarks(&self) -> Vec<Benchmark> {
        self.cohorts
            .par_iter()
            .map(|cohort| benchmark::run(cohort, &self.plan.benchmark, self.plan.seed))
            .collect()
    }

    /// How the evidence bands fare, for each labelled dataset and each predictor or policy.
    pub fn evidence(&self) -> Vec<Evidence> {
        self.on_each_cohort(bands::run)
    }

    /// Every classifier's hit rates, for each labelled dataset that has enough genes.
    pub fn across_genes(&self) -> Vec<AcrossGenes> {
        self.cohorts.iter().flat_map(across_genes::run).collect()
    }

    fn on_each_cohort<T>(&self, analysis: fn(&Cohort, &Plan) -> Vec<T>) -> Vec<T> {
        let cohorts = self.cohorts.iter();
        cohorts
            .flat_map(|cohort| analysis(cohort, self.plan))
            .collect()
    }

    fn accounts(&self) -> Vec<Account> {
        self.datasets
            .iter()
            .map(|dataset| dataset.account.clone())
            .collect()
    }

    fn criteria(&self, results: &Results) -> Vec<Judgement> {
        let measured = Measured {
            policies: &self.plan.policies,
            accounts: &results.datasets,
            benchmarks: &results.benchmark,
            evidence: &results.evidence,
            across_genes: results.across_genes.as_deref().unwrap_or_default(),
        };

        let judge = |criterion| {
            measured
                .judge(criterion)
                .unwrap_or_else(|| acceptance::unjudged(criterion))
        };
        self.plan.criteria.iter().map(judge).collect()
    }

    fn labelled_datasets(&self) -> impl Iterator<Item = &'a Dataset> {
        let has_cohort = |dataset: &&Dataset| {
            self.cohorts
                .iter()
                .any(|cohort| cohort.name == dataset.name())
        };
        self.datasets.iter().filter(has_cohort)
    }

    fn dataset_differences(&self, benchmarks: &[Benchmark]) -> Vec<DatasetDifference> {
        let labelled: Vec<&Dataset> = self.labelled_datasets().collect();
        dataset_difference::run(&labelled, benchmarks)
    }

    fn earlier_coverage(&self) -> Vec<EarlierCoverage> {
        self.labelled_datasets()
            .flat_map(|dataset| earlier_coverage::run(self.plan, dataset))
            .collect()
    }

    fn labellings(&self) -> Vec<Labellings> {
        let relabelling = |(dataset, measured)| labellings::Relabelling {
            plan: self.plan,
            dataset,
            measured,
            judge: bands::run,
        };
        let datasets = self.labelled_datasets().zip(&self.cohorts);
        datasets.filter_map(|it| relabelling(it).run()).collect()
    }

    fn classes(&self) -> Vec<PolicyClasses> {
        let of_dataset = |dataset| reclassification::run(self.plan, dataset);
        self.datasets.iter().flat_map(of_dataset).collect()
    }

    fn discrimination(&self) -> Vec<Discrimination> {
        self.cohorts
            .par_iter()
            .map(|cohort| discrimination::run(cohort, self.plan.benchmark.prevalence))
            .collect()
    }

    fn circularity(&self) -> Vec<Circularity> {
        self.cohorts.par_iter().map(circularity::run).collect()
    }

    fn calibration(&self) -> Vec<Calibration> {
        self.cohorts
            .iter()
            .flat_map(|cohort| calibration::run(cohort, self.plan, self.datasets))
            .collect()
    }

    fn matching(&self) -> Vec<Match> {
        matching::run(&self.cohorts, &self.plan.matching, self.plan.seed)
    }

    fn consensus(&self) -> Vec<Agreement> {
        self.cohorts
            .par_iter()
            .flat_map(|cohort| consensus::run(cohort, &self.plan.consensus, self.plan.seed))
            .collect()
    }

    fn cost(&self, benchmarks: &[Benchmark]) -> Vec<CostSpace> {
        let plan = self.plan;
        self.cohorts
            .par_iter()
            .zip(benchmarks)
            .map(|(cohort, benchmark)| cost::run(cohort, benchmark, &plan.cost, plan.seed))
            .collect()
    }
}

/// Runs the one analysis that needs no variants: cost, from published figures.
pub fn of_published(figures: &PublishedFigures) -> PublishedResults {
    PublishedResults {
        methods: [("cost".into(), cost::METHOD)].into(),
        fingerprint: fingerprint::of_figures(figures),
        cost: cost::of_published(figures),
    }
}
