//! A cost space, with the names that a reader knows it and its models by.

use serde_json::json;

use crate::model::results::{CostModel, CostSpace};
use crate::report::fixed::{say, term};
use crate::report::format;

/// One cost space, and where its figures are from.
#[derive(Clone, Copy)]
pub struct NamedSpace<'a> {
    /// Its results.
    pub space: &'a CostSpace,
    /// `None` for published figures.
    pub dataset: Option<&'a str>,
}

impl<'a> NamedSpace<'a> {
    /// That of one of a study's datasets.
    pub fn of_dataset(space: &'a CostSpace) -> Self {
        Self {
            space,
            dataset: Some(&space.dataset),
        }
    }

    /// The dataset's name, or that the figures are published ones.
    pub(super) fn name(self) -> &'a str {
        self.dataset.unwrap_or(term("cost_published_figures"))
    }

    /// The first configured prevalence, as it is printed.
    pub(super) fn prevalence(self) -> String {
        let first = self.space.partitions.first();
        first.map_or_else(String::new, |it| format::exact_percent(it.prevalence))
    }

    /// The title of a panel that holds for one prevalence.
    pub(super) fn title_at(self, prevalence: f64) -> String {
        let prevalence = format::exact_percent(prevalence);
        let context = json!({"name": self.name(), "prevalence": prevalence});
        say("cost_panel_title", context)
    }
}

/// What a model prices, in words.
pub fn model_name(model: CostModel) -> &'static str {
    match model {
        CostModel::Misc => term("cost_model_errors"),
        CostModel::MiscNoa => term("cost_model_errors_and_silence"),
    }
}
