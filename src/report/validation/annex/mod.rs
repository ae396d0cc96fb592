//! The annexes, in which an assessor looks up a variant, a method, a setting or a clause.

mod applied_policy;
mod clauses;
mod excluded;
mod methods;
mod misclassified;
mod provenance;
pub(super) mod variant_rows;

use serde_json::json;

use super::study::Validation;
use crate::report::control::{self, Edition};
use crate::report::section::Section;
use crate::report::writer::Writer;

/// Where the run folder keeps the config.
const CONFIG_FILE: &str = "config.toml";

/// Adds every annex.
pub(super) fn write(writer: &mut Writer<'_>, study: Validation<'_>, edition: Edition<'_>) {
    variants(writer, study);
    methods::write(writer, study);
    provenance::write(writer, study, edition);
    control::whole_config(writer, CONFIG_FILE, edition.provenance);
    clauses::write(writer);
}

/// The variants that are called wrongly, and those that are left out.
fn variants(writer: &mut Writer<'_>, study: Validation<'_>) {
    writer.section(Section::Variants);
    writer.text("annex_variants_text", json!({}));
    misclassified::tables(writer, study);
    excluded::table(writer, study);
}
