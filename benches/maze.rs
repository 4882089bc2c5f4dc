//! What the maze costs to draw and to send: the real binary, at 120×40 in true colour, on a pseudo-terminal.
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

struct Figures {
    frames_a_second: f64,
    milliseconds: Option<f64>,
    mean_bytes: usize,
    most_bytes: usize,
    idle_bytes: f64,
}

impl Figures {
    fn meet_the_targets(&self) -> bool {
        let is_quick = self.frames_a_second >= 30.0 && self.milliseconds.is_none_or(|time| time < 2.0);
        is_quick && self.most_bytes < 40_000 && self.idle_bytes < 20_000.0
    }
}

fn main() -> ExitCode {
    println!("level  frames/s  CPU ms/frame  mean KB/frame  most KB/frame  KB/s standing");
    let mut all_met = true;
    for level in 1..=10 {
        let figures = measure(level);
        let time = figures.milliseconds.map_or("-".into(), |time| format!("{time:.2}"));
        let [mean, most, idle] =
            [figures.mean_bytes as f64, figures.most_bytes as f64, figures.idle_bytes].map(|bytes| bytes / 1000.0);
        let verdict = if figures.meet_the_targets() { "" } else { "  MISSED" };
        println!(
            "{level:5}  {:8.1}  {time:>12}  {mean:13.1}  {most:13.1}  {idle:13.1}{verdict}",
            figures.frames_a_second
        );
        all_met &= figures.meet_the_targets();
    }
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn measure(level: u32) -> Figures {
    let home = Sandbox::new();
    let mut command = home.command(&["play", "thesaurus", "--level", &level.to_string(), "--seed", "1"]);
    // With no PATH there is no sound player, and the run is silent.
    let mut game = Pty::start(command.env("PATH", ""), 120, 40);
    game.wait_for("Find the treasure").send(&release(UP)).send(ENTER).wait_for("aerial view");

    let (start, sent, worked) = (Instant::now(), game.received().len(), cpu_time(&game));
    for (keys, milliseconds) in WALK {
        game.send(&keys.concat());
        watch(&mut game, Duration::from_millis(milliseconds));
        game.send(&keys.iter().map(|key| release(key)).collect::<String>());
    }
    let (elapsed, work) =
        (start.elapsed(), cpu_time(&game).zip(worked).map(|(after, before)| after.saturating_sub(before)));
    let frames: Vec<usize> =
        String::from_utf8_lossy(&game.received()[sent..]).split_inclusive(FRAME_END).map(str::len).collect();

    // The player takes a tenth of a second to stop.
    watch(&mut game, Duration::from_millis(300));
    let sent = game.received().len();
    watch(&mut game, STAND);
    Figures {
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
