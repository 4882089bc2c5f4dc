//! Thesaurus on screen. A game goes to pixels in `scene`, and those to an image in `picture`.

mod chart;
mod controls;
mod effects;
mod hud;
mod picture;
mod result;
mod rules;
mod scene;
mod screen;
mod steering;
mod view;
mod viewer;

#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::maze::TICKS_A_SECOND;
pub(super) use rules::MazeRulesScreen;
pub(super) use screen::MazeScreen;
pub(super) use viewer::MazeViewer;

const TICK: Duration = Duration::from_millis(1000 / TICKS_A_SECOND as u64);

/// Cuts the time that passes into ticks.
#[derive(Default)]
struct TickTimer {
    since_tick: Duration,
}

impl TickTimer {
    /// After a longer stall than this, the player does not walk on blind, nor lose the time.
    const LONGEST_STALL: Duration = Duration::from_millis(500);

    fn ticks_in(&mut self, elapsed: Duration) -> u32 {
        self.since_tick += elapsed.min(Self::LONGEST_STALL);
        let ticks = (self.since_tick.as_micros() / TICK.as_micros()) as u32;
        self.since_tick -= TICK * ticks;
        ticks
    }

    /// The time until that many more ticks have passed.
    fn until(&self, ticks: u32) -> Duration {
        TICK * ticks - self.since_tick
    }
}

fn seconds(ticks: u32) -> f32 {
    ticks as f32 / TICKS_A_SECOND as f32
}
