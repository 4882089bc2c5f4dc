//! What the benchmarks of screens share.

use std::fs;
use std::time::{Duration, Instant};

use crate::support::Pty;

pub(crate) const FRAME_END: &str = "\x1b[?2026l";

/// What the game's images are made of.
#[allow(dead_code, reason = "the maze's benchmark has terminals of its own")]
#[derive(Clone, Copy)]
pub(crate) enum DrawnIn {
    Halves,
    Sextants,
    Octants,
    Sixel,
    Kitty,
}

#[allow(dead_code, reason = "as above")]
impl DrawnIn {
    pub(crate) const ALL: [Self; 5] = [Self::Halves, Self::Sextants, Self::Octants, Self::Sixel, Self::Kitty];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Halves => "halves",
            Self::Sextants => "sextants",
            Self::Octants => "octants",
            Self::Sixel => "sixel",
            Self::Kitty => "kitty",
        }
    }

    /// The lines of `settings.toml` that choose it.
    pub(crate) fn settings(self) -> String {
        match self {
            Self::Sixel | Self::Kitty => format!("pictures = '{}'", self.name()),
            _ => format!("pictures = 'off'\nblocks = '{}'", self.name()),
        }
    }
}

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
