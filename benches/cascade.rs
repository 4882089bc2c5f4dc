//! How smoothly cascades are shown, and in how many bytes: the real binary, in 120×40, on a pseudo-terminal.

#[allow(dead_code, unused_imports, reason = "the benchmark needs only part of what the tests share")]
#[path = "../tests/it/support/mod.rs"]
mod support;

mod meter;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use meter::{DrawnIn, FRAME_END, cpu_time, watch};
use support::{DOWN, ENTER, LEFT, Pty, RIGHT, Sandbox, UP};

const SEEDS: [&str; 4] = ["1", "2", "3", "4"];
/// As many as a level has hints.
const MOVES: usize = 3;
/// A contract that no game fills, so that every move is followed by another.
const LEVEL: &str = "rules = 'garden'\nrows = 9\ncols = 9\nkinds = 'SFPO'\nmoves = 99\ncontract = { F = 9999 }";
/// Seed pods, a rainbow, a boss among specials, and belts. Each is started afresh, so no image has been sent yet.
const GARDEN_LEVELS: [&str; 4] = ["4", "7", "8", "27"];
/// The third move wins, with ten to spare.
const SOON_WON: &str =
    "rules = 'garden'\nwith = 'finale:spare_moves'\nrows = 9\ncols = 9\nmoves = 13\ncontract = { score = 70 }";
const AT_REST: &str = "Tab hint";
const WON: &str = "Level won";

#[derive(Default)]
struct Totals {
    time: Duration,
    work: Duration,
    frames: usize,
    /// The bytes of each.
    turns: Vec<usize>,
}

/// What turns must keep to. Their sizes are in kilobytes.
#[derive(Clone, Copy)]
struct Targets {
    frames_a_second: f64,
    mean: f64,
    worst: f64,
}

const BLOCKS: Targets = Targets { frames_a_second: 60.0, mean: 800.0, worst: 1600.0 };
const SIXEL: Targets = Targets { frames_a_second: 30.0, mean: 2750.0, worst: 6000.0 };
const KITTY: Targets = Targets { frames_a_second: 30.0, mean: 250.0, worst: 400.0 };

fn main() -> ExitCode {
    println!(
        "{:22}{:>16}{:>14}{:>14}{:>18}{:>18}",
        "", "frames/s", "CPU ms/frame", "bytes/frame", "mean KB/turn", "worst KB/turn"
    );
    let mut all_met = true;
    for way in DrawnIn::ALL {
        let mut totals = Totals::default();
        for seed in SEEDS {
            totals.play(way, LEVEL, &["play", "level.toml", "--seed", seed]);
        }
        let targets = match way {
            DrawnIn::Sixel => SIXEL,
            DrawnIn::Kitty => KITTY,
            _ => BLOCKS,
        };
        all_met &= totals.report(way.name(), targets);
    }

    let mut garden = Totals::default();
    for level in GARDEN_LEVELS {
        garden.play(DrawnIn::Kitty, LEVEL, &["play", "garden", "--level", level, "--seed", "1"]);
    }
    all_met &= garden.report("kitty, Garden levels", KITTY);

    let mut finale = Totals::default();
    let game = finale.play(DrawnIn::Kitty, SOON_WON, &["play", "level.toml", "--seed", "1"]);
    assert!(game.contains(WON), "the level was not won:\n{game}");
    all_met &= finale.report("kitty, with a finale", KITTY);
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

impl Totals {
    /// Plays the hinted moves of a game, in a home that has that `level.toml`. Returns its last screen.
    fn play(&mut self, way: DrawnIn, level: &str, args: &[&str]) -> String {
        let home = Sandbox::new();
        home.write("settings.toml", format!("theme = 'fruit'\nsound = false\n{}", way.settings()));
        home.write("level.toml", level);
        let mut game = Pty::start(&home.command(args), 120, 40);
        game.wait_for("Start").send(ENTER).wait_for(AT_REST);
        for hint in 1..=MOVES {
            if !game.text().contains(WON) {
                self.take_turn(hint, &mut game);
            }
        }
        game.text()
    }

    fn take_turn(&mut self, hint: usize, game: &mut Pty) {
        let key = select_the_hint(hint, game);
        let start = Instant::now();
        let worked = cpu_time(game);
        let before = game.received().len();
        game.send(key).wait_until("the turn to end", |game| {
            let screen = game.text();
            screen.contains(AT_REST) || screen.contains(WON)
        });
        self.time += start.elapsed();
        self.work += cpu_time(game).unwrap_or_default().saturating_sub(worked.unwrap_or_default());
        let sent = &game.received()[before..];
        self.frames += sent.windows(FRAME_END.len()).filter(|&end| end == FRAME_END.as_bytes()).count();
        self.turns.push(sent.len());
    }

    /// Prints a row, with each target in brackets. Returns whether all are met.
    fn report(&self, name: &str, targets: Targets) -> bool {
        let frames = self.frames as f64;
        let bytes = self.turns.iter().sum::<usize>() as f64;
        let rate = frames / self.time.as_secs_f64();
        let work = self.work.as_secs_f64() * 1000.0 / frames;
        let mean = bytes / self.turns.len() as f64 / 1000.0;
        let worst = self.turns.iter().copied().max().unwrap_or(0) as f64 / 1000.0;
        let is_met = rate >= targets.frames_a_second && mean <= targets.mean && worst <= targets.worst;
        println!(
            "{name:22}{rate:11.1} ({}){work:14.1}{:14.0}{mean:11.0} ({:4}){worst:11.0} ({:4}){}",
            targets.frames_a_second,
            bytes / frames,
            targets.mean,
            targets.worst,
            if is_met { "" } else { "  MISSED" }
        );
        is_met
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
