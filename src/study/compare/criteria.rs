//! The new run's criteria, judged on the baseline too.

use super::runs::Run;
use crate::model::dataset::Account;
use crate::model::results::{Judgement, Rejudged};
use crate::study::Study;
use crate::study::acceptance::Measured;

/// Sets the baseline's verdict beside each of the new run's `judgements`.
pub(super) fn rejudge(baseline: Run<'_>, judgements: &[Judgement]) -> Vec<Rejudged> {
    let study = Study::new(baseline.plan, baseline.datasets);
    let measured = Measured {
        policies: &baseline.plan.policies,
        accounts: &renamed_accounts(baseline),
        benchmarks: &study.benchmarks(),
        evidence: &study.evidence(),
        across_genes: &study.across_genes(),
    };

    judgements
        .iter()
        .map(|new| Rejudged {
            old: measured.judge(&new.criterion),
            new: new.clone(),
        })
        .collect()
}

/// A rename changes the plan alone, and a criterion finds its dataset's account by the new name.
fn renamed_accounts(run: Run<'_>) -> Vec<Account> {
    run.datasets
        .iter()
        .zip(&run.plan.datasets)
        .map(|(dataset, planned)| Account {
            dataset: planned.name.clone(),
            ..dataset.account.clone()
        })
        .collect()
}
