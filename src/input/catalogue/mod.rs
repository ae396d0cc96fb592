//! Facts about known predictors and expert panels, from `assets/catalogue.toml` and `panels.toml`.

mod bands;
pub(crate) mod deltas;
mod look_alike;
pub(crate) mod panels;
mod preset;

pub use bands::BandSet;
pub use preset::{Preset, RuleText, preset, presets};
