//! What the worker does for the library: it reads the user's files, and passes on what is made.

use predval::{Meter, Progress, Task};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = desk)]
extern "C" {
    /// The bytes of the request's `file`th file, from `start`. Fewer than `length` at its end.
    #[wasm_bindgen(catch)]
    pub fn read(file: usize, start: f64, length: usize) -> Result<Vec<u8>, JsValue>;

    /// Hands over a file that was made.
    pub fn deliver(name: &str, bytes: &[u8]);

    /// Says what is being done, and what share of it is done if that is known.
    fn progress(step: &str, share: Option<f64>);

    /// Says why the module is about to stop.
    pub fn fault(message: &str);
}

/// Tells the page of each step.
pub struct PageProgress;

impl Progress for PageProgress {
    fn start(&self, task: Task<'_>) -> Box<dyn Meter> {
        let (step, size) = match task {
            Task::Read { file, bytes } => (format!("Reading {file}"), bytes),
            Task::Gather => ("Gathering the variants".into(), 0),
            Task::Analyse => ("Analysing".into(), 0),
            Task::Write => ("Writing the documents".into(), 0),
            Task::Verify => ("Verifying".into(), 0),
        };

        progress(&step, None);
        Box::new(PageMeter {
            step,
            size,
            done: 0,
        })
    }
}

struct PageMeter {
    step: String,
    size: u64,
    done: u64,
}

impl PageMeter {
    fn percent(&self) -> u64 {
        100 * self.done / self.size.max(1)
    }
}

impl Meter for PageMeter {
    fn advance(&mut self, amount: u64) {
        let before = self.percent();
        self.done += amount;

        if self.percent() > before {
            progress(&self.step, Some(self.percent() as f64 / 100.0));
        }
    }
}
