//! What a laboratory has yet to state about its study.

use super::plan::Plan;
use super::report::ReportSettings;

/// A field that the report shows as "not stated".
#[derive(Debug)]
pub struct Unstated {
    /// As a message names it, such as "version of predictor REVEL".
    pub field: String,
    /// Whether `status = "final"` is refused without it.
    pub needed_for_final: bool,
}

impl ReportSettings {
    /// What is left out of these settings, and then of the plan.
    pub fn unstated(&self, plan: &Plan) -> Vec<Unstated> {
        let mut omissions = Omissions::default();
        omissions.in_report(self);
        omissions.in_plan(plan);
        omissions.fields
    }
}

/// Gathers the fields that have no value.
#[derive(Default)]
struct Omissions {
    fields: Vec<Unstated>,
}

impl Omissions {
    fn in_report(&mut self, report: &ReportSettings) {
        self.require("[report] id", &report.id);
        self.require("[report] intended_use", &report.intended_use);
        self.require("[report] laboratory", &report.laboratory);
        self.require("[report] fitness", &report.fitness);

        self.advise("[report] revision", &report.revision);

        self.advise("[report] purpose", &report.purpose);
        self.advise("[report] author", &report.author);
        self.advise("[report] reviewer", &report.reviewer);
        self.advise("[report] authoriser", &report.authoriser);
        self.advise("[report] review_date", &report.review_date);
        self.advise("[report] contact", &report.contact);
    }

    fn in_plan(&mut self, plan: &Plan) {
        self.require("at least one [[criterion]]", &plan.criteria.first());
        self.advise("[benchmark] prevalence", &plan.benchmark.prevalence);

        for predictor in &plan.predictors {
            let field = |key: &str| format!("{key} of predictor {}", predictor.name);
            self.require(field("version"), &predictor.version);
            self.advise(field("rule_source"), &predictor.rule_source);
        }

        for dataset in &plan.datasets {
            let field = |key: &str| format!("{key} of dataset {}", dataset.name);
            self.require(field("source"), &dataset.source);
            self.advise(field("build"), &dataset.build);
            if !dataset.watch_list {
                let answer = &dataset.labels_used_predictors;
                self.advise(field("labels_used_predictors"), answer);
            }
        }

        for (criterion, number) in plan.criteria.iter().zip(1..) {
            self.advise(format!("reason of criterion {number}"), &criterion.reason);
        }
    }

    /// Notes a field that a final report must have, if it has no value.
    fn require<T>(&mut self, field: impl Into<String>, value: &Option<T>) {
        if value.is_none() {
            self.fields.push(Unstated {
                field: field.into(),
                needed_for_final: true,
            });
        }
    }

    /// Notes a field that a final report can do without, if it has no value.
    fn advise<T>(&mut self, field: impl Into<String>, value: &Option<T>) {
        if value.is_none() {
            self.fields.push(Unstated {
                field: field.into(),
                needed_for_final: false,
            });
        }
    }
}
