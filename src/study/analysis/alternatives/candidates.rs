//! Each candidate policy against the policy in use, level by level.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::model::results::{Answer, CandidateResult, Contrast, Estimate, Lean, Undefined};
use crate::model::settings::Plan;
use crate::model::{ByClass, Class, OldNew};
use crate::stats::holm;
use crate::stats::paired::Pairs;
use crate::study::cohort::Cohort;
use crate::study::policy::Award;

/// The variants that get some points from the policy in use, and some from the candidate.
pub type JointCounts = BTreeMap<(i8, i8), ByClass<usize>>;

/// One for each candidate.
pub fn run(cohort: &Cohort, plan: &Plan) -> Vec<CandidateResult> {
    let [in_use, candidates @ ..] = &plan.policies[..] else {
        return Vec::new();
    };
    let awards = |name: &str| cohort.classifier(name)?.awards.as_deref();

    let results = candidates.par_iter().filter_map(|candidate| {
        let joint = count_jointly(cohort, awards(&in_use.name)?, awards(&candidate.name)?);
        let levels = [in_use, candidate].map(|policy| policy.levels(&plan.predictors));
        let is_tuned = in_use.is_tuned_on(&cohort.name) || candidate.is_tuned_on(&cohort.name);

        Some(CandidateResult {
            dataset: cohort.name.clone(),
            in_use: in_use.name.clone(),
            candidate: candidate.name.clone(),
            differing: differing(&joint),
            contrasts: contrasts(&joint, &levels.concat()),
            answer: if is_tuned {
                Answer::Tuned
            } else {
                Answer::NoClearDifference
            },
        })
    });

    let mut results: Vec<CandidateResult> = results.collect();
    judge(&mut results);
    results
}

fn count_jointly(cohort: &Cohort, in_use: &[Award], candidate: &[Award]) -> JointCounts {
    let points = |award: &Award| award.points.unwrap_or(0);

    let mut joint = JointCounts::new();
    for (variant, (old, new)) in in_use.iter().zip(candidate).enumerate() {
        joint.entry((points(old), points(new))).or_default()[cohort.class(variant)] += 1;
    }
    joint
}

fn differing(joint: &JointCounts) -> ByClass<usize> {
    let cells = || joint.iter().filter(|((old, new), _)| old != new);
    ByClass::from_fn(|class| cells().map(|(_, counts)| counts[class]).sum())
}

/// For each of some levels and each class, with p-values that are not yet corrected.
pub fn contrasts(joint: &JointCounts, levels: &[i8]) -> Vec<Contrast> {
    let mut levels = levels.to_vec();
    levels.sort_unstable();
    levels.dedup();

    let descending = levels.into_iter().rev();
    descending
        .flat_map(|points| Class::ALL.map(|class| contrast(joint, points, class)))
        .collect()
}

fn contrast(joint: &JointCounts, level: i8, class: Class) -> Contrast {
    let reaches = |points: i8| points.signum() == level.signum() && points.abs() >= level.abs();

    let mut pairs = Pairs::default();
    let mut given = OldNew::<usize>::default();
    for (&(old, new), counts) in joint {
        let counted_if = |holds: bool| if holds { counts[class] } else { 0 };
        pairs.total += counts[class];
        pairs.gained += counted_if(reaches(new) && !reaches(old));
        pairs.lost += counted_if(reaches(old) && !reaches(new));
        given.old += counted_if(reaches(old));
        given.new += counted_if(reaches(new));
    }

    Contrast {
        points: level,
        class: class.label(),
        in_use: given.old,
        candidate: given.new,
        difference: Estimate::bounded(pairs.difference(), Undefined::ClassAbsent),
        p_adjusted: (pairs.gained + pairs.lost > 0).then(|| pairs.mcnemar()),
    }
}

/// Corrects the p-values of all of a dataset's candidates together, as a laboratory would adopt
/// any that seemed to win, and then gives each its answer.
pub fn judge(results: &mut [CandidateResult]) {
    let mut family = Vec::new();
    for result in results.iter() {
        let is_tested = result.answer != Answer::Tuned;
        let p_values = result.contrasts.iter().map(|contrast| contrast.p_adjusted);
        family.extend(p_values.map(|p| p.filter(|_| is_tested)));
    }

    let contrasts = results.iter_mut().flat_map(|result| &mut result.contrasts);
    for (contrast, adjusted) in contrasts.zip(holm(&family)) {
        contrast.p_adjusted = adjusted;
    }

    for result in results.iter_mut().filter(|it| it.answer != Answer::Tuned) {
        result.answer = answer(&result.contrasts);
    }
}

fn answer(contrasts: &[Contrast]) -> Answer {
    let is_clear = |lean: Lean| contrasts.iter().any(|it| it.clear_lean() == Some(lean));
    let has_any_loss = contrasts.iter().any(|it| it.lean() == Some(Lean::Loss));

    match (is_clear(Lean::Gain), is_clear(Lean::Loss)) {
        (true, true) => Answer::TradeOff,
        (true, false) if has_any_loss => Answer::PerhapsBetter,
        (true, false) => Answer::Better,
        (false, true) => Answer::Worse,
        (false, false) => Answer::NoClearDifference,
    }
}
