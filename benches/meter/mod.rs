//! What the benchmarks of screens share.

use std::fs;
use std::time::{Duration, Instant};

use crate::support::Pty;

pub(crate) const FRAME_END: &str = "\x1b[?2026l";

/// Reads all that the game sends for that long.
pub(crate) fn watch(game: &mut Pty, time: Duration) {
    let end = Instant::now() + time;
    while let Some(left) = end.checked_duration_since(Instant::now()) {
        game.read(left);
    }
}

/// All the time that the game's threads have run, the system's work for them included. Only Linux tells.
pub(crate) fn cpu_time(game: &Pty) -> Option<Duration> {
    let of_thread = |thread: fs::DirEntry| {
        let stats = fs::read_to_string(thread.path().join("schedstat")).ok()?;
        stats.split(' ').next()?.parse().ok().map(Duration::from_nanos)
    };
    fs::read_dir(format!("/proc/{}/task", game.pid())).ok()?.flatten().map(of_thread).sum()
}
