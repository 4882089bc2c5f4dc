//! How smoothly cascades are shown: the real binary, with a 9×9 board in 120×40, on a pseudo-terminal.

#[allow(dead_code, unused_imports, reason = "the benchmark needs only part of what the tests share")]
#[path = "../tests/it/support/mod.rs"]
mod support;

mod meter;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use meter::{FRAME_END, cpu_time, watch};
use support::{DOWN, ENTER, LEFT, Pty, RIGHT, Sandbox, UP};

const MOVES: usize = 12;
/// A contract that no game fills, so that every move is followed by another.
const LEVEL: &str =
    "rules = 'garden'\nrows = 9\ncols = 9\nkinds = 'SFPO'\nmoves = 99\ncontract = { F = 9999, P = 9999 }";
const AT_REST: &str = "Tab hint";

fn main() -> ExitCode {
    println!("{:12}{:>16}{:>8}{:>16}{:>20}", "", "frames a second", "target", "bytes a frame", "CPU a frame (ms)");
    let met = [("off", "half blocks", 60.0), ("sixel", "sixel", 30.0), ("kitty", "kitty", 30.0)].map(
        |(pictures, name, target)| {
            let home = Sandbox::new();
            home.write("settings.toml", format!("theme = 'fruit'\npictures = '{pictures}'\nsound = false"));
            home.write("level.toml", LEVEL);
            let mut game = Pty::start(&home.command(&["play", "level.toml", "--seed", "1"]), 120, 40);
            game.wait_for("Start").send(ENTER).wait_for(AT_REST);
            let (mut time, mut work, mut sent) = (Duration::ZERO, Duration::ZERO, Vec::<u8>::new());
            for _ in 0..MOVES {
                let key = select_the_hint(&mut game);
                let (start, worked, before) = (Instant::now(), cpu_time(&game), game.received().len());
                game.send(key).wait_for(AT_REST);
                time += start.elapsed();
                work += cpu_time(&game).unwrap_or_default().saturating_sub(worked.unwrap_or_default());
                sent.extend(&game.received()[before..]);
            }
            let frames = sent.windows(FRAME_END.len()).filter(|&window| window == FRAME_END.as_bytes()).count() as f64;
            let (rate, bytes, work) =
                (frames / time.as_secs_f64(), sent.len() as f64 / frames, work.as_secs_f64() * 1000.0 / frames);
            println!(
                "{name:12}{rate:16.1}{target:8}{bytes:16.0}{work:20.1}{}",
                if rate < target { "  MISSED" } else { "" }
            );
            rate >= target
        },
    );
    if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

/// Returns the key that plays it.
fn select_the_hint(game: &mut Pty) -> &'static str {
    let screen = game.send("\t").wait_for("Hint: ").text();
    let keys = [("↑", UP), ("↓", DOWN), ("←", LEFT), ("→", RIGHT)];
    let (_, key) = keys.into_iter().find(|(arrow, _)| screen.contains(&format!("Hint: {arrow}"))).expect("a hint");
    watch(game.send(" ").wait_for("unselect"), Duration::from_millis(50));
    key
}
