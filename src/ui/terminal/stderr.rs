//! Standard error, kept off the screen while the game is on it: C libraries such as ALSA's print there.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::fd::{AsFd, OwnedFd};

use rustix::stdio::dup2_stderr;

/// Dropping it gives standard error back.
pub(super) struct MutedStderr(OwnedFd);

impl MutedStderr {
    /// None if it goes to a file, where it does no harm.
    pub(super) fn begin() -> Option<Self> {
        let usual = io::stderr().as_fd().try_clone_to_owned().ok().filter(IsTerminal::is_terminal)?;
        dup2_stderr(File::options().write(true).open("/dev/null").ok()?).ok()?;
        Some(Self(usual))
    }
}

impl Drop for MutedStderr {
    fn drop(&mut self) {
        let _ = dup2_stderr(&self.0);
    }
}
