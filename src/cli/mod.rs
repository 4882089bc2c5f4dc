//! The command line: one file for each command.

use std::process::ExitCode;

/// Runs the command that the process's arguments name, and returns its exit status.
pub fn run() -> ExitCode {
    ExitCode::SUCCESS
}
