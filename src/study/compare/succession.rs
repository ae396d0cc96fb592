//! Pairs the policy in use with the one that was in use, whatever their names.
//!
//! By name alone, a laboratory that adopts last year's candidate would be told that nothing
//! changed.

use super::settings::IN_USE;
use crate::model::policy::Policy;
use crate::model::results::{SettingChange, Subject};
use crate::model::settings::Plan;

/// A policy in use that has another name than the one before it.
pub(super) struct Succession<'a> {
    /// In the earlier run.
    pub former: &'a Policy,
    /// The name of the one in use in the newest.
    successor: &'a str,
}

impl<'a> Succession<'a> {
    /// `None` also if the earlier run has a predictor or consensus of the new name to pair with.
    pub fn between(earlier: &'a Plan, newest: &'a Plan) -> Option<Self> {
        let former = earlier.policy_in_use()?;
        let successor = newest.policy_in_use()?.name.as_str();

        let is_paired_otherwise =
            earlier.position(successor).is_some() && earlier.policy(successor).is_none();
        (former.name != successor && !is_paired_otherwise).then_some(Self { former, successor })
    }

    /// As a changed setting. `baseline` has the names that the laboratory gave.
    pub fn listed(&self, baseline: &Plan) -> SettingChange {
        SettingChange {
            subject: Subject::Policy,
            name: self.successor.into(),
            setting: IN_USE.into(),
            old: baseline.policy_in_use().map(|policy| policy.name.clone()),
            new: Some(self.successor.into()),
        }
    }

    /// The former policy takes the new name from any candidate that had it. It keeps its own too,
    /// if the newest run still has that.
    fn hand_over_policy(&self, plan: &mut Plan, newest: &Plan) {
        plan.policies.retain(|policy| policy.name != self.successor);
        plan.policies[0].name = self.successor.into();

        if newest.position(&self.former.name).is_some() {
            plan.policies.push(self.former.clone());
        }
    }

    /// What was asked of the former policy is now asked of its successor, unless either run asks
    /// something of both.
    fn hand_over_criteria(&self, plan: &mut Plan, newest: &Plan) {
        let has_criteria = |plan: &Plan, name: &str| {
            let mut criteria = plan.criteria.iter();
            criteria.any(|criterion| criterion.classifier.as_deref() == Some(name))
        };
        if has_criteria(newest, &self.former.name) || has_criteria(plan, self.successor) {
            return;
        }

        for criterion in &mut plan.criteria {
            if criterion.classifier.as_ref() == Some(&self.former.name) {
                criterion.classifier = Some(self.successor.into());
            }
        }
    }
}

/// An earlier plan, whose policy in use has the name of the newest's.
pub(super) fn apply(earlier: &Plan, newest: &Plan) -> Plan {
    let mut plan = earlier.clone();
    if let Some(succession) = Succession::between(earlier, newest) {
        succession.hand_over_policy(&mut plan, newest);
        succession.hand_over_criteria(&mut plan, newest);
    }
    plan
}
