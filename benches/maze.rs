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

struct Figures {
    frames_a_second: f64,
    milliseconds: Option<f64>,
    mean_bytes: usize,
    most_bytes: usize,
    idle_bytes: f64,
    /// The CPU time of a second standing, as a share of that of a second moving.
    idle_share: Option<f64>,
}

/// A terminal's size, its `COLORTERM`, and the bytes a second that it takes.
type Terminal = ((u16, u16), &'static str, f64);

const USUAL: Terminal = ((120, 40), "truecolor", f64::INFINITY);
const PALETTE: Terminal = ((120, 40), "", f64::INFINITY);
const SLOW: Terminal = ((80, 24), "truecolor", 250_000.0);
const SLOW_PALETTE: Terminal = ((80, 24), "", 250_000.0);

impl Figures {
    fn meet_the_targets(&self, (_, colours, speed): Terminal) -> bool {
        if speed.is_finite() {
            return self.frames_a_second >= 20.0;
        }
        let is_quick = self.frames_a_second >= 30.0
            && self.milliseconds.is_none_or(|time| time < if colours.is_empty() { 3.0 } else { 2.0 });
        is_quick && self.most_bytes < 40_000 && self.idle_bytes < 20_000.0
    }
}

fn main() -> ExitCode {
    println!("{:18}  level  frames/s  CPU ms/frame  mean KB/frame  most KB/frame  standing: KB/s  CPU share", "");
    let mut all_met = true;
    let others = [("256 colours", PALETTE), ("2 Mbit/s, 80×24", SLOW), ("the same, in 256", SLOW_PALETTE)];
    for ((name, terminal), level) in
        (1..=10).map(|level| (("true colour", USUAL), level)).chain(others.map(|other| (other, 1)))
    {
        let figures = measure(terminal, level);
        let share = figures.idle_share.map_or("-".into(), |share| format!("{:.0}%", 100.0 * share));
        let time = figures.milliseconds.map_or("-".into(), |time| format!("{time:.2}"));
        let [mean, most, idle] =
            [figures.mean_bytes as f64, figures.most_bytes as f64, figures.idle_bytes].map(|bytes| bytes / 1000.0);
        let verdict = if figures.meet_the_targets(terminal) { "" } else { "  MISSED" };
        println!(
            "{name:18}  {level:5}  {:8.1}  {time:>12}  {mean:13.1}  {most:13.1}  {idle:14.1}  {share:>9}{verdict}",
            figures.frames_a_second
        );
        all_met &= figures.meet_the_targets(terminal);
    }
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn measure(((columns, rows), colours, speed): Terminal, level: u32) -> Figures {
    let home = Sandbox::new();
    let mut command = home.command(&["play", "thesaurus", "--level", &level.to_string(), "--seed", "1"]);
    let mut game = Pty::over_link(command.env("COLORTERM", colours), columns, rows, speed);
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
    let (sent, worked) = (game.received().len(), cpu_time(&game));
    watch(&mut game, STAND);
    let idle_work = cpu_time(&game).zip(worked).map(|(after, before)| after.saturating_sub(before));
    Figures {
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
