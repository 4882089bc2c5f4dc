//! How quick and how light the match-3 screen is: the real binary, with a 25×45 board in 160×50, on a pseudo-terminal.

#[allow(dead_code, unused_imports, reason = "the benchmark needs only part of what the tests share")]
#[path = "../tests/it/support/mod.rs"]
mod support;

mod meter;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use meter::{FRAME_END, cpu_time, watch};
use support::{DOWN, ENTER, LEFT, Pty, RIGHT, Sandbox, UP};

const STARTS: usize = 21;
const KEYS: usize = 2000;
/// The cursor walks round a square, and at two corners selects an item, which previews its four swaps.
const WALK: [&str; 8] = [RIGHT, " ", " ", DOWN, LEFT, " ", " ", UP];
const IDLE: Duration = Duration::from_secs(10);

fn main() -> ExitCode {
    let first_frames = (0..STARTS).map(|_| {
        let home = Sandbox::new();
        let start = Instant::now();
        let _game = open(&home);
        start.elapsed()
    });
    let first_frame = percentile(first_frames.collect(), 50);

    let home = Sandbox::new();
    let mut game = open(&home);
    game.send(ENTER).wait_for("Tab hint");
    let delays = walk(&mut game);

    let mut hints = Vec::new();
    for _ in 0..STARTS {
        delay_of(" ", &mut game);
        hints.push(delay_of("\t", &mut game));
    }

    let sent = game.received().len();
    let worked = cpu_time(&game);
    watch(&mut game, IDLE);
    let work = cpu_time(&game).zip(worked).map(|(after, before)| after.saturating_sub(before));
    let bytes = (game.received().len() - sent) as f64 / IDLE.as_secs_f64();

    let milliseconds = |time: Duration| Some(time.as_secs_f64() * 1000.0);
    let stats = [
        ("first frame, median (ms)", milliseconds(first_frame), 50.0),
        ("key to frame, median (ms)", milliseconds(percentile(delays.clone(), 50)), 5.0),
        ("key to frame, 99th percentile (ms)", milliseconds(percentile(delays, 99)), 5.0),
        ("Tab to hint, median (ms)", milliseconds(percentile(hints, 50)), 50.0),
        ("idle CPU (%)", work.map(|work| 100.0 * work.div_duration_f64(IDLE)), 1.0),
        // Enough for a clock's digits, and not for a row of the board.
        ("idle output (bytes a second)", Some(bytes), 100.0),
        ("most resident memory (MB)", most_resident(&game), 30.0),
    ];
    let mut all_met = true;
    for (name, value, limit) in stats {
        let is_met = value.is_none_or(|value| value < limit);
        let shown = value.map_or("-".into(), |value| format!("{value:.2}"));
        println!("{name:36}{shown:>8}  {} {limit}", if is_met { "under" } else { "MISSED:" });
        all_met &= is_met;
    }
    for pictures in ["sixel", "kitty"] {
        let home = Sandbox::new();
        home.write("settings.toml", format!("pictures = '{pictures}'"));
        let delays = walk(open(&home).send(ENTER).wait_for("Tab hint"));
        let [median, slowest] = [50, 99].map(|rank| percentile(delays.clone(), rank));
        println!("key to frame in {pictures} pictures: median {median:.1?}, 99th percentile {slowest:.1?}");
    }
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Starts the game, and waits for its first frame: the board, under its contract.
fn open(home: &Sandbox) -> Pty {
    let mut game = Pty::start(&home.command(&["play", "extended", "--level", "1", "--seed", "1"]), 160, 50);
    game.wait_for("Start");
    game
}

fn walk(game: &mut Pty) -> Vec<Duration> {
    WALK.iter().cycle().take(KEYS).map(|key| delay_of(key, game)).collect()
}

/// From writing a key until the whole of its frame has been read.
fn delay_of(key: &str, game: &mut Pty) -> Duration {
    // Takes in any frame of the clock's, which would pass for the key's.
    watch(game, Duration::from_millis(2));
    let start = Instant::now();
    let sent = game.received().len();
    game.send(key).wait_until("a frame", |game| game.received()[sent..].ends_with(FRAME_END.as_bytes()));
    start.elapsed()
}

fn percentile(mut times: Vec<Duration>, rank: usize) -> Duration {
    times.sort();
    times[times.len() * rank / 100]
}

/// Only Linux tells.
fn most_resident(game: &Pty) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", game.pid())).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}
