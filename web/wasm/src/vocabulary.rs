//! The choices that a form offers, from the library's own lists.

use predval::catalogue;
use predval::digest::{level_name, metric_name};
use predval::model::metric::Metric;
use predval::model::provenance::Software;
use predval::model::strength::LEVELS;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const LABEL: &str = r#"export type Label = "pathogenic" | "benign" | "unlabelled";"#;

/// What the page must be told before it can show a form.
#[derive(Serialize, Tsify)]
pub struct Terms {
    /// This build, as records name it.
    pub software: String,
    pub presets: Vec<Term>,
    pub metrics: Vec<Term>,
    /// By their points.
    pub levels: Vec<Term>,
}

/// One choice.
#[derive(Serialize, Tsify)]
pub struct Term {
    /// As a config has it.
    pub value: String,
    /// As a reader knows it.
    pub name: String,
}

impl Terms {
    /// Those of this build.
    pub fn new() -> Self {
        let presets = catalogue::presets().iter().map(|preset| Term {
            value: preset.key.clone(),
            name: preset.name.clone(),
        });
        let metrics = metrics().into_iter().map(|metric| Term {
            value: metric.name(),
            name: metric_name(metric).into(),
        });
        let levels = LEVELS.iter().rev().map(|&points| Term {
            value: points.to_string(),
            name: level_name(points),
        });

        Self {
            software: Software::this().to_string(),
            presets: presets.collect(),
            metrics: metrics.collect(),
            levels: levels.collect(),
        }
    }
}

/// Every metric that the config's schema allows, with the counts last.
fn metrics() -> Vec<Metric> {
    let schema = predval::schema().to_value();
    let criterion = &schema["properties"]["criterion"]["items"];
    let choices = criterion["properties"]["metric"]["oneOf"].as_array();

    let names = choices.into_iter().flatten().map(|it| it["const"].clone());
    let mut metrics: Vec<Metric> = names.flat_map(serde_json::from_value).collect();
    metrics.sort_by_key(|metric| metric.is_count());
    metrics
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_metrics_are_found_in_the_schema() {
        let metrics = metrics();

        assert_eq!(metrics.first(), Some(&Metric::Coverage));
        assert!(metrics.contains(&Metric::ExcessBp4));
    }
}
