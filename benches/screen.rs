//! How quick and how light the match-3 screen is: the real binary, with a 25×45 board in 160×50, on a pseudo-terminal.

#[allow(dead_code, unused_imports, reason = "the benchmark needs only part of what the tests share")]
#[path = "../tests/it/support/mod.rs"]
mod support;

mod meter;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use meter::{DrawnIn, FRAME_END, cpu_time, watch};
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
    // A game that has been played for a while has all that it will need in its memory.
    walk(&mut game);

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
        ("Tab to hint, median (ms)", milliseconds(percentile(hints, 50)), 50.0),
        ("idle CPU (%)", work.map(|work| 100.0 * work.div_duration_f64(IDLE)), 1.0),
        // Enough for a clock's digits, and not for a row of the board.
        ("idle output (bytes a second)", Some(bytes), 100.0),
        ("most resident memory (MB)", most_resident(&game), 30.0),
    ];
    let mut all_met = true;
    for (name, value, limit) in stats {
        all_met &= report(name, value, limit);
    }
    for way in DrawnIn::ALL {
        let home = Sandbox::new();
        home.write("settings.toml", way.settings());
        let mut game = open(&home);
        let worked = cpu_time(game.send(ENTER).wait_for("Tab hint"));
        let delays = walk(&mut game);
        let work = cpu_time(&game).zip(worked).map(|(after, before)| after.saturating_sub(before) / KEYS as u32);
        let times = [
            ("median", Some(percentile(delays.clone(), 50))),
            ("99th percentile", Some(percentile(delays, 99))),
            ("mean CPU", work),
        ];
        for (name, time) in times {
            all_met &= report(&format!("key in {}, {name} (ms)", way.name()), time.and_then(milliseconds), 5.0);
        }
    }
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Prints a row, and returns whether its value is under the limit, if it could be measured.
fn report(name: &str, value: Option<f64>, limit: f64) -> bool {
    let is_met = value.is_none_or(|value| value < limit);
    let shown = value.map_or("-".into(), |value| format!("{value:.2}"));
    println!("{name:40}{shown:>8}  {} {limit}", if is_met { "under" } else { "MISSED:" });
    is_met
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
