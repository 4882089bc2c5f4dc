//! How smoothly cascades are shown: the real binary, with a 9×9 board in 120×40, on a pseudo-terminal.

#[allow(dead_code, unused_imports, reason = "the benchmark needs only part of what the tests share")]
#[path = "../tests/it/support/mod.rs"]
mod support;

mod meter;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use meter::{FRAME_END, cpu_time, watch};
use support::{DOWN, ENTER, LEFT, Pty, RIGHT, Sandbox, UP};

const SEEDS: [&str; 4] = ["1", "2", "3", "4"];
/// As many as a level has hints.
const MOVES: usize = 3;
/// A contract that no game fills, so that every move is followed by another.
const LEVEL: &str = "rules = 'garden'\nrows = 9\ncols = 9\nkinds = 'SFPO'\nmoves = 99\ncontract = { F = 9999 }";
const AT_REST: &str = "Tab hint";

#[derive(Default)]
struct Totals {
    time: Duration,
    work: Duration,
    sent: Vec<u8>,
}

fn main() -> ExitCode {
    println!("{:12}{:>16}{:>8}{:>16}{:>20}", "", "frames a second", "target", "bytes a frame", "CPU a frame (ms)");
    let ways = [("off", "half blocks", 60.0), ("sixel", "sixel", 30.0), ("kitty", "kitty", 30.0)];
    let met = ways.map(|(pictures, name, target)| {
        let mut totals = Totals::default();
        for seed in SEEDS {
            play(pictures, seed, &mut totals);
        }
        let frames = totals.sent.windows(FRAME_END.len()).filter(|&end| end == FRAME_END.as_bytes()).count() as f64;
        let rate = frames / totals.time.as_secs_f64();
        let bytes = totals.sent.len() as f64 / frames;
        let work = totals.work.as_secs_f64() * 1000.0 / frames;
        let verdict = if rate < target { "  MISSED" } else { "" };
        println!("{name:12}{rate:16.1}{target:8}{bytes:16.0}{work:20.1}{verdict}");
        rate >= target
    });
    if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn play(pictures: &str, seed: &str, totals: &mut Totals) {
    let home = Sandbox::new();
    home.write("settings.toml", format!("theme = 'fruit'\npictures = '{pictures}'\nsound = false"));
    home.write("level.toml", LEVEL);
    let mut game = Pty::start(&home.command(&["play", "level.toml", "--seed", seed]), 120, 40);
    game.wait_for("Start").send(ENTER).wait_for(AT_REST);
    for hint in 1..=MOVES {
        let key = select_the_hint(hint, &mut game);
        let start = Instant::now();
        let worked = cpu_time(&game);
        let before = game.received().len();
        game.send(key).wait_for(AT_REST);
        totals.time += start.elapsed();
        totals.work += cpu_time(&game).unwrap_or_default().saturating_sub(worked.unwrap_or_default());
        totals.sent.extend(&game.received()[before..]);
    }
}

/// Returns the key that plays it.
fn select_the_hint(number: usize, game: &mut Pty) -> &'static str {
    let lead = format!("Hint {number}/{MOVES}: ");
    let screen = game.send("\t").wait_for(&lead).text();
    let keys = [("↑", UP), ("↓", DOWN), ("←", LEFT), ("→", RIGHT)];
    let (_, key) = keys.into_iter().find(|(arrow, _)| screen.contains(&format!("{lead}{arrow}"))).expect("a swap");
    watch(game.send(" ").wait_for("unselect"), Duration::from_millis(50));
    key
}
