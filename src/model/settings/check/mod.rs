//! Cross-checks of a plan, whether it came from a config or a run folder.

mod bands;
mod criteria;
mod entries;
mod fault;
mod names;
mod numbers;
mod policies;
mod references;
mod rules;
mod sizes;

use super::plan::Plan;
pub use fault::Fault;
use fault::Faults;

/// All that is wrong with a plan and can be seen without its data.
pub fn faults(plan: &Plan) -> Vec<Fault> {
    let mut faults = Faults::default();
    sizes::check(plan, &mut faults);

    // These checks compare every pair, so they wait for lists of a sane length.
    if faults.is_empty() {
        names::check(plan, &mut faults);
        rules::check(plan, &mut faults);
        policies::check(plan, &mut faults);
        references::check(plan, &mut faults);
        numbers::check(plan, &mut faults);
        criteria::check(plan, &mut faults);
    }
    faults.into_vec()
}
