//! The plan of a config whose data may not exist yet.

use std::io;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Problem, Result, quote, suggest};
use crate::host::{Entry, EntryKind, Files, Host, Stream};
use crate::input::config::Config;
use crate::model::policy::Grant;
use crate::model::settings::{PUBLISHED_PRIOR, Plan};

/// With `classifier`, the plan keeps no criterion or band of any other.
pub fn plan_of(host: Host<'_>, path: &Path, classifier: Option<&str>) -> Result<Plan> {
    let files = Promised {
        files: host.files,
        config: path,
    };
    let host = Host {
        files: &files,
        ..host
    };
    let mut plan = Config::load(host, path)?.settings.plan;

    if let Some(name) = classifier {
        if plan.position(name).is_none() {
            let message = format!("the config has no classifier {}", quote(name));
            let problem = Problem::new(message).hint(suggest(name, plan.classifiers()));
            return Err(problem.into());
        }
        keep_only_bands_of(&mut plan, name);
        plan.criteria
            .retain(|criterion| criterion.classifier.as_ref().is_none_or(|own| own == name));
    }

    let has_margin = plan.reevaluation.margin != Default::default();
    let has_bands = plan
        .classifiers()
        .iter()
        .any(|name| !plan.levels(name).is_empty());
    if plan.criteria.is_empty() && !has_margin && !has_bands {
        let hint = "add a [[criterion]], or plan one with --metric";
        let problem = Problem::new("there is no criterion, margin or band to plan").hint(hint);
        return Err(problem.at(path).into());
    }
    Ok(plan)
}

fn keep_only_bands_of(plan: &mut Plan, classifier: &str) {
    if plan.has_published_levels(classifier) {
        plan.calibration.prior = PUBLISHED_PRIOR;
    }
    plan.policies.retain(|policy| policy.name == classifier);

    // The policy's rules must no longer lean on the predictors that go.
    for rule in plan
        .policies
        .iter_mut()
        .flat_map(|policy| &mut policy.rules)
    {
        rule.grant = Grant::Evidence(rule.entries(&plan.predictors));
    }
    plan.predictors
        .retain(|predictor| predictor.name == classifier);
}

/// Files among which all that a config names is taken to be there.
struct Promised<'a> {
    files: &'a dyn Files,
    config: &'a Path,
}

impl Files for Promised<'_> {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        self.files.open(path)
    }

    fn kind(&self, path: &Path) -> io::Result<EntryKind> {
        match self.files.kind(path) {
            Err(_) if path != self.config => Ok(EntryKind::File),
            found => found,
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        self.files.list(folder)
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        self.files.resolve(path)
    }
}
