//! The `predval` program: arguments, printing, progress, exit status and the real file system.

#![expect(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "only this room may touch the machine"
)]

mod args;
mod commands;
mod console;
mod disk;
mod interrupt;
mod plan;
mod progress;
mod show;
mod staging;

use std::process::ExitCode;

use clap::Parser;

use args::Cli;
use commands::Conclusion;

/// The command finished, and the answer is no.
const EXIT_NO: u8 = 3;

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let command = Cli::parse().command;

    // Unwinding also removes an unfinished folder.
    match std::panic::catch_unwind(|| commands::dispatch(command)) {
        Ok(Ok(Conclusion::Yes)) => ExitCode::SUCCESS,
        Ok(Ok(Conclusion::No)) => ExitCode::from(EXIT_NO),
        Ok(Err(problems)) => {
            console::note(problems);
            ExitCode::FAILURE
        }
        Err(_) => {
            console::note(
                "error: this is a fault in predval, not in your input. Nothing \
                 was written; please report it.",
            );
            ExitCode::FAILURE
        }
    }
}
