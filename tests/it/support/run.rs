//! Commands that print and end.

use std::path::Path;

use serde_json::Value;

use super::Sandbox;

pub(crate) struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    /// `potager ARGS`, with that on its standard input.
    pub(crate) fn run_with(&self, args: &[&str], input: impl Into<Vec<u8>>) -> Ran {
        let output = assert_cmd::Command::from_std(self.command(args)).write_stdin(input).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ran { status: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }

    /// The same for a line whose arguments hold no spaces.
    pub(crate) fn run_line(&self, line: &str, input: &str) -> Ran {
        self.run_with(&line.split(' ').collect::<Vec<_>>(), input)
    }

    /// The exit status, and all that was printed.
    pub(crate) fn run(&self, args: &[&str]) -> (i32, String) {
        let Ran { status, out, err } = self.run_with(args, "");
        (status.expect("no signal ended it"), out + &err)
    }

    pub(crate) fn verify(&self, replay: &Path) -> (i32, String) {
        self.run(&["replay", "--verify", replay.to_str().unwrap()])
    }
}

impl Ran {
    pub(crate) fn json(&self) -> Value {
        assert_eq!(self.status, Some(0), "{}", self.err);
        serde_json::from_str(&self.out).unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_fails(&self, status: i32, message: &str) {
        assert_eq!((self.status, &*self.out), (Some(status), ""), "{}", self.err);
        assert!(self.err.contains(message), "{}", self.err);
    }
}
