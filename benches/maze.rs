//! What the maze costs to draw and to send: the real binary, on a pseudo-terminal.
//!
//! In each level the player walks out of the pen, turns right round, walks on in a curve, and then stands still.

#[allow(dead_code, unused_imports, reason = "the benchmark needs only part of what the tests share")]
#[path = "../tests/it/support/mod.rs"]
mod support;

mod meter;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use meter::{FRAME_END, cpu_time, watch};
use support::{ENTER, LEFT, Pty, RIGHT, Sandbox, UP};

/// The keys held, and for how many milliseconds.
const WALK: [(&[&str], u64); 4] = [(&[UP], 850), (&[RIGHT], 3000), (&[UP], 900), (&[UP, LEFT], 1200)];
const STAND: Duration = Duration::from_secs(4);

struct Stats {
    frames_a_second: f64,
    milliseconds: Option<f64>,
    mean_bytes: usize,
    most_bytes: usize,
    idle_bytes: f64,
    /// The CPU time of a second standing, as a share of that of a second moving.
    idle_share: Option<f64>,
}

#[derive(Clone, Copy)]
struct Terminal {
    size: (u16, u16),
    /// Its `COLORTERM`.
    colours: &'static str,
    bytes_a_second: f64,
    /// The settings of those names.
    pictures: &'static str,
    blocks: &'static str,
}

const USUAL: Terminal = Terminal {
    size: (120, 40),
    colours: "truecolor",
    bytes_a_second: f64::INFINITY,
    pictures: "off",
    blocks: "halves",
};
const SMALL: Terminal = Terminal { size: (80, 24), ..USUAL };
const SLOW: Terminal = Terminal { bytes_a_second: 250_000.0, ..SMALL };
const OTHERS: [(&str, Terminal); 10] = [
    ("sextants", Terminal { blocks: "sextants", ..USUAL }),
    ("octants", Terminal { blocks: "octants", ..USUAL }),
    ("256 colours", Terminal { colours: "", ..USUAL }),
    ("2 Mbit/s, 80×24", SLOW),
    ("the same, in 256", Terminal { colours: "", ..SLOW }),
    ("the same, octants", Terminal { blocks: "octants", ..SLOW }),
    ("kitty, 80×24", Terminal { pictures: "kitty", ..SMALL }),
    ("kitty, 120×40", Terminal { pictures: "kitty", ..USUAL }),
    ("sixel, 80×24", Terminal { pictures: "sixel", ..SMALL }),
    ("sixel, 120×40", Terminal { pictures: "sixel", ..USUAL }),
];

impl Stats {
    fn meet_the_targets(&self, terminal: Terminal) -> bool {
        if terminal.pictures != "off" {
            return self.frames_a_second >= 25.0;
        }
        if terminal.bytes_a_second.is_finite() {
            return self.frames_a_second >= 20.0;
        }
        let longest = match (terminal.blocks, terminal.colours) {
            ("halves", "") => 3.0,
            ("halves", _) => 2.0,
            // Finer blocks have four times the pixels.
            _ => 5.0,
        };
        let is_quick = self.frames_a_second >= 30.0 && self.milliseconds.is_none_or(|time| time < longest);
        is_quick && self.most_bytes < 40_000 && self.idle_bytes < 20_000.0
    }
}

fn main() -> ExitCode {
    println!("{:18}  level  frames/s  CPU ms/frame  mean KB/frame  most KB/frame  standing: KB/s  CPU share", "");
    let mut all_met = true;
    let each_level = (1..=10).map(|level| ("true colour", USUAL, level));
    let each_terminal = OTHERS.map(|(name, terminal)| (name, terminal, 1));
    for (name, terminal, level) in each_level.chain(each_terminal) {
        let stats = measure(terminal, level);
        let share = stats.idle_share.map_or("-".into(), |share| format!("{:.0}%", 100.0 * share));
        let time = stats.milliseconds.map_or("-".into(), |time| format!("{time:.2}"));
        let mean = stats.mean_bytes as f64 / 1000.0;
        let most = stats.most_bytes as f64 / 1000.0;
        let idle = stats.idle_bytes / 1000.0;
        let verdict = if stats.meet_the_targets(terminal) { "" } else { "  MISSED" };
        println!(
            "{name:18}  {level:5}  {:8.1}  {time:>12}  {mean:13.1}  {most:13.1}  {idle:14.1}  {share:>9}{verdict}",
            stats.frames_a_second
        );
        all_met &= stats.meet_the_targets(terminal);
    }
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn measure(
    Terminal { size: (columns, rows), colours, bytes_a_second, pictures, blocks }: Terminal,
    level: u32,
) -> Stats {
    let home = Sandbox::new();
    home.write("settings.toml", format!("pictures = '{pictures}'\nblocks = '{blocks}'"));
    let mut command = home.command(&["play", "thesaurus", "--level", &level.to_string(), "--seed", "1"]);
    let mut game = Pty::over_link(command.env("COLORTERM", colours), columns, rows, bytes_a_second);
    game.wait_for("Find the treasure").send(&release(UP)).send(ENTER).wait_for("aerial view");

    let start = Instant::now();
    let sent = game.received().len();
    let worked = cpu_time(&game);
    for (keys, milliseconds) in WALK {
        game.send(&keys.concat());
        watch(&mut game, Duration::from_millis(milliseconds));
        game.send(&keys.iter().map(|key| release(key)).collect::<String>());
    }
    let elapsed = start.elapsed();
    let work = cpu_time(&game).zip(worked).map(|(after, before)| after.saturating_sub(before));
    let frames: Vec<usize> =
        String::from_utf8_lossy(&game.received()[sent..]).split_inclusive(FRAME_END).map(str::len).collect();

    // The player takes a tenth of a second to stop.
    watch(&mut game, Duration::from_millis(300));
    let sent = game.received().len();
    let worked = cpu_time(&game);
    watch(&mut game, STAND);
    let idle_work = cpu_time(&game).zip(worked).map(|(after, before)| after.saturating_sub(before));
    Stats {
        idle_share: idle_work
            .zip(work)
            .map(|(idle, work)| idle.div_duration_f64(STAND) / work.div_duration_f64(elapsed)),
        frames_a_second: frames.len() as f64 / elapsed.as_secs_f64(),
        milliseconds: work.map(|work| work.as_secs_f64() * 1000.0 / frames.len() as f64),
        mean_bytes: frames.iter().sum::<usize>() / frames.len(),
        most_bytes: frames.into_iter().max().unwrap_or(0),
        idle_bytes: (game.received().len() - sent) as f64 / STAND.as_secs_f64(),
    }
}

/// An arrow's release, in the kitty protocol.
fn release(arrow: &str) -> String {
    arrow.replace('[', "[1;1:3")
}
