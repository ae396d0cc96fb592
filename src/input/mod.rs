//! From a laboratory's config and files to a plan and its datasets.

pub mod catalogue;
pub mod config;
pub mod curation;
pub mod draft;
pub mod format;
pub mod preview;
pub mod published;
pub mod recipe;
