//! How a command says what went wrong.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::base::{Problem, printable};

/// Why a command did not finish.
pub(super) enum Failure {
    /// Bad content, or a refused turn.
    Problem(Problem),
    /// The same, when its problems have been printed already.
    Reported,
    Usage(String),
    Output(io::Error),
}

impl Failure {
    /// Prints it, and gives the exit status.
    pub(super) fn report(self) -> ExitCode {
        match self {
            Self::Problem(problem) => print(&problem),
            Self::Reported => {}
            Self::Usage(message) => {
                say(&format!("error: {}", printable(&message)));
                return ExitCode::from(2);
            }
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Output(error) => print(&Problem::new(format!("the output cannot be written: {error}"))),
        }
        ExitCode::FAILURE
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub(super) fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub(super) fn print(problem: &Problem) {
    say(&format!("{}: {problem}", if problem.is_error { "error" } else { "warning" }));
}

/// Prints them all, and fails if one is an error.
pub(super) fn require_sound(problems: &[Problem]) -> Result<(), Failure> {
    problems.iter().for_each(print);
    if problems.iter().any(|problem| problem.is_error) { Err(Failure::Reported) } else { Ok(()) }
}
