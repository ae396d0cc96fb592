//! One part of a plan as keys and values, to be set against its twin in another plan.

use serde::Serialize;
use serde_json::Value as Json;

use crate::model::results::{SettingChange, Subject};
use crate::model::settings::Predictor;

/// Between the values of a key that comes several times.
pub const VALUE_SEPARATOR: &str = "; ";

/// The fields that do not go by their path in the plan's JSON.
const SPELLINGS: [(&str, &str); 8] = [
    ("benchmark.prevalence", "prevalence"),
    ("calibration.prior", "prior"),
    ("summary.classifier", "classifier in use"),
    ("evidence.source", "bands_source"),
    ("evidence.calibrated_version", "calibrated_version"),
    ("features.draws_on", "draws_on"),
    ("features.inputs", "inputs"),
    ("features.uses_frequency", "uses_frequency"),
];

/// One part of a plan, as text.
pub(super) struct Described {
    subject: Subject,
    /// Empty for a subject of which a plan has only one.
    name: String,
    /// Each key that is stated, with its value. A key may come several times.
    pub settings: Vec<(String, String)>,
}

impl Described {
    /// With no setting yet.
    pub fn new(subject: Subject, name: &str) -> Self {
        Self {
            subject,
            name: name.into(),
            settings: Vec::new(),
        }
    }

    /// Adds a setting.
    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.settings.push((key.into(), value.to_string()));
        self
    }

    /// Adds a setting, if it has a value.
    pub fn with_stated(self, key: &str, value: Option<impl ToString>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// Adds a list, unless it is empty.
    pub fn with_list(self, key: &str, items: &[String]) -> Self {
        self.with_stated(key, (!items.is_empty()).then(|| items.join(", ")))
    }

    /// Adds every field of `part`, however deep, but those at the paths in `apart`. So a field that
    /// the plan gains is compared without being named here.
    pub fn with_fields(self, part: &impl Serialize, apart: &[&str]) -> Self {
        let json = serde_json::to_value(part).expect("a plan is stored as JSON");
        self.with_json("", &json, apart)
    }

    fn with_json(self, path: &str, json: &Json, apart: &[&str]) -> Self {
        let with_inner = |described: Self, key: &str, inner: &Json| {
            let path = format!("{path}.{key}");
            described.with_json(path.trim_start_matches('.'), inner, apart)
        };

        match json {
            _ if apart.contains(&path) => self,
            Json::Null => self,
            Json::Object(fields) => fields.iter().fold(self, |described, (key, inner)| {
                with_inner(described, key, inner)
            }),
            Json::Array(items) if items.iter().any(Json::is_object) => items
                .iter()
                .zip(1_usize..)
                .fold(self, |described, (item, number)| {
                    let key = item.get("name").map_or(number.to_string(), as_text);
                    with_inner(described, &key, item)
                }),
            Json::Array(items) => {
                let items: Vec<String> = items.iter().map(as_text).collect();
                self.with_list(spelling(path), &items)
            }
            _ => self.with(spelling(path), as_text(json)),
        }
    }

    /// Whether both describe the same thing. Classifiers are paired by name, whatever their kinds.
    pub fn is_twin_of(&self, other: &Described) -> bool {
        let is_classifier = |it: &Self| {
            matches!(
                it.subject,
                Subject::Predictor | Subject::Consensus | Subject::Policy
            )
        };
        let is_alike =
            self.subject == other.subject || (is_classifier(self) && is_classifier(other));
        is_alike && self.name == other.name
    }

    /// All the values of a key, if it has any.
    pub fn value(&self, wanted: &str) -> Option<String> {
        let values: Vec<&str> = self
            .settings
            .iter()
            .filter(|(key, _)| key == wanted)
            .map(|(_, value)| value.as_str())
            .collect();
        (!values.is_empty()).then(|| values.join(VALUE_SEPARATOR))
    }

    /// A change in one of its keys.
    pub fn change(&self, key: &str, old: Option<String>, new: Option<String>) -> SettingChange {
        SettingChange {
            subject: self.subject,
            name: self.name.clone(),
            setting: key.into(),
            old,
            new,
        }
    }
}

/// A predictor's bands, each as `+1: >= 0.644`.
pub(super) fn spelt_bands(predictor: &Predictor) -> Vec<String> {
    let bands = predictor.bands().iter();
    bands
        .map(|band| format!("{:+}: {}", band.points, band.rule))
        .collect()
}

fn spelling(path: &str) -> &str {
    let respelt = SPELLINGS.iter().find(|(known, _)| *known == path);
    respelt.map_or(path, |(_, spelling)| spelling)
}

/// As a config would write it: 20 and not 20.0.
fn as_text(json: &Json) -> String {
    match (json.as_str(), json.as_f64()) {
        (Some(text), _) => text.into(),
        (_, Some(number)) if json.is_f64() => number.to_string(),
        _ => json.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_field_of_any_shape_is_described_unless_it_is_set_apart() {
        let part = json!({
            "a": {"list": [0.5, 20.0], "none": null, "secret": "x", "words": []},
            "b": [{"name": "first", "size": 1}, {"is_on": true}],
            "calibration": {"prior": 0.1},
        });
        let described = Described::new(Subject::Analysis, "").with_fields(&part, &["a.secret"]);

        let settings = described.settings.iter();
        let settings: Vec<String> = settings
            .map(|(key, value)| format!("{key}={value}"))
            .collect();
        assert_eq!(
            settings,
            [
                "a.list=0.5, 20",
                "b.first.name=first",
                "b.first.size=1",
                "b.2.is_on=true",
                "prior=0.1"
            ]
        );
    }
}
