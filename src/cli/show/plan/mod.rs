//! What `predval plan` prints: the answer in a sentence, a table, and what it rests on.

mod notes;
mod words;

use crate::cli::console;
use crate::digest::cells;
use crate::digest::goals::{self, MOST_NAMED};
use crate::report::format;
use crate::{Forecast, Goal, Outlook, PlanOutcome, Question, Sizing, StudyDesign};

/// The size that each goal needs.
pub fn plan(outcome: &PlanOutcome, question: &Question, design: StudyDesign) {
    let sizings = &outcome.sizings;
    match (question, &sizings[..]) {
        (Question::Criterion { .. } | Question::Margin { .. }, [only]) => one_goal(only, design),
        _ => several_goals(sizings, design),
    }

    let notes = notes::all(sizings, design);
    if !notes.is_empty() {
        console::print(format!("\n{}", notes.join("\n")));
    }
}

fn one_goal(sizing: &Sizing, design: StudyDesign) {
    let Outlook::Forecast(Forecast { needed, in_hand }) = sizing.outlook else {
        return;
    };
    console::print(goals::name(&sizing.goal));
    expected(std::slice::from_ref(sizing));

    let wanted = words::wanted_chance(design);
    let variants = needed.map_or_else(words::too_many, |it| words::variants_in_full(it.0));
    console::print(format!(
        "\nFor {wanted} of meeting it, you need {variants}."
    ));
    if let Some((variants, chance)) = in_hand {
        let (variants, chance) = (words::variants_in_full(variants), words::chance(chance));
        console::print(format!("With {variants}, the chance is {chance}."));
    }

    let mut rows = vec![cells!["", "variants", "chance"]];
    if let Some(fewest) = sizing.fewest {
        rows.push(cells!["Fewest that could meet it", goals::variants(fewest)]);
    }
    for (title, study) in [("Needed", needed), ("You have", in_hand)] {
        if let Some((variants, chance)) = study {
            rows.push(cells![
                title,
                goals::variants(variants),
                words::chance(chance)
            ]);
        }
    }
    if rows.len() > 1 {
        console::print("");
        console::numeric_table(rows, 2..3);
    }
}

fn several_goals(sizings: &[Sizing], design: StudyDesign) {
    expected(sizings);

    let is_same_table =
        |one: &Sizing, next: &Sizing| goals::predictors(&one.goal) == goals::predictors(&next.goal);
    for group in sizings.chunk_by(is_same_table) {
        match goals::predictors(&group[0].goal) {
            None => requirements(group, design),
            Some(predictors) => bands(group, predictors, design),
        }
    }
}

/// Each figure that some goal rests on, once.
fn expected(sizings: &[Sizing]) {
    let mut figures: Vec<String> = Vec::new();
    for (figure, value) in sizings.iter().flat_map(|sizing| &sizing.assumed) {
        let figure = words::figure(*figure, *value);
        if !figures.contains(&figure) {
            figures.push(figure);
        }
    }

    if !figures.is_empty() {
        console::print(format!("Expected: {}", figures.join(", ")));
    } else if sizings.iter().any(|sizing| sizing.shares.is_some()) {
        console::print("Expected: the shares below");
    } else {
        console::print("No expected figure applies, so only the fewest possible are given.");
    }
}

fn requirements(sizings: &[Sizing], design: StudyDesign) {
    let dataset = |sizing: &Sizing| match &sizing.goal {
        Goal::Criterion(criterion) => criterion.dataset.clone(),
        _ => "each".into(),
    };
    let rows = sizings.iter().map(|sizing| {
        let start = cells![goals::name(&sizing.goal), dataset(sizing)];
        [start, size_cells(sizing)].concat()
    });

    console::print("\nCriteria and margins");
    let titles = [cells!["", "dataset"], size_titles(sizings, design)].concat();
    console::table([titles].into_iter().chain(rows));
}

fn bands(sizings: &[Sizing], predictors: &[String], design: StudyDesign) {
    let title = match predictors {
        [] => "Your bands".into(),
        _ => format!("Bands of {}", format::listed(predictors, MOST_NAMED)),
    };
    if sizings.iter().all(|sizing| sizing.shares.is_none()) {
        return console::print(format!("\n{title}: add --auc or --share to plan them."));
    }

    console::print(format!(
        "\n{title}, with the share of each class that they hold"
    ));
    for sizing in sizings {
        if let Goal::Direction { .. } = sizing.goal {
            console::print(format!("  {}", direction(sizing, design)));
        }
    }

    let rows = sizings.iter().map(|sizing| {
        let shares = sizing.shares.unwrap_or_default().map(format::percent);
        let start = cells![goals::name(&sizing.goal), shares.pathogenic, shares.benign];
        [start, size_cells(sizing)].concat()
    });
    let shares = cells!["", "of pathogenic", "of benign"];
    let titles = [shares, size_titles(sizings, design)].concat();
    console::print("");
    console::numeric_table([titles].into_iter().chain(rows), 1..3);
}

fn direction(sizing: &Sizing, design: StudyDesign) -> String {
    let name = goals::name(&sizing.goal);
    let wanted = words::wanted_chance(design);
    match sizing.outlook {
        Outlook::Forecast(Forecast {
            needed: Some((variants, _)),
            ..
        }) => {
            let variants = words::variants_in_full(variants);
            format!("For {wanted} of confirming {name}, you need {variants}.")
        }
        Outlook::FallsShort { .. } => {
            format!(
                "At these shares, {name} is no stronger than it claims: expect no confirmation."
            )
        }
        _ => format!("No study that can be planned has {wanted} of confirming {name}."),
    }
}

fn size_titles(sizings: &[Sizing], design: StudyDesign) -> Vec<String> {
    let needed = format!("for {}", words::wanted_chance(design));
    let mut titles = cells!["fewest possible", needed];
    if sizings.iter().any(|it| chance_in_hand(it).is_some()) {
        titles.push("chance with yours".into());
    }
    titles
}

fn size_cells(sizing: &Sizing) -> Vec<String> {
    let fewest = sizing.fewest.map_or(format::DASH.into(), goals::variants);
    let in_hand = chance_in_hand(sizing).map_or(String::new(), words::chance);
    cells![fewest, words::outlook(sizing), in_hand]
}

fn chance_in_hand(sizing: &Sizing) -> Option<f64> {
    match sizing.outlook {
        Outlook::Forecast(forecast) => forecast.in_hand.map(|(_, chance)| chance),
        _ => None,
    }
}
