//! The library, as the page calls it: one [`Request`] in, one [`Answer`] out, both as JSON.
//!
//! The page's TypeScript types are generated from those here.

mod calls;
mod config;
mod desk;
mod digest;
mod files;
mod messages;
mod paths;
mod problems;
mod records;
mod vocabulary;

use wasm_bindgen::prelude::*;

use messages::{Answer, Request};

/// Has a panic's message passed on, since WebAssembly stops with none.
#[wasm_bindgen(start)]
pub fn start() {
    std::panic::set_hook(Box::new(|panic| desk::fault(&panic.to_string())));
}

/// Carries out a request. Files come and go through the worker's `desk`.
#[wasm_bindgen]
pub fn answer(request: &str) -> Result<String, JsError> {
    let request: Request = serde_json::from_str(request)?;
    let answer: Answer = calls::carry_out(request);
    Ok(serde_json::to_string(&answer)?)
}
